//! Small sets, and tables that are indexed by a set of digits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use crate::variant::Digits;

/// The most digits that are searched with sets of this many words.
pub(super) const fn max_side(words: usize) -> usize {
    match words {
        2 => 9,
        4 => 16,
        _ => 25,
    }
}

/// A set of numbers below `64 * W`: cells, houses, or the members of a list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const CAPACITY: usize = 64 * W;
    pub const EMPTY: Self = Self([0; W]);

    /// The numbers below `count`.
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| ((1_u128 << count.saturating_sub(64 * word).min(64)) - 1) as u64))
    }

    /// Small sets are changed whole: a CPU stalls when it loads as a vector what it has just stored in part.
    #[inline(always)]
    fn change(&mut self, member: usize, bit: u64, combine: impl Fn(u64, u64) -> u64) {
        if W <= 4 {
            let words =
                std::array::from_fn(|word| if word == member / 64 { bit << (member % 64) } else { 0 });
            *self = self.zip(Self(words), combine);
        } else {
            self.0[member / 64 % W] = combine(self.0[member / 64 % W], bit << (member % 64));
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.insert_if(member, true);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, member: usize, condition: bool) {
        self.change(member, condition.into(), |a, b| a | b);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.change(member, 1, |a, b| a & !b);
    }

    #[inline(always)]
    pub fn words(self) -> [u64; W] {
        self.0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % W] >> (member % 64) & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Two words as one number, on which the scans below need no branch.
    #[inline(always)]
    fn joined(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    /// The least member of a set that is not empty.
    #[inline(always)]
    pub fn lowest(self) -> usize {
        if W == 2 {
            return self.joined().trailing_zeros() as usize % 128;
        }
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * word + self.0[word].trailing_zeros() as usize % 64
    }

    /// The greatest member of a set that is not empty.
    #[inline(always)]
    pub fn highest(self) -> usize {
        if W == 2 {
            return (self.joined() | 1).ilog2() as usize;
        }
        let word = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        64 * word + (self.0[word] | 1).ilog2() as usize
    }

    /// Takes out the least member.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let lowest = self.lowest();
        if W == 2 {
            let rest = self.joined() & (self.joined() - 1);
            (self.0[0], self.0[1]) = (rest as u64, (rest >> 64) as u64);
        } else {
            self.remove(lowest);
        }
        Some(lowest)
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(
            #[inline(always)]
            move || self.pop(),
        )
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..W {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize, T: Into<usize>> FromIterator<T> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member.into()));
        set
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const W: usize> BitAndAssign for Bits<W> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// One set for each bit of a word, and the union of any of them in one look-up for every five bits.
pub(super) struct Unions<T>(Vec<[T; 32]>);

impl<T: Copy + Default + BitOr<Output = T>> Unions<T> {
    pub fn new(sets: &[T]) -> Self {
        let table = |sets: &[T]| {
            let mut table = [T::default(); 32];
            for bits in 1..32_usize {
                let lowest = sets.get(bits.trailing_zeros() as usize).copied().unwrap_or_default();
                table[bits] = table[bits & (bits - 1)] | lowest;
            }
            table
        };
        Self(sets.chunks(5).map(table).collect())
    }

    /// The union of the sets of these bits, all of which are among the first `width`.
    #[inline(always)]
    pub fn of(&self, bits: u32, width: usize) -> T {
        let mut union = T::default();
        for (chunk, table) in self.0[..width.div_ceil(5)].iter().enumerate() {
            union = union | table[(bits >> (5 * chunk)) as usize % 32];
        }
        union
    }
}

/// Whether a set has one digit at most.
#[inline(always)]
pub(super) fn is_single(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// The bits below this one.
#[inline(always)]
pub(super) fn below(bit: u32) -> u32 {
    ((1_u64 << bit.min(32)) - 1) as u32
}
