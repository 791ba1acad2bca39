//! The plain search that every other is tested against. It shares no code with them.

use crate::Board;

/// The solutions of a board, up to `limit` of them.
pub(crate) fn solutions(board: &Board, limit: usize) -> Vec<Board> {
    let mut found = Vec::new();
    if board.is_valid() {
        let shape = board.shape();
        let units: Vec<_> = shape.cells().map(|cell| shape.units_of(cell).map(|unit| unit.index())).collect();
        extend(board, &mut board.values().to_vec(), &units, limit, &mut found);
    }
    found
}

/// Tries each digit in the blank cell that has the fewest.
fn extend(board: &Board, values: &mut [u8], units: &[[usize; 3]], limit: usize, found: &mut Vec<Board>) {
    let (mut rows, mut columns, mut boxes) = ([0u32; 25], [0u32; 25], [0u32; 25]);
    for (value, &[row, column, in_box]) in values.iter().zip(units) {
        rows[row] |= 1 << value;
        columns[column] |= 1 << value;
        boxes[in_box] |= 1 << value;
    }
    let taken = |[row, column, in_box]: [usize; 3]| rows[row] | columns[column] | boxes[in_box];
    let blanks = (0..values.len()).filter(|&cell| values[cell] == 0);
    let Some(cell) = blanks.max_by_key(|&cell| taken(units[cell]).count_ones()) else {
        found.push(Board::from_values(board.shape(), &*values));
        return;
    };
    for value in 1..=board.shape().side() as u8 {
        if taken(units[cell]) & 1 << value == 0 && found.len() < limit {
            values[cell] = value;
            extend(board, values, units, limit, found);
        }
    }
    values[cell] = 0;
}
