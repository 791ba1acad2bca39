import assert from "node:assert/strict";
import {
  cell,
  click,
  details,
  digits,
  enter,
  headline,
  LOOSE,
  marked,
  pageTests,
  paste,
  SOUND,
  settled,
  textOf,
  tone,
} from "./support.js";

const test = pageTests();

test("candidates are pencil marks, which a player has to ask for", async (page) => {
  await click(page, "Too few clues");
  assert.equal(await cell(page, 1, 2).textContent(), "6 8 9");
  assert.match(await cell(page, 1, 2).getAttribute("aria-label"), /possible 6 8 9/);
  // This cell has one digit left, which would give it away.
  assert.equal(await cell(page, 1, 3).textContent(), "");
  await click(page, "My entries");
  assert.deepEqual([await marked(page, "possible"), await page.locator("#fixes").isVisible()], [[], false]);
  await click(page, "Pencil marks");
  assert.equal((await marked(page, "possible")).length, 16);
  await click(page, "Show the solution");
  assert.equal(await cell(page, 1, 3).textContent(), "4");
});

test("Why? walks through an unsolvable puzzle, and an edit ends the walk", async (page) => {
  const before = await digits(page);
  await click(page, "Why?");
  assert.deepEqual([await textOf(page, "#walk-count"), await digits(page)], ["1 of 4", before]);
  for (const name of ["Next", "Next", "Next", "Next"]) await page.getByText(name).click({ force: true });
  assert.deepEqual([await textOf(page, "#walk-count"), (await marked(page, "forced")).length], ["4 of 4", 2]);
  await click(page, "Back");
  assert.match(await textOf(page, "#walk-text"), /^r\dc\d is \d, the only/);
  assert.equal(await enter(page, 1, 4, "3"), "Exactly one solution");
  assert.deepEqual([await digits(page), await page.locator("#walk").isVisible()], [SOUND, false]);
});

test("all that is unchecked is shown, and a switch says that it adds no rule", async (page) => {
  const rules = `${"Digits in a cage add up to its total. ".repeat(3)}<b>The end</b> is \`here\``;
  assert.equal(await paste(page, JSON.stringify({ puzzle: SOUND, rules, variant: "killer" })), "Undecided");
  assert.ok((await textOf(page, "#unchecked")).includes(rules));
  await page.getByLabel("These are all the rules").check();
  assert.match(await textOf(page, "#unchecked"), /Named rule: killer/i);
  await settled(page);
  await page.reload();
  assert.deepEqual(
    [await headline(page), await textOf(page, "#meaning")],
    ["Exactly one solution", "If these are all the rules."],
  );
  await page.locator("#text").press("End");
  await page.keyboard.insertText(" ");
  assert.equal(await headline(page), "Undecided");
  // The switch is about this puzzle's rules, and settles no loose end.
  assert.equal(await paste(page, JSON.stringify({ ...JSON.parse(LOOSE), variant: "killer" })), "Undecided");
  await page.getByLabel("These are all the rules").check();
  assert.deepEqual([await headline(page), await tone(page)], ["Undecided", "doubt"]);
});

test("a rule with no picture of its own is named and checked", async (page) => {
  const rules = [{ rule: "table", cells: ["r1c1", "r1c2"], tuples: [[1, 2]] }];
  assert.equal(await paste(page, JSON.stringify({ board: `21${".".repeat(14)}`, rules })), "Breaks a rule");
  assert.match(await details(page), /table/);
  assert.match(await page.locator("#drawing").textContent(), /a: table/);
});

test("evidence that runs out of budget says so", async (page) => {
  assert.equal(await paste(page, ".".repeat(625)), "More than one solution");
  assert.match(
    await textOf(page, "#findings .note"),
    /ran out of budget before it found the ways to mend it/,
  );
});
