// The package as a user has it: installed from its tarball, outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { install, LINK, root, run } from "./support.js";

const project = install();
const sc = await run(project, "all.js", 'export * from "sudoku-check";');
const { canonical, check, checkMany, countSolutions, isValidSudokuBoard, read, score } = sc;

const SOUND = "...35.7....2...9...7..962.84...83......9.5......76...99.564..1...7...5....1.37...";
const SOLUTION = "894352761562871943173496258419283675736915824258764139925648317347129586681537492";
const numbers = (line) => [...line].map((symbol) => Number(symbol) || 0);
const rows = (cells) => Array.from({ length: 9 }, (_, row) => cells.slice(row * 9, row * 9 + 9));
const quiet = { onWarning() {} };

function seeded(state) {
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

function assertHolds(found, expected, place) {
  for (const [key, value] of Object.entries(expected)) {
    if (key === "message" && value === true) assert.equal(typeof found[key], "string", `${place}.${key}`);
    else if (value?.constructor === Object) assertHolds(found[key], value, `${place}.${key}`);
    else assert.deepEqual(found[key] ?? null, value, `${place}.${key}`);
  }
}

test("it passes the conformance file that the command and Python do", () => {
  const cases = JSON.parse(readFileSync(join(root, "crates/sudoku-check-report/conformance.json")));
  assert.ok(cases.length > 10);
  for (const { name, input, options, reply, record } of cases) {
    const { "allow-unchecked": allowUnchecked, ...others } = options;
    const all = { ...others, allowUnchecked, ...quiet };
    const found = reply === undefined ? check(input, { ...all, explain: true }) : score(input, reply, all);
    assertHolds(found, record, name);
  }
});

test("a report with its evidence reads back as its board, and a record has its id", () => {
  const sparse = `123456789${".".repeat(72)}`;
  const sound = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  const slip = `53.27${sound.slice(5)}`;
  const options = { require: "unique", explain: true };
  const reports = [sparse, slip].map((board) => check(board, options));
  assert.deepEqual([reports[0].candidates[9], reports[1].reason.steps.length], ["456789", 1]);
  for (const report of reports) assert.deepEqual(check(report, options), report);
  const file = `id,name,puzzle\n7,Monday,${sparse}\n`;
  const ids = [undefined, "name"].map((idColumn) => [...read(file, { idColumn })][0].id);
  assert.deepEqual(ids, ["7", "Monday"]);
});

test("the examples in its README give the values in their comments", async () => {
  // `.ci/released` names a folder with the last release's docs.
  const { RELEASED } = process.env;
  const page = RELEASED
    ? join(RELEASED, "docs/javascript.md")
    : join(project, "node_modules/sudoku-check/README.md");
  const readme = readFileSync(page, "utf8");
  const blocks = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, block]) => block);
  assert.ok(blocks.length >= 2);
  for (const [at, block] of blocks.entries()) {
    const asserting = block.replace(/^(.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2);");
    await run(project, `example-${at}.js`, `import assert from "node:assert/strict";\n${asserting}`);
  }
});

test("its types take right calls and refuse wrong ones, in a module and in CommonJS", () => {
  const files = ["typed.mts", "typed.cts"];
  for (const file of files) copyFileSync(new URL("typed.ts", import.meta.url), join(project, file));
  const options = ["--strict", "--noEmit", "--module", "node16", "--lib", "es2022", ...files];
  const { status, stdout } = spawnSync(join(root, "web/node_modules/.bin/tsc"), options, { cwd: project });
  assert.equal(status, 0, String(stdout));
});

test("CommonJS gets the same functions without requiring an ES module", () => {
  const source = `const sc = require("sudoku-check");
    console.log(JSON.stringify([Object.keys(sc).sort(), sc.check("${SOUND}", { require: "unique" })]))`;
  writeFileSync(join(project, "common.cjs"), source);
  const options = ["--no-experimental-require-module", "common.cjs"];
  const printed = execFileSync(process.execPath, options, { cwd: project });
  assert.deepEqual(JSON.parse(printed), [Object.keys(sc), check(SOUND, { require: "unique" })]);
});

