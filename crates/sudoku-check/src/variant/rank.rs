//! Full rank: each row and column spells a number from either end, and a clue is the rank of one among them all.
//!
//! The lines that start on one edge of the grid start with every digit once. So the first digit of a line settles
//! its rank to within four, and it has just one **rival** on each other edge, which starts with the same digit.

use super::{Digits, Index};

/// A set of the two ways in which a rival can stand to the clue's line.
pub(crate) type Orders = u8;
pub(crate) const LESS: Orders = 1;
pub(crate) const NOT_LESS: Orders = 2;

#[derive(Clone, Debug)]
pub(crate) struct Rank {
    pub line: Vec<Index>,
    /// The lines of each other edge, one after the other.
    pub edges: [Vec<Index>; 3],
    /// The line's first digit.
    pub digit: Digits,
    /// How many rivals are less.
    pub lesser: usize,
    /// Whether one that is not less may be equal.
    pub allows_ties: bool,
}

impl Rank {
    /// The lines of an edge that may be its rival, where each cell may hold these digits.
    pub fn rivals(&self, edge: usize, digits: impl Fn(Index) -> Digits) -> impl Iterator<Item = &[Index]> {
        self.edges[edge].chunks_exact(self.line.len()).filter(move |rival| digits(rival[0]) & self.digit != 0)
    }

    /// How a line may stand if it is a rival.
    #[inline]
    pub fn orders(&self, rival: &[Index], digits: impl Fn(Index) -> Digits) -> Orders {
        let (mut orders, mut unused) = (0, !self.digit);
        for (&theirs, &ours) in rival.iter().zip(&self.line).skip(1).filter(|(theirs, ours)| theirs != ours) {
            let (theirs, ours) = (digits(theirs) & unused, digits(ours) & unused);
            let can_be_under = |a: Digits, b: Digits| a != 0 && b >> a.trailing_zeros() > 1;
            orders |= if can_be_under(theirs, ours) { LESS } else { 0 };
            orders |= if can_be_under(ours, theirs) { NOT_LESS } else { 0 };
            if orders == LESS | NOT_LESS || theirs & ours == 0 {
                return orders;
            }
            // They can tie here in just one digit, which neither line then has again.
            unused &= !(theirs & ours);
        }
        orders | if self.allows_ties { NOT_LESS } else { 0 }
    }

    /// How the rival on each edge may stand with the others, unless the rank cannot be met.
    pub fn allowed(&self, digits: impl Fn(Index) -> Digits + Copy) -> Option<[Orders; 3]> {
        let any = |edge| self.rivals(edge, digits).fold(0, |any, rival| any | self.orders(rival, digits));
        let edges = [0, 1, 2].map(any);
        let must = edges.iter().filter(|&&orders| orders == LESS).count();
        let may = edges.iter().filter(|&&orders| orders & LESS != 0).count();
        let settle = |orders| match orders {
            LESS | NOT_LESS => orders,
            _ if must == self.lesser => NOT_LESS,
            _ if may == self.lesser => LESS,
            _ => orders,
        };
        (!edges.contains(&0) && (must..=may).contains(&self.lesser)).then(|| edges.map(settle))
    }
}
