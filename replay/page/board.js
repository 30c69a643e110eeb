"use strict";

// Drawing. Lengths are in cells, and the shapes are those of package render.
const WALL_INSET = 0.27, WALL_LINE = 0.16, RADIUS = 0.68;
const OFFSETS = [[0, -1], [1, 0], [0, 1], [-1, 0], [0, 0]];
const STOP = 4;

const css = (colour) => "#" + colour.toString(16).padStart(6, "0");

/** Calls visit(place, thousandths) for each cell of a belief. */
function eachProbability(pairs, visit) {
  for (let i = 0, place = 0; i < pairs.length; i += 2) visit(place += pairs[i], pairs[i + 1]);
}

/** The next move or, where none was chosen, as at a death, the last one. */
const decisionOf = (frame) => frame.next ?? frame.last;

/**
 * What a viewer has of a frame: the view whose window to show, the views that are lit, and whom it sees.
 * A viewer is "pacman", "team" or a ghost's index.
 */
function sightOf(game, frame, viewer) {
  const view = game.views[(frame.ghosts[viewer] ?? frame).view ?? 0];
  if (viewer === "pacman") return { view, lit: [view], sees: (actor) => !actor.unseen };
  const mask = viewer === "team" ? ~0 : 1 << viewer;
  const lit = frame.ghosts.filter((_, i) => mask >> i & 1).map((ghost) => game.views[ghost.view ?? 0]);
  return { view, lit, sees: (actor) => actor.seenBy & mask };
}

