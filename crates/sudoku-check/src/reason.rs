//! Why a board has no solution, as data: forced digits, and the dead end that they lead to.

use std::fmt;

use crate::{Cell, Digit, Unit};

/// Forced digits that lead to a dead end. None is needless: no fewer of them lead to one, in any order.
///
/// A digit is **struck** from a blank cell if the cell's row, column or box holds it, or if writing it would be a
/// [violation](crate::Board::violations) of a rule. Each step looks at the board with the earlier steps written in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reason {
    pub(crate) steps: Vec<Step>,
    pub(crate) dead_end: DeadEnd,
    pub(crate) dead_end_rules: Vec<usize>,
}

impl Reason {
    /// The forced digits, in order. There are none if the dead end shows at once.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What is wrong after the last step.
    pub fn dead_end(&self) -> DeadEnd {
        self.dead_end
    }

    /// The rules that strike digits for the dead end, as [`Step::rules`] do for a step.
    pub fn dead_end_rules(&self) -> &[usize] {
        &self.dead_end_rules
    }
}

/// A digit that a cell must hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
    pub(crate) cause: Cause,
    pub(crate) rules: Vec<usize>,
}

impl Step {
    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The digit.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// What leaves no choice.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// The rules that strike some of the other digits or places, by their places in
    /// [`Board::rules`](crate::Board::rules) and in that order. Rows, columns and boxes strike the rest.
    pub fn rules(&self) -> &[usize] {
        &self.rules
    }
}

/// Why a [`Step`] is forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The cell has no other digit left.
    OnlyDigit,
    /// The digit has no other place left in this row, column, box or region.
    OnlyPlace(Unit),
    /// The same among cells that must hold every digit by the rule at this place, such as a diagonal.
    OnlyPlaceInRule(usize),
}

/// A fault that shows on a board as it stands. [`Report::dead_end`](crate::Report::dead_end) is one of the first two,
/// by rows, columns and boxes alone. A [`Reason`] can end in any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadEnd {
    /// Every digit is struck from a blank cell.
    #[non_exhaustive]
    NoDigit {
        /// The cell.
        cell: Cell,
    },
    /// A unit lacks a digit, and the digit is struck from each of its blank cells.
    #[non_exhaustive]
    NoPlace {
        /// The row, column or box.
        unit: Unit,
        /// The digit.
        digit: Digit,
    },
    /// The same among cells that must hold every digit by a rule, such as a diagonal.
    #[non_exhaustive]
    NoPlaceInRule {
        /// The rule's place in [`Board::rules`](crate::Board::rules).
        rule: usize,
        /// The digit.
        digit: Digit,
    },
    /// A wrong entry repeats a digit in a unit. No step comes before this.
    #[non_exhaustive]
    Repeat {
        /// The row, column or box.
        unit: Unit,
        /// The digit.
        digit: Digit,
    },
    /// A wrong entry breaks a rule. No step comes before this.
    #[non_exhaustive]
    Broken {
        /// The rule's place in [`Board::rules`](crate::Board::rules).
        rule: usize,
    },
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Those that start with a vowel when spoken: 8, A, E, F, H, I and L to O.
        let article = |digit: Digit| {
            if matches!(digit.get(), 8 | 10 | 14 | 15 | 17 | 18 | 21..=24) { "an" } else { "a" }
        };
        match *self {
            Self::NoDigit { cell } => write!(f, "{cell} has no digit left"),
            Self::NoPlace { unit, digit } => write!(f, "{unit} has no place for {} {digit}", article(digit)),
            Self::NoPlaceInRule { rule, digit } => {
                write!(f, "rule {} has no place for {} {digit}", rule + 1, article(digit))
            }
            Self::Repeat { unit, digit } => write!(f, "{digit} appears twice in {unit}"),
            Self::Broken { rule } => write!(f, "rule {} is broken", rule + 1),
        }
    }
}

/// A wrong entry of an answer, and why it is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WrongEntry {
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
    pub(crate) reason: Option<Reason>,
}

impl WrongEntry {
    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The digit that the answer has there.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// What follows from the givens and this entry, with the answer's right entries too if they share a solution.
    /// It is `None` if forced digits lead to no dead end.
    pub fn reason(&self) -> Option<&Reason> {
        self.reason.as_ref()
    }
}
