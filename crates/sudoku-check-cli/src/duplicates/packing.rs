//! A board in few bytes: 34 for a 9x9 one. Runs of cells are the digits of numbers in base `side + 1`.

use sudoku_check::{Board, Digit, Shape};

/// The bytes of each number but the last, which takes only those it needs.
const WORD: usize = 5;

/// The bytes of a 9x9 board.
pub const CLASSIC_LEN: usize = 34;

/// How boards of one shape are packed.
#[derive(Clone, Copy)]
pub struct Packing {
    pub shape: Shape,
    base: u64,
    cells_a_word: usize,
    /// The bytes of a board.
    pub len: usize,
}

impl Packing {
    pub fn new(shape: Shape) -> Self {
        let base = shape.side() as u64 + 1;
        let cells_a_word = (1u64 << (8 * WORD)).ilog(base) as usize;
        let (words, rest) = (shape.cell_count() / cells_a_word, shape.cell_count() % cells_a_word);
        let rest_bits = base.pow(rest as u32).next_power_of_two().ilog2() as usize;
        Self { shape, base, cells_a_word, len: words * WORD + rest_bits.div_ceil(8) }
    }

    /// Appends a board of this shape.
    pub fn pack(self, board: &Board, out: &mut Vec<u8>) {
        if let Some(values) = board.values().as_array() {
            return pack_classic(values, out);
        }
        let end = out.len() + self.len;
        for cells in board.values().chunks(self.cells_a_word) {
            let word = cells.iter().rfold(0, |word, &value| word * self.base + u64::from(value));
            out.extend_from_slice(&word.to_le_bytes()[..WORD]);
        }
        out.truncate(end);
    }

    /// The board in these bytes, or `None` if they are not one.
    pub fn unpack(self, bytes: &[u8]) -> Option<Board> {
        let values = bytes.chunks(WORD).map(number).flat_map(|word| {
            (0..self.cells_a_word as u32).map(move |cell| (word / self.base.pow(cell) % self.base) as u8)
        });
        let mut board = Board::empty(self.shape);
        for (cell, value) in self.shape.cells().zip(values) {
            board.set(cell, Digit::new(value)).ok()?;
        }
        (bytes.len() == self.len).then_some(board)
    }
}

/// [`Packing::pack`] for a 9x9 board. Each number has twelve decimal digits, and takes one multiplication for each
/// doubling of the digits.
pub fn pack_classic(values: &[u8; 81], out: &mut Vec<u8>) {
    let decimal = |cells: &[u8]| {
        let mut bytes = [0; 8];
        bytes[..cells.len()].copy_from_slice(cells);
        let ones = u64::from_le_bytes(bytes);
        let twos = (ones + (ones >> 8) * 10) & 0x00FF_00FF_00FF_00FF;
        let fours = (twos + (twos >> 16) * 100) & 0x0000_FFFF_0000_FFFF;
        (fours & 0xFFFF) + (fours >> 32) * 10_000
    };
    let word = |cells: &[u8]| decimal(&cells[..8]) + decimal(&cells[8..]) * 100_000_000;
    // Each word is stored whole, where it will stay, and the next covers what is too much.
    let start = out.len();
    out.extend_from_slice(&[0; 6 * WORD + 8]);
    let ((whole, rest), packed) = (values.as_chunks::<12>(), &mut out[start..][..6 * WORD + 8]);
    for (index, cells) in whole.iter().enumerate() {
        packed[index * WORD..][..8].copy_from_slice(&word(cells).to_le_bytes());
    }
    packed[6 * WORD..].copy_from_slice(&word(rest).to_le_bytes());
    out.truncate(start + CLASSIC_LEN);
}

/// The number in up to eight little-endian bytes.
pub fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_unpacks_to_the_same_board() {
        let mut rng = fastrand::Rng::with_seed(1);
        for shape in
            (2..=12).flat_map(|height| (2..=12).filter_map(move |width| Shape::new(height, width).ok()))
        {
            let side = shape.side() as u8;
            for least in [0, side] {
                let mut board = Board::empty(shape);
                shape.cells().for_each(|cell| board.set(cell, Digit::new(rng.u8(least..=side))).unwrap());
                let mut bytes = Vec::new();
                Packing::new(shape).pack(&board, &mut bytes);
                assert_eq!(Packing::new(shape).unpack(&bytes), Some(board));
            }
        }
        assert_eq!(Packing::new(Shape::CLASSIC).len, CLASSIC_LEN);
    }
}
