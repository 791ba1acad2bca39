use sudoku_check::Digit;

use crate::forms::join;
use crate::{PAIR, PUZZLE, Reading, SOLUTION, assert_read, rows};

#[test]
fn boards_are_found_among_other_fields() {
    let zeros = PUZZLE.replace('.', "0");
    let small = "1..4..1..1..4..1";
    assert_read(&[
        (format!("\u{feff}Easy ones\n2\n{PUZZLE}\r\n// note\n{zeros}"), &["PUZZLE", "PUZZLE"]),
        (format!("{PUZZLE}\r{SOLUTION}\r"), &[PAIR]),
        (format!("000150970603 {zeros}  7.2\n1234123412341234 {zeros} 10.1\n"), &["PUZZLE", "PUZZLE"]),
        (format!("{PUZZLE}:1:{SOLUTION}\n{PUZZLE}:1:{SOLUTION}\n{PUZZLE}:0\n"), &[PAIR, PAIR, "PUZZLE"]),
        (format!("{PUZZLE}\tsee https://example.org/p?id=10478 (2.5 s)\n"), &["PUZZLE"]),
        (format!("#1 {PUZZLE}\n[2] {PUZZLE}\n3. `{PUZZLE}`\n**{PUZZLE}**\np=\"{PUZZLE}\";"), &["PUZZLE"; 5]),
        (format!("https://example.org/?bd={zeros}"), &["PUZZLE"]),
        (PUZZLE.replace('.', " "), &["PUZZLE"]),
        (PUZZLE.replace('.', "X"), &["PUZZLE"]),
        (format!("\x1b[1m{PUZZLE}\x1b[0m\u{a0}\n"), &["PUZZLE"]),
        (join(&rows(PUZZLE, "0"), "", " "), &["PUZZLE"]),
        (format!("puzzle: {}", join(&rows(PUZZLE, "0"), " ", " ")), &["PUZZLE"]),
        (format!("{},{}", join(&rows(PUZZLE, "0"), ",", ","), join(&rows(SOLUTION, ""), ",", ",")), &[PAIR]),
        (format!("{small}\n").repeat(16), &[small; 16]),
        (format!("{small}\n{PUZZLE}\n"), &[small, "PUZZLE"]),
        (format!("{}\n{PUZZLE}\n{}\n{}\n", "-".repeat(81), "=".repeat(81), "*".repeat(81)), &["PUZZLE"]),
        (format!("{PUZZLE}\nsolved in 0.0012302398681640625 s\n{PUZZLE}\n0.25\n"), &["PUZZLE", "PUZZLE"]),
    ]);
}

#[test]
fn a_damaged_line_is_one_record_with_its_line() {
    let lost = "; if it was stored as a number, its leading zeros are lost";
    let cases = [
        (PUZZLE[..80].to_owned(), "80 cells, expected 81".to_owned()),
        (format!("{PUZZLE}."), "82 cells, expected 81".into()),
        (PUZZLE.repeat(2), "162 cells, expected 81: two boards may have been joined".into()),
        (PUZZLE.replacen('1', "l", 1), "'l' at r2c4 is not a digit or the blank of this 9x9 board".into()),
        (PUZZLE.replacen('1', "x", 1), "'x' at r2c4 is not a digit or the blank of this 9x9 board".into()),
        (format!("{} {}", &PUZZLE[..40], &PUZZLE[40..]), "40 cells, expected 81".into()),
        (PUZZLE[..64].replace('9', "."), "64 cells, expected 81".into()),
        ("..7.............".into(), "16 cells, expected 81".into()),
        (PUZZLE[..7].into(), "7 cells, expected 81".into()),
        (PUZZLE[2..].replace('.', "0")[2..].into(), format!("77 cells, expected 81{lost}")),
    ];
    for (line, why) in cases {
        let reading = Reading::of(format!("{PUZZLE}\n{PUZZLE}\n{line}\n{PUZZLE}\n"));
        reading.is(&["PUZZLE", "PUZZLE", &format!("!{why}"), "PUZZLE"]);
        let places: Vec<_> = reading.records.iter().map(|record| (record.index(), record.line())).collect();
        assert_eq!(places[2..], [(3, Some(3)), (4, Some(4))]);
    }
    let small = "..1.............";
    Reading::of(format!("{PUZZLE}\n").repeat(3) + small)
        .has(&["PUZZLE", "PUZZLE", "PUZZLE", small])
        .stops("cut short");
}

