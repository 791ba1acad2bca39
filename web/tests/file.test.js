import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  chooseFile,
  click,
  details,
  digits,
  drop,
  fPuzzle,
  headline,
  isPartlyChecked,
  LOOSE,
  marked,
  pageTests,
  paste,
  SOLUTION,
  SOUND,
  summary,
  textOf,
  tone,
} from "./support.js";

const test = pageTests();
const CLASH = `3${SOUND.slice(1)}`;
const MIRRORED = [...SOUND].reverse().join("");
const BANK = `# A bank\n${[SOUND, CLASH, SOUND.slice(1), MIRRORED, SOUND].join("\n")}\n`;
const kinds = (page) => page.locator("#file-kinds label").allTextContents();

async function choose(page, require, duplicates = "") {
  await page.locator("#file-require").selectOption(require);
  await page.locator("#file-duplicates").selectOption(duplicates);
}

async function report(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download the report")]);
  const text = await readFile(await download.path(), "utf8");
  return text.trim().split("\n").map(JSON.parse);
}

test("a file's failures are counted, listed, shown and downloaded", async (page) => {
  await chooseFile(page, "<b>bank.txt", BANK);
  await choose(page, "unique", "equivalent");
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
  assert.equal(await headline(page), "Wrong answer");
  assert.notDeepEqual(await marked(page, "changed_givens"), []);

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
  await choose(page, "unique");
  assert.equal(await summary(page), "4 boards: 1 passed, 3 failed");
  assert.deepEqual(await kinds(page), ["Undecided 1", "Wrong answer 1", "Wrong stored solution 1"]);
  await page.getByLabel("Wrong stored solution").check();
  assert.match(await page.locator("#file-rows").innerText(), /The stored solution has/);
  await openRow(page, "Line 4");
  assert.deepEqual([await headline(page), await digits(page)], ["Wrong stored solution", rows[3].puzzle]);
  assert.doesNotMatch(await details(page), /is right/);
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
  assert.match(await page.locator("#warnings").innerText(), /solution that came with it was not checked/);
  await openRow(page, "Board 2");
  assert.equal(await isPartlyChecked(page), false);
});

test("a file's right solution is neither in the text box nor in the address", async (page) => {
  await chooseFile(page, "one.json", fPuzzle(SOUND, { solution: [...SOLUTION].map(Number) }));
  await summary(page);
  assert.equal(await page.locator("#text").inputValue(), SOUND);
  await page.waitForURL((url) => url.hash === `#v=2&puzzle=${SOUND}&layer=givens&end`);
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
  assert.match(
    await page.locator("#file-notes").innerText(),
    /^Parquet files are not read here, but the sudoku-check command reads them.$/,
  );
  await chooseFile(page, "cut.gz", gzipSync(`${SOUND}\n`.repeat(20_000)).subarray(0, -20));
  assert.match(await summary(page), /^Not all was checked/);
  assert.equal((await report(page)).at(-1).errors, 1);
});

test("a million lines are checked with few of them in the page, and can be cancelled", async (page) => {
  await chooseFile(page, "hard.gz", gzipSync(`${".".repeat(625)}\n`.repeat(100_000)));
  await choose(page, "unique");
  await page.locator("#file-cancel").click();
  assert.match(await page.locator("#file-notes").innerText(), /Cancelled/);
  await choose(page, "valid");
  await chooseFile(
    page,
    "many.gz",
    gzipSync(`${`${SOUND}\n`.repeat(99)}${CLASH}\n`.repeat(10_000), { level: 1 }),
  );
  assert.equal(await summary(page), "1,000,000 boards: 990,000 passed, 10,000 failed");
  assert.equal(await page.locator("#file-rows li").count(), 600);
  assert.match(await textOf(page, "#file-rest"), /the first 600/);
  await openRow(page, /^Line 60000/);
  assert.equal(await headline(page), "Breaks a rule");
  assert.equal((await report(page)).length, 10_001);
});

