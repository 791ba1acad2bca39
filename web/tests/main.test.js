// What most visits do, in both browsers.

import assert from "node:assert/strict";
import { firefoxTests } from "./firefox.js";
import {
  click,
  details,
  digits,
  drop,
  enter,
  headline,
  marked,
  pageTests,
  paste,
  play,
  SOLUTION,
  SOUND,
  summary,
  textOf,
  visit,
} from "./support.js";

const browsers = [pageTests(), firefoxTests()];

function test(name, body) {
  for (const inBrowser of browsers) inBrowser(name, body);
}

test("each example tells valid, solvable and unique apart", async (page) => {
  for (const [name, expected, ...states] of [
    ["A clash", "Breaks a rule", "no", "no", "no"],
    ["A typo", "No solution", "yes", "no", "no"],
    ["Too few clues", "More than one solution", "yes", "yes", "no"],
    ["Half solved", "There is a mistake", "yes", "yes", "yes"],
    ["A variant", "Exactly one solution", "yes", "yes", "yes"],
    ["A sound one", "Exactly one solution", "yes", "yes", "yes"],
  ]) {
    await click(page, name);
    assert.equal(await headline(page), expected);
    const steps = await page.$$eval("#steps li", (items) => items.map((item) => item.ariaLabel).join());
    assert.equal(steps, `Valid: ${states[0]},Solvable: ${states[1]},Unique: ${states[2]}`);
  }
});

test("a fix can be applied, undone and redone", async (page) => {
  for (const [name, kind] of [
    ["A typo", "core"],
    ["Too few clues", "undetermined"],
  ]) {
    await click(page, name);
    const [before, verdict] = [await digits(page), await headline(page)];
    assert.notDeepEqual(await marked(page, kind), []);
    await page.click("#fixes button");
    assert.deepEqual([await headline(page), await marked(page, kind)], ["Exactly one solution", []]);
    await click(page, "Undo");
    assert.deepEqual([await digits(page), await headline(page)], [before, verdict]);
    await click(page, "Redo");
    assert.equal(await headline(page), "Exactly one solution");
  }
});

test("the keyboard alone reaches the grid and fills it, and no fast key is lost", async (page) => {
  await click(page, "New grid");
  await click(page, "4×4");
  await page.focus("#examples button:last-child");
  await page.keyboard.press("Tab");
  await page.keyboard.type("1 2 3 4 1");
  assert.deepEqual([await headline(page), await digits(page)], ["Breaks a rule", "12341..........."]);
  assert.deepEqual(await marked(page, "conflicts"), ["r1c1", "r2c1"]);
  assert.equal(
    await page.evaluate(() => document.activeElement.ariaLabel),
    "row 2 column 1, given 1, clashes",
  );
  for (const key of ["Backspace", "ArrowDown", "End", "3", "9"]) await page.keyboard.press(key);
  assert.deepEqual(
    [await headline(page), await digits(page)],
    ["More than one solution", "1234.......3...."],
  );
  assert.equal(await page.$eval("#text", (box) => box.value), "1234.......3....");
});

test("Why? walks from a wrong entry to a dead end, and until then no right digit is named", async (page) => {
  await click(page, "Half solved");
  const before = await digits(page);
  assert.match(await details(page), /r2c8 cannot be 3/);
  assert.doesNotMatch(await details(page), /r5c2/);
  await click(page, "Why?");
  assert.equal(await textOf(page, "#walk-text"), "Suppose that r2c8 is 3.");
  await click(page, "Next");
  assert.equal(await textOf(page, "#walk-text"), "r5c2 is 3, the only digit left there.");
  assert.deepEqual([await marked(page, "forced"), (await digits(page))[37]], [["r5c2"], "3"]);
  await click(page, "Next");
  assert.match(await textOf(page, "#walk-text"), /^Now .* has no/);
  assert.notDeepEqual(await marked(page, "dead_end"), []);
  await page.keyboard.press("Escape");
  assert.equal(await digits(page), before);
});

test("a game is there on the next visit, in its link, and offline", async (page, site) => {
  const game = await play(page);
  const link = await page.evaluate(() => location.href);
  assert.deepEqual([await visit(page, site.address), await digits(page)], ["No mistakes so far", game]);
  assert.equal(await enter(page, 1, 3, "1"), "There is a mistake");
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  site.close();
  assert.deepEqual([await visit(page, link), await digits(page)], ["No mistakes so far", game]);
});

test("a pasted puzzle shows its solution when asked", async (page) => {
  assert.equal(await paste(page, SOUND.replace(/.{9}/g, "$&\n")), "Exactly one solution");
  assert.equal(await digits(page), SOUND);
  await click(page, "Show the solution");
  assert.equal(await digits(page), SOLUTION);
});

test("dropped files are checked, and a failed record is shown", async (page) => {
  const clash = `3${SOUND.slice(1)}`;
  await drop(page, {
    "a.txt": `${SOUND}\n${SOUND}`,
    "b.txt": clash,
  });
  assert.equal(await summary(page), "3 boards: 2 passed, 1 failed");
  await page.click("#file-rows button");
  assert.deepEqual([await headline(page), await digits(page)], ["Breaks a rule", clash]);
});
