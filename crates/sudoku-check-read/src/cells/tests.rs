use sudoku_check::Shape;

use super::plain::is_plain;

#[test]
fn every_byte_in_every_cell_is_plain_only_if_the_core_reads_it() {
    for shape in [4, 6, 8, 9].into_iter().flat_map(Shape::for_side) {
        for (cell, byte) in (0..shape.cell_count()).flat_map(|cell| (0..=255).map(move |byte| (cell, byte))) {
            let mut cells = vec![b'.'; shape.cell_count()];
            cells[cell] = byte;
            let batch = sudoku_check::Batch::at_offsets(&cells, &[0], shape, sudoku_check::Encoding::Text);
            assert_eq!(is_plain(&cells, shape), batch.board(0).is_ok(), "{shape}: {byte} in cell {cell}");
        }
    }
}
