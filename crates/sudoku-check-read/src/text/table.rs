//! Delimited text with a board in a field.

use std::borrow::Cow;

use super::line;
use crate::findings::Findings;
use crate::{Record, field};

/// Further fields of a row are not split off, which bounds its memory.
const MOST_COLUMNS: usize = 1 << 16;

/// Where the boards stand in a file's lines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub delimiter: char,
    /// The usual number of fields.
    pub width: usize,
    pub puzzle: usize,
    pub answer: Option<usize>,
    /// The header's line and its names.
    pub header: Option<(u64, Vec<String>)>,
    /// Whether the columns say which board is which. If not, a line's boards are taken in order.
    pub has_roles: bool,
    /// The first row's first field, such as an id, by which a row is known that ends before its board.
    pub first_field: String,
}

impl Table {
    /// Reads one row, or returns `false` to leave the line to the other recognisers.
    pub fn read(&self, line: &str, findings: &mut Findings) -> bool {
        let fields = split(line, self.delimiter).fields;
        // A lone dash is a missing value, except in a Markdown table's rule.
        let is_filler = |field: &Cow<'_, str>| {
            field.trim_matches(['-', ':', '=']).is_empty() && (field != "-" || self.delimiter == '|')
        };
        if self.header.as_ref().is_some_and(|(at, _)| findings.line < Some(*at)) {
            return false;
        }
        let is_header = self.header.as_ref().is_some_and(|(_, names)| fields == *names);
        let is_missing_value = self.width == 1 && line.trim() == "\"\"";
        if is_header || fields.iter().all(is_filler) && !is_missing_value {
            findings.skipped_lines += u64::from(is_header);
            return is_header || fields.len() > 1;
        }
        let get = |index: usize| fields.get(index).map_or("", |field| field);
        let decides = self.has_roles && (self.answer.is_some() || fields.len() <= self.width);
        if !decides && !line.contains('\n') && !line::candidates(line, findings).is_empty() {
            return false;
        }
        let is_row = fields.len() == self.width && self.width > 1
            || is_missing_value
            || fields.len() < self.width && self.puzzle > 0 && is_like(get(0), &self.first_field)
            || self.header.is_some() && line::is_scrap(get(self.puzzle));
        let puzzle = match field::puzzle(get(self.puzzle), findings) {
            Some(puzzle) => puzzle,
            None if is_row => Err(field::missing("puzzle", get(self.puzzle))),
            None => return false,
        };
        let answer = self.answer.map(|index| field::answer(get(index), &puzzle, findings));
        findings.records.push(Record::new(findings.line, puzzle).with_answer(answer));
        if self.answer.is_some()
            && fields.iter().skip(self.width).any(|extra| field::is_packed(extra, findings))
        {
            findings.push(Err("a board lies past the last column: two rows may have been joined".into()));
        }
        true
    }
}

/// Whether two fields could be values of one column of ids.
fn is_like(field: &str, other: &str) -> bool {
    let is_number = |field: &str| field.parse::<u64>().is_ok();
    let stem = |field| str::trim_end_matches(field, |symbol: char| symbol.is_ascii_digit());
    !field.is_empty()
        && is_number(field) == is_number(other)
        && (stem(field) == stem(other) || field.len() == other.len() && !field.contains(' '))
}

pub(crate) struct Fields<'a> {
    /// Trimmed, and without their quotes.
    pub fields: Vec<Cow<'a, str>>,
    /// Whether the last field's quote is still open, so that the row goes on in the next line.
    pub is_open: bool,
}

/// Splits a row as RFC 4180 does. A quote that does not start a field, or that closes before its end, is text.
pub(crate) fn split(row: &str, delimiter: char) -> Fields<'_> {
    let is_padding = |symbol: char| symbol != delimiter && symbol.is_whitespace();
    let (mut fields, mut rest, mut is_open) = (Vec::new(), Some(row), false);
    while let Some(text) = rest.filter(|_| fields.len() < MOST_COLUMNS) {
        let text = text.trim_start_matches(is_padding);
        if let Some(quoted) = text.strip_prefix('"').filter(|_| !is_open) {
            let end = closing_quote(quoted);
            is_open = end.is_none();
            let after = end.map(|end| (end, quoted[end + 1..].trim_start_matches(is_padding)));
            if let Some((end, after)) =
                after.filter(|(_, after)| after.is_empty() || after.starts_with(delimiter))
            {
                fields.push(quoted[..end].trim().replace("\"\"", "\"").into());
                rest = after.strip_prefix(delimiter);
                continue;
            }
        }
        let (field, after) =
            text.split_once(delimiter).map_or((text, None), |(field, after)| (field, Some(after)));
        fields.push(field.trim().trim_matches('`').into());
        rest = after;
    }
    Fields { fields, is_open }
}

/// The position of the first quote that is not doubled.
pub(crate) fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// Joins the lines of a row whose quoted field has line breaks.
#[derive(Default)]
pub(crate) struct Rows {
    /// The row so far, and its first line.
    open: Option<(u64, String)>,
}

impl Rows {
    /// A quote that is open for longer than this is a stray one.
    const LONGEST: usize = 1 << 20;

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Takes a line and returns the rows that it completes, each with its first line.
    pub fn push<'a>(&mut self, number: u64, line: &'a str, delimiter: char) -> Vec<(u64, Cow<'a, str>)> {
        let Some((_, row)) = &mut self.open else {
            if line.contains('"') && split(line, delimiter).is_open {
                self.open = Some((number, line.into()));
                return Vec::new();
            }
            return vec![(number, line.into())];
        };
        row.extend(["\n", line]);
        let after_quote = closing_quote(line).map(|at| line[at + 1..].trim_start_matches(' '));
        match after_quote {
            None if row.len() < Self::LONGEST => Vec::new(),
            Some(after) if after.is_empty() || after.starts_with(delimiter) && row.len() < Self::LONGEST => {
                let is_complete = !split(after, delimiter).is_open;
                self.open
                    .take_if(|_| is_complete)
                    .map(|(first, row)| (first, row.into()))
                    .into_iter()
                    .collect()
            }
            _ => self.abandon(),
        }
    }

    /// Gives up on the open quote, and returns its lines as rows of their own.
    pub fn abandon(&mut self) -> Vec<(u64, Cow<'static, str>)> {
        let (first, row) = self.open.take().unwrap_or_default();
        (first..).zip(row.lines().map(|line| line.to_owned().into())).collect()
    }
}
