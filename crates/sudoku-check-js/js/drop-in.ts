// The one check that is not the engine's, so that a bundle that needs nothing else leaves the engine out. The tests
// hold the two to the same verdicts.

const SIDE = 9;
const BOX = 3;
const ZERO = "0".charCodeAt(0);

/**
 * Whether a 9x9 board repeats no digit in a row, column or box: a drop-in for LeetCode's "Valid Sudoku".
 * A cell is "." or one of 1-9, as a string or a number. Any other cell, or another size, throws.
 */
export function isValidSudokuBoard(board: ArrayLike<ArrayLike<string | number>>): boolean {
  if (board?.length !== SIDE) throw new Error("Number of rows must be 9.");
  // A bit for each digit that has been seen, in each column and then in each box.
  const seen = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  let repeats = 0;
  for (let row = 0; row < SIDE; row++) {
    const cells = board[row];
    if (cells?.length !== SIDE) throw new Error("Number of columns must be 9.");
    let inRow = 0;
    for (let column = 0; column < SIDE; column++) {
      const cell = cells[column];
      if (cell === ".") continue;
      const bit = 1 << digitOf(cell, row, column);
      const box = SIDE + row - (row % BOX) + Math.floor(column / BOX);
      const [inColumn, inBox] = [seen[column] ?? 0, seen[box] ?? 0];
      repeats |= (inRow | inColumn | inBox) & bit;
      inRow |= bit;
      seen[column] = inColumn | bit;
      seen[box] = inBox | bit;
    }
  }
  return repeats === 0;
}

function digitOf(cell: unknown, row: number, column: number): number {
  const digit = typeof cell === "string" && cell.length === 1 ? cell.charCodeAt(0) - ZERO : cell;
  if (typeof digit === "number" && Number.isInteger(digit) && digit >= 1 && digit <= SIDE) return digit;
  const found = JSON.stringify(cell instanceof Object ? typeof cell : String(cell));
  throw new Error(`Cell r${row + 1}c${column + 1} must be 1-9 or ".", not ${found}.`);
}
