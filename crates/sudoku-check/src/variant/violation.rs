//! The rules that the written digits break. A constraint is always judged once its cells are filled, and sooner
//! where no digits in its blanks could mend it.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::rank::Rank;
use super::{Constraint, Digits, Index, Layout, Paths, Term, Variant};
use crate::sort::{sort, sort_by_key};
use crate::{Cell, Digit};

/// One place where a board breaks one of its [`Rule`](crate::Rule)s.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Violation {
    rule: usize,
    cells: Vec<Cell>,
    fault: Fault,
}

impl Violation {
    /// One for which no cell is to blame more than another.
    pub(crate) fn of_whole(rule: usize) -> Self {
        Self { rule, cells: Vec::new(), fault: Fault::Other }
    }

    /// The rule's place in [`Board::rules`](crate::Board::rules), counted from 0.
    pub fn rule(&self) -> usize {
        self.rule
    }

    /// The cells at fault, in the rule's order and each once.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What is wrong with them.
    pub fn fault(&self) -> Fault {
        self.fault
    }
}

/// The way in which a rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// One cell holds a digit that is not allowed there.
    Digit,
    /// The cells must differ, and all hold this digit.
    Repeat(Digit),
    /// The digits of two cells do not go together.
    Pair,
    /// A total or a count is wrong.
    Total {
        /// What it is.
        found: i64,
        /// What it should be.
        expected: i64,
    },
    /// A total or a count is too high, whatever the blanks hold.
    TooHigh {
        /// The least that it can be.
        least: i64,
        /// The most that it should be.
        expected: i64,
    },
    /// A total is too low, whatever the blanks hold.
    TooLow {
        /// The most that it can be.
        most: i64,
        /// The least that it should be.
        expected: i64,
    },
    /// There is no room for a digit that the cells must hold.
    Missing(Digit),
    /// The cells break the rule in another way.
    Other,
}

impl Variant {
    /// The violations in the values of a board of this variant, in the order of the rules.
    pub(crate) fn violations(&self, values: &[u8]) -> impl Iterator<Item = Violation> {
        self.parts.iter().filter(|part| !part.implied).flat_map(move |part| {
            let mut judge = Judge { layout: &self.layout, values, rule: part.rule, found: Vec::new() };
            judge.constraint(&part.constraint);
            judge.found
        })
    }
}

impl Constraint {
    /// Whether the values of a board have a violation of it.
    pub(crate) fn is_broken(&self, layout: &Layout, values: &[u8]) -> bool {
        let mut judge = Judge { layout, values, rule: 0, found: Vec::new() };
        judge.constraint(self);
        !judge.found.is_empty()
    }
}

struct Judge<'a> {
    layout: &'a Layout,
    values: &'a [u8],
    rule: usize,
    found: Vec<Violation>,
}

