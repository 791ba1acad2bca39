//! Boards that need no parsing: a digit or a dot for each cell, which the batch kernels take as they stand.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32};
use sudoku_check::Shape;

/// Whether these bytes are exactly a board of this shape that needs no parsing.
pub(crate) fn is_plain(cells: &[u8], shape: Shape) -> bool {
    cells.len() == shape.cell_count()
        && dispatch!(Level::new(), simd => match shape.side() {
            9 => is_board::<_, 9>(simd, cells),
            8 => is_board::<_, 8>(simd, cells),
            6 => is_board::<_, 6>(simd, cells),
            4 => is_board::<_, 4>(simd, cells),
            _ => false,
        })
}

/// Whether all of a board's bytes are `.` or digits up to `SIDE`. This runs on every byte of a file, and no plain
/// loop compiles to vector instructions reliably.
#[inline(always)]
pub(crate) fn is_board<S: Simd, const SIDE: usize>(simd: S, cells: &[u8]) -> bool {
    let cells = &cells[..SIDE * SIDE];
    if cells.len() < 32 {
        are_cells::<S, u8x16<S>>(simd, cells, SIDE as u8)
    } else {
        are_cells::<S, u8x32<S>>(simd, cells, SIDE as u8)
    }
}

#[inline(always)]
fn are_cells<S: Simd, V: SimdInt<S, Element = u8>>(simd: S, cells: &[u8], side: u8) -> bool {
    let mut most = V::splat(simd, 0);
    for block in 0..cells.len().div_ceil(V::LEN) {
        // The last block overlaps the one before.
        let bytes = V::from_slice(simd, &cells[(block * V::LEN).min(cells.len() - V::LEN)..][..V::LEN]);
        // Flipping the lowest bit puts `.` next to the digits, so one range holds them all. It also swaps each
        // even digit with the next, so an even side must rule out the digit past its last.
        most = most.max((bytes ^ V::splat(simd, 1)) - V::splat(simd, b'.' ^ 1));
        if side.is_multiple_of(2) && bytes.simd_eq(V::splat(simd, b'1' + side)).any_true() {
            return false;
        }
    }
    most.simd_le(V::splat(simd, (side | 1) + 1)).all_true()
}