const FORMS = [
  (line) => line,
  (line) => line.replaceAll(".", "0"),
  (line) => rows(line),
  (line) => rows(line).join("\r\n"),
  (line) => [...line],
  (line) => rows([...line]),
  (line) => numbers(line),
  (line) => rows(numbers(line)),
  (line) => rows(numbers(line).map((digit) => digit || null)),
  (line) => rows(numbers(line).map((digit) => (digit ? String(digit) : ""))),
  (line) => Uint8Array.from(numbers(line)),
  (line) => rows(Float32Array.from(numbers(line))),
  (line) => BigInt64Array.from(numbers(line), BigInt),
  (line) => ({ board: line }),
];

test("every form of a board gives the same report", () => {
  const expected = { board: SOUND, status: "unique", passed: true, solution: SOLUTION };
  for (const form of FORMS)
    assert.deepEqual(check(form(SOUND), { require: "unique" }), expected, String(form));
});

test("a bare line gives the report that the reader does, whatever stands in each cell", () => {
  for (let at = 0; at < 81; at++) {
    for (const symbol of ".019-_x*A/:") {
      const line = SOUND.slice(0, at) + symbol + SOUND.slice(at + 1);
      assert.deepEqual(check(line, quiet), check(`${line}\n`, quiet), line);
    }
  }
});

const circular = [];
circular.push(circular);
const withCell = (cell) => [cell, ...numbers(SOUND).slice(1)];
const MALFORMED = [
  ...[undefined, null, 7, true, Symbol("a"), () => {}, {}, [], [[]], "", "\ud800", circular, new Map()],
  ...[
    SOUND.slice(1),
    `${SOUND}\n${SOUND}`,
    `\u0131${SOUND.slice(1)}`,
    "[".repeat(100_000),
    rows(SOUND).slice(1),
  ],
  ...[10, 257, 2 ** 32 + 1, 10n ** 30n, -7, 1.5, Number.NaN, true, "11", "\u0131", {}, [1], () => {}].map(
    withCell,
  ),
  [Number.NaN, ...numbers(SOLUTION).slice(1)],
  {
    get board() {
      throw new Error("no");
    },
  },
];

test("what is not one board is malformed, says why, and leaves the engine sound", () => {
  for (const [at, value] of MALFORMED.entries()) {
    const { status, passed, message } = check(value, quiet);
    assert.deepEqual([status, passed, typeof message], ["malformed", false, "string"], `value ${at}`);
    assert.equal(check(value, { rules: "windoku", ...quiet }).status, "malformed", `with rules ${at}`);
    assert.equal(score(value, SOLUTION, quiet).status, "malformed", `puzzle ${at}`);
    assert.equal(score(SOUND, value, quiet).passed, false, `reply ${at}`);
    assert.throws(() => canonical(value, quiet), { message });
    assert.throws(() => countSolutions(value, { limit: 2, ...quiet }), { message });
  }
  assert.equal(check(SOUND).status, "valid");
});

test("checkMany agrees with check in every lane, form and slice", () => {
  const random = seeded(1);
  const board = () => {
    const cells = [...SOUND];
    for (let edits = random(4); edits > 0; edits--) cells[random(81)] = "...123456789"[random(12)];
    return random(20) ? FORMS[random(FORMS.length)](cells.join("")) : MALFORMED[random(MALFORMED.length)];
  };
  const boards = [
    ...Array.from({ length: 700 }, board),
    SOLUTION,
    "1..4..1..1..4..1",
    `${SOUND},${"1".repeat(81)}`,
  ];
  const { removals } = check(SOUND, { require: "minimal", explain: true });
  boards.push(
    [...SOUND].map((cell, at) => (removals.includes(`r${1 + ((at / 9) | 0)}c${1 + (at % 9)}`) ? "." : cell)),
  );
  const statuses = new Set();
  for (const options of [
    ...["valid", "solved", "solvable", "unique", "minimal"].map((require) => ({ require })),
    { tokens: "hrm" },
    { box: "2x2" },
    { rules: "diagonal" },
  ]) {
    const each = boards.map((board) => check(board, { ...options, ...quiet }));
    const expected = { status: each.map(({ status }) => status), passed: each.map(({ passed }) => passed) };
    assert.deepEqual(checkMany(boards, { ...options, ...quiet }), expected, JSON.stringify(options));
    for (const status of expected.status) statuses.add(status);
  }
  assert.equal(statuses.size, 11);

  const faults = [0, 16_383, 16_384, 40_000];
  const lines = Array.from({ length: 40_001 }, (_, at) =>
    faults.includes(at) ? `3${SOUND.slice(1)}` : SOUND,
  );
  const { passed } = checkMany(lines.values());
  assert.deepEqual(
    [...passed.keys()].filter((at) => !passed[at]),
    faults,
  );
  // Each pair is as long as two boards, in characters or in bytes.
  for (const pair of [
    [SOUND.slice(1), `.${SOUND}`],
    [`é${SOUND.slice(1)}`, `é${SOUND.slice(1)}`],
    [`é${SOUND.slice(2)}`, SOUND.slice(0, -1).concat("é")],
  ]) {
    assert.deepEqual(checkMany([...pair, SOUND], quiet).status, ["malformed", "malformed", "valid"]);
  }
  assert.deepEqual(checkMany([]), { status: [], passed: [] });
});

