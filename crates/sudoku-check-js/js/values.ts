// JavaScript values, handed to the engine piece by piece. What they mean as a board is for the engine to say.

import type { Call } from "../generated/engine.js";
import type { FileRecord } from "./types.js";

/** A value may hold itself. */
const DEEPEST = 64;
/** What is read of a chat message, or a part of one, that is an instance of a class. These may be getters. */
const MESSAGE_KEYS = ["role", "type", "content", "text"];

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Hands over the argument at this place. The first is a puzzle, and any other is a board or a reply. */
export function give(call: Call, value: unknown, place = 0): Call {
  if (typeof value === "string") call.text(value);
  else if (value === null || value === undefined) call.number(undefined);
  else if (typeof value !== "object") call.fail(place, `expected text or an array, not a ${typeof value}`);
  else giveObject(call, value, place);
  return call;
}

function giveObject(call: Call, value: object, place: number): void {
  try {
    const { index, message } = value as Partial<FileRecord>;
    // A record from `read` leaves out what is malformed, so the rest of it must not pass.
    if (typeof index === "number" && typeof message === "string") call.fail(place, message);
    else push(call, value, place > 0, 0);
  } catch (error) {
    call.fail(place, `it could not be read (${error instanceof Error ? error.message : typeof error})`);
  }
}

function push(call: Call, value: unknown, isReply: boolean, depth: number): void {
  if (typeof value === "number" || typeof value === "bigint") call.number(Number(value));
  else if (typeof value === "string" || typeof value === "boolean") call.text(String(value));
  else if (value === null || value === undefined) call.number(undefined);
  else if (typeof value !== "object") call.text(typeof value);
  else if (depth >= DEEPEST) throw new Error("it is nested too deeply, or holds itself");
  else if (isList(value)) pushList(call, value, isReply, depth + 1);
  else pushObject(call, value as Record<string, unknown>, isReply, depth + 1);
}

function pushList(call: Call, list: ArrayLike<unknown>, isReply: boolean, depth: number): void {
  const { length } = list;
  for (let at = 0; at < length; at++) {
    const item = list[at];
    if (typeof item === "function" || typeof item === "symbol") throw new Error(`it holds a ${typeof item}`);
    push(call, item, isReply, depth);
  }
  call.list(length);
}

function pushObject(call: Call, object: Record<string, unknown>, isReply: boolean, depth: number): void {
  const isMessage = isReply && object.constructor !== Object && ("content" in object || "text" in object);
  if (isMessage || typeof object.toJSON !== "function") {
    const keys = (isMessage ? MESSAGE_KEYS : Object.keys(object)).filter((key) => object[key] !== undefined);
    for (const key of keys) push(call, object[key], isReply, depth);
    call.object(keys);
  } else {
    push(call, object.toJSON(), isReply, depth);
  }
}
