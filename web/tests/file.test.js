import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import {
  chooseFile,
  click,
  digits,
  fPuzzle,
  headline,
  isPartlyChecked,
  LOOSE,
  pageTests,
  SOLUTION,
  SOUND,
  summary,
  tone,
} from "./support.js";

const test = pageTests();
const CLASH = `3${SOUND.slice(1)}`;
const MIRRORED = [...SOUND].reverse().join("");
const BANK = `# A bank\n${[SOUND, CLASH, SOUND.slice(1), MIRRORED, SOUND].join("\n")}\n`;
const kinds = (page) => page.locator("#file-kinds label").allTextContents();

async function report(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download the report")]);
  const text = await readFile(await download.path(), "utf8");
  return text.trim().split("\n").map(JSON.parse);
}

test("a file's failures are counted, listed, shown and downloaded", async (page) => {
  await chooseFile(page, "<b>bank.txt", BANK);
  assert.equal(await summary(page), "5 boards: 1 passed, 4 failed");
  assert.equal(await page.locator("#file-name").textContent(), "<b>bank.txt");
  assert.deepEqual(await kinds(page), ["Duplicate 2", "Breaks a rule 1", "Unreadable 1"]);
  await page.getByLabel("Breaks a rule 1").check();
  await page.getByRole("button", { name: "Board 2, line 3" }).click();
  assert.deepEqual([await headline(page), await digits(page)], ["Breaks a rule", CLASH]);
  await page.getByLabel("Duplicate 2").check();
  assert.match(await page.locator("#file-rows").innerText(), /line 5\s+It repeats board 1, line 2/);

  const records = await report(page);
  assert.deepEqual(
    records.map((record) => [record.line, record.status, record.duplicate_of?.index, record.failed]),
    [
      [3, "conflict", undefined, undefined],
      [4, "malformed", undefined, undefined],
      [5, "unique", 1, undefined],
      [6, "unique", 1, undefined],
      [undefined, undefined, undefined, 4],
    ],
  );
  await page.locator("#file-duplicates").selectOption("exact");
  assert.equal(await summary(page), "5 boards: 2 passed, 3 failed");
  await page.locator("#file-require").selectOption("solved");
  assert.equal(await summary(page), "5 boards: 0 passed, 5 failed");
});

test("gzip, .npy and answers are read, and a dropped file too", async (page) => {
  await chooseFile(
    page,
    "pairs.csv.gz",
    gzipSync(`puzzle,solution\n${SOUND},${SOLUTION}\n${MIRRORED},${SOLUTION}\n`),
  );
  assert.equal(await summary(page), "2 boards: 1 passed, 1 failed");
  await page.getByLabel("Wrong answer 1").check();
  await page.getByRole("button", { name: "Board 2" }).click();
  assert.equal(await headline(page), "There is a mistake");

  const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 9, 9), }\n";
  const cells = [...(SOUND + CLASH)].map((symbol) => Number(symbol) || 0);
  const bytes = [0x93, ...Buffer.from("NUMPY"), 1, 0, header.length, 0, ...Buffer.from(header), ...cells];
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "boards.npy"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, bytes);
  assert.equal(await summary(page), "2 boards: 1 passed, 1 failed");
  assert.deepEqual(await kinds(page), ["Breaks a rule 1"]);
});

async function openRow(page, name) {
  await summary(page);
  await page.locator("#file-rows").getByRole("button", { name }).click();
}

test("a loose end in a file is shown and never green, also in a link", async (page) => {
  await chooseFile(page, "one.json", LOOSE);
  assert.equal(await summary(page), "Not all was checked. 1 board: 1 passed, 0 failed");
  assert.equal(await page.locator("#file-summary").getAttribute("data-tone"), "doubt");
  assert.match(await page.locator("#file-notes").innerText(), /Line 1: "<i>" holds a board/);
  assert.equal((await report(page)).at(-1).errors, 1);
  await page.waitForURL(/warnings=/);
  await page.reload();
  assert.deepEqual([await isPartlyChecked(page), await tone(page)], [true, "doubt"]);
});