test("the rules option reaches every form of a board, and every function", () => {
  const options = { rules: ["diagonal", "anti-knight"] };
  const expected = check(SOUND, { rules: "diagonal,anti-knight" });
  assert.deepEqual([expected.status, expected.rules.length], ["conflict", 2]);
  for (const form of FORMS) assert.deepEqual(check(form(SOUND), options), expected, String(form));
  assert.deepEqual([...read(SOUND, options)][0].rules, expected.rules);
  assert.equal(score(".".repeat(81), SOLUTION, options).status, "conflict");
  assert.equal(countSolutions(".".repeat(16), { rules: "diagonal", limit: 999 }), 48);
  assert.notEqual(canonical(SOUND, options), canonical(SOUND));
  const cage = { rule: "killer", cells: ["r1c1", "r1c2"], value: 3 };
  assert.equal(countSolutions(".".repeat(16), { rules: [cage], limit: 999 }), 48);
  const latin = numbers("1234523451345124512351234");
  assert.equal(score(Array(25).fill(0), latin, { rules: "no-boxes" }).status, "correct");
  assert.equal(score(".".repeat(25), latin, { rules: "no-boxes,anti-king" }).status, "conflict");
  const [jigsaw] = read("puzzle,shape\n1...1...........,1112122233343444\n", { regionsColumn: "shape" });
  assert.ok(check(jigsaw).conflicts.some(({ unit }) => unit === "region"));
});

test("a variant's link is a board, whose report reads back", () => {
  const { board, rules, unchecked } = check(LINK);
  assert.deepEqual(rules.map(({ rule }) => rule).sort(), ["killer", "thermometer"]);
  assert.equal(unchecked[0].kind, "words");
  assert.equal(check(check(LINK)).status, "undecided");
  assert.equal(check({ board: `4${board.slice(1)}`, rules }).status, "conflict");
  assert.equal(score(LINK, "1234341223414123", quiet).status, "conflict");
  assert.equal(score(LINK, "2143432134121234", { allowUnchecked: true }).status, "correct");
  assert.deepEqual(checkMany([LINK], { require: "solvable" }).status, ["undecided"]);
  assert.deepEqual(checkMany([LINK], { require: "solvable", allowUnchecked: true }).passed, [true]);
});

test("a wrong option throws with its name", () => {
  assert.throws(() => check(SOUND, { requires: "unique" }), /requires is not one of the options/);
  assert.throws(() => check(SOUND, { require: "uniq" }), /require: .*unique/);
  assert.throws(() => check(SOUND, "unique"), /options must be an object/);
  assert.throws(() => check(SOUND, { count: 0 }), /count must be a whole number/);
  assert.throws(() => countSolutions(SOUND), /limit/);
  assert.throws(() => checkMany([], { rules: ["diagonl"] }), /"diagonl" is not one of .*diagonal/);
  assert.throws(() => checkMany(SOUND), /iterable of boards/);
});

