//! Conditions on two cells. That they differ makes them peers, and anything more links them by a table.

use std::borrow::Cow;

use super::Model;
use crate::Shape;
use crate::grid::ones;
use crate::search::propagation::bits::{Bits, Unions, below, max_side};
use crate::variant::{Constraint, Digits, Index, Table, sets};

#[derive(Clone, Copy)]
pub struct Link {
    pub other: Index,
    /// The place in the model's list of the table that gives the other cell's digits.
    pub relation: usize,
}

impl<const W: usize> Model<W> {
    /// Notes the cells that a constraint keeps from holding the same digit.
    pub(super) fn add_peers(&mut self, constraint: &Constraint) {
        match constraint {
            Constraint::Distinct { cells } | Constraint::Rising { cells, step: 1.. } => {
                self.add_distinct(cells.iter().copied().collect());
            }
            Constraint::Pairs { pairs, table }
                if (0..self.side).all(|digit| table[digit] >> digit & 1 == 0) =>
            {
                pairs.iter().for_each(|&[a, b]| self.separate(a.into(), b.into()));
            }
            Constraint::Ends { cells, inside, gap } => {
                let &[first, ref inner @ .., last] = &cells[..] else { return };
                for &cell in inner {
                    [first, last].into_iter().for_each(|end| self.separate(end.into(), cell.into()));
                }
                if *gap > 0 || *inside && !inner.is_empty() {
                    self.separate(first.into(), last.into());
                }
            }
            _ => {}
        }
    }

    fn separate(&mut self, a: usize, b: usize) {
        if a == b {
            return self.forbid();
        }
        self.cells[a].peers.insert(b);
        self.cells[b].peers.insert(a);
    }

    fn table(&self, seconds: impl Fn(u32) -> Digits) -> Table {
        std::array::from_fn(|first| if first < self.side { seconds(first as u32) & self.digits } else { 0 })
    }

    pub(super) fn add_pairs<'a>(&mut self, constraints: impl Iterator<Item = &'a Constraint> + Clone) {
        let (equal, different) = (self.table(|digit| 1 << digit), self.table(|digit| !(1 << digit)));
        let equal_pairs = constraints.clone().flat_map(|constraint| match constraint {
            Constraint::Pairs { pairs, table } if **table == equal => &pairs[..],
            _ => &[],
        });
        equal_pairs.for_each(|pair| self.share_peers(pair.map(usize::from)));

        for (pairs, table) in constraints.filter_map(|it| self.pairs_of(it)).collect::<Vec<_>>() {
            if table != different {
                self.is_symmetric &= table == equal;
                self.link(&pairs, &table);
            }
        }
    }

    /// The pairs of a constraint that is made of them, and their table.
    pub(super) fn pairs_of<'a>(&self, constraint: &'a Constraint) -> Option<(Cow<'a, [[Index; 2]]>, Table)> {
        match constraint {
            Constraint::Pairs { pairs, table } => Some((pairs.into(), **table)),
            Constraint::Rising { cells, step } => Some((
                cells.windows(2).map(|pair| [pair[0], pair[1]]).collect(),
                self.table(|digit| !below(digit + *step as u32)),
            )),
            _ => None,
        }
    }

    /// Two cells that are equal differ from each other's peers.
    fn share_peers(&mut self, pair: [usize; 2]) {
        for [a, b] in [pair, [pair[1], pair[0]]] {
            (self.cells[a].peers - self.cells[b].peers).iter().for_each(|peer| self.separate(b, peer));
        }
    }

    /// Each pair's link in either direction, with the cell that it starts from. A cell that is paired with itself is
    /// checked once it has one digit, like any other.
    pub(super) fn links_of<'a>(
        &mut self,
        pairs: &'a [[Index; 2]],
        table: &Table,
    ) -> impl Iterator<Item = (Index, Link)> + use<'a, W> {
        let mut inverse = [0; Shape::MAX_SIDE];
        for (first, &seconds) in table.iter().enumerate() {
            ones(seconds).for_each(|second| inverse[second] |= 1 << first);
        }
        let [forward, backward] = [*table, inverse].map(|table| {
            *self.relation_places.entry(table).or_insert_with(|| {
                self.relations.push(Unions::new(&table[..max_side(W)]));
                self.relations.len() - 1
            })
        });
        let link = |from, other, relation| (from, Link { other, relation });
        pairs.iter().flat_map(move |&[a, b]| [link(a, b, forward), link(b, a, backward)])
    }

    fn link(&mut self, pairs: &[[Index; 2]], table: &Table) {
        self.links_of(pairs, table).for_each(|(cell, link)| self.links[usize::from(cell)].push(link));
        let share =
            table.iter().map(|seconds| seconds.count_ones()).sum::<u32>() as f32 / self.side.pow(2) as f32;
        for &pair in pairs {
            let cells: Bits<W> = pair.into_iter().collect();
            self.linked |= cells;
            self.emphasise(cells, 2.0 * (1.0 - share));
        }
    }

    /// Where a table keeps apart any two of some cells, as on a nabner line, their digits are one of few sets.
    pub(super) fn add_clique(&mut self, pairs: &[[Index; 2]], table: &Table) {
        let cells: Bits<W> = pairs.as_flattened().iter().copied().collect();
        let is_joined =
            |a: usize, b: usize| pairs.iter().any(|pair| [[a, b], [b, a]].contains(&pair.map(usize::from)));
        if !(3..=self.side).contains(&cells.len())
            || pairs.len() != cells.len() * (cells.len() - 1) / 2
            || (0..self.side).any(|digit| table[digit] >> digit & 1 == 1)
            || !cells.iter().all(|a| cells.iter().all(|b| a <= b || is_joined(a, b)))
        {
            return;
        }
        // The highest digit is the new one.
        let go_together = |set: Digits| {
            let new = set.ilog2() as usize;
            ones(set ^ 1 << new).all(|old| (table[new] >> old | table[old] >> new) & 1 == 1)
        };
        let found = sets::growing(self.side, go_together, cells.len(), &mut (64 * Bits::<W>::CAPACITY));
        if let Some(sets) = found.filter(|sets| sets.len() <= Bits::<W>::CAPACITY) {
            let cage = self.cage_of(cells, &sets);
            self.propagators.push((cage, cells));
        }
    }
}
