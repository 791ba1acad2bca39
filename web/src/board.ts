// The grid and its keypad. The engine draws the lines and clues; a table on top holds the digits and marks.

import { byId, element, svgOf } from "./dom.ts";
import type { Grid, Mark, Puzzle } from "./protocol.ts";
import { markNames } from "./words.ts";

/** What stands on a puzzle beside its givens. */
export interface View {
  entries: number[];
  marks: Mark[];
  /** For an empty cell, one value to write in, or several as pencil marks. */
  hints: (number[] | undefined)[];
  /** What a screen reader calls a hint of one value. */
  hintName: string;
  drawing?: string;
}

/** As many keys of 44 pixels as fit across a small phone. */
const MOST_KEYS_ACROSS = 7;

const table = byId<HTMLTableElement>("grid");
/** A gap has none. */
let cells: (HTMLTableCellElement | undefined)[] = [];
let grid: Grid = { rows: 0, columns: 0, gaps: [], extras: [], symbols: [] };
let drawn = "";
let chosen = 0;
let enter: (cell: number, value: number) => void;

export function setUpBoard(onEnter: typeof enter): void {
  enter = onEnter;
  table.role = "grid";
  table.addEventListener("focusin", ({ target }) => choose(cells.indexOf(target as HTMLTableCellElement)));
  table.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event.key)) event.preventDefault();
  });
}

export function focusBoard(): void {
  cells[chosen]?.focus({ preventScroll: true });
}

function choose(cell: number): void {
  if (cell < 0) return;
  Object.assign(cells[chosen] ?? {}, { tabIndex: -1, ariaSelected: null });
  chosen = cell;
  Object.assign(cells[chosen] ?? {}, { tabIndex: 0, ariaSelected: "true" });
}

/** Whether the key means something here. */
function press(key: string): boolean {
  const { columns } = grid;
  const rowStart = chosen - (chosen % columns);
  // Where to look first, and how to go on across gaps.
  const moves: Record<string, [number, number]> = {
    ArrowLeft: [chosen - 1, -1],
    ArrowRight: [chosen + 1, 1],
    " ": [chosen + 1, 1],
    ArrowUp: [chosen - columns, -columns],
    ArrowDown: [chosen + columns, columns],
    Home: [rowStart, 1],
    End: [rowStart + columns - 1, -1],
  };
  const move = moves[key];
  if (move) {
    let [at, stride] = move;
    while (grid.gaps.includes(at)) at += stride;
    cells[at]?.focus();
    return true;
  }
  const value = valueFor(key.toLowerCase());
  if (value !== undefined) enter(chosen, value);
  return value !== undefined;
}

function valueFor(key: string): number | undefined {
  // A digit that is written with two characters, such as 12, has the key of its letter.
  for (const wanted of [key, key.length === 1 && String(Number.parseInt(key, 36))]) {
    const at = grid.symbols.findIndex((symbol) => symbol.toLowerCase() === wanted);
    if (at >= 0) return at + 1;
  }
  return ["backspace", "delete", ".", "0"].includes(key) ? 0 : undefined;
}

function build(next: Grid): void {
  const { rows, columns, gaps, symbols } = next;
  const hadFocus = byId("editor").querySelector("#grid :focus, #keypad :focus");
  grid = next;
  const all = Array.from({ length: rows * columns }, (_, at) =>
    element("td", gaps.includes(at) ? { className: "gap", ariaLabel: "no cell" } : { tabIndex: -1 }),
  );
  cells = all.map((cell, at) => (gaps.includes(at) ? undefined : cell));
  const row = (_: unknown, at: number): Node =>
    element("tr", {}, ...all.slice(at * columns, (at + 1) * columns));
  table.replaceChildren(...Array.from({ length: rows }, row));
  choose(cells.findIndex(Boolean));
  const key = (text: string, value: number, ariaLabel: string | null = null): HTMLElement =>
    element("button", { ariaLabel, onclick: () => enter(chosen, value) }, text);
  byId("keypad").replaceChildren(...symbols.map((symbol, at) => key(symbol, at + 1)), key("⌫", 0, "Erase"));
  const keyRows = Math.ceil((symbols.length + 1) / MOST_KEYS_ACROSS);
  measure({ columns, "key-rows": keyRows, "key-columns": Math.ceil((symbols.length + 1) / keyRows) });
  if (hadFocus) focusBoard();
}

/** Tells the style sheet. */
function measure(numbers: Record<string, number>): void {
  for (const [name, value] of Object.entries(numbers))
    byId("workspace").style.setProperty(`--${name}`, `${value}`);
}

function drawClues(drawing: string): void {
  if (drawing === drawn) return;
  drawn = drawing;
  const svg = svgOf(drawing);
  byId("drawing").replaceChildren(svg);
  const { width, height } = svg.viewBox.baseVal;
  const [margin, cell] = [Number(svg.dataset.margin), Number(svg.dataset.cell)];
  const [across, down] = [(grid.columns * cell) / width, (grid.rows * cell) / height];
  measure({ ratio: width / height, left: margin / width, top: margin / height, across, down });
}

/** Several symbols in a few lines, and how many times their height or width fits in a cell. */
function pencilled(symbols: string[]): HTMLElement {
  const across = symbols.length <= 4 ? symbols.length : Math.ceil(Math.sqrt(symbols.length));
  const lines = symbols.flatMap((_, at) => (at % across ? [] : [symbols.slice(at, at + across).join(" ")]));
  const marks = element("small", {}, lines.join("\n"));
  const fit = Math.max(3, 1.2 * lines.length, ...lines.map((line) => 0.5 * line.length + 0.3));
  marks.style.setProperty("--fit", String(fit));
  return marks;
}

export function drawBoard(puzzle: Puzzle, view: View): void {
  const outline = (it: Grid): string => JSON.stringify([it.rows, it.columns, it.gaps, it.symbols]);
  if (outline(puzzle) !== outline(grid)) build(puzzle);
  drawClues(view.drawing ?? puzzle.drawing);
  const symbol = (value = 0): string => puzzle.symbols[value - 1] ?? "";
  cells.forEach((cell, at) => {
    if (!cell) return;
    const [given, entry] = [symbol(puzzle.givens[at]), symbol(view.entries[at])];
    const shown = given || entry ? [given || entry] : (view.hints[at] ?? []).map(symbol);
    const holds = given ? "given" : entry ? "entry" : (["empty", view.hintName][shown.length] ?? "possible");
    const marks = [...new Set(view.marks.filter((mark) => mark.cell === at).map(({ kind }) => kind))];
    const label = [
      puzzle.extras.find((extra) => extra.cell === at)?.name ??
        `row ${Math.floor(at / puzzle.columns) + 1} column ${(at % puzzle.columns) + 1}`,
      `${holds} ${shown.join(" ")}`.trim(),
      ...marks.map((kind) => markNames[kind] ?? kind),
    ].join(", ");
    if (label === cell.ariaLabel) return;
    Object.assign(cell, { ariaLabel: label, className: `mark ${holds} ${marks.join(" ")}` });
    cell.replaceChildren(shown.length > 1 ? pencilled(shown) : shown.join(""));
  });
}

/** Points at the cells that a fix would change. */
export function pointAt(targets: number[]): void {
  for (const [at, cell] of cells.entries()) cell?.toggleAttribute("data-pointed", targets.includes(at));
}
