//! Sums. The cells of a sum that all differ become a cage, whose total is a variable, and the sum is taken over those
//! totals. A diagonal of nine cells, for one, is the sum of three cages of three.

use std::collections::BTreeMap;

use super::Model;
use crate::search::propagation::bits::{Bits, below};
use crate::search::propagation::propagators::{Family, Linear, Propagator};
use crate::sort::{sort, sort_by_key};
use crate::variant::{Index, Term, sets};

/// The digits of some cells, each times a coefficient, add up to a total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation<const W: usize> {
    /// The cells that have each coefficient. The largest in size comes first.
    pub parts: Vec<(i32, Bits<W>)>,
    pub total: i64,
}

impl<const W: usize> Equation<W> {
    /// The equation of digits from `lowest` on, with the total that they have if that one counts as 1.
    pub fn new(terms: impl Iterator<Item = Term>, total: i64, lowest: u32) -> Self {
        let mut terms: Vec<Term> = terms.collect();
        let total = total - (i64::from(lowest) - 1) * terms.iter().map(|term| i64::from(term.1)).sum::<i64>();
        sort(&mut terms);
        let merged =
            terms.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|it| it.1).sum()));
        let mut terms: Vec<Term> = merged.filter(|term| term.1 != 0).collect();
        sort_by_key(&mut terms, |term| (-term.1.abs(), -term.1));
        let part = |same: &[Term]| (same[0].1, same.iter().map(|term| term.0).collect());
        Self { parts: terms.chunk_by(|a, b| a.1 == b.1).map(part).collect(), total }
    }

    /// Each side equals the shortest.
    pub fn equating(sides: &[Vec<Term>], lowest: u32) -> impl Iterator<Item = Self> {
        let shortest = (0..sides.len()).min_by_key(|&side| sides[side].len()).unwrap_or(0);
        (0..sides.len()).filter(move |&side| side != shortest).map(move |side| {
            let negated = sides[shortest].iter().map(|&(cell, coefficient)| (cell, -coefficient));
            Self::new(sides[side].iter().copied().chain(negated), 0, lowest)
        })
    }

    pub fn cells(&self) -> Bits<W> {
        self.parts.iter().fold(Bits::EMPTY, |cells, part| cells | part.1)
    }
}

/// The total of some cells: a number, plus a variable unless it is known.
#[derive(Clone, Copy)]
struct Total {
    least: i64,
    variable: Option<Index>,
}

/// The sums of a model that is being built.
#[derive(Default)]
pub(super) struct Sums<const W: usize> {
    /// Those that the rules state.
    pub equations: Vec<Equation<W>>,
    /// The cages so far.
    totals: BTreeMap<Bits<W>, Total>,
    /// The place of the family with each size and total, or with any total. `None` if it would be too large.
    families: BTreeMap<(usize, Option<i64>), Option<usize>>,
}

impl<const W: usize> Sums<W> {
    /// Forgets the cages so far, for a branch that must have its own.
    pub fn start_anew(&mut self) {
        self.totals.clear();
    }
}

impl<const W: usize> Model<W> {
    pub(super) fn add_stated_sums(&mut self, sums: &mut Sums<W>) {
        let mut stated = std::mem::take(&mut sums.equations);
        stated.iter().for_each(|equation| self.emphasise(equation.cells(), 4.0));
        // Known totals go first, so that other sums can use them.
        stated.retain(|equation| !self.add_known_total(equation, sums));
        stated.iter().for_each(|equation| self.add_linear(equation, sums));
    }

    pub(super) fn add_sum(&mut self, equation: &Equation<W>, sums: &mut Sums<W>) {
        if !self.add_known_total(equation, sums) {
            self.add_linear(equation, sums);
        }
    }

    /// Adds the equation if it is just one cage.
    fn add_known_total(&mut self, equation: &Equation<W>, sums: &mut Sums<W>) -> bool {
        let [(1, cells)] = equation.parts[..] else { return false };
        if sums.totals.contains_key(&cells) || self.largest_clique(cells) != cells {
            return false;
        }
        let Some(family) = self.family(cells.len(), Some(equation.total), sums) else { return false };
        self.add_cage(cells, family, None);
        sums.totals.insert(cells, Total { least: equation.total, variable: None });
        true
    }

    fn add_linear(&mut self, equation: &Equation<W>, sums: &mut Sums<W>) {
        let split = |&(coefficient, cells)| self.cliques(cells).map(move |clique| (coefficient, clique));
        let cliques: Vec<(i32, Bits<W>)> = equation.parts.iter().flat_map(split).collect();
        let (mut terms, mut total) = (Vec::new(), equation.total);
        for (coefficient, clique) in cliques {
            let mut add = |Total { least, variable }| {
                total -= least * i64::from(coefficient);
                terms.extend(variable.map(|variable| (variable, coefficient)));
            };
            match self.total_of(clique, sums) {
                Some(whole) => add(whole),
                None => clique.iter().for_each(|cell| add(Total { least: 1, variable: Some(cell as Index) })),
            }
        }
        if !terms.is_empty() || total != 0 {
            self.propagators.push((Propagator::Linear(Linear { terms, total }), equation.cells()));
        }
    }

    /// The total of some peers, unless they are one cell, or have too many totals or sets of digits to be a cage.
    fn total_of(&mut self, cells: Bits<W>, sums: &mut Sums<W>) -> Option<Total> {
        if let Some(&total) = sums.totals.get(&cells) {
            return Some(total);
        }
        let (size, variable) = (cells.len(), self.domains.len());
        let (least, count) = (triangle(size), size * self.side.checked_sub(size)? + 1);
        if count == 1 {
            return Some(Total { least, variable: None });
        } else if size == 1 || count > Family::<W>::MAX_TOTALS || variable == 128 * W {
            return None;
        }
        let family = self.family(size, None, sums)?;
        let total = Total { least, variable: Some(variable as Index) };
        self.domains.push(below(count as u32));
        self.add_cage(cells, family, total.variable);
        sums.totals.insert(cells, total);
        Some(total)
    }

    fn family(&mut self, size: usize, total: Option<i64>, sums: &mut Sums<W>) -> Option<usize> {
        *sums.families.entry((size, total)).or_insert_with(|| {
            let totals = total.map_or(0..=triangle(self.side), |total| total..=total);
            let sets = sets::totalling(self.digits, size, totals, Bits::<W>::CAPACITY)?;
            self.families.push(Family::new(&sets, total.is_none().then(|| triangle(size))));
            Some(self.families.len() - 1)
        })
    }
}

/// The total of the digits up to this one.
fn triangle(digit: usize) -> i64 {
    (digit * (digit + 1) / 2) as i64
}
