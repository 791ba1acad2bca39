import type { SpeltRules } from "./rule-names.js";

/** A digit, or a blank: `0`, `"."`, `""` or `null`. */
export type CellValue = number | string | null | undefined;

/** Text in any format that the command reads, a board's cells, its rows, or a row such as `{ board, rules }`. */
export type Board = string | ArrayLike<CellValue> | readonly ArrayLike<CellValue>[] | object;

/** A chat message, whose content is text or parts with `text`. The model's last one is the reply. */
export interface Message {
  role?: string;
  content?: unknown;
}

export type Requirement = "valid" | "solved" | "solvable" | "unique" | "minimal";
export type Status =
  | Requirement
  | "conflict"
  | "incomplete"
  | "unsolvable"
  | "ambiguous"
  | "redundant"
  | "undecided"
  | "malformed";
export type AnswerStatus =
  "correct" | "incomplete" | "conflict" | "changed-given" | "malformed" | "differs" | "undecided";
export type Tokens = "digits" | "zero-based" | "hrm";

export interface BoardOptions<R = Rules> {
  /** How integers stand for cells. By default they are digits, and 0 or -1 is a blank. */
  tokens?: Tokens;
  /** The boxes' height and width, such as `"3x2"`. */
  box?: string;
  /** Rules for every board, beside any of its own. */
  rules?: SpeltRules<R> | undefined;
  /** Takes what was read for all that there is: `unchecked` changes no status, and loose ends are warnings. */
  allowUnchecked?: boolean;
  /** Hears of what is worth knowing, and makes no pass wrong. The default is `console.warn`. */
  onWarning?: (warning: string) => void;
}

export interface SearchOptions<R = Rules> extends BoardOptions<R> {
  /** Steps of search for each board, after which it is `undecided`. The default decides any classic 9x9 board. */
  budget?: number;
}

export interface BatchOptions<R = Rules> extends SearchOptions<R> {
  /** What a board must be to pass. The default is `"valid"`. */
  require?: Requirement;
}

export interface CheckOptions<R = Rules> extends BatchOptions<R> {
  /** Adds the costly evidence, such as `core` and `repairs`. */
  explain?: boolean;
  /** Adds `count`: the number of solutions, up to this. */
  count?: number;
}

export interface ScoreOptions<R = Rules> extends SearchOptions<R> {
  /** The stored solution, with which the answer is compared if the puzzle has something unchecked. */
  key?: Board | null | undefined;
  /** `tokens` for the answer alone. */
  answerTokens?: Tokens;
}

export interface CountOptions<R = Rules> extends SearchOptions<R> {
  /** Counting stops here. */
  limit: number;
}

export interface ReadOptions<R = Rules> extends BoardOptions<R> {
  /** The format, such as `"lines"` or `"table"`, in place of the one that is detected. */
  input?: string;
  /** One character for each digit, such as `"0123456789ABCDEF"`. */
  symbols?: string;
  /** A column's name, or its number from 1. */
  puzzleColumn?: string | number;
  answerColumn?: string | number;
  /** The column with the stored solution, beside a model's answer. */
  keyColumn?: string | number;
  /** The column that names each puzzle. The default is the one called `id`. */
  idColumn?: string | number;
  /** The column with each board's jigsaw layout. */
  regionsColumn?: string | number;
  answerTokens?: Tokens;
}

/** A cell's row and column, from 1: `"r1c3"`. One outside the grid has a name such as `"VA1"`. */
export type Cell = string;

export interface Conflict {
  unit: "row" | "column" | "box" | "region";
  index: number;
  digit: number;
  cells: Cell[];
}

export interface Placement {
  cell: Cell;
  digit: number;
}

export interface Rule {
  rule: string;
  /** The setter's own name for it. */
  name?: string;
  cells?: Cell[];
  groups?: Cell[][];
  value?: number;
  values?: number[];
  tuples?: number[][];
  pattern?: string;
  rules?: Rule[];
}

/** Rules as they are given: `"diagonal,anti-knight"`, or a list of names and objects. */
export type Rules = string | readonly (string | GivenRule)[];

