// What the page asks of the engine, and what `crates/sudoku-check-js/src/page/` answers.
// Cells are numbered row by row from 0. A value is 0 for a blank.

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
}

export interface Puzzle {
  side: number;
  /** How the text writes each digit. */
  symbols: string[];
  givens: number[];
  entries: number[];
  /** An SVG of the lines and clues, with no digits. */
  drawing: string;
  /** The puzzle with its present givens, as one line. */
  text: string;
  rules: string[];
  warnings: string[];
}

/** A sentence about the marks of its kind. A kind is a key of a JSON record, such as `conflicts` or `core`. */
export interface Finding {
  kind: string;
  text: string;
}

export interface Edit {
  cell: number;
  value: number;
}

/** Ways to mend the givens. Any one of the choices is enough. */
export interface Fix {
  text: string;
  choices: { label: string; edits: Edit[] }[];
}

export interface Verdict {
  /** That of the givens, or `unchecked` if they are undecided for what was not read. */
  status: string;
  /** How the entries stand, if there are any and it is known. */
  progress?: "solved" | "on-track" | "mistaken";
  marks: { kind: string; cell: number }[];
  findings: Finding[];
  fixes: Fix[];
  solutions: number[][];
  /** The puzzle's drawing again, if some of its clues are marked as at fault. */
  drawing?: string;
}

/** A failed record of a file. A malformed one has no sheet. */
export interface Row {
  kind: string;
  place: string;
  why: string;
  sheet?: Sheet;
}

/** A file so far. The counts are totals; the rows, warnings and notes are new. */
export interface Tally {
  bytes: number;
  boards: number;
  passed: number;
  /** The number of failed records of each kind. */
  kinds: Record<string, number>;
  rows: Row[];
  /** A file gets one warning on each topic, so it may hold for any of its boards. */
  warnings: string[];
  /** The limits of the search for duplicates. */
  notes: string[];
  /** The file's first board. */
  first?: Sheet;
}

export type Job = { sheet: Sheet; minimal: boolean } | { file: File; require: string; duplicates: string };

/** One step of a job. The last is `done`. */
export interface Reply {
  puzzle?: Puzzle;
  verdict?: Verdict;
  tally?: Tally;
  report?: Blob;
  problem?: string;
  /** Something in a file that was seen and not judged. The rest of the file is checked. */
  looseEnd?: string;
  /** The problem is that the text holds several boards. */
  several?: boolean;
  done?: boolean;
}
