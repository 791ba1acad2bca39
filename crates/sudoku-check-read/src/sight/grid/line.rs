//! Tells a row of a grid from its frame, a header and other text.

use std::borrow::Cow;

use super::boxes;
use super::row::{Row, cell, is_candidates, is_float};
use crate::cells::{Expected, Token};
use crate::words::QUOTES;

/// A line with more bytes than this has too many cells, whatever follows.
const LONGEST: usize = 1 << 16;

/// What a line is to a grid.
pub(crate) enum Line {
    Cells(Row),
    /// Part of a frame.
    Rule,
    Other,
}

impl Line {
    /// `open_width` is the width of the rows just before, which makes a damaged row easier to believe.
    pub fn parse(line: &str, open_width: Option<usize>, expected: Expected<'_>) -> Self {
        let plain = expected.symbols.is_none().then(|| Self::plain(line, open_width)).flatten();
        plain.unwrap_or_else(|| Self::parse_any(line, open_width, expected))
    }

    /// Short cuts to what `parse_any` gives for the usual row, rule, title and sentence.
    pub(super) fn plain(line: &str, open_width: Option<usize>) -> Option<Self> {
        let count = |wanted: fn(&u8) -> bool| line.bytes().filter(wanted).count();
        match line.as_bytes() {
            [b'A'..=b'Z' | b'a'..=b'z', ..] if open_width.is_none() && is_sentence(line) => Some(Self::Other),
            [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..] => {
                let is_title = count(|byte| !byte.is_ascii_alphanumeric() && *byte != b' ') == 0
                    && count(|byte| *byte == b' ') < 3
                    && count(u8::is_ascii_digit) < 8;
                is_title.then_some(Self::Other)
            }
            [b'+', b'-', ..] | [b'-', b'-', ..] => {
                (line.contains('+') && count(|byte| !b"+-".contains(byte)) == 0).then_some(Self::Rule)
            }
            _ => Row::plain(line).map(Self::Cells),
        }
    }

    pub(super) fn parse_any(line: &str, open_width: Option<usize>, expected: Expected<'_>) -> Self {
        let line = without_latex(line);
        let line = without_tags(&line);
        let line = with_plain_frame(&line[..line.floor_char_boundary(LONGEST)]);
        if let Some(cells) = with_space_blanks(&line, open_width) {
            return Self::Cells(Row { is_packed: true, ..Row::of_fields(cells) });
        }
        let alone = Self::parse_text(
            Row::without_label(without_remark(without_variable(&line))),
            open_width,
            expected,
        );
        match (alone, boxes::split(&line)) {
            (Self::Cells(row), boxes) => Self::Cells(Row { boxes, ..row }),
            (_, Some(boxes)) => {
                let words = boxes.iter().flat_map(|text| text.split_whitespace()).map(Token::parse);
                let cells = words.chain([Token::Empty]).collect();
                Self::Cells(Row { stacks: boxes.len(), boxes: Some(boxes), ..Row::of_fields(cells) })
            }
            (other, None) => other,
        }
    }

    fn parse_text(text: &str, open_width: Option<usize>, expected: Expected<'_>) -> Self {
        let row = Row::split(text);
        let width = row.cells.len();
        if is_rule(text) {
            // Dashes and spaces are blanks too: the rows around such a line tell what it is.
            let is_even = row.cells.iter().all(|&cell| cell == row.cells[0]);
            return if is_even && (4..=27).contains(&width) && row.is_empty() {
                Self::Cells(row)
            } else {
                Self::Rule
            };
        }
        let is_move = row.is_packed && !row.is_framed() && width < 9 && text.starts_with(['I', 'E']);
        let is_text = expected.symbols.is_none() && (is_move || row.is_packed && is_words(text, width));
        let is_header =
            width > 35 && is_header(text.split([',', ';', '\t', '|', ' ']).filter(|name| !name.is_empty()));
        match is_text || is_header || is_date(text) || is_numbers(text) {
            true => Self::Other,
            false => Self::of_row(row, open_width, expected),
        }
    }