/** Board draws frames on a canvas: the truth, or what a viewer sees. */
class Board {
  constructor(canvas, game, asSeen) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    this.game = game;
    this.asSeen = asSeen;
    this.colours = Object.fromEntries(Object.entries(game.colours).map(([name, colour]) => [name, css(colour)]));
  }

  /** Cells get a whole number of device pixels, so that wall tiles join without seams. */
  resize(columns, rows, cellSize) {
    this.size = Math.max(2, Math.floor(cellSize * devicePixelRatio));
    this.canvas.width = columns * this.size;
    this.canvas.height = rows * this.size;
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
    this.tiles = new Map();
  }

  /** believed lists the ghosts whose beliefs to show. */
  draw(index, believed, viewer) {
    const { pen, game, size, canvas } = this;
    const frame = game.frames[index], { view, lit, sees } = sightOf(game, frame, viewer), board = game.boards[view.board];
    const [left, top, columns, rows] = view.window;
    pen.resetTransform();
    pen.fillStyle = this.colours.floor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    const x0 = Math.round((canvas.width - columns * size) / 2), y0 = Math.round((canvas.height - rows * size) / 2);
    pen.setTransform(size, 0, 0, size, x0 - left * size, y0 - top * size);

    const fill = (place, grow) =>
      pen.fillRect(place % board.width - grow, Math.floor(place / board.width) - grow, 1 + 2 * grow, 1 + 2 * grow);
    const seen = new Set();
    if (this.asSeen) {
      pen.fillStyle = this.colours.lit;
      for (const [first, length] of lit.flatMap((each) => each.seen)) {
        for (let place = first; place < first + length; place++) {
          seen.add(place);
          fill(place, WALL_INSET);
        }
      }
      const beliefs = decisionOf(frame)?.beliefs ?? [];
      this.beliefs(viewer === "pacman"
        ? believed.map((ghost) => [beliefs[ghost], game.ghosts[ghost].colour])
        : [[frame.pursuit, game.colours.pacman]], fill);
    }
    for (let y = top; y < top + rows; y++) {
      for (let x = left; x < left + columns; x++) {
        const place = y * board.width + x, cell = board.cells[place];
        if (cell === "%") this.wall(board, x, y);
        else if (cell === "-") this.door(board, x, y);
        else if (this.asSeen && !seen.has(place)) continue;
        else if (frame.fruit && place === board.fruit) this.at(x, y, () => this.cherries());
        else if (cell !== " " && !(board.eatenAt.get(place) <= index)) {
          this.disc(x + 0.5, y + 0.5, cell === "o" ? 0.4 : 0.14, this.colours.pellet);
        }
      }
    }
    for (let i = frame.ghosts.length - 1; i >= 0; i--) {
      const ghost = frame.ghosts[i];
      if (!this.asSeen || sees(ghost)) this.at(ghost.x, ghost.y, () => this.ghost(ghost, css(game.ghosts[i].colour)));
    }
    if (!this.asSeen || sees(frame.pacman)) this.at(frame.pacman.x, frame.pacman.y, () => this.pacman(frame));
  }

  /** Tints each cell in the colour of whoever is most likely to be there. */
  beliefs(beliefs, fill) {
    const cells = new Map();
    for (const [belief, colour] of beliefs) {
      eachProbability(belief ?? [], (place, perMille) => {
        const cell = cells.get(place) ?? { total: 0, most: 0 };
        cell.total += perMille;
        if (perMille > cell.most) Object.assign(cell, { most: perMille, colour });
        cells.set(place, cell);
      });
    }
    for (const [place, { total, colour }] of cells) {
      this.pen.globalAlpha = Math.min(1.2 * Math.sqrt(total / 1000), 0.85);
      this.pen.fillStyle = css(colour);
      fill(place, 0);
    }
    this.pen.globalAlpha = 1;
  }

  at(x, y, draw) {
    this.pen.save();
    this.pen.translate(x + 0.5, y + 0.5);
    draw();
    this.pen.restore();
  }

  disc(x, y, radius, colour, tall = radius) {
    this.pen.beginPath();
    this.pen.ellipse(x, y, radius, tall, 0, 0, 2 * Math.PI);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  line(points, width, colour) {
    this.pen.beginPath();
    for (const [x, y] of points) this.pen.lineTo(x, y);
    Object.assign(this.pen, { lineWidth: width, strokeStyle: colour, lineCap: "round", lineJoin: "round" });
    this.pen.stroke();
  }

  isWall(board, x, y) {
    return x >= 0 && x < board.width && board.cells[y * board.width + x] === "%";
  }

  wall(board, x, y) {
    let key = 0;
    for (let i = 0; i < 9; i++) key = 2 * key + this.isWall(board, x + i % 3 - 1, y + Math.floor(i / 3) - 1);
    if (!this.tiles.has(key)) this.tiles.set(key, this.wallTile((dx, dy) => this.isWall(board, x + dx, y + dy)));
    this.pen.drawImage(this.tiles.get(key), x, y, 1, 1);
  }

  /** A wall is filled twice: in the outline's colour, and then further in. */
  wallTile(joins) {
    const tile = Object.assign(document.createElement("canvas"), { width: this.size, height: this.size });
    const pen = tile.getContext("2d");
    pen.setTransform(this.size, 0, 0, this.size, this.size / 2, this.size / 2);
    const outline = this.asSeen ? this.colours.wallDim : this.colours.wall;
    for (const [depth, colour] of [[0, outline], [WALL_LINE, this.colours.wallFill]]) {
      const inset = WALL_INSET + depth, edge = 0.5 - inset;
      pen.beginPath();
      // Go round the corners clockwise. Each is drawn as if it were the lower right one.
      for (const [[ax, ay], [bx, by]] of [[[1, 0], [0, 1]], [[0, 1], [-1, 0]], [[-1, 0], [0, -1]], [[0, -1], [1, 0]]]) {
        const first = joins(ax, ay), second = joins(bx, by);
        pen.save();
        pen.transform(ax, ay, bx, by, 0, 0);
        if (!first && !second) {
          const radius = (joins(-ax, -ay) && joins(-bx, -by) ? 0.6 : 0.5 - WALL_INSET) - depth;
          pen.arc(edge - radius, edge - radius, radius, 0, Math.PI / 2);
        } else if (first && second && !joins(ax + bx, ay + by)) {
          pen.arc(0.5, 0.5, inset, -Math.PI / 2, Math.PI, true);
        } else {
          pen.lineTo(first ? 0.5 : edge, second ? 0.5 : edge);
        }
        pen.restore();
      }
      pen.fillStyle = colour;
      pen.fill();
    }
    return tile;
  }

  door(board, x, y) {
    const upright = !this.isWall(board, x - 1, y) && !this.isWall(board, x + 1, y) && this.isWall(board, x, y - 1);
    const [dx, dy] = upright ? [0, 0.65] : [0.65, 0];
    this.at(x, y, () => this.line([[-dx, -dy], [dx, dy]], 0.2, this.colours.door));
  }

  cherries() {
    this.line([[-0.2, 0.1], [0.3, -0.52], [0.3, 0.1]], 0.12, this.colours.stalk);
    this.disc(-0.27, 0.2, 0.28, this.colours.fruit);
    this.disc(0.27, 0.32, 0.28, this.colours.fruit);
  }

  pacman({ pacman, step }) {
    const { pen } = this;
    if (pacman.state === "caught") {
      for (let ray = 0; ray < 8; ray++) {
        this.line([[0.7, 0], [0.95, 0]], 0.18, this.colours.pacman);
        pen.rotate(Math.PI / 4);
      }
      return;
    }
    const gape = step % 2 ? 0.36 : 0.77;
    pen.rotate(pacman.heading === STOP ? 0 : (pacman.heading - 1) * Math.PI / 2);
    pen.beginPath();
    pen.moveTo(-0.15, 0);
    pen.arc(0, 0, RADIUS, gape, -gape);
    pen.fillStyle = this.colours.pacman;
    pen.fill();
  }

  ghost({ state, heading }, colour) {
    const { pen, colours } = this;
    if (state !== "eyes") {
      pen.beginPath();
      pen.arc(0, 0, RADIUS, Math.PI, 0);
      for (let i = 3; i >= -3; i--) pen.lineTo(RADIUS * i / 3, i % 2 ? RADIUS - 0.22 : RADIUS);
      pen.fillStyle = state === "scared" ? colours.scared : colour;
      pen.fill();
    }
    if (state === "scared") {
      this.line([-3, -2, -1, 0, 1, 2, 3].map((i) => [0.14 * i, i % 2 ? 0.26 : 0.14]), 0.08, colours.pellet);
      for (const side of [-1, 1]) this.disc(0.22 * side, -0.18, 0.12, colours.pellet);
      return;
    }
    const [dx, dy] = OFFSETS[heading];
    for (const side of [-1, 1]) {
      const x = 0.27 * side + 0.07 * dx, y = -0.14 + 0.07 * dy;
      this.disc(x, y, 0.2, colours.white, 0.25);
      this.disc(x + 0.09 * dx, y + 0.12 * dy, 0.115, colours.scared);
    }
  }
}

