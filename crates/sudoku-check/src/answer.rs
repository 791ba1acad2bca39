//! Judges an answer by the rules and its puzzle's givens, never by a stored solution.

use crate::search::Search;
use crate::workers::Alone;
use crate::{
    AnswerStatus, Batch, Board, Cell, Conflict, Evidence, Kernel, OutOfBudget, Violation, WrongEntry,
};

/// The steps of search for the digits of an answer's extra cells.
const EXTRAS_BUDGET: u64 = 3_000_000;

/// An answer's status with all its faults, from which a partial reward can be computed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    status: AnswerStatus,
    changed_givens: Vec<Cell>,
    conflicts: Vec<Conflict>,
    violations: Vec<Violation>,
    unfilled: Vec<Cell>,
    entries: Entries,
    wrong: Option<Vec<Cell>>,
    reasons: Result<Option<Vec<WrongEntry>>, OutOfBudget>,
}

impl Score {
    /// The verdict. A malformed answer lists no faults.
    pub fn status(&self) -> AnswerStatus {
        self.status
    }

    /// Whether the answer is correct.
    pub fn passed(&self) -> bool {
        self.status.passed()
    }

    /// The givens that the answer overwrote or erased.
    pub fn changed_givens(&self) -> &[Cell] {
        &self.changed_givens
    }

    /// The digits that repeat in the answer.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The places where the answer breaks one of the puzzle's [rules](Board::rules).
    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    /// The puzzle's blanks that the answer left blank.
    pub fn unfilled(&self) -> &[Cell] {
        &self.unfilled
    }

    /// The entries whose digit stands in their cell in no solution. An entry is a cell that is blank in the puzzle
    /// and filled in the answer.
    ///
    /// A correct answer has none. For any other this is costly, and comes only from
    /// [`Checker::explain_answer`](crate::Checker::explain_answer). It is `None` even then if the answer is
    /// malformed, the puzzle has no solution, or the budget ran out.
    pub fn wrong(&self) -> Option<&[Cell]> {
        self.wrong.as_deref()
    }

    /// How many blanks the puzzle has, and how many of them were filled, and rightly.
    pub fn entries(&self) -> Entries {
        self.entries
    }

    /// With [`wrong`](Self::wrong): the first three of those, each with why it is wrong.
    pub fn reasons(&self) -> Option<&[WrongEntry]> {
        self.reasons.as_ref().ok()?.as_deref()
    }

    /// The kinds of costly evidence that are missing because the budget ran out.
    pub fn omitted(&self) -> &[Evidence] {
        match self.reasons {
            Err(OutOfBudget) if self.wrong.is_none() => &[Evidence::Wrong, Evidence::Reasons],
            Err(OutOfBudget) => &[Evidence::Reasons],
            Ok(_) => &[],
        }
    }

    pub(crate) fn with_wrong(self, wrong: Result<Option<Vec<Cell>>, OutOfBudget>) -> Self {
        match wrong {
            Ok(None) => self,
            Ok(Some(wrong)) => {
                let entries = Entries { right: self.entries.filled - wrong.len() as u16, ..self.entries };
                Self { entries, reasons: Ok(wrong.is_empty().then(Vec::new)), wrong: Some(wrong), ..self }
            }
            Err(OutOfBudget) => Self { entries: self.entries.undecided(), reasons: Err(OutOfBudget), ..self },
        }
    }

    pub(crate) fn with_reasons(self, reasons: Result<Vec<WrongEntry>, OutOfBudget>) -> Self {
        Self { reasons: reasons.map(Some), ..self }
    }
}

/// How much of a puzzle an answer filled in. Cell accuracy is `right` over `blanks`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entries {
    blanks: u16,
    filled: u16,
    right: u16,
    is_undecided: bool,
}

impl Entries {
    /// The blanks of the puzzle.
    pub fn blanks(self) -> usize {
        self.blanks.into()
    }

    /// The blanks that the answer filled.
    pub fn filled(self) -> usize {
        self.filled.into()
    }

    /// The filled blanks that are not [wrong](Score::wrong), or 0 where those are not known.
    pub fn right(self) -> usize {
        self.right.into()
    }

