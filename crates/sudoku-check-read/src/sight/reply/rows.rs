//! Frees the rows of a reply from the names, bullets and prose that share their lines.

use std::borrow::Cow;

use super::markup::without_markup;
use super::{is_one_of, words};

/// The text with its boards as a file would hold them.
pub(super) fn plain(text: &str, side: usize) -> String {
    let text = text.chars().map(ascii_form).collect::<String>();
    let text = with_a_row_a_line(&text, side);
    let lines = in_named_order(without_checks(text.lines(), side), side);
    let lines: Vec<_> = lines.into_iter().map(|line| without_row_name(line, side)).collect();
    // `####` marks the answer in the style of GSM8K.
    let text = without_markup(&lines.join("\n")).replace("#### ", "\n");
    let lines: Vec<_> = text.lines().map(|line| without_prose(without_listing(line, side), side)).collect();
    // A grid that is one row short may have begun at the end of the sentence above it.
    let is_row = |line: &&str| row_length(line, side).is_some();
    let with_first_row = |(at, line): (usize, &&str)| {
        let (sentence, end) =
            line.split_at(line.trim_end_matches(|symbol: char| !symbol.is_alphabetic()).len());
        let below = lines[at + 1..].iter().take(side).copied().take_while(is_row);
        let is_first =
            sentence.contains(' ') && end.starts_with(' ') && is_row(&end) && below.count() == side - 1;
        if is_first {
            [sentence, "\n", end, "\n"].concat()
        } else {
            bare_board(line, side).into_owned() + "\n"
        }
    };
    lines.iter().enumerate().map(with_first_row).collect()
}

/// The ASCII for the wide digits and punctuation of Chinese and Japanese.
fn ascii_form(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from_u32(symbol as u32 - 0xfee0).unwrap_or(symbol),
        '、' => ',',
        '。' | '\u{3000}' => ' ',
        '【' => '[',
        '】' => ']',
        _ => symbol,
    }
}

/// A line without its bullet if a full row follows, and without its cells if it lists a column or a box.
fn without_listing(line: &str, side: usize) -> &str {
    let text = line.trim_start_matches(|symbol: char| " -*.)".contains(symbol) || symbol.is_ascii_digit());
    let name = &text[..text.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(text.len())];
    let is_other_unit = is_one_of(name, &["c", "col", "column", "box", "block", "subgrid"])
        && text[name.len()..].trim_start().starts_with(|symbol: char| symbol.is_ascii_digit());
    match line.trim_start().split_once(' ') {
        _ if is_other_unit && !line.contains('|') && (name.len() > 1 || text.contains(':')) => "unit",
        _ if is_time(line.trim()) => "",
        Some(("-" | "*" | "•", row)) if row_length(row, side).is_some() => row,
        _ => line,
    }
}

/// Whether a line starts as `2024-12-25` does.
fn is_time(line: &str) -> bool {
    line.starts_with("20")
        && line.bytes().take(10).map(|byte| byte.is_ascii_digit()).eq((0..10).map(|at| at != 4 && at != 7))
        && line.as_bytes()[4] == b'-'
}

/// The lines, less the lists under a heading such as `Columns:`.
fn without_checks<'a>(lines: impl Iterator<Item = &'a str>, side: usize) -> Vec<&'a str> {
    let is_heading = |line: &str| {
        let heading = line.trim_end_matches([' ', '*']).strip_suffix(':').unwrap_or_default();
        words(heading).count() <= 2
            && words(heading).any(|word| is_one_of(word, &["columns", "boxes", "blocks"]))
    };
    let mut left = 0;
    let is_kept = |line: &&str| {
        let is_listed = left > 0 && row_length(line, side).is_some();
        left = if is_listed {
            left - 1
        } else if is_heading(line) {
            side
        } else {
            0
        };
        !is_listed
    };
    lines.filter(is_kept).collect()
}

