// The panel for whole files: their summary, their failed records, and the report.

import { byId, counted, element, listItems, phrase, sentence } from "./dom.ts";
import { Engine } from "./engine.ts";
import { open } from "./game.ts";
import { moveByArrows } from "./menu.ts";
import type { FileRecord, NamedFile, Note, Reply, Row, Tally } from "./protocol.ts";
import { keepingFocus } from "./steady.ts";

/** One run over the files. */
interface Run {
  /** Rejected if a folder could not be listed. */
  files: Promise<NamedFile[]>;
  name: string;
  state: "running" | "done" | "stopped";
  tally?: Tally;
  first?: FileRecord;
  notes: Note[];
  /** The first failed records of each kind, and the kind that is listed. */
  kinds: Map<string, { rows: Row[]; count: HTMLElement }>;
  kind?: string;
  report?: Blob;
}

const engine = new Engine();
const number = (count: number): string => count.toLocaleString("en");
const setting = (name: string): HTMLSelectElement => byId(`file-${name}`);
const list = byId("file-rows");
let run: Run | undefined;

export function setUpFiles(): void {
  setting("require").onchange =
    setting("duplicates").onchange =
    byId("file-again").onclick =
      () => run && start(run.files);
  byId("file-cancel").onclick = cancelFiles;
  byId("file-close").onclick = () => {
    engine.cancel();
    run = undefined;
    byId("file").hidden = true;
    byId("workspace").hidden = false;
    byId("choose").focus();
  };
  byId("file-report").onclick = () => {
    if (!run?.report) return;
    const href = URL.createObjectURL(run.report);
    element("a", { href, download: `${run.name}.report.jsonl` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  // The list is one stop for Tab, however long it is.
  moveByArrows(list);
  list.addEventListener("focusin", ({ target }) => {
    for (const button of list.querySelectorAll("button")) button.tabIndex = button === target ? 0 : -1;
  });
}

export function openFiles(files: NamedFile[] | Promise<NamedFile[]>): void {
  byId("file").hidden = false;
  byId("file-name").textContent = "Files";
  byId("file-name").focus();
  start(Promise.resolve(files));
}

export function cancelFiles(): void {
  if (run?.state !== "running") return;
  engine.cancel();
  receive(run, { problem: "cancelled before the end", done: true });
}

async function start(files: Promise<NamedFile[]>): Promise<void> {
  const own: Run = { files, name: "", state: "running", notes: [], kinds: new Map() };
  run = own;
  engine.cancel();
  // The last board's verdict would pass for this run's.
  byId("workspace").hidden = true;
  for (const part of ["notes", "kinds", "rows"]) byId(`file-${part}`).replaceChildren();
  receive(own, { bytes: 0 });
  const found = await files.catch((error: Error) => error);
  if (own !== run || own.state !== "running") return;
  if (found instanceof Error)
    return receive(own, { problem: `a folder could not be read (${found.message})` });
  own.name = found.length === 1 && found[0] ? found[0].name : counted(found.length, "file");
  byId("file-name").textContent = own.name;
  byId<HTMLProgressElement>("file-progress").max = found.reduce((sum, { blob }) => sum + blob.size, 1);
  const settings = { require: setting("require").value, duplicates: setting("duplicates").value };
  engine.run({ files: found, settings }, (reply) => receive(own, reply));
}

function receive(run: Run, { tally, bytes, problem, report, done }: Reply): void {
  const notes = [...(tally?.notes ?? []), ...(problem ? [{ text: problem }] : [])];
  run.notes = run.notes.concat(notes);
  for (const item of listItems(notes.map(({ text }) => text))) byId("file-notes").append(item);
  if (bytes !== undefined) byId<HTMLProgressElement>("file-progress").value = bytes;
  if (tally) take(run, tally);
  if (problem || done) run.state = problem ? "stopped" : "done";
  run.report = report;
  keepingFocus(["file-again", "file-cancel", "file-name"], () => drawSummary(run));
  if (run.state !== "done" || run.tally?.boards !== 1) return;
  const only = run.kinds.get(run.kind ?? "")?.rows[0] ?? run.first;
  if (only) show(run, only);
}

function show({ tally, notes }: Run, { file, sheet, failure }: FileRecord): void {
  if (!sheet) return;
  const source = tally?.boards === 1 ? "" : "for this or another board of its file, ";
  const warnings = [
    sheet.warnings,
    ...notes.filter((note) => note.file === file).map(({ text }) => source + text),
  ];
  open({ ...sheet, warnings: warnings.filter(Boolean).join("\n") || undefined }, "offered", failure);
}

/** The list only grows at its end, so it can be read and clicked while the rest is checked. */
function take(run: Run, tally: Tally): void {
  run.tally = tally;
  run.first ??= tally.first;
  for (const [kind, count] of Object.entries(tally.kinds).sort(([, a], [, b]) => b - a)) {
    (run.kinds.get(kind)?.count ?? addKind(run, kind)).textContent = number(count);
  }
  for (const row of tally.rows) run.kinds.get(row.kind)?.rows.push(row);
  addRows(run, tally.rows);
}

function addKind(run: Run, kind: string): HTMLElement {
  const [rows, count]: [Row[], HTMLElement] = [[], element("b", {})];
  run.kinds.set(kind, { rows, count });
  run.kind ??= kind;
  const onchange = (): void => {
    run.kind = kind;
    list.replaceChildren();
    addRows(run, rows);
    drawSummary(run);
  };
  const radio = element("input", { type: "radio", name: "kind", checked: kind === run.kind, onchange });
  byId("file-kinds").append(element("label", {}, radio, `${kind} `, count));
  return count;
}

function addRows(run: Run, rows: Row[]): void {
  for (const row of rows.filter(({ kind }) => kind === run.kind)) {
    const parts = [element("b", {}, ...phrase(row.place)), element("span", {}, ...sentence(row.why))];
    const button = element(
      "button",
      { tabIndex: list.firstChild ? -1 : 0, ariaDisabled: String(!row.sheet) },
      ...parts,
    );
    button.onclick = () => {
      if (!row.sheet) return;
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.ariaCurrent = "true";
      show(run, row);
      for (const part of ["board", "verdict"]) byId(part).scrollIntoView({ block: "nearest" });
    };
    list.append(element("li", {}, button));
  }
}

function drawSummary({ state, tally, kinds, kind = "", report }: Run): void {
  const { boards = 0, passed = 0, errors = 0, tone = "none", details = [] } = tally ?? {};
  // A line breaks between the parts, not between a number and its word.
  const counts = [
    `${counted(boards, "board")}: `,
    `${number(passed)} passed, ${number(boards - passed)} failed`,
  ];
  const parts = {
    running: [...counts, " so far"],
    done: errors ? ["Not all was checked. ", ...counts] : counts,
    stopped: ["Stopped after ", ...counts],
  };
  const summary = byId("file-summary");
  const isEmpty = !boards && state !== "running";
  summary.replaceChildren(
    ...(isEmpty ? ["Not checked"] : parts[state]).map((part) => element("span", {}, part)),
  );
  summary.ariaBusy = String(state === "running");
  summary.dataset.tone = { running: "none", done: tone, stopped: "doubt" }[state];
  byId("file-details").replaceChildren(...listItems(state === "running" ? [] : details));
  byId("file-cancel").hidden = byId("file-progress").hidden = state !== "running";
  byId("file-again").hidden = state !== "stopped";
  byId("file-report").hidden = !report || !boards;
  const [listed, all] = [kinds.get(kind)?.rows.length ?? 0, tally?.kinds[kind] ?? 0];
  byId("file-rest").textContent =
    listed < all ? `These are the first ${listed}. The report has them all.` : "";
}
