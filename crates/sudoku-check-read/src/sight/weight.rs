//! How much a sighting counts for. Source code is full of tables that have a board's form, and few have its digits:
//! many different ones, which seldom repeat in a row or a column.

use crate::cells::{Doubt, Token, Written};

/// The least first. A file's profile says from which weight on its sightings count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// It is words that happen to be of one length. It counts only where a board is due.
    Noise,
    /// It has only the form of a board, as a mask or a table of indices has. It counts in a file of little else.
    #[default]
    Faint,
    /// It is a piece of a board, or a board with many conflicts. It counts in a file that is about Sudoku.
    Near,
    /// It is a small board that could be chance. With the word "sudoku" or "puzzle", its file is about Sudoku.
    Sound,
    /// It is unmistakable.
    Firm,
}

/// One digit in so many may repeat in its row. Among random digits one in three does.
const ROW_REPEATS: usize = 5;
/// The same for a damaged board's columns, which a lost cell shifts. In rows of `1 2 3 ...` nearly all repeat.
const SHIFTED_REPEATS: usize = 2;
/// One cell in so many of a damaged board may be no cell at all.
const MISFITS: usize = 8;
/// One cell in so many is a dot in a board that no table looks like, such as `11..............`.
const DOTS: usize = 4;

/// How many digits there are, how many different ones, and how many repeat in their rows and in their columns.
pub(super) fn census(values: &[u8], width: usize) -> [usize; 4] {
    let (mut all, mut columns, mut counts) = (0_u32, [0_u32; 32], [0; 4]);
    for row in values.chunks(width.clamp(1, 32)) {
        let mut seen = 0;
        for (column, &value) in columns.iter_mut().zip(row) {
            let bit = 1 << (value & 31) & !1;
            counts[0] += usize::from(bit != 0);
            counts[2] += usize::from(seen & bit != 0);
            counts[3] += usize::from(*column & bit != 0);
            (seen, *column) = (seen | bit, *column | bit);
        }
        all |= seen;
    }
    counts[1] = all.count_ones() as usize;
    counts
}

pub(super) fn of_board(Written { board, doubt, .. }: &Written, dots: usize) -> Weight {
    if !board.is_classic() {
        return Weight::Firm;
    }
    let (side, values) = (board.shape().side(), board.values());
    let [digits, different, in_rows, in_columns] = census(values, side);
    let is_like = 3 * different >= 2 * side
        && digits >= values.len() / 8
        && ROW_REPEATS * in_rows.max(in_columns) <= digits + side;
    let is_mask = different < 2 && !(2..side).contains(&digits);
    match () {
        () if DOTS * dots >= values.len() && matches!(side, 4 | 6 | 9) => Weight::Firm,
        () if is_mask || !is_like && matches!(doubt, Some(Doubt::Layout | Doubt::ZeroBased(_))) => {
            Weight::Faint
        }
        () if !is_like => Weight::Near,
        // The tables of a finite field are Latin squares too.
        () if side == 9 || side > 9 && (board.is_valid() || !board.is_full() && doubt.is_none()) => {
            Weight::Firm
        }
        () => Weight::Sound,
    }
}

/// The weight of cells that make no board.
pub(super) fn of_cells(cells: &[Token], width: usize, dots: usize) -> Weight {
    let value = |cell: &Token| match *cell {
        _ if cell.is_blank() => Some(0),
        Token::Symbol(symbol) if cell.fits(width.max(9), None) => {
            symbol.to_digit(36).map(|digit| digit as u8)
        }
        Token::Number(number) if cell.fits(width.max(9), None) => Some(number as u8),
        _ => None,
    };
    let first = &cells[..cells.len().min(width * (width + 1))];
    let values: Vec<_> = first.iter().map(|cell| value(cell).unwrap_or(0)).collect();
    let misfits = first.iter().filter(|cell| value(cell).is_none()).count();
    let [digits, different, in_rows, in_columns] = census(&values, width);
    let is_like = cells.len() > 2 * width
        && 3 * different >= 2 * width
        && MISFITS * misfits <= values.len()
        && ROW_REPEATS * in_rows <= digits
        && SHIFTED_REPEATS * in_columns <= digits;
    let letters = cells.iter().filter(|cell| matches!(cell, Token::Symbol('A'..='Z' | 'a'..='z'))).count();
    match is_like {
        true if width == 9 && cells.len().abs_diff(81) <= 9 && digits >= 17 => Weight::Firm,
        true => Weight::Near,
        false if DOTS * dots >= cells.len() && cells.len() >= 16 && digits > 1 && misfits < 2 => Weight::Near,
        false if 2 * letters > cells.len() && cells.len() != width * width => Weight::Noise,
        // A table of 256 bytes has a large board's length and nothing else of it.
        false if cells.len() > 100 && letters == 0 && 2 * misfits > values.len() => Weight::Noise,
        false => Weight::Faint,
    }
}
