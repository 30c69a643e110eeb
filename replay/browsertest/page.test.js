// Drives pages that pacrl wrote, and compares what they show with `pacrl replay --json`.
// .ci/browser runs it, with the program in the folder $WORK.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const TITLE = `<img src=x onerror="document.title='markup'"> & co`;
const CONFIG = {
  rules: { base: "pacbuzz", lives: 3 }, mazes: ["small"], runs: 1, episodes: 1, max_steps: 2000,
  agents: [{ agent: "random", name: TITLE }, { agent: "expectimax", belief: true, params: { depth: 1 } }],
};
const YELLOW = "ffe000", PELLET = "ffd2b0", BLINKY = "ff3030";

let browser, page, careless, thinker, long;
const faults = [];

const pacrl = (...args) => execFileSync("./pacrl", args, { encoding: "utf8", stdio: "pipe" });

/** Writes a game's page, and returns its address with the steps and the account to expect. */
function replay(name, ...source) {
  const lines = pacrl("replay", ...source, "--json", "--html", name).trim().split("\n");
  return { url: pathToFileURL(name).href, steps: lines.map((line) => JSON.parse(line)), account: pacrl("replay", ...source) };
}

before(async () => {
  process.chdir(process.env.WORK);
  writeFileSync("config.json", JSON.stringify(CONFIG));
  pacrl("run", "config.json", "--out", "out", "--no-report");
  careless = replay("careless.html", "out", "--agent", TITLE);
  thinker = replay("thinker.html", "out", "--agent", "expectimax");
  const wall = "%".repeat(203);
  const maze = `${wall}\n%P${".".repeat(200)}%\n${wall}\n`;
  writeFileSync("long.json", JSON.stringify({ format: 1, rules: "berkeley", maze, seed: 0, pacman: "E".repeat(150) }));
  long = replay("long.html", "long.json");
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
  });
  page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
});

after(() => browser?.close());

/** Runs a test on a page that is offline, and must ask for nothing and log no error. */
function onPage(name, game, body, viewport = { width: 1366, height: 768 }) {
  test(name, async () => {
    await page.setViewportSize(viewport);
    await page.goto(game().url);
    await page.waitForSelector("#game");
    await body(page, game());
    assert.deepEqual(faults.splice(0), []);
  });
}

const stepOf = async (page) => Number(await page.textContent("#step"));

async function stepAfter(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return stepOf(page);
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

onPage("keys, buttons, the scrubber and the address move through the game", () => thinker, async (page, { steps, url }) => {
  assert.equal(await stepAfter(page, "ArrowLeft"), 0);
  assert.equal(await stepAfter(page, "ArrowRight", "ArrowRight", "ArrowLeft"), 1);
  assert.equal(await stepAfter(page, "End", "ArrowRight"), steps.length);
  await page.click("#start");
  await page.click("#forward");
  assert.equal(await stepOf(page), 1);
  await page.click("#scrubber");
  assert.ok(Math.abs(await stepOf(page) - steps.length / 2) <= 3);
  await page.goto(`${url}#step=7`);
  await page.waitForSelector("#step:text-is('7')");
});

onPage("it plays, pauses and stops at the end", () => long, async (page) => {
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("step").textContent > 1);
  const paused = await stepAfter(page, "Space");
  await page.waitForTimeout(300);
  assert.equal(await stepOf(page), paused);
  await stepAfter(page, "ArrowUp", "ArrowUp", "Space");
  assert.equal(await page.inputValue("#speed"), "100");
  await page.waitForSelector("#step:text-is('150')");
  assert.equal(await page.textContent("#play"), "Play");
});

onPage("D jumps to each death, and names stay text", () => careless, async (page, { account }) => {
  const deaths = [...account.matchAll(/^Step (\d+): (Caught .*)$/gm)];
  assert.equal(deaths.length, 3);
  for (const [, step, story] of deaths) {
    assert.equal(await stepAfter(page, "d"), Number(step));
    assert.equal(await page.textContent("#events [aria-current]"), step + story);
  }
  assert.equal(await stepAfter(page, "Shift+D"), Number(deaths[1][1]));
  await page.click("#events .death >> nth=0");
  assert.equal(await stepOf(page), Number(deaths[0][1]));
  assert.equal(await page.title(), `${TITLE} on small, run 0, episode 0`);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await page.isVisible("#no-values"));
});

onPage("it shows the agent's values and beliefs", () => thinker, async (page, { steps }) => {
  await stepAfter(page, "ArrowRight");
  const rows = await page.$$eval("#values tr", (all) => all.map((row) => ({ chosen: row.className === "chosen", value: Number(row.title) })));
  const moved = steps[1].pacman.map((n, axis) => n - steps[0].pacman[axis]).join();
  const move = ["0,-1", "1,0", "0,1", "-1,0", "0,0"].indexOf(moved);
  assert.equal(rows.findIndex((row) => row.chosen), move);
  assert.equal(rows[move].value, Math.max(...rows.map((row) => row.value).filter(Number.isFinite)));

  assert.match(await page.textContent("#ghosts"), /\d\.\d%/);
  const pictures = () => page.$$eval("canvas", (all) => all.map((canvas) => canvas.toDataURL()));
  const [truth, believing] = await pictures();
  for (const box of await page.locator("#ghosts input").all()) await box.uncheck();
  const [truthAgain, plain] = await pictures();
  assert.ok(truth === truthAgain && believing !== plain, "the tint is in the view alone");
});

onPage("it follows Pac-Man in a large maze", () => long, async (page) => {
  await stepAfter(page, "End");
  const [colour, aspect] = await page.$eval("#truth", (canvas) => {
    const size = canvas.height / 3, [r, g, b] = canvas.getContext("2d").getImageData(24.1 * size, 1.5 * size, 1, 1).data;
    return [(r << 16 | g << 8 | b).toString(16), canvas.width / size];
  });
  assert.deepEqual([colour, aspect], [YELLOW, 48]);
  assert.ok(!await page.isVisible("#view"), "under full sight there is one board");
});

onPage("the boards and controls fit a phone, a tablet and a laptop", () => thinker, async (page) => {
  for (const [width, height] of [[360, 740], [820, 1100], [1366, 768]]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise(requestAnimationFrame)); // by then the resize has been handled
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `it scrolls sideways at ${width}`);
    for (const id of ["#truth", "#view", "#buttons"]) {
      const box = await page.locator(id).boundingBox();
      assert.ok(box.width >= 150 && box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${id} at ${width}`);
    }
  }
});
