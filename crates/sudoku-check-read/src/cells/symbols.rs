//! The symbols that a file uses for the digits, and how a board above 9x9 gives them away.

use std::sync::Arc;

use sudoku_check::Digit;

use super::{Expected, Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// Digits of base 36 from `first` on: 0 for `0`-`F`, 1 for `1`-`G`, 10 for `A`-`P`.
    Characters { first: u8, lower_case: bool },
    /// Decimal numbers from `first` on.
    Numbers { first: u8 },
    /// The user's own.
    Listed(Arc<str>),
}

impl Symbols {
    pub const STANDARD: Self = Self::Characters { first: 1, lower_case: false };

    /// The symbols of these cells, and whether they are a guess.
    pub fn detect(cells: &[Token], side: usize, expected: Expected<'_>) -> (Self, bool) {
        if let Some(symbols) = expected.symbols {
            return (Self::Listed(symbols.into()), false);
        } else if side <= 9 {
            return (Self::STANDARD, false);
        }
        let count = |wanted: &dyn Fn(char) -> bool| {
            cells.iter().filter(|cell| matches!(cell, Token::Symbol(symbol) if wanted(*symbol))).count()
        };
        let letters = count(&|symbol| symbol.is_ascii_alphabetic() && !matches!(symbol, 'x' | 'X'));
        let numbers = cells.iter().filter(|cell| matches!(cell, Token::Number(10..))).count();
        let lower_case = 2 * count(&|symbol| symbol.is_ascii_lowercase() && symbol != 'x') > letters;
        let from = |first| match numbers > letters {
            true => Self::Numbers { first },
            false => Self::Characters { first, lower_case },
        };
        let zeros = count(&|symbol| symbol == '0');
        let has_other_blank = cells.iter().any(|&cell| cell.is_blank() && cell != Token::Symbol('0'));
        // A rule may care for a digit's value, so there letters keep the one that our own output gives them.
        let is_standard =
            |&cell: &Token| from(1).value(cell).is_none_or(|value| value <= side || cell.is_blank());
        // Beside another blank mark, `0` is a digit too.
        if !(expected.has_rules && cells.iter().all(is_standard))
            && 8 * (count(&|symbol| matches!(symbol, '1'..='9'))
                + zeros * usize::from(has_other_blank && zeros <= 2 * side))
                < letters
        {
            return (from(10), false);
        }
        let has_last_digit = cells.iter().any(|&cell| from(1).value(cell) == Some(side));
        match zeros {
            0 => (from(u8::from(has_last_digit || !expected.counts_from_zero)), false),
            _ if has_other_blank => (from(u8::from(zeros > 2 * side)), false),
            // A digit appears `side` times at most, unless it is in conflict.
            _ if has_last_digit || zeros > side + side / 2 => (from(1), false),
            _ => (from(0), !expected.counts_from_zero),
        }
    }

    pub fn counts_from_zero(&self) -> bool {
        matches!(self, Self::Characters { first: 0, .. } | Self::Numbers { first: 0 })
    }

    /// The digit that a cell stands for, from 1, which may be too large for the board.
    pub fn value(&self, cell: Token) -> Option<usize> {
        let (number, first) = match (self, cell) {
            (Self::Listed(symbols), Token::Symbol(symbol)) => {
                return Some(symbols.chars().position(|listed| listed == symbol)? + 1);
            }
            (Self::Characters { first, .. }, Token::Symbol(symbol)) => (symbol.to_digit(36)?.into(), *first),
            (Self::Numbers { first }, _) => (cell.integer()?, *first),
            _ => return None,
        };
        usize::try_from(number).ok()?.checked_sub(first.into())?.checked_add(1)
    }

    pub fn spell(&self, digit: Digit) -> String {
        let Some(index) = digit.get().checked_sub(1) else { return digit.to_string() };
        let symbol = match self {
            Self::Numbers { first } => return (first + index).to_string(),
            Self::Listed(symbols) => symbols.chars().nth(index.into()),
            Self::Characters { first, lower_case } => char::from_digit((first + index).into(), 36)
                .map(|symbol| if *lower_case { symbol } else { symbol.to_ascii_uppercase() }),
        };
        symbol.map_or_else(|| digit.to_string(), String::from)
    }
}