test("a search that runs out of budget decides nothing", () => {
  const empty = ".".repeat(256);
  assert.equal(check(empty, { require: "unique", budget: 1 }).status, "undecided");
  assert.throws(() => countSolutions(empty, { limit: 9, budget: 1 }), /out of budget/);
});

test("score takes a board, a reply or a chat, and counts the entries", () => {
  const { wrong, blanks, filled, right } = score(SOUND, numbers(`84${SOUND.slice(2)}`));
  assert.deepEqual({ wrong, blanks, filled, right }, { wrong: ["r1c2"], blanks: 53, filled: 2, right: 1 });
  const chat = [
    { role: "assistant", content: SOUND },
    { role: "assistant", content: `Done:\n${rows(SOLUTION).join("\n")}` },
    { role: "user", content: "Thanks" },
  ];
  assert.equal(score(SOUND, chat).status, "correct");
  class Message {
    #text = SOLUTION;
    conversation = this;
    get role() {
      return "assistant";
    }
    get content() {
      return [{ type: "image" }, { type: "text", text: this.#text }];
    }
  }
  for (const reply of [new Message(), [chat[0], new Message()], [{ content: SOLUTION }]]) {
    assert.equal(score(SOUND, reply).status, "correct");
  }
  assert.equal(score(SOUND, [{ role: "user", content: SOLUTION }]).status, "malformed");
  const tokens = numbers(SOLUTION).map((digit) => digit + 1);
  assert.equal(score(SOUND, tokens, { answerTokens: "hrm" }).status, "correct");
});

test("integers that look like other tokens give a warning in the package's terms", () => {
  const tokens = numbers(SOUND).map((digit) => digit + 1);
  const warnings = [];
  check(tokens, { onWarning: (warning) => warnings.push(warning) });
  assert.match(warnings.join(), /tokens: "hrm"/);
  assert.equal(check(tokens, { tokens: "hrm" }).board, SOUND);
});

test("a 0 that may be a digit decides nothing, unless a board of the batch has a 9", () => {
  const cells = numbers(SOLUTION).map((digit) => digit - 1);
  const empty = Array(99).fill(".".repeat(81));
  for (const board of [cells, rows(cells), cells.join("")]) {
    assert.match(check(board).message, /0 may be a digit; pass { tokens: "zero-based" }/);
    assert.equal(checkMany([...empty, board]).status.at(-1), "undecided");
    assert.equal(checkMany([board, ...empty, SOLUTION]).status[0], "valid");
    assert.equal(check(board, { tokens: "digits" }).status, "valid");
    assert.throws(() => countSolutions(board, { limit: 2 }), /0 may be a digit/);
    const warnings = [];
    assert.ok(check(board, { allowUnchecked: true, onWarning: (warning) => warnings.push(warning) }).passed);
    assert.match(warnings.join(), /0 may be a digit/);
  }
});

test("an answer to a puzzle with unread rules is compared with a key, and with no guess", () => {
  const [key, other] = ["1234341221434321", "1324241331424231"];
  const open = { initial_board: "1..4..1..1..4..1", rules: "Digits along the grey line increase." };
  const statuses = (puzzle, options) => [key, other].map((reply) => score(puzzle, reply, options).status);
  const answered = { ...open, response: other };
  const [keyed] = read(JSON.stringify({ ...answered, gold: key }), { keyColumn: "gold" });
  assert.deepEqual([keyed.answer, keyed.key, keyed.unchecked[0].text], [other, key, open.rules]);
  assert.deepEqual([check(keyed).answer.status, check(keyed).key.status], ["differs", "correct"]);
  assert.deepEqual(statuses(open, { key: numbers(key) }), ["correct", "differs"]);
  for (const puzzle of [{ ...open, solution: key }, keyed, check(keyed)]) {
    assert.deepEqual(statuses(puzzle), ["correct", "differs"]);
  }
  for (const puzzle of [
    open,
    answered,
    ...read(JSON.stringify(answered)),
    check(answered, { require: "solvable" }),
  ]) {
    assert.deepEqual(statuses(puzzle), ["undecided", "undecided"]);
  }
  assert.throws(() => countSolutions(open, { limit: 2 }), /not read.*{ allowUnchecked: true }/);
  assert.equal(check(canonical(open)).status, "undecided");
  assert.equal(canonical(open, { allowUnchecked: true }), canonical(open.initial_board));
});

test("a loose end is undecided in a value, and is thrown after a file's records", () => {
  const row = (name) => ({ puzzle: SOUND, [name]: [...SOUND].reverse().join("") });
  assert.deepEqual(checkMany([SOUND, row("other")]).status, ["valid", "undecided"]);
  assert.equal(score(row("other"), SOLUTION, { key: SOLUTION }).status, "undecided");
  const [text, seen] = [
    [{ puzzle: SOUND }, row("other"), row("third")].map((it) => JSON.stringify(it)).join("\n"),
    [],
  ];
  assert.throws(() => {
    for (const record of read(text)) seen.push(record);
  }, /line 2: "other" holds a board.*\nline 3: "third"/);
  assert.equal(seen.length, 3);
  assert.deepEqual([...read(text, { allowUnchecked: true, ...quiet })], seen);
});

test("read gives records from text or bytes, and then any error", () => {
  const text = `puzzle,solution\n${SOUND},${SOLUTION}\n${SOUND.slice(1)},${SOLUTION}\n`;
  const bytes = new TextEncoder().encode(text);
  for (const file of [text, bytes, bytes.buffer, gzipSync(text)]) {
    const [first, second, ...rest] = read(file);
    assert.deepEqual(first, { index: 1, line: 2, board: SOUND, answer: SOLUTION });
    assert.deepEqual([second.line, second.board, rest], [3, undefined, []]);
    assert.match(second.message, /80 cells/);
    assert.equal(check(first).answer.status, "correct");
    assert.equal(check(second).status, "malformed");
  }
  const seen = [];
  const cut = gzipSync(`${SOUND}\n`.repeat(20_000)).subarray(0, -20);
  assert.throws(() => {
    for (const record of read(cut)) seen.push(record);
  }, /cut short/);
  assert.ok(seen.length > 1000);
  assert.throws(() => [...read("no board here")], /no board/);
});

test("a record whose answer is malformed is malformed, with its message", () => {
  const records = [...read("puzzle,solution\n1..4..1..1..4..1,123434122143432\n")];
  assert.match(records[0].message, /^in the answer, /);
  assert.deepEqual(checkMany(records), { status: ["malformed"], passed: [false] });
  assert.equal(check(records[0]).message, records[0].message);
  assert.equal(check({ board: records[0].board, message: "Have fun" }).passed, true);
});

test("isValidSudokuBoard agrees with the usual solution and the engine, and refuses other cells", () => {
  const random = seeded(2);
  const usual = (board) => {
    const places = board.flatMap((row, r) =>
      row.flatMap((cell, c) =>
        cell === "." ? [] : [`${cell}r${r}`, `${cell}c${c}`, `${cell}b${(r / 3) | 0}${(c / 3) | 0}`],
      ),
    );
    return new Set(places).size === places.length;
  };
  const verdicts = new Set();
  for (let round = 0; round < 2000; round++) {
    const board = rows([...SOUND]);
    board[random(9)][random(9)] = String(1 + random(9));
    assert.equal(isValidSudokuBoard(board), usual(board));
    assert.equal(check(board).passed, usual(board));
    verdicts.add(usual(board));
  }
  assert.equal(verdicts.size, 2);
  for (let pair = 0; pair < 81 * 81; pair++) {
    const board = rows(
      Array.from({ length: 81 }, (_, at) =>
        at === pair % 81 || at === ((pair / 81) | 0) ? 1 + (pair % 7) : ".",
      ),
    );
    assert.equal(isValidSudokuBoard(board), usual(board));
  }
  assert.throws(() => isValidSudokuBoard(rows(SOUND).slice(1)), /rows must be 9/);
  assert.throws(() => isValidSudokuBoard(rows(SOUND.slice(1))), /columns must be 9/);
  for (const cell of ["0", 0, "10", "", null, "\u0131", [1], 1.5]) {
    assert.throws(() => isValidSudokuBoard(rows([cell, ...SOUND.slice(1)])), /Cell r1c1 must be 1-9/);
  }
});
