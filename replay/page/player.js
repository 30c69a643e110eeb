
// The controls and the panels around the boards.
const MOVES = ["north", "east", "south", "west", "stop"];

const $ = (id) => document.getElementById(id);

/** Strings among the children become text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The game is gzipped JSON in the URL alphabet of base 64. */
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const game = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
  for (const board of game.boards) board.eatenAt = new Map();
  game.frames.forEach(({ view, ate, pacman }, index) => {
    const board = game.boards[game.views[view].board], place = pacman.y * board.width + pacman.x;
    if (ate && !board.eatenAt.has(place)) board.eatenAt.set(place, index);
  });
  return game;
}

class Player {
  constructor(game) {
    this.game = game;
    this.index = 0;
    this.last = game.frames.length - 1;
    this.playing = false;
    this.deaths = game.events.filter((event) => event.kind === "death").map((event) => event.frame);
    this.boards = [new Board($("truth"), game, false)];
    if (game.limited || game.viewer) this.boards.push(new Board($("view"), game, true));
    const windowed = game.views.some(({ board, window: [, , columns, rows] }) => columns * rows < game.boards[board].cells.length);
    this.overview = windowed ? new Overview($("overview"), game) : null;
    this.build();
    this.listen();
    this.layOut();
    this.followAddress();
    setInterval(() => this.updateAddress(), 500);
  }

  build() {
    const { game } = this;
    const valued = game.frames.some((frame) => frame.next?.values);
    const believes = game.frames.some((frame) => frame.next?.beliefs?.some((pairs) => pairs.length));
    const pursues = game.frames.some((frame) => frame.pursuit);
    const shown = { "game": true, "view-figure": this.boards[1], "values": valued, "no-values": !valued, "belief-note": believes,
      "ghost-section": game.ghosts.length, "event-section": game.events.length, "overview-section": this.overview,
      "viewer": game.viewer, "viewer-key": game.viewer, "team-section": game.viewer, "pursuit-note": pursues };
    for (const [id, show] of Object.entries(shown)) $(id).hidden = !show;
    const offer = (value, name, believing) => {
      const option = element("option", { value, selected: value === game.viewer }, `${name[0].toUpperCase()}${name.slice(1)}'s view`);
      option.dataset.caption = `What ${name} sees${believing ? " and believes" : ""}`;
      $("viewer").append(option);
    };
    if (game.limited || !game.viewer) offer("pacman", "Pac-Man", believes);
    if (game.viewer) {
      offer("team", "the team", pursues);
      game.ghosts.forEach(({ name }, i) => offer(`${i}`, name));
    }
    if (!game.limited) $("truth-caption").append(", all of which Pac-Man sees");
    $("scrubber").max = this.last;

    for (const move of MOVES) {
      $("values").tBodies[0].append(element("tr", {}, element("th", {}, move), element("td", {}, element("i")), element("td")));
    }
    for (const { name, colour } of game.ghosts) {
      const checkbox = element("input", { type: "checkbox", checked: true, hidden: !believes, onchange: () => this.show(this.index) });
      $("ghosts").append(element("li", { style: `color: ${css(colour)}` },
        element("label", {}, checkbox, element("b", { title: name }, name), element("span"))));
    }
    this.eventButtons = game.events.map(({ frame, kind, text }) => {
      const button = element("button", { className: kind, onclick: () => this.jump(frame) },
        element("b", {}, `${game.frames[frame].step}`), text);
      $("events").append(element("li", {}, button));
      $("marks").append(element("i", { className: kind, style: `left: ${100 * frame / this.last}%` }));
      return button;
    });
    this.plotScore();
  }

  plotScore() {
    const points = Math.min(this.last, 1000) || 1;
    const scores = Array.from({ length: points + 1 }, (_, i) => this.game.frames[Math.round(i * this.last / points)].score);
    const low = Math.min(...scores), span = Math.max(...scores) - low || 1;
    const line = scores.map((score, i) => `L${1000 * i / points} ${95 - 85 * (score - low) / span}`);
    $("curve").setAttribute("d", `M-9 110 V95 ${line.join(" ")} H1009 V110`);
  }

