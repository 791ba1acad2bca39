//! The learned clauses. Each watches its first two literals, and is looked at only when one of them turns false.

use super::trail::{Literal, Reason, Trail};

/// How many clauses are kept at first, and how many more after each pruning.
const FIRST_LIMIT: usize = 2000;
const LIMIT_GROWTH: usize = 300;

struct Clause {
    literals: Box<[Literal]>,
    /// How many levels it spanned when it was learned. The fewer, the more useful it tends to be.
    glue: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that holds, the clause need not be read.
    blocker: Literal,
}

#[derive(Default)]
pub(super) struct Clauses {
    clauses: Vec<Clause>,
    /// By literal. Empty until the first clause, as most boards need none.
    watches: Vec<Vec<Watch>>,
    prunings: usize,
}

impl Clauses {
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.clauses[clause as usize].literals
    }

    /// Adds a clause whose literals are false but for the first, which is open, and makes that one hold. The
    /// second must be the latest of the others.
    pub fn learn(&mut self, literals: Vec<Literal>, glue: usize, trail: &mut Trail) {
        self.watches.resize_with(2 * trail.cover.candidates.len(), Vec::new);
        trail.push(literals[0], Reason::Clause(self.clauses.len() as u32));
        self.add(Clause { literals: literals.into(), glue });
    }

    fn add(&mut self, added: Clause) {
        let clause = self.clauses.len() as u32;
        if let [first, second, ..] = *added.literals {
            self.watches[first.index()].push(Watch { clause, blocker: second });
            self.watches[second.index()].push(Watch { clause, blocker: first });
        }
        self.clauses.push(added);
    }

    /// Forgets the less useful half, if there are many. That renumbers the clauses, so the trail forgets its
    /// reasons too: no level that is on it may be analysed afterwards.
    pub fn prune(&mut self, trail: &mut Trail) {
        if self.clauses.len() < FIRST_LIMIT + self.prunings * LIMIT_GROWTH {
            return;
        }
        self.prunings += 1;
        trail.reasons.fill(Reason::Assumed);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut clauses = std::mem::take(&mut self.clauses);
        // Among equals, the newer stay.
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(clauses.len() / 2);
        clauses.into_iter().rev().for_each(|clause| self.add(clause));
    }

    /// Draws what a new literal means for the clauses. A contradiction comes back as a false clause.
    pub fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        work: &mut u64,
    ) -> Result<(), Vec<Literal>> {
        let falsified = !literal;
        let Some(watches) = self.watches.get_mut(falsified.index()).filter(|watches| !watches.is_empty())
        else {
            return Ok(());
        };
        let mut watches = std::mem::take(watches);
        let mut outcome = Ok(());
        *work += watches.len() as u64;
        watches.retain_mut(|watch| {
            if trail.holds(watch.blocker) || outcome.is_err() {
                return true;
            }
            *work += 8;
            let literals = &mut self.clauses[watch.clause as usize].literals;
            if literals[0] == falsified {
                literals.swap(0, 1);
            }
            watch.blocker = literals[0];
            if trail.holds(literals[0]) {
                return true;
            }
            if let Some(open) = literals[2..].iter().position(|&other| !trail.holds(!other)) {
                literals.swap(1, open + 2);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            if trail.holds(!literals[0]) {
                outcome = Err(literals.to_vec());
            } else {
                trail.push(literals[0], Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        outcome
    }
}
