//! YAML. A long or damaged document is cut by its indentation into *entries*, each a `- item` or a `key: value` with
//! the lines below it, and each is parsed alone.

use std::borrow::Cow;
use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::{
    DEEPEST, Halt, LONGEST, Piece, Rest, Step, WHOLE, count_values, stop, text_of, too_deep, too_long,
};
use crate::problem::escaped;
use crate::syntax::value::{Node, Value};

/// How many values and bytes of text the aliases of a document may stand for in all.
const MOST_COPIED: usize = 1 << 20;

const BROKEN: &str = "the YAML is broken";

#[derive(Clone, Copy)]
struct Line<'a> {
    /// Without its indent and its line end.
    text: &'a [u8],
    indent: usize,
    length: usize,
}

impl<'a> Line<'a> {
    /// The line at an offset, or `None` at the end of the file.
    fn at(rest: Rest<'a>, at: usize) -> Result<Option<Self>, Halt> {
        let rest = Rest { bytes: &rest.bytes[at..], ..rest };
        let line = &rest.bytes[..rest.line_length()?];
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let indent = text.iter().take_while(|&&byte| byte == b' ').count();
        Ok((!line.is_empty()).then(|| Self { text: text.trim_ascii(), indent, length: line.len() }))
    }

    fn is_blank(self) -> bool {
        matches!(self.text, [] | [b'#', ..])
    }

    fn is_item(self) -> bool {
        matches!(self.text, [b'-'] | [b'-', b' ', ..])
    }

    fn has(self, text: &str) -> bool {
        memchr::memmem::find(self.text, text.as_bytes()).is_some()
    }

    /// Whether it is a key whose value may be a list at the same indent.
    fn awaits_value(self) -> bool {
        !self.is_item()
            && (self.text.ends_with(b":") || [" #", ": &", ": !"].iter().any(|mark| self.has(mark)))
    }

    fn is_stray(self) -> bool {
        let starts_plainly = self.text[0].is_ascii_alphanumeric() || b".\"".contains(&self.text[0]);
        starts_plainly
            && !(self.is_marker() || self.has(": ") || self.has(":\t") || self.text.ends_with(b":"))
    }

    /// Whether the line starts or ends a document, as a Markdown fence around it does too.
    fn is_marker(self) -> bool {
        self.indent == 0
            && (matches!(self.text, b"---" | b"...")
                || self.text.starts_with(b"--- ")
                || self.text.starts_with(b"```"))
    }

    /// The list or object whose first entry starts on this line.
    fn open(self, key: String, line: u64) -> Piece<'static> {
        let value = if self.is_item() { Value::List(Vec::new()) } else { Value::Object(Vec::new()) };
        Piece::Open((key.into(), Node::new(line, value)), 2 * self.indent + usize::from(self.is_item()))
    }
}

/// Whether a line is written as one of a YAML block is. `Some(true)` if it is plainly so, as `key:` is.
pub(crate) fn is_block_line(line: &str) -> Option<bool> {
    let entry = line.trim_start_matches([' ', '-', '\u{feff}']).trim_end();
    let key = entry.split_once(": ").map_or(entry.strip_suffix(':'), |(key, _)| Some(key));
    let has_key = key.is_some_and(|key| key.len() < 64 && !key.starts_with(['[', '{']));
    let dashes = line[..line.len() - line.trim_start_matches([' ', '-']).len()].matches("- ").count();
    // A grid whose blanks are dashes has more than one cell after them.
    let is_nested_list = dashes > 0 && (entry.starts_with('[') || entry.starts_with("!!"))
        || dashes == 2 && !entry.contains(' ');
    (has_key
        || line.starts_with([' ', '%'])
        || line.starts_with("- ")
        || ["", "...", "```", "```yaml"].contains(&entry))
    .then_some(has_key || is_nested_list)
}

