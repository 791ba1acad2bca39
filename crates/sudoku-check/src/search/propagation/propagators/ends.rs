//! Between lines and lockout lines.

use crate::grid::ones;
use crate::search::propagation::bits::below;
use crate::search::propagation::grid::{Grid, Outcome};
use crate::variant::Index;

/// See [`Constraint::Ends`](crate::variant::Constraint::Ends).
pub struct Ends {
    pub ends: [Index; 2],
    pub inner: Vec<Index>,
    pub inside: bool,
    pub gap: usize,
    /// How many different digits the inner cells hold at least.
    pub variety: u32,
}

impl Ends {
    /// Tries every pair of digits at the ends.
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        let [firsts, lasts] = self.ends.map(|end| grid.domain(end));
        grid.work += u64::from(firsts.count_ones() * lasts.count_ones()) * (2 + self.inner.len() as u64) / 2;
        let present = self.inner.iter().fold(0, |digits, &cell| digits | grid.domain(cell));
        let (mut kept_first, mut kept_last, mut kept_inner) = (0, 0, 0);
        for first in ones(firsts) {
            for last in ones(lasts).filter(|&last| last.abs_diff(first) >= self.gap) {
                let (low, high) = (first.min(last) as u32, first.max(last) as u32);
                let allowed =
                    if self.inside { below(high) & !below(low + 1) } else { below(low) | !below(high + 1) };
                if (allowed & present).count_ones() >= self.variety
                    && self.inner.iter().all(|&cell| grid.domain(cell) & allowed != 0)
                {
                    kept_first |= 1 << first;
                    kept_last |= 1 << last;
                    kept_inner |= allowed;
                }
            }
        }
        grid.keep(self.ends[0], kept_first)?;
        grid.keep(self.ends[1], kept_last)?;
        self.inner.iter().try_for_each(|&cell| grid.keep(cell, kept_inner))
    }
}
