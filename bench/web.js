// @ts-check
// `scripts/bench web [--sets FOLDER] [--peer COMMAND]`: the page's size and latency, and the package's speed.
// The options are those of `scripts/bench search`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { checkMany, isValidSudokuBoard } from "../target/npm/js/index.js";
import { cell, host, launch, pageSize, paste, root, SOLUTION, SOUND, settled } from "../web/tests/support.js";

const ROUNDS = 15;
const { sets, peer } = parseArgs({ options: { sets: { type: "string" }, peer: { type: "string" } } }).values;

let seed = 1;
/** @type {(below: number) => number} */
const random = (below) => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
};

/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(values.length * share)] ?? 0;

/**
 * Each contestant's median milliseconds, from runs that take turns, after two to warm up.
 * @type {(contestants: (() => unknown)[]) => number[]}
 */
const medians = (contestants) => {
  const rounds = Array.from({ length: ROUNDS + 2 }, () =>
    contestants.map((contestant) => {
      const start = performance.now();
      contestant();
      return performance.now() - start;
    }),
  );
  return contestants.map((_, at) =>
    quantile(
      rounds.slice(2).flatMap((times) => times[at] ?? []),
      0.5,
    ),
  );
};

/** @type {(count: number) => string[]} */
const randomPuzzles = (count) =>
  Array.from({ length: count }, () => SOLUTION.replace(/./g, (digit) => (random(81) < 32 ? digit : ".")));

/** @returns {void} */
function uniqueness() {
  const made = join(root, "target/random-32-givens.txt");
  if (!sets) writeFileSync(made, `${randomPuzzles(20_000).join("\n")}\n`);
  const files = sets ? readdirSync(sets).map((name) => join(sets, name)) : [made];
  const [program, ...words] = peer?.split(" ") ?? [];
  console.log("\n| `checkMany`, unique | k boards a second | x peer |\n| --- | ---: | ---: |");
  for (const file of files.filter((name) => name.endsWith(".txt"))) {
    const boards = readFileSync(file, "utf8").trim().split("\n");
    assert.ok(!checkMany(boards).status.includes("malformed"));
    // The peer is not charged for starting its process, which is timed on an empty file.
    const peers = program
      ? [file, devNull].map((input) => () => execFileSync(program, [...words, input]))
      : [];
    const [ours = 0, theirs = 0, start = 0] = medians([
      () => checkMany(boards, { require: "unique" }),
      ...peers,
    ]);
    const ratio = program ? ((theirs - start) / ours).toFixed(2) : "";
    console.log(`| ${basename(file, ".txt")} | ${(boards.length / ours).toFixed(0)} | ${ratio} |`);
  }
}

/**
 * The usual solution of LeetCode's problem.
 * @type {(board: string[][]) => boolean}
 */
const withSets = (board) => {
  const sets = Array.from({ length: 27 }, () => new Set());
  for (let row = 0; row < 9; row++) {
    for (let column = 0; column < 9; column++) {
      const digit = board[row]?.[column];
      if (digit === ".") continue;
      const inRow = sets[row];
      const inColumn = sets[9 + column];
      const inBox = sets[18 + Math.floor(row / 3) * 3 + Math.floor(column / 3)];
      if (inRow?.has(digit) || inColumn?.has(digit) || inBox?.has(digit)) return false;
      inRow?.add(digit);
      inColumn?.add(digit);
      inBox?.add(digit);
    }
  }
  return true;
};

/** @returns {void} */
function dropIn() {
  console.log(
    "\n| `isValidSudokuBoard` | M boards a second | x JavaScript with sets |\n| --- | ---: | ---: |",
  );
  const valid = randomPuzzles(20_000);
  const changed = valid.map((line) => {
    const at = random(81);
    return `${line.slice(0, at)}${1 + random(9)}${line.slice(at + 1)}`;
  });
  for (const [name, lines] of Object.entries({ "Valid puzzles": valid, "With one random cell": changed })) {
    const boards = lines.map((line) => (line.match(/.{9}/g) ?? []).map((row) => [...row]));
    assert.deepEqual(boards.map(isValidSudokuBoard), boards.map(withSets));
    const [ours = 0, theirs = 0] = medians([
      () => boards.map(isValidSudokuBoard),
      () => boards.map(withSets),
    ]);
    console.log(`| ${name} | ${(boards.length / ours / 1000).toFixed(1)} | ${(theirs / ours).toFixed(1)} |`);
  }
}

/**
 * In the page: the milliseconds from the next key press until the verdict stands in the document, and until all its
 * evidence does.
 * @returns {void}
 */
function timeNextKey() {
  let pressed = 0;
  addEventListener(
    "keydown",
    (event) => {
      pressed = event.timeStamp;
    },
    { once: true, capture: true },
  );
  /** @type {(id: string) => Promise<number>} */
  const drawn = (id) =>
    new Promise((resolve) => {
      const part = document.getElementById(id) ?? document.body;
      const observer = new MutationObserver(() => {
        if (part.ariaBusy === "true") return;
        observer.disconnect();
        resolve(performance.now() - pressed);
      });
      observer.observe(part, { attributes: true });
    });
  Object.assign(window, { elapsed: Promise.all([drawn("verdict"), drawn("evidence")]) });
}

/** @returns {Promise<void>} */
async function latency() {
  const [site, browser] = await Promise.all([host(), launch()]);
  const page = await browser.newPage();
  await page.goto(site.address);
  await settled(page);
  console.log(
    "\n| From a key press, in ms | Verdict, median | 95th percentile | All evidence, median | 95th percentile |\n| --- | ---: | ---: | ---: | ---: |",
  );
  const cells = [...Array(81).keys()];
  const blanks = cells.filter((at) => SOUND[at] === ".");
  const givens = cells.filter((at) => SOUND[at] !== ".");
  /** @type {[string, string, string, [number, string | undefined][]][]} */
  const runs = [
    ["Typing a puzzle into an empty grid", ".".repeat(81), "Givens", givens.map((at) => [at, SOUND[at]])],
    ["Solving it", SOUND, "My entries", blanks.map((at) => [at, SOLUTION[at]])],
    [
      "Adding a random given, and erasing it",
      SOUND,
      "Givens",
      blanks.flatMap((at) =>
        [`${1 + random(9)}`, "Backspace"].map((key) => /** @type {[number, string]} */ ([at, key])),
      ),
    ],
  ];
  for (const [name, start, layer, keys] of runs) {
    await paste(page, start);
    await page.getByRole("radio", { name: layer }).check();
    /** @type {number[][]} */
    const times = [];
    for (const [at, key] of keys) {
      await cell(page, Math.floor(at / 9) + 1, (at % 9) + 1).focus();
      await page.evaluate(timeNextKey);
      await page.keyboard.press(key ?? "");
      times.push(await page.evaluate("elapsed"));
    }
    const parts = [0, 1].map((part) => times.flatMap((pair) => pair[part] ?? []));
    const figures = parts.flatMap((part) => [0.5, 0.95].map((share) => quantile(part, share).toFixed(1)));
    console.log(`| ${name} | ${figures.join(" | ")} |`);
  }
  await browser.close();
  site.close();
}

console.log(`All of dist/page/, with gzip: ${Math.round(pageSize() / 1000)} KB`);
uniqueness();
dropIn();
await latency();