    /// The row, unless too few of its fields are cells.
    pub fn of_row(row: Row, open_width: Option<usize>, expected: Expected<'_>) -> Self {
        let (width, symbols) = (row.cells.len(), expected.symbols);
        // Rows side by side, or all of a board's cells, have the digits of a narrower board.
        let side = if width > 27 { width.isqrt().max(9) } else { width.max(9) };
        let is_misfit = |cell: &&Token| !cell.fits(side, symbols) && !is_candidates(**cell);
        let may_have_label = !row.is_packed && width > 4 || row.is_framed();
        let mut misfits: Vec<_> = row.cells.iter().skip(may_have_label.into()).filter(is_misfit).collect();
        // A blank mark of the author's own is one fault, however often it appears.
        if width == 9 && misfits.iter().all(|cell| matches!(cell, Token::Symbol(_))) && misfits.len() < 8 {
            misfits.dedup();
        }
        let allowed = match open_width {
            Some(open) if open.abs_diff(width) <= 1 => 1.max(width / 3),
            _ if width > 27 => width / 10,
            _ => width / 6,
        };
        let shortest = if open_width.is_some() || !row.is_packed { 3 } else { 4 };
        let is_title = open_width != Some(width) && row.is_only_words();
        match width >= shortest && misfits.len() <= allowed && !is_title {
            true => Self::Cells(row),
            false => Self::Other,
        }
    }
}

/// Whether a line is plainly a sentence: words of many lengths, and few other marks. No row is written so.
fn is_sentence(line: &str) -> bool {
    let words = line.as_bytes().split(|&byte| byte == b' ');
    let is_word = |word: &&[u8]| word.len() > 1 && word.iter().all(u8::is_ascii_lowercase);
    let lengths = words.filter(is_word).fold(0_u32, |lengths, word| lengths | 1 << word.len().min(31));
    let marks = line.bytes().filter(|byte| !byte.is_ascii_alphabetic() && *byte != b' ').count();
    lengths.count_ones() > 2 && 6 * marks < line.len() && !line.contains(['|', '\t', '&', '<', ';'])
}

/// A line with ASCII for its box-drawing characters.
fn with_plain_frame(line: &str) -> Cow<'_, str> {
    let has_corners = line.contains('+');
    let plain = |symbol| match symbol {
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '｜' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        '–' | '—' | '−' if has_corners => '-',
        _ => symbol,
    };
    if line.is_ascii() { line.into() } else { line.chars().map(plain).collect() }
}

/// The cells of a packed 9x9 row whose blanks are spaces, as in `53  7    `.
fn with_space_blanks(line: &str, open_width: Option<usize>) -> Option<Vec<Token>> {
    let is_row =
        line.len() == 9 && line.contains(' ') && line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    // Fewer digits may be a count, and lower ones the spaced row of a small board.
    let is_first = || {
        line.bytes().filter(u8::is_ascii_digit).count() > 1
            && line.contains(['5', '6', '7', '8', '9'])
            && line.trim().contains(' ')
            && (line.contains("  ") || line.split(' ').any(|word| word.len() > 2))
    };
    (is_row && open_width.map_or_else(is_first, |width| width == 9))
        .then(|| line.chars().map(Token::from_char).collect())
}

/// A row of a LaTeX table as fields between commas.
fn without_latex(line: &str) -> Cow<'_, str> {
    if !line.contains('&') {
        return line.into();
    }
    let row = line.split_once("\\\\").map_or(line, |(row, _)| row);
    match row.matches('&').count() >= 3 && !row.contains([';', ',']) {
        true => row.replace("\\hline", "").replace('&', ",").into(),
        false => line.into(),
    }
}

/// A line without its XML or HTML tags. The end of a table's cell divides two cells.
fn without_tags(line: &str) -> Cow<'_, str> {
    let Some((start, rest)) = line.split_once('<') else { return line.into() };
    let is_tag =
        |tag: &str| tag.trim_start_matches('/').starts_with(|symbol: char| symbol.is_ascii_alphabetic());
    let parts = rest.split('<').flat_map(|part| match part.split_once('>') {
        Some(("/td", after)) => [",", after],
        Some((tag, after)) if is_tag(tag) => [" ", after],
        _ => ["<", part],
    });
    let text = [start].into_iter().chain(parts).collect::<String>().replace("&nbsp;", " ");
    if line.contains("</td>") { text.trim_end().strip_suffix(',').unwrap_or(&text).to_owned() } else { text }
        .into()
}

/// The value in an assignment that is one of many, as `line[1] = 530070000;` is, or that goes on in the next line, as
/// `board = "530070000" +` and `solve("""530070000` do.
fn without_variable(line: &str) -> &str {
    if let Some((code, value)) = line.split_once(QUOTES)
        && let (code, inside) = (code.trim_end_matches([' ', 'r', 'f']), value.trim_start_matches(QUOTES))
        && (code.ends_with('=') && !inside.contains(QUOTES)
            || code.ends_with('(') && !inside.trim_end_matches(QUOTES).contains(QUOTES))
    {
        return value;
    }
    let goes_on = line.trim_end().ends_with(['+', '|', '\\']);
    let is_variable = |name: &str| {
        let word = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || "[]()".contains(symbol));
        (goes_on || (1..=4).contains(&(name.len() - word.len())))
            && word.len() > 2
            && word
                .bytes()
                .all(|byte| byte.is_ascii_alphabetic() || byte == b'_' || goes_on && b" .:".contains(&byte))
    };
    line.split_once('=').filter(|(name, _)| is_variable(name.trim())).map_or(line, |(_, value)| value)
}

