//! One cell as a file writes it, before the board around it says what it means.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Token {
    /// An empty field, a space or a null.
    Empty,
    /// One character. The numbers 0 to 9 are always this, however they were written.
    Symbol(char),
    Number(i64),
    /// A digit that a player has filled in, which is no given.
    Entry(u8),
    /// Anything else.
    Word,
}

impl Token {
    /// The cell in a field, which may be quoted, bracketed or in Markdown emphasis.
    pub fn parse(field: &str) -> Self {
        if let [symbol @ (b'.' | b'0'..=b'9')] = *field.as_bytes() {
            return Self::Symbol(symbol.into());
        }
        let field =
            field.trim().trim_matches(['"', '“', '”', '\'', '‘', '’', '`', '[', ']', '(', ')', '$']).trim();
        let bare = field.trim_matches(['*', '_']);
        let mut symbols = if bare.is_empty() { field } else { bare }.chars();
        match (symbols.next(), symbols.next(), symbols.next()) {
            (None, ..) => Self::Empty,
            (Some(symbol), None, _) => Self::Symbol(symbol),
            // Boards of two-digit numbers double their blank mark.
            (Some(symbol), Some(same), None) if symbol == same && is_blank_mark(symbol) => {
                Self::Symbol(symbol)
            }
            _ if is_null(bare) => Self::Empty,
            _ => bare.parse().map_or(Self::Word, Self::from_float),
        }
    }

    /// NumPy pads a short string with NUL, so that is no symbol.
    pub fn from_char(symbol: char) -> Self {
        if matches!(symbol, ' ' | '\0') { Self::Empty } else { Self::Symbol(symbol) }
    }

    pub fn from_integer(integer: i64) -> Self {
        match integer {
            0..=9 => Self::Symbol(char::from(b'0' + integer as u8)),
            _ => Self::Number(integer),
        }
    }

    pub fn from_float(float: f64) -> Self {
        match float {
            _ if float.is_nan() => Self::Empty,
            _ if float.fract() == 0.0 => Self::from_integer(float as i64),
            _ => Self::Word,
        }
    }

    pub fn integer(self) -> Option<i64> {
        match self {
            Self::Symbol(symbol) => symbol.to_digit(10).map(i64::from),
            Self::Number(number) => Some(number),
            Self::Empty | Self::Entry(_) | Self::Word => None,
        }
    }

    /// Whether this is one of the usual ways to write a blank.
    pub fn is_blank(self) -> bool {
        match self {
            Self::Empty | Self::Number(-1) => true,
            Self::Symbol(symbol) => is_blank_mark(symbol),
            _ => false,
        }
    }

    /// What two blanks share if they may stand on one board. It has one mark, so that a stray `x` or `-` does not
    /// pass for a blank, but `.`, `0` and -1 may mix.
    pub fn blank_kind(self) -> Self {
        match self {
            Self::Symbol('0') | Self::Number(-1) => Self::Symbol('.'),
            Self::Symbol('X') => Self::Symbol('x'),
            _ => self,
        }
    }

    /// How a message names it.
    pub fn shown(self) -> String {
        match self {
            Self::Symbol(symbol) => format!("{symbol:?}"),
            Self::Number(number) => number.to_string(),
            Self::Empty => "the empty value".into(),
            Self::Entry(_) | Self::Word => "the value".into(),
        }
    }

    /// Whether this could be a cell of a board of about this side, with the user's symbols if there are any.
    pub fn fits(self, side: usize, symbols: Option<&str>) -> bool {
        match self {
            Self::Symbol(digit @ '0'..='9') if digit as usize <= '0' as usize + side => true,
            Self::Entry(_) => true,
            _ if self.is_blank() => true,
            Self::Symbol(symbol) if symbols.is_some_and(|symbols| symbols.contains(symbol)) => true,
            // `e` is for "empty".
            Self::Symbol('e') if side >= 9 => true,
            Self::Symbol(symbol) => match symbol.to_digit(36).map(|value| value as usize) {
                Some(value @ 0..=9) => value <= side,
                Some(value) => side > 9 && value - 10 < side,
                None => false,
            },
            // The HRM tokens go one past the side.
            Self::Number(number) => (10..=side as i64 + 1).contains(&number),
            _ => false,
        }
    }
}

/// Whether a mark stands for a blank on a board whose digits do not include it.
pub(crate) fn is_blank_mark(symbol: char) -> bool {
    matches!(symbol, '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '?')
        || !symbol.is_ascii() && "·•□■◻☐⬜∙–—".contains(symbol)
}

/// Whether a field is some language's word for a missing value.
pub(crate) fn is_null(text: &str) -> bool {
    ["null", "none", "nil", "nan", "na", "n/a", "<na>", "undefined", "&nbsp;"]
        .iter()
        .any(|null| null.eq_ignore_ascii_case(text))
}