/** A rule that may be written `as const`, and may nest names. */
export type GivenRule = Frozen<Omit<Rule, "rules">> & { readonly rules?: readonly (string | GivenRule)[] };

type Frozen<T> = { readonly [Key in keyof T]: Frozen<T[Key]> };

export interface Violation {
  /** The rule's place in `rules`, from 1. */
  rule: number;
  cells: Cell[];
}

/** A digit that a cell must hold. `because` is a sentence. */
export interface Step extends Placement {
  because: string;
  /** The place in `rules`, from 1, of the one rule that forces it. */
  rule?: number;
}

/** Forced digits, and a sentence on the dead end that they lead to. */
export interface Reason {
  steps: Step[];
  dead_end: string;
}

/** A wrong entry, with its reason if forced digits give one. */
export interface WrongEntry extends Placement, Partial<Reason> {}

/** What may be a rule, and was not read. */
export interface Unchecked {
  kind: "words" | "name" | "clue" | "drawing" | "code";
  text: string;
}

/** The verdict on an answer. Keys that do not apply are left out. */
export interface Answer {
  status: AnswerStatus;
  board?: string;
  message?: string;
  changed_givens?: Cell[];
  conflicts?: Conflict[];
  violations?: Violation[];
  unfilled?: Cell[];
  /** Every entry whose digit stands there in no solution. */
  wrong?: Cell[];
  /** Why each of the first three is wrong. */
  reasons?: WrongEntry[];
  /** For a reply of moves: how many there are, and how many come before the first wrong one. */
  moves?: { count: number; right: number };
  /** The keys that ran out of budget. With `wrong` among them, `right` is 0. */
  omitted?: string[];
}

export interface Score extends Answer {
  passed: boolean;
  /** How many blanks the puzzle has, how many the answer filled, and how many of those are right. */
  blanks: number;
  filled: number;
  right: number;
}

/** The command's JSON record, with `passed` for `pass`. Keys that do not apply are left out. */
export interface Report {
  status: Status;
  passed: boolean;
  id?: string;
  /** Row by row, with `#` for a gap between boards. */
  board?: string;
  /** The rectangle, and the lowest and the highest digit, where they are not the usual. */
  rows?: number;
  columns?: number;
  digits?: [number, number];
  box?: string;
  rules?: Rule[];
  unchecked?: Unchecked[];
  /** Why the board is `malformed` or `undecided`. */
  message?: string;
  count?: number;
  conflicts?: Conflict[];
  violations?: Violation[];
  solution?: string;
  solutions?: [string, string];
  /** The digits of the cells outside the grid: those of `solution`, or a list for `solutions`. */
  extra?: Record<Cell, number> | Record<Cell, number>[];
  redundant?: Cell[];
  dead_end?: string;
  reason?: Reason;
  core?: Cell[];
  suspects?: Cell[];
  repairs?: Placement[];
  /** For each cell, row by row, the digits that it has in some solution, such as `"124"`. */
  candidates?: string[];
  undetermined?: Cell[];
  additions?: Placement[];
  removals?: Cell[];
  core_rules?: number[];
  suspect_rules?: number[];
  redundant_rules?: number[];
  removal_rules?: number[];
  /** The keys that ran out of budget. */
  omitted?: string[];
  answer?: Answer;
  /** The stored solution of a row that also has a model's answer. */
  key?: Answer;
}

export interface Results {
  status: Status[];
  passed: boolean[];
}

/** A record of a file. It can be passed to `check` or `score` as it is. */
export interface FileRecord {
  /** Its number in the file, and the line where it starts, both from 1. */
  index: number;
  line?: number;
  /** Its row's own name for the puzzle. */
  id?: string;
  /** Row by row, with `#` for a gap between boards. */
  board?: string;
  /** The rectangle, and the lowest and the highest digit, where they are not the usual. */
  rows?: number;
  columns?: number;
  digits?: [number, number];
  box?: string;
  rules?: Rule[];
  unchecked?: Unchecked[];
  answer?: string;
  /** The stored solution of a row that also has a model's answer. */
  key?: string;
  /** Why the board, the answer or the key is malformed, and so left out. Every function then takes the record as malformed. */
  message?: string;
}
