// Checks the layout of a report with many agents, long names and failures.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { LAPTOP, PHONE, box, onPage, pacrl, pageWidth, text } from "./browser.js";

const LEARNERS = ["強化学習エージェントその一", "強化学習エージェントその二", "q eps=0.05 gamma=0.8 alpha=0.2", "q eps=0.05 gamma=0.9 alpha=0.2",
  "a name that takes the whole width of a plot, or very nearly all of it"];
const CONFIG = {
  mazes: ["small"], runs: 3, episodes: 2, max_steps: 300,
  agents: [
    ...LEARNERS.map((name) => ({ agent: "qlearning", name, train: { episodes: 20 } })),
    ...Array.from({ length: 11 }, (_, i) => ({ agent: i % 2 ? "random" : "greedy", name: `agent ${i}` })),
    { agent: "external", name: "crasher", params: { command: "false" } },
    { agent: "external", name: "swept", sweep: { grid: { command: ["false", "false again"] } } },
  ],
};

const report = () => ({ url: pathToFileURL("report/report.html").href });

export function writeReport() {
  writeFileSync("report.json", JSON.stringify(CONFIG));
  assert.throws(() => pacrl("run", "report.json", "--out", "report"), /trials failed/);
}

for (const viewport of [LAPTOP, PHONE]) {
  onPage(`the report starts with its failures and fits ${viewport.width} pixels`, report, async (page) => {
    assert.ok((await box(page, ".failures")).top < viewport.height / 3);
    assert.match(await text(page, ".failures"), /crasher on small failed in 3 of 3 runs.*sweep of swept.*no winner/s);
    assert.match(await text(page, ".terms"), /pacbuzz rules.*sight corridor/s);
    assert.match(await text(page, ".setting"), /1 life, \d ghosts/);
    assert.ok(await pageWidth(page) <= viewport.width);
  }, viewport);
}

onPage("a laptop shows the whole matrix", report, async (page) => {
  const [columns, hidden] = await page.$eval(".matrix", (table) => [table.rows[0].cells.length, table.parentNode.scrollWidth - table.parentNode.clientWidth]);
  assert.deepEqual([columns, hidden], [17, 0]);
});

onPage("a phone keeps each row's name in view while a table scrolls", report, async (page) => {
  const tables = await page.$$eval(".scroll", (all) => all.map((frame) => {
    frame.closest("details")?.setAttribute("open", "");
    frame.scrollLeft = frame.scrollWidth;
    const inView = [...frame.querySelector("tbody tr").cells].filter((cell) => Math.abs(cell.getBoundingClientRect().left - frame.getBoundingClientRect().left) < 1);
    return { scrolled: frame.scrollLeft > 100, name: inView[0]?.textContent };
  }));
  const names = tables.filter((table) => table.scrolled).map((table) => table.name);
  for (const pattern of [/^agent 0$/, /^1 agent 0 \(corridor\)$/, /^agent 0 \(corridor\) vs agent 2/]) {
    assert.ok(names.some((name) => pattern.test(name)), `${pattern} in ${names}`);
  }
}, PHONE);

onPage("the report is dark where the reader prefers it", report, async (page) => {
  const red = (colour) => Number(colour.match(/\d+/));
  const [paper, ink] = await page.$eval("body", (body) => [getComputedStyle(body).backgroundColor, getComputedStyle(body).color]);
  assert.ok(red(paper) < 50 && red(ink) > 200, `${ink} on ${paper}`);
  assert.match(await page.$eval("figure img", (plot) => getComputedStyle(plot).filter), /invert/);
});

for (const plot of ["ranking", "curves"]) {
  const svg = () => ({ url: pathToFileURL(`report/plots/${plot}_score_small.svg`).href });
  onPage(`the ${plot} plot has whole labels, inside the picture and clear of each other`, svg, async (page) => {
    const picture = await box(page, "svg");
    const labels = await page.$$eval("text", (all) => all.map((label) => ({ text: label.textContent, ...label.getBoundingClientRect().toJSON() })));
    for (const name of LEARNERS) {
      const own = labels.filter((label) => label.text.startsWith(name));
      assert.equal(own.length, 1, name);
      const [{ left, right, top, height }] = own, middle = top + height / 2;
      assert.ok(left >= picture.left && right <= picture.right, name);
      assert.deepEqual(labels.filter((other) => other.top < middle && middle < other.bottom && other.left < right && left < other.right), own);
    }
  });
}

onPage("a replay links back to the report", report, async (page, { url }) => {
  await Promise.all([page.waitForNavigation(), page.click(".games a")]);
  assert.equal(await page.$eval("#report", (link) => link.href), url);
});
