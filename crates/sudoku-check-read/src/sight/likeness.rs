//! Whether a word, a list or a run of rows has about the form of a board. `weight` says how much that counts for.
//!
//! What is *nearly* a board is reported as malformed, where anything less is skipped. A *word* is a run of text
//! with no separator, and a *scrap* is a word that is a piece of a packed board, such as `53..7....6..19`.

use std::collections::BTreeSet;

use sudoku_check::Shape;

use crate::cells::plain::is_plain;
use crate::cells::{Expected, Token, is_blank_mark};
use crate::words::{is_separator, packed_cells};

/// The cheap test that all unclaimed text gets: whether it has the digits and blanks for a board. Ids, hashes, dates
/// and numbers have not.
pub(crate) fn may_hold_board(text: &[u8]) -> bool {
    let count = |wanted: fn(&u8) -> bool| text.iter().filter(|byte| wanted(byte)).count();
    match text.len() {
        0..15 => false,
        // Only a 4x4 board is so short.
        15..34 => {
            count(|byte| matches!(byte, b'0'..=b'4' | b'.' | b'_' | b'*')) >= 15
                && count(|byte| matches!(byte, b'5'..=b'9') || byte.is_ascii_alphabetic()) <= 1
                && !str::from_utf8(text).is_ok_and(is_decimal)
        }
        length => {
            let is_id = length < 78
                && text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'-')
                && 8 * count(|byte| byte.is_ascii_alphabetic() && *byte != b'x') > length;
            !is_id
                && (length >= 78
                    || count(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'_' | b'*' | b'-')) >= 16)
        }
    }
}

/// The words of a line that are boards, or nearly. In a file's own line, a `#` after one of them starts a comment.
pub(crate) fn board_words<'a>(line: &'a str, expected: Expected<'_>) -> Vec<&'a str> {
    let mut words = Vec::new();
    for part in line.split('#').filter(|part| part.len() >= 12) {
        let long = part.split(is_separator).filter(|word| word.len() >= 12);
        let bare = long.map(|word| crate::words::unwrapped(word, expected.is_quoted));
        words.extend(bare.filter(|word| is_nearly_board(word, expected)));
        if !expected.is_quoted && words.iter().any(|word| word.len() >= expected.cells.unwrap_or(81).min(40))
        {
            break;
        }
    }
    // An id or a rating can look like a small board.
    let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
    words.retain(|word| word.len() >= longest.saturating_sub(4).min(40));
    words
}

/// Whether a word is a board, or so like one that it must be reported rather than skipped.
pub(crate) fn is_nearly_board(word: &str, expected: Expected<'_>) -> bool {
    // The usual word is worth a short cut to what the tests below would say.
    if expected.symbols.is_none()
        && (!expected.is_quoted || expected.cells.is_none_or(|cells| cells == 81))
        && is_plain(word.as_bytes(), Shape::CLASSIC)
    {
        return true;
    }
    if word.len() < 12 || word.contains(is_separator) {
        return false;
    }
    let word = packed_cells(word).0;
    let count = word.chars().count();
    let is_expected = expected.cells.is_some_and(|cells| cells.abs_diff(count) <= 4)
        || expected.has_rules && matches!(count, 25 | 49);
    if expected.is_quoted && expected.cells.is_some_and(|cells| count <= cells / 2 || count > 2 * cells) {
        return false;
    }
    let sides = [4, 6, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25, 36];
    let side = sides.into_iter().find(|side: &usize| (side * side).abs_diff(count) <= 2.max(side / 2));
    let (symbols, side) = (expected.symbols, if is_expected { side.max(Some(4)) } else { side });
    let misfits = |side| word.chars().filter(|&symbol| !Token::Symbol(symbol).fits(side, symbols)).count();
    let has =
        |wanted: fn(char) -> bool| word.chars().filter(|&symbol| wanted(symbol) && symbol != 'x').count();
    // Rules and dot leaders are made of blank marks too.
    let is_drawing =
        has(|symbol| symbol == '0' || !is_blank_mark(symbol) && !matches!(symbol, '+' | '~' | '/')) < 4
            && !((is_expected || count.abs_diff(81) <= 2) && has(|symbol| symbol == '.') + 4 > count)
            && !(Shape::for_cell_count(count).is_ok() && has(char::is_alphanumeric) > 0);
    match side {
        _ if is_drawing || !is_expected && is_decimal(&word) => false,
        // A hash has more symbols than this, so it is a board with a blank or an alphabet of its own.
        _ if count.abs_diff(81) <= 2 && (5..=11).contains(&word.chars().collect::<BTreeSet<_>>().len()) => {
            true
        }
        Some(4 | 6) if is_expected => 4 * misfits(9) <= count,
        Some(side @ (4 | 6)) => misfits(side) <= 1,
        Some(side @ 10..) if has(char::is_lowercase).min(has(char::is_uppercase)) <= 2 => {
            8 * misfits(side) <= count
        }
        _ if is_expected => 3 * misfits(9) <= count,
        _ => count >= 40 && 10 * (misfits(9) + has(|symbol| symbol == 'e')) <= count + 10 * has(|s| s == '+'),
    }
}

