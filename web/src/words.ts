// The page's own states, and its labels for the engine's names. Every verdict's words come from the engine.

import type { Heading, State } from "./protocol.ts";

export const headings: Record<State, Heading> = {
  loading: { tone: "none", headline: "Loading…", meaning: "" },
  unloaded: { tone: "doubt", headline: "The checker did not load", meaning: "Go online, and check again." },
  stopped: { tone: "doubt", headline: "Not checked", meaning: "The checker stopped." },
  blank: { tone: "none", headline: "No puzzle yet", meaning: "Paste one, or start a new grid." },
  cut: {
    tone: "bad",
    headline: "The link is cut short",
    meaning: "Its end is missing. Copy all of it again.",
  },
  unread: { tone: "bad", headline: "Not checked", meaning: "The details say why." },
  several: { tone: "doubt", headline: "Several boards", meaning: "They can be checked as a file." },
  searching: { tone: "none", headline: "Searching…", meaning: "This one takes a while." },
  cancelled: { tone: "none", headline: "Cancelled", meaning: "The search did not finish." },
};

/** What a screen reader says of a cell, by the kind of its mark. */
export const markNames: Record<string, string> = {
  conflicts: "clashes",
  violations: "breaks a rule",
  wrong: "wrong",
  changed_givens: "changed by your grid",
  dead_end: "dead end",
  core: "one of the givens that cannot all be right",
  suspects: "may be the wrong given",
  undetermined: "differs between solutions",
  redundant: "not needed",
  step: "this step",
};

export const uncheckedNames: Record<string, string> = {
  words: "Rules text",
  name: "Named rule",
  clue: "Clue",
  drawing: "Drawing",
  code: "Script",
};
