//! What a nested value amounts to.

use crate::cells::{self, Token, is_null};
use crate::findings::Findings;
use crate::{Record, field};

pub(super) enum Value {
    /// A scalar that could be a cell, with its row and column if it came as an object that has them.
    Cell(Token, Option<(i64, i64)>),
    /// A longer scalar: a name, a row or a whole board.
    Text(String),
    /// A list of cells that is no longer than a row.
    Row(Vec<Token>),
    Boards(Vec<Record>),
    /// A list of cells or of rows that is far from a board, and so a damaged one only among boards.
    Scrap,
    /// The text of a chat message, and whether a model wrote it.
    Message(String, bool),
    /// An empty list.
    Nothing,
    /// Anything else.
    Other,
}

/// A member of a list or object.
pub(super) struct Item {
    pub key: Option<String>,
    pub line: Option<u64>,
    pub value: Value,
}

impl Value {
    /// A scalar without quotes.
    pub fn of_word(word: &str) -> Self {
        let is_packed = word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_digit());
        match Token::parse(word) {
            Token::Word
                if word.contains('.')
                    && word.len() < 32
                    && word.parse::<f64>().is_ok_and(|number| number < 1e15) =>
            {
                // Cut short, a fraction cannot be taken for a small board.
                Self::Text(format!("{word:.11}"))
            }
            Token::Word => Self::Text(word.into()),
            _ if is_packed || word.len() > 30 || word.starts_with("..") => Self::Text(word.into()),
            cell => Self::Cell(cell, None),
        }
    }

    pub fn of_string(string: String) -> Self {
        match (string.len() <= 3 || is_null(&string)).then(|| Token::parse(&string)) {
            Some(Token::Word) | None => Self::Text(string),
            Some(cell) => Self::Cell(cell, None),
        }
    }

    /// A scalar as text, for a key or a message.
    pub fn into_text(self) -> String {
        match self {
            Self::Text(text) | Self::Message(text, _) => text,

            Self::Cell(Token::Symbol(symbol), _) => symbol.into(),
            Self::Cell(Token::Number(number), _) => number.to_string(),
            Self::Cell(..) | Self::Nothing => String::new(),
            Self::Row(_) | Self::Boards(_) | Self::Scrap | Self::Other => field::NESTED.into(),
        }
    }

    /// The boards that the value is or holds.
    pub fn records(&mut self, findings: &mut Findings) -> Vec<Record> {
        match self {
            Self::Boards(records) => std::mem::take(records),
            Self::Text(text) | Self::Message(text, _) => field::records(text, findings),
            Self::Row(row)
                if row.len() == 16 && cells::are_small_boards([&row[..]].into_iter(), findings) =>
            {
                vec![Record::new(findings.line, cells::from_fields(row, findings))]
            }
            _ => Vec::new(),
        }
    }

    pub fn into_records(mut self, findings: &mut Findings) -> Vec<Record> {
        self.records(findings)
    }
}

impl Item {
    /// Whether this is a scalar with no key, which a colon after it would turn into one.
    pub fn may_be_key(&self) -> bool {
        self.key.is_none() && matches!(self.value, Value::Text(_) | Value::Cell(..))
    }

    pub fn cell(&self) -> Option<Token> {
        if let Value::Cell(cell, _) = self.value { Some(cell) } else { None }
    }

    pub fn name(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    /// The boards that the item is or holds, on its own line.
    pub fn records(&mut self, findings: &mut Findings) -> Vec<Record> {
        let line = std::mem::replace(&mut findings.line, self.line);
        let records = self.value.records(findings);
        findings.line = line;
        records
    }
}

pub(super) fn is_full(record: &Record) -> bool {
    record.board().is_ok_and(|board| board.is_full())
}
