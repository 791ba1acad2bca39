//! One line of a drawn or typed grid.

use std::borrow::Cow;

use crate::cells::Token;
use crate::findings::Findings;

/// A line with more characters than this has too many cells, whatever follows.
const LONGEST: usize = 1 << 16;

/// What a line is to a grid.
pub(crate) enum Line {
    Cells(Row),
    /// Part of a frame.
    Rule,
    /// The names of the columns above rows that each hold all the cells of a board.
    Header {
        /// How many columns before the cells, and how many after them, hold something else.
        label_columns: [usize; 2],
    },
    Other,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub cells: Vec<Token>,
    /// Whether the cells were single characters, side by side.
    pub is_packed: bool,
    /// Whether the row has vertical bars.
    pub is_framed: bool,
    pub line: Option<u64>,
    /// How strongly empty lines and rules set the row apart from the one before.
    pub gap: u8,
}

impl Line {
    /// `open_width` is the width of the rows just before, which makes a damaged row easier to believe.
    pub fn parse(line: &str, open_width: Option<usize>, findings: &Findings) -> Self {
        let plain = findings.options.symbols.is_none().then(|| Row::plain(line)).flatten();
        plain.map_or_else(|| Self::parse_any(line, open_width, findings), Self::Cells)
    }

    fn parse_any(line: &str, open_width: Option<usize>, findings: &Findings) -> Self {
        let line: String = without_tags(line).chars().take(LONGEST).map(plain_frame).collect();
        let text = Row::without_label(without_remark(without_variable(&line)));
        let row = Row::split(text);
        let (width, symbols) = (row.cells.len(), findings.options.symbols.as_deref());
        if is_rule(text) {
            // Dashes and spaces are blanks too: the rows around such a line tell what it is.
            let is_even = row.cells.iter().all(|&cell| cell == row.cells[0]);
            return if is_even && (4..=27).contains(&width) && row.is_empty() {
                Self::Cells(row)
            } else {
                Self::Rule
            };
        } else if let Some(label_columns) = header(text) {
            return Self::Header { label_columns };
        } else if is_date(text) || is_numbers(text) {
            return Self::Other;
        }
        // Rows side by side, or all of a board's cells, have the digits of a narrower board.
        let side = if width > 27 { width.isqrt().max(9) } else { width.max(9) };
        let is_misfit = |cell: &&Token| !cell.fits(side, symbols) && !is_candidates(**cell);
        let may_have_label = !row.is_packed && width > 4 || row.is_framed;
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
        let is_move =
            row.is_packed && !row.is_framed && width < 9 && text.starts_with(['I', 'E']) && symbols.is_none();
        let is_text = row.is_packed && symbols.is_none() && is_words(text, width);
        let is_title = open_width != Some(width) && row.is_only_words();
        match width >= shortest && misfits.len() <= allowed && !is_move && !is_text && !is_title {
            true => Self::Cells(row),
            false => Self::Other,
        }
    }
}

impl Row {
    pub fn of_fields(cells: Vec<Token>) -> Self {
        Self { cells, ..Self::default() }
    }

    /// A short cut for the usual row: 9 or 81 digits and dots, packed or with one separator between them.
    fn plain(line: &str) -> Option<Self> {
        let bytes = line.as_bytes();
        let step = if bytes.len() == 9 { 1 } else { 2 };
        let is_separator = |&byte: &u8| byte == bytes[1] && matches!(byte, b' ' | b',' | b';' | b'\t');
        let is_plain = matches!(bytes.len(), 9 | 17 | 161)
            && bytes.iter().step_by(step).all(|&byte| byte == b'.' || byte.is_ascii_digit())
            && (step == 1 || bytes[1..].iter().step_by(2).all(is_separator));
        let cells = || bytes.iter().step_by(step).map(|&byte| Token::Symbol(byte.into())).collect();
        is_plain.then(|| Self { cells: cells(), is_packed: step == 1, ..Self::default() })
    }

