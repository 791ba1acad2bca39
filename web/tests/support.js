// A static host that serves a folder from a sub-path, and a browser to visit it.
//
// Playwright drives Chromium, and Puppeteer Firefox. The helpers that `main.test.js` calls use only what both have.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { executablePath } from "./browser.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const SOUND = "...35.7....2...9...7..962.84...83......9.5......76...99.564..1...7...5....1.37...";
export const SOLUTION = "894352761562871943173496258419283675736915824258764139925648317347129586681537492";
/** A row with a second puzzle, which is seen and not judged. */
export const LOOSE = JSON.stringify({ puzzle: SOUND, "<i>": [...SOUND].reverse().join("") });
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** No test waits this long unless it has failed. */
export const TIMEOUT = 120_000;
const FOLDER = "/any/sub-path/";
// Like many hosts, it does not know the type of WebAssembly.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Its `intercept` may be set to a function of a file's name and the response, which returns true if it takes that over. */
export async function host(folder = join(root, "dist/page")) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname;
    const name = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || "index.html" : "outside the folder";
    if (site.intercept?.(name, response)) return;
    const body = await readFile(join(folder, name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  const site = { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, close };
  return site;
}

/** The bytes of all of `dist/page/`, each file with gzip. */
export function pageSize() {
  const folder = join(root, "dist/page");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  const files = paths.filter((path) => statSync(path).isFile());
  return files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
}

export function launch() {
  return chromium.launch({ executablePath, timeout: TIMEOUT });
}

/** Returns a `test` whose body gets an open page. Any error in the page, or request to elsewhere, fails it. */
export function pageTests() {
  const browser = launch();
  after(async () => (await browser).close());
  return (name, body, { folder, ...options } = {}) =>
    test(name, async (t) => {
      const site = await host(folder);
      const context = await (await browser).newContext({
        viewport: { width: 1280, height: 800 },
        ...options,
      });
      t.after(() => context.close().then(site.close));
      context.setDefaultTimeout(TIMEOUT);
      const faults = [];
      context.on("weberror", (error) => faults.push(error.error().message));
      // A host that is made to fail is no fault of the page's.
      const isFault = (message) => message.type() === "error" && !message.text().includes("status of 503");
      context.on("console", (message) => isFault(message) && faults.push(message.text()));
      context.on(
        "request",
        (request) => request.url().startsWith(site.address) || faults.push(request.url()),
      );
      const page = await context.newPage();
      await page.goto(site.address);
      if (!folder) await settled(page);
      await body(page, site);
      assert.deepEqual(faults, []);
    });
}

export async function settled(page) {
  await page.waitForFunction(() => document.getElementById("evidence")?.ariaBusy === "false");
  // The address and the saved game follow in the next task.
  await page.evaluate(() => new Promise((next) => setTimeout(next)));
}

/** The text that an element shows. */
export function textOf(page, selector) {
  // biome-ignore lint/performance/useDomNodeTextContent: what is hidden must not count
  return page.$eval(selector, (part) => part.innerText);
}

export async function headline(page) {
  await settled(page);
  return textOf(page, "#headline");
}

export async function details(page) {
  await settled(page);
  return textOf(page, "#evidence");
}

export async function isPartlyChecked(page) {
  await settled(page);
  return /Not all was checked/.test(await textOf(page, "#meaning"));
}

export async function tone(page) {
  await settled(page);
  return page.$eval("#verdict", (verdict) => verdict.dataset.tone);
}

export function place(page, selector) {
  return page.$eval(selector, (part) => part.getBoundingClientRect().toJSON());
}

/** The id of what has the focus, or else its tag. */
export function focused(page) {
  return page.evaluate(() => document.activeElement.id || document.activeElement.tagName);
}

/** Loads an address afresh, also if only its `#` differs. */
export async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  return headline(page);
}

/** Makes the search of this text last for ever, however fast the engine and the machine are. */
export async function makeEndless(page, text) {
  const endless = `addEventListener("message", ({ data: { job } }) => {
    while ((job.sheet?.puzzle ?? job.files[0].name) === ${JSON.stringify(text)}); });`;
  await page.route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: endless + (await response.text()) });
  });
  await page.reload();
  await settled(page);
}

/** A 9x9 board as f-puzzles JSON, with these further keys. */
export function fPuzzle(line, keys) {
  const cell = (symbol) => (symbol === "." ? {} : { value: Number(symbol), given: true });
  return JSON.stringify({ size: 9, grid: line.match(/.{9}/g).map((row) => [...row].map(cell)), ...keys });
}

export function startPaste(page, text) {
  return page.evaluate((text) => {
    // Firefox empties the clipboard of an event that a script makes.
    const event = Object.assign(new Event("paste", { bubbles: true }), {
      clipboardData: { getData: () => text },
    });
    document.activeElement.dispatchEvent(event);
  }, text);
}

export async function paste(page, text) {
  await startPaste(page, text);
  return headline(page);
}

/** Clicks the first button or label that shows this text. */
export async function click(page, name) {
  const find = (name) =>
    [...document.querySelectorAll("button, label")].find(
      (it) => it.textContent === name && it.checkVisibility(),
    );
  await (await page.waitForFunction(find, ...(page.context ? [name] : [{}, name]))).click();
  await settled(page);
}

/** Types a key into a cell. */
export async function enter(page, row, column, key) {
  await page.click(`#grid tr:nth-child(${row}) td:nth-child(${column})`);
  await page.keyboard.press(key);
  return headline(page);
}

/** Starts on the sound puzzle with two right entries, and returns the digits that then show. */
export async function play(page) {
  await paste(page, SOUND);
  await click(page, "My entries");
  await enter(page, 1, 1, "8");
  await enter(page, 1, 2, "9");
  return `89${SOUND.slice(2)}`;
}

export function cell(page, row, column) {
  return page.getByRole("gridcell", { name: `row ${row} column ${column},` });
}

/** The cells with this mark, such as `["r1c3"]`. */
export function marked(page, kind) {
  return page.$$eval(`#grid .${kind}`, (cells) =>
    cells.map((cell) => `r${cell.parentElement.rowIndex + 1}c${cell.cellIndex + 1}`),
  );
}

/** The digits that the board shows, with `.` for a blank or pencil marks and `#` for a gap. */
export function digits(page) {
  const symbol = (cell) =>
    cell.matches(".gap") ? "#" : (!cell.firstElementChild && cell.textContent) || ".";
  return page.evaluate(`[...document.querySelectorAll("#grid td")].map(${symbol}).join("")`);
}

/** Drops files, which are given as their texts by their names. */
export function drop(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, files);
}

export async function chooseFile(page, name, content) {
  await page
    .locator("#chooser")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function summary(page) {
  await page.waitForSelector("#file-summary[aria-busy=false]");
  return page.$eval("#file-summary", (line) => line.textContent);
}

export async function assertAccessible(page, state) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  assert.deepEqual(found, [], state);
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= screen.width),
    `${state} is too wide`,
  );
}
