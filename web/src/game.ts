// The present sheet and its history. Every change goes through here.

import { counted, setEnabled, toast } from "./dom.ts";
import { fragmentOf, linkTo, setAddress, sheetIn } from "./link.ts";
import type { Failure, Puzzle, Sheet } from "./protocol.ts";
import { type Saved, save, savedGames } from "./saved.ts";

/** An example, an empty grid or a file's record is `offered`, and is saved only once it is `played`. */
export type Standing = "offered" | "opened" | "played";

interface Step {
  sheet: Sheet;
  standing: Standing;
  failure?: Failure;
  /** One object for all the steps of a game, with the state and the size in which that was last saved. */
  game: { saved?: string; size?: string };
}

const past: Step[] = [];
const future: Step[] = [];
export let now: Step = { sheet: { puzzle: "" }, standing: "offered", game: {} };
let onMove: (isNewGame: boolean) => void;
let hasWarned = false;

function stepOf({ fragment, isPlayed }: Saved): Step {
  const sheet = sheetIn(fragment) ?? { puzzle: "" };
  return { sheet, standing: isPlayed ? "played" : "opened", game: { saved: fragment } };
}

/** Starts on the address's sheet, or else on the last game, or else on the example. Undo leads to the last game. */
export function start(example: Sheet, listener: typeof onMove): void {
  onMove = listener;
  const [sheet, games] = [sheetIn(location.hash.slice(1)), savedGames()];
  const own = games.find(({ fragment }) => !sheet || fragment === fragmentOf(sheet));
  if (games[0] && games[0] !== own) past.push(stepOf(games[0]));
  const standing = sheet ? (history.state?.standing ?? "opened") : "offered";
  moveTo(own ? stepOf(own) : { sheet: sheet ?? example, standing, game: {} });
}

export function open(sheet: Sheet, standing: Standing, failure?: Failure): void {
  advance({ sheet, standing, failure, game: {} });
}

export function resume(game: Saved): void {
  advance(stepOf(game));
}

/** An edit of the present game. If it `joins` the last one, Undo takes both back. */
export function change(changes: Partial<Sheet>, joins = false): void {
  advance({ sheet: { ...now.sheet, cut: undefined, ...changes }, standing: "played", game: now.game }, joins);
}

/** A setting, which is no step to undo. Nothing is checked again. */
export function adjust(changes: Partial<Sheet>): void {
  now = { ...now, sheet: { ...now.sheet, ...changes } };
}

export function undo(): void {
  step(past, future);
}

export function redo(): void {
  step(future, past);
}

function step(from: Step[], to: Step[]): void {
  const next = from.pop();
  if (!next) return;
  to.push(now);
  moveTo(next);
}

function advance(next: Step, joins = false): void {
  if (!joins) past.push(now);
  future.length = 0;
  moveTo(next);
}

function moveTo(next: Step): void {
  const isNewGame = next.game !== now.game;
  now = next;
  setEnabled("undo", past.length > 0);
  setEnabled("redo", future.length > 0);
  onMove(isNewGame);
}

/** Writes the address, and saves the game if the engine could read it, so that half-typed text never replaces a board. */
export function keep(puzzle: Puzzle | undefined): void {
  setAddress(linkTo(now.sheet), { standing: now.standing });
  if (!puzzle || now.standing === "offered") return;
  const { rows, columns, symbols, givens, entries } = puzzle;
  const firstRow = givens.slice(0, columns).map((value) => symbols[value - 1] ?? "·");
  const size = `${rows}×${columns}`;
  // Typing has made another puzzle of it, which must not take the game's place.
  const replaced = (now.game.size ?? size) === size ? now.game.saved : undefined;
  const label = `${firstRow.join("")}  ${size}, ${counted(entries.filter(Boolean).length, "entry", "entries")}`;
  const fragment = fragmentOf(now.sheet);
  if (save({ fragment, label, time: Date.now(), isPlayed: now.standing === "played" }, replaced)) {
    Object.assign(now.game, { saved: fragment, size });
  } else if (!hasWarned) {
    hasWarned = true;
    toast("This browser does not save your game. Copy its link to keep it.");
  }
}