    /// The text after a label such as `Row 1:`, `r1:` or `A)`, or after the bullet of a list.
    pub fn without_label(text: &str) -> &str {
        let start = text.trim_start_matches([' ', '-', '*', '>']);
        let is_row = start.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("row"));
        let name =
            if is_row { start[3..].trim_start() } else { start.strip_prefix(['r', 'R']).unwrap_or(start) };
        let rest = name.trim_start_matches(|symbol: char| symbol.is_ascii_alphanumeric());
        let is_name = (1..=2).contains(&(name.len() - rest.len()));
        match rest.trim_start_matches([' ', '*']).strip_prefix([':', ')']) {
            Some(cells) if is_name => cells.strip_prefix("**").unwrap_or(cells),
            _ if is_name && is_row => rest.strip_prefix(" =").unwrap_or(rest),
            _ => text.strip_prefix("> ").unwrap_or(text),
        }
    }

    /// Whether the row has only dashes or only empty cells, so that it may be part of a frame instead.
    pub fn is_empty(&self) -> bool {
        [Token::Empty, Token::Symbol('-')].iter().any(|mark| self.cells.iter().all(|cell| cell == mark))
    }

    /// Whether the row may be a title, which a spreadsheet pads to the width of the grid.
    pub fn is_only_words(&self) -> bool {
        self.cells.contains(&Token::Word)
            && self.cells.iter().all(|cell| matches!(cell, Token::Word | Token::Empty))
    }

    /// The row's only cell, if a spreadsheet may have padded it with empty ones.
    pub fn lone_cell(&self) -> Option<Token> {
        let mut cells = self.cells.iter().copied().filter(|&cell| cell != Token::Empty);
        cells.next().filter(|_| cells.next().is_none())
    }

    /// Whether the line holds all the cells of a board, rather than a row of one or of several side by side.
    pub fn is_whole_board(&self, expects_small: bool) -> bool {
        let width = self.cells.len();
        let is_side_by_side = width <= 45
            && width.is_multiple_of(9)
            && (self.is_framed || self.cells.iter().any(|cell| cell.integer() > Some(6)));
        (width > 30 || expects_small && width >= 14) && !is_side_by_side
    }

    fn split(text: &str) -> Self {
        let text = if text.contains("][") && !text.contains(',') { &text.replace("][", "|") } else { text };
        let is_framed = text.contains('|');
        let row = |cells: Vec<Token>| Self { cells, is_framed, ..Self::default() };
        for delimiter in [',', ';', '\t'] {
            let fields = || text.split(delimiter).map(|field| field.trim_matches(['|', ' ', '{', '}', ';']));
            let is_one_cell = |field: &str| !field.contains([' ', '|', ',']) && !is_group(field);
            // One field may be a label with a space in it.
            if fields().count() > 3
                && fields().filter(|field| !is_one_cell(field)).count()
                    <= usize::from(delimiter != '\t' && !text.contains([';', '|', ':']))
            {
                return row(fields().map(cell).collect());
            }
        }
        if is_framed && let Some(cells) = between_bars(text) {
            return row(cells);
        }
        let is_gap = |symbol: char| symbol.is_whitespace() || "|,;/\\[](){}\"'`".contains(symbol);
        let words: Vec<_> = text
            .split(is_gap)
            .filter(|word| !matches!(*word, "" | "+" | "!" | ":" | "→") && !word.ends_with('>'))
            .collect();
        let lengths = || words.iter().map(|word| word.chars().count());
        let groups = words.iter().filter(|word| is_group(word)).count();
        let is_pencilmarks =
            words.len() == 9 && lengths().max() > lengths().min().map(|length| length + 1) && groups < 9
                || words.len() == 9 && words.iter().all(|word| is_candidates(cell(word)) || word.len() == 1);
        let is_floats = words.len() > 3 && words.iter().all(|word| is_float(word));
        if words.len() > 3 && (2 * groups <= words.len() || is_pencilmarks || is_floats) {
            let mut cells: Vec<_> = words.into_iter().map(cell).collect();
            // Uneven boxes with no mark for a blank have lost their spaces, and with them the places of their digits.
            let boxes = || {
                text.split('|').skip(1).map(|part| part.split_whitespace().count()).filter(|&count| count > 0)
            };
            if is_framed
                && cells.len() == 9
                && boxes().min() != boxes().max()
                && !cells.iter().any(|cell| cell.is_blank())
            {
                cells[8] = Token::Word;
            }
            return row(cells);
        }
        let is_packed = lengths().any(|length| length > 1);
        Self {
            is_packed,
            ..row(words.concat().chars().filter(|&symbol| symbol != '!').map(Token::Symbol).collect())
        }
    }
}

/// A cell, where a marked set of candidates such as `*678` or `u5` counts as candidates.
fn cell(field: &str) -> Token {
    match field.strip_prefix(['#', '^', '@', 'u', '+']).map(str::parse::<u32>) {
        Some(Ok(_)) => Token::Number(123_456_789),
        _ => Token::parse(field),
    }
}

/// Whether a cell is a set of pencil marks: two or more digits in rising order.
pub(super) fn is_candidates(cell: Token) -> bool {
    matches!(cell, Token::Number(number @ 12..) if number.to_string().as_bytes().is_sorted_by(|a, b| a < b))
}

