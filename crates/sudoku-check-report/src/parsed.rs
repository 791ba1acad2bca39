//! What a library's caller passes for one board.

use sudoku_check::{Board, canonical};
use sudoku_check_read::values::{self, Reading, Value};
use sudoku_check_read::{Error, ErrorKind, Options, Problem, Record, Unchecked};

use crate::json::{Object, one_line, put_puzzle, sorted_line};
use crate::unchecked::unread;
use crate::{Case, Found, Judge, Move, Spelling, Symbols};

/// One record, whose messages give advice in a front end's own terms.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parsed {
    /// Its row's name for the puzzle.
    pub id: Option<String>,
    /// The board, or why it is malformed.
    pub board: Result<Board, String>,
    /// Its answer, or why that is malformed.
    pub answer: Option<Result<Board, String>>,
    /// The moves that made the answer, if its reply had no board.
    pub moves: Option<Box<[Move]>>,
    /// Its key, or why that is malformed.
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
            id: record.id().map(Into::into),
            moves: record.moves().map(Into::into),
            key: record.key().map(|key| owned(key, record.key_problem())),
            unchecked: record.unchecked().into(),
            symbols: Symbols::of(record),
            ..owned(record.board(), record.problem()).into()
        }
    }

    /// The record in a text of any format, or in a list or object. Whatever is not exactly one record is malformed.
    /// See [`values::read`].
    pub fn of_value(value: &Value, options: &Options, counts_from_one: bool, spelling: Spelling) -> Self {
        let Reading { records, warnings, errors } = values::read(value, options, counts_from_one);
        let (loose_ends, others): (Vec<_>, Vec<_>) =
            errors.iter().partition(|error| error.kind() == ErrorKind::LooseEnd);
        let spell = |error: &&Error| spelled(error.problem(), spelling);
        // Of several, the first that is malformed says more than their number does.
        let chosen = records.iter().find(|record| record.board().is_err()).or(records.first());
        match (others.first(), chosen.map(|record| Self::of_record(record, spelling))) {
            (None, Some(only)) if records.len() == 1 => Self {
                loose_end: loose_ends.first().filter(|_| only.board.is_ok()).map(spell),
                warnings: warnings.iter().map(|warning| spelled(warning.problem(), spelling)).collect(),
                ..only
            },
            (None, Some(Self { board: Err(why), .. })) => Err(why).into(),
            (None, Some(_)) => Err(format!("the value holds {} boards, expected one", records.len())).into(),
            _ => Err(others.iter().chain(&loose_ends).next().map(spell).unwrap_or_default()).into(),
        }
    }

    /// The record of `value` as a puzzle to be answered. If something in it is unchecked, its key is the one that is
    /// given, or else its own stored solution.
    #[must_use]
    pub fn with_key(mut self, value: &Value, given: &Value, options: &Options, spelling: Spelling) -> Self {
        self.moves = None;
        let (Ok(board), answer) = (&self.board, self.answer.take()) else { return self };
        let key = match given {
            _ if self.unchecked.is_empty() => None,
            Value::Null => answer.filter(|_| self.key.is_none()).and_then(|_| values::key(value, options)),
            _ => {
                // A key is written as its puzzle is.
                let mut options = options.clone();
                options.answer_tokens = None;
                Some(values::answer(given, board, &options).map(|(key, _)| key))
            }
        };
        self.key = key.map(|key| key.map_err(|why| spelled(&why, spelling))).or(self.key);
        self
    }

    /// The record, to be judged.
    pub fn case(&self) -> Case<'_> {
        fn lend(found: &Result<Board, String>) -> Found<'_> {
            found.as_ref().map_err(String::as_str)
        }
        Case {
            board: lend(&self.board),
            answer: self.answer.as_ref().map(lend),
            id: self.id.as_deref(),
            moves: self.moves.as_deref(),
            key: self.key.as_ref().map(lend),
            unchecked: &self.unchecked,
            loose_end: self.loose_end.as_deref(),
        }
    }

    /// Whether its answers are compared with its key.
    pub fn is_keyed(&self, judge: &Judge) -> bool {
        let judge = judge.clone().allowing_unchecked(true);
        self.key.is_some() && judge.answer(self.case(), Err("")).off_key.is_some()
    }

    /// Why the rules that were read cannot tell its solutions, if they cannot.
    pub fn doubt(&self, judge: &Judge) -> Option<String> {
        let advice =
            (judge.spelling)("allow-unchecked", None).map(|it| format!("; if that sets no rule, pass {it}"));
        let unread = || Some(unread(&self.unchecked)? + &advice.unwrap_or_default());
        judge.is_open(&self.case(), None).then(|| self.loose_end.clone().or_else(unread))?
    }

    /// The canonical form. As in a file, a puzzle with something unchecked equals only its exact copies.
    pub fn canonical(&self, allows_unchecked: bool) -> Result<String, String> {
        let board = self.loose_end.as_ref().map_or(self.board.as_ref(), Err)?;
        if self.unchecked.is_empty() || allows_unchecked {
            return canonical(board).map(|form| one_line(&form)).map_err(|error| error.to_string());
        }
        Ok(sorted_line(board.clone(), &self.unchecked))
    }

    /// Adds the keys that read back as this record, but for what is malformed.
    pub fn put(&self, object: &mut Object<'_>) {
        let Case { board: Ok(board), answer, key, unchecked, .. } = self.case() else { return };
        put_puzzle(board, unchecked, object);
        object.put_some("answer", answer.and_then(Result::ok)).put_some("key", key.and_then(Result::ok));
    }

    /// The same on one line, which is just the cells if there is no more to it.
    pub fn text(&self) -> String {
        let (json, cells) = (Object::string(|it| self.put(it)), self.board.as_ref().map(Board::to_string));
        cells.ok().filter(|cells| json == format!(r#"{{"board":"{cells}"}}"#)).unwrap_or(json)
    }
}

/// A board alone, in the default symbols.
impl From<Result<Board, String>> for Parsed {
    fn from(board: Result<Board, String>) -> Self {
        let (id, answer, moves, key, unchecked, loose_end, symbols, warnings) = Default::default();
        Self { id, board, answer, moves, key, unchecked, loose_end, symbols, warnings }
    }
}

/// A problem's cause, and those of its remedies that a front end can spell.
pub fn spelled(problem: &Problem, spelling: Spelling) -> String {
    problem.spelled(|setting, value| spelling(setting.name(), value))
}
