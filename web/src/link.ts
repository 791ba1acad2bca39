// The sheet in the address. It stands after the `#`, which a browser sends to no server.
//
// A link is `#v=2&puzzle=…&end`. Its start promises its end, so a cut anywhere shows, and it never ends in a dot, which
// a chat would take for a full stop. A plain link, as from an older build or another site, has neither mark.

import type { Sheet } from "./protocol.ts";

const [START, END] = ["v=2&", "&end"];
const FIELDS = [
  "puzzle",
  "givens",
  "entries",
  "warnings",
  "symbols",
  "layer",
  "require",
  "rules",
  "stored",
] as const;

export function fragmentOf(sheet: Sheet): string {
  const fields = FIELDS.flatMap((name) => (sheet[name] === undefined ? [] : [[name, sheet[name]]]));
  return sheet.cut ?? START + new URLSearchParams(fields) + END;
}

export function linkTo(sheet: Sheet): string {
  return new URL(`#${fragmentOf(sheet)}`, location.href).href;
}

/** The sheet in a link to this page, on whichever host, which may stand in a sentence. Any other text has none. */
export function linkedSheet(text: string): Sheet | undefined {
  const [link, fragment] = /https?:\/\/[^\s#]{1,2000}#(\S+)/.exec(text) ?? [];
  if (!link || !fragment) return undefined;
  // Beside another link or a board, it is for the engine to say what the text holds.
  return /https?:\/\/\S*[#?]|(\d[^\d:a-z]*){16}/i.test(text.replace(link, ""))
    ? undefined
    : sheetIn(fragment);
}

export function sheetIn(fragment: string): Sheet | undefined {
  if (!fragment) return undefined;
  if (!fragment.startsWith(START) && !START.startsWith(fragment)) return plainSheet(fragment);
  const end = fragment.lastIndexOf(END);
  return (end > 0 && fieldsOf(fragment.slice(0, end))) || { puzzle: "", cut: fragment };
}

function fieldsOf(fragment: string): Sheet | undefined {
  const fields = new URLSearchParams(fragment);
  const sheet = Object.fromEntries(FIELDS.map((name) => [name, fields.get(name) ?? undefined]));
  return sheet.puzzle === undefined ? undefined : { ...sheet, puzzle: sheet.puzzle };
}

function plainSheet(fragment: string): Sheet | undefined {
  const bare = fragment.replace(/[,;:!?)>"'”’»][.,;:!?)>"'”’»]{0,3}$/, "");
  // Only a puzzle's own text can end in dots. A last one is a full stop if it follows JSON, or is one cell too many.
  const last = [...new URLSearchParams(bare)].at(-1) ?? ["", ""];
  const hasStop = last[0] !== "puzzle" || /[}\]]\.$/.test(last[1]) || Math.sqrt(last[1].length - 1) % 1 === 0;
  const sheet = fieldsOf(hasStop ? bare.replace(/\.$/, "") : bare);
  return sheet && ["puzzle", "givens"].includes(last[0]) && showsCut(sheet)
    ? { puzzle: "", cut: fragment }
    : sheet;
}

/** Older builds wrote `entries` with every `givens`. Bare cells make a square, and JSON ends as it starts. */
function showsCut({ puzzle, givens, entries }: Sheet): boolean {
  const isShort = /^[\d.]+$/.test(puzzle) && Math.sqrt(puzzle.length) % 1 > 0;
  return (
    isShort ||
    (puzzle.startsWith("{") && !puzzle.trimEnd().endsWith("}")) ||
    (!!givens && entries === undefined)
  );
}

/** Values as a sheet holds them. */
export function spelled(values: number[]): string {
  const characters = values.map((value) => (value ? value.toString(36) : "."));
  return characters.join("").replace(/\.+$/, "");
}

let retry = 0;

/** Writes the address. A browser refuses that after very many edits in a few seconds, so it is then tried again. */
export function setAddress(link: string, state: unknown): void {
  clearTimeout(retry);
  try {
    history.replaceState(state, "", link);
  } catch {}
  if (location.href !== link) retry = window.setTimeout(setAddress, 1000, link, state);
}
