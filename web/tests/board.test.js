// Editing the board, and what is said of it.

import assert from "node:assert/strict";
import { LINK } from "../../crates/sudoku-check-js/tests/support.js";
import {
  cell,
  click,
  details,
  digits,
  fPuzzle,
  headline,
  isPartlyChecked,
  LOOSE,
  makeEndless,
  marked,
  PHONE,
  pageTests,
  paste,
  place,
  SOLUTION,
  SOUND,
  startPaste,
  summary,
  textOf,
  tone,
  visit,
} from "./support.js";

const test = pageTests();

test("needless givens can be removed", async (page) => {
  await paste(page, SOLUTION.slice(0, 27) + SOUND.slice(27));
  await page.getByLabel("Look for needless givens").check();
  assert.equal(await headline(page), "Needless givens");
  assert.ok((await marked(page, "redundant")).includes("r1c1"));
  await page.getByRole("button", { name: /^Remove r/ }).click();
  await headline(page);
  assert.match(await page.locator("#meaning").textContent(), /needs every given/);
});

test(
  "a player's entries are judged by touch, and the solution is kept until asked for",
  async (page) => {
    await paste(page, SOUND);
    await page.getByLabel("My entries").tap();
    const enter = async (row, column, key) => {
      await cell(page, row, column).tap();
      await page.locator("#keypad").getByRole("button", { name: key }).tap();
      return headline(page);
    };
    assert.equal(await enter(1, 1, "8"), "No mistakes so far");
    // It clashes with nothing, but the cell's digit is 9.
    assert.equal(await enter(1, 2, "4"), "There is a mistake");
    assert.deepEqual([await marked(page, "wrong"), await marked(page, "conflicts")], [["r1c2"], []]);
    assert.doesNotMatch(await details(page), /9/);
    await enter(1, 4, "1");
    assert.equal(await digits(page), `84${SOUND.slice(2)}`);
    assert.equal(await enter(1, 2, "Erase"), "No mistakes so far");
    await page.getByLabel("Show the solution").tap();
    assert.equal(await digits(page), SOLUTION);
  },
  PHONE,
);

test("a variant's link is drawn and checked, and keeps its rules through edits and a reload", async (page) => {
  const drawn = (kind) => page.locator(`#drawing .sc-${kind}`).count();
  assert.equal(await paste(page, LINK), "Undecided");
  assert.deepEqual([await drawn("killer"), await drawn("thermometer"), await drawn("fault")], [1, 1, 0]);
  await cell(page, 1, 1).click();
  await page.keyboard.press("4");
  await page.waitForURL(/givens=4/);
  await page.reload();
  assert.equal(await headline(page), "Breaks a rule");
  assert.ok((await marked(page, "violations")).includes("r1c1"));
  assert.equal(await drawn("killer.sc-fault"), 1);
  assert.match(await details(page), /not read: the rules text/);
});

test("an undecided verdict says what was not read, and offers no fix and no praise", async (page) => {
  for (const [keys, unread] of [
    [
      { puzzle: SOUND.replace("35", ".."), rules: "<b>Neighbours</b> differ by two" },
      /rules text "<b>Neighbours/,
    ],
    [{ puzzle: SOUND, visual_elements: [{ type: "lines" }] }, /the drawings under/],
    [{ puzzle: SOUND, variant: "killer" }, /the rule that "killer" names/],
  ]) {
    assert.equal(await paste(page, JSON.stringify(keys)), "Undecided");
    assert.match(await details(page), unread);
    assert.equal(await page.locator("#fixes button").count(), 0);
  }
  await page.getByLabel("My entries").check();
  await cell(page, 1, 1).click();
  await page.keyboard.press("8");
  assert.equal(await headline(page), "Undecided");
  await page.keyboard.press("4");
  assert.equal(await headline(page), "There is a mistake");
});

test("what was not checked outlasts edits of the board and its text, but not another puzzle", async (page) => {
  for (const text of [LOOSE, JSON.stringify({ puzzle: SOUND, variant: "killer" })]) {
    assert.equal(await paste(page, text), "Undecided");
    assert.match(await details(page), /"<i>" holds a board that is not checked|"killer"/);
    await cell(page, 1, 1).click();
    await page.keyboard.press("8");
    assert.ok(await isPartlyChecked(page));
    await page.locator("#text").focus();
    for (const key of ["Control+End", "Space"]) await page.keyboard.press(key);
    assert.deepEqual([await isPartlyChecked(page), await tone(page)], [true, "doubt"]);
    assert.equal(await digits(page), `8${SOUND.slice(1)}`);
    await paste(page, SOUND);
    assert.deepEqual([await isPartlyChecked(page), await tone(page)], [false, "good"]);
  }
});

