//! Batches of answers. There are as many answers as puzzles, and as many keys if there are any.

use std::borrow::Cow;

use pyo3::prelude::*;
use sudoku_check::{AnswerStatus, Entries, Evidence, score};
use sudoku_check_read::values::Value;
use sudoku_check_report::{Judge, Parsed, UNCOUNTED, reward};

use crate::cells::Given;
use crate::checker::PyChecker;
use crate::reading::Reading;
use crate::rows::{Rows, View};
use crate::typed::Purpose;

/// Each answer's place in `ANSWER_STATUSES`.
#[pyfunction]
#[pyo3(signature = (reading, checker, puzzles, answers, keys=None))]
pub fn score_many(
    py: Python<'_>,
    reading: &Reading,
    checker: &PyChecker,
    puzzles: Rows<'_>,
    answers: Rows<'_>,
    keys: Option<Rows<'_>>,
) -> PyResult<Vec<u8>> {
    let pairs = Pairs::new(reading, checker, &puzzles, &answers, keys.as_ref())?;
    Ok(py.detach(|| pairs.judged(false).statuses.into_iter().map(|status| status as u8).collect()))
}

/// Each answer's `blanks`, `filled` and `right`, as 16-bit integers, and the warnings.
#[pyfunction]
#[pyo3(signature = (reading, checker, puzzles, answers, keys=None))]
pub fn count_entries(
    py: Python<'_>,
    reading: &Reading,
    checker: &PyChecker,
    puzzles: Rows<'_>,
    answers: Rows<'_>,
    keys: Option<Rows<'_>>,
) -> PyResult<(Vec<u8>, Vec<String>)> {
    let pairs = Pairs::new(reading, checker, &puzzles, &answers, keys.as_ref())?;
    let judged = py.detach(|| pairs.judged(true));
    let bytes = judged.counts.iter().flatten().flat_map(|&count| (count as u16).to_ne_bytes());
    Ok((bytes.collect(), judged.warnings()))
}

/// A row, and why no answer to its puzzle can be scored.
type Unscorable = (usize, String);

/// Each answer's reward, the first puzzle that can give none, and the warnings.
#[pyfunction]
#[pyo3(signature = (reading, checker, partial, puzzles, answers, keys=None))]
pub fn rewards(
    py: Python<'_>,
    reading: &Reading,
    checker: &PyChecker,
    partial: f64,
    puzzles: Rows<'_>,
    answers: Rows<'_>,
    keys: Option<Rows<'_>>,
) -> PyResult<(Vec<f64>, Option<Unscorable>, Vec<String>)> {
    let pairs = Pairs::new(reading, checker, &puzzles, &answers, keys.as_ref())?;
    // With no partial credit, no puzzle has to be solved.
    let judged = py.detach(|| pairs.judged(partial > 0.0));
    let (warnings, Judged { statuses, counts, unscorable, .. }) = (judged.warnings(), judged);
    let earned = |(index, status)| {
        let [blanks, _, right] = counts.get(index).copied().unwrap_or_default();
        reward(status, right, blanks, partial)
    };
    Ok((statuses.into_iter().enumerate().map(earned).collect(), unscorable, warnings))
}

struct Pairs<'a> {
    reading: &'a Reading,
    judge: &'a Judge,
    puzzles: View<'a>,
    answers: View<'a>,
    keys: Option<View<'a>>,
}

struct Judged {
    statuses: Vec<AnswerStatus>,
    /// Each answer's `blanks`, `filled` and `right`, if they were asked for.
    counts: Vec<[usize; 3]>,
    /// Whether some `right` is 0 only because the budget ran out.
    has_undecided: bool,
    unscorable: Option<Unscorable>,
}

impl Judged {
    fn warnings(&self) -> Vec<String> {
        Vec::from_iter(self.has_undecided.then(|| UNCOUNTED.into()))
    }
}

