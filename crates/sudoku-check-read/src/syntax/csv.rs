//! Delimited text, as RFC 4180 has it. A quote that does not start a field, or that closes before the field's end, is
//! text, so that a stray one damages one row and not the rest of the file.

use std::borrow::Cow;

use super::{Halt, LONGEST, Rest, text_of, too_long};

/// Further fields of a row are not split off, which bounds its memory.
const MOST_FIELDS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dialect {
    pub delimiter: u8,
    /// Whether a quote in a field is written `\"`, as Spark does, rather than doubled.
    pub has_backslashes: bool,
}

impl Dialect {
    /// The fields of the first row, and its length with its line end. Spaces are kept only inside quotes.
    pub fn row(self, rest: Rest<'_>) -> Result<(Vec<Cow<'_, str>>, usize), Halt> {
        let (bytes, mut fields) = (rest.bytes, Vec::new());
        let mut at = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let mut line_end = rest.line_length()?;
        loop {
            at += self.padding(&bytes[at..]);
            if let Some((field, length)) = self.quoted(Rest { bytes: &bytes[at..], ..rest })? {
                fields.push(field);
                at += length;
                if at >= line_end {
                    line_end = at + Rest { bytes: &bytes[at..], ..rest }.line_length()?;
                }
            } else {
                let end = memchr::memchr(self.delimiter, &bytes[at..line_end])
                    .filter(|_| fields.len() < MOST_FIELDS);
                let field = &bytes[at..end.map_or(line_end, |end| at + end)];
                at += field.len();
                let field = field.trim_ascii();
                fields.push(text_of(
                    field.strip_prefix(b"`").and_then(|code| code.strip_suffix(b"`")).unwrap_or(field),
                ));
            }
            match bytes[..line_end].get(at) {
                _ if line_end > 2 * LONGEST => return Err(too_long("row")),
                Some(&byte) if byte == self.delimiter => at += 1,
                _ => return Ok((fields, line_end)),
            }
        }
    }

    fn padding(self, bytes: &[u8]) -> usize {
        bytes
            .iter()
            .take_while(|&&byte| byte != self.delimiter && matches!(byte, b' ' | b'\t' | b'\r'))
            .count()
    }

    /// The field and its length, if the text starts with one in sound quotes.
    fn quoted(self, rest: Rest<'_>) -> Result<Option<(Cow<'_, str>, usize)>, Halt> {
        let bytes = rest.first(LONGEST).bytes;
        let is_complete = rest.is_final || rest.bytes.len() > LONGEST;
        let escape = if self.has_backslashes { b'\\' } else { b'"' };
        if bytes.first() != Some(&b'"') {
            return Ok(None);
        }
        let (mut end, mut field, mut done) = (1, Vec::new(), 1);
        loop {
            let Some(length) = memchr::memchr2(b'"', escape, &bytes[end..]) else {
                return if is_complete { Ok(None) } else { Err(Halt::More) };
            };
            end += length;
            match bytes[end..] {
                [mark, next, ..] if mark == escape && (next == b'"' || next == escape) => {
                    field.extend_from_slice(&bytes[done..end]);
                    (done, end) = (end + 1, end + 2);
                }
                [b'"', ..] => break,
                _ => end += 1,
            }
        }
        let after = end + 1 + self.padding(&bytes[end + 1..]);
        match bytes.get(after) {
            None if !is_complete => Err(Halt::More),
            Some(&byte) if byte != self.delimiter && byte != b'\n' => Ok(None),
            _ if done == 1 => Ok(Some((text_of(&bytes[1..end]), after))),
            _ => Ok(Some((text_of(&[&field, &bytes[done..end]].concat()).into_owned().into(), after))),
        }
    }
}