/// Whether a word is a number such as `0.3333333333333333`, rather than a small board with one blank.
fn is_decimal(word: &str) -> bool {
    word.len() < 24
        && word.split_once('.').is_some_and(|(whole, _)| (1..=3).contains(&whole.len()))
        && word.parse::<f64>().is_ok()
        && (word.len() != 16 || word.contains(['0', '5', '6', '7', '8', '9']))
}

/// Whether a word is a scrap of at least this many cells, rather than an id, a count, a date or a grid's row.
pub(crate) fn is_scrap(word: &str, shortest: usize, expected: Expected<'_>) -> bool {
    let side = expected.cells.unwrap_or(81).isqrt().max(9);
    let is_cell = |symbol: char| match side {
        9 => matches!(symbol, '.' | '/' | '0'..='9'),
        _ => Token::Symbol(symbol).fits(side, expected.symbols),
    };
    let (dots, has_letters) = (word.matches('.').count(), word.contains(char::is_alphabetic));
    let is_long = word.len() >= if has_letters { shortest.max(26) } else { shortest };
    word.chars().all(is_cell)
        && word.contains(char::is_alphanumeric)
        && word.split('/').rev().skip(1).all(|row| row.len() >= 8)
        && word.len() != 9
        && (is_long && (dots != 1 || word.len() > 24)
            || word.len() > 4 && word.contains("..") && !word.ends_with("...") | (shortest < 15))
}

/// Whether a list is of ids or ratings, rather than of cells or packed rows.
pub(crate) fn is_column_of_numbers(items: &[&str]) -> bool {
    let number = |text: &&str| text.parse::<f64>().ok().filter(|_| text.len() < 9);
    let is_row = |text: &&&str| {
        let is_digit = |byte: u8| (1..=text.len()).contains(&usize::from(byte.wrapping_sub(b'0')));
        text.bytes().all(is_digit) || text.starts_with(['0', '.']) && !text.starts_with("0.")
    };
    items.iter().all(|item| number(item).is_some())
        && 2 * items.iter().filter(|text| text.len() > 2).count() > items.len()
        && 4 * items.iter().filter(is_row).count() < items.len()
        && (items.len() > 27 || items.iter().map(number).is_sorted_by(|one, next| one < next))
}

/// Whether a comment is one row of a 9x9 puzzle. Comments are audited a line at a time.
pub(crate) fn is_lone_row(comment: &str) -> bool {
    let cells = || comment.bytes().filter(|byte| !b"#/ \t\r\n,;|[]{}'\"".contains(byte));
    cells().all(|byte| byte == b'.' || byte.is_ascii_digit())
        && cells().count() == 9
        && (3..8).contains(&cells().filter(|byte| b".0".contains(byte)).count())
        && (comment.len() > 17 || comment.contains(".."))
}

/// Whether three quarters of these could be cells of a board of this side.
pub(crate) fn is_mostly_cells<'a>(
    cells: impl Iterator<Item = &'a Token> + Clone,
    side: usize,
    expected: Expected<'_>,
) -> bool {
    let fits = |cell: &Token| cell.fits(side, expected.symbols);
    // On a 9x9 board, one unknown symbol is the author's own blank mark.
    let own_blank =
        cells.clone().find(|cell| !fits(cell)).filter(|cell| side == 9 && matches!(cell, Token::Symbol(_)));
    cells.map(|cell| if fits(cell) || Some(cell) == own_blank { 1 } else { -3 }).sum::<i64>() >= 0
}

/// Whether something of about this many cells may be the board that a reply is searched for.
pub(crate) fn is_of_interest(count: usize, expected: Expected<'_>) -> bool {
    !expected.is_quoted || expected.cells.is_none_or(|cells| count > cells / 2 && count < 2 * cells)
}

