// The page's labels for the engine's names. Sentences about a particular board come from the engine.

export type Tone = "good" | "bad" | "doubt" | "none";

export interface Heading {
  tone: Tone;
  headline: string;
  meaning: string;
  /** Whether the puzzle is valid, solvable and unique, as far as that is known. */
  steps?: boolean[];
}

const heading = (tone: Tone, headline: string, meaning: string, steps?: boolean[]): Heading => ({
  tone,
  headline,
  meaning,
  steps,
});
const sound = [true, true, true];

/** In place of the meaning, when something that was not read could overturn the headline. */
export const PARTLY_CHECKED = "Not all was checked: see the details.";

/** By the status of the givens, the progress of the entries, or the state of the page. */
export const headings: Record<string, Heading> = {
  conflict: heading("bad", "Breaks a rule", "It cannot be solved as it stands.", [false]),
  unsolvable: heading("bad", "No solution", "No clash, but it cannot be finished.", [true, false]),
  ambiguous: heading("doubt", "More than one solution", "It needs more clues.", [true, true, false]),
  unique: heading("good", "Exactly one solution", "This is a sound puzzle.", sound),
  minimal: heading("good", "Exactly one solution", "It is sound, and needs every given.", sound),
  redundant: heading("good", "Exactly one solution", "It is sound, with givens to spare.", sound),
  undecided: heading("doubt", "Too hard to decide", "The search gave up.", [true]),
  unchecked: heading("doubt", "Undecided", PARTLY_CHECKED),
  "on-track": heading("good", "No mistakes so far", "It can still be solved from here."),
  mistaken: heading("bad", "There is a mistake", "It is in the entries, not the givens."),
  solved: heading("good", "Solved", "Every entry is right."),
  blank: heading("none", "No puzzle yet", "Paste one, or start a new grid."),
  unread: heading("bad", "Not checked", "The details say why."),
  several: heading("doubt", "Several boards", "They can be checked as a file."),
  searching: heading("none", "Searching…", "This one takes a while."),
  cancelled: heading("none", "Cancelled", "The search did not finish."),
};

/** What a screen reader says of a cell, by the kind of finding that marks it. */
export const markNames: Record<string, string> = {
  conflicts: "clashes",
  violations: "breaks a rule",
  wrong: "wrong",
  changed_givens: "changed by the answer",
  dead_end: "dead end",
  core: "one of the givens that cannot all be right",
  suspects: "may be the wrong given",
  undetermined: "differs between solutions",
  redundant: "not needed",
};

/** The kinds of failure in a file. */
export const failureNames: Record<string, string> = {
  conflict: "Breaks a rule",
  incomplete: "Not filled in",
  unsolvable: "No solution",
  ambiguous: "Several solutions",
  redundant: "Needless givens",
  undecided: "Undecided",
  malformed: "Unreadable",
  answer: "Wrong answer",
  key: "Wrong stored solution",
  duplicate: "Duplicate",
};
