//! The candidates of one board between rounds.

use crate::kernel::search::puzzle::Puzzle;

pub(super) const WORDS: usize = 12;
/// The bits of a word that are used: seven cells.
pub(super) const WORD_BITS: usize = 63;
const CELL: u64 = 0o777;

/// The candidates of two cells, by their values in the two halves of a byte.
static PAIRS: [u32; 256] = {
    const CELLS: [u32; 16] = [CELL as u32, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let (mut table, mut values) = ([0; 256], 0);
    while values < 256 {
        table[values] = CELLS[values % 16] | CELLS[values / 16] << 9;
        values += 1;
    }
    table
};

/// Nine bits a cell, row by row, seven cells a word. The last word has room to spare for a [`Note`]. Bits
/// that belong to no cell may hold anything.
#[derive(Clone, Copy, Default)]
pub(super) struct Packed(pub(super) [u64; WORDS]);

impl Packed {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut packed = Self([0; WORDS]);
        // The givens have just been written, and a load that straddled two of those stores would wait for them.
        let (eights, last) = puzzle.givens.as_chunks::<8>();
        for (index, &eight) in eights.iter().enumerate() {
            let eight = u64::from_le_bytes(eight);
            let [a, _, b, _, c, _, d, _] = (eight | eight >> 4).to_le_bytes();
            let pair = |values: u8| u64::from(PAIRS[usize::from(values)]);
            let seven = pair(a) | pair(b) << 18 | pair(c) << 36 | (pair(d) & CELL) << 54;
            let (word, skipped) = (8 * index / 7, 8 * index % 7 * 9);
            packed.0[word] |= seven << skipped;
            packed.0[word + 1] |= seven >> (WORD_BITS - skipped) | pair(d) >> 9 << skipped;
        }
        packed.0[80 / 7] |= u64::from(PAIRS[usize::from(last[0])]) << (80 % 7 * 9);
        if let Some((cell, value)) = puzzle.banned {
            packed.0[cell / 7] &= !(1 << (cell % 7 * 9 + usize::from(value) - 1));
        }
        packed
    }

    /// The values of a board with one candidate in each cell.
    pub(super) fn values(&self) -> [u8; 81] {
        const EACH_CELL: u64 = 0o001_001_001_001_001_001_001;
        // Less one, a cell has a bit for each lower digit, and fits a byte. Three shifts close the gaps.
        let close = |word: u64, moved: u64, by: u32| word & !moved | (word & moved) >> by;
        let lower = self.0.map(|word| {
            let word = word.wrapping_sub(EACH_CELL) & (255 * EACH_CELL);
            let word = close(word, 255 << 9 | 255 << 27 | 255 << 45, 1);
            let word = close(word, 0xFFFF << 18 | 255 << 54, 2);
            close(word, 0xFF_FFFF << 36, 4).to_le_bytes()
        });
        let mut counts = [0; 8 * WORDS];
        counts
            .iter_mut()
            .zip(lower.as_flattened())
            .for_each(|(count, bits)| *count = bits.count_ones() as u8 + 1);
        let mut values = [0; 7 * WORDS + 1];
        for (word, counts) in counts.as_chunks::<8>().0.iter().enumerate() {
            values[7 * word..][..8].copy_from_slice(counts);
        }
        values.first_chunk().copied().unwrap_or([0; 81])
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
