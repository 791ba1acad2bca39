// Boards that are not a square with the digits from 1 to its side.

import assert from "node:assert/strict";
import {
  assertAccessible,
  cell,
  click,
  digits,
  enter,
  headline,
  marked,
  pageTests,
  paste,
  place,
  settled,
} from "./support.js";

const test = pageTests();

/** Asserts that the table's cells lie on the drawing's. */
async function assertAligned(page) {
  const [table, lines] = [await place(page, "#grid"), await place(page, "#drawing .sc-cells")];
  for (const edge of ["left", "top", "right", "bottom"])
    assert.ok(Math.abs(table[edge] - lines[edge]) < 2, edge);
}

test("a samurai is played, and the arrows cross its gaps", async (page) => {
  const symbol = (_, at) => {
    const [row, column] = [Math.floor(at / 21), at % 21];
    const [near, far] = [row, column].map((index) => Math.abs(index - 10)).sort((a, b) => a - b);
    return near < 2 && far > 4 ? "#" : 1 + ((3 * row + (Math.floor(row / 3) % 3) + column) % 9);
  };
  const puzzle = Array.from({ length: 441 }, symbol).join("").replaceAll("9", ".");
  assert.equal(await paste(page, puzzle), "Exactly one solution");
  assert.equal(await digits(page), puzzle);
  await assertAligned(page);
  await click(page, "My entries");
  assert.equal(await enter(page, 1, 9, "9"), "No mistakes so far");
  for (const key of ["ArrowRight", "End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "1"])
    await page.keyboard.press(key);
  await settled(page);
  await page.reload();
  assert.deepEqual([await headline(page), await marked(page, "wrong")], ["There is a mistake", ["r1c18"]]);
  await cell(page, 1, 9).press("ArrowRight");
  assert.match(await page.locator(":focus").getAttribute("aria-label"), /^row 1 column 13,/);

  await click(page, "New grid");
  await page.getByRole("button", { name: "Samurai" }).click();
  await page.getByRole("heading", { name: "More than one solution" }).waitFor();
  assert.equal(await digits(page), puzzle.replace(/\d/g, "."));
});

test("an oblong grid takes 0 as a digit", async (page) => {
  await paste(page, JSON.stringify({ board: "..232301", rows: 2, columns: 4, digits: [0, 3] }));
  assert.deepEqual(await page.locator("#keypad button").allTextContents(), ["0", "1", "2", "3", "⌫"]);
  assert.equal(await cell(page, 1, 1).textContent(), "0 1");
  await assertAligned(page);
  assert.equal(await enter(page, 1, 1, "4"), "More than one solution");
  assert.equal(await enter(page, 1, 1, "0"), "Exactly one solution");
  assert.match(await page.locator("#text").inputValue(), /"0\.232301"/);
  await click(page, "Show the solution");
  assert.equal(await digits(page), "01232301");
});

test("an extra cell shows its evidence, and takes no digit", async (page) => {
  const rules = [{ rule: "extra-cells", cells: ["VA1"] }];
  assert.equal(
    await paste(page, JSON.stringify({ board: ".234341221434321", rules })),
    "More than one solution",
  );
  const extra = page.getByRole("gridcell", { name: "VA1, possible 1 2 3 4" });
  await extra.press("2");
  await settled(page);
  assert.deepEqual([await extra.count(), await page.locator("#fixes button").count()], [1, 0]);
  await assertAligned(page);
  await assertAccessible(page, "gaps and an extra cell");
});
