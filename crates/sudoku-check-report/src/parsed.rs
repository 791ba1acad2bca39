//! What a library's caller passes for one board.

use sudoku_check::Board;
use sudoku_check_read::values::{self, Reading, Value};
use sudoku_check_read::{Error, ErrorKind, Options, Problem, Record, Unchecked};

use crate::{Case, Found, Spelling, Symbols};

/// One record, whose messages give advice in a front end's own terms.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The board, or why it is malformed.
    pub board: Result<Board, String>,
    /// Its answer, or why that is malformed.
    pub answer: Option<Result<Board, String>>,
    /// The same for its key.
    pub key: Option<Result<Board, String>>,
    /// What it holds that may be a rule, and was not read.
    pub unchecked: Vec<Unchecked>,
    /// What else the value holds that was not judged, or how else it may be read.
    pub loose_end: Option<String>,
    /// How its digits were written.
    pub symbols: Symbols,
    /// What is worth knowing, and makes no pass wrong.
    pub warnings: Vec<String>,
}

impl Parsed {
    /// A record of a file. The warnings and loose ends stay with its chunk.
    pub fn of_record(record: &Record, spelling: Spelling) -> Self {
        let owned = |found: Found<'_>, problem: Option<&Problem>| {
            found.cloned().map_err(|why| problem.map_or_else(|| why.into(), |why| spelled(why, spelling)))
        };
        Self {
            answer: record.answer().map(|answer| owned(answer, record.answer_problem())),
            key: record.key().map(|key| owned(key, record.key_problem())),
            unchecked: record.unchecked().into(),
            symbols: Symbols::of(record),
            ..owned(record.board(), record.problem()).into()
        }
    }

    /// The record in a text of any format, or in a list or object. Whatever is not exactly one record is malformed.
    pub fn of_value(value: &Value, options: &Options, spelling: Spelling) -> Self {
        let Reading { records, warnings, errors } = values::read(value, options);
        let (loose_ends, others): (Vec<_>, Vec<_>) =
            errors.iter().partition(|error| error.kind() == ErrorKind::LooseEnd);
        let spell = |error: &&Error| spelled(error.problem(), spelling);
        // Of several, the first that is malformed says more than their number does.
        let chosen = records.iter().find(|record| record.board().is_err()).or(records.first());
        match (others.first(), chosen.map(|record| Self::of_record(record, spelling))) {
            (None, Some(only)) if records.len() == 1 => Self {
                loose_end: loose_ends.first().map(spell),
                warnings: warnings.iter().map(|warning| spelled(warning.problem(), spelling)).collect(),
                ..only
            },
            (None, Some(Self { board: Err(why), .. })) => Err(why).into(),
            (None, Some(_)) => Err(format!("the value holds {} boards, expected one", records.len())).into(),
            _ => Err(others.iter().chain(&loose_ends).next().map(spell).unwrap_or_default()).into(),
        }
    }

    /// The record, to be judged.
    pub fn case(&self) -> Case<'_> {
        fn lend(found: &Result<Board, String>) -> Found<'_> {
            found.as_ref().map_err(String::as_str)
        }
        Case {
            board: lend(&self.board),
            answer: self.answer.as_ref().map(lend),
            key: self.key.as_ref().map(lend),
            unchecked: &self.unchecked,
            loose_end: self.loose_end.as_deref(),
        }
    }
}

/// A board alone, in the default symbols.
impl From<Result<Board, String>> for Parsed {
    fn from(board: Result<Board, String>) -> Self {
        let (answer, key, unchecked, loose_end, symbols, warnings) = Default::default();
        Self { board, answer, key, unchecked, loose_end, symbols, warnings }
    }
}

/// A problem's cause, and those of its remedies that a front end can spell.
pub fn spelled(problem: &Problem, spelling: Spelling) -> String {
    problem.spelled(|setting, value| spelling(setting.name(), value))
}
