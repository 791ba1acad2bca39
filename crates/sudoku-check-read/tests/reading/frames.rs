//! Grids of every shape as programs draw them, and rows inside other notations.

use fastrand::Rng;
use sudoku_check::{Board, Shape, Tokens};

use crate::forms::{Rows, grid, join};
use crate::{PUZZLE, Reading, SOLUTION, assert_read, rows};

/// A valid board with about this share of its cells filled, and its cells spelled with this blank.
fn puzzle(
    shape: (usize, usize),
    share: f32,
    blank: &str,
    spell: fn(u8) -> String,
    rng: &mut Rng,
) -> (Board, Rows) {
    let (height, width) = shape;
    let side = height * width;
    let mut digits: Vec<u8> = (1..=side as u8).collect();
    rng.shuffle(&mut digits);
    let digit = |at: usize| digits[(width * (at / side % height) + at / side / height + at) % side];
    let values: Vec<u8> = (0..side * side).map(|at| if rng.f32() < share { digit(at) } else { 0 }).collect();
    let board = Board::from_integers(&values, Tokens::Digits).unwrap();
    let cell = |&value: &u8| if value == 0 { blank.into() } else { spell(value) };
    let rows = values.chunks(side).map(|row| row.iter().map(cell).collect()).collect();
    (board.with_shape(Shape::new(height, width).unwrap()).unwrap(), rows)
}

fn framed(rows: &Rows, (height, width): (usize, usize)) -> String {
    let pitch = rows.iter().flatten().map(String::len).max().unwrap();
    let rule = format!("+{}", "-".repeat(width * (pitch + 1) + 1)).repeat(height) + "+\n";
    let in_box =
        |cells: &[String]| cells.iter().map(|cell| format!(" {cell:>pitch$}")).collect::<String>() + " |";
    let line = |row: &Vec<String>| format!("|{}\n", row.chunks(width).map(in_box).collect::<String>());
    rows.chunks(height)
        .fold(rule.clone(), |text, band| text + &band.iter().map(line).collect::<String>() + &rule)
}

#[track_caller]
fn assert_twice(text: &str, board: &Board) {
    let reading = Reading::of(format!("{text}\n{text}"));
    assert_eq!(
        reading.records.iter().map(|record| record.board()).collect::<Vec<_>>(),
        [Ok(board); 2],
        "{text}"
    );
}

#[test]
fn a_frame_gives_the_shape_of_the_boxes_and_the_places_of_the_digits() {
    let mut rng = Rng::with_seed(8);
    for shape in [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (2, 5), (3, 4), (4, 3), (4, 4), (5, 5)] {
        for (blank, share) in [(" ", 0.2), (" ", 0.5), (" ", 0.9), (".", 0.5)].repeat(3) {
            let (board, rows) = puzzle(shape, share, blank, |digit| digit.to_string(), &mut rng);
            assert_twice(&framed(&rows, shape), &board);
        }
    }
}

#[test]
fn letters_and_zeros_are_no_labels_or_stray_marks() {
    let mut rng = Rng::with_seed(9);
    let (hex, letter) =
        (|digit| format!("{:X}", digit - 1), |digit| char::from(b'a' + digit - 1).to_string());
    let (board, rows) = puzzle((4, 4), 0.6, "", hex, &mut rng);
    assert_twice(&grid(&rows, ","), &board);
    for blank in ["", "0"] {
        let (board, rows) = puzzle((5, 5), 0.6, blank, letter, &mut rng);
        assert_twice(&grid(&rows, ","), &board);
    }
    let (board, rows) = puzzle((4, 4), 1.0, "", letter, &mut rng);
    assert_twice(&(join(&rows, " ", "\n+ + + +\n") + "\n"), &board);
    let (board, rows) = puzzle((4, 4), 0.05, "0", |digit| digit.to_string(), &mut rng);
    assert_twice(&grid(&rows, " "), &board);
}

#[test]
fn rows_are_read_in_latex_lists_and_web_pages() {
    let (cells, dotted) = (rows(PUZZLE, ""), rows(PUZZLE, "."));
    let list = format!("[[\"{}\"]]", join(&dotted, "\",\"", "\"],\n[\""));
    let banded =
        |board| rows(board, "0").chunks(3).map(|band| join(band, " ", "\n")).collect::<Vec<_>>().join("\n\n");
    let numbered = |row: &[String]| {
        let members: Vec<_> =
            (0..).zip(row).map(|(column, cell)| format!("\"{column}\": \"{cell}\"")).collect();
        format!("{{{}}}", members.join(", "))
    };
    let objects = join(&rows(PUZZLE, "0"), "}, {\"number\": ", "}]}, {\"cells\": [{\"number\": ");
    assert_read(&[
        (join(&cells, " & ", " \\\\ \\hline\n"), &["PUZZLE"]),
        (grid(&rows(PUZZLE, " "), ""), &["PUZZLE"]),
        (format!("- {}", join(&dotted, " ", "\n- ")), &["PUZZLE"]),
        (format!("[{}]", cells.iter().map(|row| numbered(row)).collect::<Vec<_>>().join(", ")), &["PUZZLE"]),
        (format!("20240131:\n{PUZZLE}"), &["PUZZLE"]),
        (list.replace('"', "&quot;"), &["PUZZLE"]),
        (list.replace('"', "”"), &["PUZZLE"]),
        (format!("{}\n-----\n{}", banded(PUZZLE), banded(SOLUTION)), &[crate::PAIR]),
        (format!("{{\"rows\": [{{\"cells\": [{{\"number\": {objects}}}]}}]}}"), &["PUZZLE"]),
    ]);
    for board in [PUZZLE.to_owned(), ".".repeat(9) + &PUZZLE[9..]] {
        let hashes = Reading::of(framed(&dotted, (3, 3)) + "\n" + &framed(&rows(&board, "#"), (3, 3)));
        assert!(hashes.records.iter().any(|record| record.board().is_err()));
    }
}

#[test]
fn huge_boards_pencil_marks_on_a_line_and_flags_for_variants_are_refused() {
    let row: Vec<_> = (0..36).map(|at| if at % 3 == 0 { 0 } else { 36 - at }.to_string()).collect();
    Reading::of(row.join("\t")).fails("limit of 25");
    Reading::of(join(&rows(PUZZLE, "124"), ",", ",")).fails("pencilmark");
    Reading::of(format!("{{\"puzzle\": \"{PUZZLE}\", \"isDiagonal\": true}}")).leaves("");
}