test("a mistake opens no fixes, and a link keeps the layer", async (page) => {
  const areFixesOpen = () => page.locator("#fixing").evaluate((fixing) => fixing.open);
  await paste(page, SOUND);
  await cell(page, 1, 2).click();
  await page.keyboard.press("4");
  assert.deepEqual([await headline(page), await areFixesOpen()], ["No solution", false]);
  await page.waitForURL(/givens=/);
  await page.reload();
  assert.deepEqual([await headline(page), await areFixesOpen()], ["No solution", false]);
  await page.getByText("Suggested fixes").click();
  await cell(page, 1, 2).click();
  await page.keyboard.press("6");
  assert.equal(await areFixesOpen(), false);

  await paste(page, SOUND);
  await page.getByLabel("My entries").check();
  await page.waitForURL(/layer=entries/);
  await page.reload();
  await headline(page);
  assert.ok(await page.getByLabel("My entries").isChecked());
});

test(
  "a paste replaces the puzzle, leaves the verdict in view, and may be the page's own link",
  async (page) => {
    await click(page, "Half solved");
    const shown = [await headline(page), await digits(page)];
    await click(page, "Copy link");
    await click(page, "A clash");
    await page.keyboard.press("Control+v");
    assert.deepEqual([await headline(page), await digits(page)], shown);

    await page.locator("#text").focus();
    for (const text of [SOLUTION, SOUND]) {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.keyboard.press("Control+v");
      assert.equal(await page.locator("#text").inputValue(), text);
    }
    const [box, verdict] = [await place(page, "#text:focus"), await place(page, "#verdict")];
    assert.ok(box.bottom <= verdict.top);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

test("entries that each fit some solution, but not the same one, are a mistake", async (page, site) => {
  await page.goto(`${site.address}#puzzle=................&entries=12.....3...4`);
  await page.reload();
  assert.equal(await headline(page), "There is a mistake");
  assert.deepEqual(await marked(page, "wrong"), []);
});

test("a solution in the text is kept off the board, and a game in it is put on", async (page) => {
  await paste(page, `${SOUND},${SOLUTION}`);
  assert.equal(await digits(page), SOUND);
  assert.match(await details(page), /came with it is right/);
  assert.equal(
    await paste(page, JSON.stringify({ puzzle: SOUND, answer: `84${SOUND.slice(2)}` })),
    "There is a mistake",
  );
  assert.deepEqual(await marked(page, "wrong"), ["r1c2"]);
});

test("a stale stored solution gets a note, and the puzzle its own verdict", async (page) => {
  const solution = [...`98${SOLUTION.slice(2)}`].map(Number);
  assert.equal(await paste(page, fPuzzle(SOUND, { solution })), "Exactly one solution");
  assert.equal(await digits(page), SOUND);
  assert.match(await details(page), /stored solution does not solve this puzzle/);
  await click(page, "Show it");
  assert.deepEqual(
    [await headline(page), await marked(page, "wrong")],
    ["There is a mistake", ["r1c1", "r1c2"]],
  );
});

test("a mistake may be in a mistyped given, and entries are never called the answer", async (page, site) => {
  // With a 6 for its 7, this is another sound puzzle.
  await visit(page, `${site.address}#puzzle=${SOUND.replace("7", "6")}&entries=${SOLUTION.slice(0, 27)}`);
  assert.match(await textOf(page, "#verdict"), /There is a mistake\s+If the givens are as printed/);
  assert.match(await details(page), /appears twice/);
  assert.doesNotMatch(await details(page), /answer/);
});

test("text that is not one board says why, and stays text", async (page, site) => {
  assert.equal(await paste(page, SOUND.slice(1)), "Not checked");
  assert.match(await details(page), /80 cells/);
  assert.equal(await paste(page, " "), "No puzzle yet");
  await page.goto(`${site.address}#puzzle=................&givens=7&entries=`);
  await page.getByText("The link is damaged").waitFor();
  assert.equal(await paste(page, `${SOUND}\n3${SOUND.slice(1)}\n${SOUND}`), "Several boards");
  await click(page, "Check them all");
  assert.equal(await summary(page), "3 boards: 2 passed, 1 failed");
});

test(
  "a long search can be cancelled, and never overwrites a newer verdict",
  async (page) => {
    await makeEndless(page, "endless");
    await startPaste(page, "endless");
    await page.locator("#cancel").click();
    assert.equal(await headline(page), "Cancelled");
    // A search that is cancelled at once must not show as running a moment later.
    await page.evaluate(async () => {
      for (const id of ["resume", "cancel"]) document.getElementById(id).click();
      await new Promise((resolve) => setTimeout(resolve, 300));
    });
    assert.equal(await page.locator("#headline").textContent(), "Cancelled");
    await page.locator("#resume").click();
    await page.locator("#cancel").waitFor();
    await click(page, "A sound one");
    assert.deepEqual([await headline(page), await digits(page)], ["Exactly one solution", SOUND]);
    // The worker that had the long search is gone, so it can post nothing.
    while (page.workers().length > 1) await page.waitForTimeout(50);
  },
  { serviceWorkers: "block" },
);
