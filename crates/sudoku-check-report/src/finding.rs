//! One judged record, and whether it passes.

use std::borrow::Cow;

use sudoku_check::{AnswerStatus, Board, Report, Status};
use sudoku_check_read::Unchecked;

use crate::{Answer, Case, Judge};

/// Whether a record passes: its board is what was required, and its answer, if it has one, is correct.
pub fn passes(board: Status, answer: Option<AnswerStatus>) -> bool {
    board.passed() && answer.is_none_or(AnswerStatus::passed)
}

/// A record's verdicts with the evidence for them.
#[derive(Clone, Debug)]
pub struct Finding<'a> {
    pub(crate) judge: &'a Judge,
    pub(crate) id: Option<&'a str>,
    pub(crate) board: Option<&'a Board>,
    status: Status,
    pub(crate) unchecked: &'a [Unchecked],
    /// What the rules that were read give, unless the board is malformed or the budget ran out.
    report: Option<Report>,
    message: Option<Cow<'a, str>>,
    count: Option<u64>,
    answer: Option<Answer<'a>>,
    key: Option<Answer<'a>>,
    pub(crate) repeat: Option<Repeat<'a>>,
}

/// Why a record does not pass as new, where duplicates are looked for.
#[derive(Clone, Copy, Debug)]
pub enum Repeat<'a> {
    /// It repeats an earlier record.
    Of {
        /// That record's file.
        file: &'a str,
        /// Its number there, from 1.
        index: u64,
    },
    /// It could not be compared, for this reason.
    Uncompared(&'a str),
}

impl Judge {
    /// Judges a record.
    pub fn record<'a>(&'a self, case: Case<'a>) -> Finding<'a> {
        Finding::new(self, case, self.check(&case))
    }

    /// The same, for a record whose status a batch has given. That spares a search that would only run out of
    /// budget again.
    pub fn decided<'a>(&'a self, case: Case<'a>, status: Status) -> Finding<'a> {
        let is_spent = status == Status::Undecided && case.unchecked.is_empty() && case.loose_end.is_none();
        Finding::new(self, case, if is_spent { None } else { self.check(&case) })
    }
}

impl<'a> Finding<'a> {
    /// From the checker's report on the board, which an undecided board need not have.
    #[inline]
    pub(crate) fn new(judge: &'a Judge, case: Case<'a>, report: Option<Report>) -> Self {
        let (checker, board, read) = (&judge.checker, case.board.ok(), report.as_ref().map(Report::status));
        let is_open = judge.is_open(&case, Some(read.unwrap_or(Status::Undecided)));
        // A loose end may be another way to read the board, so not even a conflict stands beside it.
        let stands =
            |status| matches!(status, Status::Conflict | Status::Unsolvable) && case.loose_end.is_none();
        let (status, message) = match (case.board, read) {
            (Err(why), _) => (Status::Malformed, Some(why.into())),
            (_, None | Some(Status::Undecided)) => (Status::Undecided, Some(judge.out_of_budget().into())),
            (_, Some(read)) if is_open && !stands(read) => {
                (Status::Undecided, Some(judge.why_open(&case, read.name()).into()))
            }
            (_, Some(read)) => (read, None),
        };
        let explained = |(report, board)| match judge.costly {
            true => judge.once(&case, |known| &known.explained, || checker.explain_report(report, board)),
            false => report,
        };
        let report = report.filter(|report| report.status() != Status::Undecided).zip(board).map(explained);
        let count = board.zip(judge.count).and_then(|(board, limit)| {
            let count = || (limit, checker.count_solutions(board, limit).ok());
            let known = judge.once(&case, |known| &known.count, count);
            if known.0 == limit { known.1 } else { count().1 }
        });
        let answer = case.answer.map(|answer| Answer::new(judge, &case, answer, is_open));
        let key =
            case.key.map(|key| Answer::new(judge, &Case { key: None, moves: None, ..case }, key, false));
        Self {
            judge,
            id: case.id,
            board,
            status,
            unchecked: case.unchecked,
            report,
            message,
            count,
            answer,
            key,
            repeat: None,
        }
    }

    /// The same finding, failing if the record is not new.
    #[must_use]
    pub fn with_repeat(mut self, repeat: Option<Repeat<'a>>) -> Self {
        self.repeat = repeat;
        self
    }

    /// The verdict on the board.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the whole record passed.
    pub fn passed(&self) -> bool {
        let (answer, has_sound_key) = (self.answer.as_ref(), self.key.as_ref().is_none_or(Answer::passed));
        let is_sound = if self.is_keyed() {
            answer.is_some_and(Answer::passed)
        } else {
            passes(self.status, answer.map(Answer::status))
        };
        is_sound && has_sound_key && self.repeat.is_none()
    }

    /// Whether a key stands in for rules that were not read, so that the answer alone decides the record.
    pub fn is_keyed(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.off_key.is_some())
    }

    /// Why the board is malformed or undecided.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// The evidence of the rules that were read, unless the board is malformed or the budget ran out.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// The number of solutions up to the judge's limit, if it has one and the budget lasted.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// The keys of the evidence on the board that ran out of budget.
    pub(crate) fn omitted(&self) -> Vec<&'static str> {
        let is_uncounted = self.judge.count.is_some() && self.board.is_some() && self.count.is_none();
        let kinds = self.report().map_or(&[][..], Report::omitted).iter().map(|kind| kind.name());
        is_uncounted.then_some("count").into_iter().chain(kinds).collect()
    }

    /// The record's answer.
    pub fn answer(&self) -> Option<&Answer<'a>> {
        self.answer.as_ref()
    }

    /// The record's key, judged as an answer is.
    pub fn key(&self) -> Option<&Answer<'a>> {
        self.key.as_ref()
    }
}
