import address from "../../crates/sudoku-check-js/generated/engine_bg.wasm?url";
import type { Job, Reply, State } from "./protocol.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled once, so that a new worker starts in milliseconds. A download that fails is tried again for the next job. */
function compile(): Promise<WebAssembly.Module> {
  // Not streamed: that needs a host that knows the MIME type.
  compiled ??= fetch(address)
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(`status ${response.status}`)))
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error) => {
      compiled = undefined;
      throw error;
    });
  return compiled;
}

/** A worker that runs the latest job alone. One that is still busy is ended, so no old reply can arrive. */
export class Engine {
  #worker: Worker | undefined;
  #busy = false;

  run(job: Job, receive: (reply: Reply) => void): void {
    this.cancel();
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    const fail = (state: State, cause: string): void => {
      if (worker !== this.#worker) return;
      this.cancel();
      const what = state === "stopped" ? "stopped" : "could not be loaded";
      receive({ state, problem: `the checker ${what} (${cause})`, done: true });
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      this.#busy = !data.done;
      receive(data);
    };
    worker.onerror = ({ message }) =>
      fail(message ? "stopped" : "unloaded", message ?? "its script is missing");
    this.#busy = true;
    compile().then(
      (module) => worker.postMessage({ module, job }),
      (error) => fail("unloaded", error.message ?? error),
    );
  }

  cancel(): void {
    if (!this.#busy) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#busy = false;
  }
}
