//! A long search as a few walks, each through its own part of the tree.
//!
//! They go in turns of a set number of steps, which the caller's threads may run at once. What they found is then
//! read, and paid for, walk by walk. So the solutions, their order and the steps are the same on any number of threads.

use super::walk::Walk;
use crate::OutOfBudget;
use crate::search::{Found, spend};
use crate::workers::{Crew, Job};

/// The most steps of a turn: some milliseconds. Turns are short in tests, so that small puzzles are shared too.
pub(super) const TURN: u64 = if cfg!(test) { 30 } else { 1 << 14 };
/// The steps that the first walk takes alone, to learn where the tree is best split.
const LONE_STEPS: u64 = if cfg!(test) { 240 } else { 1 << 15 };
/// A turn is at most this fraction of the steps so far, as those after the last solution that is wanted are lost.
const TURN_SHARE: u64 = 32;
const WALKS: usize = 4;

/// Shows `found` the solutions of a walk's tree, until it breaks.
pub(super) fn solve<const W: usize>(
    mut first: Walk<'_, W>,
    budget: &mut u64,
    crew: Crew,
    found: Found<'_>,
) -> Result<(), OutOfBudget> {
    let (whole, held_back) = (*budget, budget.saturating_sub(LONE_STEPS));
    *budget -= held_back;
    let alone = until_done(&mut first, budget, found);
    *budget += held_back;
    if alone.is_ok() || held_back == 0 {
        return alone;
    }
    let mut turns = vec![Turn::of(first)];
    while !turns.is_empty() {
        crew.note_left(*budget);
        while turns.len() < WALKS
            && let Some(largest) = turns.iter_mut().max_by_key(|turn| turn.walk.size())
            && let Some(other) = largest.walk.split()
        {
            turns.push(Turn::of(other));
        }
        let steps = ((whole - *budget) / TURN_SHARE).min(TURN);
        let mut jobs = Vec::from_iter(turns.iter_mut().map(|turn| move || turn.take(steps)));
        crew.workers.run(&mut Vec::from_iter(jobs.iter_mut().map(|job| job as Job<'_>)));
        for turn in &mut turns {
            for (steps, solution) in turn.finds.drain(..) {
                spend(budget, steps)?;
                if solution.is_some_and(|values| found(&values).is_break()) {
                    return Ok(());
                }
            }
        }
        turns.retain(|turn| !turn.is_done);
    }
    Ok(())
}

fn until_done<const W: usize>(
    walk: &mut Walk<'_, W>,
    steps: &mut u64,
    found: Found<'_>,
) -> Result<(), OutOfBudget> {
    while walk.next(steps, None)?.is_some_and(|values| found(values).is_continue()) {}
    Ok(())
}

/// A walk, and what it did in its last turn.
struct Turn<'a, const W: usize> {
    walk: Walk<'a, W>,
    /// Each solution after the steps that led to it, and last the steps that led to none.
    finds: Vec<(u64, Option<Vec<u8>>)>,
    is_done: bool,
}

impl<'a, const W: usize> Turn<'a, W> {
    fn of(walk: Walk<'a, W>) -> Self {
        Self { walk, finds: Vec::new(), is_done: false }
    }

    fn take(&mut self, mut steps: u64) {
        loop {
            let (before, next) = (steps, self.walk.next(&mut steps, None));
            self.finds.push((before - steps, next.ok().flatten().map(Vec::from)));
            if !matches!(next, Ok(Some(_))) {
                self.is_done = next.is_ok();
                return;
            }
        }
    }
}
