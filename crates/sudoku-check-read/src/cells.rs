//! The symbols of a file.

use sudoku_check::Digit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbols;

impl Symbols {
    pub const STANDARD: Self = Self;

    pub fn spell(&self, digit: Digit) -> String {
        digit.to_string()
    }
}
