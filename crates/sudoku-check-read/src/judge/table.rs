//! Rows of delimited text and of spreadsheets, which become objects with the header's names for keys.

use std::borrow::Cow;

use super::Judge;
use super::audit::CUT_SHORT;
use crate::columns::{self, Naming};
use crate::likeness;
use crate::text;
use crate::value::{Node, Value};

impl Judge<'_> {
    /// Judges a row of the file's table, or returns `false` if the line is none. `is_ended` says that it has a line end.
    pub fn table_row(&mut self, line: u64, fields: &[Cow<'_, str>], is_ended: bool) -> bool {
        let (header, table) = (&self.profile.header, self.profile.table(""));
        let (width, first) = (header.names.len(), fields.first().map_or("", |first| first));
        // A lone dash is a missing value, except in a Markdown table's rule.
        let is_filler = |field: &Cow<'_, str>| {
            field.trim_matches(['-', ':', '=']).is_empty() && (field != "-" || first.is_empty())
        };
        if line < header.line {
            return false;
        } else if line == header.line
            || header.line > 0 && fields == header.names
            || line == 1 && first.starts_with("sep=")
        {
            header.names.iter().filter(|_| line == header.line).for_each(|name| self.title(line, name));
            self.skip(1);
            return true;
        } else if fields.iter().all(is_filler) {
            return fields.len() > 1;
        }
        let path = |index: usize| match header.names.get(index) {
            Some(name) if !name.is_empty() => Cow::from(name),
            _ => columns::unnamed(index).into(),
        };
        let puzzle = table
            .and_then(|table| table.roles.as_ref())
            .and_then(|roles| (0..width).find(|&at| path(at) == roles.puzzle));
        let holds_board = |field: &Cow<'_, str>| {
            !text::is_comment(field)
                && (likeness::may_hold_board(field.as_bytes())
                    || header.line > 0 && likeness::is_scrap(field, 15, self.expected))
        };
        let has_board = match puzzle {
            Some(at) => fields.get(at).is_some_and(holds_board),
            None => fields.iter().any(holds_board),
        };
        let is_whole = fields.len() == width && width > 1 && !text::is_comment(first);
        let is_cut =
            fields.len() < width && puzzle.is_some_and(|at| at > 0) && is_like(first, &header.first_field);
        if !(is_whole || is_cut || has_board) {
            return false;
        }
        let (named, extra) = fields.split_at(width.min(fields.len()));
        let is_lost =
            extra.iter().any(|field| likeness::is_nearly_board(field, self.expected) && field.len() > 25);
        let member = |index: usize| match fields.get(index).map_or("", |field| field) {
            // The first digits of an answer would pass for a count.
            field if !is_ended && index + 1 == fields.len() && fields.len() < width && is_number(field) => {
                (path(index), Node::of_fault(line, CUT_SHORT))
            }
            field => (path(index), Node::of_text(line, field)),
        };
        let members =
            (0..if is_lost { width } else { width.max(named.len() + extra.len()) }).map(member).collect();
        let mut row = Node::new(line, Value::Object(members));
        let before = self.found.len();
        if header.line > 0 {
            self.tidy(&mut row, "");
        }
        match row.value {
            Value::Object(ref members) => {
                self.row(line, members, "", if header.line > 0 { Naming::Keys } else { Naming::Fields })
            }
            _ => self.value(&row, "", false),
        }
        if is_lost {
            self.malformed(line, "a board lies past the last column: two rows may have been joined");
        } else if width > 35 && fields.len() != width && self.found.len() > before {
            // A lost separator has moved every later cell.
            self.found.truncate(before);
            self.malformed(line, format!("{} fields, expected {width}", fields.len()));
        }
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