test("unchecked rules and keys count as they do in the command", async (page) => {
  const [puzzle, key, other] = ["1..4..1..1..4..1", "1234341221434321", "1324241331424231"];
  const rows = [
    { puzzle, rules: "Neighbours differ by two", solution: key, response: key },
    { puzzle, rules: "Neighbours differ by three", solution: key, response: other },
    { puzzle, rules: "Corners are odd", solution: null, response: key },
    { puzzle: "12.43.1.2.4.4..1", rules: null, solution: other, response: key },
  ];
  await chooseFile(page, "run.jsonl", rows.map((row) => JSON.stringify(row)).join("\n"));
  assert.equal(await summary(page), "4 boards: 1 passed, 3 failed");
  assert.deepEqual(await kinds(page), ["Wrong answer 1", "Wrong stored solution 1", "Undecided 1"]);
  await page.getByLabel("Wrong stored solution").check();
  assert.match(await page.locator("#file-rows").innerText(), /The stored solution has/);
  await page.getByLabel("Undecided").check();
  await openRow(page, "Line 3");
  assert.equal(await headline(page), "Undecided");
  assert.match(await page.locator("#findings").innerText(), /Corners are odd/);
});

test("a file's board says that its malformed answer was not checked", async (page) => {
  await chooseFile(
    page,
    "pairs.csv",
    `puzzle,solution\n${SOUND},${SOLUTION.slice(1)}\n${CLASH},${SOLUTION}\n`,
  );
  await summary(page);
  await page.getByLabel("Wrong answer").check();
  await openRow(page, "Board 1");
  assert.ok(await isPartlyChecked(page));
  assert.match(await page.locator("#warnings").innerText(), /answer that came with it was not checked/);
  await openRow(page, "Board 2");
  assert.equal(await isPartlyChecked(page), false);
});

test("a file's right solution is neither in the text box nor in the address", async (page) => {
  await chooseFile(page, "one.json", fPuzzle(SOUND, { solution: [...SOLUTION].map(Number) }));
  await summary(page);
  assert.equal(await page.locator("#text").inputValue(), SOUND);
  await page.waitForURL((url) => url.hash === `#puzzle=${SOUND}`);
});

test("a file's board is shown in the file's symbols", async (page) => {
  const board = `0123456789ABCDEF0${".".repeat(239)}`;
  await chooseFile(page, "hex.txt", board);
  await summary(page);
  assert.deepEqual([await headline(page), await digits(page)], ["Breaks a rule", board]);
  assert.equal(await isPartlyChecked(page), false);
});

test("a file that is not read to its end never looks like a pass", async (page) => {
  await chooseFile(page, "table.parquet", "PAR1\0\0\0\0\0\0\0\0PAR1");
  assert.equal(await summary(page), "Not checked");
  assert.match(await page.locator("#file-notes").innerText(), /command also reads Parquet/);
  await chooseFile(page, "cut.gz", gzipSync(`${SOUND}\n`.repeat(20_000)).subarray(0, -20));
  assert.match(await summary(page), /^Stopped after/);
  assert.equal((await report(page)).at(-1).errors, 1);
});

test("a million lines are checked with few of them in the page, and can be cancelled", async (page) => {
  await chooseFile(page, "hard.gz", gzipSync(`${".".repeat(625)}\n`.repeat(100_000)));
  await page.locator("#file-cancel").click();
  assert.match(await page.locator("#file-notes").innerText(), /Cancelled/);
  await page.locator("#file-duplicates").selectOption("");
  await page.locator("#file-require").selectOption("valid");
  await chooseFile(
    page,
    "many.gz",
    gzipSync(`${`${SOUND}\n`.repeat(99)}${CLASH}\n`.repeat(10_000), { level: 1 }),
  );
  assert.equal(await summary(page), "1,000,000 boards: 990,000 passed, 10,000 failed");
  await click(page, "Next page");
  assert.equal(await page.locator("#file-range").textContent(), "7–12 of the first 600");
  assert.match(await page.locator("#file-rows li").first().innerText(), /Line 700\b/);
  assert.equal((await report(page)).length, 10_001);
});
