// Starts the browser that $BROWSER names, and runs tests on pages that pacrl wrote.
// .ci/browser runs them, with the program in the folder $WORK.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import puppeteer from "puppeteer-core";

export const PHONE = { width: 390, height: 720 }, LAPTOP = { width: 1280, height: 768 };
export const isFirefox = /firefox[^/]*$/i.test(process.env.BROWSER);

/** @type {import("puppeteer-core").Browser} */
let browser;

/** @type {(...args: string[]) => string} */
export const pacrl = (...args) => execFileSync("../pacrl", args, { encoding: "utf8", stdio: "pipe" });

/** The browser prefers dark pages, since Firefox cannot change that while it runs. */
export async function launch() {
  browser = await puppeteer.launch(isFirefox
    ? { browser: "firefox", executablePath: process.env.BROWSER, extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": 0 } }
    : {
      executablePath: process.env.BROWSER,
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND", "--blink-settings=preferredColorScheme=0",
        ...process.getuid?.() === 0 ? ["--no-sandbox"] : []],
    });
}

export const close = () => browser?.close();

/**
 * Runs a test on a page that is first loaded at the viewport's size. It must ask for nothing and log no error.
 * @param {string} name
 * @param {() => { url: string }} source
 * @param {(page: import("puppeteer-core").Page, source: object) => Promise<void>} body
 */
export function onPage(name, source, body, viewport = LAPTOP) {
  test(name, async () => {
    const page = await browser.newPage(), faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("data:") || faults.push(request.url()));
    // Only Chromium can act as a phone does, which zooms out to fit a wide page.
    await page.setViewport(viewport === PHONE && !isFirefox ? { ...viewport, isMobile: true } : viewport);
    await page.goto(source().url);
    await page.waitForSelector("main, svg:root", { visible: true });
    await body(page, source());
    assert.deepEqual(faults, []);
    await page.close();
  });
}

/** @type {(page: import("puppeteer-core").Page, selector: string) => Promise<string>} */
export const text = (page, selector) => page.$eval(selector, (element) => element.textContent);

/** @type {(page: import("puppeteer-core").Page, selector: string) => Promise<DOMRect>} */
export const box = (page, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

/** @type {(page: import("puppeteer-core").Page) => Promise<number>} */
export const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);
