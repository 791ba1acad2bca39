// The answer to "Why?": forced digits, a step at a time, on the board. Its controls take the keypad's place.

import { focusBoard, type View } from "./board.ts";
import { byId, sentence, setEnabled } from "./dom.ts";
import type { Walk } from "./protocol.ts";

let walk: Walk | undefined;
let at = 0;
let redraw: () => void;

export function setUpWalk(onChange: typeof redraw): void {
  redraw = onChange;
  byId("walk-back").onclick = () => goTo(at - 1);
  byId("walk-next").onclick = () => goTo(at + 1);
  byId("walk-close").onclick = endWalk;
}

export function startWalk(next: Walk): void {
  walk = next;
  byId("walk").hidden = false;
  byId("editor").classList.add("walking");
  goTo(0);
  byId("walk-next").focus({ preventScroll: true });
  byId("walk").scrollIntoView({ block: "nearest" });
  byId("board").scrollIntoView({ block: "nearest" });
}

export function endWalk(): void {
  if (!walk) return;
  walk = undefined;
  if (byId("walk").contains(document.activeElement)) focusBoard();
  byId("walk").hidden = true;
  byId("editor").classList.remove("walking");
  redraw();
}

function goTo(next: number): void {
  const frame = walk?.frames[next];
  if (!walk || !frame) return;
  at = next;
  byId("walk-text").replaceChildren(...sentence(frame.text));
  byId("walk-count").textContent = `${at + 1} of ${walk.frames.length}`;
  setEnabled("walk-back", at > 0);
  setEnabled("walk-next", at + 1 < walk.frames.length);
  redraw();
}

/** The board at the present step, if a walk is going on. */
export function walkView(): View | undefined {
  if (!walk) return undefined;
  const hints: number[][] = [];
  for (const { edit } of walk.frames.slice(0, at + 1)) if (edit) hints[edit.cell] = [edit.value];
  return { entries: walk.start, marks: walk.frames[at]?.marks ?? [], hints, hintName: "forced" };
}