/// Whether a flat list is nearly a board.
pub(crate) fn is_nearly_flat(cells: &[Token], expected: Expected<'_>) -> bool {
    let count = cells.len();
    let is_near =
        [36, 81, 162, 256, 625].iter().any(|&cells: &usize| cells.abs_diff(count) <= cells.isqrt() + 1);
    let is_sized = is_near
        || count.is_multiple_of(81)
        || count.isqrt().pow(2) == count && expected.has_side(count.isqrt());
    is_of_interest(count, expected)
        && match count {
            16 => are_small_boards([cells].into_iter(), expected),
            0..=24 => false,
            _ => is_sized && is_mostly_cells(cells.iter(), count.isqrt().max(9), expected),
        }
}

/// Whether a list of this many rows, most of this width, is nearly a board.
pub(crate) fn is_nearly_square(height: usize, width: usize, expected: Expected<'_>) -> bool {
    width > 3
        && (height.abs_diff(width) <= 1 + width / 8
            || width == 9 && height <= 27 && (height > 4 || !expected.is_quoted))
        && is_of_interest(height * width, expected)
}

/// Whether lines of cells that make no board are a damaged one, rather than numbers that happen to stand there.
/// `side` is that of the file's other boards.
pub(crate) fn is_nearly_grid(
    rows: &[Vec<Token>],
    width: usize,
    side: Option<usize>,
    expected: Expected<'_>,
) -> bool {
    let height = rows.len();
    // A longer row is what is left of a line with all the cells.
    let is_cut_line =
        side.is_some_and(|side| side <= 9 && width > 9 && (height < 3 || height * width == side * side));
    // Rows that lost their last blanks are still as many as a board's.
    let is_tall = height == 9 && (side == Some(9) || rows.iter().any(|row| row.len() == 9));
    let is_usual = width == 9 || is_tall || side == Some(width);
    let is_large_enough = match expected.is_quoted {
        true => 2 * height > width && height > 2 && is_of_interest(width * width, expected),
        false => {
            is_usual || is_cut_line || height > 2 && (expected.has_side(width) || height.abs_diff(width) <= 1)
        }
    };
    // A title that was taken for a row must not outweigh the rows under it.
    let usual_rows = rows.iter().filter(|row| row.len().abs_diff(width) <= 2);
    width > 3
        && is_large_enough
        && is_mostly_cells(
            usual_rows.flatten(),
            if is_cut_line || is_tall && width < 9 { 9 } else { width },
            expected,
        )
}

/// Whether rows of 16 cells are 4x4 boards, rather than the rows of a 16x16 board.
pub(crate) fn are_small_boards<'a>(rows: impl Iterator<Item = &'a [Token]>, expected: Expected<'_>) -> bool {
    let (mut all, mut small, mut sound) = (0, 0, 0);
    for row in rows {
        all += 1;
        let misfits = row.iter().filter(|cell| !cell.fits(4, None) && cell.integer() != Some(5)).count();
        small += usize::from(row.len().abs_diff(16) <= 2 && misfits <= usize::from(row.len() == 16));
        sound += usize::from(misfits == 0);
    }
    // One high digit is a typo, but one in each of many rows is a sparse 16x16 board.
    expected.shape.is_none_or(|shape| shape.side() == 4)
        && 4 * small > 3 * all
        && (all < 14 || sound + 3 >= all)
}

/// Whether a square has about as many symbols as a board, and an unknown one in most rows.
pub(crate) fn is_foreign(cells: &[Token], symbols: Option<&str>) -> bool {
    let side = cells.len().isqrt();
    let has_unknown = |row: &&[Token]| row.iter().any(|cell| !cell.fits(side, symbols));
    // The lines of a log differ in few places.
    let is_constant =
        |&column: &usize| cells[column..].iter().step_by(side).all(|&cell| cell == cells[column]);
    if 2 * cells.chunks(side).filter(has_unknown).count() <= side
        || (0..side).filter(is_constant).count() > side / 4
    {
        return false;
    }
    let alphabet: BTreeSet<Token> = cells.iter().copied().collect();
    let is_letter = |cell: &&Token| matches!(cell, Token::Symbol('a'..='z' | 'A'..='Z')) && !cell.is_blank();
    alphabet.iter().all(|cell| matches!(cell, Token::Symbol(_)))
        && (side / 2 + 1..=side + 1).contains(&alphabet.len())
        && alphabet.iter().filter(is_letter).count() <= side
}
