//! The costly evidence about the givens that it takes to leave a board only one solution. It asks the search about
//! whole boards, and assumes nothing of their rules.

use super::Repair;
use crate::search::{Search, with};
use crate::sort::sort_by_key;
use crate::{Board, Cell, OutOfBudget};

/// How many solutions are compared to choose each added given. More would seldom save one.
const SAMPLE: u64 = 256;

/// Givens that together leave an ambiguous board with one solution, none of them needless. It is one of `repairs`,
/// each of which is enough alone, if there is any.
///
/// Otherwise it adds the digit that the fewest of a sample of solutions share, until one solution is left.
pub(super) fn additions(
    search: &mut Search,
    board: &Board,
    repairs: &[Repair],
) -> Result<Vec<Repair>, OutOfBudget> {
    if let Some(&repair) = repairs.first() {
        return Ok(vec![repair]);
    }
    let (mut fuller, mut added) = (board.clone(), Vec::new());
    loop {
        let sample = search.solutions(&fuller, SAMPLE)?;
        let Some(rarest) = rarest(board, &sample).filter(|_| sample.len() > 1) else { break };
        fuller = with(&fuller, rarest.cell, Some(rarest.digit));
        added.push(rarest);
    }
    let needless = removals(search, &fuller, added.iter().map(|given| given.cell))?;
    added.retain(|given| !needless.contains(&given.cell));
    sort_by_key(&mut added, |given| given.cell);
    Ok(added)
}

/// Takes each of these givens in turn from a board with one solution, unless that lets in another, and lists those
/// that went. One pass is enough: a given that is needed stays needed when others go.
pub(super) fn removals(
    search: &mut Search,
    board: &Board,
    givens: impl Iterator<Item = Cell>,
) -> Result<Vec<Cell>, OutOfBudget> {
    let (mut board, mut removed) = (board.clone(), Vec::new());
    for given in givens {
        let thinner = with(&board, given, None);
        if search.count(&thinner, 2)? == 1 {
            board = thinner;
            removed.push(given);
        }
    }
    Ok(removed)
}

/// The first cell and digit that is in the fewest of the solutions, but in one at least.
fn rarest(board: &Board, solutions: &[Board]) -> Option<Repair> {
    let (grid, side) = (board.grid(), board.grid().digit_count());
    let mut counts = vec![0_u32; board.all_values().len() * side];
    for solution in solutions {
        for (counts, &value) in counts.chunks_mut(side).zip(solution.all_values()) {
            counts[usize::from(value) - 1] += 1;
        }
    }
    let met = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
    let (index, _) = met.min_by_key(|&(_, &count)| count)?;
    Some(Repair { cell: board.cell_at(index / side), digit: grid.digit_at(index % side) })
}
