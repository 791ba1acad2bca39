//! A file's failed record: its rows in the list, and what is said of it once it is on the board.

use sudoku_check::{AnswerStatus, Board, Checker, Status};
use sudoku_check_read::Record;
use sudoku_check_report::{Answer, Comparison, Figure, Finding, Judge, Parsed, Sameness, Symbols};

use super::evidence::Evidence;
use super::{cells, field};

/// One way in which a record failed.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Board(Status),
    Answer,
    Key,
    Duplicate,
    Uncompared,
}

impl Kind {
    /// Those that the record has by itself.
    pub fn all_of(finding: &Finding<'_>) -> impl Iterator<Item = Self> + use<> {
        let status = finding.status();
        let is_wrong = |answer: &&Answer<'_>| {
            status != Status::Malformed && !answer.passed() && answer.status() != AnswerStatus::Undecided
        };
        let board = (!status.passed() && !finding.is_keyed()).then_some(Self::Board(status));
        let answer = finding.answer().filter(is_wrong).map(|_| Self::Answer);
        [board, answer, finding.key().filter(is_wrong).map(|_| Self::Key)].into_iter().flatten()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Board(Status::Conflict) => "Breaks a rule",
            Self::Board(Status::Incomplete) => "Not filled in",
            Self::Board(Status::Unsolvable) => "No solution",
            Self::Board(Status::Ambiguous) => "Several solutions",
            Self::Board(Status::Redundant) => "Needless givens",
            Self::Board(Status::Malformed) => "Unreadable",
            Self::Board(_) => "Undecided",
            Self::Answer => "Wrong answer",
            Self::Key => "Wrong stored solution",
            Self::Duplicate => "Duplicate",
            Self::Uncompared => "Not compared",
        }
    }

    /// Whether the check of the board alone comes to the same.
    pub fn shows_on_the_board(self) -> bool {
        matches!(self, Self::Board(status) if status != Status::Incomplete)
    }

    /// The reason for one of [`Self::all_of`].
    pub fn why(self, record: &Record, finding: &Finding<'_>) -> String {
        let symbols = Symbols::of(record);
        match (self, finding.answer(), finding.key()) {
            (Self::Answer, Some(answer), _) => answer.explanation(&symbols).why(),
            (Self::Key, _, Some(key)) => key.explanation_of("the stored solution", &symbols).why(),
            _ => finding.explanation(&symbols).why(),
        }
    }
}

/// The job's way to compare boards, if it has one.
pub fn comparison(judge: &Judge) -> Option<Comparison> {
    let name = field("duplicates")?;
    let sameness = Sameness::ALL.into_iter().find(|sameness| sameness.name() == name)?;
    Some(Comparison::new(sameness, judge, Checker::DEFAULT_BUDGET))
}

/// Adds why the sheet's record failed, if it did. A duplicate is drawn beside the board that it repeats.
pub fn explain(record: &Parsed, puzzle: &Board, judge: &Judge, evidence: &mut Evidence<'_>) -> Option<()> {
    evidence.say("failure", &field("why")?);
    let (place, original) = (field("place")?, cells::filled(cells::blank(puzzle), &field("original")?)?);
    let first = (Some(original.clone()), place.as_str());
    let explanation = comparison(judge)?.explain((puzzle, &record.unchecked), first, &record.symbols);
    for (board, caption) in [(&original, place.as_str()), (puzzle, "this board")] {
        // The steps from one to the other name the default symbols.
        evidence.draw(Figure::new(board, &Symbols::default()).captioned(caption));
    }
    evidence.say(
        "duplicate_of",
        &explanation.notes.get(1).map_or_else(|| explanation.why(), |how| how.text.clone()),
    );
    Some(())
}
