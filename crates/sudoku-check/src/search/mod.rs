//! The search for solutions.

use std::fmt;

/// The error of a search that used up its budget before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBudget;

impl fmt::Display for OutOfBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search ran out of budget")
    }
}

impl std::error::Error for OutOfBudget {}
