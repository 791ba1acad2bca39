//! The words in which [`super::kinds`] turns a rule into constraints.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::automaton::{self, Automaton};
use super::constraint::MOVES_PER_CELL;
use super::{Constraint, Digits, Index, Layout, Part, Paths, Rule, Term};
use crate::sort::sort;
use crate::{Cell, Grid, Shape, UnitKind};

/// The most cells that a board's constraints may list, as one word such as `anti-knight` stands for thousands.
const MAX_SIZE: usize = 1 << 18;
/// The same in moves of automata.
const MAX_EFFORT: usize = MAX_SIZE * MOVES_PER_CELL;

/// Why a rule has no constraints.
pub(super) enum Refusal {
    /// It means nothing on this board.
    Senseless(String),
    Limit(String),
}

impl Refusal {
    pub fn too_large() -> Self {
        Self::Limit(format!(
            "the rules bear on more than {MAX_SIZE} cells, or {MAX_EFFORT} moves of automata, in all"
        ))
    }
}

/// Collects the constraints of rules whose fields have been checked.
pub(super) struct Lowering<'a> {
    pub grid: Grid,
    pub layout: &'a Layout,
    rule: usize,
    parts: Vec<Part>,
    /// What is left of [`MAX_EFFORT`].
    effort: usize,
    refusal: Option<Refusal>,
}

