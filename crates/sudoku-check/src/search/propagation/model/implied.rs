//! Conditions that follow from the others and shorten the search. They rest on each house holding every digit once.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Model;
use super::sums::Equation;
use crate::grid::ones;
use crate::search::propagation::bits::Bits;
use crate::search::propagation::propagators::{Propagator, SameDigits};
use crate::sort::sort_by_key;

/// A sum of this many cells or fewer is always worth having.
const FEW_CELLS: usize = 5;
/// A longer one is if its looseness is below this.
const EXTREME: f32 = 0.1;
/// Flanks are few, so looser sums from them cost little.
const EXTREME_IN_FLANK: f32 = 0.25;
/// The most sums that are tried in combination, and the least looseness that joining two must take away.
const MAX_COMBINED: usize = 16;
const LEAST_GAIN: f32 = 0.01;

/// The cells of `plus`, less those of `minus`, make a total.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Balance<const W: usize> {
    plus: Bits<W>,
    minus: Bits<W>,
    total: i64,
}

impl<const W: usize> Balance<W> {
    fn of(equation: &Equation<W>) -> Option<Self> {
        let (plus, minus) = match equation.parts[..] {
            [(1, plus)] => (plus, Bits::EMPTY),
            [(1, plus), (-1, minus)] => (plus, minus),
            _ => return None,
        };
        Some(Self { plus, minus, total: equation.total })
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// The difference of the two, unless a cell would count twice in it.
    fn less(self, other: Self) -> Option<Self> {
        (!self.plus.meets(other.minus) && !self.minus.meets(other.plus)).then(|| Self {
            plus: (self.plus - other.plus) | (other.minus - self.minus),
            minus: (self.minus - other.minus) | (other.plus - self.plus),
            total: self.total - other.total,
        })
    }

    fn cells(self) -> Bits<W> {
        self.plus | self.minus
    }

    fn len(self) -> usize {
        self.cells().len()
    }

    fn equation(self) -> Equation<W> {
        let parts = [(1, self.plus), (-1, self.minus)].into_iter().filter(|part| !part.1.is_empty());
        Equation { parts: parts.collect(), total: self.total }
    }
}

impl<const W: usize> Model<W> {
    fn house_total(&self) -> i64 {
        ones(self.house_digits).map(|bit| bit as i64 + 1).sum()
    }

    /// Each run of adjacent rows or columns, with its number of houses.
    fn bands(&self) -> impl Iterator<Item = (Bits<W>, usize)> {
        let lines = self.kinds[..2].iter().map(|kind| &self.houses[kind.clone()]);
        let starts = lines.flat_map(|lines| (0..lines.len()).map(|start| &lines[start..]));
        starts.flat_map(|lines| {
            lines.iter().scan((Bits::EMPTY, 0), |band, &line| {
                *band = (band.0 | line, band.1 + 1);
                Some(*band)
            })
        })
    }

    /// The *flank* of each further house, such as a diagonal: the rest of the regions that it crosses, with the
    /// number of houses that this is worth.
    fn flanks(&self) -> impl Iterator<Item = (Bits<W>, usize)> {
        let regions = &self.kinds[2];
        self.houses[regions.end..].iter().filter_map(move |&house| {
            let crossed = self.houses[regions.clone()].iter().filter(|region| region.meets(house));
            let area = crossed.fold(Bits::EMPTY, |area, &region| area | region);
            house.is_within(area).then(|| (area - house, area.len() / self.house_size() - 1))
        })
    }

    /// Sums that follow from the stated ones and are worth their time, the shortest first.
    pub(super) fn implied_sums(&self, stated: &[Equation<W>]) -> Vec<Equation<W>> {
        let stated: Vec<_> = stated.iter().filter_map(Balance::of).take(self.cells.len()).collect();
        if stated.is_empty() {
            return Vec::new();
        }
        let areas = self.bands().chain(self.houses[self.kinds[2].start..].iter().map(|&house| (house, 1)));
        let mut found: Vec<_> =
            areas.flat_map(|area| self.innies_and_outies(area, &stated, EXTREME)).collect();
        for flank in self.flanks() {
            // The sums that run along it go before those that only cross it.
            let mut sums = stated.clone();
            sort_by_key(&mut sums, |sum| Reverse((sum.cells() & flank.0).len()));
            found.extend(self.innies_and_outies(flank, &sums, EXTREME_IN_FLANK));
        }
        found.extend([1, -1].into_iter().flat_map(|sign| self.combined(&stated, sign)));
        sort_by_key(&mut found, |&sum| (sum.len(), sum));
        found.dedup();
        found.into_iter().take(self.cells.len()).map(Balance::equation).collect()
    }