    /// Whether [`right`](Self::right) is 0 only because the budget ran out before the entries were judged.
    pub fn is_undecided(self) -> bool {
        self.is_undecided
    }

    /// The same counts where the search ran out. An answer with no entry needs none.
    pub(crate) fn undecided(self) -> Self {
        Self { is_undecided: self.filled > 0, ..self }
    }

    /// Counts from the values of boards. An entry is right if `solution` has it.
    pub(crate) fn of(puzzle: &[u8], answer: &[u8], solution: Option<&[u8]>) -> Self {
        let blanks_where = |other: &[u8], test: fn(u8, u8) -> bool| -> u16 {
            let cells = puzzle.iter().zip(answer).zip(other);
            cells.map(|((&given, &written), &other)| u16::from((given == 0) & test(written, other))).sum()
        };
        Self {
            blanks: puzzle.iter().map(|&given| u16::from(given == 0)).sum(),
            filled: blanks_where(answer, |written, _| written != 0),
            right: solution.map_or(0, |solution| blanks_where(solution, |written, right| written == right)),
            is_undecided: false,
        }
    }
}

/// Judges one answer, in its puzzle's boxes and by its rules. Any solution of an ambiguous puzzle is correct. An answer
/// need not fill the puzzle's extra cells: it is enough that they can be filled.
///
/// ```
/// use sudoku_check::{AnswerStatus, Cell, score};
///
/// let puzzle = "12..3...........".parse()?;
/// assert_eq!(score(&puzzle, &"1234341221434321".parse()?).status(), AnswerStatus::Correct);
/// assert_eq!(score(&puzzle, &"1234432121433412".parse()?).changed_givens(), [Cell::new(1, 0)]);
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
pub fn score(puzzle: &Board, answer: &Board) -> Score {
    let (mut changed_givens, mut unfilled) = (Vec::new(), Vec::new());
    let Ok(mut answer) = answer.clone().with_rules_of(puzzle) else {
        let (status, entries) = (AnswerStatus::Malformed, Entries::of(puzzle.values(), &[], None));
        let (conflicts, violations) = Default::default();
        return Score {
            status,
            changed_givens,
            conflicts,
            violations,
            unfilled,
            entries,
            wrong: None,
            reasons: Ok(None),
        };
    };
    for (index, pair) in puzzle.values().iter().zip(answer.values()).enumerate() {
        match pair {
            (0, 0) => unfilled.push(puzzle.cell_at(index)),
            (given @ 1.., written) if given != written => changed_givens.push(puzzle.cell_at(index)),
            _ => {}
        }
    }
    for cell in (puzzle.values().len()..puzzle.all_values().len()).map(|index| puzzle.cell_at(index)) {
        _ = answer.set(cell, puzzle.get(cell).or(answer.get(cell)));
    }
    let is_valid = answer.is_valid();
    let (conflicts, mut violations) =
        if is_valid { Default::default() } else { (answer.conflicts(), answer.violations()) };
    let status = if !changed_givens.is_empty() {
        AnswerStatus::ChangedGiven
    } else if !is_valid {
        AnswerStatus::Conflict
    } else if !unfilled.is_empty() {
        AnswerStatus::Incomplete
    } else {
        match Search::new(Kernel::best(), EXTRAS_BUDGET, &Alone).unmet_extras(&answer) {
            Ok(None) => AnswerStatus::Correct,
            Ok(Some(violation)) => {
                violations.push(violation);
                AnswerStatus::Conflict
            }
            Err(OutOfBudget) => AnswerStatus::Undecided,
        }
    };
    let entries = Entries::of(puzzle.values(), answer.values(), None);
    Score { status, changed_givens, conflicts, violations, unfilled, entries, wrong: None, reasons: Ok(None) }
        .with_wrong(Ok(status.passed().then(Vec::new)))
}

/// The status that [`score`] gives each puzzle's answer, on the vector kernels and without the faults.
///
/// There is one status a puzzle: a missing answer is malformed.
pub fn score_many(puzzles: &Batch<'_>, answers: &Batch<'_>) -> Vec<AnswerStatus> {
    Kernel::best().score_many(puzzles, answers)
}
