use fastrand::Rng;
use sudoku_check::{Board, Shape, Tokens};
use sudoku_check_read::{Options, read_text};

use crate::Reading;
use crate::find_answer;
use crate::forms::{self, Form, Rows};

/// A valid board with about this many blanks in ten cells.
fn random_board(side: usize, blanks: usize, rng: &mut Rng) -> Board {
    let shape = Shape::for_side(side).unwrap();
    let (height, width) = (shape.box_height(), shape.box_width());
    let mut digits: Vec<u8> = (1..=side as u8).collect();
    rng.shuffle(&mut digits);
    let digit = |row: usize, column: usize| digits[(row % height * width + row / height + column) % side];
    let cells =
        shape.cells().map(|cell| if rng.usize(..10) < blanks { 0 } else { digit(cell.row(), cell.column()) });
    Board::from_integers(&cells.collect::<Vec<_>>(), Tokens::Digits).unwrap()
}

fn rows_of(board: &Board, form: &Form, rng: &mut Rng) -> Rows {
    let blank = rng.choice(form.blanks).unwrap();
    if !form.takes_numbers {
        return crate::rows(&board.to_string(), blank);
    }
    let cell = |&value: &u8| if value == 0 { blank.to_string() } else { value.to_string() };
    board.values().chunks(board.shape().side()).map(|row| row.iter().map(cell).collect()).collect()
}

/// Asserts that there are no faults, and shows the first of each kind.
fn assert_none(mut faults: Vec<(String, String)>) {
    faults.sort();
    faults.dedup_by(|a, b| a.0 == b.0);
    let shown: Vec<_> = faults.iter().map(|(kind, text)| format!("{kind}:\n{text}")).collect();
    assert!(shown.is_empty(), "{}", shown.join("\n"));
}

#[test]
fn any_board_in_any_form_reads_back_the_same() {
    let (mut rng, mut faults) = (Rng::with_seed(1), Vec::new());
    for form in forms::ALL {
        for side in [4, 4, 4, 4, 6, 6, 6, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 12, 16, 16, 25] {
            let boards: Vec<_> =
                (0..rng.usize(1..4)).map(|_| random_board(side, rng.usize(1..8), &mut rng)).collect();
            let seed = rng.u64(..);
            let write = |board| (form.write)(&rows_of(board, form, &mut Rng::with_seed(seed)));
            let text: String = boards.iter().map(write).collect();
            let reading = Reading::of(&text);
            if reading.spelled() != boards.iter().map(Board::to_string).collect::<Vec<_>>()
                || reading.error.is_some()
            {
                faults.push((format!("{} {side}", form.name), format!("{text}{:?}", reading.spelled())));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn a_damaged_board_is_one_malformed_record_between_its_neighbours() {
    let (mut rng, mut faults) = (Rng::with_seed(2), Vec::new());
    for form in forms::ALL {
        for round in 0..60 {
            let boards = [(); 3].map(|()| random_board(9, rng.usize(..8), &mut rng));
            let seed = rng.u64(..);
            let mut all = boards.each_ref().map(|board| rows_of(board, form, &mut Rng::with_seed(seed)));
            let (at, row, column) = (rng.usize(..3), rng.usize(..9), rng.usize(..9));
            let damage = ["cell deleted", "row deleted", "cell added", "stray letter"][round % 4];
            match round % 4 {
                0 => drop(all[at][row].remove(column)),
                1 => drop(all[at].remove(row)),
                2 => all[at][row].insert(column, "1".into()),
                _ => all[at][row][column] = "l".into(),
            }
            let text: String = all.iter().map(form.write).collect();
            let records = Reading::of(&text).records;
            let found: Vec<_> = records.iter().map(|record| record.board().ok()).collect();
            if found != (0..3).map(|index| Some(&boards[index]).filter(|_| index != at)).collect::<Vec<_>>() {
                faults.push((
                    format!("{}, {damage}", form.name),
                    format!("{}{:?}", (form.write)(&all[at]), Reading::of(&text).spelled()),
                ));
            }
            let alone = read_text(&(form.write)(&all[at]), &Options::default()).unwrap_or_default();
            if alone.iter().any(|record| record.board().is_ok()) {
                faults.push((format!("{}, {damage}, alone", form.name), (form.write)(&all[at])));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn an_answer_in_any_form_is_found_after_its_puzzle() {
    let (mut rng, mut faults) = (Rng::with_seed(3), Vec::new());
    for form in forms::ALL.iter().filter(|form| form.name != "xml") {
        for side in [4, 4, 6, 9, 9, 16] {
            let (puzzle, answer) = (random_board(side, 5, &mut rng), random_board(side, 0, &mut rng));
            let [puzzle_text, answer_text] =
                [&puzzle, &answer].map(|board| (form.write)(&rows_of(board, form, &mut rng)));
            for (before, after) in
                [("So:\n```\n", "```\nRow 1 has 4 cells."), ("<answer>", "</answer>"), ("Answer:\n", "")]
            {
                let reply =
                    format!("The puzzle is\n{puzzle_text}Let's see (step 1).\n{before}{answer_text}{after}");
                let found = find_answer(&reply, answer.shape());
                if found.as_ref() != Ok(&answer) {
                    faults.push((format!("{} {side}", form.name), format!("{reply}\n{found:?}")));
                }
            }
        }
    }
    assert_none(faults);
}

#[test]
fn no_edit_of_any_form_panics() {
    let mut rng = Rng::with_seed(4);
    let pieces = [
        "\n", "\"", "|", "[", "]", "{", "}", ",", ":", "\\", "é", "│", " ", "\t", "(", "#", "<", "+", "\r",
        "-1", "99",
    ];
    for form in forms::ALL {
        for _ in 0..100 {
            let board = random_board(rng.choice([4, 9]).unwrap(), 5, &mut rng);
            let mut text: Vec<_> =
                (form.write)(&rows_of(&board, form, &mut rng)).chars().map(String::from).collect();
            for _ in 0..rng.usize(1..8) {
                let at = rng.usize(..text.len());
                text[at] = if rng.bool() { String::new() } else { rng.choice(pieces).unwrap().into() };
            }
            let text = text.concat();
            let reading = Reading::of(&text);
            assert!(!reading.records.is_empty() || reading.error.is_some(), "{text}");
            assert!(find_answer(&text, board.shape()).map_or(true, |found| found.shape() == board.shape()));
        }
    }
}
