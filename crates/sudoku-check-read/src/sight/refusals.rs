//! Text that looks like a board and is something else, each with what to do instead.

use std::collections::BTreeSet;

use crate::cells::{Token, sheet};
use crate::problem::Problem;

pub(crate) fn pencilmarks() -> Problem {
    Problem::new("this is a pencilmark grid, which does not say which digits are givens")
        .advise("export the givens alone")
}

pub(crate) fn picture() -> Problem {
    Problem::new("this is a picture or another document that boards are not read from")
        .advise("type the board as text")
}

pub(crate) fn shortened() -> Problem {
    Problem::new("this NumPy output was shortened with `...`, so boards or cells are missing")
        .advise("write the array with numpy.save")
}

pub(crate) fn rounded() -> Problem {
    Problem::new("a spreadsheet or data frame turned a board into a number and rounded it")
        .advise("export it again from the source, with the column as text")
}

/// The refusal of a program's own notation for a variant.
pub(crate) fn game(what: &str) -> Problem {
    Problem::new(format!("this is {what}, which may have variant rules that are not read"))
        .advise("if it is a classic one, write its givens as a grid")
}

/// Why a line is refused, whatever its words look like.
pub(crate) fn of_line(line: &str) -> Option<Problem> {
    // Solo's ids start as `3x3k:` for a killer, `9j:` for a jigsaw and `3x3x:` for diagonals.
    let is_solo = |(size, _): (&str, &str)| {
        let kind = size.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let kind = kind
            .strip_prefix('x')
            .map_or(kind, |rest| rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit()));
        size.starts_with(char::is_numeric)
            && (1..4).contains(&kind.len())
            && kind.chars().all(|letter| "jkx".contains(letter))
    };
    match line.len() {
        0..=70 => None,
        _ if line.split_once(':').is_some_and(is_solo) => Some(game("a game id of Solo")),
        _ => of_numbers(line),
    }
}

/// Why a line of many numbers is refused: they are the pencil marks of a board, or one row of a huge one.
fn of_numbers(line: &str) -> Option<Problem> {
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
        return Some(pencilmarks());
    }
    let is_row = [36, 49, 64, 81, 100].contains(&count)
        && digits.iter().all(|&&digit| digit <= count as i64)
        && digits.iter().filter(|&&&digit| digit > 25).count() > 2
        && digits.iter().collect::<BTreeSet<_>>().len() == digits.len()
        && digits.len() < count;
    (is_row && !digits.is_sorted())
        .then(|| "this is a row of a board that is larger than the limit of 25x25".into())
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

/// Refuses 9x9 boards that overlap and are no samurai, by rows that are some whole boxes wide, and not all as many.
pub(crate) fn of_rows(rows: &[Vec<Token>]) -> Option<Problem> {
    let are_boxes = rows.iter().all(|row| row.len() >= 9 && row.len().is_multiple_of(3));
    let wider = rows.iter().filter(|row| rows.iter().any(|other| other.len() < row.len())).count();
    (are_boxes && wider >= 3 && sheet::small_digits(rows.iter().flatten()).is_some())
        .then(|| sheet::advise_corners("these rows may be 9x9 boards that overlap".into()))
}
