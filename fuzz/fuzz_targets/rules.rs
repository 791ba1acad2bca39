//! Any nested rule, pattern, automaton, list of cages or editor's link gives records or an error. A puzzle's solution
//! breaks none of its rules, it can be drawn and explained, and its JSON record reads back as the same puzzle.
//!
//! The first byte chooses a frame for the rest, and whether that is packed as the notation asks.
#![no_main]

use sudoku_check::{Checker, Requirement};
use sudoku_check_read::{Options, read_text};
use sudoku_check_report::{Judge, Symbols};

const OWN: &str = r#"{"board":"12.4.4..2......1","#;
const MAKER: &str = r#"{"formatVersion":"1.5.0","puzzle":{"size":4,"cells":[],"constraints":[{"type":"#;

/// Base64 of numbers, each with its width and written from its lowest bit.
fn base64(codes: impl Iterator<Item = (u32, u32)>, last_two: [char; 2]) -> String {
    let alphabet = Vec::from_iter(('A'..='Z').chain('a'..='z').chain('0'..='9').chain(last_two));
    let bits = Vec::from_iter(codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)));
    bits.chunks(6)
        .map(|six| alphabet[(0..6).fold(0, |n, at| 2 * n + six.get(at).unwrap_or(&0)) as usize])
        .collect()
}

fn argument(bytes: &[u8]) -> String {
    base64(bytes.iter().map(|byte| (byte.reverse_bits().into(), 8)), ['-', '_'])
}

/// A text in lz-string, with every character as a new one.
fn link(text: &str) -> String {
    let width = |place: usize| (2 + 2 * place).max(3).ilog2() + 1;
    let codes = text.bytes().enumerate().flat_map(|(place, byte)| [(0, width(place)), (byte.into(), 8)]);
    format!("https://sudokupad.app/scl{}", base64(codes.chain([(2, width(text.len()))]), ['+', '/']))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let rest = String::from_utf8_lossy(bytes);
    let text = match choice % 8 {
        0 => format!(".Shape~4x4.Or.{rest}.End"),
        1 => format!(".Shape~4x4.Regex~{}~R1C1~R2C2~R1C1~R3C4", argument(bytes)),
        2 => format!(".Shape~4x4.NFA~{}~_~R1C1~R2C2~~R1C2~-~R3C4", argument(bytes)),
        3 => format!(r#"{OWN}"rules":[{{"rule":"any-of","rules":[{{"rule":{rest}}}]}}]}}"#),
        4 => format!(r#"{OWN}"cages":[{{"cells":[{rest}}}]}}"#),
        5 => link(&format!("{MAKER}{rest}}}]}}}}")),
        6 => link(&format!("{{ce:[[,,,],[,,,],[,,,],[,,,{rest}}}")),
        _ => link(&rest),
    };
    let options = Options::default();
    let checker = Checker::new(Requirement::Unique).with_budget(2000);
    let records = read_text(&text, &options).unwrap_or_default();
    for board in
        records.iter().filter_map(|record| record.board().ok()).filter(|board| !board.rules().is_empty())
    {
        assert!(checker.check(board).solution().is_none_or(|solution| solution.is_valid()));
        let judge = Judge::new(checker.clone()).with_costly_evidence(true);
        let finding = judge.record(board.into());
        let explanation = finding.explanations(&Symbols::default()).remove(0);
        assert!(!explanation.text().is_empty() && !explanation.html().contains("NaN"));
        assert_eq!(read_text(&finding.json(), &options).unwrap()[0].board(), Ok(board));
    }
});
