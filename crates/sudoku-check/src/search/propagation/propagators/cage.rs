//! Cells that all differ, and whose digits must be one of a family of sets: a killer cage, a renban line, or the
//! part of a longer sum that lies in one house.
//!
//! A set is *live* if each cell has one of its digits and each of its digits has a cell. Tables give the live sets,
//! and then what they have between them, without a loop over the sets.

use std::ops::BitOr;

use crate::Shape;
use crate::grid::ones;
use crate::search::propagation::bits::{Bits, Unions, is_single, max_side};
use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::variant::{Digits, Index};

/// In a family of up to this many sets it pays to work out each cell's digits separately.
const FEW_SETS: usize = 48;

/// Of some sets: the digits that one has, the digits that one lacks, and their totals. It fills a vector register.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Summary([u32; 4]);

impl BitOr for Summary {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] | other.0[lane]))
    }
}

/// Sets of digits, all of one size, and no more than a `Bits` holds.
pub struct Family<const W: usize> {
    all: Bits<W>,
    /// The sets that have a digit.
    having: Unions<Bits<W>>,
    /// The sets that have a total, if that is a variable.
    totalling: Unions<Bits<W>>,
    /// For every sixteen sets, and every four of those, the summary of any of them.
    summaries: Vec<[[Summary; 16]; 4]>,
}

impl<const W: usize> Family<W> {
    /// The most values that a total can have as a variable. Four digits up to 9 have 21 totals.
    pub const MAX_TOTALS: usize = if max_side(W) == 9 { 21 } else { 32 };

    /// If the total is to be a variable, its bit 0 stands for `least_total`.
    pub fn new(sets: &[Digits], least_total: Option<i64>) -> Self {
        let (mut having, mut totalling) = ([Bits::EMPTY; Shape::MAX_SIDE], [Bits::EMPTY; 32]);
        let mut summaries = vec![[[Summary::default(); 16]; 4]; sets.len().div_ceil(16)];
        for (place, &set) in sets.iter().enumerate() {
            let total =
                least_total.map_or(0, |least| ones(set).map(|bit| bit + 1).sum::<usize>() - least as usize);
            ones(set).for_each(|digit| having[digit].insert(place));
            totalling[total].insert(place);
            let (table, bit) = (&mut summaries.as_flattened_mut()[place / 4], 1 << (place % 4));
            for others in 0..bit {
                table[others | bit] = table[others] | Summary([set, !set, 1 << total, 0]);
            }
        }
        Self {
            all: Bits::first(sets.len()),
            having: Unions::new(&having[..max_side(W)]),
            totalling: Unions::new(&totalling[..least_total.map_or(0, |_| Self::MAX_TOTALS)]),
            summaries,
        }
    }

    #[inline(always)]
    fn summary(&self, sets: Bits<W>) -> Summary {
        let mut summary = Summary::default();
        for (place, tables) in self.summaries.iter().enumerate() {
            let bits = (sets.words()[place / 4 % W] >> (place % 4 * 16)) as usize;
            for (nibble, table) in tables.iter().enumerate() {
                summary = summary | table[bits >> (4 * nibble) & 15];
            }
        }
        summary
    }
}

pub struct Cage<const W: usize> {
    pub cells: Bits<W>,
    /// The same cells.
    pub list: Vec<Index>,
    /// Its place in the model's list.
    pub family: usize,
    /// The variable that holds the total.
    pub total: Option<Index>,
}

impl<const W: usize> Cage<W> {
    #[inline(always)]
    pub(super) fn run(&self, grid: &mut Grid<'_, W>) -> Outcome {
        let family = &grid.model.families[self.family];
        let having = |digits| family.having.of(digits, max_side(W));
        let mut live = match self.total {
            Some(total) => family.totalling.of(grid.domain(total), Family::<W>::MAX_TOTALS),
            None => family.all,
        };
        // The digits that one cell has at least, that two have, and that an open cell has.
        let (mut once, mut twice, mut open) = (0, 0, 0);
        for &cell in &self.list {
            let digits = grid.domain(cell);
            live &= having(digits);
            twice |= once & digits;
            once |= digits;
            open |= if is_single(digits) { 0 } else { digits };
        }
        live = live - having(grid.model.digits & !once);
        grid.work += (8 + self.list.len() + family.summaries.len()) as u64;
        if live.is_empty() {
            return Err(Contradiction);
        }

        let Summary([allowed, lacking, totals, _]) = family.summary(live);
        let lone = open & !twice;
        if lone != 0 && 16 * family.summaries.len() <= FEW_SETS {
            // A set with a digit that only one cell has leaves that cell no other.
            grid.work += (self.list.len() * (1 + family.summaries.len())) as u64;
            for &cell in &self.list {
                let own = grid.domain(cell) & lone;
                let Summary([free, ..]) = family.summary(live - having(own));
                grid.keep(cell, own & allowed | free)?;
            }
        } else if once & !allowed != 0 {
            self.list.iter().try_for_each(|&cell| grid.keep(cell, allowed))?;
        }
        if let Some(total) = self.total {
            grid.keep_values(total, totals)?;
        }
        ones(open & !lacking).try_for_each(|digit| grid.require(digit, self.cells))
    }
}
