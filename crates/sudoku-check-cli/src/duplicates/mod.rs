//! `--duplicates` and `--against`.
//!
//! Any thread works out a chunk's [`Keys`]. [`Seen`] then looks them up in input order, so the first board of a
//! class is the same for any number of threads.

mod classes;
mod keys;
mod packing;

use std::ops::Range;
use std::sync::Arc;

use sudoku_check::{Board, Shape};
use sudoku_check_read::Unchecked;
use sudoku_check_report::{self as report, Comparison, Duplicates, Explanation, Symbols, inert};

use crate::input::Input;
use crate::position::Position;
use crate::remark::Remark;
use classes::Classes;
use keys::Key;
pub use keys::Keys;
use packing::Packing;

/// An input that boards were seen in.
pub struct Source {
    /// The input's number in the run.
    step: u64,
    name: String,
    against: bool,
}

/// The first record of a class.
#[derive(Clone)]
pub struct First {
    pub source: Arc<Source>,
    pub position: Position,
    /// Its packed board, or nothing unless [`Keys`] keep originals.
    original: Box<[u8]>,
}

/// Why a record does not pass as new.
#[derive(Clone)]
pub enum Repeat {
    Of(First),
    /// It could not be compared, for this reason.
    Unknown(String),
}

impl Repeat {
    /// Why a board, with what is unchecked in it, does not pass as new.
    pub fn explain(
        &self,
        comparison: &Comparison,
        puzzle: (&Board, &[Unchecked]),
        symbols: &Symbols,
    ) -> Explanation {
        match self {
            Self::Of(First { source, position, original }) => {
                let original = Packing::new(puzzle.0.shape()).unpack(original);
                comparison.explain(puzzle, (original, &position.long(inert(&source.name), None)), symbols)
            }
            Self::Unknown(why) => Explanation::new("uncompared", false, why),
        }
    }

    pub fn for_report(&self) -> report::Repeat<'_> {
        match self {
            Self::Of(first) => report::Repeat::Of { file: &first.source.name, index: first.position.index },
            Self::Unknown(why) => report::Repeat::Uncompared(why),
        }
    }
}

/// What the lookup found in a chunk.
#[derive(Default)]
pub struct Repeats {
    /// By each record's index in the chunk, ascending.
    found: Vec<(usize, Repeat)>,
    /// The error for an input's first board that could not be compared.
    pub error: Option<Remark>,
}

impl Repeats {
    pub fn get(&self, index: usize) -> Option<&Repeat> {
        self.among(index..index + 1).first().map(|(_, repeat)| repeat)
    }

    /// The indexes of those of these records that are not new.
    pub fn indexes(&self, records: Range<usize>) -> impl Iterator<Item = usize> {
        self.among(records).iter().map(|(index, _)| *index)
    }

    pub fn count(&self, records: Range<usize>) -> Duplicates {
        let mut counts = Duplicates::default();
        for (_, repeat) in self.among(records) {
            *match repeat {
                Repeat::Of(first) if first.source.against => &mut counts.against,
                Repeat::Of(_) => &mut counts.within,
                Repeat::Unknown(_) => &mut counts.uncompared,
            } += 1;
        }
        counts
    }

    fn among(&self, records: Range<usize>) -> &[(usize, Repeat)] {
        let before = |end| self.found.partition_point(|(index, _)| *index < end);
        &self.found[before(records.start)..before(records.end)]
    }
}

/// Every class of board so far.
#[derive(Default)]
pub struct Seen {
    /// Few, so a list is quicker than a map.
    shapes: Vec<(Shape, Classes)>,
    with_rules: hashbrown::HashMap<Box<str>, First>,
    /// The input of the last lookup.
    source: Option<Arc<Source>>,
    /// Whether that input has had a board that could not be compared. One error says it for all of them.
    has_refused: bool,
}

impl Seen {
    /// Finds the records that repeat an earlier one, and remembers the others.
    pub fn look_up(&mut self, keys: &Keys, input: &Input<'_>, step: u64) -> Repeats {
        let source = self.source.take().filter(|source| source.step == step);
        self.has_refused &= source.is_some();
        let source = source
            .unwrap_or_else(|| Arc::new(Source { step, name: input.name().into(), against: input.against }));
        let mut repeats = Repeats::default();
        for (index, position, key) in keys.iter() {
            let found = match key {
                Key::Packed(entry) => self.classes(entry.shape).first_or_add(&entry, &source, position),
                Key::WithRules(text) => {
                    let first = First { source: source.clone(), position, original: Box::default() };
                    Ok(self
                        .with_rules
                        .try_insert(text.into(), first)
                        .err()
                        .map(|taken| taken.entry.get().clone()))
                }
                Key::Missing(why) => Err(why),
            };
            match found {
                Ok(None) => {}
                Ok(Some(first)) => repeats.found.push((index, Repeat::Of(first))),
                Err(why) => {
                    let why = format!("cannot look for duplicates: {why}");
                    if !std::mem::replace(&mut self.has_refused, true) {
                        repeats.error = Some(Remark::error(input, why.clone()).at(position.number()));
                    }
                    repeats.found.push((index, Repeat::Unknown(why)));
                }
            }
        }
        self.source = Some(source);
        repeats
    }

    fn classes(&mut self, shape: Shape) -> &mut Classes {
        let at = self.shapes.iter().position(|(known, _)| *known == shape).unwrap_or_else(|| {
            self.shapes.push((shape, Classes::default()));
            self.shapes.len() - 1
        });
        &mut self.shapes[at].1
    }
}
