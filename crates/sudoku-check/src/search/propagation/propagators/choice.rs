//! A choice between branches, of which one must hold. Each is tried on the grid and taken back, and a candidate goes
//! if no branch leaves it.

use super::Propagator;
use crate::Shape;
use crate::search::propagation::bits::{Bits, is_single, max_side};
use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::search::propagation::model::Link;
use crate::variant::{Digits, Index};

pub struct AnyOf<const W: usize>(pub Vec<Branch<W>>);

#[derive(Default)]
pub struct Branch<const W: usize> {
    /// The digits that it leaves some cells, which is the quickest way to rule it out.
    pub allowed: Vec<(Index, Digits)>,
    /// The variables for the totals of its own cages, with all their values. Other branches use them too.
    pub totals: Vec<(Index, u32)>,
    pub propagators: Vec<Propagator<W>>,
    pub choices: Vec<Propagator<W>>,
}

impl<const W: usize> AnyOf<W> {
    pub(super) fn run(&self, grid: &mut Grid<'_, W>) -> Outcome {
        grid.settle_cells()?;
        let (mut left, mut is_met) = ([Bits::<W>::EMPTY; Shape::MAX_SIDE], false);
        let left = &mut left[..max_side(W)];
        for branch in &self.0 {
            grid.work += 1;
            if branch.allowed.iter().any(|&(cell, digits)| grid.domain(cell) & digits == 0) {
                continue;
            }
            grid.suppose(|grid| {
                if branch.run(grid).is_ok() {
                    left.iter_mut().zip(&grid.places).for_each(|(left, &places)| *left |= places);
                    is_met = true;
                }
            });
            if *left == grid.places[..max_side(W)] {
                return Ok(());
            }
        }
        if !is_met {
            return Err(Contradiction);
        }
        for (digit, &left) in left.iter().enumerate().take(grid.model.side) {
            if left != grid.places[digit] {
                grid.strike(digit, grid.places[digit] - left);
            }
        }
        Ok(())
    }
}

impl<const W: usize> Branch<W> {
    fn run(&self, grid: &mut Grid<'_, W>) -> Outcome {
        self.totals.iter().for_each(|&(variable, values)| grid.reset(variable, values));
        self.allowed.iter().try_for_each(|&(cell, digits)| grid.keep(cell, digits))?;
        grid.settle_cells()?;
        // There and back, so that each sees what the others have found. Choices nest, so each is run just once.
        let back = self.propagators.iter().rev().skip(1);
        for propagator in self.propagators.iter().chain(back).chain(&self.choices) {
            propagator.run_in_branch(grid)?;
            grid.settle_cells()?;
        }
        Ok(())
    }
}

/// Cells that differ in a branch. Outside one they are peers.
pub struct Distinct(pub Vec<Index>);

impl Distinct {
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        grid.work += 2 * self.0.len() as u64;
        let (mut possible, mut placed) = (0, 0);
        for digits in self.0.iter().map(|&cell| grid.domain(cell)) {
            if is_single(digits) && placed & digits != 0 {
                return Err(Contradiction);
            }
            possible |= digits;
            placed |= if is_single(digits) { digits } else { 0 };
        }
        if (possible.count_ones() as usize) < self.0.len() {
            return Err(Contradiction);
        }
        self.0.iter().try_for_each(|&cell| {
            if is_single(grid.domain(cell)) { Ok(()) } else { grid.keep(cell, !placed) }
        })
    }
}

/// The links of a branch, each with the cell that it starts from.
pub struct Links(pub Vec<(Index, Link)>);

impl Links {
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        grid.work += self.0.len() as u64;
        self.0.iter().try_for_each(|&(cell, link)| grid.follow(cell.into(), link))
    }
}
