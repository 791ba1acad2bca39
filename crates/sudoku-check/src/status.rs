//! What can be required, and the verdicts.

use crate::names::named_enum;

named_enum! {
    /// What a board must be to pass.
    #[derive(Default)]
    pub enum Requirement {
        /// No digit twice in a row, column or box, and no other rule broken. Such a board may still have no solution.
        #[default]
        Valid = "valid",
        /// Valid and full.
        Solved = "solved",
        /// At least one solution.
        Solvable = "solvable",
        /// Exactly one solution.
        Unique = "unique",
        /// Exactly one solution, and more without any one of the givens.
        Minimal = "minimal",
    }
}

named_enum! {
    /// The verdict on a board. One that passes has the name of its [`Requirement`].
    pub enum Status {
        /// No digit repeats.
        Valid = "valid",
        /// No digit repeats and no cell is blank.
        Solved = "solved",
        /// There is at least one solution.
        Solvable = "solvable",
        /// There is exactly one solution.
        Unique = "unique",
        /// There is exactly one solution, and it takes every given to make it so.
        Minimal = "minimal",
        /// A digit repeats in a row, column or box, or another rule is broken.
        Conflict = "conflict",
        /// No digit repeats, but a cell is blank.
        Incomplete = "incomplete",
        /// No digit repeats, but there is no solution.
        Unsolvable = "unsolvable",
        /// There are several solutions.
        Ambiguous = "ambiguous",
        /// There is exactly one solution, even without one of the givens.
        Redundant = "redundant",
        /// The input is not a board.
        Malformed = "malformed",
        /// The search ran out of budget.
        Undecided = "undecided",
    }
}

impl Status {
    /// Whether the board is what was required.
    pub const fn passed(self) -> bool {
        matches!(self, Self::Valid | Self::Solved | Self::Solvable | Self::Unique | Self::Minimal)
    }
}

named_enum! {
    /// The verdict on an answer: the first of the faults that applies, or `Correct`.
    pub enum AnswerStatus {
        /// The answer solves the puzzle.
        Correct = "correct",
        /// The answer is no board of the puzzle's size, or the puzzle itself is unreadable.
        Malformed = "malformed",
        /// A given was overwritten or erased.
        ChangedGiven = "changed-given",
        /// A digit repeats in a row, column or box, or another of the puzzle's rules is broken.
        Conflict = "conflict",
        /// A cell is blank.
        Incomplete = "incomplete",
        /// It breaks no known rule, and is not the stored solution of a puzzle that has more rules than were read.
        /// [`score`](crate::score) knows no such puzzle, and never gives this.
        Differs = "differs",
        /// The same, where there is no stored solution to compare it with. Or the search for the digits of the extra
        /// cells ran out of budget.
        Undecided = "undecided",
    }
}

impl AnswerStatus {
    /// Whether the answer is correct.
    pub const fn passed(self) -> bool {
        matches!(self, Self::Correct)
    }
}
