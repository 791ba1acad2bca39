// The panel for a whole file: its summary, its failed records a page at a time, and the report.

import { byId, capitalised, element, listItems, sentence, setEnabled } from "./dom.ts";
import { Engine } from "./engine.ts";
import type { Reply, Row, Sheet, Tally } from "./protocol.ts";
import { failureNames } from "./words.ts";

const PAGE = 6;
const OTHER_FILES =
  "The sudoku-check command also reads Parquet, Excel and zstd files, and can be told which columns and tokens to use";

/** One run over a file. */
interface Run {
  file: File;
  state: "running" | "done" | "stopped";
  tally?: Tally;
  /** Its warnings and loose ends, which may hold for any of its boards. */
  warnings: string[];
  hasLooseEnds?: boolean;
  /** The first failed records of each kind. */
  rows: Map<string, Row[]>;
  /** The kind that is listed, and its first row on this page. */
  kind?: string;
  start: number;
  report?: Blob;
}

const engine = new Engine();
const number = (count: number): string => count.toLocaleString("en");
const setting = (name: string): HTMLSelectElement => byId(`file-${name}`);
let run: Run;
let open: (sheet: Sheet) => void;

export function setUpFiles(onOpen: typeof open): void {
  open = onOpen;
  setting("require").onchange = setting("duplicates").onchange = () => start(run.file);
  byId("file-previous").onclick = () => turnTo(run.start - PAGE);
  byId("file-next").onclick = () => turnTo(run.start + PAGE);
  byId("file-cancel").onclick = () => {
    engine.cancel();
    byId("file-name").focus();
    receive({ problem: "cancelled before the end of the file", done: true });
  };
  byId("file-close").onclick = () => {
    engine.cancel();
    byId("file").hidden = true;
    byId("choose").focus();
  };
  byId("file-report").onclick = () => {
    if (!run.report) return;
    const href = URL.createObjectURL(run.report);
    element("a", { href, download: `${run.file.name}.report.jsonl` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}

export function openFile(file: File): void {
  byId("file").hidden = false;
  byId("file-name").textContent = file.name;
  byId("file-name").focus();
  start(file);
}

function start(file: File): void {
  run = { file, state: "running", warnings: [], rows: new Map(), start: 0 };
  byId("file-notes").replaceChildren();
  byId("file-kinds").replaceChildren();
  drawSummary();
  drawRows();
  engine.run({ file, require: setting("require").value, duplicates: setting("duplicates").value }, receive);
}

function receive({ tally, problem, looseEnd, report, done }: Reply): void {
  byId("file-notes").append(
    ...listItems([
      ...(tally?.warnings ?? []),
      ...(tally?.notes ?? []),
      ...(looseEnd ? [looseEnd] : []),
      ...(problem ? [problem] : []),
      ...(problem && !done && run.state === "running" ? [OTHER_FILES] : []),
    ]),
  );
  if (tally) take(tally);
  if (looseEnd) run.hasLooseEnds = true;
  for (const unread of [looseEnd, !done && problem]) if (unread) run.warnings.push(unread);
  if (problem) run.state = "stopped";
  if (done && run.state === "running") run.state = "done";
  run.report = report;
  drawSummary();
  if (done && run.tally?.boards === 1 && run.tally.first) show(run.tally.first);
}

function show(sheet: Sheet): void {
  const source = run.tally?.boards === 1 ? "" : "for this or another board of its file, ";
  const warnings = [sheet.warnings, ...run.warnings.map((warning) => source + warning)];
  open({ ...sheet, warnings: warnings.filter(Boolean).join("\n") || undefined });
}

function take(tally: Tally): void {
  const wasFull = listed().length >= run.start + PAGE;
  run.tally = tally;
  run.warnings.push(...tally.warnings);
  for (const [kind, count] of Object.entries(tally.kinds).sort(([, a], [, b]) => b - a)) {
    if (!run.rows.has(kind)) addKind(kind);
    byId(`kind-${kind}`).textContent = number(count);
  }
  for (const row of tally.rows) run.rows.get(row.kind)?.push(row);
  // A full page is left alone, so that it can be read and clicked while the rest is checked.
  if (wasFull) drawPager();
  else if (tally.rows.length) drawRows();
}

function addKind(kind: string): void {
  run.rows.set(kind, []);
  run.kind ??= kind;
  const onchange = (): void => {
    run.kind = kind;
    turnTo(0);
  };
  const radio = element("input", { type: "radio", name: "kind", checked: kind === run.kind, onchange });
  const count = element("b", { id: `kind-${kind}` });
  byId("file-kinds").append(element("label", {}, radio, `${failureNames[kind] ?? kind} `, count));
}

function listed(): Row[] {
  return run.rows.get(run.kind ?? "") ?? [];
}

function turnTo(start: number): void {
  if (start < 0 || start >= listed().length) return;
  run.start = start;
  drawRows();
}

function drawSummary(): void {
  const { boards = 0, passed = 0, bytes = 0 } = run.tally ?? {};
  const counts = `${number(boards)} board${boards === 1 ? "" : "s"}: ${number(passed)} passed, ${number(boards - passed)} failed`;
  const text = {
    running: `${counts} so far`,
    done: run.hasLooseEnds ? `Not all was checked. ${counts}` : counts,
    stopped: boards ? `Stopped after ${counts}` : "Not checked",
  };
  const summary = byId("file-summary");
  // A line breaks after the colon, not between a number and its word.
  summary.replaceChildren(...text[run.state].split(/(?<=: )/).map((part) => element("span", {}, part)));
  summary.ariaBusy = String(run.state === "running");
  const done = passed < boards ? "bad" : run.hasLooseEnds ? "doubt" : "good";
  summary.dataset.tone = { running: "none", done, stopped: "doubt" }[run.state];
  byId("file-work").hidden = run.state !== "running";
  byId<HTMLProgressElement>("file-progress").value = bytes / (run.file.size || 1);
  byId("file-report").hidden = !run.report || !boards;
}

function drawRows(): void {
  const item = ({ place, why, sheet }: Row): HTMLElement => {
    const parts = [element("b", {}, capitalised(place)), element("span", {}, sentence(why))];
    if (!sheet) return element("li", {}, element("div", {}, ...parts));
    const button = element("button", {}, ...parts);
    button.onclick = () => {
      for (const other of byId("file-rows").querySelectorAll("button"))
        other.ariaCurrent = String(other === button);
      show(sheet);
    };
    return element("li", {}, button);
  };
  byId("file-rows").replaceChildren(
    ...listed()
      .slice(run.start, run.start + PAGE)
      .map(item),
  );
  drawPager();
}

function drawPager(): void {
  const [kept, all] = [listed().length, run.tally?.kinds[run.kind ?? ""] ?? 0];
  const end = Math.min(run.start + PAGE, kept);
  byId("file-pager").hidden = kept <= PAGE;
  byId("file-range").textContent =
    `${number(run.start + 1)}–${number(end)} of ${kept < all ? "the first " : ""}${number(kept)}`;
  setEnabled("file-previous", run.start > 0);
  setEnabled("file-next", end < kept);
}
