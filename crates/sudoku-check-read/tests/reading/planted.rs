//! Tables with columns of any name and order, in every format: a sound one passes, and one bad board anywhere fails it.

use fastrand::Rng;

use crate::documents::{Row, in_every_syntax};
use crate::{PUZZLE, Reading, SOLUTION, forms, passes, rows};

const PUZZLES: [&str; 6] = ["puzzle", "quizzes", "clues", "grille", "task", "a"];
const ANSWERS: [&str; 9] =
    ["solution", "label", "oplossing", "b", "response", "gpt", "run_2", "truth", "completion"];

/// A board with its digits renamed and its bands rotated, as each number does it in its own way.
fn disguised(cells: &str, number: usize) -> String {
    let renamed = |cell: char| {
        cell.to_digit(10).map_or(cell, |digit| (b'1' + ((digit as usize + number) % 9) as u8).into())
    };
    cells.chars().cycle().skip(27 * (number / 9 % 3)).take(81).map(renamed).collect()
}

fn clashing(board: &str, rng: &mut Rng) -> String {
    let given = board.find(|cell| cell != '.').unwrap();
    let beside = given - given % 9 + (given + rng.usize(1..9)) % 9;
    [&board[..beside], &board[given..=given], &board[beside + 1..]].concat()
}

fn spoilt(board: &str, is_answer: bool, number: usize, rng: &mut Rng) -> String {
    match rng.usize(..2 + usize::from(is_answer)) {
        0 => clashing(board, rng),
        1 => [&board[..40], &board[41..]].concat(),
        _ => disguised(SOLUTION, number + 1),
    }
}

fn in_every_format(table: &[Row<'_>]) -> Vec<(&'static str, Vec<u8>)> {
    let texts = in_every_syntax(table).into_iter().map(|(name, text)| (name, text.into_bytes()));
    #[cfg(feature = "parquet")]
    let texts = texts.chain([("Parquet", crate::parquet::table(table))]);
    #[cfg(feature = "xlsx")]
    let texts = {
        let header = table[0].iter().map(|(name, _)| name.to_string()).collect();
        let body = table.iter().map(|row| row.iter().map(|(_, value)| value.clone()).collect());
        texts.chain([("workbook", crate::workbooks::workbook(&[[header].into_iter().chain(body).collect()]))])
    };
    texts.collect()
}

#[test]
fn a_sound_table_passes_and_one_bad_board_fails_it() {
    let (mut rng, mut faults) = (Rng::with_seed(18), Vec::new());
    for round in 0..24 {
        let count = rng.choice([1, 2, 7, 70]).unwrap();
        let answers = rng.usize(1..=3);
        let mut names = vec![rng.choice(PUZZLES).unwrap()];
        names.extend(rng.choose_multiple(ANSWERS, answers));
        let mut order: Vec<_> = (0..names.len()).collect();
        rng.shuffle(&mut order);
        let (is_grid, blank) = (rng.bool(), rng.choice([".", "0"]).unwrap());
        let spelled = |board: &str| {
            let board = board.replace('.', blank);
            if is_grid { forms::join(&rows(&format!("{board: <81}"), blank), " ", "\n") } else { board }
        };
        let bad = (rng.usize(..count), rng.usize(..names.len()));
        for planted in [None, Some(bad)] {
            let mut row = |number: usize| -> Row<'_> {
                let field = |&column: &usize| {
                    let board = disguised(if column == 0 { PUZZLE } else { SOLUTION }, number);
                    let is_bad = planted == Some((number, column));
                    let board = if is_bad { spoilt(&board, column > 0, number, &mut rng) } else { board };
                    (names[column], spelled(&board).trim_end().to_owned())
                };
                [("id", number.to_string())].into_iter().chain(order.iter().map(field)).collect()
            };
            for (format, bytes) in in_every_format(&(0..count).map(&mut row).collect::<Vec<_>>()) {
                let reading = Reading::of(bytes);
                let is_right = match planted {
                    None => reading.passes() && reading.records.len() >= count,
                    Some(_) => !reading.records.iter().all(passes),
                };
                let case = format!("round {round}, {format}: {names:?} as {order:?}, {planted:?} of {count}");
                faults.extend(
                    (!is_right).then(|| format!("{case}: {:?} {:?}", reading.error, reading.loose_ends)),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The quick look that spares most files the parser must let a board through, wherever it stands.
#[test]
fn a_board_is_seen_amid_any_amount_of_prose() {
    let (mut rng, prose) = (Rng::with_seed(4), "Some words stand here, and say nothing.\nMore follow.\n\n");
    for form in forms::ALL {
        for (cells, before) in [(PUZZLE, 40), (SOLUTION, 40), (PUZZLE, 45_000)] {
            let bad = clashing(&disguised(cells, rng.usize(..27)), &mut rng);
            let board = (form.write)(&rows(&bad, form.blanks[0]));
            let reading = Reading::of([&prose.repeat(before), &board, "\n", &prose.repeat(99)].concat());
            let is_skipped = reading.error.as_ref().is_some_and(|error| error.shows_no_board());
            assert!(!is_skipped && !reading.passes(), "{} after {before}", form.name);
        }
    }
}
