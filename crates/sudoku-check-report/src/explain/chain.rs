//! A **chain** of forced digits and its dead end, in the words of a newspaper's solver.

use std::cell::OnceCell;

use sudoku_check::{Board, Cause, Cell, DeadEnd, Digit, Reason, Step};

use super::note::Chain;
use super::{Note, words};
use crate::{Figure, Mark, Symbols, terms};

/// Tells the chains of one puzzle.
pub(crate) struct Teller<'a> {
    puzzle: &'a Board,
    symbols: &'a Symbols,
    names: OnceCell<Vec<String>>,
}

impl<'a> Teller<'a> {
    pub fn new(puzzle: &'a Board, symbols: &'a Symbols) -> Self {
        Self { puzzle, symbols, names: OnceCell::new() }
    }

    /// "r2c7 is 4, the only digit left there"
    pub fn step(&self, step: &Step) -> String {
        let only = match step.cause() {
            Cause::OnlyPlace(unit) => format!("the only place for it in {unit}"),
            Cause::OnlyPlaceInRule(rule) => format!("the only place for it in {}", self.house(rule)),
            _ => "the only digit left there".into(),
        };
        format!("{}, {only}{}", self.placement(step.cell(), step.digit()), self.because_of(step.rules()))
    }

    /// "r1c1 has no digit left, because of the 7 cage at r1c1"
    pub fn dead_end(&self, reason: &Reason) -> String {
        self.fault(reason.dead_end()) + &self.because_of(reason.dead_end_rules())
    }

    /// The note on a chain from the digits of `start` and perhaps a wrong entry, and its figure if it has any step.
    pub(super) fn tell(
        &self,
        reason: &Reason,
        start: &Board,
        entry: Option<(Cell, Digit)>,
    ) -> (Note, Option<Figure>) {
        let forced = || reason.steps().iter().map(|step| (step.cell(), step.digit()));
        let mut end = start.clone();
        entry.into_iter().chain(forced()).for_each(|(cell, digit)| _ = end.set(cell, Some(digit)));
        let stuck = stuck_cells(reason.dead_end(), &end);
        let faults = Vec::from_iter(entry.map(|(cell, _)| cell).into_iter().chain(stuck.iter().copied()));
        let supposed = entry.map(|(cell, digit)| format!("if {}", self.placement(cell, digit)));
        let chain = Chain {
            start: supposed
                .as_ref()
                .map_or("from the givens alone,".into(), |supposed| format!("{supposed}, then")),
            entry,
            steps: reason.steps().iter().map(|step| (step.cell(), step.digit(), self.step(step))).collect(),
            dead_end: self.dead_end(reason),
            end,
            stuck,
        };
        let cells = Vec::from_iter(forced().map(|(cell, _)| cell).chain(faults.iter().copied()));
        let figure = (!chain.steps.is_empty()).then(|| {
            let figure =
                Figure::new(self.puzzle, self.symbols).showing(&chain.end).marking(Mark::Fault, faults);
            figure
                .numbering(forced().map(|(cell, _)| cell))
                .captioned(supposed.unwrap_or("forced digits".into()))
        });
        (Note::of_chain(if entry.is_some() { "reasons" } else { "reason" }, chain).on(&cells), figure)
    }

    fn placement(&self, cell: Cell, digit: Digit) -> String {
        format!("{cell} is {}", self.symbols.spell(digit))
    }

    fn because_of(&self, rules: &[usize]) -> String {
        let names = words::and(rules.iter().map(|&rule| self.name(rule).into()).collect());
        if rules.is_empty() { names } else { format!(", because of {names}") }
    }

    /// "column 8 has no place for a 6"
    pub(super) fn fault(&self, dead_end: DeadEnd) -> String {
        match dead_end {
            DeadEnd::NoPlace { unit, digit, .. } if self.symbols.spell(digit) != digit.to_string() => {
                format!("{unit} has no place for {}", self.symbols.spell(digit))
            }
            DeadEnd::NoPlaceInRule { rule, digit, .. } => {
                format!("{} has no place for {}", self.house(rule), self.symbols.spell(digit))
            }
            DeadEnd::Repeat { unit, digit, .. } => {
                format!("{} appears twice in {unit}", self.symbols.spell(digit))
            }
            DeadEnd::Broken { rule, .. } => format!("{} is broken", self.name(rule)),
            _ => dead_end.to_string(),
        }
    }

    fn name(&self, rule: usize) -> &str {
        &self.names.get_or_init(|| terms::names(self.puzzle))[rule]
    }

    /// The cells that must hold every digit by this rule.
    fn house(&self, rule: usize) -> &str {
        terms::one_of_many(self.puzzle.rules()[rule].kind()).unwrap_or_else(|| self.name(rule))
    }
}

/// The cell with no digit left, or the blanks that have no place for one.
pub(super) fn stuck_cells(dead_end: DeadEnd, board: &Board) -> Vec<Cell> {
    let mut cells = match dead_end {
        DeadEnd::NoDigit { cell, .. } => vec![cell],
        DeadEnd::NoPlace { unit, .. } => board.cells_of(unit),
        DeadEnd::NoPlaceInRule { rule, .. }
            if board.rules()[rule].cells().len() == board.grid().digit_count() =>
        {
            board.rules()[rule].cells().into()
        }
        _ => Vec::new(),
    };
    cells.retain(|&cell| board.get(cell).is_none());
    cells.sort_unstable();
    cells.dedup();
    cells
}
