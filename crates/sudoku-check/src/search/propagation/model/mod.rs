//! A board's rules in the form that the search runs on. Nothing here depends on the givens.

mod branches;
mod implied;
mod lines;
mod pairs;
mod sums;

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) use self::pairs::Link;
use self::sums::{Equation, Sums};
use super::bits::{Bits, Unions, below};
use super::propagators::{
    AnyOf, Branch, Cage, Contains, Ends, Family, Indexer, Propagator, SameDigits, Skyscraper, Stretches,
    Variety,
};
use crate::UnitKind;
use crate::variant::{Constraint, Digits, Index, Table, Variant};

#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings<const W: usize> {
    pub itself: Bits<W>,
    /// The cells that cannot hold the same digit.
    pub peers: Bits<W>,
    pub houses: Bits<W>,
}

#[derive(Default)]
pub(super) struct Model<const W: usize> {
    /// The number of digits, and the lowest. In a sum, the search counts that one as 1.
    pub side: usize,
    pub lowest: u32,
    /// All the digits of the board.
    pub digits: Digits,
    pub cells: Vec<Surroundings<W>>,
    /// The digits that the grid can hold. They are all of them, unless some are only there for extra cells.
    pub house_digits: Digits,
    /// The sets of cells that hold each of those once: the rows, the columns, the regions, and any others.
    pub houses: Vec<Bits<W>>,
    /// The places there of the rows, the columns and the regions. They are empty where those of one kind can meet.
    kinds: [Range<usize>; 3],
    /// By cell, the digits that its own rules leave it.
    pub allowed: Vec<Digits>,
    /// By variable, all its values.
    pub domains: Vec<u32>,

    /// By cell, the others whose digits depend on its own in more than being different.
    pub links: Vec<Vec<Link>>,
    /// The cells that have links.
    pub linked: Bits<W>,
    pub relations: Vec<Unions<Digits>>,
    relation_places: BTreeMap<Table, usize>,

    /// Each with the cells that it bears on.
    pub propagators: Vec<(Propagator<W>, Bits<W>)>,
    pub families: Vec<Family<W>>,
    /// Propagators wait to run in the slots of a `Bits`. This many share each, which is 1 unless they are very many.
    pub slot_size: usize,
    /// By variable, the slots of the propagators that read it.
    pub watchers: Vec<Bits<W>>,
    /// The cells that a propagator reads.
    pub watched: Bits<W>,
    /// The slots of the propagators that the rules state. The others are implied.
    pub stated_slots: Bits<W>,
    /// The slots of automata, which are slow and so wait for the houses too.
    pub late_slots: Bits<W>,

    /// Whether, but for `allowed`, the rules treat all digits alike.
    pub is_symmetric: bool,
    /// By cell, how much its digit is likely to decide, by its rules and peers.
    pub importance: Vec<f32>,
}

impl<const W: usize> Model<W> {
    pub fn new(variant: &Variant) -> Self {
        let (layout, grid) = (&variant.layout, variant.layout.grid);
        let (side, count, digits) =
            (grid.digit_count(), layout.cells.len(), below(grid.digit_count() as u32));
        let mut model = Self {
            side,
            lowest: grid.lowest().get().into(),
            digits,
            cells: (0..count)
                .map(|cell| Surroundings { itself: [cell].into_iter().collect(), ..Default::default() })
                .collect(),
            allowed: vec![digits; count],
            domains: vec![digits; count],
            links: vec![Vec::new(); count],
            is_symmetric: true,
            importance: vec![1.0; count],
            ..Self::default()
        };
        let constraints = || variant.parts.iter().map(|part| &part.constraint);
        for constraint in constraints() {
            if let Constraint::Allowed { cells, digits } = constraint {
                cells.iter().for_each(|&cell| model.allowed[usize::from(cell)] &= digits);
            }
        }
        let used = model.allowed[..layout.drawn].iter().fold(0, |used, allowed| used | allowed);
        let is_enough = used.count_ones() as usize >= grid.rows().max(grid.columns());
        model.house_digits = if is_enough { used } else { digits };
        let kinds =
            [&[UnitKind::Row][..], &[UnitKind::Column], &[UnitKind::Box, UnitKind::Region]].map(|kinds| {
                let first = model.houses.len();
                layout.units(kinds).for_each(|unit| model.add_distinct(unit.iter().copied().collect()));
                first..model.houses.len()
            });
        if !grid.is_sheet() {
            model.kinds = kinds;
        }

        // All else is stronger for knowing which cells differ, so that comes first.
        constraints().for_each(|constraint| model.add_peers(constraint));
        model.add_pairs(constraints());
        let mut sums = Sums::default();
        constraints().for_each(|constraint| model.add(constraint, &mut sums));
        model.is_symmetric &= sums.equations.is_empty();
        let implied = model.implied_sums(&sums.equations);
        model.add_stated_sums(&mut sums);
        let mut stated = model.propagators.len();
        for equation in &implied {
            model.emphasise(equation.cells(), 2.0);
            model.add_sum(equation, &mut sums);
        }
        for constraint in constraints() {
            if let Constraint::Run { cells } = constraint {
                model.add_rest_of_house(cells.iter().copied().collect());
            }
        }
        if layout.units(&[UnitKind::Region]).next().is_some() {
            model.add_leftovers();
        }
        let implied = model.propagators.split_off(stated);
        for constraint in constraints() {
            if let Constraint::AnyOf { branches } = constraint {
                let (any_of, cells) =
                    (model.any_of(branches, &mut sums), constraint.cells().into_iter().collect());
                model.emphasise(cells, 4.0);
                model.propagators.push((any_of, cells));
                stated += 1;
            }
        }
        model.is_symmetric &= stated == 0;
        model.propagators.extend(implied);
        model.watch(stated);
        for (importance, cell) in model.importance.iter_mut().zip(&model.cells) {
            // An extra cell may have no peer.
            *importance *= cell.peers.len().max(side).pow(2) as f32 / (2 * side).pow(2) as f32;
        }
        model
    }

