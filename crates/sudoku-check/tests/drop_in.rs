//! `is_valid_sudoku_board` against the function that it replaces.

use sudoku_check::{DropInError, is_valid_sudoku_board};

const VALID: &str =
    "53..7.... 6..195... .98....6. 8...6...3 4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79";

fn rows(text: &str) -> Vec<Vec<String>> {
    text.split(' ').map(|row| row.chars().map(String::from).collect()).collect()
}

fn message(rows: &[Vec<String>]) -> String {
    is_valid_sudoku_board(rows).unwrap_err().to_string()
}

#[test]
fn the_four_examples_of_the_original() {
    assert_eq!(is_valid_sudoku_board(&rows(VALID)), Ok(true));
    assert_eq!(is_valid_sudoku_board(&rows(&VALID.replacen('5', "8", 1))), Ok(false));
    assert_eq!(message(&rows("123456789")), "Number of rows must be 9.");
    assert_eq!(message(&rows("1 2 3 4 5 6 7 8 9")), "Number of columns must be 9.");
}

#[test]
fn rows_are_counted_before_columns_and_columns_before_cells() {
    assert_eq!(is_valid_sudoku_board(&rows("x y")), Err(DropInError::Rows));
    assert_eq!(is_valid_sudoku_board(&rows(&format!("x{}.", &VALID[1..]))), Err(DropInError::Columns));
}

#[test]
fn any_other_cell_is_an_error_even_after_a_conflict() {
    for cell in ["0", "x", "10", "", " ", "٣", "/", ":", "\0", "\u{131}", "\u{12e}"] {
        let mut rows = rows(&VALID.replacen('5', "3", 1));
        rows[8][1] = cell.to_owned();
        assert_eq!(message(&rows), format!("Cell r9c2 must be 1-9 or \".\", not {cell:?}."));
    }
}

#[test]
fn cells_may_be_characters() {
    let rows: Vec<Vec<char>> = VALID.split(' ').map(|row| row.chars().collect()).collect();
    assert_eq!(is_valid_sudoku_board(&rows), Ok(true));
}
