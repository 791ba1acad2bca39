//! Conflict-driven clause learning, for boards of side 10 and up, where plain backtracking can take for ever.
//!
//! The rules are never written out as clauses: [`cover`] keeps them as one word a group. Each contradiction
//! teaches a clause ([`analysis`], [`clauses`]) and draws the next guesses towards its candidates ([`guesses`]).
//! [`matching`]
//! catches the shortages of places that clauses are bad at.
//!
//! After a solution the last guess is reversed, and the levels up to there become a floor that restarts and
//! backjumps stay above (Gebser, Kaufmann, Neumann and Schaub, "Conflict-driven answer set enumeration"). So no
//! solution comes twice, and counting them takes no memory.

mod analysis;
mod clauses;
mod cover;
mod guesses;
mod matching;
mod seek;
#[cfg(test)]
mod tests;
mod trail;

use self::analysis::analyse;
use self::clauses::Clauses;
use self::cover::Cover;
use self::guesses::Guesses;
use self::matching::Matchings;
pub(super) use self::seek::seek;
use self::trail::{Literal, Trail};
use super::{Found, OutOfBudget, spend};
use crate::Board;
use crate::workers::Crew;

/// The work that costs one step of the budget, which makes a step about as long as a guess on a 9x9 board.
const WORK_PER_STEP: u64 = 128;

/// Runs between restarts last this many contradictions, times 1, 2, 1, 4, 1, 2, 1, 8 and so on.
const RESTART_UNIT: u64 = 100;

pub(super) fn solve(
    board: &Board,
    budget: &mut u64,
    crew: Crew,
    found: Found<'_>,
) -> Result<(), OutOfBudget> {
    let mut solver = Solver::new(Cover::of(board));
    let outcome = solver.search(budget, crew, found);
    *budget = budget.saturating_sub(solver.work / WORK_PER_STEP);
    outcome
}

struct Solver {
    trail: Trail,
    clauses: Clauses,
    matchings: Matchings,
    guesses: Guesses,
    /// The level of the last reversed guess.
    floor: usize,
    /// Roughly the words read since the budget was last charged.
    work: u64,
    /// Scratch space for [`analyse`].
    seen: Vec<bool>,
    restarts: u64,
    /// The contradictions that are left before the next restart.
    patience: u64,
}

impl Solver {
    fn new(cover: Cover) -> Self {
        let (count, groups) = (cover.candidates.len(), cover.live.len());
        Self {
            matchings: Matchings::new(cover.side),
            trail: Trail::new(cover),
            clauses: Clauses::default(),
            floor: 0,
            work: 8 * (count + groups) as u64,
            seen: vec![false; count],
            guesses: Guesses::new(count),
            restarts: 0,
            patience: RESTART_UNIT,
        }
    }

    fn search(&mut self, budget: &mut u64, crew: Crew, found: Found<'_>) -> Result<(), OutOfBudget> {
        if !self.place_singles() {
            return Ok(());
        }
        loop {
            match self.propagate() {
                Err(false_clause) if self.trail.level() > self.floor => {
                    self.learn(false_clause);
                    continue;
                }
                Err(_) => {}
                Ok(()) => {
                    if self.patience == 0 {
                        self.restart();
                        crew.note_left(*budget);
                    }
                    if let Some(candidate) = self.guesses.best(&self.trail, &mut self.work) {
                        spend(budget, 1 + std::mem::take(&mut self.work) / WORK_PER_STEP)?;
                        self.trail.guess(Literal::placed(candidate));
                        continue;
                    }
                    if found(&self.trail.cover.values()).is_break() {
                        return Ok(());
                    }
                }
            }
            if !self.reverse_last_guess() {
                return Ok(());
            }
        }
    }

    /// Places the candidate of each group that has only one. Returns false if a group has none.
    fn place_singles(&mut self) -> bool {
        (0..self.trail.cover.live.len()).all(|group| self.trail.place_last_of(group).is_ok())
    }

    /// Draws every consequence of the trail. A contradiction comes back as a false clause.
    fn propagate(&mut self) -> Result<(), Vec<Literal>> {
        while let Some(&literal) = self.trail.literals.get(self.trail.propagated) {
            self.trail.propagated += 1;
            self.work += 12;
            self.trail.propagate(literal)?;
            self.clauses.propagate(literal, &mut self.trail, &mut self.work)?;
        }
        self.work += self.trail.cover.live.len() as u64;
        self.matchings.check(&self.trail.cover)
    }

    fn learn(&mut self, false_clause: Vec<Literal>) {
        let lesson = analyse(false_clause, &self.trail, &self.clauses, &mut self.seen);
        self.work += 8 * lesson.involved.len() as u64;
        self.guesses.favour(&lesson.involved);
        self.patience = self.patience.saturating_sub(1);
        let level = lesson.clause.get(1).map_or(0, |&literal| self.trail.level_of(literal));
        self.trail.undo_to(level.max(self.floor));
        self.clauses.learn(lesson.clause, lesson.glue, &mut self.trail);
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.patience = RESTART_UNIT << (self.restarts + 1).trailing_zeros();
        self.trail.undo_to(self.floor);
        self.clauses.prune(&mut self.trail);
    }

    /// Moves on from a branch that is exhausted. Returns false if it was the last.
    fn reverse_last_guess(&mut self) -> bool {
        // Guesses place a candidate, so those that rule one out are reversed already.
        let Some(level) = (1..=self.trail.level()).rfind(|&level| self.trail.guess_at(level).is_placed())
        else {
            return false;
        };
        let guess = self.trail.guess_at(level);
        self.trail.undo_to(level - 1);
        self.trail.guess(!guess);
        self.floor = level;
        true
    }
}
