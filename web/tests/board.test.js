import assert from "node:assert/strict";
import { LINK } from "../../crates/sudoku-check-js/tests/support.js";
import {
  cell,
  click,
  digits,
  headline,
  isPartlyChecked,
  LOOSE,
  marked,
  PHONE,
  pageTests,
  paste,
  SOLUTION,
  SOUND,
  tone,
} from "./support.js";

const test = pageTests();
const steps = (page) =>
  page.locator("#steps li").evaluateAll((items) => items.map((item) => item.ariaLabel).join());
const place = (page, selector) =>
  page.locator(selector).evaluate((item) => item.getBoundingClientRect().toJSON());
const details = (page) => page.locator("#evidence").innerText();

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
    assert.equal(await steps(page), `Valid: ${states[0]},Solvable: ${states[1]},Unique: ${states[2]}`);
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
    await page.locator("#fixes button").first().click();
    assert.equal(await headline(page), "Exactly one solution");
    assert.deepEqual(await marked(page, kind), []);
    await click(page, "Undo");
    assert.deepEqual([await digits(page), await headline(page)], [before, verdict]);
    await page.keyboard.press("Control+Shift+Z");
    assert.equal(await headline(page), "Exactly one solution");
  }
});

test("needless givens can be removed", async (page) => {
  await paste(page, SOLUTION.slice(0, 27) + SOUND.slice(27));
  await page.getByLabel("Look for needless givens").check();
  await headline(page);
  assert.ok((await marked(page, "redundant")).includes("r1c1"));
  await page.getByRole("button", { name: /^Remove r/ }).click();
  await headline(page);
  assert.match(await page.locator("#meaning").textContent(), /needs every given/);
});

test("the keyboard alone reaches the grid and fills it, and no fast key is lost", async (page) => {
  await page.getByLabel("New empty grid").selectOption("4");
  await headline(page);
  await page.locator("#examples button").last().focus();
  await page.keyboard.press("Tab");
  await page.keyboard.type("1 2 3 4 1");
  assert.equal(await headline(page), "Breaks a rule");
  assert.equal(await digits(page), "12341...........");
  assert.deepEqual(await marked(page, "conflicts"), ["r1c1", "r2c1"]);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "row 2 column 1, given 1, clashes");
  for (const key of ["Backspace", "ArrowDown", "End", "3", "9"]) await page.keyboard.press(key);
  assert.equal(await headline(page), "More than one solution");
  assert.equal(await digits(page), "1234.......3....");
  assert.equal(await page.locator("#text").inputValue(), "1234.......3....");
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

test("a released link opens with its board, its entries, its symbols and its warning", async (page, site) => {
  const puzzle = '{"board":"142536253614361425415263526341......","box":"3x2"}';
  const fields = { puzzle, entries: `${".".repeat(30)}6`, symbols: "a b c d e f", layer: "entries" };
  await page.goto(`${site.address}#${new URLSearchParams({ ...fields, warnings: "a rule was not read" })}`);
  await page.reload();
  assert.deepEqual(
    [await headline(page), (await digits(page)).slice(24)],
    ["No mistakes so far", "ebfcdaf....."],
  );
  assert.ok(await isPartlyChecked(page));
  assert.match(await details(page), /A rule was not read/);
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

test(
  "a small phone shows the verdict, the board and the keypad at once",
  async (page) => {
    await page.locator("#keypad").evaluate((keypad) => keypad.scrollIntoView({ block: "end" }));
    const [verdict, board] = [await place(page, "#verdict"), await place(page, "#board")];
    assert.ok(verdict.top >= 0 && verdict.bottom <= board.top, JSON.stringify([verdict, board]));
    await page.locator("#evidence").evaluate((evidence) => evidence.scrollIntoView({ block: "end" }));
    assert.equal((await place(page, "#verdict")).top, 0);
  },
  { ...PHONE, viewport: { width: 360, height: 640 } },
);

test("entries that each fit some solution, but not the same one, are a mistake", async (page, site) => {
  await page.goto(`${site.address}#puzzle=................&entries=12.....3...4`);
  await page.reload();
  assert.equal(await headline(page), "There is a mistake");
  assert.deepEqual(await marked(page, "wrong"), []);
});

test("an answer in the text is shown only if it is not a right solution", async (page) => {
  await paste(page, `${SOUND},${SOLUTION}`);
  assert.equal(await digits(page), SOUND);
  assert.match(await details(page), /came with it is right/);
  assert.equal(await paste(page, `${SOUND},98${SOLUTION.slice(2)}`), "There is a mistake");
  assert.deepEqual(await marked(page, "wrong"), ["r1c1", "r1c2"]);
});

test("text that is not one board says why, and stays text", async (page, site) => {
  assert.equal(await paste(page, SOUND.slice(1)), "Not checked");
  assert.match(await details(page), /80 cells/);
  assert.equal(await paste(page, " "), "No puzzle yet");
  await page.goto(`${site.address}#puzzle=................&givens=7`);
  await page.getByText("The link is damaged").waitFor();
  assert.equal(await paste(page, `${SOUND}\n3${SOUND.slice(1)}\n${SOUND}`), "Several boards");
  await click(page, "Check them all");
  await page.getByText("3 boards: 1 passed, 2 failed", { exact: true }).waitFor();
});

test(
  "a long search can be cancelled, and never overwrites a newer verdict",
  async (page) => {
    // A search that never ends, however fast the engine and the machine are.
    const endless =
      'addEventListener("message", ({ data }) => { while (data.job.sheet.puzzle === "endless"); });';
    await page.route("**/worker-*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: endless + (await response.text()) });
    });
    await page.reload();
    await page.locator("#text").fill("endless");
    await page.locator("#text").blur();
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

test(
  "a link holds the board, which survives a reload and works offline",
  async (page, site) => {
    await click(page, "Half solved");
    await cell(page, 9, 9).click();
    await page.keyboard.press("2");
    const shown = [await headline(page), await digits(page), await marked(page, "entry")];
    await click(page, "Copy link");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.waitForURL(link);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.close();
    await page.reload();
    assert.deepEqual([await headline(page), await digits(page), await marked(page, "entry")], shown);
    await click(page, "A clash");
    assert.equal(await headline(page), "Breaks a rule");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);
