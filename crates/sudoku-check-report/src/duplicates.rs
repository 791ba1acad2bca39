//! When two records are the same puzzle, and how to say so. Each front end keeps the records that it has seen.

use std::fmt;

use sudoku_check::{
    Batch, Board, Checker, Requirement, Shape, Status, Transformation, canonical, transformation,
};
use sudoku_check_read::Unchecked;

use crate::{Explanation, Figure, Judge, Symbols, json};

/// What makes two boards the same. `docs/duplicates.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sameness {
    /// Every cell.
    Exact,
    /// The cells, in any disguise.
    Equivalent,
    /// The only solution, in any disguise.
    SameSolution,
}

impl Sameness {
    /// Every variant.
    pub const ALL: [Self; 3] = [Self::Exact, Self::Equivalent, Self::SameSolution];

    /// The name that `--duplicates` takes.
    pub const fn name(self) -> &'static str {
        ["exact", "equivalent", "same-solution"][self as usize]
    }
}

impl fmt::Display for Sameness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What two records share exactly when one repeats the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// The cells and boxes of a board with no rule.
    Classic(Board),
    /// A board on one line, with its rules sorted and with what is unchecked. A disguise would change those.
    WithRules(String),
}

/// One way to compare boards.
#[derive(Clone, Debug)]
pub struct Comparison {
    sameness: Sameness,
    solver: Judge,
}

impl Comparison {
    /// With the judge's advice and its view of what is unchecked, and this budget for each solution.
    pub fn new(sameness: Sameness, judge: &Judge, budget: u64) -> Self {
        let solver = Judge::new(Checker::new(Requirement::Unique).with_budget(budget));
        Self {
            sameness,
            solver: solver.allowing_unchecked(judge.allows_unchecked).with_spelling(judge.spelling),
        }
    }

    /// A board's form, or `None` if it can match nothing, or why it cannot be compared.
    #[inline]
    pub fn form(&self, board: Board, unchecked: &[Unchecked]) -> Result<Option<Form>, String> {
        if let Some(unchecked) = self.as_variant(&board, unchecked) {
            let subject = self.solution(&board)?.unwrap_or(board);
            return Ok(Some(Form::WithRules(json::sorted_line(subject, unchecked))));
        }
        let subject = match self.sameness {
            Sameness::Exact => return Ok(Some(Form::Classic(board))),
            // A larger board has no canonical form, so it is refused without the wait for its solution.
            Sameness::SameSolution if board.shape().side() <= Shape::CLASSIC.side() => {
                self.solution(&board)?
            }
            _ => Some(board),
        };
        let too_large = |error| {
            let exact = (self.solver.spelling)("duplicates", Some(Sameness::Exact.name()));
            format!("{error}{}", exact.map(|exact| format!("; {exact} takes any size")).unwrap_or_default())
        };
        subject.map(|subject| canonical(&subject).map(Form::Classic).map_err(too_large)).transpose()
    }

    /// The values of the [form](Self::form) of a well-formed 9x9 board of a batch, if that takes no solution.
    /// Building the two boards would take a good part of the time.
    #[inline]
    pub fn classic_form(&self, batch: &Batch<'_>, index: usize) -> Option<[u8; 81]> {
        let mut values = [0; 81];
        match self.sameness {
            Sameness::Exact => batch.decode(index, &mut values).then_some(values),
            Sameness::Equivalent => batch.canonical_values(index),
            Sameness::SameSolution => None,
        }
    }

    /// What counts of a board's unchecked rules, if it has those or any others.
    #[inline]
    fn as_variant<'a>(&self, board: &Board, unchecked: &'a [Unchecked]) -> Option<&'a [Unchecked]> {
        let unchecked = if self.solver.allows_unchecked { &[] } else { unchecked };
        (!board.is_classic() || !unchecked.is_empty()).then_some(unchecked)
    }

    /// The board's only solution, if it has one and solutions are compared.
    fn solution(&self, board: &Board) -> Result<Option<Board>, String> {
        let check =
            || self.solver.remembered(board, |known| &known.report, || self.solver.checker.check(board));
        match (self.sameness == Sameness::SameSolution).then(check) {
            Some(report) if report.status() == Status::Undecided => Err(self.solver.out_of_budget()),
            report => Ok(report.and_then(|report| report.solution().cloned())),
        }
    }

    /// Why a board repeats the record at `place`. If that one's board is known, both are drawn.
    pub fn explain(
        &self,
        (board, unchecked): (&Board, &[Unchecked]),
        (first, place): (Option<Board>, &str),
        symbols: &Symbols,
    ) -> Explanation {
        let saying = |why: &str| Explanation::new("duplicate", false, format!("{why} {place}"));
        let alone = |why| saying(why).drawing(Figure::new(board, symbols));
        let (mut explanation, goal) = match self.sameness {
            _ if self.as_variant(board, unchecked).is_some() => {
                return alone(match self.solution(board) {
                    Ok(Some(_)) => "the same rules and solution as",
                    _ => "the same givens and rules as",
                });
            }
            Sameness::Exact => return alone("the same board as"),
            Sameness::Equivalent => (saying("equivalent to"), "the left into the right"),
            Sameness::SameSolution => (
                saying("its solution is equivalent to that of"),
                "the left one's solution into the right one's",
            ),
        };
        if let Some(first) = first {
            explanation.note("duplicate_of", format!("on the left is {place}, and on the right this board"));
            explanation.note(
                "duplicate_of",
                self.steps(&first, board)
                    .filter(|_| first != *board)
                    .map(|steps| format!("to turn {goal}: {steps}")),
            );
            // Two files may write their digits differently, so a pair is drawn in those that a transformation names.
            explanation.figures = [&first, board].map(|board| Figure::new(board, &Symbols::default())).into();
        }
        explanation
    }

    fn steps(&self, from: &Board, to: &Board) -> Option<Transformation> {
        let subject = |board: &Board| Some(self.solution(board).ok()?.unwrap_or_else(|| board.clone()));
        transformation(&subject(from)?, &subject(to)?).ok()?
    }
}
