//! One judged answer.

use std::borrow::Cow;

use sudoku_check::{AnswerStatus, Board, Cell, Evidence, Moves, OutOfBudget, Score, score};

use crate::{Case, Found, Judge, Move};

/// An answer's status with the evidence for it.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    pub(crate) judge: &'a Judge,
    pub(crate) puzzle: Option<&'a Board>,
    pub(crate) board: Option<&'a Board>,
    /// The faults, or why the answer is malformed.
    score: Result<Score, Cow<'a, str>>,
    /// The entries that the key does not have, if it stands in for rules that were not read.
    pub(crate) off_key: Option<Vec<Cell>>,
    /// The reply's moves, if it had no board, and how far they got.
    pub(crate) placements: &'a [Move],
    moves: Option<Result<Moves, OutOfBudget>>,
    /// Why it is undecided, if it breaks no rule that was read and nothing can tell more.
    doubt: Option<String>,
}

impl Judge {
    /// Judges this answer to a record's puzzle, by its key if it needs one. The requirement plays no part.
    pub fn answer<'a>(&'a self, case: Case<'a>, answer: Found<'a>) -> Answer<'a> {
        match case.board {
            Ok(_) => {
                Answer::new(self, &case, answer, self.is_open(&Case { answer: Some(answer), ..case }, None))
            }
            Err(why) => Answer::without_puzzle(self, format!("in the puzzle, {why}")),
        }
    }
}

impl<'a> Answer<'a> {
    /// `is_open` says that the puzzle may have more rules than were read.
    pub(crate) fn new(judge: &'a Judge, case: &Case<'a>, answer: Found<'a>, is_open: bool) -> Self {
        let puzzle = case.board.ok();
        let key =
            case.key.and_then(Result::ok).filter(|_| !case.unchecked.is_empty() && case.loose_end.is_none());
        let key = puzzle.zip(key).filter(|(puzzle, key)| score(puzzle, key).passed());
        let score = answer.and_then(|answer| {
            let puzzle = puzzle.ok_or("it cannot be judged without its puzzle")?;
            let found = if judge.costly && key.is_none() {
                judge.searches_of(puzzle).grader.explain(answer)
            } else {
                score(puzzle, answer)
            };
            if found.status() == AnswerStatus::Malformed {
                Err("the size is not the puzzle's")
            } else {
                Ok(found)
            }
        });
        let off_key = key.map(|(puzzle, key)| {
            let entries =
                answer.into_iter().flat_map(Board::givens).filter(|&(cell, _)| puzzle.get(cell).is_none());
            entries.filter(|&(cell, digit)| key.get(cell) != Some(digit)).map(|(cell, _)| cell).collect()
        });
        let is_undecided = is_open && key.is_none() && score.as_ref().is_ok_and(Score::passed);
        let is_unsearched = score.as_ref().is_ok_and(|score| score.status() == AnswerStatus::Undecided);
        let doubt = is_undecided.then(|| judge.why_open(case, "correct"));
        let doubt = doubt
            .or(is_unsearched
                .then(|| "the search for the digits of the extra cells ran out of budget".into()));
        let moves = puzzle.zip(case.moves).filter(|_| score.is_ok());
        let moves = moves
            .map(|(puzzle, moves)| judge.searches_of(puzzle).grader.moves(moves, key.map(|(_, key)| key)));
        let (score, placements) = (score.map_err(Cow::from), case.moves.unwrap_or_default());
        Self { judge, puzzle, board: answer.ok(), score, off_key, placements, moves, doubt }
    }

    fn without_puzzle(judge: &'a Judge, why: String) -> Self {
        let (puzzle, board, off_key, placements, moves, doubt) = Default::default();
        Self { judge, puzzle, board, score: Err(why.into()), off_key, placements, moves, doubt }
    }

    /// The verdict.
    pub fn status(&self) -> AnswerStatus {
        match self.score().map_or(AnswerStatus::Malformed, Score::status) {
            AnswerStatus::Correct if self.doubt.is_some() => AnswerStatus::Undecided,
            AnswerStatus::Correct if self.off_key.as_ref().is_some_and(|cells| !cells.is_empty()) => {
                AnswerStatus::Differs
            }
            status => status,
        }
    }

    /// Whether the answer is correct.
    pub fn passed(&self) -> bool {
        self.status().passed()
    }

    /// Why the answer is malformed or undecided.
    pub fn message(&self) -> Option<&str> {
        self.score.as_ref().err().map(AsRef::as_ref).or(self.doubt.as_deref())
    }

    /// The faults, unless the answer is malformed.
    pub fn score(&self) -> Option<&Score> {
        self.score.as_ref().ok()
    }

    /// The number of blanks in the puzzle.
    pub fn blanks(&self) -> usize {
        self.puzzle.map_or(0, |puzzle| puzzle.values().iter().filter(|&&value| value == 0).count())
    }

    /// The number of the puzzle's blanks that the answer filled, rightly or not. A malformed answer filled none.
    pub fn filled(&self) -> usize {
        self.score().map_or(0, |score| score.entries().filled())
    }

    /// The filled blanks whose digit stands there in no solution. That is costly evidence, which a puzzle with no
    /// solution does not have. Where a key stands in for rules that were not read, it is the only solution.
    pub fn wrong(&self) -> Option<&[Cell]> {
        let score = self.score().filter(|_| self.doubt.is_none())?;
        self.off_key.as_deref().or(score.wrong())
    }

    /// The number of filled blanks that are not [wrong](Self::wrong), or 0 where those are not known.
    pub fn right(&self) -> usize {
        self.wrong().map_or(0, |wrong| self.filled() - wrong.len())
    }

    /// How far the reply's moves got, if it had no board and the budget lasted.
    pub fn moves(&self) -> Option<Moves> {
        self.moves?.ok()
    }

    /// The evidence that ran out of budget.
    pub fn omitted(&self) -> Vec<Evidence> {
        let moves = matches!(self.moves, Some(Err(_))).then_some(Evidence::Moves);
        self.score().map_or(&[][..], Score::omitted).iter().copied().chain(moves).collect()
    }
}

/// The warning for a batch in which some answer's right entries are not known.
pub const UNCOUNTED: &str = "the search of a puzzle ran out of budget, so no digit of an answer to it counts as right \
                             or earns a partial reward, unless the whole answer is correct";

/// What an answer earns in training: 1 if it is correct, nothing if it is no answer to this puzzle, and otherwise
/// `partial` times the share of the blanks that it filled rightly.
pub fn reward(status: AnswerStatus, right: usize, blanks: usize, partial: f64) -> f64 {
    match status {
        AnswerStatus::Correct => 1.0,
        AnswerStatus::Conflict | AnswerStatus::Incomplete | AnswerStatus::Differs => {
            partial * right as f64 / blanks.max(1) as f64
        }
        _ => 0.0,
    }
}
