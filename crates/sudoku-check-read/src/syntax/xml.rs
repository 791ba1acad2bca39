//! XML. An element is an object of its attributes and children, with its own text under `value`; one with nothing
//! but text is that text. A damaged element is opened like a long one, so that its sound children are still read.
//!
//! Only the five predefined entities and character references are expanded, so no text can grow.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{DEEPEST, Halt, LONGEST, Piece, Rest, Step, WHOLE, text_of, too_long};
use crate::problem::error::Error;
use crate::syntax::value::{Member, Node, Value};

pub(crate) fn piece(whole: Rest<'_>, is_inside: bool) -> Result<Step<'_>, Halt> {
    let bytes = whole.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(whole.bytes);
    let skipped = whole.bytes.len() - bytes.trim_ascii_start().len();
    let rest = whole.after(skipped);
    let step = match rest.bytes {
        [] if !rest.is_final => Err(Halt::More),
        [] if is_inside => Err(cut_short()),
        [] => Ok(Step::new(Piece::Nothing, 0)),
        _ => markup(rest, is_inside),
    };
    step.map(|step| Step { length: skipped + step.length, ..step })
}

fn cut_short() -> Halt {
    Halt::Stop(Error::damaged("XML", "it ends inside an element"))
}

fn markup(rest: Rest<'_>, is_inside: bool) -> Result<Step<'_>, Halt> {
    // A tag or a text ends before the next `<`, even if a quote in it is never closed. A comment need not.
    let is_special = matches!(rest.bytes, [b'<', b'!' | b'?', ..]);
    let next = memchr::memchr(b'<', &rest.first(LONGEST).bytes[1..]).map(|at| at + 1);
    let end = match next {
        Some(end) => end,
        None if rest.bytes.len() > LONGEST => return Err(too_long("element")),
        None if rest.is_final => rest.bytes.len(),
        None => return Err(Halt::More),
    };
    let text = |text: &str, length| {
        Step::new(Piece::Member(("value".into(), Node::of_text(rest.line, text.to_owned()))), length)
    };
    if rest.bytes[0] != b'<' {
        let raw = text_of(&rest.bytes[..end]);
        return Ok(text(&escape::unescape(&raw).unwrap_or(raw.clone()), end));
    }
    // Names and notes in another encoding must not cost the boards beside them, and offsets must not shift.
    let tag = rest.first(if is_special { LONGEST } else { end }).bytes;
    let masked: Vec<u8>;
    let mut reader = Reader::from_reader(match is_special || tag.is_ascii() || str::from_utf8(tag).is_ok() {
        true => tag,
        false => {
            masked = tag.iter().map(|&byte| if byte.is_ascii() { byte } else { b'?' }).collect();
            &masked[..]
        }
    });
    reader.config_mut().allow_unmatched_ends = true;
    let (event, length) = (reader.read_event(), reader.buffer_position() as usize);
    let broken =
        || Step::new(Piece::Member(("".into(), Node::of_fault(rest.line, "this XML tag is broken"))), end);
    Ok(match event {
        Ok(Event::Start(tag)) => match (whole_element(rest.first(WHOLE)), Element::new(&tag, rest.line)) {
            (Some(step), _) => step,
            (_, None) => broken(),
            _ if !rest.is_final && rest.bytes.len() <= WHOLE => return Err(Halt::More),
            (_, Some(Element { name, line, members, .. })) => {
                Step::new(Piece::Open((name.into(), Node::new(line, Value::Object(members))), 0), length)
            }
        },
        Ok(Event::Empty(tag)) => Element::new(&tag, rest.line)
            .map_or_else(broken, |element| Step::new(Piece::Member(element.closed()), length)),
        Ok(Event::End(tag)) if is_name(tag.name().0) => {
            Step::new(if is_inside { Piece::Close(None) } else { Piece::Nothing }, length)
        }
        Ok(Event::CData(data)) => text(&data, length),
        Ok(Event::Comment(text) | Event::DocType(text)) => {
            Step { comments: vec![(rest.line, text.to_string().into())], ..Step::new(Piece::Nothing, length) }
        }
        Ok(Event::Decl(_) | Event::PI(_)) => Step::new(Piece::Nothing, length),
        Err(quick_xml::Error::Encoding(_)) => Step::new(Piece::Nothing, length.max(1)),
        Err(_) if is_special && !rest.is_final && rest.bytes.len() <= LONGEST => return Err(Halt::More),
        Err(_) if next.is_none() && is_inside => return Err(cut_short()),
        _ => broken(),
    })
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|symbol| symbol.is_alphanumeric() || "_-:.?".contains(symbol))
}

struct Element {
    name: String,
    line: u64,
    members: Vec<Member<'static>>,
    text: String,
}

impl Element {
    /// `None` if the tag is broken.
    fn new(tag: &BytesStart<'_>, line: u64) -> Option<Self> {
        let (mut members, mut attributes) = (Vec::new(), tag.attributes());
        for attribute in attributes.with_checks(false) {
            let attribute = attribute.ok().filter(|attribute| !attribute.value.contains('<'))?;
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value.clone());
            members.push((attribute.key.0.to_owned().into(), Node::of_text(line, value.into_owned())));
        }
        let name = tag.name().0.to_owned();
        is_name(&name).then_some(Self { name, line, members, text: String::new() })
    }

    fn closed(mut self) -> Member<'static> {
        let has_text = !self.text.trim().is_empty();
        let text = Node::new(self.line, if has_text { Value::Text(self.text.into()) } else { Value::Null });
        if self.members.is_empty() {
            return (self.name.into(), text);
        }
        self.members.extend(has_text.then(|| ("value".into(), text)));
        (self.name.into(), Node::new(self.line, Value::Object(self.members)))
    }
}

/// The element that the text starts with, if it is whole and sound.
fn whole_element(rest: Rest<'_>) -> Option<Step<'static>> {
    let (mut reader, mut open, mut comments) =
        (Reader::from_reader(rest.bytes), Vec::<Element>::new(), Vec::new());
    let (mut at, mut line) = (0, rest.line);
    loop {
        let mut closed = None;
        match reader.read_event().ok().filter(|_| open.len() < DEEPEST)? {
            Event::Start(tag) => open.push(Element::new(&tag, line)?),
            Event::Empty(tag) => closed = Some(Element::new(&tag, line)?),
            Event::End(_) => closed = open.pop(),
            Event::Text(text) => open.last_mut()?.text.push_str(&text),
            Event::CData(text) => open.last_mut()?.text.push_str(&text),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                open.last_mut()?
                    .text
                    .push_str(&escape::unescape(&reference).unwrap_or(reference.as_str().into()));
            }
            Event::Comment(text) => comments.push((line, text.to_string().into())),
            Event::Eof => return None,
            Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
        }
        let end = reader.buffer_position() as usize;
        line += memchr::memchr_iter(b'\n', rest.bytes.get(at..end)?).count() as u64;
        at = end;
        match (closed, open.last_mut()) {
            (Some(child), Some(parent)) => {
                // `<br/>` divides the lines of the text around it.
                parent.text.push('\n');
                parent.members.push(child.closed());
            }
            (Some(root), None) => {
                return Some(Step { piece: Piece::Member(root.closed()), length: end, comments });
            }
            (None, _) => {}
        }
    }
}
