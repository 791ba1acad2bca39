// One call into the engine. No caller's code runs while the engine does, so nothing that it throws can leave the
// engine half way through a call.

import base64 from "../generated/base64.js";
import { Call, initSync } from "../generated/engine.js";
import type { BoardOptions } from "./types.js";
import { give } from "./values.js";

type Options = Omit<BoardOptions, "rules"> & { rules?: unknown };

let started = false;

/** Starts the engine on first use, so that importing the package costs next to nothing. */
function start(): void {
  if (started) return;
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  initSync({ module: bytes });
  started = true;
}

let lastWarning = "";

/** A loop over like boards would otherwise fill the console. */
function warnOnce(warning: string): void {
  if (warning !== lastWarning) console.warn(`sudoku-check: ${warning}`);
  lastWarning = warning;
}

/** An option that is not among `names` throws, since a misspelt `require` would pass boards that should fail. */
export function begin(options: Options, names: readonly string[]): Call {
  if (typeof options !== "object") throw new TypeError(`options must be an object, not ${typeof options}`);
  const known = [...names, "tokens", "box", "rules", "allowUnchecked"];
  const pairs: string[] = [];
  for (const [name, value] of Object.entries(options ?? {})) {
    if (name === "onWarning" || value === undefined) continue;
    if (!known.includes(name)) throw new TypeError(`${name} is not one of the options ${known.join(", ")}`);
    if (name !== "rules" && name !== "key") pairs.push(name, String(value));
  }
  start();
  const call = new Call(pairs);
  try {
    if (options?.rules !== undefined) give(call, options.rules).takeRules();
    return call;
  } catch (error) {
    call.free();
    throw error;
  }
}

export function passOnWarnings(call: Call, options: Options): void {
  for (const warning of call.takeWarnings()) (options?.onWarning ?? warnOnce)(warning);
}

export function withCall<T>(options: Options, names: readonly string[], job: (call: Call) => T): T {
  const call = begin(options, names);
  try {
    const result = job(call);
    passOnWarnings(call, options);
    return result;
  } finally {
    call.free();
  }
}
