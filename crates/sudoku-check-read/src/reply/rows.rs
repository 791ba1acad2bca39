//! Frees the rows of a reply from the names, bullets and prose that share their lines.

use super::markup::without_markup;
use super::{is_one_of, words};

/// The text with its boards as a file would hold them.
pub(super) fn plain(text: &str, side: usize) -> String {
    let text = with_rows_listed(&text.chars().map(ascii_form).collect::<String>(), side);
    let lines: Vec<_> = text.lines().map(|line| without_row_name(line, side)).collect();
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
        [sentence, if is_first { "\n" } else { "" }, end, "\n"].concat()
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

/// The text with each object that has a key for each row, as in `{"row1": [...], ...}`, turned into a list.
fn with_rows_listed(text: &str, side: usize) -> String {
    let listed = |piece: &str| {
        let (before, members) = piece.strip_suffix('}')?.rsplit_once('{')?;
        // Between two colons stand a value, a comma and the next key.
        let parts: Vec<_> = members.split(':').collect();
        let row = |at: usize| {
            let key = parts[at - 1].rsplit(',').next()?.trim().trim_matches(['"', '\'']);
            let (name, number) = key.split_at(key.find(|symbol: char| symbol.is_ascii_digit())?);
            let value = if at + 1 == parts.len() { parts[at] } else { parts[at].rsplit_once(',')?.0 };
            let is_row = is_one_of(name.trim_end_matches([' ', '_']), &["row", "r", ""]);
            (is_row && (!name.is_empty() || row_length(value, side).is_some()))
                .then_some((number.parse::<usize>().ok()?, value.trim()))
        };
        let mut rows: Vec<_> = (1..parts.len()).filter_map(row).collect();
        rows.sort_by_key(|&(number, _)| number);
        let values: Vec<_> = rows.into_iter().map(|(_, value)| value).collect();
        (2 * values.len() > side).then(|| format!("{before}[{}]", values.join(", ")))
    };
    text.split_inclusive('}').map(|piece| listed(piece).unwrap_or_else(|| piece.into())).collect()
}

/// A line without its bullet if a full row follows, and without its cells if it lists a column or a box.
fn without_listing(line: &str, side: usize) -> &str {
    let text = line.trim_start_matches([' ', '-', '*']);
    let name = &text[..text.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(text.len())];
    let is_other_unit = is_one_of(name, &["col", "column", "box", "block", "subgrid"])
        && text[name.len()..].trim_start().starts_with(|symbol: char| symbol.is_ascii_digit());
    match line.trim_start().split_once(' ') {
        _ if is_other_unit && !line.contains('|') => name,
        Some(("-" | "*" | "•", row)) if row_length(row, side).is_some() => row,
        _ => line,
    }
}

/// A full row without its name, such as `Row 1:`, `First row:` or `第1行:`.
fn without_row_name(line: &str, side: usize) -> &str {
    let is_name = |name: &str| {
        words(name).filter(|&word| word != "-").count() <= 2
            && (name.contains('行') || words(name).any(|word| is_one_of(word, &["row", "line"])))
    };
    match line.split_once(':') {
        Some((name, row)) if is_name(name) && row_length(row, side).is_some() => row.trim_start_matches('*'),
        _ => line,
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
