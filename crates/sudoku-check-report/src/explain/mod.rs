//! A verdict and its evidence, in sentences and figures.
//!
//! The reader may never have seen the docs, so a sentence says what the evidence means and does not use its name.

mod answer;
mod board;
mod chain;
mod layout;
mod note;
mod omitted;
mod rules;
mod words;

pub(crate) use chain::Teller;
pub use note::{Chain, Edit, Fix, Note};
use sudoku_check::{AnswerStatus, Board, Shape};
pub use words::counted;

use crate::{Answer, Figure, Finding, Judge, Symbols};

/// One verdict, ready to be laid out. Its sentences are plain text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The name of the status.
    pub status: &'static str,
    /// Whether that status passes.
    pub passed: bool,
    /// Why it has that status. There is at least one.
    pub causes: Vec<Note>,
    /// The boards that show it.
    pub figures: Vec<Figure>,
    /// Further evidence and advice.
    pub notes: Vec<Note>,
}

impl Finding<'_> {
    /// What made the record fail or, if it passed, all its verdicts: the board's, then the answer's.
    pub fn explanations(&self, symbols: &Symbols) -> Vec<Explanation> {
        // Someone who asked for a count wants it whatever failed.
        let board_counts =
            self.status().passed() == self.passed() && !self.is_keyed() || self.judge.count.is_some();
        // An answer that is undecided is so for the board's reason.
        let counts = |answer: &&Answer<'_>| {
            answer.passed() == self.passed()
                && self.board.is_some()
                && answer.status() != AnswerStatus::Undecided
        };
        let answer = self.answer().filter(counts).map(|answer| answer.explanation(symbols));
        let key = self.key().filter(|key| !key.passed()).filter(counts);
        let key = key.map(|key| key.explanation_of("the stored solution", symbols));
        board_counts.then(|| self.explanation(symbols)).into_iter().chain(answer).chain(key).collect()
    }
}

impl Explanation {
    /// An explanation with no evidence.
    pub fn new(status: &'static str, passed: bool, why: impl Into<String>) -> Self {
        Self::because(status, passed, vec![Note::new("status", why)])
    }

    fn because(status: &'static str, passed: bool, causes: Vec<Note>) -> Self {
        Self { status, passed, causes, figures: Vec::new(), notes: Vec::new() }
    }

    /// The causes in one sentence.
    pub fn why(&self) -> String {
        Vec::from_iter(self.causes.iter().map(|cause| cause.text.as_str())).join("; ")
    }

    /// The same explanation with one more figure.
    pub(crate) fn drawing(mut self, figure: Figure) -> Self {
        self.figures.push(figure);
        self
    }

    /// Adds a note that is about no cell, if there is one.
    pub(crate) fn note(&mut self, key: &'static str, text: impl Into<Option<String>>) {
        self.notes.extend(text.into().map(|text| Note::new(key, text)));
    }

    /// Adds a note if the board fails only because its boxes stand the other way.
    fn unless_turned(mut self, board: &Board, judge: &Judge, passes: impl Fn(&Board) -> bool) -> Self {
        let shape = board.shape();
        if !self.passed
            && let Ok(turned) = Shape::new(shape.box_width(), shape.box_height())
            && turned != shape
            && board.clone().with_shape(turned).is_ok_and(|board| passes(&board))
        {
            let advice =
                (judge.spelling)("box", Some(&turned.to_string())).map(|setting| format!(": try {setting}"));
            self.note("box", format!("it would pass with its boxes turned{}", advice.unwrap_or_default()));
        }
        self
    }
}
