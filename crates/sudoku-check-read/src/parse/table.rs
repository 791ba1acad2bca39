//! Rows of delimited text and of spreadsheets, which become objects with the header's names for keys.

use std::borrow::Cow;

use super::flow::Flow;
use crate::pair::columns::{self, Naming};
use crate::sight::tidy::tidy;
use crate::sight::{Lines, likeness};
use crate::syntax::json::CUT_SHORT;
use crate::syntax::value::{Node, Value};
use crate::words;

impl Flow<'_> {
    /// Takes a row of the file's table, or returns `false` if the line is none. `is_ended` says that it has a line end.
    pub fn table_row(
        &mut self,
        lines: &mut Lines,
        line: u64,
        fields: &[Cow<'_, str>],
        is_ended: bool,
    ) -> bool {
        let (header, table, expected) =
            (&self.profile.header, self.profile.table(""), self.profile.expected());
        let (width, first) = (header.names.len(), fields.first().map_or("", |first| first));
        // A lone dash is a missing value, except in a Markdown table's rule.
        let is_filler = |field: &Cow<'_, str>| {
            field.trim_matches(['-', ':', '=']).is_empty() && (field != "-" || first.is_empty())
        };
        let is_header = line == header.line || header.line > 0 && fields == header.names;
        if is_header || line == 1 && first.starts_with("sep=") {
            self.text(|page| lines.before_row(page));
            self.ledger.skipped_lines += 1;
            return true;
        } else if line < header.line || first.starts_with("{\"") || fields.iter().all(is_filler) {
            return line > header.line && fields.len() > 1 && !first.starts_with('{');
        }
        let path = |index: usize| match header.names.get(index) {
            Some(name) if !name.is_empty() => Cow::from(name),
            _ => columns::unnamed(index).into(),
        };
        let puzzle = table
            .and_then(|table| table.roles.as_ref())
            .and_then(|roles| (0..width).find(|&at| path(at) == roles.puzzle));
        let holds_board = |field: &Cow<'_, str>| {
            !words::is_comment(field)
                && (likeness::may_hold_board(field.as_bytes())
                    || header.line > 0 && likeness::is_scrap(field, 15, expected))
        };
        let has_board = match puzzle {
            Some(at) => fields.get(at).is_some_and(holds_board),
            None => fields.iter().any(holds_board),
        };
        let is_whole = fields.len() == width && width > 1 && !words::is_comment(first);
        let is_cut =
            fields.len() < width && puzzle.is_some_and(|at| at > 0) && is_like(first, &header.first_field);
        if !(is_whole || is_cut || has_board) {
            return false;
        }
        let is_lost = fields
            .iter()
            .skip(width)
            .any(|field| likeness::is_nearly_board(field, expected) && field.len() > 25);
        let member = |index: usize| match fields.get(index).map_or("", |field| field) {
            // The first digits of an answer would pass for a count.
            field if !is_ended && index + 1 == fields.len() && fields.len() < width && is_number(field) => {
                (path(index), Node::of_fault(line, CUT_SHORT))
            }
            field => (path(index), Node::of_text(line, field)),
        };
        let lost = is_lost.then(|| {
            Node::of_fault(line, "a board lies past the last column: two rows may have been joined")
        });
        let members = (0..if is_lost { width } else { width.max(fields.len()) }).map(member);
        let mut row =
            Node::new(line, Value::Object(members.chain(lost.map(|fault| ("".into(), fault))).collect()));
        if width > 35 && fields.len() != width {
            // A lost separator has moved every later cell.
            row.value =
                Value::Board(Box::new(Err(format!("{} fields, expected {width}", fields.len()).into())));
        } else if header.line > 0 {
            tidy(&mut row, "");
        }
        self.text(|page| lines.before_row(page));
        self.document(&row, "", if header.line > 0 { Naming::Keys } else { Naming::Fields });
        true
    }
}

fn is_number(field: &str) -> bool {
    field.parse::<u64>().is_ok()
}

/// Whether two fields could be values of one column of ids.
fn is_like(field: &str, other: &str) -> bool {
    let stem = |field| str::trim_end_matches(field, |symbol: char| symbol.is_ascii_digit());
    !field.is_empty()
        && is_number(field) == is_number(other)
        && (stem(field) == stem(other) || field.len() == other.len() && !field.contains(' '))
}
