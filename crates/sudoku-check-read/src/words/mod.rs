//! The marks of free text: comments, separators, and what surrounds a word of packed cells.

pub(crate) mod roles;
pub(crate) mod rules;

use std::borrow::Cow;

use sudoku_check::Shape;

use crate::cells::Token;

/// In a solver's test file, what says that a puzzle's one solution follows.
pub(crate) const ONE_SOLUTION: &str = ":1:";

/// Whether a line is a comment. In `#12 53..7...` the `#` only numbers the board.
pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_numbering = |rest: &str| {
        let after = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        (1..9).contains(&(rest.len() - after.len())) && after.starts_with([' ', '\t', ',', ';', ':'])
    };
    // A spreadsheet's errors are `#N/A`, `#NAME?` and `#SPILL!`, in any language.
    let is_failed_formula = |rest: &str| {
        let name = rest.split(['!', '?']).next().filter(|name| (3..16.min(rest.len())).contains(&name.len()));
        rest.starts_with("N/A")
            || name.is_some_and(|name| !name.contains(|c: char| c == ' ' || c.is_lowercase()))
    };
    line.starts_with("//")
        || line.strip_prefix('#').is_some_and(|rest| !is_numbering(rest) && !is_failed_formula(rest))
}

/// Whether a line has the marks of source code, which a title has not.
pub(crate) fn is_code(line: &str) -> bool {
    let is_call = |(at, _): (usize, &str)| line[..at].ends_with(char::is_alphanumeric);
    line.contains([';', '{', '}', '@']) || line.contains(" = ") || line.match_indices('(').any(is_call)
}

/// A line without what terminals, web pages and input methods add: colour codes, escapes, wide digits.
pub(crate) fn clean(line: &str) -> Cow<'_, str> {
    let is_special = |byte: u8| matches!(byte, b'&' | b'\\' | b'>' | 0x1b | 0x80..);
    if !line.bytes().fold(false, |seen, byte| seen | is_special(byte)) {
        return line.into();
    } else if line.starts_with("&nbsp;")
        || line.contains("[&quot;") && !line.contains('"')
        || line.contains("\\[\\[")
    {
        let escapes = [("&nbsp;", " "), ("&quot;", "\""), ("\\[", "["), ("\\]", "]")];
        return escapes
            .iter()
            .fold(line.to_owned(), |line, (escape, text)| line.replace(escape, text))
            .into();
    } else if line.starts_with("> > ") || line.starts_with(">> ") {
        // A forum's quote of a quote, whose marks would read as a killer's pointers.
        return clean(line.trim_start_matches(['>', ' ']));
    } else if line.is_ascii() && !line.contains('\x1b') {
        return line.into();
    }
    let (mut cleaned, mut symbols) = (String::with_capacity(line.len()), line.chars().peekable());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\x1b' if symbols.next_if_eq(&'[').is_some() => {
                while symbols.next_if(|symbol| symbol.is_ascii_digit() || *symbol == ';').is_some() {}
                symbols.next_if(char::is_ascii_alphabetic);
            }
            '\u{feff}' | '\u{200b}' => {}
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => cleaned.push(' '),
            '０'..='９' | '．' => cleaned.extend(char::from_u32(symbol as u32 - 0xfee0)),
            // Word processors join three dots into one character.
            '…' => cleaned.push_str("..."),
            _ => cleaned.push(symbol),
        }
    }
    cleaned.into()
}

pub(crate) const QUOTES: [char; 3] = ['"', '\'', '`'];

/// A line of source with the rows in its strings on lines of their own, as in `"1004\n0010\n0100\n4001"`.
pub(crate) fn with_string_rows(line: &str) -> Option<String> {
    let pieces = || line.split("\\n").flat_map(|piece| piece.trim_end_matches("\\r").split(QUOTES));
    let is_row = |piece: &str| {
        piece.bytes().filter(|byte| byte.is_ascii_digit() || b"._*".contains(byte)).count() >= 4
            && !piece.contains(|symbol: char| symbol.is_lowercase() && symbol != 'x' || symbol == ':')
    };
    let has_breaks = line.contains('\\') && line.contains("\\n") || line.contains("\"\"\".");
    let rows = has_breaks.then(|| pieces().filter(|piece| is_row(piece)).count()).filter(|&rows| rows > 0)?;
    // Neither the last arguments of a call nor the code before each row, as in `printf("1004\n");`, are part of the grid.
    let is_glue = |piece: &&str| {
        piece.trim().len() <= 2 && !piece.contains(char::is_alphanumeric)
            || piece.len() < 16 && piece.starts_with(',') && piece.contains(')')
            || ["(", "+=", "<<"].iter().any(|end| piece.trim_end().ends_with(end)) && rows == 1
    };
    Some(pieces().filter(|piece| !is_glue(piece)).collect::<Vec<_>>().join("\n"))
}

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, ',' | ';' | ':' | '|' | '"' | '\'' | '`' | '=' | '#' | '&' | '\\' | '“' | '”')
        || matches!(symbol, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '\0' | '\x1a')
}

/// A word without its Markdown emphasis, the path of a link or, in prose, the full stop after a full board.
pub(crate) fn unwrapped(mut word: &str, is_prose: bool) -> &str {
    let is_size = |word: &str| Shape::for_cell_count(word.len()).is_ok();
    if is_prose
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

/// The cells of a word, and whether a player's entries were left out of them.
pub(crate) fn packed_cells(word: &str) -> (Cow<'_, str>, bool) {
    without_entries(word).map_or_else(|| (joined(word), false), |givens| (givens.into(), true))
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

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Where a part of a text starts in it.
pub(crate) fn offset_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Where it ends.
pub(crate) fn end_of(part: &str, text: &str) -> usize {
    offset_of(part, text) + part.len()
}

/// The runs of letters in a text, also divided before each capital of `camelCase`.
pub(crate) fn letter_runs(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (start, mut was_lower) = (rest.trim_start_matches(|symbol: char| !symbol.is_alphabetic()), false);
        let ends = |symbol: char| {
            let is_hump =
                std::mem::replace(&mut was_lower, symbol.is_ascii_lowercase()) && symbol.is_ascii_uppercase();
            is_hump || !symbol.is_alphabetic()
        };
        let word;
        (word, rest) = start.split_at(start.find(ends).unwrap_or(start.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// Whether a word is one of those that spaces divide, in any letter case.
pub(crate) fn is_one_of(word: &str, known: &str) -> bool {
    known.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

/// The cells in a line. A word is one cell if the digits go past 9 and none is long, and otherwise each symbol is.
pub(crate) fn cells_in(line: &str, highest: usize) -> Vec<Token> {
    let is_between =
        |symbol| symbol != '#' && is_separator(symbol) || matches!(symbol, '/' | '\u{2500}'..='\u{257f}');
    let words = || line.split(is_between).filter(|word| !word.is_empty());
    let is_one = |word: &str| crate::cells::is_null(word) || word == "-1";
    let are_cells = highest > 9 && words().all(|word| word.len() <= 2 || is_one(word));
    let mut cells = Vec::new();
    for word in words() {
        if are_cells || is_one(word) {
            cells.push(Token::parse(word))
        } else {
            cells.extend(word.chars().map(Token::Symbol))
        }
    }
    cells
}
