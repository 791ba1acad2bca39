//! How digits are written.

use std::sync::Arc;

use sudoku_check::{Digit, Grid};
use sudoku_check_read::Record;

use crate::escape::inert;

/// The symbol of each digit. The default is `1`-`9` and then `A`-`P`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbols(Option<Arc<[String]>>);

impl Symbols {
    /// These symbols, for the digits from 1 on. Any further digit keeps its default.
    pub fn new(symbols: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let listed: Vec<String> = symbols.into_iter().map(|symbol| inert(symbol.as_ref())).collect();
        let is_default = listed.iter().zip(digits()).all(|(symbol, digit)| *symbol == digit.to_string());
        Self((!is_default).then(|| listed.into()))
    }

    /// The symbols that a record's file uses.
    pub fn of(record: &Record) -> Self {
        let side = record.board().map_or(0, |board| board.grid().digit_count());
        Self::new(digits().take(side).map(|digit| record.symbol(digit).to_string()))
    }

    /// What [`Self::new`] takes to make these symbols again. It is empty for the default ones.
    pub fn listed(&self) -> &[String] {
        self.0.as_deref().unwrap_or_default()
    }

    /// The symbol of one digit.
    pub fn spell(&self, digit: Digit) -> String {
        self.listed()
            .get(usize::from(digit.get()).wrapping_sub(1))
            .cloned()
            .unwrap_or_else(|| digit.to_string())
    }

    /// The number of characters in the longest symbol of a grid.
    pub(crate) fn width(&self, grid: Grid) -> usize {
        digits()
            .take(grid.highest().get().into())
            .map(|digit| self.spell(digit).chars().count())
            .max()
            .unwrap_or(1)
    }
}

fn digits() -> impl Iterator<Item = Digit> {
    (1..).map_while(Digit::new)
}
