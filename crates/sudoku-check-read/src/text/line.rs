//! Boards that are written on one line: a word of packed cells, or a run of separate ones.

use std::borrow::Cow;
use std::collections::BTreeSet;

use sudoku_check::{Board, Shape};

use crate::cells::{self, Token, is_blank_mark};
use crate::findings::Findings;
use crate::record::Found;
use crate::{Record, refusals};

const PLAYER_ENTRIES: &str = "digits marked with `+` are a player's entries; only the givens are checked";

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, ',' | ';' | ':' | '|' | '"' | '\'' | '`' | '=' | '#' | '&' | '\\' | '“' | '”')
        || matches!(symbol, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '\0' | '\x1a')
}

/// The words of a line that are boards, or nearly. A `#` after one of them starts a comment.
pub(crate) fn candidates<'a>(line: &'a str, findings: &Findings) -> Vec<&'a str> {
    let mut words = Vec::new();
    for part in line.split('#') {
        let long = part.split(is_separator).filter(|word| word.len() >= 12);
        words.extend(
            long.map(|word| unwrapped(word, findings)).filter(|word| is_nearly_board(word, findings)),
        );
        if words.iter().any(|word| word.len() >= findings.usual_cells.unwrap_or(81).min(40)) {
            break;
        }
    }
    // An id or a rating can look like a small board.
    let shortest = shortest_beside(words.iter().map(|word| word.len()).max().unwrap_or(0));
    words.retain(|word| word.len() >= shortest);
    words
}

/// The length from which a word beside a board of this many cells may be a second board.
pub(crate) fn shortest_beside(cells: usize) -> usize {
    cells.saturating_sub(4).min(40)
}

/// A word without its Markdown emphasis, the path of a link or, in prose, the full stop after a full board.
fn unwrapped<'a>(mut word: &'a str, findings: &Findings) -> &'a str {
    let is_size = |word: &str| Shape::for_cell_count(word.len()).is_ok();
    if findings.is_quoted()
        && let Some(bare) = word.strip_suffix(['.', '!'])
        && (bare.ends_with("**") || is_size(bare) && !bare.contains('.'))
    {
        word = bare;
    }
    if let Some((_, last)) = word.rsplit_once('/').filter(|(path, _)| path.contains(char::is_alphabetic))
        && last.len() == 81
    {
        word = last;
    }
    let bare = word.strip_prefix("**").and_then(|word| word.strip_suffix("**"));
    bare.filter(|bare| !bare.contains('*')).unwrap_or(word)
}

/// Whether a word is a board, or so like one that it must be reported rather than skipped.
pub(crate) fn is_nearly_board(word: &str, findings: &Findings) -> bool {
    // The usual word is worth a short cut to what the tests below would say.
    if findings.options.symbols.is_none()
        && !findings.is_quoted()
        && super::plain::is_plain(word.as_bytes(), Shape::CLASSIC)
    {
        return true;
    }
    if word.len() < 12 || word.contains(is_separator) {
        return false;
    }
    let word = without_entries(word).map_or_else(|| joined(word), Cow::from);
    let count = word.chars().count();
    let is_expected = findings.usual_cells.is_some_and(|cells| cells.abs_diff(count) <= 4);
    if findings.is_quoted()
        && findings.usual_cells.is_some_and(|cells| count <= cells / 2 || count > 2 * cells)
    {
        return false;
    }
    let sides = [4, 6, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25, 36];
    let side = sides.into_iter().find(|side: &usize| (side * side).abs_diff(count) <= 2.max(side / 2));
    let (symbols, side) =
        (findings.options.symbols.as_deref(), if is_expected { side.max(Some(4)) } else { side });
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

/// Whether a word is a piece of a packed board, rather than an id, a count, a date or a grid's row.
pub(crate) fn is_scrap(word: &str) -> bool {
    word.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
        && word.contains(|symbol| symbol != '.')
        && (word.len() >= 15 && word.matches('.').count() != 1 || word.len() != 9 && word.contains(".."))
}

/// A word without the marks between its rows, as in `1234/3412/2143/4321`.
fn joined(word: &str) -> Cow<'_, str> {
    let rows = word.bytes().filter(|&byte| byte == b'/').count() + 1;
    match rows >= 4 && word.split('/').all(|row| row.len().abs_diff(rows) <= 1) {
        true => word.replace('/', "").into(),
        false => word.into(),
    }
}

/// The givens of a 9x9 board in which HoDoKu has put a `+` before each entry of the player.
fn without_entries(word: &str) -> Option<String> {
    let (start, entries) = word.split_once('+')?;
    let mut givens = start.to_owned();
    for entry in entries.split('+') {
        givens.extend([".", entry.strip_prefix(|symbol| matches!(symbol, '1'..='9'))?]);
    }
    (givens.len() == 81).then_some(givens)
}

