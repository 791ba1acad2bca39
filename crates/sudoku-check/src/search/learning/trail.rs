//! What is assumed and deduced so far, in order, and why.

use std::ops::Not;

use super::cover::Cover;
use crate::grid::ones;

/// The claim that a candidate is in the solution, or that it is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    pub fn placed(candidate: usize) -> Self {
        Self(2 * candidate as u16)
    }

    pub fn is_placed(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    /// Its place in a table with two entries a candidate.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal holds.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// It was guessed, or its reason is forgotten.
    Assumed,
    /// This other candidate of one of its groups is placed.
    Rival(Literal),
    /// The rest of this group is ruled out.
    LastOf(u16),
    /// The rest of this learned clause is false.
    Clause(u32),
}

pub(super) struct Trail {
    pub cover: Cover,
    /// The literals that hold, oldest first.
    pub literals: Vec<Literal>,
    /// How many of them have had their consequences drawn.
    pub propagated: usize,
    /// For each candidate on the trail, the number of guesses made by then.
    pub levels: Vec<u16>,
    pub reasons: Vec<Reason>,
    /// Where each guess stands in `literals`.
    guesses: Vec<usize>,
    holds: Vec<bool>,
}

impl Trail {
    pub fn new(cover: Cover) -> Self {
        let count = cover.candidates.len();
        Self {
            cover,
            literals: Vec::with_capacity(count),
            propagated: 0,
            levels: vec![0; count],
            reasons: vec![Reason::Assumed; count],
            guesses: Vec::new(),
            holds: vec![false; 2 * count],
        }
    }

    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    pub fn level_of(&self, literal: Literal) -> usize {
        self.levels[literal.candidate()].into()
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    pub fn is_open(&self, literal: Literal) -> bool {
        !self.holds(literal) && !self.holds(!literal)
    }

    /// The guess that opened a level, counted from 1.
    pub fn guess_at(&self, level: usize) -> Literal {
        self.literals[self.guesses[level - 1]]
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.push(literal, Reason::Assumed);
    }

    /// Adds a literal whose candidate is still open.
    #[inline]
    pub fn push(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.is_open(literal));
        self.holds[literal.index()] = true;
        self.levels[literal.candidate()] = self.level() as u16;
        self.reasons[literal.candidate()] = reason;
        self.literals.push(literal);
        if !literal.is_placed() {
            self.cover.toggle(literal.candidate());
        }
    }

    /// Takes back all but the first `level` guesses and what follows from them.
    pub fn undo_to(&mut self, level: usize) {
        let Some(&start) = self.guesses.get(level) else { return };
        self.guesses.truncate(level);
        self.propagated = start;
        for literal in self.literals.drain(start..) {
            self.holds[literal.index()] = false;
            if !literal.is_placed() {
                self.cover.toggle(literal.candidate());
            }
        }
    }

    /// Draws what a new literal means for its four groups. A contradiction comes back as a false clause.
    pub fn propagate(&mut self, literal: Literal) -> Result<(), Vec<Literal>> {
        for (group, bit) in self.cover.groups_of(literal.candidate()) {
            if !literal.is_placed() {
                self.place_last_of(group)?;
                continue;
            }
            for slot in ones(self.cover.live[group] & !bit) {
                let rival = Literal::placed(self.cover.member(group, slot));
                if self.holds(rival) {
                    return Err(vec![!literal, !rival]);
                }
                self.push(!rival, Reason::Rival(literal));
            }
        }
        Ok(())
    }

    /// Places a group's candidate if it has only one left, and fails if it has none.
    #[inline]
    pub fn place_last_of(&mut self, group: usize) -> Result<(), Vec<Literal>> {
        let live = self.cover.live[group];
        if live == 0 {
            return Err(self.cover.members(group, self.cover.used[group]).map(Literal::placed).collect());
        }
        if live & (live - 1) == 0 {
            let last = Literal::placed(self.cover.member(group, live.trailing_zeros() as usize));
            if !self.holds(last) {
                self.push(last, Reason::LastOf(group as u16));
            }
        }
        Ok(())
    }
}
