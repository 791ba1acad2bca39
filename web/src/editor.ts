// The board that is being worked on: its edits, and its check after each.

import { drawBoard, setUpBoard } from "./board.ts";
import { byId, inputById, toast } from "./dom.ts";
import { Engine } from "./engine.ts";
import { adjust, change, keep, now } from "./game.ts";
import { spelled } from "./link.ts";
import type { Edit, Puzzle, Reply, State, Verdict } from "./protocol.ts";
import { keepingFocus } from "./steady.ts";
import { writeText } from "./text.ts";
import { drawEvidence, drawHeading, drawRules } from "./verdict.ts";
import { endWalk, setUpWalk, startWalk, walkView } from "./walk.ts";
import { headings } from "./words.ts";

/** A check that ends within this many milliseconds replaces the old evidence with no blank in between. */
const PATIENCE = 150;

const engine = new Engine();
/** What the engine has said of the present sheet so far. */
let puzzle: Puzzle | undefined;
let verdict: Verdict | undefined;
/** The verdict whose evidence is shown, which is the previous sheet's for a moment. */
let shown: Verdict | undefined;
/** Whether the engine is yet to read the present game for the first time. */
let isFresh = true;
/** Whether the change that is being made is an edit of the board. */
let isEditing = false;
let slowTimer = 0;

export function setUpEditor(): void {
  setUpBoard(enter);
  setUpWalk(drawDigits);
  byId("reveal").onchange = byId("pencil").onchange = drawDigits;
  byId("resume").onclick = check;
  byId("cancel").onclick = cancel;
  byId("minimal").onchange = byId("all-rules").onchange = () => {
    const valueIf = (id: string, value: string): string | undefined =>
      inputById(id).checked ? value : undefined;
    adjust({ require: valueIf("minimal", "minimal"), rules: valueIf("all-rules", "all") });
    check();
  };
  byId("layer").onchange = () => {
    adjust({ layer: inputById("layer-givens").checked ? "givens" : "entries" });
    showHelp(false);
    drawDigits();
    keep(puzzle);
  };
  addEventListener("pagehide", () => byId("evidence").ariaBusy === "true" && keep(puzzle));
  addEventListener("online", () => byId("resume").hidden || check());
}

/** Follows the game to its present sheet. */
export function show(isNewGame: boolean): void {
  const { sheet } = now;
  byId("workspace").hidden = false;
  if (sheet.givens === undefined) writeText(sheet.puzzle, sheet.warnings);
  if (sheet.layer) inputById(sheet.layer === "entries" ? "layer-entries" : "layer-givens").checked = true;
  inputById("minimal").checked = sheet.require === "minimal";
  inputById("all-rules").checked = sheet.rules !== undefined;
  if (isNewGame) [inputById("reveal").checked, isFresh] = [false, true];
  // The next key builds on an edit of the board at once. After any other change, it needs the engine's reading.
  if (!isEditing) [puzzle, shown] = [undefined, undefined];
  keepingFocus(["undo"], () => {
    byId<HTMLDetailsElement>("fixing").open = false;
  });
  check();
}

/** Fixes and pencil marks name digits of a solution, so a player has to ask for them. */
function showHelp(isShown: boolean): void {
  byId<HTMLDetailsElement>("fixing").open = inputById("pencil").checked = isShown;
}

function enter(cell: number, value: number): void {
  const isGiven = inputById("layer-givens").checked;
  if (puzzle?.extras.some((extra) => extra.cell === cell))
    toast("That cell is outside the grid. Only the rules fill it.");
  else if (!isGiven && puzzle?.givens[cell]) toast("That cell is a given. Choose Givens to change it.");
  else edit([{ cell, value }], isGiven);
}

/** Does not wait for the engine, so that no key is lost however fast they come. */
function edit(edits: Edit[], areGivens: boolean): void {
  if (!puzzle) return;
  const { givens, entries } = puzzle;
  const isSoAlready = ({ cell, value }: Edit): boolean =>
    (givens[cell] || entries[cell]) === value && (!value || !givens[cell] !== areGivens);
  if (edits.every(isSoAlready)) return;
  for (const { cell, value } of edits) {
    if (areGivens) givens[cell] = value;
    entries[cell] = areGivens ? 0 : value;
  }
  isEditing = true;
  change({ givens: areGivens ? spelled(givens) : now.sheet.givens, entries: spelled(entries) });
  isEditing = false;
}