/// Whether a line is one float, or has several fractions among its fields, as a table of measurements does.
fn is_numbers(text: &str) -> bool {
    let is_fraction = |field: &&str| {
        let decimals = field.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        decimals > 1 && field.len() > 3 && field.parse::<f64>().is_ok()
    };
    let fields = || text.split([',', ';', '\t']).map(str::trim);
    text.contains(['e', 'E']) && text.contains(['+', '-']) && is_fraction(&text.trim())
        || fields().filter(|field| is_fraction(field) && !is_float(field)).count()
            > 1.max(fields().count() / 10)
            && fields().map(str::len).min() != fields().map(str::len).max()
}

/// A row without a comment or checksum after it, or words beside its frame.
fn without_remark(line: &str) -> &str {
    let first_cell =
        line.bytes().position(|byte| byte.is_ascii_digit() || byte == b'.').unwrap_or(line.len());
    let is_remark = |&at: &usize| at > first_cell.max(6);
    let marks = [" # ", " //", " = ", " <-", " ←", " ✓", " ✅"];
    let starts = (0..line.len())
        .filter(|&at| line.as_bytes()[at] == b' ' && marks.iter().any(|mark| line[at..].starts_with(mark)));
    let is_text = |after: &str| after.chars().filter(|symbol| symbol.is_alphabetic()).count() > 2;
    let is_aside = |after: &str| is_text(after) || after.starts_with("   ") && line.matches('|').count() > 3;
    let after_frame = line
        .rfind('|')
        .map(|at| at + 1)
        .filter(|&at| line.trim_start().starts_with('|') && is_aside(&line[at..]));
    // A rule ends at its last stroke.
    let strokes = line.bytes().take_while(|byte| b"+-=".contains(byte)).count();
    let after_rule = Some(strokes).filter(|&at| at > 8 && line[at..].starts_with("   "));
    &line[..starts.filter(is_remark).chain(after_frame).chain(after_rule).min().unwrap_or(line.len())]
}

/// Whether a line has only what frames are drawn with. Dots, stars and underscores alone are blanks.
fn is_rule(text: &str) -> bool {
    let count = |marks: &str| text.chars().filter(|&symbol| marks.contains(symbol)).count();
    if !text.bytes().all(|byte| b"-=+~#._*|:',;\" \t/".contains(&byte)) {
        return false;
    }
    let (strokes, blanks) = (count("-=+~#"), count("._*"));
    let is_long_stroke = ["__________", "**********"].iter().any(|stroke| text.contains(stroke));
    strokes > blanks || blanks == 0 || is_long_stroke && !matches!(blanks, 12 | 16 | 25)
}

/// Whether a line is a date such as `2024-01-31` or `20240131:`, whose marks are no cells.
fn is_date(text: &str) -> bool {
    if text.trim().strip_suffix(':').is_some_and(|date| date.len() == 8 && date.parse::<u32>().is_ok()) {
        return true;
    }
    let text = text.trim_matches([' ', ',', ';', '\t']);
    let shape = text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    (text.starts_with("19") || text.starts_with("20")) && shape.eq(*b"0000-00-00")
}

/// Whether packed letters are words rather than cells: in mixed case, or in groups of uneven length.
fn is_words(text: &str, width: usize) -> bool {
    let count = |wanted: fn(&char) -> bool| text.chars().filter(wanted).count();
    let lengths = || text.split([' ', '|', '{']).map(str::len).filter(|&length| length > 2);
    let is_uneven = lengths().max() > lengths().min().map(|length| length + 1);
    let (lower, upper) =
        (count(|symbol| symbol.is_lowercase() && *symbol != 'x'), count(char::is_ascii_uppercase));
    lower + upper > 2 && width > 9 && (lower.min(upper) > 0 || is_uneven)
}

/// Whether these are the names of many columns with a cell each, such as `c0` to `c80`, or `0` to `80`.
pub(crate) fn is_header<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_name = |name: &&str| {
        name.contains(char::is_numeric) && name.len() < 32 && cell(name) == Token::Word
            || name.trim_matches('"').parse::<u16>().is_ok_and(|number| number > 26)
    };
    names.clone().count() > 35 && 2 * names.clone().filter(is_name).count() > names.count()
}
