// Drives replay pages, and compares what they show with `pacrl replay --json`.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PHONE, box, onPage, pacrl, pageWidth, text } from "./browser.js";

const TITLE = `<img src=x onerror="document.title='markup'"> & co`;
const CONFIG = {
  rules: { base: "pacbuzz", lives: 3 }, mazes: ["small"], runs: 1, episodes: 1, max_steps: 2000,
  agents: [{ agent: "random", name: TITLE }, { agent: "expectimax", belief: true, params: { depth: 1 } }],
};
const YELLOW = "ffe000", PELLET = "ffd2b0", BLINKY = "ff3030";

let careless, thinker, doomed, long, levels, pack, recorded;

/** Writes a game's page, and returns its address with the steps and the account to expect. */
function replay(name, ...source) {
  const lines = pacrl("replay", ...source, "--json", "--html", name).trim().split("\n");
  return { url: pathToFileURL(name).href, steps: lines.map((line) => JSON.parse(line)), account: pacrl("replay", ...source) };
}

export function writeReplays() {
  writeFileSync("config.json", JSON.stringify(CONFIG));
  pacrl("run", "config.json", "--out", "out", "--no-report");
  careless = replay("careless.html", "out", "--agent", TITLE);
  thinker = replay("thinker.html", "out", "--agent", "expectimax");
  const hunted = { ghosts: ["direct", "random"], ghost_sight: "full", ghost_periods: [10, 80] };
  writeFileSync("doomed.json", JSON.stringify({ ...CONFIG, rules: hunted, agents: CONFIG.agents.slice(1) }));
  pacrl("run", "doomed.json", "--out", "doomed", "--no-report");
  doomed = replay("doomed.html", "doomed");
  writeFileSync("pack.json", JSON.stringify({ ...CONFIG, agents: ["random"], teams: ["pack"] }));
  pacrl("run", "pack.json", "--out", "pack", "--no-report");
  pack = replay("pack.html", "pack");
  pacrl("replay", "pack", "--save", "recorded.json");
  recorded = replay("recorded.html", "recorded.json", "--view", "2");
  const wall = "%".repeat(203);
  const maze = `${wall}\n%P${".".repeat(200)}%\n${wall}\n`;
  writeFileSync("long.json", JSON.stringify({ format: 1, rules: "berkeley", maze, seed: 0, pacman: "E".repeat(150) }));
  long = replay("long.html", "long.json");
  const short = "%%%%%\n%P..%\n%%%%%\n";
  writeFileSync("levels.json", JSON.stringify({ format: 1, rules: "berkeley", maze: short, later_mazes: [maze], seed: 0, pacman: "EEE" }));
  levels = replay("levels.html", "levels.json");
}

const stepOf = async (page) => Number(await text(page, "#step"));
const reachStep = (page, step) => page.waitForFunction((step) => document.getElementById("step").textContent === `${step}`, {}, step);
const isVisible = (page, selector) => page.$eval(selector, (element) => element.checkVisibility());
const pictures = (page) => page.$$eval("#boards canvas", (all) => all.map((canvas) => canvas.toDataURL()));

async function stepAfter(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return stepOf(page);
}

/** Unticks every ghost, and checks that this takes a tint from the view and nothing from the true board. */
async function assertTinted(page) {
  const [truth, believing] = await pictures(page);
  for (const tick of await page.$$("#ghosts input")) await tick.click();
  const [truthAgain, plain] = await pictures(page);
  assert.ok(truth === truthAgain && believing !== plain, "the tint is in the view alone");
}