/** Overview draws a large maze whole, with a box round the part that the boards show. */
class Overview {
  constructor(canvas, game) {
    this.canvas = canvas;
    this.game = game;
  }

  /** The walls are drawn once for each board, a pixel a cell. */
  walls(board) {
    const picture = Object.assign(document.createElement("canvas"), { width: board.width, height: board.height });
    const pen = picture.getContext("2d");
    pen.fillStyle = css(this.game.colours.wallDim);
    [...board.cells].forEach((cell, place) => cell === "%" && pen.fillRect(place % board.width, Math.floor(place / board.width), 1, 1));
    return picture;
  }

  draw(frame, view) {
    const { canvas, game } = this, board = game.boards[view.board];
    const scale = Math.min(280 / board.width, 160 / board.height);
    canvas.width = Math.max(scale * board.width, 12);
    canvas.height = Math.max(scale * board.height, 12);
    const pen = canvas.getContext("2d"), across = canvas.width / board.width, down = canvas.height / board.height;
    pen.drawImage(board.picture ??= this.walls(board), 0, 0, canvas.width, canvas.height);
    const [left, top, columns, rows] = view.window;
    pen.strokeStyle = css(game.colours.white);
    pen.strokeRect(Math.round(left * across) + 0.5, Math.round(top * down) + 0.5, Math.round(columns * across) - 1, Math.round(rows * down) - 1);
    for (const [{ x, y }, colour] of [...frame.ghosts.map((ghost, i) => [ghost, game.ghosts[i].colour]), [frame.pacman, game.colours.pacman]]) {
      pen.fillStyle = css(colour);
      pen.fillRect((x + 0.5) * across - 2, (y + 0.5) * down - 2, 4, 4);
    }
  }
}
