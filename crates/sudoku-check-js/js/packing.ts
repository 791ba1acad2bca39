// The fast path: plain 9x9 boards as one byte a cell, which the engine takes many at a time.

import { isList } from "./values.js";

const SIDE = 9;
const CELLS = SIDE * SIDE;
/** A byte that is no cell. The engine calls its board malformed, and the board is then read the slow way. */
const NO_CELL = 0;
const ZERO = "0".charCodeAt(0);

/** The character of a cell that is one character, or a number from 0 to 9. */
function byteOf(cell: unknown): number {
  if (typeof cell === "string") return cell.length === 1 ? Math.min(cell.charCodeAt(0), 255) : NO_CELL;
  return typeof cell === "number" && cell === (cell & 15) && cell <= SIDE ? ZERO + cell : NO_CELL;
}

/** The boards end to end. */
export function pack(boards: unknown[]): Uint8Array {
  const bytes = new Uint8Array(boards.length * CELLS);
  // Lines are copied in one go. They only all fit if no character takes a second byte.
  const areLines = boards.every((board) => typeof board === "string" && board.length === CELLS);
  if (areLines && new TextEncoder().encodeInto(boards.join(""), bytes).read === bytes.length) return bytes;
  bytes.fill(NO_CELL);
  for (const [at, board] of boards.entries()) packBoard(board, bytes, at * CELLS);
  return bytes;
}

function packBoard(board: unknown, bytes: Uint8Array, start: number): void {
  if (isList(board) && board.length === SIDE) {
    for (let row = 0; row < SIDE; row++) packCells(board[row], SIDE, bytes, start + row * SIDE);
  } else {
    packCells(board, CELLS, bytes, start);
  }
}

function packCells(cells: unknown, count: number, bytes: Uint8Array, start: number): void {
  if (typeof cells === "string" && cells.length === count) {
    for (let at = 0; at < count; at++) bytes[start + at] = Math.min(cells.charCodeAt(at), 255);
  } else if (isList(cells) && cells.length === count) {
    for (let at = 0; at < count; at++) bytes[start + at] = byteOf(cells[at]);
  }
}
