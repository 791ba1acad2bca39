import { type Call, statusTable } from "../generated/engine.js";
import { begin, passOnWarnings, withCall } from "./call.js";
import { pack } from "./packing.js";
import type { SpeltBoard } from "./rule-names.js";
import type * as types from "./types.js";
import { give } from "./values.js";

/** Checks one board. What is not exactly one board is `malformed`, with a `message`. Only a wrong option throws. */
export function check<const B extends types.Board, const R extends types.Rules>(
  board: SpeltBoard<B>,
  options: types.CheckOptions<R> = {},
): types.Report {
  const names = ["require", "explain", "count", "budget"];
  return JSON.parse(withCall(options, names, (call) => give(call, board).check()));
}

/** The engine takes this many boards at once, which bounds its memory. */
const SLICE = 16_384;

/**
 * The `status` and `passed` that `check` gives for each board, much faster. But 0 is a blank on every board, beyond
 * doubt, if some board has its highest digit.
 */
export function checkMany<const B extends types.Board, const R extends types.Rules>(
  boards: readonly SpeltBoard<B>[] | Iterable<SpeltBoard<B>>,
  options: types.BatchOptions<R> = {},
): types.Results {
  if (typeof boards === "string" || !boards?.[Symbol.iterator]) {
    throw new TypeError(
      "boards must be an array or another iterable of boards; for the text of a file, use read",
    );
  }
  const all: unknown[] = Array.isArray(boards) ? boards : [...boards];
  return withCall(options, ["require", "budget"], (call) => {
    const table: types.Results = JSON.parse(statusTable());
    const results: types.Results = { status: new Array(all.length), passed: new Array(all.length) };
    all.some((board) => give(call, board).settlesZero());
    for (let first = 0; first < all.length; first += SLICE) {
      const bytes = pack(all.slice(first, first + SLICE));
      call.checkPacked(bytes).forEach((code, at) => {
        const status = table.status[code];
        const alone = status === undefined || status === "malformed";
        const verdict = alone ? checkAlone(call, all[first + at]) : { status, passed: !!table.passed[code] };
        results.status[first + at] = verdict.status;
        results.passed[first + at] = verdict.passed;
      });
    }
    return results;
  });
}

function checkAlone(call: Call, board: unknown): types.Report {
  return JSON.parse(give(call, board).check());
}

/**
 * Judges an answer by the rules. It may be a board, a model's whole reply with a board or moves, or chat messages.
 * No reply throws. If the puzzle has something unchecked, the answer is compared with `key`, or else with its own stored solution.
 */
export function score<const B extends types.Board, const R extends types.Rules>(
  puzzle: SpeltBoard<B>,
  reply: types.Board | types.Message | readonly types.Message[],
  options: types.ScoreOptions<R> = {},
): types.Score {
  const names = ["key", "answerTokens", "budget"];
  const job = (call: Call): string => {
    for (const [place, value] of [puzzle, reply, options?.key].entries()) give(call, value, place);
    return call.score();
  };
  return JSON.parse(withCall(options, names, job));
}

/** The number of solutions, or `limit` if there are more. Throws if the board is malformed or undecided. */
export function countSolutions<const B extends types.Board, const R extends types.Rules>(
  board: SpeltBoard<B>,
  options: types.CountOptions<R>,
): number {
  return withCall(options ?? {}, ["limit", "budget"], (call) => give(call, board).countSolutions());
}

/** A line that is equal for two boards exactly when they are equivalent. Throws above 9x9, or if it is malformed. */
export function canonical<const B extends types.Board, const R extends types.Rules>(
  board: SpeltBoard<B>,
  options: types.BoardOptions<R> = {},
): string {
  return withCall(options, [], (call) => give(call, board).canonical());
}

/** The records of a file's text or bytes. After them it throws, if anything in the file was not read. */
export function* read<const R extends types.Rules>(
  file: string | ArrayBufferView | ArrayBuffer,
  options: types.ReadOptions<R> = {},
): Generator<types.FileRecord, void, undefined> {
  const bytes = bytesOf(file);
  const names = [
    "input",
    "symbols",
    "puzzleColumn",
    "answerColumn",
    "keyColumn",
    "idColumn",
    "regionsColumn",
    "answerTokens",
  ];
  const call = begin(options, names);
  try {
    call.open(bytes);
    for (let records = call.nextRecords(); records; records = call.nextRecords()) {
      passOnWarnings(call, options);
      yield* JSON.parse(records).records;
    }
  } finally {
    call.free();
  }
}

function bytesOf(file: unknown): Uint8Array {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  throw new TypeError("read takes a file's text or bytes");
}
