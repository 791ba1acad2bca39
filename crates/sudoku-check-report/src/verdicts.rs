//! The statuses of many records at once.

use std::ops::Range;

use sudoku_check::{AnswerStatus, Board, Checker, Report, Reports, Shape, Status, score, score_many};
use sudoku_check_read::{Chunk, Record};

use crate::{Answer, Case, Finding, Judge, passes};

/// The statuses of a chunk's records, or of a run of them, from the batch kernels. Indexes count from the first.
pub struct Verdicts {
    /// The index in the chunk of the first record.
    pub(crate) start: usize,
    boards: Vec<Status>,
    /// Empty if no record has an answer.
    answers: Vec<Option<AnswerStatus>>,
    /// The indexes of the records that are not new, ascending.
    repeats: Vec<usize>,
    /// The solutions that the batch search found, if they were asked for.
    pub(crate) solved: Option<Reports>,
    /// The reports on the boards that the batch could not carry, by ascending index.
    alone: Vec<(usize, Report)>,
    /// The records whose statuses do not say whether they passed, as they have a key, by ascending index.
    keyed: Vec<Keyed>,
}

struct Keyed {
    index: usize,
    passed: bool,
    /// Whether its board is undecided and its answer decides it all the same.
    is_settled: bool,
}

impl Verdicts {
    /// Judges every record of the chunk.
    pub fn of(chunk: &Chunk, judge: &Judge) -> Self {
        Self::of_part(chunk, 0..chunk.len(), judge, false)
    }

    /// Judges a run of the chunk's records. `keeps_solutions` costs a little for each board, and spares
    /// [`Self::finding`] a second search.
    pub fn of_part(chunk: &Chunk, part: Range<usize>, judge: &Judge, keeps_solutions: bool) -> Self {
        let (batch, checker) = (chunk.boards().slice(part.clone()), &judge.checker);
        // Answers may share a puzzle, which the batch would search again for each.
        let is_shared =
            judge.searches() && batch.shape().side() > Shape::CLASSIC.side() && chunk.answers().is_some();
        let solved = (keeps_solutions && !is_shared).then(|| checker.report_many(&batch));
        let mut boards = match &solved {
            Some(solved) => solved.statuses().into(),
            None if is_shared => vec![Status::Malformed; batch.len()],
            None => checker.check_many(&batch),
        };
        let answers = chunk.answers().map(|answers| score_many(&batch, &answers.slice(part.clone())));
        let mut answers: Vec<_> = answers.unwrap_or_default().into_iter().map(Some).collect();

        // A batch calls whatever it cannot carry malformed, such as a board of another shape. The record knows better.
        let (record, mut alone, mut keyed) =
            (|index| chunk.record(part.start + index), Vec::new(), Vec::new());
        let cheap = judge.clone().with_costly_evidence(false).with_count(None);
        judge_again(&mut boards, Status::Malformed, |index| {
            let record = record(index)?;
            let case = Case { moves: None, ..(&record).into() };
            alone.push((index, judge.check(&case)?));
            let finding = Finding::new(&cheap, case, alone.last().map(|(_, report)| report.clone()));
            answers
                .get_mut(index)
                .into_iter()
                .for_each(|status| *status = finding.answer().map(Answer::status));
            let is_settled = finding.is_keyed() && finding.status() == Status::Undecided;
            keyed.extend(finding.key().map(|_| Keyed { index, passed: finding.passed(), is_settled }));
            Some(finding.status())
        });
        judge_again(&mut answers, Some(AnswerStatus::Malformed), |index| {
            let record = record(index)?;
            let Some(answer) = record.answer() else { return Some(None) };
            Some(Some(score(record.board().ok()?, answer.ok()?).status()))
        });
        Self { start: part.start, boards, answers, repeats: Vec::new(), solved, alone, keyed }
    }

    /// The evidence for `record`, which must be the one at this index. The judge must have the same checker.
    #[inline]
    pub fn finding<'a>(&self, index: usize, record: &'a Record, judge: &'a Judge) -> Finding<'a> {
        // Another search would only run out of budget again.
        let is_spent = self.boards.get(index) == Some(&Status::Undecided) && record.unchecked().is_empty();
        let board = record.board().ok().filter(|_| !is_spent);
        let report = board.map(|board| self.report(index, board, &judge.checker));
        Finding::new(judge, record.into(), report)
    }