    /// Takes some sums, in order, from the total of an area that is worth so many houses. What is left are the cells
    /// that the sums leave out (innies) and those that stick out of the area (outies). Their sum says much if they
    /// are few, if they are in one house, or if its looseness is below `extreme`.
    fn innies_and_outies(
        &self,
        (area, houses): (Bits<W>, usize),
        sums: &[Balance<W>],
        extreme: f32,
    ) -> impl Iterator<Item = Balance<W>> + use<'_, W> {
        let whole = Balance { plus: area, minus: Bits::EMPTY, total: houses as i64 * self.house_total() };
        let (mut innies, mut outies, mut fewest) = (whole, whole, (whole, whole.len()));
        for &sum in sums.iter().filter(|sum| sum.cells().meets(area)) {
            if sum.minus.is_empty() && sum.plus.is_within(innies.plus) {
                innies = innies.less(sum).unwrap_or(innies);
            }
            if sum.minus.is_empty() && (sum.plus & area).is_within(outies.plus) {
                outies = outies.less(sum).unwrap_or(outies);
            }
            for other in [fewest.0.less(sum), fewest.0.less(sum.negated())].into_iter().flatten() {
                fewest = if other.len() < fewest.1 { (other, other.len()) } else { fewest };
            }
        }
        let says_much = move |&left: &Balance<W>| match left.len() {
            _ if left == whole => false,
            ..=FEW_CELLS => true,
            _ if houses == 1 && left.plus.is_within(area) && left.minus.is_empty() => true,
            // The excess is quick to find, and small for most.
            count => {
                count <= 3 * self.side
                    && self.excess(left).abs() > count as i64
                    && self.looseness(left) < extreme
            }
        };
        [innies, outies, fewest.0].into_iter().filter(says_much).map(|left| left.max(left.negated()))
    }

    /// Long sums that are all high, or with the other sign all low, compete for the same digits where they cross the
    /// same houses. Joins the two that gain the most from it, again and again.
    fn combined(&self, stated: &[Balance<W>], sign: i64) -> Vec<Balance<W>> {
        let is_long = |sum: &&Balance<W>| sum.minus.is_empty() && self.largest_clique(sum.plus) != sum.plus;
        let sums = stated.iter().filter(|&&sum| sign * self.excess(sum) > 0).filter(is_long);
        let mut pool: Vec<_> = sums.take(MAX_COMBINED).map(|&sum| (sum, self.looseness(sum))).collect();
        let mut found = Vec::new();
        loop {
            let join = |(a, b): (usize, usize)| {
                let both = pool[a].0.less(pool[b].0.negated())?;
                let apart: f32 = [a, b].iter().map(|&one| pool[one].1 * pool[one].0.len() as f32).sum();
                let looseness = self.looseness(both);
                Some((apart / both.len() as f32 - looseness, a, b, (both, looseness)))
            };
            let pairs = (0..pool.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let best = pairs.filter_map(join).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, a, b, both)) = best.filter(|best| best.0 > LEAST_GAIN) else { return found };
            pool[a] = both;
            pool.swap_remove(b);
            found.push(both.0);
        }
    }

    /// Twice what a sum's total is above that of average digits.
    fn excess(&self, sum: Balance<W>) -> i64 {
        2 * sum.total
            - (sum.plus.len() as i64 - sum.minus.len() as i64)
                * (2 * self.house_total() / self.house_size() as i64)
    }

    /// How far a sum's total is from the nearer of its extremes, as a share of its range: 0.5 at most.
    fn looseness(&self, sum: Balance<W>) -> f32 {
        let cliques = self.cliques(sum.plus).chain(self.cliques(sum.minus));
        let range: usize =
            cliques.map(|clique| clique.len() * self.house_size().saturating_sub(clique.len())).sum();
        0.5 - self.excess(sum).abs() as f32 / (2 * range.max(1)) as f32
    }

    /// Where three or more cells of a house must hold a run of digits, its other cells hold what some run leaves over.
    pub(super) fn add_rest_of_house(&mut self, run: Bits<W>) {
        let house = self.houses.iter().find(|&&house| run.len() > 2 && run.is_within(house) && run != house);
        let Some(rest) = house.map(|&house| house - run) else { return };
        let runs = self.runs(run.len()).into_iter().filter(|digits| digits & !self.house_digits == 0);
        let cage = self.cage_of(rest, &Vec::from_iter(runs.map(|digits| self.house_digits & !digits)));
        self.propagators.push((cage, rest));
    }

    /// The law of leftovers: if some lines and as many regions cover nearly the same cells, then the cells that only
    /// the lines cover hold the same digits as those that only the regions do.
    pub(super) fn add_leftovers(&mut self) {
        let (mut found, regions, size) = (BTreeSet::new(), &self.kinds[2], self.house_size());
        for (band, lines) in self.bands() {
            let inside =
                self.houses[regions.clone()].iter().filter(|&&region| 2 * (region & band).len() > size);
            let (area, count) =
                inside.fold((Bits::EMPTY, 0), |(area, count), &region| (area | region, count + 1));
            let (a, b) = (band - area, area - band);
            if count == lines && (1..=size).contains(&a.len()) {
                found.insert([a.min(b), a.max(b)]);
            }
        }
        for sides in found {
            self.emphasise(sides[0] | sides[1], 2.0);
            self.propagators
                .push((Propagator::SameDigits(SameDigits { sides, counts: false }), sides[0] | sides[1]));
        }
    }
}