    fn house_size(&self) -> usize {
        self.house_digits.count_ones() as usize
    }

    fn add_distinct(&mut self, cells: Bits<W>) {
        if cells.len() > self.side {
            self.forbid();
        }
        let is_house = cells.len() == self.house_size()
            && cells.iter().all(|cell| self.allowed[cell] & !self.house_digits == 0)
            && self.houses.len() < Bits::<W>::CAPACITY
            && !self.houses.contains(&cells);
        self.make_peers(cells);
        cells.iter().for_each(|cell| self.cells[cell].houses.insert_if(self.houses.len(), is_house));
        self.houses.extend(is_house.then_some(cells));
    }

    fn make_peers(&mut self, cells: Bits<W>) {
        for cell in cells.iter() {
            self.cells[cell].peers |= cells;
            self.cells[cell].peers.remove(cell);
        }
    }

    /// Leaves the board no solution.
    fn forbid(&mut self) {
        self.allowed[0] = 0;
    }

    /// Adds what a constraint needs beyond allowed digits, peers, links and branches.
    fn add(&mut self, constraint: &Constraint, sums: &mut Sums<W>) {
        let set = |cells: &[Index]| cells.iter().copied().collect::<Bits<W>>();
        let (propagator, cells) = match constraint {
            Constraint::Allowed { .. }
            | Constraint::Distinct { .. }
            | Constraint::Rising { .. }
            | Constraint::AnyOf { .. } => return,
            Constraint::Pairs { pairs, table } => return self.add_clique(pairs, table),
            Constraint::Sum { terms, total } => {
                return sums.equations.push(Equation::new(
                    terms.iter().copied(),
                    (*total).into(),
                    self.lowest,
                ));
            }
            Constraint::EqualSums { sides } => {
                return sums.equations.extend(Equation::equating(sides, self.lowest));
            }
            Constraint::Run { cells } => (self.cage_of(set(cells), &self.runs(cells.len())), cells),
            Constraint::Sets { cells, sets } => (self.cage_of(set(cells), sets), cells),
            Constraint::Automaton { cells, paths } => return self.add_automaton(cells, paths),
            Constraint::Rank(rank) => {
                // The first two cells of a line mostly decide.
                let lines = rank.edges.iter().flat_map(|lines| lines.chunks(rank.line.len()));
                let starts = lines.flat_map(|line| &line[..2]).copied().collect();
                self.emphasise(starts, 8.0);
                self.emphasise(set(&rank.line[1..3]), 2.0);
                return self.propagators.push((Propagator::Rank(rank.clone()), set(&rank.edges[0])));
            }
            Constraint::SameDigits { cells } => {
                let (first, second) = cells.split_at(cells.len() / 2);
                (Propagator::SameDigits(SameDigits { sides: [set(first), set(second)], counts: true }), cells)
            }
            Constraint::Variety { cells } => {
                let (counter, counted) = (cells[0], set(&cells[1..]));
                let least = self.largest_clique(counted).len() as u32;
                (Propagator::Variety(Variety { counter, cells: list(counted), least }), cells)
            }
            Constraint::Contains { cells, needs } => {
                (Propagator::Contains(self.contains(cells, needs)), cells)
            }
            Constraint::Ends { cells, inside, gap } => {
                let &[first, ref inner @ .., last] = &cells[..] else { return };
                let variety = self.largest_clique(set(inner)).len() as u32;
                let (inner, inside, gap) = (list(set(inner)), *inside, *gap as usize);
                (Propagator::Ends(Ends { ends: [first, last], inner, inside, gap, variety }), cells)
            }
            Constraint::Indexer { cells, place, digit } => {
                (Propagator::Indexer(Indexer { cells: cells.clone(), place: *place, digit: *digit }), cells)
            }
            Constraint::Sandwich { cells, total } => {
                (Propagator::Stretches(Stretches::sandwich(cells, (*total).into())), cells)
            }
            Constraint::XSum { cells, total } => {
                (Propagator::Stretches(Stretches::x_sum(cells, (*total).into())), cells)
            }
            Constraint::Skyscraper { cells, count } => {
                (Propagator::Skyscraper(Skyscraper { cells: cells.clone(), count: *count as usize }), cells)
            }
        };
        self.emphasise(set(cells), 2.0);
        self.propagators.push((propagator, set(cells)));
    }

