//! Any reply gives a board of the puzzle's shape or an error.
#![no_main]

use sudoku_check::{Board, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for shape in [4, 9, 16].map(|side| Shape::for_side(side).unwrap()) {
        if let Ok(board) =
            sudoku_check_read::find_answer_to(&String::from_utf8_lossy(bytes), &Board::empty(shape))
        {
            assert_eq!(board.shape(), shape);
        }
    }
});
