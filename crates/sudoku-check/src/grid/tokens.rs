use crate::names::named_enum;

named_enum! {
    /// How the integers of an array stand for cells.
    #[derive(Default)]
    pub enum Tokens {
        /// The digits are themselves, and 0 or -1 is a blank.
        #[default]
        Digits = "digits",
        /// The digits count from 0, and -1 is a blank.
        ZeroBased = "zero-based",
        /// The vocabulary of the HRM and TRM models: 1 is a blank and the digits count from 2. The padding
        /// token 0 is no cell.
        Hrm = "hrm",
    }
}

impl Tokens {
    /// The value of the cell that `token` stands for on a board of this side, with 0 for a blank, or `None` if
    /// it stands for no cell.
    #[inline]
    pub fn decode(self, token: i64, side: usize) -> Option<u8> {
        let value = match self {
            Self::Digits if token == -1 => 0,
            Self::Digits => token,
            Self::ZeroBased => token.saturating_add(1),
            Self::Hrm => token.saturating_sub(1),
        };
        u8::try_from(value).ok().filter(|&value| usize::from(value) <= side)
    }
}
