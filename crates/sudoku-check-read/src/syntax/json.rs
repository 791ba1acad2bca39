//! JSON, and the literals of Python, JavaScript, Java and their like, and printed NumPy arrays.
//!
//! These differ only in quotes, commas and the word for null, so one forgiving scanner reads them all. Where the syntax
//! is broken it leaves a [`Value::Fault`] and goes on, so that the damage ends at the next record.

use std::borrow::Cow;

use super::{DEEPEST, Halt, LONGEST, Piece, Rest, Step, text_of, too_deep, too_long};
use crate::cells::is_null;
use crate::syntax::value::{Member, Node, Value};

pub(crate) const UNCLOSED: &str = "a bracket that opens here is never closed, so the text may be cut short";
pub(crate) const CUT_SHORT: &str = "the file ends in the middle of this value, so it may be cut short";

/// How long a puzzle with rules may be.
pub(crate) const LONGEST_PUZZLE: usize = 8 << 20;

/// The keys that every f-puzzles object has.
pub(crate) const F_PUZZLES_KEYS: [&str; 2] = ["size", "grid"];

const STRAY_QUOTE: &str = "a quote is out of place, or is never closed";

/// The one value that a whole text is, unless its syntax is broken.
pub(crate) fn parse(text: &str) -> Option<Node<'_>> {
    let mut scanner = Scanner::new(Rest::all(text.trim()));
    let (_, node) = scanner.member().ok()??;
    (scanner.at == scanner.bytes.len() && !scanner.is_damaged).then_some(node)
}

