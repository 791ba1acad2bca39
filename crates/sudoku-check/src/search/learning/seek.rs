//! The search for solutions with wanted candidates. The first guess is always one of those, so it ends in a solution
//! or in a lesson that rules the candidate out, and all lessons serve for the next one.

use super::cover::Cover;
use super::trail::Literal;
use super::{Solver, WORK_PER_STEP};
use crate::Board;
use crate::search::{Candidates, OutOfBudget, spend};
use crate::workers::Crew;

/// Later guesses are wanted candidates too, until there have been this many contradictions since the last solution.
const MAX_SETBACKS: u32 = 32;

/// Notes solutions until no other has a wanted candidate.
pub(in crate::search) fn seek(
    board: &Board,
    budget: &mut u64,
    crew: Crew,
    known: &mut Candidates,
) -> Result<(), OutOfBudget> {
    let mut solver = Solver::new(Cover::of(board));
    if !solver.place_singles() {
        return Ok(());
    }
    let mut setbacks = 0;
    loop {
        match solver.propagate() {
            Err(_) if solver.trail.level() == 0 => return Ok(()),
            Err(false_clause) => {
                solver.learn(false_clause);
                setbacks += 1;
                continue;
            }
            Ok(()) if solver.patience == 0 => {
                solver.restart();
                crew.note_left(*budget);
            }
            Ok(()) => {}
        }
        let cells = solver.trail.cover.cells();
        let wanted = cells.iter().zip(known.wanted()).map(|(live, wanted)| live & wanted).enumerate();
        let mut wanted = wanted.filter(|&(_, digits)| digits != 0);
        let is_first = solver.trail.level() == 0;
        if is_first && wanted.clone().next().is_none() {
            return Ok(());
        }
        let is_open = |&(cell, _): &(usize, u32)| !cells[cell].is_power_of_two();
        let aim = match is_first {
            true => wanted.find(is_open),
            false if setbacks < MAX_SETBACKS => {
                wanted.filter(is_open).min_by_key(|&(cell, _)| cells[cell].count_ones())
            }
            false => None,
        };
        solver.work += cells.len() as u64;
        let aim = aim.and_then(|(cell, digits)| solver.trail.cover.members(cell, digits).next());
        if let Some(candidate) = aim.or_else(|| solver.guesses.best(&solver.trail, &mut solver.work)) {
            spend(budget, 1 + std::mem::take(&mut solver.work) / WORK_PER_STEP)?;
            solver.trail.guess(Literal::placed(candidate));
        } else {
            known.note(&solver.trail.cover.values());
            solver.trail.undo_to(0);
            setbacks = 0;
        }
    }
}
