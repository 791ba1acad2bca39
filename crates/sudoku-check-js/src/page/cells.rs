//! A board's cells as the page has them: numbered row by row, and in a link a character each.

use sudoku_check::{Board, Cell, Digit};
use sudoku_check_report::json::Object;
use sudoku_check_report::{Figure, Symbols};

pub fn number(board: &Board, cell: Cell) -> usize {
    cell.row() * board.shape().side() + cell.column()
}

/// Puts the keys of a `Grid`.
pub fn put_grid(board: &Board, symbols: &Symbols, object: &mut Object<'_>) {
    let side = board.shape().side();
    let symbols = Vec::from_iter((1..).map_while(Digit::new).take(side).map(|digit| symbols.spell(digit)));
    object.put("rows", side).put("columns", side).put("symbols", &symbols[..]).put("gaps", &[0_usize; 0][..]);
}

/// Each cell's value: its digit's place among the symbols, from 1, or 0.
pub fn values(board: &Board) -> Vec<u8> {
    board.values().into()
}

/// The same grid and rules with no digit.
pub fn blank(board: &Board) -> Board {
    let empty = Board::empty(board.shape());
    empty.clone().with_rules_of(board).unwrap_or(empty)
}

/// The lines and clues as SVG, with these rules marked as at fault.
pub fn drawing(puzzle: &Board, faults: &[usize]) -> String {
    Figure::new(&blank(puzzle), &Symbols::default()).marking_rules(faults.iter().copied()).svg()
}

/// The values as a link has them: each a number in base 36, or a dot.
pub fn spelled(board: &Board) -> String {
    let character = |value: u8| char::from_digit(value.into(), 36).filter(|_| value > 0).unwrap_or('.');
    values(board).into_iter().map(character).collect()
}

/// The board with its blanks filled from such a text, if that fits.
pub fn filled(mut board: Board, spelled: &str) -> Option<Board> {
    let mut cells = board.shape().cells();
    for character in spelled.chars() {
        let cell = cells.next()?;
        if character != '.' && board.get(cell).is_none() {
            board.set(cell, Some(Digit::new(character.to_digit(36)? as u8)?)).ok()?;
        }
    }
    Some(board)
}
