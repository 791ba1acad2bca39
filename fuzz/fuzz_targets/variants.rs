//! Any text in a variant notation gives records or an error. A puzzle can be drawn and explained, and its JSON record
//! reads back as the same puzzle.
//!
//! The first byte chooses a frame for the rest, since a fuzzer would take long to find one by itself.
#![no_main]

use sudoku_check::{Checker, Requirement};
use sudoku_check_read::{Options, read_text};
use sudoku_check_report::{Judge, Symbols};

const FRAMES: [(&str, &str); 10] = [
    ("", ""),
    (".Shape~4x4.", ""),
    ("https://f-puzzles.com/?load=N4Ig", ""),
    (
        r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{"value":1,"given":true},{},{},{}]],"#,
        "}",
    ),
    (r#"{"board":"12.4.4..2......1","rules":[{"rule":"#, "}]}"),
    (".Shape~4x6~0-7.Var~A~~2x3.", ""),
    (r#"{"board":"0..3..0.","rows":2,"columns":4,"digits":[0,3],"#, "}"),
    (
        r#"{"board":"12.4....................","digits":[1,4],"rules":[{"rule":"grids","cells":["r1c1","#,
        "]}]}",
    ),
    ("3x3::k:", ""),
    ("K<<<>>>>PK<<<>>>>PK<<<>>>>PK<<<>>>>PK<<<>>>>PK<<<>>>>PK<<<>>>>P", ""),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, rest)) = bytes.split_first() else { return };
    let (before, after) = FRAMES[usize::from(choice) % FRAMES.len()];
    let options = Options::default();
    let records =
        read_text(&[before, &String::from_utf8_lossy(rest), after].concat(), &options).unwrap_or_default();
    let judge = Judge::new(Checker::new(Requirement::Valid));
    for board in records.iter().filter_map(|record| record.board().ok()).filter(|board| !board.is_classic()) {
        let finding = judge.record(board.into());
        let explanation = finding.explanations(&Symbols::default()).remove(0);
        assert!(!explanation.text().is_empty() && !explanation.html().contains("NaN"));
        assert_eq!(read_text(&finding.json(), &options).unwrap()[0].board(), Ok(board));
    }
});