/// Whether a word is several cells packed together, such as `53.`, rather than one.
fn is_group(word: &str) -> bool {
    word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_digit())
        || word.chars().count() >= 3 && cell(word) == Token::Word
        || word.len() >= 3
            && word.contains(['.', '_', '*'])
            && (!is_float(word) || word.ends_with('.'))
            && !word.starts_with("**")
}

/// Whether a word is a whole number written as a float: `5.`, `5.0`, `5.000e+00`.
fn is_float(word: &str) -> bool {
    let has_fraction = word.split_once('.').is_some_and(|(whole, _)| (1..=2).contains(&whole.len()));
    has_fraction && word.parse::<f64>().is_ok_and(|number| number.fract() == 0.0)
}

/// The cells between bars where spaces are blanks, or `None` if splitting at spaces finds the cells.
fn between_bars(text: &str) -> Option<Vec<Token>> {
    let mut parts: Vec<&str> = text.split('|').collect();
    let (first, last) = (parts[0].trim(), parts[parts.len() - 1].trim());
    let width = |part: &str| part.chars().count();
    let inner = 1..parts.len() - 1;
    let is_one_cell = |part: &&str| !part.trim().contains(' ') && !is_group(part.trim());
    let widest = parts[inner.clone()].iter().map(|part| width(part)).max()?;
    if parts.len() > 5
        && parts.iter().filter(|part| !is_one_cell(part)).count() <= 1
        && (parts.len() > 7 || widest < 9)
    {
        let is_padded = parts[inner.clone()].iter().any(|part| part.contains(' '));
        // `||` divides boxes in a padded row, and is an empty cell in a tight one.
        let is_cell = |(at, part): &(usize, &str)| match inner.contains(at) {
            true => !(part.is_empty() && (is_padded || !text.contains("|||") && text.contains(['.', '0']))),
            false => !part.trim().is_empty() || !part.is_empty() && parts.len() == 9,
        };
        return Some(parts.iter().copied().enumerate().filter(is_cell).map(|(_, part)| cell(part)).collect());
    }
    let is_closed = parts.len() > 3 && first.len() <= 2 && (last.is_empty() || last == first);
    let label = (is_closed && !first.is_empty()).then(|| cell(first));
    if is_closed {
        parts = parts[inner].to_vec();
    }
    let per_box = match (parts.len(), widest) {
        (2, 2 | 4 | 5) => 2,
        (2, 3 | 6..=9) | (3, 3 | 5..=9 | 11) => 3,
        (4, 4 | 7..) => 4,
        (5, 5 | 9..) => 5,
        _ => return None,
    };
    let is_aligned = |(at, part): (usize, &&str)| {
        width(part) == widest || !is_closed && (at == 0 || at + 1 == parts.len())
    };
    let has_marks = text.contains(['.', '_', '*', '-'])
        || text.contains('0')
            && (per_box <= 3
                || text.split([' ', '|']).any(|word| word == "0") && !text.contains(char::is_alphabetic));
    let is_filled = |part: &&str| {
        part.split_whitespace().count() >= per_box
            || part.trim().len() == per_box && !part.trim().contains(' ')
    };
    if has_marks || !parts.iter().enumerate().all(is_aligned) || parts.iter().all(is_filled) {
        return None;
    }
    let mut cells = vec![Token::Empty; parts.len() * per_box];
    for (index, part) in parts.iter().enumerate() {
        // The first part of an open row lines up with the bar on its right.
        let mut column = if index == 0 { widest as isize - width(part) as isize } else { 0 };
        for word in
            part.split_inclusive(' ').flat_map(|word| word.split_inclusive(move |_| widest == per_box))
        {
            let (text, end) = (word.trim(), column + width(word.trim_end()) as isize);
            column += width(word) as isize;
            if !text.is_empty() {
                let place = usize::try_from(2 * end - 1).ok()? * per_box / (2 * widest);
                let slot = cells[index * per_box..][..per_box]
                    .get_mut(place)
                    .filter(|slot| **slot == Token::Empty)?;
                *slot = cell(text);
            }
        }
    }
    Some(label.into_iter().chain(cells).collect())
}