/// `within` is what [`Line::open`] noted of the innermost open block.
pub(crate) fn piece(rest: Rest<'_>, within: Option<usize>) -> Result<Step<'_>, Halt> {
    let Some(first) = Line::at(rest, 0)? else {
        return Ok(Step::new(if within.is_some() { Piece::Close(None) } else { Piece::Nothing }, 0));
    };
    if first.is_blank() || within.is_none() && (first.is_marker() || first.text.starts_with(b"%")) {
        let comments = vec![(rest.line, text_of(first.text))];
        return Ok(Step { comments, ..Step::new(Piece::Nothing, first.length) });
    }
    let Some((indent, is_list)) = within.map(|note| (note / 2, note % 2 == 1)) else {
        // An alias may refer to any earlier entry, so a document with anchors cannot be cut.
        let start = rest.first(WHOLE);
        let has_anchors =
            [": &", "- &"].iter().any(|mark| memchr::memmem::find(start.bytes, mark.as_bytes()).is_some());
        let length = extent(rest, if has_anchors { LONGEST } else { WHOLE }, |line| !line.is_marker())?;
        let whole =
            length.map(|length| parse(rest, length, false)).transpose()?.filter(|step| !is_fault(step));
        return Ok(whole.unwrap_or_else(|| Step::new(first.open(String::new(), rest.line), 0)));
    };
    // The rest of a line that was broken in two must not end the block.
    if first.indent <= indent && first.is_stray() {
        let fault = Node::of_fault(rest.line, format!("{BROKEN}: this line is no key and no item"));
        return Ok(Step::new(Piece::Member(("".into(), fault)), first.length));
    } else if first.is_marker()
        || first.indent < indent
        || is_list && first.indent == indent && !first.is_item()
    {
        return Ok(Step::new(Piece::Close(None), 0));
    }
    let belongs = |line: Line<'_>| {
        line.is_blank()
            || line.indent > first.indent
            || line.indent == first.indent
                && (line.is_item() && first.awaits_value() || matches!(line.text, [b']' | b'}', ..]))
    };
    let second = Line::at(rest, first.length)?.filter(|&line| belongs(line));
    let block = first.text.strip_suffix(b":").filter(|_| !first.is_item()).zip(second);
    let length = extent(rest, if block.is_some() { WHOLE } else { LONGEST }, belongs)?;
    match (length.map(|length| parse(rest, length, true)).transpose()?, block) {
        (Some(step), _) if block.is_none() || !is_fault(&step) => Ok(step),
        (_, Some((key, _))) => {
            let filled = extent(rest, LONGEST, |line| line.is_blank())?.ok_or_else(|| too_long("comment"))?;
            let inner = Line::at(rest, filled)?.unwrap_or(first);
            let key = text_of(key).trim_matches(['"', '\'']).to_owned();
            Ok(Step::new(inner.open(key, rest.line), first.length))
        }
        _ => Err(too_long("entry")),
    }
}

fn is_fault(step: &Step<'_>) -> bool {
    matches!(step.piece, Piece::Member((_, Node { value: Value::Fault(_), .. })))
}

/// The length of the first line and of those after it that belong to it, unless that is past the limit.
fn extent(rest: Rest<'_>, limit: usize, belongs: impl Fn(Line<'_>) -> bool) -> Result<Option<usize>, Halt> {
    let mut length = rest.line_length()?;
    while length <= limit {
        match Line::at(rest, length)?.filter(|&line| belongs(line)) {
            Some(line) => length += line.length,
            None => return Ok(Some(length)),
        }
    }
    Ok(None)
}

