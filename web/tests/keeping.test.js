// No work is lost, whatever the user or the host does.

import assert from "node:assert/strict";
import {
  click,
  digits,
  enter,
  headline,
  marked,
  pageTests,
  paste,
  play,
  SOUND,
  settled,
  visit,
} from "./support.js";

const test = pageTests();

test("a game outlasts its tab, and any number of puzzles that are only looked at", async (page, site) => {
  const game = await play(page);
  const next = await page.context().newPage();
  await page.close();
  assert.deepEqual([await visit(next, site.address), await digits(next)], ["No mistakes so far", game]);
  for (let at = 0; at < 8; at++) await paste(next, "1".padStart(at + 1, ".").padEnd(16, "."));
  await click(next, "Recent");
  assert.equal(await next.locator("#menu li").filter({ hasText: "4×4" }).count(), 5);
  await next.getByRole("button", { name: "9×9, 2 entries" }).click();
  assert.deepEqual([await headline(next), await digits(next)], ["No mistakes so far", game]);
  await click(next, "Recent");
  await click(next, "Forget them all");
  assert.equal(await visit(next, site.address), "No solution");
});

test("a game stays saved when typing makes another grid of its text", async (page) => {
  const game = await play(page);
  await page.locator("#text").focus();
  await page.locator("#text").evaluate((box) => box.setSelectionRange(1, box.value.length));
  await page.keyboard.insertText(".".repeat(15));
  await page.locator("#text").blur();
  await settled(page);
  await click(page, "Recent");
  await page.getByRole("button", { name: "9×9, 2 entries" }).click();
  assert.deepEqual([await headline(page), await digits(page)], ["No mistakes so far", game]);
});

test("after an example or a new grid and a reload, Undo leads back to the game", async (page) => {
  const game = await play(page);
  for (const names of [["A clash"], ["New grid", "4×4"]]) {
    for (const name of names) await click(page, name);
    await page.reload();
    await settled(page);
    assert.notEqual(await digits(page), game);
    await click(page, "Undo");
    assert.equal(await digits(page), game);
  }
});

test("storage that is damaged or refused stops nothing, and a refusal is told", async (page, site) => {
  await play(page);
  await page.evaluate(() => localStorage.setItem(localStorage.key(0), "[null]"));
  assert.equal(await visit(page, site.address), "No solution");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => JSON.parse("full");
  });
  assert.equal(await paste(page, SOUND), "Exactly one solution");
  assert.match(await page.locator("#toast").textContent(), /does not save your game/);
});

test("entries stay when a given is changed in the text box, but not for another puzzle", async (page) => {
  await play(page);
  await page.locator("#text").focus();
  await page.locator("#text").evaluate((box) => box.setSelectionRange(7, 7));
  await page.keyboard.press("Backspace");
  assert.equal(await headline(page), "Not checked");
  await page.keyboard.press("6");
  await settled(page);
  assert.equal(await digits(page), `89${SOUND.replace("7", "6").slice(2)}`);
  await page.locator("#text").fill(SOUND);
  assert.deepEqual(
    [await headline(page), await marked(page, "entry")],
    ["No mistakes so far", ["r1c1", "r1c2"]],
  );
  await page.locator("#text").fill([...SOUND].reverse().join(""));
  assert.deepEqual([await headline(page), await marked(page, "entry")], ["Exactly one solution", []]);
});

test("Undo restores the layer", async (page) => {
  await paste(page, SOUND);
  await click(page, "My entries");
  await enter(page, 1, 1, "8");
  await click(page, "Givens");
  await click(page, "My entries");
  for (const name of ["New grid", "9×9", "Undo"]) await click(page, name);
  await enter(page, 1, 2, "9");
  assert.deepEqual(await marked(page, "entry"), ["r1c1", "r1c2"]);
});

test("the saved copy opens while the host hangs or fails", async (page, site) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  for (const fail of [() => {}, (it) => it.writeHead(200).write("<html>"), (it) => it.writeHead(503).end()]) {
    site.intercept = (_, response) => fail(response) || true;
    assert.equal(await visit(page, site.address), "No solution");
  }
});

test(
  "a failed download of the engine is told, and is tried again",
  async (page, site) => {
    for (const part of [".wasm", "worker-"]) {
      site.intercept = (name, response) => name.includes(part) && response.writeHead(503).end();
      assert.equal(await visit(page, site.address), "The checker did not load");
      site.intercept = undefined;
      await click(page, "Check again");
      assert.equal(await headline(page), "No solution");
    }
  },
  { serviceWorkers: "block" },
);
