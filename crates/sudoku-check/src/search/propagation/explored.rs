//! The parts of the tree of guesses that the search has been through.
//!
//! The path to where a run ended says it all: each digit that was ruled out on the way stays ruled out, given the
//! guesses before it (Lecoutre, Sais, Tabary and Vidal, "Nogood recording from restarts").

use super::branching::Guess;
use super::grid::{Contradiction, Grid, Outcome};

#[derive(Clone, Copy)]
enum Step {
    Assumed(Guess),
    RuledOut(Guess),
}

impl Step {
    fn assumed(&self) -> Option<Guess> {
        if let Self::Assumed(guess) = *self { Some(guess) } else { None }
    }
}

#[derive(Clone, Default)]
pub(super) struct Explored {
    /// The path of this run.
    path: Vec<Step>,
    /// The paths at which the earlier runs ended. Runs grow longer, so they are few.
    ended: Vec<Vec<Step>>,
}

impl Explored {
    pub fn assume(&mut self, guess: Guess) {
        self.path.push(Step::Assumed(guess));
    }

    pub fn rule_out(&mut self, guess: Guess) {
        self.path.push(Step::RuledOut(guess));
    }

    /// Takes back the last guess, and what was ruled out under it.
    pub fn retract(&mut self) -> Option<Guess> {
        loop {
            if let Step::Assumed(guess) = self.path.pop()? {
                return Some(guess);
            }
        }
    }

    /// The last guess, if nothing has been ruled out under it.
    pub fn fresh_guess(&self) -> Option<Guess> {
        self.path.last().and_then(Step::assumed)
    }

    pub fn last_cell(&self) -> Option<usize> {
        self.path.last().map(|(Step::Assumed(guess) | Step::RuledOut(guess))| guess.cell)
    }

    pub fn first_guess(&self) -> Option<Guess> {
        self.path.iter().find_map(Step::assumed)
    }

    /// The path now starts after its first guess, which is never taken back.
    pub fn forget_first_guess(&mut self) {
        let first = self.path.iter().position(|step| matches!(step, Step::Assumed(_)));
        self.path.drain(..first.map_or(0, |first| first + 1));
    }

    pub fn earlier_runs(&self) -> Self {
        Self { path: Vec::new(), ended: self.ended.clone() }
    }

    pub fn end_run(&mut self) {
        self.ended.push(std::mem::take(&mut self.path));
    }

    /// Draws the consequences of the rules, and of what the earlier runs have ruled out.
    pub fn propagate<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        loop {
            grid.propagate()?;
            let mut has_changed = false;
            for path in &self.ended {
                has_changed |= follow(path, grid)?;
            }
            if !has_changed {
                return Ok(());
            }
        }
    }
}

/// Rules out what a path did, as far as the grid has its guesses. Returns whether that changed the grid.
fn follow<const W: usize>(path: &[Step], grid: &mut Grid<'_, W>) -> Result<bool, Contradiction> {
    let mut has_changed = false;
    for &step in path {
        match step {
            Step::Assumed(guess) if grid.domain(guess.cell) != guess.digits => break,
            Step::RuledOut(guess) if grid.domain(guess.cell) & guess.digits != 0 => {
                grid.keep(guess.cell, !guess.digits)?;
                has_changed = true;
            }
            _ => {}
        }
    }
    Ok(has_changed)
}
