//! The search for a short [`Reason`].
//!
//! The **support** of a step is the steps that it rests on, and itself. Forced digits are written in the order of
//! the size of their supports, as in Dijkstra's search, until the smallest support is that of a dead end. That
//! support is the chain.
//!
//! ```text
//! r1c3=1 (the entry) --> r2c7=4 {r2c7} --> r5c7=6 {r2c7, r5c7} --> column 8 has no place for a 6 {r2c7, r5c7}
//!                    \-> r9c3=2 {r9c3}, which is written and not needed
//! ```
//!
//! Supports overlap, so the smallest for each step need not add up to the smallest for the dead end, and a digit
//! that is written strikes others that could have been steps. So the search is run again without each step of the
//! chain, for as long as that shortens it.

mod frame;
mod sheet;

use self::frame::Frame;
use self::sheet::Sheet;
use crate::search::Search;
use crate::{Board, DeadEnd, Grid, OutOfBudget, Reason};

/// A longer chain loses its needless steps, but no other is looked for. That takes long, and would help nobody.
const READABLE: usize = 16;

/// A chain of forced digits from the board's own to a dead end, if there is any.
pub(super) fn reason(search: &mut Search, board: &Board) -> Result<Option<Reason>, OutOfBudget> {
    if let Some(dead_end) = clash(board) {
        return Ok(Some(Reason { steps: Vec::new(), dead_end, dead_end_rules: Vec::new() }));
    }
    match board.all_values().len() {
        ..=256 => shortest::<4>(search, board),
        _ => shortest::<{ Grid::MAX_CELLS / 64 }>(search, board),
    }
}

/// A support is a set of `W` words.
fn shortest<const W: usize>(search: &mut Search, board: &Board) -> Result<Option<Reason>, OutOfBudget> {
    let frame = Frame::of(board);
    let start = Sheet::<W>::new(search, &frame, board)?;
    let Some(mut best) = start.clone().run(search, usize::MAX, |_| true)? else { return Ok(None) };
    while let Some(shorter) = shorter(search, &start, &best)? {
        best = shorter;
    }
    Ok(Some(best))
}

fn clash(board: &Board) -> Option<DeadEnd> {
    if board.is_valid() {
        return None;
    }
    let repeat = board.first_conflict().map(|it| DeadEnd::Repeat { unit: it.unit(), digit: it.digit() });
    repeat.or_else(|| board.violations().first().map(|it| DeadEnd::Broken { rule: it.rule() }))
}

/// A chain that does without a step of this one, and is shorter.
///
/// It first takes only the other steps of this one, which is quicker. If that fails for each, none is needless, as a
/// digit that is struck stays struck when more is written.
fn shorter<const W: usize>(
    search: &mut Search,
    start: &Sheet<'_, W>,
    chain: &Reason,
) -> Result<Option<Reason>, OutOfBudget> {
    let steps: Vec<_> = chain.steps.iter().map(|step| (step.cell, step.digit)).collect();
    for takes_any in [false].into_iter().chain((steps.len() <= READABLE).then_some(true)) {
        for &dropped in &steps {
            let is_allowed = |step| step != dropped && (takes_any || steps.contains(&step));
            if let Some(found) = start.clone().run(search, steps.len() - 1, is_allowed)? {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}