/// The text with a line break before each `Row 2:` that follows another row on its line.
fn with_a_row_a_line(text: &str, side: usize) -> String {
    let mut pieces = text.split("Row ");
    let mut broken = pieces.next().unwrap_or_default().to_owned();
    let mut follows_row = false;
    for piece in pieces {
        if follows_row {
            broken.truncate(broken.trim_end_matches([' ', ',', ';', '.']).len());
            broken.push('\n');
        }
        broken.extend(["Row ", piece]);
        let cells = piece.split_once(':').filter(|(number, _)| number.parse::<u8>().is_ok());
        follows_row = cells.is_some_and(|(_, cells)| {
            !cells.contains(|symbol: char| symbol == '\n' || symbol.is_alphabetic())
                && row_length(cells, side).is_some()
        });
    }
    broken
}

/// The lines, with each grid of numbered rows in the order of the numbers. One whose numbers do not count loses a row.
fn in_named_order(mut lines: Vec<&str>, side: usize) -> Vec<&str> {
    let number = |line: &str| {
        let (name, _) = row_name(line, side)?;
        name.trim_matches(|symbol: char| !symbol.is_ascii_digit()).parse::<usize>().ok()
    };
    for run in lines.split_mut(|line| number(line).is_none()).filter(|run| run.len() == side) {
        run.sort_by_key(|line| number(line));
        if !run
            .is_sorted_by(|earlier, later| number(earlier).and_then(|at| at.checked_add(1)) == number(later))
        {
            run[side - 1] = "";
        }
    }
    lines
}

/// The name and the cells of a full row after `Row 1:`, `R1 ->`, `First row:` or `第1行:`.
fn row_name(line: &str, side: usize) -> Option<(&str, &str)> {
    let is_name = |name: &str| {
        let is_row = |word: &str| {
            is_one_of(word.trim_end_matches(|symbol: char| symbol.is_ascii_digit()), &["row", "line", "r"])
        };
        !name.contains(['{', '"', '\''])
            && words(name).filter(|&word| word != "-").count() <= 2
            && (name.contains('行') || words(name).any(is_row))
    };
    let mut splits = [":", " - ", "→", "->"].into_iter().filter_map(|mark| line.split_once(mark));
    splits.find(|&(name, row)| is_name(name) && row_length(row, side).is_some())
}

fn without_row_name(line: &str, side: usize) -> &str {
    row_name(line, side).map_or(line, |(_, row)| row.trim_start_matches('*'))
}

/// A line that is one full board, without the emphasis or heading around it and the dashes between its rows.
fn bare_board(line: &str, side: usize) -> Cow<'_, str> {
    let bare = line.trim().trim_start_matches("# ");
    let inner = bare.trim_matches(['*', '_']);
    let is_emphasis = bare.len() - bare.trim_start_matches(['*', '_']).len()
        == bare.len() - bare.trim_end_matches(['*', '_']).len();
    let is_rows = |rows: usize| {
        inner.split('-').count() == rows && inner.split('-').all(|row| row.len() * rows == side * side)
    };
    match is_emphasis
        && inner.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
        && (is_rows(1) || is_rows(side))
    {
        true => inner.replace('-', "").into(),
        false => line.into(),
    }
}

/// A full row without the full stop, remark or sentence after it.
fn without_prose(line: &str, side: usize) -> &str {
    let Some((row, rest)) = row_length(line, side).map(|length| line.split_at(length)) else { return line };
    let count = |wanted: fn(&char) -> bool| rest.chars().filter(wanted).count();
    // A list, or a string with its rows between `\n`, goes on past the row. Its parser knows where it ends.
    let goes_on = row.contains(['[', '(', '{', '"']) || rest.starts_with([']', '"']) || rest.contains("\\n");
    let is_prose =
        count(|symbol| symbol.is_alphabetic()) > 1 && count(char::is_ascii_digit) < side * side - 1;
    match !goes_on && (is_prose || matches!(rest.trim_end(), "." | "!")) {
        true => &line[..line.len() - rest.trim_start_matches([' ', '|']).len()],
        false => line,
    }
}

/// Where the last digit ends, if the text before its first letter is one full row.
fn row_length(text: &str, side: usize) -> Option<usize> {
    let start = text.split(char::is_alphabetic).next()?;
    let row = &start[..=start.rfind(|symbol: char| symbol.is_ascii_digit())?];
    let numbers = || row.split(|symbol: char| !symbol.is_ascii_digit()).filter(|number| !number.is_empty());
    let cells = if side <= 9 { numbers().map(str::len).sum() } else { numbers().count() };
    (cells == side).then_some(row.len())
}
