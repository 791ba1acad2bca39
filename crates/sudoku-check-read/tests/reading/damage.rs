//! A slip of the hand in one record never lets its bad board through, and seldom costs another record.

use fastrand::Rng;

use crate::documents::in_every_syntax;
use crate::{PUZZLE, Reading, SOLUTION, forms, passes, rows};

const COUNT: usize = 5;

/// The puzzle with its digits moved on by `shift`. A bad one has conflicts in two bands, so no one slip cures it.
fn board(cells: &str, shift: usize, is_bad: bool) -> String {
    let mut cells = cells.as_bytes().to_vec();
    if is_bad {
        (cells[2], cells[56]) = (cells[0], cells[55]);
    }
    let moved =
        |&cell: &u8| if cell == b'.' { '.' } else { char::from(b'1' + (cell - b'1' + shift as u8) % 9) };
    cells.iter().map(moved).collect()
}

/// Each form's name and file, of which the record at `bad`, if any, is wrong.
pub fn files(bad: Option<usize>) -> Vec<(&'static str, String)> {
    let lone = forms::ALL.iter().map(|form| {
        let write = |at| (form.write)(&rows(&board(PUZZLE, at, bad == Some(at)), form.blanks[0]));
        (form.name, (0..COUNT).map(write).collect())
    });
    let row = |at: usize| {
        let solution = board(SOLUTION, at, bad == Some(at));
        vec![("id", at.to_string()), ("puzzle", board(PUZZLE, at, false)), ("solution", solution)]
    };
    lone.chain(in_every_syntax(&(0..COUNT).map(row).collect::<Vec<_>>())).collect()
}

/// The text with one character deleted, inserted or replaced within `range`.
pub fn slipped(text: &str, range: std::ops::Range<usize>, rng: &mut Rng) -> String {
    let at = text.floor_char_boundary(rng.usize(range));
    let typo = rng
        .choice(["", "", "\"", "'", "#", "[", "]", "{", "<", ",", ":", "|", "x", "7", " ", "\n", "/"])
        .unwrap();
    let end = if typo.is_empty() || rng.bool() { text.ceil_char_boundary(at + 1) } else { at };
    [&text[..at], typo, &text[end..]].concat()
}

#[test]
fn a_slip_lets_no_bad_board_pass_and_seldom_loses_a_sound_one() {
    let (mut rng, mut runs, mut losses, mut wrong) = (Rng::with_seed(5), 0, Vec::new(), Vec::new());
    let rounds = std::env::var("SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    for bad in 0..COUNT {
        for ((name, text), (_, sound)) in files(Some(bad)).into_iter().zip(files(None)) {
            assert_eq!(
                Reading::of(&sound).records.iter().filter(|record| passes(record)).count(),
                COUNT,
                "{name}"
            );
            let changed: Vec<_> =
                (0..text.len()).filter(|&at| text.as_bytes().get(at) != sound.as_bytes().get(at)).collect();
            // From the first conflict to about the record's end.
            let range = changed[0]..changed[0] + (changed[1] - changed[0]) * 7 / 5;
            for _ in 0..rounds {
                let damaged = slipped(&text, range.clone(), &mut rng);
                let reading = Reading::of(&damaged);
                let passed = reading.records.iter().filter(|record| passes(record)).count();
                runs += 1;
                if reading.passes() && reading.warnings.is_empty() {
                    wrong.push(format!("{name}:\n{damaged}"));
                } else if reading.error.is_none() && passed < COUNT - 1 {
                    losses.push(name);
                }
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} wrong passes, such as {}",
        wrong.len(),
        wrong[..wrong.len().min(3)].join("\n")
    );
    assert!(500 * losses.len() < runs, "{} losses in {runs} runs: {losses:?}", losses.len());
}
