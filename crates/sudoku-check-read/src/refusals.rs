//! Text that looks like a board and is something else, each with what to do instead.

use std::collections::BTreeSet;

use crate::error::excerpt;
use crate::names::{Meaning, Rule};

pub(crate) const PENCILMARKS: &str =
    "this is a pencilmark grid, which does not say which digits are givens; export the givens alone";
pub(crate) const SUKAKU: &str = "this is a 729-character pencilmark line (sukaku), not a board of givens; export the givens alone, as 81 cells";
pub(crate) const SHORTENED: &str = "this NumPy output was shortened with `...`, so boards or cells are missing; \
                                    write the array with numpy.save";
pub(crate) const NUMBER: &str = "a spreadsheet or data frame turned a board into a number and rounded it; \
                                 export it again from the source, with the column as text";
pub(crate) const UNEQUAL_LISTS: &str =
    "the lists of puzzles and answers cannot be paired, as they differ in length";
pub(crate) const LONG_LISTS: &str = "the lists of puzzles and answers cannot be paired, as one is past the limit of 16 MiB; \
                                     put each answer beside its puzzle, or in a file for --answers";
pub(crate) const F_PUZZLES: &str = "this is an f-puzzles or SudokuPad puzzle, which may have variant rules; \
                                    if it is a classic one, export its 81 cells";
const TOO_LARGE: &str = "this is a row of a board that is larger than the limit of 25x25";
pub(crate) const KSUDOKU: &str = "this is a KSudoku game, which may have variant rules; if it is a classic one, write its givens as a grid";

/// Why a line that holds no board is refused, if it is.
pub(crate) fn of_line(line: &str) -> Option<&'static str> {
    let is_link =
        ["?load=N4Ig", "fpuzzlesN4Ig", "fpuzN4Ig", "sclN4Ig", "ctcN4Ig"].iter().any(|id| line.contains(id));
    if is_link || line.starts_with("N4Ig") {
        Some(F_PUZZLES)
    } else if let Some(refusal) = (line.len() > 70).then(|| of_numbers(line)).flatten() {
        Some(refusal)
    } else {
        line.split([',', ';', '\t']).any(|field| is_rounded_board(field.trim())).then_some(NUMBER)
    }
}

/// Why a line of many numbers is refused: they are the pencil marks of a board, or one row of a huge one.
fn of_numbers(line: &str) -> Option<&'static str> {
    let words = || line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty());
    // The usual line of cells has no need of the rest.
    words().filter(|word| word.len() > 1).nth(5)?;
    let numbers: Vec<i64> = words()
        .take(200)
        .map(|word| if word == "." { Some(0) } else { word.parse().ok() })
        .collect::<Option<_>>()?;
    let count = numbers.len();
    let is_marks = |word: &str| word.as_bytes().is_sorted_by(|a, b| a < b) && !word.starts_with(['0', '-']);
    let digits: Vec<_> = numbers.iter().filter(|&&number| number > 0).collect();
    if count == 81 && words().all(is_marks) && digits.iter().any(|&&number| number > 81) {
        return Some(PENCILMARKS);
    }
    let is_row = [36, 49, 64, 81, 100].contains(&count)
        && digits.iter().all(|&&digit| digit <= count as i64)
        && digits.iter().filter(|&&&digit| digit > 25).count() > 2
        && digits.iter().collect::<BTreeSet<_>>().len() == digits.len()
        && digits.len() < count;
    (is_row && !digits.is_sorted()).then_some(TOO_LARGE)
}

/// Whether a field is a 9x9 board in exponent notation, such as `5.3007E+80`.
pub(crate) fn is_rounded_board(field: &str) -> bool {
    matches!(exponent(field), Some(60..=80))
}

/// Whether a 9x9 board is a number that kept only the 17 digits of a float.
pub(crate) fn is_zero_filled(field: &str) -> bool {
    let digits = field.trim_end_matches('0');
    (70..=81).contains(&field.len())
        && (9..=17).contains(&digits.len())
        && !field.starts_with('0')
        && !digits.contains('.')
}

/// The exponent of a large number in scientific notation.
pub(crate) fn exponent(field: &str) -> Option<u8> {
    let (mantissa, exponent) = field.split_once(['e', 'E']).filter(|_| field.len() < 32)?;
    mantissa.replace(',', ".").parse::<f64>().ok().filter(|mantissa| (1.0..10.0).contains(mantissa))?;
    exponent.strip_prefix('+')?.parse().ok()
}

/// The refusal for a key or column that adds a rule, given that it has this text, or some other value that is set.
pub(crate) fn variant(name: &str, text: Option<&str>) -> Option<String> {
    const WORDS: &str = "knight king's diagonal killer cage arrow thermo jigsaw irregular sandwich kropki palindrome \
                         renban whisper consecutive windoku samurai";
    let is_rule = match (Meaning::of(name).rule, text) {
        (Rule::None, _) | (Rule::Named, None) | (Rule::List, Some(_)) => false,
        (_, None) => true,
        (Rule::Any, Some(text)) => !["", "0", "false", "no", "none", "null", "[]", "{}"]
            .contains(&text.trim().to_lowercase().as_str()),
        (Rule::Named | Rule::NamedOrList, Some(text)) => {
            let text = text.to_lowercase();
            let mut words = text.split(|symbol: char| !symbol.is_alphabetic() && symbol != '\'');
            words.any(|word| WORDS.split_whitespace().any(|start| word.starts_with(start)))
        }
    };
    is_rule.then(|| {
        format!(
            "{} sets variant rules, and only classic Sudoku is checked; remove it to check the rest",
            excerpt(name)
        )
    })
}
