//! The conditions on more than two cells. Each takes values from its variables that it can show to be impossible,
//! and always finds a contradiction once they are all fixed and break it.

mod automaton;
mod cage;
mod choice;
mod counts;
mod ends;
mod linear;
mod outside;
mod rank;

pub(super) use self::automaton::{Narrow, Scratch, Wide};
pub(super) use self::cage::{Cage, Family};
pub(super) use self::choice::{AnyOf, Branch, Distinct, Links};
pub(super) use self::counts::{Contains, Indexer, SameDigits, Variety};
pub(super) use self::ends::Ends;
pub(super) use self::linear::Linear;
pub(super) use self::outside::{Skyscraper, Stretches};
use super::grid::{Grid, Outcome};
use crate::variant::rank::Rank;

pub(super) enum Propagator<const W: usize> {
    Cage(Cage<W>),
    Linear(Linear),
    Contains(Contains<W>),
    SameDigits(SameDigits<W>),
    Indexer(Indexer),
    Ends(Ends),
    Stretches(Stretches),
    Skyscraper(Skyscraper),
    Variety(Variety),
    Rank(Box<Rank>),
    Narrow(Narrow),
    Wide(Wide),
    AnyOf(AnyOf<W>),
    Distinct(Distinct),
    Links(Links),
}

impl<const W: usize> Propagator<W> {
    #[inline(always)]
    pub fn run(&self, grid: &mut Grid<'_, W>) -> Outcome {
        match self {
            Self::Cage(cage) => cage.run(grid),
            Self::Linear(linear) => linear.run(grid),
            Self::Contains(contains) => contains.run(grid),
            Self::SameDigits(same) => same.run(grid),
            Self::Indexer(indexer) => indexer.run(grid),
            Self::Ends(ends) => ends.run(grid),
            Self::Stretches(stretches) => stretches.run(grid),
            Self::Skyscraper(skyscraper) => skyscraper.run(grid),
            Self::Variety(variety) => variety.run(grid),
            Self::Rank(rank) => rank::run(rank, grid),
            Self::Narrow(piece) => piece.run(grid),
            Self::Wide(line) => line.run(grid),
            Self::AnyOf(any_of) => any_of.run(grid),
            Self::Distinct(distinct) => distinct.run(grid),
            Self::Links(links) => links.run(grid),
        }
    }

    /// The same, as a call of its own, since branches nest.
    #[inline(never)]
    fn run_in_branch(&self, grid: &mut Grid<'_, W>) -> Outcome {
        self.run(grid)
    }
}