/// The next member, or the end, of the list or object that is open. Outside any, the text must start with a value.
/// One that is longer than `whole` is opened.
pub(crate) fn piece(rest: Rest<'_>, whole: usize) -> Result<Step<'_>, Halt> {
    let mut scanner = Scanner::new(rest.first(whole));
    let mut member = scanner.member();
    if member == Err(Halt::More)
        && rest.bytes.len() > whole
        && whole < LONGEST_PUZZLE
        && may_be_one_puzzle(scanner.bytes)
    {
        return piece(rest, LONGEST_PUZZLE);
    }
    if member == Err(Halt::More) && rest.bytes.len() > whole {
        scanner = Scanner { is_shallow: true, ..Scanner::new(rest.first(LONGEST)) };
        member = scanner.member();
    }
    let piece = match member {
        Err(Halt::More) if rest.bytes.len() > LONGEST => return Err(too_long("value")),
        Err(halt) => return Err(halt),
        Ok(Some(member)) if scanner.is_shallow && member.1.is_nested() => Piece::Open(member, 0),
        Ok(Some(member)) => Piece::Member(member),
        Ok(None) => Piece::Close((!scanner.take_closer()).then(|| Node::of_fault(rest.line, UNCLOSED))),
    };
    Ok(Step { piece, length: scanner.at, comments: scanner.comments })
}

/// Whether a long value starts as a puzzle with rules does, which makes sense only as a whole.
fn may_be_one_puzzle(start: &[u8]) -> bool {
    let count = |key: &str| memchr::memmem::find_iter(start, &format!("\"{key}\"")).count();
    start.iter().find(|byte| b"[{".contains(byte)) == Some(&b'{')
        && ((1..=1 + count("any-of") + count("all-of")).contains(&count("rules")) && count("rule") > 0
            || F_PUZZLES_KEYS.iter().all(|key| count(key) == 1))
}

/// The position of the first bracket in a line that opens a value, rather than a remark or a link.
pub(crate) fn start(line: &[u8]) -> Option<usize> {
    let opens = |&at: &usize| {
        let (before, after) = (line[..at].trim_ascii_end(), line[at + 1..].trim_ascii_start());
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        let (word, next) = after.split_at(after.iter().take(40).take_while(is_name).count());
        let is_call = line[..at].last().is_some_and(u8::is_ascii_alphabetic)
            && before.iter().rev().take(80).any(|&byte| byte == b'=');
        match (line[at], after.first()) {
            (b'(', None) => before.ends_with(b"=") || is_call,
            (b'(', next) => {
                next == Some(&b'(') || is_call && next.is_some_and(|_| after[word.len()..].starts_with(b"("))
            }
            (_, None | Some(b'#' | b'/')) => before.last().is_none_or(|last| b"=(:,]!\xbf".contains(last)),
            (_, Some(b'[' | b'{' | b'(' | b'"' | b'\'' | b'0'..=b'9' | b'.' | b'-' | b'*' | b'_' | b',')) => {
                true
            }
            (b'{', _) => next.starts_with(b":"),
            _ => is_null(&text_of(word)) || [&b"np"[..], b"array", b"tensor", b"vec"].contains(&word),
        }
    };
    memchr::memchr3_iter(b'[', b'{', b'(', line).find(opens)
}

struct Scanner<'a> {
    bytes: &'a [u8],
    is_final: bool,
    at: usize,
    line: u64,
    /// The brackets that are open.
    open: Vec<u8>,
    /// The members so far of all that is open.
    members: Vec<Member<'a>>,
    comments: Vec<(u64, Cow<'a, str>)>,
    /// Whether to stop just inside the first bracket.
    is_shallow: bool,
    /// Whether the next line is plainly a new record, so that all that is open lacks its closing bracket.
    is_abandoned: bool,
    is_damaged: bool,
}

impl<'a> Scanner<'a> {
    fn new(Rest { bytes, line, is_final }: Rest<'a>) -> Self {
        // Room for a board's nine rows and the cells of the last: threads wait for each other when they grow a buffer.
        let (open, members, comments) = (Vec::new(), Vec::with_capacity(18), Vec::new());
        let (is_shallow, is_abandoned, is_damaged) = (false, false, false);
        Self { bytes, is_final, at: 0, line, open, members, comments, is_shallow, is_abandoned, is_damaged }
    }

    /// The byte at a position, or `None` at the end of the file.
    fn byte(&self, at: usize) -> Result<Option<u8>, Halt> {
        match self.bytes.get(at) {
            None if !self.is_final => Err(Halt::More),
            byte => Ok(byte.copied()),
        }
    }

    /// Passes white space and comments, and returns the byte after them.
    fn peek(&mut self) -> Result<Option<u8>, Halt> {
        while !self.is_abandoned {
            match self.byte(self.at)? {
                Some(b'\n') if self.ends_record()? => self.is_abandoned = true,
                Some(byte @ (b' ' | b'\t' | b'\r' | b'\n')) => {
                    self.line += u64::from(byte == b'\n');
                    self.at += 1;
                }
                // Text that is copied from a web page is indented with no-break spaces.
                Some(0xc2) if self.byte(self.at + 1)? == Some(0xa0) => self.at += 2,
                Some(b'#') if !self.is_amid_data()? => self.comment()?,
                Some(b'/') if self.byte(self.at + 1)? == Some(b'/') => self.comment()?,
                byte => return Ok(byte),
            }
        }
        Ok(None)
    }

    /// Whether the line after this line break starts a new record or a code fence, though a value is still open.
    fn ends_record(&self) -> Result<bool, Halt> {
        let Some(&outermost) = self.open.first() else { return Ok(false) };
        let awaits_more =
            || self.bytes[..self.at].trim_ascii_end().last().is_some_and(|last| b"[{(,:".contains(last));
        Ok(match (self.byte(self.at + 1)?, outermost) {
            (Some(b'`'), _) => true,
            (Some(b'{'), b'{') => !awaits_more(),
            (Some(b'['), b'[') => self.byte(self.at + 2)? == Some(b'[') && !awaits_more(),
            _ => false,
        })
    }

    /// Whether this byte has data hard on both sides, as a slip of the hand has and a comment's mark has not.
    fn is_amid_data(&self) -> Result<bool, Halt> {
        let is_data = |byte: u8| byte.is_ascii_digit() || b"[],\"".contains(&byte);
        Ok(self.bytes[..self.at].last().copied().is_some_and(is_data)
            && self.byte(self.at + 1)?.is_some_and(is_data))
    }

    fn comment(&mut self) -> Result<(), Halt> {
        let end = memchr::memchr(b'\n', &self.bytes[self.at..]).map_or(self.bytes.len(), |at| self.at + at);
        self.comments.push((self.line, text_of(&self.bytes[self.at..end])));
        self.at = end;
        self.byte(end).map(drop)
    }

    fn take_closer(&mut self) -> bool {
        let is_closer = !self.is_abandoned && matches!(self.bytes.get(self.at), Some(b']' | b'}' | b')'));
        self.at += usize::from(is_closer);
        is_closer
    }

    /// The next value with its key, or `None` before a closing bracket and at the end.
    fn member(&mut self) -> Result<Option<Member<'a>>, Halt> {
        let mut key = None;
        loop {
            let node = match self.peek()? {
                // In JavaScript's `[5, , 7]` the second comma leaves a hole.
                Some(b',')
                    if key.is_some() || self.open.last() == Some(&b'[') && self.follows_separator() =>
                {
                    self.at += 1;
                    return Ok(Some((key.unwrap_or_default(), Node::new(self.line, Value::Null))));
                }
                Some(b',' | b';' | b':' | b'=') => {
                    self.at += 1;
                    continue;
                }
                None | Some(b']' | b'}' | b')') => {
                    return Ok(key.map(|key| (key, Node::new(self.line, Value::Null))));
                }
                Some(opener @ (b'[' | b'{' | b'(')) => self.container(opener)?,
                Some(quote @ (b'"' | b'\'')) => self.joined(quote)?,
                Some(_) => match self.word()? {
                    Some(word) => word,
                    None => continue,
                },
            };
            let gap = self.bytes[self.at..].iter().take_while(|&&byte| byte == b' ').count();
            match node.value {
                Value::Text(name)
                    if key.is_none() && matches!(self.byte(self.at + gap)?, Some(b':' | b'=')) =>
                {
                    key = Some(name);
                }
                // The `[]` of Java's `new int[]{5, 3}` is no value.
                Value::List(items)
                    if items.is_empty() && !self.is_shallow && self.opens_at(self.at + gap) => {}
                value => return Ok(Some((key.unwrap_or_default(), Node::new(node.line, value)))),
            }
        }
    }

    fn follows_separator(&self) -> bool {
        matches!(self.bytes[..self.at].trim_ascii_end().last(), Some(b',' | b'['))
    }

    fn opens_at(&self, at: usize) -> bool {
        matches!(self.bytes.get(at), Some(b'[' | b'{' | b'('))
    }

    fn container(&mut self, opener: u8) -> Result<Node<'a>, Halt> {
        let (line, first) = (self.line, self.members.len());
        let is_call = opener == b'(' && self.at > 0 && self.bytes[self.at - 1].is_ascii_alphanumeric();
        if self.open.len() == DEEPEST {
            return Err(too_deep());
        }
        self.at += 1;
        let mut has_keys = false;
        if !self.is_shallow {
            self.open.push(opener);
            loop {
                self.digits();
                // In an object, a `{` where a key is due starts the next record.
                if has_keys && opener == b'{' && self.next_after_comma()? == Some(b'{') {
                    break;
                }
                let Some(member) = self.member()? else { break };
                has_keys |= !member.0.is_empty();
                self.members.push(member);
            }
            self.open.pop();
            if !self.take_closer() {
                let fault = self.fault(line, UNCLOSED);
                self.members.push(("".into(), fault));
            }
        }
        // `np.int64(5)` and `array([...], dtype=int8)` stand for their first argument.
        let is_setting =
            |(key, node): &Member<'_>| ["dtype", "device", "shape"].contains(&&**key) && node.is_set();
        let mut members = self.members.drain(first..);
        let value = match members.as_slice() {
            [(key, _), settings @ ..] if is_call && key.is_empty() && settings.iter().all(is_setting) => {
                members.next().map_or(Value::Null, |(_, node)| node.value)
            }
            [] if opener == b'{' => Value::Object(Vec::new()),
            _ if has_keys => Value::Object(members.collect()),
            _ => Value::List(members.map(|(_, node)| node).collect()),
        };
        Ok(Node::new(line, value))
    }

    /// A short cut for the bulk of a file of boards: one digit, its comma, and perhaps a space.
    fn digits(&mut self) {
        while let [digit @ b'0'..=b'9', b',', next, ..] = self.bytes[self.at..] {
            let text = &"0123456789"[usize::from(digit - b'0')..][..1];
            self.members.push(("".into(), Node::of_text(self.line, text)));
            self.at += 2 + usize::from(next == b' ');
        }
    }

    fn next_after_comma(&mut self) -> Result<Option<u8>, Halt> {
        self.at += usize::from(self.peek()? == Some(b','));
        self.peek()
    }

    fn fault(&mut self, line: u64, why: &'static str) -> Node<'a> {
        self.is_damaged = true;
        Node::of_fault(line, why)
    }

    /// A scalar without quotes, or `None` for the name before a bracket or a quote, as in `listOf(` and `b"`.
    fn word(&mut self) -> Result<Option<Node<'a>>, Halt> {
        let ends = |byte: &u8| {
            matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b':' | b'=' | b'"' | b'\'')
                || matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')')
        };
        let start = self.at;
        self.at += self.bytes[start..].iter().position(ends).unwrap_or(self.bytes.len() - start);
        let word = text_of(&self.bytes[start..self.at]);
        let (next, is_name) = (self.byte(self.at)?, word.len() < 32 && word.starts_with(char::is_alphabetic));
        let value = match &*word {
            "new" if next == Some(b' ') => return Ok(None),
            "b" | "f" | "r" | "u" if matches!(next, Some(b'"' | b'\'')) => return Ok(None),
            _ if is_name && self.opens_at(self.at) => return Ok(None),
            "null" | "None" => Value::Null,
            _ => Value::Text(word),
        };
        // A quote that ends a word has lost its partner, and must not open a string.
        self.at += usize::from(matches!(next, Some(b'"' | b'\'')));
        Ok(Some(Node::new(self.line, value)))
    }

    /// A string must end on its line, before a separator. If not, its quote is a stray one.
    fn string(&mut self, quote: u8) -> Result<Node<'a>, Halt> {
        let (line, start) = (self.line, self.at + 1);
        let (mut end, mut has_escapes) = (start, false);
        if self.bytes[self.at..].starts_with(&[quote; 3]) {
            match memchr::memmem::find(&self.bytes[start + 2..], &[quote; 3]) {
                Some(length) => {
                    let text = text_of(&self.bytes[start + 2..][..length]);
                    (self.at, self.line) = (start + length + 5, line + text.matches('\n').count() as u64);
                    return Ok(Node::of_text(line, text));
                }
                None => self.byte(self.bytes.len()).map(drop)?,
            }
        }
        loop {
            let rest = self.bytes.get(end..).unwrap_or_default();
            end += memchr::memchr3(quote, b'\\', b'\n', rest).unwrap_or(rest.len());
            match (self.byte(end)?, self.bytes.get(end + 1)) {
                (Some(b'\\'), next) if next != Some(&b'\n') => (end, has_escapes) = (end + 2, true),
                (Some(byte), _) if byte == quote => break,
                _ => end = usize::MAX,
            }
            if end == usize::MAX {
                self.at = start;
                return Ok(self.fault(line, STRAY_QUOTE));
            }
        }
        if self.byte(end + 1)?.is_some_and(|next| !b" \t\r\n,;:=+]})".contains(&next)) {
            self.at = start;
            return Ok(self.fault(line, STRAY_QUOTE));
        }
        self.at = end + 1;
        let text = text_of(&self.bytes[start..end]);
        Ok(Node::of_text(line, if has_escapes { unescaped(&text).into() } else { text }))
    }

    /// A string with those that `+` joins to it.
    fn joined(&mut self, quote: u8) -> Result<Node<'a>, Halt> {
        let mut node = self.string(quote)?;
        let gap = |bytes: &[u8]| bytes.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        while let plus = self.at + gap(&self.bytes[self.at..])
            && self.byte(plus)? == Some(b'+')
            && let next = plus + 1 + gap(&self.bytes[plus + 1..])
            && self.byte(next)? == Some(quote)
        {
            self.line += memchr::memchr_iter(b'\n', &self.bytes[self.at..next]).count() as u64;
            self.at = next;
            match (&mut node.value, self.string(quote)?) {
                (Value::Text(text), Node { value: Value::Text(more), .. }) => text.to_mut().push_str(&more),
                (_, fault) => return Ok(fault),
            }
        }
        Ok(node)
    }
}

fn unescaped(mut rest: &str) -> String {
    let mut text = String::with_capacity(rest.len());
    while let Some((before, after)) = rest.split_once('\\') {
        text.push_str(before);
        let (mut units, mut symbols) = (Vec::new(), after.chars());
        rest = &rest[before.len()..];
        while let Some(unit) =
            rest.strip_prefix("\\u").and_then(|hex| u16::from_str_radix(hex.get(..4)?, 16).ok())
        {
            units.push(unit);
            rest = &rest[6..];
        }
        if units.is_empty() {
            text.extend(symbols.next().map(|symbol| match symbol {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'b' => '\x08',
                'f' => '\x0c',
                _ => symbol,
            }));
            rest = symbols.as_str();
        }
        text.push_str(&String::from_utf16_lossy(&units));
    }
    text + rest
}