#[test]
fn a_saved_game_is_its_givens_unless_an_entry_repeats_a_digit() {
    let played = PUZZLE.replacen("..", "+4+6", 1);
    Reading::of(format!(":0000:1:{played}:::182:\n")).is(&["PUZZLE"]);
    let clashing = PUZZLE.replacen('.', "5", 1);
    Reading::of(PUZZLE.replacen('.', "+5", 1)).is(&[&format!("PUZZLE {clashing}")]);
    Reading::of(format!(":0000:1:{PUZZLE}:132 438::\n")).is(&["PUZZLE"]);
    let cell =
        |(given, cell)| format!("{}|-|{}|", if cell == '.' { '0' } else { cell }, u8::from(given == '.'));
    let cells: String = PUZZLE.chars().zip(clashing.chars()).map(cell).collect();
    let xml = format!(
        "<opensudoku version=\"2\"><!-- <game data='1'/> -->\n<game data=\"version: 1\n{cells}\" /></opensudoku>"
    );
    Reading::of(&xml).is(&[&format!("PUZZLE {clashing}")]);
    Reading::of(&xml[..xml.len() - 5]).fails("cut short");
}

#[test]
fn large_boards_keep_their_symbols() {
    let standard: String = (0..256)
        .map(|at| if at % 17 == 0 { "123456789ABCDEFG".as_bytes()[at / 17] as char } else { '.' })
        .collect();
    for (symbols, last) in [("123456789ABCDEFG", "G"), ("0123456789abcdef", "f"), ("ABCDEFGHIJKLMNOP", "P")] {
        let spell =
            |cell: char| cell.to_digit(17).map_or('.', |digit| symbols.as_bytes()[digit as usize - 1].into());
        let reading = Reading::of(standard.chars().map(spell).collect::<String>());
        assert_eq!(reading.is(&[&standard]).records[0].symbol(Digit::new(16).unwrap()).to_string(), last);
    }
    let full: String =
        (0..256_u32).filter_map(|at| char::from_digit((at + at / 16 * 4 + at / 64) % 16, 16)).collect();
    Reading::of(&full).warns("--symbols");
    assert!(
        Reading::with(&full, |options| options.symbols = Some("0123456789abcdef".into())).warnings.is_empty()
    );
    let word: String = PUZZLE
        .chars()
        .map(|cell| cell.to_digit(10).map_or('.', |digit| b" WORDGAMES"[digit as usize].into()))
        .collect();
    Reading::with(&word, |options| options.symbols = Some("WORDGAMES".into())).is(&["PUZZLE"]);
    Reading::with(&word, |options| options.symbols = Some("WORDGAMEW".into())).fails("twice");
}

#[test]
fn look_alikes_are_refused_by_name() {
    let cases: [(&[u8], &str); 8] = [
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:1\n", "git lfs pull"),
        (b"\x80\x04\x95\x10", "pickle"),
        (b"<?xml version=\"1.0\"?>\n<ksudoku><game/></ksudoku>", "KSudoku"),
        (b"https://f-puzzles.com/?id=abcd1234", "f-puzzles"),
        (b"5.3007E+80\n", "spreadsheet"),
        (b"", "no board"),
        (b"Dear reader,\nthere are 6670903752021072936960 grids.\n", "no board found in its 2 lines"),
        (b"5\x003\0.\0.\0", "UTF-16"),
    ];
    for (bytes, words) in cases {
        let reading = Reading::of(bytes);
        assert!(
            if words == "f-puzzles" && reading.error.is_none() {
                reading.stops(words)
            } else {
                reading.fails(words)
            }
            .records
            .is_empty()
        );
    }
    let marks = Reading::of(format!("{}\n{PUZZLE}\n", "124 ".repeat(81)));
    assert_eq!(marks.fails("line 1: this is a pencilmark").spelled(), ["PUZZLE"]);
}

#[test]
fn beside_rules_a_letter_keeps_its_value() {
    let board = format!("{:.<256}", "A");
    Reading::of(format!(r#"{{"board":"{board}","rules":["diagonal"]}}"#)).is(&[&board]);
}

#[test]
fn a_zero_beside_null_blanks_names_the_other_encoding() {
    let reading = Reading::of("[[0,null,null,3],[null,null,0,null],[null,0,null,null],[3,null,null,0]]");
    assert!(reading.spelled()[0].ends_with("pass --tokens zero-based"), "{:?}", reading.spelled());
}
