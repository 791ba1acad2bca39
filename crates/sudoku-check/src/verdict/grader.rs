//! Many answers to one puzzle. An **entry** is a cell that is blank in the puzzle and filled in the answer.

use std::sync::OnceLock;

use super::{Checker, chain};
use crate::search::{Candidates, Question, Search, with};
use crate::{AnswerStatus, Board, Cell, Digit, Entries, OutOfBudget, Score, WrongEntry, score};

/// How many wrong entries are given a reason.
const REASONS: usize = 3;

/// The search for one answer's entries in an ambiguous puzzle may take this fraction of the budget of its evidence.
/// If that is too little, all the puzzle's candidates are searched for, which serves every answer.
const ANSWER_SHARE: u64 = 16;

/// One puzzle, held for judging any number of answers to it. It comes from [`Checker::grader`].
///
/// It searches the puzzle when an answer first needs that, and never again, even if the budget ran out. No result
/// depends on the answers that came before.
///
/// ```
/// use sudoku_check::{Cell, Checker, Requirement};
///
/// let grader = Checker::new(Requirement::Valid).grader(&"12.43.1.2.4.4..1".parse()?);
/// assert_eq!(grader.entries(&"12343.1.2.4.4..1".parse()?).right(), 1);
///
/// let score = grader.explain(&"12343.1.2.4.42.1".parse()?);
/// let entry = &score.reasons().unwrap()[0];
/// assert_eq!(entry.cell(), Cell::new(3, 1));
/// assert_eq!(entry.reason().unwrap().dead_end().to_string(), "2 appears twice in column 2");
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grader {
    checker: Checker,
    puzzle: Board,
    solutions: OnceLock<Result<Vec<Board>, OutOfBudget>>,
    candidates: OnceLock<Result<Candidates, OutOfBudget>>,
}

impl Checker {
    /// A grader of answers to this puzzle, with this checker's budget. The requirement plays no part.
    pub fn grader(&self, puzzle: &Board) -> Grader {
        let (solutions, candidates) = Default::default();
        Grader { checker: self.clone(), puzzle: puzzle.clone(), solutions, candidates }
    }
}

impl Grader {
    /// The puzzle.
    pub fn puzzle(&self) -> &Board {
        &self.puzzle
    }

    /// What [`score`] gives, with [`Score::wrong`] and [`Score::reasons`].
    pub fn explain(&self, answer: &Board) -> Score {
        let score = self.score_with_wrong(answer);
        match score.wrong().filter(|wrong| !wrong.is_empty()).map(|wrong| self.reasons(answer, wrong)) {
            Some(reasons) => score.with_reasons(reasons),
            None => score,
        }
    }

    /// The [`Score::entries`] of [`Self::explain`], without the cost of the reasons.
    pub fn entries(&self, answer: &Board) -> Entries {
        self.score_with_wrong(answer).entries()
    }

    fn is_blank(&self, cell: Cell) -> bool {
        !cell.is_extra() && self.puzzle.get(cell).is_none()
    }

    fn score_with_wrong(&self, answer: &Board) -> Score {
        let score = score(&self.puzzle, answer);
        match score.status() {
            AnswerStatus::Correct | AnswerStatus::Malformed => score,
            _ => score.with_wrong(self.wrong(answer)),
        }
    }

    /// The same grader, spared the search for [`Self::solutions`].
    pub(super) fn knowing(self, solutions: Vec<Board>) -> Self {
        Self { solutions: Ok(solutions).into(), ..self }
    }

    /// A search with the budget of one kind of costly evidence.
    pub(super) fn search(&self) -> Search {
        self.checker.evidence_search(&self.puzzle)
    }

    /// Up to two of the puzzle's solutions.
    pub(super) fn solutions(&self) -> Result<&[Board], OutOfBudget> {
        let solve = || match self.puzzle.is_valid() {
            true => self.search().solutions(&self.puzzle, 2),
            false => Ok(Vec::new()),
        };
        self.solutions.get_or_init(solve).as_deref().map_err(|&error| error)
    }

    /// The answer's wrong entries, unless the puzzle has no solution.
    fn wrong(&self, answer: &Board) -> Result<Option<Vec<Cell>>, OutOfBudget> {
        // The answer's values may count from another digit.
        let Ok(answer) = &answer.clone().with_rules_of(&self.puzzle) else { return Ok(None) };
        let all_but = |is_right: &dyn Fn(Cell, Digit) -> bool| {
            let entries = answer.givens().filter(|&(cell, _)| self.is_blank(cell));
            Ok(Some(entries.filter(|&(cell, digit)| !is_right(cell, digit)).map(|(cell, _)| cell).collect()))
        };
        let solutions = match self.solutions()? {
            [] => return Ok(None),
            [only] => return all_but(&|cell, digit| only.get(cell) == Some(digit)),
            several => several,
        };
        let settle = |question, share| {
            let (mut known, mut search) = (Candidates::of(&self.puzzle, solutions), self.search());
            search.budget = search.budget.div_ceil(share);
            known.settle(&mut search, question).map(|()| known)
        };
        let has_all = matches!(self.candidates.get(), Some(Ok(_)));
        let own = (!has_all).then(|| settle(Question::DigitsOf(answer), ANSWER_SHARE).ok()).flatten();
        let known = match &own {
            Some(own) => own,
            None => {
                self.candidates.get_or_init(|| settle(Question::All, 1)).as_ref().map_err(|&error| error)?
            }
        };
        all_but(&|cell, digit| known.is_possible(cell, digit))
    }

    fn reasons(&self, answer: &Board, wrong: &[Cell]) -> Result<Vec<WrongEntry>, OutOfBudget> {
        let (mut search, mut sound) = (self.search(), self.puzzle.clone());
        for (cell, digit) in answer.givens() {
            if self.is_blank(cell) && wrong.binary_search(&cell).is_err() {
                sound = with(&sound, cell, Some(digit));
            }
        }
        let is_unique = self.solutions()?.len() == 1;
        if !(is_unique || sound.is_valid() && search.is_solvable(&sound)?) {
            sound = self.puzzle.clone();
        }
        let entries = wrong.iter().take(REASONS).filter_map(|&cell| Some((cell, answer.get(cell)?)));
        let explain = |(cell, digit)| {
            Ok(WrongEntry {
                cell,
                digit,
                reason: chain::reason(&mut search, &with(&sound, cell, Some(digit)))?,
            })
        };
        entries.map(explain).collect()
    }
}
