//! The search on a board with rules: guess a digit, draw the consequences, and on a contradiction rule it out.
//!
//! ```text
//! rules --model--> peers, houses, links, propagators
//!                       |
//! givens --> grid: propagate --> contradiction: blame its cells, undo the last guess, rule that digit out
//!              ^        |
//!              +-- branching: guess among the cells most blamed of late
//! ```
//!
//! A **house** is a set of cells that holds every digit once. A cell's **peers** cannot hold its digit. The first
//! guesses are made before anything is known, so the search starts again now and then, and [`explored`] keeps it out
//! of what it has been through. No solution comes twice. With [`steering`] it finds only enough of them to show
//! which candidates the board has. A long search is shared out by [`team`].
//!
//! Branching on recent conflicts, innies and outies, combined sums and the law of leftovers are the ideas of
//! sigh's Interactive Sudoku Solver. Probing each guess, guessing a cage's total, and resting the implied sums that
//! seldom rule anything out all measured slower.

mod bits;
mod branching;
mod explored;
mod grid;
mod model;
mod propagators;
mod steering;
mod team;
mod walk;

pub(crate) use self::bits::Bits;
use self::bits::max_side;
use self::model::Model;
use self::steering::Steering;
use self::walk::Walk;
use super::{Candidates, Found, OutOfBudget, spend};
use crate::variant::Variant;
use crate::workers::Crew;

/// A board's rules, prepared for any number of searches.
pub(super) struct Solver(BySize);

enum BySize {
    Small(Model<2>),
    Medium(Model<4>),
    Large(Box<Model<{ crate::Grid::MAX_CELLS / 64 }>>),
}

impl Solver {
    pub fn new(variant: &Variant) -> Self {
        let (digits, cells) = (variant.layout.grid.digit_count(), variant.layout.cells.len());
        let fits = |words| digits <= max_side(words) && cells <= 64 * words;
        Self(match () {
            () if fits(2) => BySize::Small(Model::new(variant)),
            () if fits(4) => BySize::Medium(Model::new(variant)),
            _ => BySize::Large(Box::new(Model::new(variant))),
        })
    }

    pub fn solve(
        &self,
        givens: &[u8],
        budget: &mut u64,
        crew: Crew,
        found: Found<'_>,
    ) -> Result<(), OutOfBudget> {
        match &self.0 {
            BySize::Small(model) => team::solve(Walk::new(model, givens, None), budget, crew, found),
            BySize::Medium(model) => team::solve(Walk::new(model, givens, None), budget, crew, found),
            BySize::Large(model) => team::solve(Walk::new(model, givens, None), budget, crew, found),
        }
    }

    /// Notes solutions until no other has a wanted candidate.
    pub fn seek(
        &self,
        givens: &[u8],
        budget: &mut u64,
        crew: Crew,
        known: &mut Candidates,
    ) -> Result<(), OutOfBudget> {
        match &self.0 {
            BySize::Small(model) => seek(model, givens, budget, crew, known),
            BySize::Medium(model) => seek(model, givens, budget, crew, known),
            BySize::Large(model) => seek(model, givens, budget, crew, known),
        }
    }
}

/// One walk does it all, since each solution steers the search for the next.
fn seek<const W: usize>(
    model: &Model<W>,
    givens: &[u8],
    budget: &mut u64,
    crew: Crew,
    known: &mut Candidates,
) -> Result<(), OutOfBudget> {
    let mut steering = Steering::new(known);
    let mut walk = Walk::new(model, givens, Some(&steering));
    loop {
        let turn = team::TURN.min(*budget);
        let mut left = turn;
        let next = walk.next(&mut left, Some(&mut steering));
        spend(budget, turn - left)?;
        match next {
            Ok(Some(_)) => {}
            Ok(None) => return Ok(()),
            Err(spent) if *budget == 0 => return Err(spent),
            Err(_) => crew.note_left(*budget),
        }
    }
}