impl<'a> Pairs<'a> {
    fn new(
        reading: &'a Reading,
        checker: &'a PyChecker,
        puzzles: &'a Rows<'_>,
        answers: &'a Rows<'_>,
        keys: Option<&'a Rows<'_>>,
    ) -> PyResult<Self> {
        let (puzzles, answers) = (puzzles.view(Purpose::Puzzle)?, answers.view(Purpose::Reply)?);
        let keys = keys.map(|keys| keys.view(Purpose::Reply)).transpose()?;
        Ok(Self { reading, judge: &checker.judge, puzzles, answers, keys })
    }

    fn judged(&self, counts_cells: bool) -> Judged {
        let (puzzles, answers) =
            (self.puzzles.pack(self.reading), self.answers.pack(&self.reading.for_answers()));
        let (puzzles, answers) = (puzzles.batch(), answers.batch());
        let statuses = sudoku_check::score_many(&puzzles, &answers);
        let entries = counts_cells.then(|| self.judge.checker().count_entries(&puzzles, &answers));
        // These are the rows that a batch could not carry, such as replies.
        let left: Vec<_> =
            (0..statuses.len()).filter(|&index| statuses[index] == AnswerStatus::Malformed).collect();
        let has_undecided = entries.iter().flatten().any(|entries| entries.is_undecided());
        let counts = entries.into_iter().flatten().map(counts_of).collect();
        let mut judged = Judged { statuses, counts, has_undecided, unscorable: None };
        // A trainer repeats each puzzle for several replies, so it is read and solved once for each such run.
        let row = |index| {
            let no_key = Cow::Owned(Given::Other(Value::Null));
            (self.puzzles.given(index), self.keys.as_ref().map_or(no_key, |keys| keys.given(index)))
        };
        for run in left.chunk_by(|&one, &next| row(one) == row(next)) {
            let (puzzle, key) = row(run[0]);
            self.judge_run(&self.reading.puzzle(&puzzle, &key), run, &mut judged);
        }
        judged
    }

    /// Judges the answers of these rows, which share a puzzle.
    fn judge_run(&self, puzzle: &Parsed, run: &[usize], judged: &mut Judged) {
        let (is_keyed, counts_cells) = (puzzle.is_keyed(self.judge), !judged.counts.is_empty());
        let doubt = if is_keyed { None } else { puzzle.doubt(self.judge) };
        let is_plain = !is_keyed && doubt.is_none();
        let judge = self.judge.clone().with_costly_evidence(counts_cells).allowing_unchecked(doubt.is_none());
        let remedy = match puzzle.key {
            _ if puzzle.loose_end.is_some() => "",
            Some(_) => "; its key is no solution of the rules that were read",
            None => "; or else pass its solution as `key`",
        };
        let why = puzzle.board.as_ref().err().cloned().or(doubt.map(|doubt| doubt + remedy));
        judged.unscorable = judged.unscorable.take().or(why.map(|why| (run[0], why)));
        let Ok(board) = &puzzle.board else { return };

        let mut put = |index: usize, status, counts| {
            judged.statuses[index] = status;
            judged.counts.get_mut(index).into_iter().for_each(|known| *known = counts);
        };
        if counts_cells {
            let nothing_filled = counts_of(score(board, board).entries());
            run.iter().for_each(|&index| put(index, AnswerStatus::Malformed, nothing_filled));
        }
        let entries_of = (is_plain && counts_cells).then(|| judge.entries_of(board));
        for &index in run {
            let Ok((answer, _)) = self.reading.answer(&self.answers.given(index), board) else { continue };
            if let Some(entries) = entries_of.as_ref().map(|entries_of| entries_of(&answer)) {
                judged.has_undecided |= entries.is_undecided();
                put(index, score(board, &answer).status(), counts_of(entries));
            } else {
                let answer = judge.answer(puzzle.case(), Ok(&answer));
                judged.has_undecided |= answer.filled() > 0 && answer.omitted().contains(&Evidence::Wrong);
                put(index, answer.status(), [answer.blanks(), answer.filled(), answer.right()]);
            }
        }
    }
}

fn counts_of(entries: Entries) -> [usize; 3] {
    [entries.blanks(), entries.filled(), entries.right()]
}