/** Shows every frame, and reads the counters and the colours in and just below the middle of each cell. */
const readFrames = (page, columns) => page.evaluate((columns) => {
  const $ = (id) => document.getElementById(id);
  const read = (canvas, below) => {
    const { width, height } = canvas, size = width / columns, { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    return Array.from({ length: columns * height / size }, (_, i) => {
      const at = 4 * (Math.floor((Math.floor(i / columns) + 0.5 + below) * size) * width + Math.floor((i % columns + 0.5) * size));
      return (data[at] << 16 | data[at + 1] << 8 | data[at + 2]).toString(16).padStart(6, "0");
    });
  };
  return Array.from({ length: Number($("scrubber").max) + 1 }, (_, index) => {
    $("scrubber").value = index;
    $("scrubber").dispatchEvent(new Event("input"));
    const [step, score, pellets] = ["step", "score", "pellets"].map((id) => Number($(id).textContent));
    return { step, score, pellets, middles: read($("truth"), 0), bodies: read($("truth"), 0.3), seen: read($("view"), 0.3) };
  });
}, columns);

onPage("every frame shows the engine's state", () => careless, async (page, { steps }) => {
  const columns = 13, place = ([x, y]) => y * columns + x;
  const frames = new Map((await readFrames(page, columns)).map((frame) => [frame.step, frame]));
  const checked = { pacman: 0, pellets: 0, seen: 0, hidden: 0 };
  for (const [i, { step, score, pellets, pacman, ghosts, outcome }] of steps.entries()) {
    const frame = frames.get(step);
    assert.deepEqual([frame.score, frame.pellets], [score, pellets], `step ${step}`);
    if (outcome === "lost") continue;
    const previous = steps[i - 1]?.pacman;
    if (previous?.[1] === pacman[1] && previous[0] !== pacman[0]) { // sideways, so his mouth is not below
      assert.equal(frame.bodies[place(pacman)], YELLOW, `Pac-Man at step ${step}`);
      checked.pacman++;
    }
    if (!ghosts.some((ghost) => ghost.scared)) {
      const drawn = frame.middles.filter((colour, at) => colour === PELLET && frame.bodies[at] !== PELLET).length;
      assert.ok(drawn <= pellets && drawn >= pellets - ghosts.length, `${drawn} of ${pellets} pellets at step ${step}`);
      checked.pellets++;
    }
    const [{ at, scared }] = ghosts;
    if (scared || place(at) === place(pacman) - columns) continue; // Pac-Man overlaps a ghost above him
    assert.equal(frame.bodies[place(at)], BLINKY, `ghost 1 at step ${step}`);
    if (at[0] !== pacman[0] && at[1] !== pacman[1]) {
      assert.notEqual(frame.seen[place(at)], BLINKY, `ghost 1 is round a corner at step ${step}`);
      checked.hidden++;
    } else if (frame.seen[place(at)] === BLINKY) checked.seen++;
  }
  for (const [what, times] of Object.entries(checked)) assert.ok(times > 0, `no frame tested: ${what}`);
}, { width: 700, height: 500 });

onPage("keys, buttons, the scrubber and the address move through the game", () => thinker, async (page, { steps }) => {
  assert.equal(await stepAfter(page, "ArrowLeft"), 0);
  assert.equal(await stepAfter(page, "ArrowRight", "ArrowRight", "ArrowLeft"), 1);
  assert.equal(await stepAfter(page, "End", "ArrowRight"), steps.length);
  await page.click("#start");
  await page.click("#forward");
  assert.equal(await stepOf(page), 1);
  await page.click("#scrubber");
  assert.ok(Math.abs(await stepOf(page) - steps.length / 2) <= 3);
  await page.evaluate(() => { location.hash = "#step=7"; });
  await reachStep(page, 7);
});

onPage("it plays, pauses and stops at the end", () => long, async (page) => {
  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.getElementById("step").textContent > 1);
  const paused = await stepAfter(page, " ");
  await sleep(300);
  assert.equal(await stepOf(page), paused);
  await stepAfter(page, "ArrowUp", "ArrowUp", " ");
  assert.equal(await page.$eval("#speed", (select) => select.value), "100");
  await reachStep(page, 150);
  assert.equal(await text(page, "#play"), "Play");
});

onPage("D jumps to each death, and names stay text", () => careless, async (page, { account }) => {
  const deaths = [...account.matchAll(/^Step (\d+): (Caught .*)$/gm)];
  assert.equal(deaths.length, 3);
  for (const [, step, story] of deaths) {
    assert.equal(await stepAfter(page, "d"), Number(step));
    assert.equal(await text(page, "#events [aria-current]"), step + story);
  }
  await page.keyboard.down("Shift");
  assert.equal(await stepAfter(page, "D"), Number(deaths[1][1]));
  await page.keyboard.up("Shift");
  await page.click("#events .death");
  assert.equal(await stepOf(page), Number(deaths[0][1]));
  assert.equal(await page.title(), `${TITLE} on small, run 0, episode 0`);
  assert.equal(await page.$("img"), null);
  assert.ok(await isVisible(page, "#no-values"));
});

onPage("it shows the agent's values and beliefs", () => thinker, async (page, { steps }) => {
  await stepAfter(page, "ArrowRight");
  const rows = await page.$$eval("#values tr", (all) => all.map((row) => ({ chosen: row.className === "chosen", value: Number(row.title) })));
  const moved = steps[1].pacman.map((n, axis) => n - steps[0].pacman[axis]).join();
  const move = ["0,-1", "1,0", "0,1", "-1,0", "0,0"].indexOf(moved);
  assert.equal(rows.findIndex((row) => row.chosen), move);
  assert.equal(rows[move].value, Math.max(...rows.map((row) => row.value).filter(Number.isFinite)));

  assert.match(await text(page, "#ghosts"), /\d\.\d%/);
  await assertTinted(page);
});

onPage("beliefs stay on the frame of a death", () => doomed, async (page) => {
  await stepAfter(page, "d");
  assert.match(await text(page, "#events [aria-current]"), /Caught/);
  await assertTinted(page);
});

onPage("space presses a focused button, and a reload keeps the step", () => thinker, async (page) => {
  await page.focus("#forward");
  assert.equal(await stepAfter(page, " ", " "), 2);
  assert.equal(await text(page, "#play"), "Play");
  await page.reload();
  await reachStep(page, 2);
});

onPage("a cleared board is shown before the next level's", () => levels, async (page) => {
  const counters = () => Promise.all(["#step", "#pellets", "#level"].map((id) => text(page, id)));
  await page.click("#events .clear");
  assert.deepEqual(await counters(), ["2", "0", "1 of 2"]);
  await stepAfter(page, "ArrowRight");
  assert.deepEqual(await counters(), ["2", "200", "2 of 2"]);
});

