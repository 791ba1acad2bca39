// A static host that serves a folder from a sub-path, and a browser to visit it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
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
const TIMEOUT = 120_000;
const FOLDER = "/any/sub-path/";
// Like many hosts, it does not know the type of WebAssembly.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function host(folder = join(root, "dist/page")) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname;
    const name = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || "index.html" : "outside the folder";
    const body = await readFile(join(folder, name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, close };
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
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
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
  await page.locator("#evidence[aria-busy=false]").waitFor();
}

export async function headline(page) {
  await settled(page);
  return page.locator("#headline").textContent();
}

export async function isPartlyChecked(page) {
  await settled(page);
  return /Not all was checked/.test(await page.locator("#meaning").textContent());
}

export async function tone(page) {
  await settled(page);
  return page.locator("#verdict").getAttribute("data-tone");
}

/** A 9x9 board as f-puzzles JSON, with these further keys. */
export function fPuzzle(line, keys) {
  const cell = (symbol) => (symbol === "." ? {} : { value: Number(symbol), given: true });
  return JSON.stringify({ size: 9, grid: line.match(/.{9}/g).map((row) => [...row].map(cell)), ...keys });
}

export async function paste(page, text) {
  await page.locator("#text").fill(text);
  await page.locator("#text").blur();
  return headline(page);
}

export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export function cell(page, row, column) {
  return page.getByRole("gridcell", { name: `row ${row} column ${column},` });
}

/** The cells with this mark, such as `["r1c3"]`. */
export function marked(page, kind) {
  return page
    .locator(`#grid .${kind}`)
    .evaluateAll((cells) => cells.map((cell) => `r${cell.parentElement.rowIndex + 1}c${cell.cellIndex + 1}`));
}

/** The digits that the board shows, with `.` for a blank. */
export async function digits(page) {
  return (await page.locator("#grid td").allTextContents()).map((text) => text || ".").join("");
}

export async function chooseFile(page, name, content) {
  await page
    .locator("#chooser")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function summary(page) {
  return page.locator("#file-summary[aria-busy=false]").textContent();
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
