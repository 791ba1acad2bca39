//! Conditions on which digits some cells hold, and where.

use std::cmp::Ordering;

use crate::search::options::ones;
use crate::search::propagation::bits::{Bits, below, is_single};
use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::variant::{Digits, Index};

/// See [`Constraint::Contains`](crate::variant::Constraint::Contains).
pub struct Contains<const W: usize> {
    pub cells: Bits<W>,
    pub needs: Vec<(Digits, usize)>,
}

impl<const W: usize> Contains<W> {
    pub(super) fn run(&self, grid: &mut Grid<'_, W>) -> Outcome {
        grid.work += (self.cells.len() * self.needs.len()) as u64;
        // The cells that could still meet a need that is not met, and how many of them must.
        let (mut useful, mut lack, mut wanted) = (Bits::<W>::EMPTY, 0, 0);
        for &(digits, count) in &self.needs {
            let may = ones(digits).fold(Bits::EMPTY, |may, digit| may | grid.places[digit]) & self.cells;
            let must: Bits<W> = may.iter().filter(|&cell| grid.domain(cell) & !digits == 0).collect();
            if may.len() < count {
                return Err(Contradiction);
            } else if must.len() >= count {
                continue;
            } else if may.len() == count {
                may.iter().try_for_each(|cell| grid.keep(cell, digits))?;
            } else if is_single(digits) {
                grid.require(digits.trailing_zeros() as usize, may)?;
            }
            useful |= may - must;
            lack += count - must.len();
            wanted |= digits;
        }
        match useful.len() {
            room if room < lack => Err(Contradiction),
            room if room == lack => useful.iter().try_for_each(|cell| grid.keep(cell, wanted)),
            _ => Ok(()),
        }
    }
}

/// Two sets of cells, of one size and with none in common, hold the same digits.
pub struct SameDigits<const W: usize> {
    pub sides: [Bits<W>; 2],
    /// Whether it must also see that they hold each equally often.
    pub counts: bool,
}

impl<const W: usize> SameDigits<W> {
    pub(super) fn run(&self, grid: &mut Grid<'_, W>) -> Outcome {
        let cells = self.sides[0] | self.sides[1];
        grid.work += 2 * cells.len() as u64;
        let survey = |(possible, placed), cell: usize| {
            let digits = grid.domain(cell);
            (possible | digits, placed | if is_single(digits) { digits } else { 0 })
        };
        let [a, b] = self.sides.map(|side| side.iter().fold((0, 0), survey));
        if a.0 != b.0 {
            cells.iter().try_for_each(|cell| grid.keep(cell, a.0 & b.0))?;
        }
        ones(a.1 & !b.1).try_for_each(|digit| grid.require(digit, self.sides[1]))?;
        ones(b.1 & !a.1).try_for_each(|digit| grid.require(digit, self.sides[0]))?;
        ones(if self.counts { a.1 | b.1 } else { 0 }).try_for_each(|digit| self.count(grid, digit))
    }

    /// A side with no more places for a digit than the other has filled with it needs them all.
    fn count(&self, grid: &mut Grid<'_, W>, digit: usize) -> Outcome {
        for [own, other] in [self.sides, [self.sides[1], self.sides[0]]] {
            let [own, other] = [own, other].map(|side| side & grid.places[digit]);
            let open: Bits<W> = own.iter().filter(|&cell| !is_single(grid.domain(cell))).collect();
            match (own - open).len().cmp(&other.len()) {
                Ordering::Less => {}
                Ordering::Equal => {
                    other.iter().try_for_each(|cell| grid.keep(cell, 1 << digit))?;
                    open.iter().try_for_each(|cell| grid.keep(cell, !(1 << digit)))?;
                }
                Ordering::Greater => return Err(Contradiction),
            }
        }
        Ok(())
    }
}

/// See [`Constraint::Indexer`](crate::variant::Constraint::Indexer).
pub struct Indexer {
    pub cells: Vec<Index>,
    pub place: usize,
    pub digit: Digits,
}

impl Indexer {
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        grid.work += self.cells.len() as u64;
        let (pointer, digit) = (self.cells[self.place], self.digit);
        let holds = |(place, &cell): (usize, &Index)| Digits::from(grid.domain(cell) & digit != 0) << place;
        let targets: Digits = self.cells.iter().enumerate().map(holds).sum();
        grid.keep(pointer, targets)?;
        // The unit holds the digit just once, so it is nowhere else.
        ones(targets & !grid.domain(pointer)).try_for_each(|place| grid.keep(self.cells[place], !digit))
    }
}

/// See [`Constraint::Variety`](crate::variant::Constraint::Variety).
pub struct Variety {
    pub counter: Index,
    pub cells: Vec<Index>,
    /// How many of the cells are all peers.
    pub least: u32,
}

impl Variety {
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        grid.work += 3 * self.cells.len() as u64;
        let domains = || self.cells.iter().map(|&cell| grid.domain(cell));
        let placed = domains().filter(|&digits| is_single(digits)).fold(0, |placed, digit| placed | digit);
        // The cells that can bring a further digit, and some that must each bring their own.
        let (mut may, mut must, mut possible, mut taken) = (0, 0, placed, placed);
        for digits in domains() {
            may += u32::from(digits & !placed != 0);
            possible |= digits;
            if digits & taken == 0 {
                (must, taken) = (must + 1, taken | digits);
            }
        }
        let (least, most) = (placed.count_ones() + must, placed.count_ones() + may);
        grid.keep(self.counter, below(most.min(possible.count_ones())) & !below(least.max(self.least) - 1))?;
        let counts = grid.domain(self.counter);
        if counts.ilog2() + 1 == least {
            self.cells.iter().try_for_each(|&cell| grid.keep(cell, taken))?;
        }
        if counts.trailing_zeros() + 1 == most {
            for &cell in &self.cells {
                if grid.domain(cell) & !placed != 0 {
                    grid.keep(cell, !placed)?;
                }
            }
        }
        Ok(())
    }
}