onPage("it follows Pac-Man in a large maze", () => long, async (page) => {
  await stepAfter(page, "End");
  const [colour, aspect] = await page.$eval("#truth", (canvas) => {
    const size = canvas.height / 3, [r, g, b] = canvas.getContext("2d").getImageData(24.1 * size, 1.5 * size, 1, 1).data;
    return [(r << 16 | g << 8 | b).toString(16), canvas.width / size];
  });
  assert.deepEqual([colour, aspect], [YELLOW, 48]);
  assert.ok(!await isVisible(page, "#view"), "under full sight there is one board");
  assert.ok(await isVisible(page, "#overview"));
  assert.match(await text(page, "#window"), /x 127 to 174 .* of 203 by 3 cells/);
});

onPage("each ghost's view has Pac-Man just when it sees him, and the team's when any does", () => pack, async (page, { steps }) => {
  const columns = 13, place = ([x, y]) => y * columns + x, views = {};
  for (const viewer of ["0", "1", "team"]) {
    await page.select("#viewer", viewer);
    views[viewer] = new Map((await readFrames(page, columns)).map((frame) => [frame.step, frame]));
  }
  const checked = { seen: 0, hidden: 0 };
  for (const { step, pacman, ghosts, outcome } of steps) {
    if (outcome === "lost" || views.team.get(step).bodies[place(pacman)] !== YELLOW) continue; // his mouth is in the way
    const shows = (viewer) => views[viewer].get(step).seen[place(pacman)] === YELLOW;
    for (const [i, { at }] of ghosts.entries()) {
      const [dx, dy] = at.map((n, axis) => Math.abs(n - pacman[axis]));
      if (dx && dy) assert.ok(!shows(i), `he is round a corner from ghost ${i + 1} at step ${step}`);
      if (dx + dy === 1) assert.ok(shows(i), `he is beside ghost ${i + 1} at step ${step}`);
      checked[shows(i) ? "seen" : "hidden"]++;
    }
    assert.equal(shows("team"), shows(0) || shows(1), `step ${step}`);
  }
  assert.ok(checked.seen > 0 && checked.hidden > 0, JSON.stringify(checked));
}, { width: 700, height: 500 });

onPage("V goes through the views, and the ghosts' have the team's belief", () => pack, async (page) => {
  const yellowish = () => page.$eval("#view", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, i) => i % 4 === 0 && red > 20 && red < 230 && data[i + 1] > 0.8 * red && data[i + 2] === 0);
  });
  await stepAfter(page, "ArrowRight");
  assert.match(await text(page, "#pursuit"), /^No ghost sees Pac-Man\. The team gives his true cell \d+\.\d%\.$/);
  const [truth] = await pictures(page);
  for (const caption of ["the team sees and believes", "ghost 1 sees", "ghost 2 sees"]) {
    await stepAfter(page, "v");
    assert.equal(await text(page, "#view-caption"), `What ${caption}`);
    assert.equal((await pictures(page))[0], truth);
    assert.ok(await yellowish(), caption);
  }
  await stepAfter(page, "Home");
  assert.ok(!await yellowish(), "the team has no belief before the first step");
  await stepAfter(page, "v");
  assert.equal(await text(page, "#view-caption"), "What Pac-Man sees");
});

onPage("a team's recording opens at the chosen view, with no belief", () => recorded, async (page, { steps }) => {
  assert.deepEqual(steps, pack.steps);
  assert.equal(await text(page, "#view-caption"), "What ghost 2 sees");
  assert.ok(!await isVisible(page, "#pursuit-note"));
});

onPage("a game without a team has no other views", () => thinker, async (page) => {
  const before = await pictures(page);
  await stepAfter(page, "v");
  assert.deepEqual(await pictures(page), before);
  assert.equal(await text(page, "#view-caption"), "What Pac-Man sees and believes");
  for (const id of ["#viewer", "#viewer-key", "#team-section"]) assert.ok(!await isVisible(page, id), id);
});

onPage("the menu of views fits a phone", () => pack, async (page) => {
  await page.select("#viewer", "team");
  const { left, right, bottom } = await box(page, "#viewer");
  assert.ok(left >= 0 && right <= PHONE.width && bottom <= PHONE.height && await pageWidth(page) <= PHONE.width);
}, PHONE);

for (const viewport of [PHONE, { width: 820, height: 1100 }, { width: 1366, height: 768 }]) {
  onPage(`the boards and controls fit ${viewport.width} pixels, and a resize leaves them in place`, () => thinker, async (page) => {
    const boxes = () => Promise.all(["#truth", "#view", "#buttons"].map((id) => box(page, id)));
    const first = await boxes();
    assert.ok(await pageWidth(page) <= viewport.width);
    for (const { width, left, right, bottom } of first) {
      assert.ok(width >= 150 && left >= 0 && right <= viewport.width && bottom <= viewport.height, JSON.stringify(first));
    }
    await page.evaluate(() => dispatchEvent(new Event("resize")));
    assert.deepEqual(await boxes(), first);
  }, viewport);
}
