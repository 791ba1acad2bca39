//! The statuses of a chunk's records, and the evidence for one of them.

use sudoku_check::{AnswerStatus, Checker, Report, Score, Status, score, score_many};
use sudoku_check_read::{Chunk, Record};

use crate::duplicates::{Repeat, Repeats};

pub const OUT_OF_BUDGET: &str = "the search ran out of budget; a larger --budget may decide it";

/// The statuses of a chunk's records. Nothing is kept for a record but a byte or two.
pub struct Verdicts {
    pub boards: Vec<Status>,
    /// Empty if no record has an answer.
    pub answers: Vec<Option<AnswerStatus>>,
    pub repeats: Repeats,
}

impl Verdicts {
    pub fn of(chunk: &Chunk, checker: &Checker) -> Self {
        let batch = chunk.boards();
        let answers = chunk.answers().map(|answers| score_many(&batch, &answers)).unwrap_or_default();
        let mut verdicts = Self {
            boards: checker.check_many(&batch),
            answers: answers.into_iter().map(Some).collect(),
            repeats: Repeats::default(),
        };
        // A batch has one shape, and calls whatever else stands in it malformed. The record knows better.
        if count(&verdicts.boards, Status::Malformed) > 0 {
            for (index, status) in verdicts.boards.iter_mut().enumerate() {
                if *status == Status::Malformed
                    && let Some(Ok(board)) = chunk.record(index).as_ref().map(Record::board)
                {
                    *status = checker.check(board).status();
                }
            }
        }
        if count(&verdicts.answers, Some(AnswerStatus::Malformed)) == 0 {
            return verdicts;
        }
        for (index, status) in verdicts.answers.iter_mut().enumerate() {
            if *status == Some(AnswerStatus::Malformed)
                && let Some(record) = chunk.record(index)
            {
                *status = record
                    .answer()
                    .map(|_| score_of(&record).map_or(AnswerStatus::Malformed, |s| s.status()));
            }
        }
        verdicts
    }

    pub fn answer(&self, index: usize) -> Option<AnswerStatus> {
        self.answers.get(index).copied().flatten()
    }

    pub fn passed(&self, index: usize) -> bool {
        self.boards[index].passed()
            && self.answer(index).is_none_or(AnswerStatus::passed)
            && self.repeats.get(index).is_none()
    }

    pub fn passed_count(&self) -> usize {
        if count(&self.answers, Some(AnswerStatus::Correct)) == self.answers.len() && self.repeats.is_empty()
        {
            return count_where(&self.boards, Status::passed);
        }
        (0..self.boards.len()).filter(|&index| self.passed(index)).count()
    }
}

pub fn count<T: Copy + PartialEq>(items: &[T], wanted: T) -> usize {
    count_where(items, |item| item == wanted)
}

/// Counts in bytes, which vectorises several times better than counting in words.
fn count_where<T: Copy>(items: &[T], wanted: impl Fn(T) -> bool) -> usize {
    let in_block = |block: &[T]| block.iter().fold(0u8, |count, &item| count + u8::from(wanted(item)));
    items.chunks(192).map(|block| usize::from(in_block(block))).sum()
}

/// The score of a record's answer, if both of its boards could be read.
fn score_of(record: &Record) -> Option<Score> {
    Some(score(record.board().ok()?, record.answer()?.ok()?))
}

/// A record that is to be printed.
pub struct Finding {
    pub record: Record,
    pub status: Status,
    pub answer_status: Option<AnswerStatus>,
    pub repeat: Option<Repeat>,
    pub passed: bool,
}

impl Finding {
    pub fn at(index: usize, chunk: &Chunk, verdicts: &Verdicts) -> Option<Self> {
        Some(Self {
            record: chunk.record(index)?,
            status: verdicts.boards[index],
            answer_status: verdicts.answer(index),
            repeat: verdicts.repeats.get(index).cloned(),
            passed: verdicts.passed(index),
        })
    }

    /// The evidence for the board's status, or why there is none.
    pub fn report(&self, checker: &Checker, costly: bool) -> Result<Report, &str> {
        let board = self.record.board()?;
        match self.status {
            Status::Undecided => Err(OUT_OF_BUDGET),
            _ if costly => Ok(checker.explain(board)),
            _ => Ok(checker.check(board)),
        }
    }

    /// The evidence for the answer's status, or why there is none. `None` without an answer.
    pub fn score(&self) -> Option<Result<Score, &str>> {
        let answer = self.record.answer()?;
        Some(answer.and_then(|_| score_of(&self.record).ok_or("it cannot be judged without its puzzle")))
    }
}
