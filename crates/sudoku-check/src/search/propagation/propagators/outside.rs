//! Clues outside the grid, on a whole row or column.

use std::ops::Range;

use crate::Shape;
use crate::search::propagation::bits::below;
use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::variant::{Digits, Index, sets};

/// A stretch that can be filled with more sets of digits than this is judged by its bounds alone.
const MAX_SETS: usize = 64;

/// A sandwich or an X-sum: some digits mark out a stretch of the line, and that has a total.
pub struct Stretches {
    cells: Vec<Index>,
    ways: Vec<Way>,
}

/// The stretches of one length.
struct Way {
    /// The digits that mark a stretch. They stand just before it, and for a sandwich just after it too.
    marks: Digits,
    length: usize,
    /// Where the first mark may stand.
    starts: Range<usize>,
    total: i64,
    sets: Option<Vec<Digits>>,
}

impl Way {
    fn new(side: usize, marks: Digits, length: usize, starts: Range<usize>, total: i64) -> Option<Self> {
        let sets = sets::totalling(below(side as u32) & !marks, length, total..=total, MAX_SETS);
        sets.as_ref().is_none_or(|sets| !sets.is_empty()).then_some(Self {
            marks,
            length,
            starts,
            total,
            sets,
        })
    }

    /// The digits that can stand inside and outside a stretch, or none at all.
    fn fill(&self, inside: &[Digits], outside: [&[Digits]; 2], others: Digits) -> Option<[Digits; 2]> {
        let outside = || outside[0].iter().chain(outside[1]);
        let Some(sets) = &self.sets else {
            let total =
                |bound: fn(Digits) -> u32| inside.iter().map(|&it| i64::from(bound(it & others))).sum();
            let totals =
                total(|digits| digits.trailing_zeros() + 1)..=total(|digits| 32 - digits.leading_zeros());
            return totals.contains(&self.total).then_some([others; 2]);
        };
        let (within, without) = (inside.iter().fold(0, |a, b| a | b), outside().fold(0, |a, b| a | b));
        let fits = |&&set: &&Digits| {
            (set & !within | others & !set & !without) == 0
                && inside.iter().all(|digits| digits & set != 0)
                && outside().all(|digits| digits & others & !set != 0)
        };
        sets.iter().filter(fits).map(|set| [*set, others & !set]).reduce(|a, b| [a[0] | b[0], a[1] | b[1]])
    }
}

impl Stretches {
    pub fn sandwich(cells: &[Index], total: i64) -> Self {
        let side = cells.len();
        let way = |length| Way::new(side, 1 | 1 << (side - 1), length, 0..side - 1 - length, total);
        Self { cells: cells.to_vec(), ways: (0..side - 1).filter_map(way).collect() }
    }

    pub fn x_sum(cells: &[Index], total: i64) -> Self {
        let way = |length: usize| Way::new(cells.len(), 1 << length, length, 0..1, total - 1 - length as i64);
        Self { cells: cells.to_vec(), ways: (0..cells.len()).filter_map(way).collect() }
    }

    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        let (mut line, mut kept) = ([0; Shape::MAX_SIDE], [0; Shape::MAX_SIDE]);
        line.iter_mut().zip(&self.cells).for_each(|(digits, &cell)| *digits = grid.domain(cell));
        let line = &line[..self.cells.len()];
        for way in &self.ways {
            for start in way.starts.clone() {
                let inside = start + 1..start + 1 + way.length;
                let end = if way.marks.is_power_of_two() { start } else { inside.end };
                if (line[start] | line[end]) & way.marks != way.marks
                    || line[start] & way.marks == 0
                    || line[end] & way.marks == 0
                {
                    continue;
                }
                grid.work += (line.len() + way.sets.as_ref().map_or(0, Vec::len)) as u64;
                let after = inside.end.max(end + 1);
                let (outside, others) = ([&line[..start], &line[after..]], grid.model.digits & !way.marks);
                if let Some([within, without]) = way.fill(&line[inside.clone()], outside, others) {
                    kept[..start].iter_mut().for_each(|kept| *kept |= without);
                    kept[inside].iter_mut().for_each(|kept| *kept |= within);
                    kept[after..line.len()].iter_mut().for_each(|kept| *kept |= without);
                    kept[start] |= way.marks;
                    kept[end] |= way.marks;
                }
            }
        }
        self.cells.iter().zip(kept).try_for_each(|(&cell, kept)| grid.keep(cell, kept))
    }
}

pub struct Skyscraper {
    pub cells: Vec<Index>,
    pub count: usize,
}

impl Skyscraper {
    /// Follows the highest digit so far along the line, for each number of digits seen, and then back from the end.
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        let (side, count) = (self.cells.len(), self.count);
        if !(1..=side).contains(&count) {
            return Err(Contradiction);
        }
        grid.work += (side * count) as u64;
        let over_least = |digits: Digits| !(digits ^ digits.wrapping_sub(1));
        let under_greatest = |digits: Digits| below((digits | 1).ilog2());
        // `highest[place][seen]`: what the highest digit up to a place can be, if `seen + 1` digits are seen.
        let mut highest = [[0; Shape::MAX_SIDE]; Shape::MAX_SIDE];
        highest[0][0] = grid.domain(self.cells[0]);
        for place in 1..side {
            let digits = grid.domain(self.cells[place]);
            for seen in 0..count.min(place + 1) {
                let hidden = highest[place - 1][seen] & over_least(digits);
                let visible = if seen > 0 { digits & over_least(highest[place - 1][seen - 1]) } else { 0 };
                highest[place][seen] = (hidden | visible) & !below(place as u32);
            }
        }
        let mut wanted = [0; Shape::MAX_SIDE + 1];
        wanted[count - 1] = highest[side - 1][count - 1] & 1 << (side - 1);
        for place in (1..side).rev() {
            let (digits, mut kept) = (grid.domain(self.cells[place]), 0);
            for seen in 0..count {
                let before = highest[place - 1][seen];
                let hidden = wanted[seen] & before & over_least(digits);
                let visible = wanted[seen + 1] & digits & over_least(before);
                kept |= under_greatest(hidden) | visible;
                wanted[seen] = hidden | before & under_greatest(visible);
            }
            grid.keep(self.cells[place], kept)?;
        }
        grid.keep(self.cells[0], wanted[0])
    }
}