/// The ASCII for a box-drawing character.
fn plain_frame(symbol: char) -> char {
    match symbol {
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '｜' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        _ => symbol,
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

/// The value in an assignment to a numbered variable, as in `line[1] = 530070000;`.
fn without_variable(line: &str) -> &str {
    let is_variable = |name: &str| {
        let word = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || "[]()".contains(symbol));
        (1..=4).contains(&(name.len() - word.len()))
            && word.len() > 2
            && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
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
    let is_remark =
        |&at: &usize| at > 6 && line[..at].contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
    let starts =
        [" # ", " //", " = ", " <-", " ←", " ✓", " ✅"].into_iter().filter_map(|mark| line.find(mark));
    let is_text = |after: &str| after.chars().filter(|symbol| symbol.is_alphabetic()).count() > 2;
    let after_frame = line
        .rfind('|')
        .map(|at| at + 1)
        .filter(|&at| line.trim_start().starts_with('|') && is_text(&line[at..]));
    &line[..starts.filter(is_remark).chain(after_frame).min().unwrap_or(line.len())]
}

/// Whether a line has only what frames are drawn with. Dots, stars and underscores alone are blanks.
fn is_rule(text: &str) -> bool {
    let count = |marks: &str| text.chars().filter(|&symbol| marks.contains(symbol)).count();
    let (strokes, blanks) = (count("-=+~#"), count("._*"));
    let is_long_stroke = ["_".repeat(10), "*".repeat(10)].iter().any(|stroke| text.contains(stroke))
        && !matches!(blanks, 12 | 16 | 25);
    text.chars().all(|symbol| "-=+~#._*|:',;\" \t/".contains(symbol))
        && (strokes > blanks || blanks == 0 || is_long_stroke)
}

/// Whether a line is a date such as `2024-01-31`, whose dashes are no blanks.
fn is_date(text: &str) -> bool {
    let text = text.trim_matches([' ', ',', ';', '\t']);
    let shape = text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    (text.starts_with("19") || text.starts_with("20")) && shape.eq(*b"0000-00-00")
}

/// Whether packed letters are words rather than cells: in mixed case, or in groups of uneven length.
fn is_words(text: &str, width: usize) -> bool {
    let count = |wanted: fn(&char) -> bool| text.chars().filter(wanted).count();
    let lengths = || text.split([' ', '|']).map(str::len).filter(|&length| length > 2);
    let is_uneven = lengths().max() > lengths().min().map(|length| length + 1);
    let (lower, upper) =
        (count(|symbol| symbol.is_lowercase() && *symbol != 'x'), count(char::is_ascii_uppercase));
    lower + upper > 2 && width > 9 && (lower.min(upper) > 0 || is_uneven)
}

/// If a long line is a header, the number of columns at either end that are not numbered as its cells are.
fn header(text: &str) -> Option<[usize; 2]> {
    let has_delimiter = text.contains([',', ';', '\t', '|']);
    let is_delimiter = |symbol| matches!(symbol, ',' | ';' | '\t' | '|') || symbol == ' ' && !has_delimiter;
    let fields =
        || text.trim_matches([' ', '|']).split(is_delimiter).map(|name| name.trim_matches([' ', '"']));
    let names = || fields().filter(|name| has_delimiter || !name.is_empty());
    let is_name = |name: &&str| {
        (has_delimiter || name.contains(char::is_numeric))
            && name.len() > 1
            && name.contains(char::is_alphabetic)
            && cell(name) == Token::Word
            || name.parse::<u16>().is_ok_and(|number| number > 26)
    };
    let count = names().count();
    if count <= 35 || 2 * names().filter(is_name).count() <= count {
        return None;
    }
    let is_label =
        |name: &&str| !name.contains(|symbol: char| symbol.is_ascii_digit()) || name.starts_with("Unnamed");
    let after = names().rev().take_while(is_label).skip_while(|name| name.is_empty()).count();
    Some([names().take_while(is_label).count(), after].map(|labels| if labels < count { labels } else { 0 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_gives_the_same_row() {
        let (mut rng, findings) = (fastrand::Rng::with_seed(1), Findings::new(Default::default()));
        for _ in 0..4000 {
            let (count, separator) =
                rng.choice([(9, ""), (9, " "), (9, ","), (9, "\t"), (81, ";"), (81, " ")]).unwrap();
            let symbols = rng.choice([".", "0", "1.....", "100000", ".0123456789", "123456789"]).unwrap();
            let cells: Vec<_> = (0..count)
                .map(|_| rng.choice(symbols.as_bytes()).unwrap().escape_ascii().to_string())
                .collect();
            let line = cells.join(separator);
            let (plain, open_width) = (Row::plain(&line).unwrap(), rng.choice([None, Some(9)]).unwrap());
            let Line::Cells(row) = Line::parse_any(&line, open_width, &findings) else { panic!("{line}") };
            assert_eq!(format!("{plain:?}"), format!("{row:?}"), "{line}");
        }
    }
}
