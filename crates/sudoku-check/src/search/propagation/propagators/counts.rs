//! Conditions on which digits some cells hold, and where.

use std::cmp::Ordering;

use crate::grid::ones;
use crate::search::propagation::bits::{Bits, below, is_single};
use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::variant::{Digits, Index};

/// See [`Constraint::Contains`](crate::variant::Constraint::Contains).
pub struct Contains<const W: usize> {
    pub cells: Bits<W>,
    /// The same cells.
    pub list: Vec<Index>,
    pub needs: Vec<(Digits, usize)>,
    /// Ways to cover the cells with houses that do not meet, if a digit is needed more than once.
    pub covers: Vec<Vec<Bits<W>>>,
}

impl<const W: usize> Contains<W> {
    pub(super) fn run(&self, grid: &mut Grid<'_, W>) -> Outcome {
        grid.work += (self.list.len() * self.needs.len()) as u64;
        // The digits of the needs that are not met, how many cells those lack, and how many they have.
        let (mut wanted, mut lack, mut sure) = (0, 0, 0);
        for &(digits, count) in &self.needs {
            let (mut may, mut must) = (0, 0);
            for &cell in &self.list {
                may += usize::from(grid.domain(cell) & digits != 0);
                must += usize::from(grid.domain(cell) & !digits == 0);
            }
            if may < count {
                return Err(Contradiction);
            } else if must >= count {
                continue;
            } else if may == count {
                self.confine(grid, digits)?;
            } else if digits.is_power_of_two() {
                self.spread(grid, digits.trailing_zeros() as usize, count)?;
            }
            (wanted, lack, sure) = (wanted | digits, lack + count - must, sure + must);
        }
        if wanted == 0 {
            return Ok(());
        }
        match self.list.iter().filter(|&&cell| grid.domain(cell) & wanted != 0).count() {
            room if room < lack + sure => Err(Contradiction),
            room if room == lack + sure => self.confine(grid, wanted),
            _ => Ok(()),
        }
    }

    /// Each cell that may hold one of these digits does.
    fn confine(&self, grid: &mut Grid<'_, W>, digits: Digits) -> Outcome {
        self.list.iter().try_for_each(|&cell| {
            if grid.domain(cell) & digits == 0 { Ok(()) } else { grid.keep(cell, digits) }
        })
    }

    /// A digit stands once in a house, so it needs as many houses as its count.
    fn spread(&self, grid: &mut Grid<'_, W>, digit: usize, count: usize) -> Outcome {
        for houses in self.covers.iter().filter(|_| count > 1) {
            let places = grid.places[digit] & self.cells;
            let mut possible = houses.iter().filter(|house| house.meets(places));
            grid.work += houses.len() as u64;
            match possible.clone().count().cmp(&count) {
                Ordering::Less => return Err(Contradiction),
                Ordering::Equal => possible.try_for_each(|&house| grid.require(digit, house & places))?,
                Ordering::Greater => {}
            }
        }
        grid.require(digit, self.cells)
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
        let lowest = grid.model.lowest;
        let under = |count: u32| below(count.saturating_sub(lowest));
        grid.keep(self.counter, under(most.min(possible.count_ones()) + 1) & !under(least.max(self.least)))?;
        let counts = grid.domain(self.counter);
        if counts.ilog2() + lowest == least {
            self.cells.iter().try_for_each(|&cell| grid.keep(cell, taken))?;
        }
        if counts.trailing_zeros() + lowest == most {
            for &cell in &self.cells {
                if grid.domain(cell) & !placed != 0 {
                    grid.keep(cell, !placed)?;
                }
            }
        }
        Ok(())
    }
}
