//! The plain search that every other is tested against. It shares no code with them.

use crate::{Board, Cell};

/// The solutions of a board, up to `limit` of them.
pub(crate) fn solutions(board: &Board, limit: usize) -> Vec<Board> {
    let shape = board.shape();
    let share_a_unit =
        |a: Cell, b: Cell| shape.units_of(a).iter().any(|unit| shape.units_of(b).contains(unit));
    let peers_of =
        |cell| (0..shape.cell_count()).filter(|&other| share_a_unit(cell, shape.cell_at(other))).collect();
    let peers: Vec<Vec<usize>> = shape.cells().map(peers_of).collect();
    let mut found = Vec::new();
    if board.is_valid() {
        extend(&mut board.values().to_vec(), &peers, limit, &mut found);
    }
    found.into_iter().map(|values| Board::from_values(shape, values)).collect()
}

/// Tries each digit in the blank cell that has the fewest.
fn extend(values: &mut [u8], peers: &[Vec<usize>], limit: usize, found: &mut Vec<Vec<u8>>) {
    let taken = |cell: usize| peers[cell].iter().fold(0u32, |taken, &peer| taken | 1 << values[peer]);
    let blanks = (0..values.len()).filter(|&cell| values[cell] == 0).map(|cell| (cell, taken(cell)));
    let Some((cell, taken)) = blanks.max_by_key(|(_, taken)| taken.count_ones()) else {
        found.push(values.to_vec());
        return;
    };
    for value in 1..=values.len().isqrt() as u8 {
        if taken & 1 << value == 0 && found.len() < limit {
            values[cell] = value;
            extend(values, peers, limit, found);
        }
    }
    values[cell] = 0;
}