impl<'a> Lowering<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { grid: layout.grid, layout, rule: 0, parts: Vec::new(), effort: MAX_EFFORT, refusal: None }
    }

    /// Adds the parts of the rule at this place.
    pub fn run(&mut self, place: usize, rule: &Rule) -> Result<(), Refusal> {
        self.rule = place;
        self.lower(rule);
        self.refusal.take().map_or(Ok(()), Err)
    }

    /// All the parts, and their size.
    pub fn finish(self) -> (Vec<Part>, usize) {
        (self.parts, (MAX_EFFORT - self.effort) / MOVES_PER_CELL)
    }

    pub fn lower(&mut self, rule: &Rule) {
        if !self.has_refused() {
            match self.grid.is_sheet() && rule.kind.needs_one_board() {
                true => self.decline(rule, "where no boards overlap"),
                false => rule.kind.lowering()(self, rule),
            }
        }
    }

    pub fn refuse(&mut self, cause: String) {
        self.refusal = Some(Refusal::Senseless(cause));
    }

    /// Refuses a rule that may mean something on this grid, but nothing sure.
    pub fn decline(&mut self, rule: &Rule, wanted: &str) {
        self.refusal = Some(Refusal::Limit(format!("the rule `{}` is checked only {wanted}", rule.kind)));
    }

    pub fn has_refused(&self) -> bool {
        self.refusal.is_some()
    }

    /// What some work has made, or else `None` with the refusal that it was too much.
    pub fn afford<T>(&mut self, work: impl FnOnce(&mut usize) -> Option<T>) -> Option<T> {
        let made = work(&mut self.effort);
        if made.is_none() {
            self.refusal.get_or_insert_with(Refusal::too_large);
        }
        made
    }

    fn charge(&mut self, size: usize) -> Option<()> {
        self.afford(|effort| effort.checked_sub(size * MOVES_PER_CELL).map(|left| *effort = left))
    }

    pub fn add(&mut self, constraint: Constraint) {
        if self.charge(constraint.size()).is_some() {
            self.parts.push(Part { rule: self.rule, constraint, implied: false });
        }
    }

    /// Asks that what `add` adds holds for one of the cases.
    pub fn any_of<T>(&mut self, cases: impl IntoIterator<Item = T>, mut add: impl FnMut(&mut Self, T)) {
        let (first, mut branches) = (self.parts.len(), Vec::<Vec<_>>::new());
        let mut cases = cases.into_iter().peekable();
        while let Some(case) = cases.next().filter(|_| !self.has_refused()) {
            add(self, case);
            if branches.is_empty() && cases.peek().is_none() {
                return;
            }
            self.charge(1);
            branches.push(self.parts.drain(first..).map(|part| part.constraint).collect());
        }
        self.parts.push(Part { rule: self.rule, constraint: Constraint::AnyOf { branches }, implied: false });
    }

    /// The paths of an automaton through places that read these digits, or a gap.
    pub fn unroll(&mut self, automaton: &Automaton, reads: &[Digits]) -> Option<Arc<Paths>> {
        self.afford(|effort| automaton.unroll(reads, effort)).map(Arc::new)
    }

    pub fn spell(&mut self, cells: &[Cell], paths: &Arc<Paths>) {
        self.add(Constraint::Automaton { cells: self.indexes(cells), paths: paths.clone() });
    }

    /// Asks that the automaton accepts the digits of the cells.
    pub fn accept(&mut self, cells: &[Cell], automaton: &Automaton) {
        if let Some(paths) = self.unroll(automaton, &vec![self.all_digits(); cells.len()]) {
            self.spell(cells, &paths);
        }
    }

    pub fn match_pattern(&mut self, cells: &[Cell], pattern: &str) {
        match automaton::compile(pattern, self.grid, &mut self.effort) {
            Ok(automaton) => self.accept(cells, &automaton),
            Err(refusal) => self.refusal = Some(refusal),
        }
    }

    /// Each need is some digits, and how many of the cells hold one of them at least.
    pub fn contain(&mut self, cells: &[Cell], needs: impl IntoIterator<Item = (Digits, usize)>) {
        let needs = needs.into_iter().filter(|&(_, count)| count > 0).collect();
        self.add(Constraint::Contains { cells: self.set(cells), needs });
    }

    /// Marks what `add` adds as following from the rest of the rule.
    pub fn implied(&mut self, add: impl FnOnce(&mut Self)) {
        let first = self.parts.len();
        add(self);
        self.parts[first..].iter_mut().for_each(|part| part.implied = true);
    }

    pub fn allow(&mut self, cells: &[Cell], allowed: impl Fn(i32) -> bool) {
        self.add(Constraint::Allowed { cells: self.set(cells), digits: self.digits(allowed) });
    }

    pub fn distinct(&mut self, cells: &[Cell]) {
        self.add(Constraint::Distinct { cells: self.set(cells) });
    }

    pub fn pairs(&mut self, pairs: impl IntoIterator<Item = [Cell; 2]>, allowed: impl Fn(i32, i32) -> bool) {
        let mut table = Box::new([0; Shape::MAX_SIDE]);
        for (first, seconds) in self.range().zip(table.iter_mut()) {
            *seconds = self.digits(|second| allowed(first, second));
        }
        let pairs = pairs.into_iter().map(|pair| pair.map(|cell| self.index(cell))).collect();
        self.add(Constraint::Pairs { pairs, table });
    }

    pub fn equal_sums(&mut self, sides: impl IntoIterator<Item = impl AsRef<[Cell]>>) {
        let sides = sides.into_iter().map(|side| self.terms(side.as_ref(), std::iter::repeat(1))).collect();
        self.add(Constraint::EqualSums { sides });
    }

    pub fn sum(&mut self, cells: &[Cell], total: i32) {
        self.add(Constraint::Sum { terms: self.terms(cells, std::iter::repeat(1)), total });
    }

    /// Whether a unit holds every digit, and those start at 1. Some rules have quicker constraints for that.
    pub fn is_plain(&self, unit: &[Cell]) -> bool {
        self.range() == (1..=unit.len() as i32)
    }

    /// The cell at `place` in a unit holds X, and the Xth cell holds the digit.
    pub fn point(&mut self, unit: &[Cell], place: usize, digit: i32) {
        if self.is_plain(unit) {
            let digit = self.digits(|it| it == digit);
            return self.add(Constraint::Indexer { cells: self.indexes(unit), place, digit });
        }
        self.any_of((1..).zip(unit), |to, (x, &target)| {
            to.allow(&[unit[place]], |it| it == x);
            to.allow(&[target], |it| it == digit);
        });
    }

    /// Each of the cells points at its own place in its unit of these kinds.
    pub fn indexers(&mut self, indexers: &[Cell], kinds: &[UnitKind]) {
        let layout = self.layout;
        for index in self.set(indexers) {
            match layout.units(kinds).find_map(|unit| Some((unit, unit.binary_search(&index).ok()?))) {
                Some((unit, place)) => self.point(&self.cells(unit), place, place as i32 + 1),
                None => self.refuse(format!("{} is in no {}", layout.cells[usize::from(index)], kinds[0])),
            }
        }
    }

    /// The digits.
    pub fn range(&self) -> RangeInclusive<i32> {
        self.grid.lowest().get().into()..=self.grid.highest().get().into()
    }

    /// The number of digits.
    pub fn count(&self) -> i32 {
        self.grid.digit_count() as i32
    }

    pub fn all_digits(&self) -> Digits {
        (1 << self.count()) - 1
    }

    /// One of the digits as a set.
    pub fn bit(&self, digit: i32) -> Digits {
        1 << (digit - self.range().start())
    }

    pub fn digits(&self, wanted: impl Fn(i32) -> bool) -> Digits {
        self.range().filter(|&digit| wanted(digit)).map(|digit| self.bit(digit)).sum()
    }

    fn index(&self, cell: Cell) -> Index {
        self.layout.index(cell)
    }

    fn cells(&self, indexes: &[Index]) -> Vec<Cell> {
        indexes.iter().map(|&index| self.layout.cells[usize::from(index)]).collect()
    }

    pub fn indexes(&self, cells: &[Cell]) -> Vec<Index> {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    /// The cells in reading order, each once.
    pub fn set(&self, cells: &[Cell]) -> Vec<Index> {
        let mut set = self.indexes(cells);
        sort(&mut set);
        set.dedup();
        set
    }

    pub fn terms(&self, cells: &[Cell], coefficients: impl Iterator<Item = i32>) -> Vec<Term> {
        cells.iter().map(|&cell| self.index(cell)).zip(coefficients).collect()
    }

    /// The cells of each unit of these kinds, in reading order.
    pub fn units(&self, kinds: &[UnitKind]) -> Vec<Vec<Cell>> {
        self.layout.units(kinds).map(|unit| self.cells(unit)).collect()
    }

    /// Each 2x2 square of cells.
    pub fn squares(&self) -> Vec<[Cell; 4]> {
        let square =
            |[a, d]: [Cell; 2]| [a, Cell::new(a.row(), d.column()), Cell::new(d.row(), a.column()), d];
        let is_whole = |square: &[Cell; 4]| square.iter().all(|&cell| self.layout.index_of(cell).is_some());
        self.moves(&[(1, 1)]).into_iter().map(square).filter(is_whole).collect()
    }

    /// Each pair of cells of which the second is one of these steps, down and right, from the first.
    pub fn moves(&self, steps: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        self.moves_from(self.layout.cells.iter().copied(), steps)
    }

    fn moves_from(&self, cells: impl Iterator<Item = Cell>, steps: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        let step = |from: Cell, (down, right)| {
            Cell::new(from.row().wrapping_add_signed(down), from.column().wrapping_add_signed(right))
        };
        let moves = cells
            .filter(|cell| !cell.is_extra())
            .flat_map(|from| steps.iter().map(move |&by| [from, step(from, by)]));
        moves.filter(|&[_, to]| self.layout.index_of(to).is_some()).collect()
    }

    pub fn neighbours_except(&self, exempt: &[Vec<Cell>]) -> Vec<[Cell; 2]> {
        let exempt: HashSet<_> =
            exempt.iter().map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]).collect();
        let mut pairs = self.moves(&[(0, 1), (1, 0)]);
        pairs.retain(|pair| !exempt.contains(pair));
        pairs
    }

    /// Each of these cells with each of its neighbours that is not one of them.
    pub fn border(&self, cells: &[Cell]) -> Vec<[Cell; 2]> {
        let inside = self.set(cells);
        let mut pairs = self.moves_from(self.cells(&inside).into_iter(), &[(-1, 0), (0, -1), (0, 1), (1, 0)]);
        pairs.retain(|&[_, neighbour]| inside.binary_search(&self.index(neighbour)).is_err());
        pairs
    }
}
