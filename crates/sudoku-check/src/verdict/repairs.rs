//! The single digits that would leave a board with one solution.

use std::collections::HashSet;

use super::Repair;
use crate::search::{Candidates, Options, Question, Search, with};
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
    // A digit that two solutions have in a cell settles nothing there. Those of all the changes can be pooled, as each
    // differs from the givens only in the cell that was changed.
    let (mut known, mut repairs) = (Candidates::of(board, &[]), Vec::new());
    for &cell in suspects {
        for digit in options.alternatives(cell) {
            if !known.is_seen_twice(cell, digit)
                && search.visit(&with(board, cell, Some(digit)), 2, |solution| known.note(solution))? == 1
            {
                repairs.push(Repair { cell, digit });
            }
        }
    }
    Ok(repairs)
}

/// The added givens that, each alone, leave an ambiguous board with one solution, given what is known of it.
pub(super) fn completions(
    search: &mut Search,
    board: &Board,
    known: &mut Candidates,
) -> Result<Vec<Repair>, OutOfBudget> {
    if has_digits_to_trade(board) {
        return Ok(Vec::new());
    }
    known.settle(search, Question::WhichAreRare)?;
    Ok(known.rare().map(|(cell, digit)| Repair { cell, digit }).collect())
}

/// Whether two digits stay unused whatever digit is written. They can trade places in any solution, unless a rule
/// tells them apart.
fn has_digits_to_trade(board: &Board) -> bool {
    let used: HashSet<Digit> = board.givens().map(|(_, digit)| digit).collect();
    board.is_classic() && used.len() + 3 <= board.shape().side()
}
