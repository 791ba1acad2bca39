//! The steps that a search may take.

use std::fmt;

/// The error of a search that used up its budget before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfBudget;

impl fmt::Display for OutOfBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search ran out of budget")
    }
}

impl std::error::Error for OutOfBudget {}

pub(crate) fn spend(budget: &mut u64, steps: u64) -> Result<(), OutOfBudget> {
    let left = budget.checked_sub(steps);
    *budget = left.unwrap_or(0);
    left.map(drop).ok_or(OutOfBudget)
}
