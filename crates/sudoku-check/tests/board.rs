//! Boards, shapes and the rule, through the public API.

use sudoku_check::{Board, BoardError, Cell, Digit, Shape, Tokens};

fn board(line: &str) -> Board {
    line.parse().unwrap()
}

#[test]
fn the_usual_box_is_the_squarest_that_is_no_taller_than_wide() {
    let shapes: Vec<String> = (0..40).flat_map(Shape::for_side).map(|shape| shape.to_string()).collect();
    assert_eq!(shapes.join(" "), "2x2 2x3 2x4 3x3 2x5 3x4 2x7 3x5 4x4 3x6 4x5 3x7 2x11 4x6 5x5");
    for text in ["1x4", "2x13", "3", "x", "-2x2", "99999999999x99999999999"] {
        assert_eq!(text.parse::<Shape>(), Err(BoardError::BoxSize), "{text}");
    }
}

#[test]
fn a_board_of_any_side_reads_back_from_its_line() {
    for shape in (4..=25).flat_map(Shape::for_side) {
        let values: Vec<u8> =
            (0..shape.cell_count()).map(|index| (index % (shape.side() + 1)) as u8).collect();
        let original = Board::from_integers(&values, Tokens::Digits).unwrap();
        assert_eq!(board(&original.to_string()).values(), values);
        assert_eq!(board(&original.to_string().to_lowercase()), original);
    }
}

#[test]
fn errors_name_the_place() {
    let message = |result: Result<Board, BoardError>| result.unwrap_err().to_string();
    assert!(message(".".repeat(80).parse()).starts_with("80 cells"));
    assert!(message("......5.........".parse()).starts_with("'5' at r2c3"));
    assert!(message("0".repeat(256).parse()).starts_with("'0' at r1c1"));
    assert!(message(Board::from_integers(&[257; 16], Tokens::Digits)).starts_with("257 at r1c1"));
    assert!(message(Board::from_integers(&[i64::MIN; 16], Tokens::Hrm)).contains("r1c1"));
    assert!(
        message(Board::from_rows(&[&[0; 4][..], &[0; 3], &[0; 5], &[0; 4]])).starts_with("row 2 has 3 cells")
    );

    let mut small = board(&".".repeat(16));
    assert!(matches!(small.set(Cell::new(0, 4), None), Err(BoardError::OffBoard { .. })));
    assert!(matches!(small.set(Cell::new(0, 0), Digit::new(5)), Err(BoardError::Value { .. })));
}

#[test]
fn tokens_decode_as_documented() {
    let decoded =
        |tokens: Tokens| [-2, -1, 0, 1, 2, 9, 10].map(|token| tokens.decode(token, 9).map_or(-1, i32::from));
    assert_eq!(decoded(Tokens::Digits), [-1, 0, 0, 1, 2, 9, -1]);
    assert_eq!(decoded(Tokens::ZeroBased), [-1, 0, 1, 2, 3, -1, -1]);
    assert_eq!(decoded(Tokens::Hrm), [-1, -1, -1, 0, 1, 8, 9]);
}

#[test]
fn every_conflict_has_all_its_cells() {
    let board = board("11.1....2.....22");
    let conflicts: Vec<String> = board.conflicts().iter().map(ToString::to_string).collect();
    let expected = [
        "1 appears 3 times in row 1 (r1c1, r1c2, r1c4)",
        "2 appears twice in row 4 (r4c3, r4c4)",
        "1 appears twice in box 1 (r1c1, r1c2)",
        "2 appears twice in box 4 (r4c3, r4c4)",
    ];
    assert_eq!(conflicts, expected);
    assert_eq!(board.first_conflict().unwrap().to_string(), expected[0]);
}

#[test]
fn clashes_are_the_cells_that_writing_the_digit_would_put_in_conflict() {
    let original = board("1.3.5.4.6.2..1..6.5..2....2..56.5.1.");
    assert!(original.is_valid());
    for (cell, digit) in
        original.shape().cells().flat_map(|cell| (1..=6).map(move |digit| (cell, Digit::new(digit))))
    {
        let mut played = original.clone();
        played.set(cell, digit).unwrap();
        let conflicts = played.conflicts();
        let in_conflict =
            |other: &Cell| *other != cell && conflicts.iter().any(|c| c.cells().contains(other));
        let expected: Vec<Cell> = original.shape().cells().filter(in_conflict).collect();
        assert_eq!(original.clashes(cell, digit.unwrap()), expected);
    }
    assert_eq!(original.clashes(Cell::new(usize::MAX, 0), Digit::new(1).unwrap()), []);
}