/** Ends a walk, or else a search. */
export function cancel(): void {
  if (walkView()) endWalk();
  else if (byId("evidence").ariaBusy === "true") {
    engine.cancel();
    receive({
      state: "cancelled",
      problem: verdict && "cancelled before all the details were found",
      done: true,
    });
  }
}

function check(): void {
  const { sheet, failure } = now;
  verdict = undefined;
  endWalk();
  byId("evidence").ariaBusy = "true";
  clearTimeout(slowTimer);
  slowTimer = window.setTimeout(() => draw(puzzle ? "searching" : "loading", true), PATIENCE);
  if (sheet.puzzle.trim()) engine.run({ sheet, failure }, receive);
  else {
    engine.cancel();
    receive({ state: sheet.cut === undefined ? "blank" : "cut", done: true });
  }
}

function receive(reply: Reply): void {
  if (reply.puzzle) take(reply.puzzle);
  verdict = reply.verdict ?? verdict;
  if (reply.verdict) drawHeading(reply.verdict.heading);
  if (reply.done) clearTimeout(slowTimer);
  if (reply.done || !byId("cancel").hidden) draw(reply.state ?? "searching", !reply.done, reply.problem);
}

function take(read: Puzzle): void {
  puzzle = read;
  const hasEntries = read.entries.some(Boolean);
  if (!now.sheet.layer) adjust({ layer: hasEntries ? "entries" : "givens" });
  const { givens, entries, layer } = now.sheet;
  inputById(layer === "entries" ? "layer-entries" : "layer-givens").checked = true;
  if (givens !== undefined) writeText(read.text, read.warnings.join("\n") || undefined);
  // A puzzle that has only been pasted is taken for a setter's.
  const isSetters = layer !== "entries" && !hasEntries && entries === undefined;
  if (isFresh) showHelp(isSetters && (read.givens.some(Boolean) || read.rules.length > 0));
  isFresh = false;
  byId("board").inert = byId("keypad").inert = false;
  drawRules(read);
  drawDigits();
}

/** Draws all that is known. The state is the headline if there is no verdict. */
function draw(state: State, isWorking: boolean, problem?: string): void {
  shown = verdict;
  const isStopped = ["cancelled", "unloaded", "stopped"].includes(state);
  // A button that is about the previous sheet does nothing.
  const ifCurrent =
    <T>(action: (subject: T) => void) =>
    (subject: T): void =>
      void (verdict && verdict === shown && action(subject));
  const findings = [...(verdict?.findings ?? []), ...(problem ? [{ kind: "remark", text: problem }] : [])];
  keepingFocus(["resume", "cancel", "evidence-title"], () => {
    if (!verdict) drawHeading(headings[state]);
    if (!puzzle) drawRules(undefined);
    drawEvidence(
      { ...verdict, findings },
      {
        fix: ifCurrent(applyFix),
        walk: ifCurrent(startWalk),
        showStored: () => change({ stored: "shown", entries: undefined, layer: "entries" }),
      },
    );
    if (!isWorking) {
      inputById("reveal").disabled = !verdict?.solution && !verdict?.candidates;
      inputById("pencil").disabled = !verdict?.candidates;
      byId("board").inert = byId("keypad").inert = !puzzle;
    }
    byId("cancel").hidden = byId("progress").hidden = !isWorking;
    byId("resume").hidden = !isStopped;
    byId("as-file").hidden = state !== "several";
    byId("evidence").ariaBusy = String(isWorking);
    drawDigits();
  });
  // It takes some milliseconds, which the verdict should not wait for.
  setTimeout(() => keep(puzzle));
}

function applyFix(edits: Edit[]): void {
  edit(edits, true);
  toast("Fix applied. Undo takes it back.");
}

function drawDigits(): void {
  if (!puzzle) return;
  const { marks = [], drawing, solution, candidates = [] } = shown ?? {};
  const open = inputById("pencil").checked
    ? candidates.map((values) => (values.length > 1 ? values : []))
    : [];
  const hints = inputById("reveal").checked ? (solution?.map((value) => [value]) ?? candidates) : open;
  drawBoard(puzzle, walkView() ?? { entries: puzzle.entries, marks, hints, hintName: "solution", drawing });
}
