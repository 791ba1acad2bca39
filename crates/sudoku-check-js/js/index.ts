/// <reference lib="es2020" preserve="true" />

export { canonical, check, checkMany, countSolutions, read, score } from "./checks.js";
export { isValidSudokuBoard } from "./drop-in.js";
export type { RuleName } from "./rule-names.js";
export type * from "./types.js";