/// A document, or the one item or member of an entry.
fn parse(rest: Rest<'_>, length: usize, is_entry: bool) -> Result<Step<'_>, Halt> {
    let text = text_of(&rest.bytes[..length]);
    let text = text.trim_start_matches('\u{feff}');
    count_values(text)?;
    let mut root = build(text, rest.line)?;
    let member = match &mut root.value {
        Value::List(items) if is_entry && items.len() == 1 => ("".into(), items.remove(0)),
        Value::Object(members) if is_entry && members.len() == 1 => members.remove(0),
        _ => ("".into(), root),
    };
    Ok(Step::with_hashes(member, text, rest.line, length))
}

/// A list or mapping that is being built. A mapping's keys and values alternate.
struct Block {
    line: u64,
    anchor: usize,
    children: Vec<Node<'static>>,
}

fn build(text: &str, first_line: u64) -> Result<Node<'static>, Halt> {
    let (mut parser, is_ascii) = (Parser::new_from_str(text), text.is_ascii());
    let (mut open, mut anchors, mut copied) =
        (Vec::<Block>::new(), BTreeMap::<usize, Node<'static>>::new(), 0);
    let mut root = Node::new(first_line, Value::Null);
    let mut copy = |node: &Node<'static>, depth: usize| {
        node.visit(&mut |node| copied += 1 + node.text().map_or(0, str::len) / 32);
        match () {
            () if copied > MOST_COPIED => {
                Err(stop(&format!("the aliases stand for more than the limit of {MOST_COPIED} values")))
            }
            () if depth + depth_of(node) > DEEPEST => Err(too_deep()),
            () => Ok(node.clone()),
        }
    };
    while let Some(event) = parser.next_event() {
        let line_of = |number: usize| first_line + number.saturating_sub(1) as u64;
        let (event, span) = match event {
            Ok(event) => event,
            Err(error) => {
                let line = line_of(error.marker().line().min(text.lines().count()));
                return Ok(Node::of_fault(line, format!("{BROKEN}: {}", escaped(error.info(), 100))));
            }
        };
        let line = line_of(span.start.line());
        let (node, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) if open.len() < DEEPEST => {
                open.push(Block { line, anchor, children: Vec::new() });
                continue;
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => return Err(too_deep()),
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Block { line, anchor, children }) = open.pop() else { continue };
                let value =
                    if event == Event::SequenceEnd { Value::List(children) } else { object(children) };
                (Node::new(line, value), anchor)
            }
            Event::Alias(anchor) => match anchors.get(&anchor) {
                Some(node) => (Node { line, ..copy(node, open.len())? }, 0),
                None => (Node::of_fault(line, format!("{BROKEN}: an alias stands inside its own anchor")), 0),
            },
            Event::Scalar(scalar, ScalarStyle::Plain, anchor, _) => {
                // YAML folds the lines of a plain scalar into one, and a grid's rows would go with them.
                let raw = text
                    .get(span.start.index()..span.end.index())
                    .filter(|raw| is_ascii && raw.lines().nth(3).is_some());
                let value = match &*scalar {
                    "" | "~" | "null" => Value::Null,
                    scalar => Value::Text(raw.unwrap_or(scalar).to_owned().into()),
                };
                (Node::new(line, value), anchor)
            }
            Event::Scalar(scalar, _, anchor, _) => (Node::of_text(line, scalar.into_owned()), anchor),
            _ => continue,
        };
        if anchor > 0 {
            anchors.insert(anchor, copy(&node, 0)?);
        }
        match open.last_mut() {
            Some(block) => block.children.push(node),
            None if root.value == Value::Null => root = node,
            None => return Ok(Node::of_fault(line, format!("{BROKEN}: a second document starts here"))),
        }
    }
    Ok(root)
}

fn depth_of(node: &Node<'_>) -> usize {
    node.children().map(|child| 1 + depth_of(child)).max().unwrap_or(0)
}

fn object(children: Vec<Node<'static>>) -> Value<'static> {
    let (mut members, mut merged, mut children) = (Vec::new(), Vec::new(), children.into_iter());
    while let (Some(key), Some(node)) = (children.next(), children.next()) {
        match (key.value, node.value) {
            (Value::Text(key), Value::Object(more)) if key == "<<" => merged.extend(more),
            (Value::Text(name), value) => members.push((name, Node::new(key.line, value))),
            (other, value) => {
                members.extend([other, value].map(|value| ("".into(), Node::new(key.line, value))))
            }
        }
    }
    // A mapping's own keys win over merged ones.
    merged.retain(|(key, _): &(Cow<'_, str>, _)| members.iter().take(256).all(|(own, _)| own != key));
    members.splice(..0, merged);
    Value::Object(members)
}
