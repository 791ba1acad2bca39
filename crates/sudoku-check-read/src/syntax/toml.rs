//! TOML. A long or damaged document is taken a section at a time, each with its subsections.

use toml::de::{DeTable, DeValue};

use super::{Halt, LONGEST, Piece, Rest, Step, WHOLE, count_values, text_of, too_long};
use crate::problem::escaped;
use crate::syntax::value::{Node, Value};

/// The name in a section's header, if the line is one.
pub(crate) fn header(line: &[u8]) -> Option<&[u8]> {
    let line = line.split(|&byte| byte == b'#').next()?.trim_ascii();
    let name = line.strip_prefix(b"[")?.strip_suffix(b"]")?;
    let name = name.strip_prefix(b"[").and_then(|name| name.strip_suffix(b"]")).unwrap_or(name);
    let is_index = name.len() < 7 && name.iter().all(u8::is_ascii_digit);
    ((name.first().is_some_and(|first| first.is_ascii_alphabetic() || b"\"'".contains(first)) || is_index)
        && !name.contains(&b','))
    .then_some(name)
}

pub(crate) fn piece(rest: Rest<'_>) -> Result<Step<'_>, Halt> {
    if rest.line == 1 && rest.bytes.len() <= WHOLE {
        let whole = rest.is_final.then(|| parse(rest, rest.bytes.len())).ok_or(Halt::More)?;
        if !matches!(&whole.piece, Piece::Member((_, node)) if node.fault().is_some()) {
            return Ok(whole);
        }
    }
    let mut length = rest.line_length()?;
    let name = header(&rest.bytes[..length]);
    while length < rest.bytes.len() || !rest.is_final {
        let next = Rest { bytes: &rest.bytes[length..], ..rest };
        let line = &next.bytes[..next.line_length()?];
        let is_inner = |inner: &[u8]| {
            name.and_then(|name| inner.strip_prefix(name)).is_some_and(|rest| rest.starts_with(b"."))
        };
        // A damaged header must not cost the section before it.
        if header(line)
            .map_or(matches!(line, [b'[', b'[', b'a'..=b'z' | b'A'..=b'Z', ..]), |next| !is_inner(next))
        {
            break;
        }
        length += line.len();
        if length > LONGEST {
            return Err(too_long("section"));
        }
    }
    count_values(&text_of(&rest.bytes[..length]))?;
    Ok(parse(rest, length))
}

fn parse(rest: Rest<'_>, length: usize) -> Step<'_> {
    let text = text_of(&rest.bytes[..length]);
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_at = |at: usize| rest.line + line_ends.partition_point(|&end| end < at) as u64;
    let root = match DeTable::parse(&text) {
        Ok(table) => node(&DeValue::Table(table.into_inner()), rest.line, &line_at),
        Err(error) => {
            let why = format!("the TOML is broken: {}", escaped(error.message(), 100));
            Node::of_fault(line_at(error.span().map_or(0, |span| span.start)), why)
        }
    };
    Step::with_hashes(("".into(), root), &text, rest.line, length)
}

/// The parser bounds the depth of a value.
fn node(value: &DeValue<'_>, line: u64, line_at: &dyn Fn(usize) -> u64) -> Node<'static> {
    let child =
        |value: &toml::Spanned<DeValue<'_>>| node(value.get_ref(), line_at(value.span().start), line_at);
    let text = match value {
        DeValue::Array(items) => return Node::new(line, Value::List(items.iter().map(child).collect())),
        DeValue::Table(table) => {
            let members = table.iter().map(|(key, value)| (key.get_ref().to_string().into(), child(value)));
            return Node::new(line, Value::Object(members.collect()));
        }
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(integer) => integer.to_string(),
        DeValue::Float(float) => float.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(time) => time.to_string(),
    };
    Node::of_text(line, text)
}