test("every dropped file is checked, and every file of a folder", async (page) => {
  await drop(page, { "a.txt": SOUND, "b.txt": CLASH });
  assert.equal(await summary(page), "2 boards: 1 passed, 1 failed");
  assert.match(await textOf(page, "#file-rows"), /^b.txt: line 1/);

  const folder = await mkdtemp(join(tmpdir(), "bank-"));
  // More files than a browser lists at once.
  const many = Array.from({ length: 120 }, (_, at) => [`easy/${at}.txt`, SOUND]);
  for (const [name, text] of [...many, ["z.txt", CLASH], ["README.md", "Our bank"], [".old/a.txt", CLASH]]) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 30, data });
  }
  await page.getByRole("heading", { name: "122 files" }).waitFor();
  assert.equal(await summary(page), "121 boards: 120 passed, 1 failed");
  assert.match(await textOf(page, "#file-details"), /Skipped: 1 file with no board/);
  await rm(folder, { recursive: true });
});

test("a broken file's result stands alone, and closing it brings the board back", async (page) => {
  await paste(page, SOUND);
  await drop(page, { "broken.txt": "no board here" });
  assert.equal(await summary(page), "Not checked");
  assert.equal(await page.locator("#verdict").isVisible(), false);
  await click(page, "Close");
  assert.deepEqual([await page.locator("#verdict").isVisible(), await digits(page)], [true, SOUND]);
});

test("a record on the board says why it failed, and a duplicate stands beside its original", async (page) => {
  await chooseFile(page, "bank.txt", [SOUND, MIRRORED].join("\n"));
  await choose(page, "unique", "equivalent");
  await openRow(page, "Line 2");
  assert.deepEqual([await headline(page), await tone(page)], ["Duplicate", "bad"]);
  assert.match(await details(page), /It repeats line 1\.\s+To turn the left into the right: take the rows/);
  const drawn = await page.locator("#figures .sc-digits").allTextContents();
  assert.deepEqual(
    drawn,
    [SOUND, MIRRORED].map((board) => board.replaceAll(".", "")),
  );

  await choose(page, "solved");
  await openRow(page, "Line 1");
  assert.equal(await headline(page), "Not filled in");
  await choose(page, "minimal");
  await openRow(page, "Line 1");
  assert.equal(await headline(page), "Needless givens");
  assert.notDeepEqual(await marked(page, "redundant"), []);
});

test("the defaults and the totals are the command's, with the lines that were skipped", async (page) => {
  const [open, large] = [SOUND.replace("35", ".."), `123456789ABCDEFG${".".repeat(240)}`];
  await chooseFile(page, "bank.txt", [SOUND, "some junk", SOUND, "more junk", open].join("\n"));
  assert.equal(await summary(page), "3 boards: 3 passed, 0 failed");
  assert.match(
    await textOf(page, "#file-details"),
    /Skipped: 2 lines with no board.\s+Valid does not mean solvable/,
  );
  assert.equal(await page.locator("#file-summary").getAttribute("data-tone"), "doubt");
  await chooseFile(page, "large.txt", large);
  await choose(page, "valid", "equivalent");
  assert.equal(await summary(page), "Not all was checked. 1 board: 0 passed, 1 failed");
  assert.match(await textOf(page, "#file-notes"), /"Exact only" takes any size/);
});

test("a message has no backticks, and no advice that is for the command", async (page) => {
  await paste(page, JSON.stringify({ board: SOUND, rules: [{ rule: "diagonl" }] }));
  assert.match(await details(page), /the nearest is diagonal\./);
  await drop(page, {
    "a.zip": "PK\x03\x04",
    "b.txt": "no board",
    "d.json": LOOSE,
  });
  await summary(page);
  assert.equal(await page.locator("#file-notes li").count(), 3);
  assert.doesNotMatch(await textOf(page, "#file"), /`|--|command|name its files/);
});
