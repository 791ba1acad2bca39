//! The candidates of one board between rounds.

use crate::kernel::search::puzzle::Puzzle;

pub(super) const WORDS: usize = 12;
/// The bits of a word that are used: seven cells.
pub(super) const WORD_BITS: usize = 63;
const CELL: u64 = 0o777;

/// Nine bits a cell, row by row, seven cells a word. The last word has room to spare for a [`Note`].
#[derive(Clone, Copy, Default)]
pub(super) struct Packed(pub(super) [u64; WORDS]);

impl Packed {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        const CANDIDATES: [u16; 16] = [CELL as u16, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        let word = |values: &[u8]| {
            values
                .iter()
                .rev()
                .fold(0, |word, &value| word << 9 | u64::from(CANDIDATES[usize::from(value & 15)]))
        };
        let mut packed = Self::default();
        let (sevens, rest) = puzzle.givens.as_chunks::<7>();
        for (packed, values) in packed.0.iter_mut().zip(sevens) {
            *packed = word(values);
        }
        packed.0[WORDS - 1] = word(rest);
        if let Some((cell, value)) = puzzle.banned {
            packed.0[cell / 7] &= !(1 << (cell % 7 * 9 + usize::from(value) - 1));
        }
        packed
    }
}

/// Splits the word that holds `cell` in two: with only the cell's lowest candidate, and without it.
pub(super) fn split(word: u64, cell: usize) -> [u64; 2] {
    let candidates = word & CELL << (cell % 7 * 9);
    let lowest = candidates & candidates.wrapping_neg();
    [word ^ candidates | lowest, word ^ lowest]
}

/// What a round found out about a board: the bits after its last cell.
#[derive(Clone, Copy)]
pub(super) struct Note(u64);

impl Note {
    /// The board has failed or is solved.
    pub(super) const ENDED: usize = 0;
    pub(super) const SOLVED: usize = 1;
    /// Another round may get further with no guess.
    pub(super) const MOVING: usize = 2;
    /// The first of the seven bits of [`Self::cell`].
    pub(super) const CELL: usize = 3;

    pub(super) fn read(last_word: u64) -> Self {
        Self(last_word >> (729 % WORD_BITS))
    }

    pub(super) fn has(self, flag: usize) -> bool {
        self.0 >> flag & 1 == 1
    }

    /// The best cell to guess at.
    pub(super) fn cell(self) -> usize {
        (self.0 >> Self::CELL & 127) as usize
    }
}