/// The board in a word of one character a cell, or `None` if the word is refused.
pub(crate) fn board(word: &str, findings: &mut Findings) -> Option<Found> {
    let word = without_entries(word)
        .inspect(|_| findings.warn(PLAYER_ENTRIES))
        .map_or_else(|| joined(word), Cow::from);
    let count = word.chars().count();
    if count == 729 {
        findings.refuse(refusals::SUKAKU);
        return None;
    }
    Some(sized(count, findings).map_err(|why| with_hint(why, &word, findings)).and_then(|shape| {
        let is_plain = shape.side() <= 9 && findings.options.symbols.is_none();
        match is_plain.then(|| word.parse::<Board>().ok()?.with_shape(shape).ok()).flatten() {
            Some(board) => Ok(board.into()),
            None => cells::from_characters(&word.chars().map(Token::from_char).collect::<Vec<_>>(), findings),
        }
    }))
}

/// The shape of a line of this many cells. A line that was cut short can have a smaller board's length.
fn sized(count: usize, findings: &Findings) -> Result<Shape, String> {
    match findings.usual_cells {
        Some(usual) if count < usual || (usual, count) == (81, 100) => {
            Err(cells::wrong_count(count, findings))
        }
        _ => cells::shape_of(count, findings),
    }
}

fn with_hint(why: String, word: &str, findings: &Findings) -> String {
    let is_number =
        word.bytes().all(|byte| byte.is_ascii_digit()) && !word.starts_with('0') && word.contains('0');
    match is_number && word.len() < findings.usual_cells.unwrap_or(81) {
        true => why + "; if it was stored as a number, its leading zeros are lost",
        false => why,
    }
}

/// Reads the words that [`candidates`] found: a board, its answer, and any further boards.
pub(crate) fn read(line: &str, words: &[&str], findings: &mut Findings) {
    // HoDoKu's library lines are `:technique:candidates:board:deleted candidates:...`.
    if line.starts_with(':') && line.split(':').nth(4).is_some_and(|deleted| !deleted.trim().is_empty()) {
        findings.warn("deleted candidates are not checked, only the givens");
    }
    let mut boards: Vec<Found> = words.iter().filter_map(|word| board(word, findings)).collect();
    if boards.iter().all(Result::is_err) {
        // These are the pieces of one board that a stray separator broke.
        boards.truncate(1);
    }
    push(boards, findings);
}

/// Adds the boards of one line. Two are a puzzle and its answer.
fn push(mut boards: Vec<Found>, findings: &mut Findings) {
    let mut answer = if boards.len() == 2 { boards.pop() } else { None };
    for board in boards {
        findings.records.push(Record::new(findings.line, board).with_answer(answer.take()));
    }
}

/// Reads a line of separate cells: one board, or a puzzle and its answer.
pub(crate) fn read_cells(mut cells: &[Token], is_packed: bool, findings: &mut Findings) {
    let is_size = |count| Shape::for_cell_count(count).is_ok();
    let is_pair = |count: usize| count.is_multiple_of(2) && is_size(count / 2) && count != 200;
    // A label at either end, or the empty field after a last separator, is no cell.
    while !is_size(cells.len())
        && !is_pair(cells.len())
        && let [Token::Word, rest @ ..] | [rest @ .., Token::Word | Token::Empty] = cells
        && (rest.len().saturating_sub(2)..=rest.len()).any(|count| is_size(count) || is_pair(count))
    {
        cells = rest;
    }
    if cells.len() == 729 {
        return findings.refuse(refusals::SUKAKU);
    }
    let decode = if is_packed { cells::from_characters } else { cells::from_fields };
    let size = if is_pair(cells.len()) { cells.len() / 2 } else { cells.len().max(1) };
    let boards = cells.chunks(size).map(|cells| sized(size, findings).and_then(|_| decode(cells, findings)));
    push(boards.collect(), findings);
}

/// The cells of a line of about 81 characters whose blanks are spaces.
pub(crate) fn with_space_blanks(line: &str) -> Option<Vec<Token>> {
    let is_cells =
        (60..=90).contains(&line.len()) && line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    let mut words = line.split_whitespace();
    // A row of a large grid has its numbers at an even pitch, and no run of three digits.
    let is_board = is_cells
        && line.bytes().filter(|&byte| byte != b' ').count() >= 16
        && (line.len() == 81 || words.any(|word| word.len() > 2))
        && line.trim().contains("  ");
    is_board.then(|| line.chars().map(Token::from_char).collect())
}

/// The digits of a board that runs through a sentence, as in `so it is 1234, 3412, 2143, 4321.`
pub(crate) fn in_sentence(line: &str, cells: usize) -> Option<Vec<Token>> {
    let runs = line.split(|symbol: char| symbol.is_alphabetic() || matches!(symbol, ':' | '=' | '+' | '.'));
    let digits = |run: &str| run.chars().filter(char::is_ascii_digit).map(Token::Symbol).collect::<Vec<_>>();
    runs.filter(|run| run.len() + 2 >= cells).map(digits).rfind(|digits| digits.len().abs_diff(cells) <= 1)
}
