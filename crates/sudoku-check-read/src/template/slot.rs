//! The values that vary from record to record and are no cells: ids, ratings, labels, and boards that are left out.

use std::ops::Range;

use crate::sight::is_harmless;

/// Which bytes a slot may hold, the widest kind first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A packed board that no record takes, as the options say or a warning has said.
    Cells,
    Phrase,
    Word,
    Digits,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub kind: Kind,
    pub lengths: (usize, usize),
}

/// The last few labels that were found harmless. A column of labels has few different ones.
pub(super) type Recent<'a> = [&'a [u8]; 4];

/// The bit for a letter that no hexadecimal id has.
const LETTER: u8 = 1 << 4;

/// For each byte, a bit for each kind that has it.
static KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    let (cells, phrase, word) = (Kind::Cells.bit(), Kind::Phrase.bit(), Kind::Word.bit());
    while byte < 128 {
        kinds[byte as usize] = match byte {
            b'0'..=b'9' => cells | phrase | word | Kind::Digits.bit(),
            b'.' => cells | phrase | word,
            b'a'..=b'f' | b'A'..=b'F' | b'-' | b'_' => phrase | word,
            b'g'..=b'z' | b'G'..=b'Z' => phrase | word | LETTER,
            b' ' | b'/' | b'(' | b')' | b'+' | b'%' => phrase,
            _ => 0,
        };
        byte += 1u8;
    }
    kinds
};

impl Kind {
    pub const ALL: [Self; 4] = [Self::Cells, Self::Phrase, Self::Word, Self::Digits];

    const fn bit(self) -> u8 {
        1 << self as u8
    }

    pub fn has(self, byte: u8) -> bool {
        KINDS[usize::from(byte)] & self.bit() != 0
    }

    /// A mark at the start of a value may be syntax, as `- ` and `//` are.
    fn may_start(self, bytes: &[u8]) -> bool {
        self == Self::Cells
            || matches!(bytes, [b'-', b'0'..=b'9', ..])
            || bytes.first().is_none_or(u8::is_ascii_alphanumeric)
    }

    /// The runs of such bytes in a range of a text, each of which ends before the range does.
    pub fn runs(
        self,
        text: &[u8],
        Range { mut start, end }: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let first = (start..end).find(|&at| self.has(text[at]) && self.may_start(&text[at..]))?;
            start = (first..end).find(|&at| !self.has(text[at]))?;
            Some(first..start)
        })
    }

    /// Values that the parser must pass over where a slot of this kind is, besides numbers of each length.
    pub fn probes(self) -> &'static [&'static str] {
        const TEXTS: [&str; 15] = [
            "1 2 3 4 5 6 7 8 9",
            "a (b) c/d",
            "a - b",
            "a // b",
            "a b ",
            "a ((b",
            "a",
            "x",
            "Zz9_a-b.c",
            "-1.5",
            "0.3333333333333333",
            "true",
            "null",
            "1e5",
            "7391827364518273645",
        ];
        match self {
            Self::Cells => &["11..............", "....", "5.3"],
            Self::Phrase => &TEXTS,
            Self::Word => &TEXTS[6..],
            Self::Digits => &[],
        }
    }
}

impl Slot {
    /// The length of the value that the bytes start with, unless it may change how its record is read.
    #[inline(always)]
    pub fn length<'a>(&self, bytes: &'a [u8], recent: &mut Recent<'a>) -> Option<usize> {
        let (mut length, mut seen) = (0, 0);
        while let kinds = KINDS[usize::from(*bytes.get(length)?)]
            && kinds & self.kind.bit() != 0
        {
            (length, seen) = (length + 1, seen | kinds);
        }
        let value = &bytes[..length];
        // No board is shorter than 15 bytes, and no variant's name shorter than 4.
        let is_too_short = length < if seen & LETTER == 0 { 15 } else { 4 };
        let mut is_known = || {
            recent.contains(&value)
                || is_harmless(value) && {
                    *recent = [value, recent[0], recent[1], recent[2]];
                    true
                }
        };
        let is_plain = self.kind.may_start(value) && (is_too_short || self.kind == Kind::Cells || is_known());
        (is_plain && (self.lengths.0..=self.lengths.1).contains(&length)).then_some(length)
    }
}