impl Judge<'_> {
    fn constraint(&mut self, constraint: &Constraint) {
        match constraint {
            Constraint::Allowed { cells, digits } => self.allowed(cells, *digits),
            Constraint::Distinct { cells } => self.distinct(cells, Digits::MAX),
            Constraint::Pairs { pairs, table } => pairs.iter().for_each(|&pair| self.pair(pair, &table[..])),
            Constraint::Sum { terms, total } => self.sum(terms, *total),
            Constraint::EqualSums { sides } => self.equal_sums(sides),
            Constraint::Rising { cells, step } => self.rising(cells, *step),
            Constraint::Run { cells } => self.run(cells),
            Constraint::Contains { cells, needs } => self.contains(cells, needs),
            Constraint::Ends { cells, inside, gap } => self.ends(cells, *inside, *gap),
            Constraint::Indexer { cells, place, digit } => self.indexer(cells, *place, *digit),
            Constraint::Sandwich { cells, total } => self.sandwich(cells, *total),
            Constraint::XSum { cells, total } => self.x_sum(cells, *total),
            Constraint::Skyscraper { cells, count } => self.skyscraper(cells, *count),
            Constraint::Automaton { cells, paths } => self.automaton(cells, paths),
            Constraint::AnyOf { branches } => self.any_of(branches),
            Constraint::Sets { cells, sets } => self.sets(cells, sets),
            Constraint::SameDigits { cells } => self.same_digits(cells),
            Constraint::Variety { cells } => self.variety(cells),
            Constraint::Rank(rank) => self.rank(rank),
        }
    }

    fn report(&mut self, fault: Fault, indexes: impl IntoIterator<Item = Index>) {
        let mut listed = vec![false; self.values.len()];
        let once = indexes
            .into_iter()
            .map(usize::from)
            .filter(|&index| !std::mem::replace(&mut listed[index], true));
        self.found.push(Violation {
            rule: self.rule,
            cells: once.map(|index| self.layout.cells[index]).collect(),
            fault,
        });
    }

    /// The number of digits.
    fn side(&self) -> i32 {
        self.layout.grid.digit_count() as i32
    }

    /// What a digit is more than its value.
    fn offset(&self) -> i32 {
        i32::from(self.layout.grid.lowest().get()) - 1
    }

    fn lowest(&self, digits: Digits) -> Option<Digit> {
        (digits != 0).then(|| self.layout.grid.digit_at(digits.trailing_zeros() as usize))
    }

    /// A cell's value: 0 for a blank, and 1 for the lowest digit.
    fn value(&self, cell: Index) -> i32 {
        self.values[usize::from(cell)].into()
    }

    /// A cell's digit as a set, which is empty for a blank.
    fn bit(&self, cell: Index) -> Digits {
        (1 << self.value(cell)) >> 1
    }

    /// What a cell holds, or all that it could.
    fn options(&self, cell: Index) -> RangeInclusive<i32> {
        match self.value(cell) {
            0 => 1..=self.side(),
            value => value..=value,
        }
    }

    fn filled(&self, cells: &[Index]) -> Vec<Index> {
        cells.iter().copied().filter(|&cell| self.value(cell) != 0).collect()
    }

    fn allowed(&mut self, cells: &[Index], digits: Digits) {
        for &cell in cells {
            if self.bit(cell) & !digits != 0 {
                self.report(Fault::Digit, [cell]);
            }
        }
    }

    /// Reports the repeats of these digits.
    fn distinct(&mut self, cells: &[Index], digits: Digits) {
        let bits = cells.iter().map(|&cell| self.bit(cell));
        let (_, mut twice) =
            bits.fold((0, 0), |(once, twice), bit| (once | bit, twice | once & bit & digits));
        while let Some(digit) = self.lowest(twice) {
            let holding: Vec<_> =
                cells.iter().copied().filter(|&cell| self.bit(cell) == 1 << twice.trailing_zeros()).collect();
            self.report(Fault::Repeat(digit), holding);
            twice &= twice - 1;
        }
    }

    fn pair(&mut self, [first, second]: [Index; 2], table: &[Digits]) {
        match (self.value(first), self.value(second)) {
            (0, 0) => {}
            (0, _) if table.iter().all(|seconds| seconds & self.bit(second) == 0) => {
                self.report(Fault::Digit, [second]);
            }
            (value @ 1.., 0) if table[value as usize - 1] == 0 => self.report(Fault::Digit, [first]),
            (value @ 1.., 1..) if table[value as usize - 1] & self.bit(second) == 0 => {
                self.report(if first == second { Fault::Digit } else { Fault::Pair }, [first, second]);
            }
            _ => {}
        }
    }

    /// The least and the most that terms can total.
    fn bounds(&self, terms: &[Term]) -> [i64; 2] {
        terms.iter().fold([0, 0], |[least, most], &(cell, coefficient)| {
            let (low, high) = self.options(cell).into_inner();
            let [low, high] = [low, high].map(|value| i64::from((value + self.offset()) * coefficient));
            [least + low.min(high), most + low.max(high)]
        })
    }

    fn sum(&mut self, terms: &[Term], total: i32) {
        if let Some(fault) = compare(self.bounds(terms), [total.into(); 2]) {
            self.report(fault, terms.iter().map(|term| term.0));
        }
    }

    /// Holds each side against the earlier ones that are not at fault themselves.
    fn equal_sums(&mut self, sides: &[Vec<Term>]) {
        let Some(first) = sides.first() else { return };
        let mut expected = self.bounds(first);
        // The sides that set the two bounds.
        let mut witnesses = [first; 2];
        for side in &sides[1..] {
            let found = self.bounds(side);
            if let Some(fault) = compare(found, expected) {
                let witness = witnesses[usize::from(found[0] > expected[1])];
                self.report(fault, witness.iter().chain(side).map(|term| term.0));
                continue;
            }
            for (end, tighter) in [Ordering::Greater, Ordering::Less].into_iter().enumerate() {
                if found[end].cmp(&expected[end]) == tighter {
                    (expected[end], witnesses[end]) = (found[end], side);
                }
            }
        }
    }

    fn rising(&mut self, cells: &[Index], step: i32) {
        // With the steps taken off, the digits must not fall.
        let levels = (0..).zip(cells).filter(|&(_, &cell)| self.value(cell) != 0);
        let levels: Vec<_> = levels.map(|(place, &cell)| (cell, self.value(cell) - place * step)).collect();
        for pair in levels.windows(2).filter(|pair| pair[0].1 > pair[1].1) {
            self.report(
                if pair[0].0 == pair[1].0 { Fault::Digit } else { Fault::Pair },
                [pair[0].0, pair[1].0],
            );
        }
        let room = 1..=self.side() - (cells.len() as i32 - 1) * step;
        if self.found.is_empty() {
            for &(cell, _) in levels.iter().filter(|(_, level)| !room.contains(level)) {
                self.report(Fault::Digit, [cell]);
            }
        }
    }

    fn run(&mut self, cells: &[Index]) {
        let mut filled = self.filled(cells);
        sort_by_key(&mut filled, |&cell| self.value(cell));
        if let [low, .., high] = filled[..]
            && self.value(high) - self.value(low) >= cells.len() as i32
        {
            self.report(Fault::Pair, [low, high]);
        }
    }

    fn contains(&mut self, cells: &[Index], needs: &[(Digits, usize)]) {
        let lack = |&(digits, count): &(Digits, usize)| {
            count.saturating_sub(cells.iter().filter(|&&cell| self.bit(cell) & digits != 0).count())
        };
        let blanks = cells.iter().filter(|&&cell| self.value(cell) == 0).count();
        if needs.iter().map(lack).sum::<usize>() > blanks {
            let missing = needs.iter().find(|need| lack(need) > 0 && need.0.is_power_of_two());
            let missing = missing.and_then(|need| self.lowest(need.0));
            self.report(missing.map_or(Fault::Other, Fault::Missing), cells.iter().copied());
        }
    }

    fn ends(&mut self, cells: &[Index], inside: bool, gap: i32) {
        let &[first, ref inner @ .., last] = cells else { return };
        let ends = self.filled(&[first, last]);
        let ranges = self.options(first).flat_map(|a| self.options(last).map(move |b| (a.min(b), a.max(b))));
        let ranges: Vec<_> = ranges.filter(|(low, high)| high - low >= gap).collect();
        if ranges.is_empty() && !ends.is_empty() {
            return self
                .report(if ends.len() == 1 || first == last { Fault::Digit } else { Fault::Pair }, ends);
        }
        for cell in self.filled(inner) {
            let value = self.value(cell);
            let fits = |&(low, high): &(i32, i32)| {
                if inside { low < value && value < high } else { value < low || high < value }
            };
            if !ranges.iter().any(fits) {
                let fault = if ends.is_empty() { Fault::Digit } else { Fault::Other };
                self.report(fault, [cell].into_iter().chain(ends.iter().copied()));
            }
        }
    }

    fn indexer(&mut self, cells: &[Index], place: usize, digit: Digits) {
        if let Some(&target) = cells.get((self.value(cells[place]) as usize).wrapping_sub(1))
            && self.bit(target) & !digit != 0
        {
            self.report(
                if target == cells[place] { Fault::Digit } else { Fault::Pair },
                [cells[place], target],
            );
        }
    }

    fn sandwich(&mut self, cells: &[Index], total: i32) {
        let crusts: [Digits; 2] = [1, 1 << (self.side() - 1)];
        self.distinct(cells, crusts[0] | crusts[1]);
        match crusts.map(|crust| cells.iter().position(|&cell| self.bit(cell) == crust)) {
            _ if !self.found.is_empty() => {}
            [Some(a), Some(b)] => {
                let whole = &cells[a.min(b)..=a.max(b)];
                if let Some(fault) =
                    compare(self.bounds(&once_each(&whole[1..whole.len() - 1])), [total.into(); 2])
                {
                    self.report(fault, whole.iter().copied());
                }
            }
            [one, _] if self.filled(cells).len() == cells.len() => {
                let missing = self.lowest(crusts[usize::from(one.is_some())]);
                self.report(missing.map_or(Fault::Other, Fault::Missing), cells.iter().copied());
            }
            _ => {}
        }
    }

    fn x_sum(&mut self, cells: &[Index], total: i32) {
        if let count @ 1.. = self.value(cells[0]) {
            self.sum(&once_each(&cells[..count as usize]), total);
        }
    }

    /// Counts up to the first blank. Nothing is seen behind the highest digit.
    fn skyscraper(&mut self, cells: &[Index], count: i32) {
        let (mut highest, mut seen, mut length) = (0, 0, 0);
        while length < cells.len() && highest < self.side() && self.value(cells[length]) != 0 {
            seen += i64::from(self.value(cells[length]) > highest);
            highest = highest.max(self.value(cells[length]));
            length += 1;
        }
        let more = (self.side() - highest).min((cells.len() - length) as i32);
        if let Some(fault) = compare([seen, seen + i64::from(more)], [count.into(); 2]).filter(|_| length > 0)
        {
            self.report(fault, cells[..length].iter().copied());
        }
    }

    /// The digits that some cells hold.
    fn held(&self, cells: &[Index]) -> Digits {
        cells.iter().fold(0, |digits, &cell| digits | self.bit(cell))
    }

    /// [`Self::options`] as a set.
    fn possible(&self, cell: Index) -> Digits {
        if self.value(cell) == 0 { (1 << self.side()) - 1 } else { self.bit(cell) }
    }

    /// The cells at fault are those of the line and its rivals.
    fn rank(&mut self, rank: &Rank) {
        if self.possible(rank.line[0]) & rank.digit != 0 && rank.allowed(|cell| self.possible(cell)).is_none()
        {
            let rivals = (0..3).flat_map(|edge| rank.rivals(edge, |cell| self.bit(cell)));
            let cells: Vec<Index> = rank.line.iter().chain(rivals.flatten()).copied().collect();
            self.report(Fault::Other, self.filled(&cells));
        }
    }

    fn automaton(&mut self, cells: &[Index], paths: &Paths) {
        if let Some(stretch) = paths.blocked(|place| self.possible(cells[place])) {
            self.report(Fault::Other, self.filled(&cells[stretch]));
        }
    }

    /// The cells at fault are those of the first fault in each branch.
    fn any_of(&mut self, branches: &[Vec<Constraint>]) {
        let mut cells = Vec::new();
        for branch in branches {
            let first_fault = |constraint| {
                let mut judge = Judge { found: Vec::new(), ..*self };
                judge.constraint(constraint);
                judge.found.into_iter().next()
            };
            let Some(fault) = branch.iter().find_map(first_fault) else { return };
            cells.extend(fault.cells.iter().map(|&cell| self.layout.index(cell)));
        }
        sort(&mut cells);
        self.report(Fault::Other, self.filled(&cells));
    }

    fn sets(&mut self, cells: &[Index], sets: &[Digits]) {
        let held = self.held(cells);
        if sets.iter().all(|set| held & !set != 0) {
            self.report(Fault::Other, self.filled(cells));
        }
    }

    fn same_digits(&mut self, cells: &[Index]) {
        let (first, second) = cells.split_at(cells.len() / 2);
        let count = |half: &[Index], value| half.iter().filter(|&&cell| self.value(cell) == value).count();
        let lacking: usize =
            (1..=self.side()).map(|it| count(first, it).saturating_sub(count(second, it))).sum();
        if lacking > count(second, 0) {
            self.report(Fault::Other, self.filled(cells));
        }
    }

    fn variety(&mut self, cells: &[Index]) {
        let (least, filled) = (self.held(&cells[1..]).count_ones() as i64, self.filled(&cells[1..]));
        let most = least + (cells.len() - 1 - filled.len()) as i64;
        if let count @ 1.. = self.value(cells[0])
            && let Some(fault) = compare([least, most], [(count + self.offset()).into(); 2])
        {
            self.report(fault, cells.iter().copied());
        }
    }
}

/// The fault of a number that lies within the bounds `found`, and should within `expected`.
fn compare(found: [i64; 2], expected: [i64; 2]) -> Option<Fault> {
    let is_exact = found[0] == found[1] && expected[0] == expected[1];
    if is_exact && found != expected {
        Some(Fault::Total { found: found[0], expected: expected[0] })
    } else if found[0] > expected[1] {
        Some(Fault::TooHigh { least: found[0], expected: expected[1] })
    } else if found[1] < expected[0] {
        Some(Fault::TooLow { most: found[1], expected: expected[0] })
    } else {
        None
    }
}

fn once_each(cells: &[Index]) -> Vec<Term> {
    cells.iter().map(|&cell| (cell, 1)).collect()
}
