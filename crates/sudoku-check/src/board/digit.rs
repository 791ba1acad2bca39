use std::fmt;
use std::num::NonZeroU8;

use super::Shape;

/// What a filled cell holds: 1 to 25. It displays as its symbol, `1`-`9` and then `A`-`P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit of this value, or `None` outside 1 to 25.
    pub const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(value) if value.get() as usize <= Shape::MAX_SIDE => Some(Self(value)),
            _ => None,
        }
    }

    /// The digit at this place among a board's digits, counted from 0.
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The value, from 1 to 25.
    pub const fn get(self) -> u8 {
        self.0.get()
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        symbol_of(self.get()).fmt(f)
    }
}

/// The symbol of a cell's value, where 0 is a blank.
pub(crate) fn symbol_of(value: u8) -> char {
    char::from(b".123456789ABCDEFGHIJKLMNOP"[usize::from(value)])
}

/// The value of a symbol on a board of this side, where 0 is a blank.
pub(crate) fn value_of(symbol: char, side: usize) -> Option<u8> {
    match symbol {
        '.' => Some(0),
        // Larger boards often use `0` as a digit. Taking it for a blank would hide its conflicts.
        '0' if side > 9 => None,
        _ => symbol.to_digit(36).filter(|&value| value as usize <= side).map(|value| value as u8),
    }
}
