// Every way in which a puzzle or a file gets into the page, and a link gets out.

import { focusBoard } from "./board.ts";
import { byId, element, inputById, toast } from "./dom.ts";
import { droppedFiles, named } from "./drop.ts";
import { cancel, setUpEditor, show } from "./editor.ts";
import { emptyGrids, examples } from "./examples.ts";
import { cancelFiles, openFiles, setUpFiles } from "./file.ts";
import { now, open, redo, resume, start, undo } from "./game.ts";
import { linkedSheet, linkTo, sheetIn } from "./link.ts";
import { moveByArrows, offer } from "./menu.ts";
import { forgetGames, savedGames } from "./saved.ts";
import { guardDoubleTaps } from "./steady.ts";
import { setUpText, textBox } from "./text.ts";

/** A longer text would stall the text box, and is checked as a file. */
const LONGEST_TEXT = 200_000;
/** A shorter text is no board, so in the text box it is pasted where the caret is. */
const SHORTEST_TEXT = 16;

const chooser = inputById("chooser");
const openAsFile = (text: string): void => openFiles([{ name: "Pasted text", blob: new Blob([text]) }]);

guardDoubleTaps();
setUpEditor();
setUpText();
setUpFiles();
moveByArrows(byId("menu-choices"));

/** Text that is pasted or dropped replaces the puzzle, wherever it lands. */
function openText(text: string): void {
  const linked = text.length > 10 * LONGEST_TEXT ? undefined : linkedSheet(text);
  if (!linked && text.length > LONGEST_TEXT) openAsFile(text);
  else open(linked ?? { puzzle: text }, "opened");
}

addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (!pasted || (event.target === textBox && pasted.length < SHORTEST_TEXT)) return;
  event.preventDefault();
  openText(pasted);
  if (document.activeElement === document.body) focusBoard();
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  const dropped = event.dataTransfer;
  if (dropped?.files.length) openFiles(droppedFiles(dropped));
  else if (dropped?.getData("text")) openText(dropped.getData("text"));
});

byId("as-file").onclick = () => openAsFile(now.sheet.puzzle);
byId("choose").onclick = () => chooser.click();
chooser.onchange = () => {
  if (chooser.files?.length) openFiles([...chooser.files].map(named));
  chooser.value = "";
};

byId("empty").onclick = () =>
  offer(
    "New grid",
    Object.entries(emptyGrids).map(([label, puzzle]) => ({
      label,
      choose: () => open({ puzzle }, "offered"),
    })),
  );

byId("recent").onclick = () => {
  const games = savedGames().map((game) => ({
    label: game.label,
    detail: new Date(game.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    choose: () => resume(game),
  }));
  if (games.length) offer("Recent games", [...games, { label: "Forget them all", choose: forgetGames }]);
  else toast("No game yet. The last few will be kept here, on this device.");
};

for (const [name, example] of Object.entries(examples)) {
  byId("examples").append(element("button", { onclick: () => open(example, "offered") }, name));
}

byId("undo").onclick = undo;
byId("redo").onclick = redo;
addEventListener("keydown", (event) => {
  if (byId<HTMLDialogElement>("menu").open) return;
  const key = event.key.toLowerCase();
  if (key === "escape") {
    cancel();
    cancelFiles();
  } else if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key)) {
    // The text box's own history knows nothing of pastes and of the board's edits.
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  }
});

byId("share").onclick = async () => {
  try {
    await navigator.clipboard.writeText(linkTo(now.sheet));
    toast("Link copied. It holds the whole board.");
  } catch {
    toast("Copy the address of this page. It holds the whole board.");
  }
};

addEventListener("hashchange", () => {
  const sheet = sheetIn(location.hash.slice(1));
  if (sheet) open(sheet, "opened");
});
start(Object.values(examples)[0] ?? now.sheet, show);

// It is missing on a plain http host. There, or if it cannot be fetched, the page still works online.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
