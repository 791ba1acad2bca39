// The board that is being worked on: its edits, their history, and its check after each.

import { drawBoard, setUpBoard } from "./board.ts";
import { byId, setEnabled, toast } from "./dom.ts";
import { Engine } from "./engine.ts";
import { remember, spelled } from "./link.ts";
import type { Edit, Puzzle, Reply, Sheet, Verdict } from "./protocol.ts";
import { drawEvidence, drawHeading, drawRules } from "./verdict.ts";

/** A check that ends within this many milliseconds replaces the old evidence with no blank in between. */
const PATIENCE = 150;

const engine = new Engine();
const input = (id: string): HTMLInputElement => byId(id);
const past: Sheet[] = [];
const future: Sheet[] = [];
export let sheet: Sheet = { puzzle: "" };
/** The warnings that the text box no longer gives by itself, because the page has rewritten its text. */
export let textWarnings: string | undefined;
/** What the engine has said of the present sheet so far. */
let puzzle: Puzzle | undefined;
let verdict: Verdict | undefined;
/** The verdict whose marks the board shows, which is the previous sheet's for a moment. */
let marked: Verdict | undefined;
let slowTimer = 0;

export function setUpEditor(): void {
  setUpBoard(enter);
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("reveal").onchange = drawDigits;
  byId("minimal").onchange = byId("resume").onclick = () => check();
  byId("layer").onchange = () => {
    keepLayer();
    showFixes(false);
    remember(sheet);
  };
  byId("cancel").onclick = () => {
    engine.cancel();
    clearTimeout(slowTimer);
    if (!verdict) drawHeading("cancelled");
    drawFindings(false);
    byId("resume").hidden = false;
    byId("resume").focus();
  };
}

/** Starts on another puzzle. With `replace`, the one before is not kept for Undo. */
export function open(next: Sheet, replace = false): void {
  if (!replace) past.push(sheet);
  future.length = 0;
  moveTo({ ...next }, true);
}

export function undo(): void {
  step(past, future);
}

export function redo(): void {
  step(future, past);
}

function step(from: Sheet[], to: Sheet[]): void {
  const next = from.pop();
  if (!next) return;
  to.push(sheet);
  moveTo(next, next.puzzle !== sheet.puzzle);
}

function moveTo(next: Sheet, isNew: boolean): void {
  if (isNew) input("reveal").checked = false;
  if (next.givens === undefined) writeText(next.puzzle, next.warnings);
  sheet = next;
  showFixes(false);
  puzzle = undefined;
  check(isNew);
}

function writeText(text: string, warnings: string | undefined): void {
  if (input("text").value !== text) input("text").value = text;
  textWarnings = warnings;
}

function keepLayer(): void {
  sheet.layer = input("layer-givens").checked ? "givens" : "entries";
}

function enter(cell: number, value: number): void {
  const isGiven = input("layer-givens").checked;
  if (!isGiven && puzzle?.givens[cell]) toast("That cell is a given. Choose Givens to change it.");
  else edit([{ cell, value }], isGiven);
}

/** Does not wait for the engine, so that no key is lost however fast they come. */
function edit(edits: Edit[], areGivens: boolean): void {
  if (!puzzle) return;
  const { givens, entries } = puzzle;
  if (
    edits.every(({ cell, value }) => (givens[cell] || entries[cell]) === value && !givens[cell] !== areGivens)
  )
    return;
  for (const { cell, value } of edits) {
    if (areGivens) givens[cell] = value;
    entries[cell] = areGivens ? 0 : value;
  }
  past.push(sheet);
  future.length = 0;
  sheet = { ...sheet, givens: areGivens ? spelled(givens) : sheet.givens, entries: spelled(entries) };
  showFixes(false);
  check();
}

function applyFix(edits: Edit[]): void {
  edit(edits, true);
  byId("undo").focus({ preventScroll: true });
  toast("Fix applied. Undo takes it back.");
}

/** Fixes name digits of a solution, so after an edit, which may be a player's move, they have to be asked for. */
function showFixes(areShown: boolean): void {
  byId<HTMLDetailsElement>("fixing").open = areShown;
}

function check(isNew = false): void {
  if (!isNew) keepLayer();
  verdict = undefined;
  setEnabled("undo", past.length > 0);
  setEnabled("redo", future.length > 0);
  byId("resume").hidden = byId("as-file").hidden = true;
  byId("evidence").ariaBusy = "true";
  clearTimeout(slowTimer);
  slowTimer = window.setTimeout(() => {
    if (!verdict) drawHeading("searching");
    drawFindings(true);
  }, PATIENCE);
  engine.run({ sheet, minimal: input("minimal").checked }, (reply) => receive(reply, isNew));
  remember(sheet);
}

function receive(reply: Reply, isNew: boolean): void {
  if (reply.puzzle) {
    puzzle = reply.puzzle;
    puzzle.warnings.unshift(...(sheet.warnings?.split("\n").filter(Boolean) ?? []));
    if (sheet.givens !== undefined) writeText(puzzle.text, puzzle.warnings.join("\n") || undefined);
    if (isNew) {
      marked = undefined;
      const isPlayed = sheet.layer ? sheet.layer === "entries" : puzzle.entries.some(Boolean);
      input(isPlayed ? "layer-entries" : "layer-givens").checked = true;
      showFixes(!isPlayed && sheet.entries === undefined);
    }
    drawRules(puzzle);
    drawDigits();
  }
  if (reply.verdict) {
    verdict = reply.verdict;
    drawHeading(verdict.progress ?? verdict.status, verdict.status, !!puzzle?.warnings.length);
  }
  if (reply.done) clearTimeout(slowTimer);
  if (reply.problem) drawProblem(reply.problem, reply.several);
  else if (reply.done) drawFindings(false);
  else if (!byId("work").hidden) drawFindings(true);
  byId("board").inert = byId("keypad").inert = !puzzle;
}

function drawProblem(text: string, several = false): void {
  const isBlank = !sheet.puzzle.trim();
  verdict = undefined;
  drawHeading(isBlank ? "blank" : several ? "several" : "unread");
  drawRules(puzzle);
  drawFindings(false, isBlank ? [] : [{ kind: "remark", text }]);
  byId("as-file").hidden = !several;
}

function drawFindings(isWorking: boolean, findings = verdict?.findings ?? []): void {
  const about = sheet;
  marked = verdict;
  drawEvidence(findings, verdict, (edits) => about === sheet && applyFix(edits));
  input("reveal").disabled = !verdict?.solutions.length;
  byId("work").hidden = !isWorking;
  byId("evidence").ariaBusy = String(isWorking);
  drawDigits();
}

function drawDigits(): void {
  if (puzzle) drawBoard(puzzle, marked, input("reveal").checked ? (verdict?.solutions ?? []) : []);
}
