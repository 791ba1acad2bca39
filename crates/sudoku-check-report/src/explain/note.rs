//! One piece of evidence: its sentence, and what that speaks of.

use sudoku_check::{Board, Cell, Digit};

/// A cell, and what is to stand in it.
pub type Edit = (Cell, Option<Digit>);

/// One piece of evidence. A front end takes its parts from here, and never from the sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Note {
    /// Its key in JSON, such as `core`.
    pub key: &'static str,
    /// The whole sentence.
    pub text: String,
    /// The cells that it is about.
    pub cells: Vec<Cell>,
    /// The same for the rules, by their places from 0.
    pub rules: Vec<usize>,
    /// The edits that it offers.
    pub fix: Option<Fix>,
    /// The forced digits that it tells of.
    pub chain: Option<Chain>,
}

/// Ways to mend a puzzle's givens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// The sentence without its list: "it has exactly one solution after this change".
    pub goal: String,
    /// Any one of these is enough.
    pub choices: Vec<Vec<Edit>>,
}

/// The parts of a sentence about forced digits, so that a layout can number them, or show one at a time.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chain {
    /// "if r1c2 is 4, then"
    pub start: String,
    /// The wrong entry that it starts from, if any.
    pub entry: Option<(Cell, Digit)>,
    /// Each forced digit, with its sentence.
    pub steps: Vec<(Cell, Digit, String)>,
    /// "r1c1 has no digit left"
    pub dead_end: String,
    /// The board after the last step.
    pub end: Board,
    /// The cells where that is stuck.
    pub stuck: Vec<Cell>,
}

impl Note {
    pub(crate) fn new(key: &'static str, text: impl Into<String>) -> Self {
        Self { key, text: text.into(), cells: Vec::new(), rules: Vec::new(), fix: None, chain: None }
    }

    /// A sentence that states a goal, and then lists the choices that reach it.
    pub(super) fn fixing(key: &'static str, goal: String, listed: &str, choices: Vec<Vec<Edit>>) -> Self {
        let cells = choices.iter().flatten().map(|&(cell, _)| cell).collect();
        let text = format!("{goal}: {listed}");
        Self { cells, fix: Some(Fix { goal, choices }), ..Self::new(key, text) }
    }

    pub(super) fn of_chain(key: &'static str, chain: Chain) -> Self {
        let steps: String = chain.steps.iter().map(|(.., step)| format!("{step}. Then ")).collect();
        let text = format!("{} {steps}{}", chain.start, chain.dead_end);
        Self { chain: Some(chain), ..Self::new(key, text) }
    }

    pub(super) fn on(self, cells: &[Cell]) -> Self {
        Self { cells: cells.into(), ..self }
    }

    pub(super) fn on_rules(self, places: &[usize]) -> Self {
        Self { rules: places.into(), ..self }
    }
}
