// What the page asks of the engine, and what `crates/sudoku-check-js/src/page/` answers.
// Cells are numbered row by row from 0, gaps included. A value is a place among the symbols from 1, or 0 for a blank.

/** A board as the user has it. This is all that a link holds. */
export interface Sheet {
  /** The text as it was pasted. It keeps the puzzle's rules and warnings through every edit. */
  puzzle: string;
  /** A character a cell, in place of the text's own givens or entries. Blanks at the end may be left out. */
  givens?: string;
  entries?: string;
  /** What was not checked in the source that the text was written from, one warning a line. */
  warnings?: string;
  /** How that source writes the digits, with spaces between. */
  symbols?: string;
  /** What a key fills in: `givens` or `entries`. */
  layer?: string;
  /** `minimal`, to look for needless givens. */
  require?: string;
  /** `all`, if the user says that nothing unchecked is a rule. */
  rules?: string;
  /** `shown`, to take a full grid that comes with the text as entries. */
  stored?: string;
  /** In place of all this, what is left of a link that lost its end. */
  cut?: string;
}

/** Why a file's record failed, where its board alone does not show that. Only the engine reads it. */
export type Failure = Record<string, string>;

export interface Grid {
  rows: number;
  columns: number;
  /** The places in the rectangle that are no cell. */
  gaps: number[];
  /** The cells outside the grid, which stand under it. Only rules fill them. */
  extras: { cell: number; name: string }[];
  /** How the text writes each digit. */
  symbols: string[];
}

export interface Puzzle extends Grid {
  givens: number[];
  entries: number[];
  /** An SVG of the lines and clues, with no digits. */
  drawing: string;
  /** The puzzle with its present givens, as one line. */
  text: string;
  rules: string[];
  unchecked: { kind: string; text: string }[];
  warnings: string[];
}

export type Tone = "good" | "bad" | "doubt" | "none";

export interface Heading {
  tone: Tone;
  headline: string;
  meaning: string;
  /** Whether the givens are valid, solvable and unique, as far as that is known. */
  steps?: boolean[];
}

export interface Edit {
  cell: number;
  value: number;
}

/** A kind is mostly a key of a JSON record, such as `conflicts` or `core`. */
export interface Mark {
  kind: string;
  cell: number;
}

/** Forced digits that lead to a dead end. Each frame adds its edit to those before. */
export interface Walk {
  start: number[];
  frames: { text: string; marks: Mark[]; edit?: Edit }[];
}

/** A sentence about the marks of its kind. */
export interface Finding {
  kind: string;
  text: string;
  walk?: Walk;
}

/** Ways to mend the givens. Any one of the choices is enough. */
export interface Fix {
  text: string;
  choices: { label: string; edits: Edit[] }[];
}

export interface Verdict {
  heading: Heading;
  marks: Mark[];
  findings: Finding[];
  fixes: Fix[];
  figures: { svg: string; caption: string }[];
  solution?: number[];
  /** Where there are several solutions, the values that each cell has in some. */
  candidates?: number[][];
  /** The puzzle's drawing again, if some of its clues are marked as at fault. */
  drawing?: string;
}

/** A record, and the place of its file in the job. A malformed one has no sheet. */
export interface FileRecord {
  file: number;
  sheet?: Sheet;
  failure?: Failure;
}

export interface Row extends FileRecord {
  kind: string;
  place: string;
  why: string;
}

/** A warning or an error. If it has a file, it may hold for any board there. */
export interface Note {
  text: string;
  file?: number;
}

/** The files so far. The counts are totals; the rows and notes are new. */
export interface Tally {
  boards: number;
  passed: number;
  /** Each has left something unchecked. */
  errors: number;
  tone: Tone;
  /** The further lines of the command's summary. */
  details: string[];
  /** The number of failed records of each kind. */
  kinds: Record<string, number>;
  rows: Row[];
  notes: Note[];
  first?: FileRecord;
}

/** A file's name has a `/` if it was found in a folder. */
export interface NamedFile {
  name: string;
  blob: Blob;
}

/** Named as the command's flags are. */
export interface Settings {
  require: string;
  duplicates: string;
}

export type Job = { sheet: Sheet; failure?: Failure } | { files: NamedFile[]; settings: Settings };

/** Why there is no verdict. */
export type State =
  "loading" | "unloaded" | "stopped" | "blank" | "cut" | "unread" | "several" | "searching" | "cancelled";

/** One step of a job. The last is `done`. */
export interface Reply {
  puzzle?: Puzzle;
  verdict?: Verdict;
  tally?: Tally;
  /** How much of the files has been read. */
  bytes?: number;
  report?: Blob;
  state?: State;
  problem?: string;
  done?: boolean;
}