  listen() {
    const step = (by) => () => this.jump(this.index + by);
    const speed = (by) => () => {
      $("speed").selectedIndex = Math.min(Math.max($("speed").selectedIndex + by, 0), $("speed").length - 1);
    };
    const nextViewer = () => {
      $("viewer").selectedIndex = ($("viewer").selectedIndex + 1) % $("viewer").length;
      this.show(this.index);
    };
    $("viewer").onchange = () => this.show(this.index);
    const actions = {
      "start": () => this.jump(0), "end": () => this.jump(this.last), "back": step(-1), "forward": step(1),
      "play": () => this.playing ? this.jump(this.index) : this.play(),
      "next-death": () => this.jump(this.nextDeath() ?? this.index),
      "previous-death": () => this.jump(this.previousDeath() ?? this.index),
    };
    for (const [id, action] of Object.entries(actions)) $(id).onclick = action;
    const keys = {
      " ": actions.play, "home": actions.start, "end": actions.end, "d": actions["next-death"], "shift+d": actions["previous-death"],
      "arrowleft": step(-1), "arrowright": step(1), "shift+arrowleft": step(-10), "shift+arrowright": step(10),
      "arrowup": speed(1), "arrowdown": speed(-1), "v": this.game.viewer && nextViewer,
    };
    addEventListener("keydown", (event) => {
      const action = keys[(event.shiftKey ? "shift+" : "") + event.key.toLowerCase()];
      const pressesControl = event.key === " " && event.target.matches("button, select, [type=checkbox]")
        || ["ArrowUp", "ArrowDown"].includes(event.key) && event.target === $("viewer");
      if (!action || pressesControl || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      action();
    });
    $("scrubber").oninput = () => this.jump($("scrubber").valueAsNumber);
    for (const gestureEnd of ["keyup", "click", "change"]) addEventListener(gestureEnd, () => this.updateAddress());
    addEventListener("resize", () => this.layOut());
    addEventListener("hashchange", () => this.followAddress());
  }

  /** An address that ends in #step=N opens at that step. */
  followAddress() {
    const step = Number(location.hash.match(/^#step=(\d+)$/)?.[1] ?? 0);
    const index = this.game.frames.findIndex((frame) => frame.step >= step);
    this.jump(index < 0 ? this.last : index);
    this.addressed = this.game.frames[this.index].step;
  }

  /** Keeps the step for a reload. Browsers refuse frequent changes of address, so it is not called for each frame. */
  updateAddress() {
    const { step } = this.game.frames[this.index];
    if (step === this.addressed) return;
    this.addressed = step;
    history.replaceState(null, "", `#step=${step}`);
  }

  /** Sizes the boards to fit above the controls, side by side or stacked. */
  layOut() {
    const [columns, rows] = [2, 3].map((side) => this.game.views.reduce((most, view) => Math.max(most, view.window[side]), 0));
    const count = this.boards.length, gap = 12, caption = 22;
    const width = $("stage").clientWidth;
    // A phone zooms out to fit a page that is too wide, which changes innerHeight but not this.
    const screen = document.documentElement.clientHeight;
    const height = Math.max(screen - $("stage").offsetTop - $("controls").offsetHeight - 32, 160);
    const beside = Math.min((width - gap * (count - 1)) / count / columns, (height - caption) / rows);
    const stacked = Math.min(width / columns, (height / count - caption - gap) / rows);
    const stack = stacked > 1.4 * beside; // it pushes the values off a phone's screen, so it must be worth it
    $("boards").classList.toggle("stacked", stack);
    for (const board of this.boards) board.resize(columns, rows, Math.min(stack ? stacked : beside, 56));
    this.show(this.index);
  }

  nextDeath() { return this.deaths.find((frame) => frame > this.index); }

  previousDeath() { return this.deaths.findLast((frame) => frame < this.index); }

  jump(index) {
    this.playing = false;
    cancelAnimationFrame(this.request);
    this.show(Math.min(Math.max(index, 0), this.last));
  }

  /** Plays on to the end, with a short rest at each death. */
  play() {
    this.playing = true;
    this.show(this.index === this.last ? 0 : this.index);
    let lastTime = performance.now(), framesDue = 0;
    const tick = (now) => {
      const speed = Number($("speed").value);
      framesDue += Math.min(now - lastTime, 100) * speed / 1000;
      lastTime = now;
      if (framesDue >= 1) {
        const death = this.nextDeath() ?? this.last, index = Math.min(this.index + Math.floor(framesDue), death);
        if (index === this.last) return this.jump(index);
        framesDue = index === death ? -0.7 * speed : framesDue % 1;
        this.show(index);
      }
      this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  show(index) {
    this.index = index;
    const { game } = this, frame = game.frames[index], board = game.boards[game.views[frame.view].board];
    const believed = [...$("ghosts").querySelectorAll("input")].flatMap((checkbox, ghost) => checkbox.checked ? [ghost] : []);
    const viewer = $("viewer").value;
    for (const each of this.boards) each.draw(index, believed, viewer);
    $("view-caption").textContent = $("viewer").selectedOptions[0].dataset.caption;
    for (const id of ["step", "score", "lives", "pellets"]) $(id).textContent = frame[id];
    $("power").textContent = frame.power || "–";
    $("level").textContent = `${board.level + 1} of ${game.levels}`;
    $("scrubber").value = index;
    $("scrubber").ariaValueText = `step ${frame.step}`;
    $("play").textContent = this.playing ? "Pause" : "Play";
    $("next-death").ariaDisabled = this.nextDeath() === undefined;
    $("previous-death").ariaDisabled = this.previousDeath() === undefined;
    this.showWindow(frame, sightOf(game, frame, viewer).view, board);
    this.showDecision(decisionOf(frame), frame.next ? "Next move" : "Last move");
    this.showGhosts(frame, board);
    this.showPursuit(frame, board);
    this.showEvents();
  }

  showWindow(frame, view, board) {
    if (!this.overview) return;
    this.overview.draw(frame, view);
    const [left, top, columns, rows] = view.window;
    $("window").textContent = `The box holds x ${left} to ${left + columns - 1} and y ${top} to ${top + rows - 1}, of ${board.width} by ${board.height} cells.`;
  }

  showDecision(decision, heading) {
    $("decision").textContent = decision ? `${heading}: ${MOVES[decision.move]}` : "No move";
    const values = decision?.values ?? [];
    const numbers = values.filter((value) => typeof value === "number");
    const low = Math.min(...numbers), span = Math.max(...numbers) - low;
    [...$("values").rows].forEach((row, move) => {
      const value = values[move] ?? "–", isNumber = typeof value === "number";
      row.className = move === decision?.move ? "chosen" : "";
      row.querySelector("i").style.width = isNumber ? `${span ? 4 + 96 * (value - low) / span : 100}%` : 0;
      row.cells[2].textContent = isNumber ? formatValue(value) : value;
      row.title = value;
    });
  }

  showGhosts(frame, board) {
    [...$("ghosts").children].forEach((item, i) => {
      const ghost = frame.ghosts[i];
      item.hidden = !ghost;
      if (!ghost) return;
      const notes = [{ scared: `scared ${ghost.scared}`, eyes: "eaten", waiting: "waiting" }[ghost.state]];
      const belief = frame.next?.beliefs?.[i]; // the last move's is about where the ghost was a step ago
      if (ghost.unseen && belief?.length) notes.push(probabilityAt(belief, ghost, board));
      else if (this.game.limited) notes.push(ghost.unseen ? "unseen" : "seen");
      else notes.push(`[${ghost.x}, ${ghost.y}]`);
      item.querySelector("span").textContent = notes.filter(Boolean).join(", ");
    });
  }

  showPursuit({ pacman, ghosts, pursuit }, board) {
    const numbers = ghosts.flatMap((_, i) => pacman.seenBy >> i & 1 ? [i + 1] : []);
    let text = numbers.length > 1 ? `Ghosts ${new Intl.ListFormat("en-GB").format(numbers.map(String))} see Pac-Man.`
      : numbers.length ? `Ghost ${numbers[0]} sees Pac-Man.` : "No ghost sees Pac-Man.";
    // Where no move follows, the belief may be of the step before.
    if (pursuit && this.game.frames[this.index].next) text += ` The team gives his true cell ${probabilityAt(pursuit, pacman, board)}.`;
    $("pursuit").textContent = text;
  }

  /** Marks the latest event, and keeps it in view. */
  showEvents() {
    const latest = this.eventButtons[this.game.events.findLastIndex((event) => event.frame <= this.index)];
    if (latest === this.marked) return;
    this.marked?.removeAttribute("aria-current");
    this.marked = latest;
    if (!latest) return;
    latest.ariaCurrent = "true";
    $("events").scrollTop = latest.offsetTop - ($("events").clientHeight - latest.offsetHeight) / 2;
  }
}

function formatValue(value) {
  const size = Math.abs(value);
  return size >= 1e8 || (size > 0 && size < 1e-3) ? value.toExponential(2) : `${Number(value.toFixed(size < 1 ? 4 : size < 1e5 ? 2 : 0))}`;
}

/** A ghost between two cells counts as being in the one that it is leaving. */
function probabilityAt(belief, { x, y, heading }, board) {
  const [dx, dy] = x % 1 || y % 1 ? OFFSETS[heading] : [0, 0];
  const truth = (y - dy / 2) * board.width + x - dx / 2;
  let found = 0;
  eachProbability(belief, (place, perMille) => { if (place === truth) found = perMille; });
  return found ? `${(found / 10).toFixed(1)}%` : "< 0.1%";
}

unpack($("game").dataset.game).then((game) => new Player(game)).catch((error) => {
  Object.assign($("fault"), { hidden: false, textContent: `This browser cannot show the replay: ${error}` });
  throw error;
});
