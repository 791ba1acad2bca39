//! The single digits that would leave a board with one solution, found by trying each.

use std::collections::HashSet;

use super::Repair;
use crate::search::{Candidates, Options, Search, with};
use crate::{Board, Cell, Digit, OutOfBudget};

/// The changes of one given that leave an unsolvable board with one solution. Only a suspect can be changed so.
pub(super) fn changes(
    search: &mut Search,
    board: &Board,
    suspects: &[Cell],
) -> Result<Vec<Repair>, OutOfBudget> {
    if has_digits_to_trade(board) {
        return Ok(Vec::new());
    }
    let options = Options::of(board);
    let changes =
        suspects.iter().flat_map(|&cell| options.alternatives(cell).map(move |digit| (cell, digit)));
    // A solution after any change differs from the givens only in the cell that was changed, so all can be pooled.
    settling(search, board, changes, &mut Candidates::of(board, &[]))
}

/// The added givens that, each alone, leave an ambiguous board with one solution, given what is known of it.
pub(super) fn completions(search: &mut Search, known: &mut Candidates) -> Result<Vec<Repair>, OutOfBudget> {
    let board = known.narrowed();
    if has_digits_to_trade(&board) {
        return Ok(Vec::new());
    }
    let options = Options::of(&board);
    let blanks = board.shape().cells().filter(|&cell| board.get(cell).is_none());
    let additions = blanks.flat_map(|cell| options.alternatives(cell).map(move |digit| (cell, digit)));
    let additions: Vec<_> = additions.filter(|&(cell, digit)| known.is_possible(cell, digit)).collect();
    settling(search, &board, additions.into_iter(), known)
}

/// Whether two digits stay unused whatever digit is written. They can trade places in any solution, unless a rule
/// tells them apart.
fn has_digits_to_trade(board: &Board) -> bool {
    let used: HashSet<Digit> = board.givens().map(|(_, digit)| digit).collect();
    board.rules().is_empty() && used.len() + 3 <= board.shape().side()
}

/// Those of the edits that, each alone, leave the board with one solution. One that two solutions have does not.
fn settling(
    search: &mut Search,
    board: &Board,
    edits: impl Iterator<Item = (Cell, Digit)>,
    known: &mut Candidates,
) -> Result<Vec<Repair>, OutOfBudget> {
    let mut repairs = Vec::new();
    for (cell, digit) in edits {
        if !known.is_seen_twice(cell, digit)
            && search.visit(&with(board, cell, Some(digit)), 2, |solution| known.note(solution))? == 1
        {
            repairs.push(Repair { cell, digit });
        }
    }
    Ok(repairs)
}