    #[inline]
    pub(crate) fn report(&self, index: usize, board: &Board, checker: &Checker) -> Report {
        match (self.alone.binary_search_by_key(&index, |(index, _)| *index), &self.solved) {
            (Ok(at), _) => self.alone[at].1.clone(),
            (_, Some(solved)) => solved.report(index, board),
            _ => checker.check(board),
        }
    }

    /// The same verdicts, where the records at these indexes fail as [`Repeat`](crate::Repeat)s.
    #[must_use]
    pub fn with_repeats(mut self, indexes: impl IntoIterator<Item = usize>) -> Self {
        self.repeats.extend(indexes);
        self.repeats.sort_unstable();
        self
    }

    /// The status of each record's board.
    pub fn boards(&self) -> &[Status] {
        &self.boards
    }

    /// The status of each record's answer. It is empty if no record has one.
    pub fn answers(&self) -> &[Option<AnswerStatus>] {
        &self.answers
    }

    /// Whether the record at this index passed. One past the end did not.
    pub fn passed(&self, index: usize) -> bool {
        let by_statuses = || {
            self.boards
                .get(index)
                .is_some_and(|&board| passes(board, self.answers.get(index).copied().flatten()))
        };
        let keyed = self.keyed.binary_search_by_key(&index, |keyed| keyed.index);
        keyed.map_or_else(|_| by_statuses(), |at| self.keyed[at].passed)
            && self.repeats.binary_search(&index).is_err()
    }

    /// The number of undecided boards whose records a key has decided.
    pub(crate) fn settled_count(&self) -> usize {
        self.keyed.iter().filter(|keyed| keyed.is_settled).count()
    }

    /// The number of records that passed.
    pub fn passed_count(&self) -> usize {
        if count(&self.answers, Some(AnswerStatus::Correct)) == self.answers.len()
            && self.repeats.is_empty()
            && self.keyed.is_empty()
        {
            return count_where(&self.boards, Status::passed);
        }
        (0..self.boards.len()).filter(|&index| self.passed(index)).count()
    }

    /// The number of boards with each of [`Status::ALL`].
    pub(crate) fn board_counts(&self) -> impl Iterator<Item = usize> {
        tally(&self.boards, Status::ALL.iter().copied())
    }

    /// The number of answers with each of [`AnswerStatus::ALL`].
    pub(crate) fn answer_counts(&self) -> impl Iterator<Item = usize> {
        tally(&self.answers, AnswerStatus::ALL.iter().copied().map(Some))
    }
}

/// Replaces each `doubtful` status for which `judge` has another.
fn judge_again<T: Copy + PartialEq>(
    statuses: &mut [T],
    doubtful: T,
    mut judge: impl FnMut(usize) -> Option<T>,
) {
    if count(statuses, doubtful) == 0 {
        return;
    }
    for (index, status) in statuses.iter_mut().enumerate().filter(|(_, status)| **status == doubtful) {
        *status = judge(index).unwrap_or(doubtful);
    }
}

/// One vectorised pass a kind, until all are accounted for, is quicker than one scalar pass for all kinds.
fn tally<T: Copy + PartialEq>(items: &[T], kinds: impl Iterator<Item = T>) -> impl Iterator<Item = usize> {
    kinds.scan(items.len(), |left, kind| {
        let found = if *left > 0 { count(items, kind) } else { 0 };
        *left -= found;
        Some(found)
    })
}

fn count<T: Copy + PartialEq>(items: &[T], wanted: T) -> usize {
    count_where(items, |item| item == wanted)
}

/// Counts in bytes, which vectorises several times better than counting in words.
fn count_where<T: Copy>(items: &[T], wanted: impl Fn(T) -> bool) -> usize {
    let in_block = |block: &[T]| block.iter().fold(0u8, |count, &item| count + u8::from(wanted(item)));
    items.chunks(192).map(|block| usize::from(in_block(block))).sum()
}
