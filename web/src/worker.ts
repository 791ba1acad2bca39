// Runs one job at a time in the engine, which reads the job and posts its replies through the global `host`.

import { checkFiles, checkSheet, initSync } from "../../crates/sudoku-check-js/generated/engine.js";
import type { Job, Reply } from "./protocol.ts";

const reply = (message: Reply): void => postMessage(message);

function run(job: Job): void {
  const files = "files" in job ? job.files : [];
  const fields = new Map(Object.entries("files" in job ? job.settings : { ...job.sheet, ...job.failure }));
  // The browser may keep blobs on disk, so a report larger than memory does no harm.
  const report: Blob[] = [];
  let bytes = 0;
  const host = {
    field: (name: string): string | undefined => fields.get(name),
    post: (json: string): void => reply({ ...JSON.parse(json), bytes }),
    read: (file: number, start: number, length: number): Uint8Array => {
      const piece = files[file]?.blob.slice(start, start + length) ?? new Blob();
      bytes += piece.size;
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(piece));
    },
    write: (piece: Uint8Array<ArrayBuffer>): number => report.push(new Blob([piece])),
  };
  Object.assign(globalThis, { host });
  if ("sheet" in job) checkSheet();
  else {
    checkFiles(files.map(({ name }) => name));
    reply({ report: new Blob(report, { type: "application/jsonl" }), done: true });
  }
}

addEventListener("message", ({ data }: MessageEvent<{ module: WebAssembly.Module; job: Job }>) => {
  initSync({ module: data.module });
  run(data.job);
});
