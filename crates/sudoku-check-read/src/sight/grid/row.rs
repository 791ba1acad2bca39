//! The cells in one line of a drawn or typed grid.

use crate::cells::{Token, sheet};

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub cells: Vec<Token>,
    /// Whether the cells were single characters, side by side.
    pub is_packed: bool,
    /// Into how many parts vertical bars divide the row, or 0 if it has none.
    pub stacks: usize,
    /// The text of each part, if only the whole picture can place its cells.
    pub boxes: Option<Vec<String>>,
    pub line: u64,
    /// How strongly empty lines and rules set the row apart from the one before.
    pub gap: u8,
}

impl Row {
    pub fn of_fields(cells: Vec<Token>) -> Self {
        Self { cells, ..Self::default() }
    }

    /// A short cut for the usual row: 9 digits and dots, packed, with one separator between them, or among spaces
    /// and the bars of three boxes.
    pub fn plain(line: &str) -> Option<Self> {
        let (bytes, is_cell) = (line.as_bytes(), |byte: &u8| *byte == b'.' || byte.is_ascii_digit());
        let is_plain = match bytes.len() {
            9 => bytes.iter().all(is_cell),
            17 if matches!(bytes[1], b' ' | b',' | b';' | b'\t') => bytes
                .chunks(2)
                .all(|pair| is_cell(&pair[0]) && pair.get(1).is_none_or(|&next| next == bytes[1])),
            // Without a mark for its blanks, a framed row is placed by the rows around it.
            17..=40 => {
                bytes.iter().all(|byte| is_cell(byte) || b" |".contains(byte))
                    && !bytes.windows(2).any(|pair| pair.iter().all(is_cell))
                    && line.contains(['.', '0'])
                    && line.split('|').all(|part| matches!(part.bytes().filter(is_cell).count(), 0 | 3 | 9))
            }
            _ => false,
        };
        let mut cells = Vec::with_capacity(if is_plain { 9 } else { return None });
        cells.extend(bytes.iter().filter(|byte| is_cell(byte)).map(|&byte| Token::Symbol(byte.into())));
        let stacks = if bytes.len() > 9 && line.contains('|') {
            line.trim().trim_matches('|').split('|').count()
        } else {
            0
        };
        (cells.len() == 9 && matches!(stacks, 0 | 3)).then(|| Self {
            cells,
            is_packed: bytes.len() == 9,
            stacks,
            ..Self::default()
        })
    }

    /// The cells of a line that has `#` for the gaps of a sheet. Elsewhere that sign starts a comment.
    pub fn with_gaps(line: &str) -> Option<Self> {
        let cells = line.contains('#').then(|| crate::words::cells_in(line, 9))?;
        let has_gaps = |boxes: &[Token]| boxes.contains(&sheet::GAP);
        // A row, or one or two whole sheets. A 9x9 board after `###` is a comment.
        let is_row = matches!(cells.len(), 12..=57 | 144..)
            && cells.chunks(3).all(|three| three == [sheet::GAP; 3] || three.len() == 3 && !has_gaps(three))
            && cells.iter().filter(|&&cell| cell != sheet::GAP).count() >= 9
            && cells.iter().all(|cell| matches!(cell, Token::Symbol('#' | '.' | '0'..='9')));
        is_row.then(|| Self { cells, is_packed: true, ..Self::default() })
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

    pub fn is_framed(&self) -> bool {
        self.stacks > 0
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
            && (self.is_framed() || self.cells.iter().any(|cell| cell.integer() > Some(6)));
        (width > 30 || expects_small && width >= 14) && !is_side_by_side
    }

    pub(super) fn split(text: &str) -> Self {
        let text = if text.contains("][") && !text.contains(',') { &text.replace("][", "|") } else { text };
        let is_framed = text.contains('|');
        let stacks = if is_framed { text.trim().trim_matches('|').split('|').count() } else { 0 };
        let row = |cells: Vec<Token>| Self { cells, stacks, ..Self::default() };
        for delimiter in [',', ';', '\t'] {
            let fields =
                || text.split(delimiter).map(|field| field.trim_matches(['|', ' ', '{', '}', ';', '[', ']']));
            let is_one_cell = |field: &str| !field.contains([' ', '|', ',']) && !is_group(field);
            // One field may be a label with a space in it.
            if text.bytes().filter(|&byte| byte == delimiter as u8).count() > 2
                && fields().filter(|field| !is_one_cell(field)).count()
                    <= usize::from(delimiter != '\t' && !text.contains([';', '|', ':']))
            {
                return row(fields().map(cell).collect());
            }
        }
        if is_framed && let Some(cells) = between_bars(text) {
            return row(cells);
        }
        let is_gap = |symbol: char| {
            symbol.is_whitespace()
                || matches!(
                    symbol,
                    '|' | ',' | ';' | '/' | '\\' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`'
                )
        };
        let is_word = |word: &&str| !matches!(*word, "" | "+" | "!" | ":" | "→") && !word.ends_with('>');
        let mut words = Vec::with_capacity(32);
        words.extend(text.split(is_gap).filter(is_word));
        let lengths = || words.iter().map(|word| word.chars().count());
        let groups = words.iter().filter(|word| is_group(word)).count();
        let is_pencilmarks =
            words.len() == 9 && lengths().max() > lengths().min().map(|length| length + 1) && groups < 9
                || words.len() == 9 && words.iter().all(|word| is_candidates(cell(word)) || word.len() == 1);
        let is_floats = words.len() > 3 && words.iter().all(|word| is_float(word));
        if words.len() > 3 && (2 * groups <= words.len() || is_pencilmarks || is_floats) {
            let mut cells: Vec<_> = words.into_iter().map(cell).collect();
            // In a row like `|5 3|7 1 2 4|6 8 9|`, trimming removed the blanks, so the digits' columns are unknown.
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
        let mut cells = Vec::with_capacity(text.len());
        cells.extend(
            words.iter().flat_map(|word| word.chars()).filter(|&symbol| symbol != '!').map(Token::Symbol),
        );
        Self { is_packed, ..row(cells) }
    }
}

/// A cell, where a marked set of candidates such as `*678`, `u5` or `(3/9)` counts as candidates.
pub(crate) fn cell(field: &str) -> Token {
    let is_marked =
        field.strip_prefix(['#', '^', '@', 'u', '+']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    let is_listed =
        || field.contains('/') && field.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b'/' | b'(' | b')'));
    if is_marked || field.starts_with('(') && is_listed() {
        Token::Number(123_456_789)
    } else {
        Token::parse(field)
    }
}

/// Whether a cell is a set of pencil marks: two or more digits in rising order.
pub(crate) fn is_candidates(cell: Token) -> bool {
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
pub(crate) fn is_float(word: &str) -> bool {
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
