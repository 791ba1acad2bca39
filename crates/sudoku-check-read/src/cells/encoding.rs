//! Signs that a board's cells were meant another way than they are read.

use super::{Token, sheet};
use crate::problem::{Problem, Setting};

/// Another way in which the cells of a board, whose side is given, may be meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// 1 for a blank, and the digits from 2.
    Hrm(u8),
    /// 2 for a blank, and the digits from 3.
    Shifted(u8),
    ZeroBased(u8),
    /// A large board with no other blank mark was read as full.
    ZeroAsDigit,
    /// A sound small board stands among larger ones.
    Cut,
    /// Equal digits lie in patches.
    Layout,
    /// A large square has only the digits of 9x9 boards.
    Sheet,
}

impl Doubt {
    pub fn of(cells: &[Token], side: usize) -> Option<Self> {
        let count = |value: usize| cells.iter().filter(|cell| cell.integer() == Some(value as i64)).count();
        let (blanks, zeros) = (cells.iter().filter(|cell| cell.is_blank()).count(), count(0));
        let is_hrm =
            count(1) > side + side / 2 && count(side + 1) > 0 || count(1) == 0 && count(side + 1) > 1;
        let has_zero_as_digit =
            (side..=side + side / 8).contains(&zeros) || (1..side.min(blanks)).contains(&zeros);
        match () {
            () if blanks == 0 && is_hrm => Some(Self::Hrm(side as u8)),
            () => (count(side) == 0 && has_zero_as_digit).then_some(Self::ZeroBased(side as u8)),
        }
    }

    pub fn problem(self) -> Problem {
        let tokens = |name| (Setting::Tokens, Some(name));
        match self {
            Self::Hrm(side) => Problem::new(format!("the values run up to {}, like HRM tokens", side + 1))
                .suggest("pass {}", &[tokens("hrm")]),
            Self::Shifted(side) => {
                Problem::new(format!("the values run from 2 to {}, with 2 for a blank", side + 2))
                    .advise("subtract 2 from them")
            }
            Self::ZeroBased(side) => {
                Problem::new(format!("the values stop at {}, so 0 may be a digit", side - 1))
                    .suggest("pass {} or {}", &[tokens("zero-based"), tokens("digits")])
                    .suggest("for packed cells, list the digits with {}", &[(Setting::Symbols, None)])
            }
            Self::ZeroAsDigit => {
                Problem::new("`0` was read as a digit of a full board, though it could be the blank").suggest(
                    "list the digits with {}, or pass {}, to settle it",
                    &[(Setting::Symbols, None), (Setting::Tokens, None)],
                )
            }
            Self::Cut => {
                Problem::new("this may be a small board, or one of the larger ones around it cut short")
            }
            Self::Sheet => sheet::advise_corners(sheet::OTHER_SHEET.into()),
            Self::Layout => Problem::new("this may be a jigsaw's layout rather than a board")
                .advise("write a layout after its givens, on their line or in a column named `regions`"),
        }
    }
}

/// The doubt that most of the first boards of an array raise.
pub(crate) fn doubt_of_all(boards: impl Iterator<Item = Vec<Token>>, side: usize) -> Option<Doubt> {
    let doubt = |board: Vec<Token>| {
        let last = side as i64 + 2;
        let is_shifted =
            board.iter().all(|cell| cell.integer().is_some_and(|value| (2..=last).contains(&value)))
                && board.contains(&Token::from_integer(last));
        if is_shifted { Some(Doubt::Shifted(side as u8)) } else { Doubt::of(&board, side) }
    };
    let doubts: Vec<_> = boards.take(crate::SAMPLE).map(doubt).collect();
    let leader = crate::majority(doubts.iter())?;
    leader.filter(|_| 2 * doubts.iter().filter(|&doubt| doubt == leader).count() > doubts.len())
}