    /// The cells must all be peers.
    fn add_cage(&mut self, cells: Bits<W>, family: usize, total: Option<Index>) {
        self.propagators.push((Propagator::Cage(Cage { cells, list: list(cells), family, total }), cells));
    }

    fn contains(&self, cells: &[Index], needs: &[(Digits, usize)]) -> Contains<W> {
        let set: Bits<W> = cells.iter().copied().collect();
        let has_repeats = needs.iter().any(|&(digits, count)| digits.is_power_of_two() && count > 1);
        let crossed =
            |houses: &[Bits<W>]| Vec::from_iter(houses.iter().copied().filter(|house| house.meets(set)));
        let is_cover = |houses: &Vec<Bits<W>>| {
            let area = houses.iter().fold(Bits::EMPTY, |area, &house| area | house);
            set.is_within(area) && area.len() == houses.len() * self.house_size()
        };
        let kinds = self.kinds.iter().filter(|_| has_repeats).map(|kind| &self.houses[kind.clone()]);
        Contains {
            cells: set,
            list: cells.to_vec(),
            needs: needs.to_vec(),
            covers: kinds.map(crossed).filter(is_cover).collect(),
        }
    }

    /// The sets of this many consecutive digits.
    fn runs(&self, length: usize) -> Vec<Digits> {
        (0..(self.side + 1).saturating_sub(length)).map(|start| below(length as u32) << start).collect()
    }

    /// A cage of peers whose digits are one of these sets. Too many for one family are a choice between several.
    fn cage_of(&mut self, cells: Bits<W>, sets: &[Digits]) -> Propagator<W> {
        if sets.len() > Bits::<W>::CAPACITY {
            let branch = |sets| Branch { propagators: vec![self.cage_of(cells, sets)], ..Branch::default() };
            return Propagator::AnyOf(AnyOf(sets.chunks(Bits::<W>::CAPACITY).map(branch).collect()));
        }
        self.families.push(Family::new(sets, None));
        Propagator::Cage(Cage { cells, list: list(cells), family: self.families.len() - 1, total: None })
    }

    /// Shares some importance among the cells of a rule.
    fn emphasise(&mut self, cells: Bits<W>, importance: f32) {
        cells.iter().for_each(|cell| self.importance[cell] += importance / cells.len() as f32);
    }

    /// Many of these cells that are all peers of each other, if not the most.
    fn largest_clique(&self, cells: Bits<W>) -> Bits<W> {
        if cells.iter().all(|cell| cells.is_within(self.cells[cell].peers | self.cells[cell].itself)) {
            return cells;
        }
        let in_houses = self.houses.iter().map(|&house| house & cells);
        let mut largest = in_houses.max_by_key(|clique| clique.len()).unwrap_or_default();
        for start in cells.iter().take(self.side) {
            if largest.len() >= cells.len().min(self.side) {
                break;
            }
            if (cells & self.cells[start].peers).len() < largest.len() {
                continue;
            }
            let (mut clique, mut next, mut left) = (Bits::EMPTY, Some(start), cells);
            while let Some(cell) = next {
                clique.insert(cell);
                left &= self.cells[cell].peers;
                next = left.pop();
            }
            if clique.len() > largest.len() {
                largest = clique;
            }
        }
        largest
    }

    /// Splits cells into few sets of peers.
    fn cliques(&self, mut cells: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        std::iter::from_fn(move || {
            let clique = (!cells.is_empty()).then(|| self.largest_clique(cells))?;
            cells = cells - clique;
            Some(clique)
        })
    }

    /// Gives out the slots. The first `stated` propagators are the rules' own.
    fn watch(&mut self, stated: usize) {
        self.slot_size = self.propagators.len().div_ceil(Bits::<W>::CAPACITY).max(1);
        self.stated_slots = Bits::first(stated.div_ceil(self.slot_size));
        self.watchers = vec![Bits::EMPTY; 128 * W];
        for (place, (propagator, cells)) in self.propagators.iter().enumerate() {
            let mut watch = |variable: usize| self.watchers[variable].insert(place / self.slot_size);
            match propagator {
                Propagator::Linear(linear) => linear.terms.iter().for_each(|term| watch(term.0.into())),
                Propagator::Cage(cage) => cells.iter().chain(cage.total.map(usize::from)).for_each(watch),
                Propagator::Narrow(piece) => {
                    cells.iter().chain(piece.ends.into_iter().flatten().map(usize::from)).for_each(watch);
                }
                _ => cells.iter().for_each(watch),
            }
            self.watched |= *cells;
            if matches!(propagator, Propagator::Narrow(_) | Propagator::Wide(_)) {
                self.late_slots.insert(place / self.slot_size);
                self.stated_slots.remove(place / self.slot_size);
            }
        }
    }
}

fn list<const W: usize>(cells: Bits<W>) -> Vec<Index> {
    cells.iter().map(|cell| cell as Index).collect()
}
