//! A puzzle as it was read, with no verdict. All of this reads back.

use sudoku_check::{Board, Grid, Shape};
use sudoku_check_read::{Record, Unchecked};

use super::{Object, Slot, symbol_of};
use crate::Found;

/// A board on one line: its cells, or JSON if it has rules or another grid. Canonical forms are stored so.
pub fn one_line(board: &Board) -> String {
    if board.is_classic() {
        board.to_string()
    } else {
        Object::string(|object| put_puzzle(board, &[], object))
    }
}

/// A record on one line that reads back as the same: its board, then a comma and its answer, or JSON if there is more
/// to it. A malformed answer or key is left empty, and a malformed board has no line.
pub fn line_of(record: &Record) -> Option<String> {
    let (board, cells) = (record.board().ok()?, |found: Found<'_>| found.map(cells_of).unwrap_or_default());
    let (answer, key, shape) = (record.answer().map(cells), record.key().map(cells), board.shape());
    // The reader would have to guess the alphabet of a large board with few givens or no digit up to 9, and with none
    // above 9 whether it is a sheet.
    let digits = || board.values().iter().filter(|value| (1..=9).contains(*value)).count();
    let is_bare = board.is_classic()
        && Shape::for_side(shape.side()) == Ok(shape)
        && (shape.side() <= 9 || (digits() + 1..4 * digits()).contains(&board.givens().count()));
    // Of two boards on a line, the one with blanks is the puzzle, and the other must be full or keep its givens.
    let is_told_apart = |answer: &Board| {
        let keeps = || board.givens().all(|(cell, digit)| answer.get(cell) == Some(digit));
        !board.is_full() && (answer.is_full() || keeps())
    };
    let is_bare = is_bare && record.answer().is_none_or(|answer| answer.is_ok_and(is_told_apart));
    Some(match is_bare && key.is_none() && record.unchecked().is_empty() {
        true => answer.map_or_else(|| cells_of(board), |answer| cells_of(board) + "," + &answer),
        false => Object::string(|object| {
            put_puzzle(board, record.unchecked(), object.put("type", "board"));
            object.put_some("answer", answer).put_some("key", key);
        }),
    })
}

/// What a board displays as, several times as fast.
fn cells_of(board: &Board) -> String {
    if !board.is_classic() {
        return board.to_string();
    }
    String::from_utf8(board.values().iter().map(|&value| symbol_of(value)).collect()).unwrap_or_default()
}

pub(crate) fn put_puzzle(board: &Board, unchecked: &[Unchecked], object: &mut Object<'_>) {
    object.put_slot("board", Some(board), Slot::Board);
    if board.grid() != Shape::CLASSIC.into() {
        put_grid(board.grid(), object);
    }
    object.put_any("rules", board.rules()).put_any("unchecked", unchecked);
}

/// Adds the keys for what the reader would not take for granted.
fn put_grid(grid: Grid, object: &mut Object<'_>) {
    let (rows, columns) = (grid.rows(), grid.columns());
    let [lowest, highest] = [grid.lowest(), grid.highest()].map(|digit| usize::from(digit.get()));
    if rows != columns || grid.is_sheet() {
        object.put("rows", rows).put("columns", columns);
    }
    // Boxes of another size would be passed over, were the grid not stated.
    let has_usual_digits = (lowest, highest) == (1, if grid.is_sheet() { 9 } else { rows.max(columns) });
    if !has_usual_digits || rows == columns && grid.shape().side() != grid.digit_count() {
        object.put("digits", &[lowest, highest][..]);
    }
    if Grid::new(rows, columns, lowest..=highest) != Ok(grid) {
        object.put("box", grid.shape().to_string());
    }
}

/// A board with its rules and what is unchecked, in a text that does not depend on the order of the rules.
pub(crate) fn sorted_line(board: Board, unchecked: &[Unchecked]) -> String {
    Object::string(|object| put_puzzle(&board.with_sorted_rules(), unchecked, object))
}
