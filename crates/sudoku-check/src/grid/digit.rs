use std::fmt;

use super::Shape;

/// What a filled cell holds: 1 to 25, or 0 on a [grid](super::Grid) that has it. It displays as its symbol, `0`-`9`
/// and then `A`-`P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit 0.
    pub const ZERO: Self = Self(0);

    /// The digit of this value, or `None` outside 1 to 25. On most boards 0 is a blank.
    pub const fn new(value: u8) -> Option<Self> {
        if value > 0 && value as usize <= Shape::MAX_SIDE { Some(Self(value)) } else { None }
    }

    pub(super) const fn of(value: u8) -> Self {
        Self(value)
    }

    /// The value, from 0 to 25.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ZERO { '0' } else { symbol_of(self.0) }.fmt(f)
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

/// The positions of the set bits, from the lowest.
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
