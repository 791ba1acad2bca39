// The text box. Typing in it edits the present game, unless that replaces the text with something else.

import { byId } from "./dom.ts";
import { change, now, open } from "./game.ts";
import { linkedSheet } from "./link.ts";

export const textBox = byId<HTMLTextAreaElement>("text");

/** The warnings that the text no longer gives by itself, because the page has rewritten it. */
let warnings: string | undefined;

export function writeText(text: string, lost: string | undefined): void {
  if (textBox.value !== text) textBox.value = text;
  warnings = lost;
}

/** Whether two texts differ in one short stretch at most. */
function areAlike(one: string, other: string): boolean {
  const shorter = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < shorter && one[start] === other[start]) start++;
  while (start + end < shorter && one.at(-1 - end) === other.at(-1 - end)) end++;
  return start + end > 0.8 * Math.max(one.length, other.length);
}

export function setUpText(): void {
  let before = { text: "", isAllChosen: false };
  let isTyping = false;
  let typed = "";
  // Typing then replaces the puzzle.
  textBox.onfocus = () => textBox.select();
  textBox.onblur = () => {
    isTyping = false;
  };
  textBox.onbeforeinput = () => {
    const { value, selectionStart, selectionEnd } = textBox;
    before = { text: value, isAllChosen: selectionEnd - selectionStart === value.length };
  };
  textBox.oninput = () => {
    const puzzle = textBox.value;
    const linked = linkedSheet(puzzle);
    // A run of typing is one step to undo.
    const joins = isTyping && now.sheet.puzzle === typed;
    const afresh = { givens: undefined, rules: undefined };
    if (linked) open(linked, "opened");
    else if (before.isAllChosen && !areAlike(before.text, puzzle)) open({ puzzle }, "opened");
    else change({ ...afresh, puzzle, warnings: before.isAllChosen ? undefined : warnings }, joins);
    [isTyping, typed] = [true, puzzle];
  };
}
