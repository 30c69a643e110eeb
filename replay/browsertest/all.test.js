// One process runs every test, so that the browser starts only once.
import { after, before } from "node:test";
import { close, launch } from "./browser.js";
import { writeReplays } from "./replay.js";
import { writeReport } from "./report.js";

before(async () => {
  process.chdir(process.env.WORK);
  writeReplays();
  writeReport();
  await launch();
});

after(close);
