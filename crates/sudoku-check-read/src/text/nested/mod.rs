//! Nested values: JSON, JSON Lines, Python literals and printed NumPy arrays.
//!
//! One forgiving scanner reads them all, since they differ only in quotes, commas and the word for null. It builds
//! no tree: each list or object is reduced to a [`Value`] as it closes, so a file of any size streams.

mod chat;
mod context;
mod frames;
mod list;
mod object;
mod pairing;
mod value;

use self::context::Context;
use self::frames::Frame;
use self::value::{Item, Value};
use super::LONGEST;
use super::plain::Keys;
use crate::cells::Token;
use crate::columns::SAMPLE;
use crate::findings::Findings;
use crate::{Error, Record};

#[derive(Default)]
pub(crate) struct Nested {
    open: Vec<Frame>,
    /// The quote and the text so far of a string that goes on in the next piece of the line.
    string: Option<(u8, String)>,
    /// The number of bytes read.
    position: u64,
    /// The last byte that was not white space.
    last: u8,
    /// Whether the last outermost value took one line, as in JSON Lines.
    was_one_line: bool,
    /// Whether the text is JSON Lines of lists, each of which is a record.
    is_list_a_line: bool,
    /// How many outermost lists have closed on this line.
    outermost_lists: usize,
    context: Context,
}

/// The position of the first bracket in a line that opens a value, rather than a remark or a link.
pub(crate) fn start(line: &str) -> Option<usize> {
    let opens = |&at: &usize| {
        let (before, after) = (line[..at].trim_end(), line[at + 1..].trim_start());
        let word = &after[..after
            .bytes()
            .take(40)
            .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
            .count()];
        match (line.as_bytes()[at], after.bytes().next()) {
            (b'(', next) => next == Some(b'(') || next.is_none() && before.ends_with('='),
            (_, None | Some(b'#' | b'/')) => before.is_empty() || before.ends_with(['=', '(', ':']),
            (_, Some(b'[' | b'{' | b'(' | b'"' | b'\'' | b'0'..=b'9' | b'.' | b'-' | b'*' | b'_')) => true,
            (b'{', _) => after[word.len()..].starts_with(':'),
            _ => crate::cells::is_null(word) || ["np", "array", "tensor"].contains(&word),
        }
    };
    memchr::memchr3_iter(b'[', b'{', b'(', line.as_bytes()).find(opens)
}

impl Nested {
    /// Looks ahead for where the answers stand, so that one is expected of the first records too.
    pub fn surveyed(head: &str, findings: &Findings) -> Self {
        let (mut trial, mut scratch) = (Self::default(), findings.scratch());
        let is_list_a_line = head.starts_with('[') && head.contains("\n[");
        let has_several =
            is_list_a_line || head.matches(['{', '"']).nth(7).is_some() && head.contains(['{', '[']);
        for (number, line) in (1..).zip(head.lines()).take_while(|_| has_several) {
            scratch.line = Some(number);
            trial.check_line(line, &mut scratch);
            trial.read(line, true, &mut scratch);
            if scratch.records.len() >= SAMPLE {
                break;
            }
        }
        Self { is_list_a_line, context: trial.context.into_foresight(), ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The keys of the last record, if that was an object on a line of its own.
    pub fn keys(&self) -> Option<Keys> {
        self.context.outermost_keys().filter(|_| self.was_one_line)
    }

    /// Gives up on the open value if this line cannot be part of it.
    pub fn check_line(&mut self, line: &str, findings: &mut Findings) {
        let Some(outer) = self.open.first() else { return };
        let is_next_record = line.as_bytes().first() == Some(&outer.opener)
            && outer.line.map(|line| line + 1) == findings.line
            && (self.was_one_line && !b"[{".contains(&self.last) && outer.opener == b'{'
                || !b"[{,:".contains(&self.last) && (outer.opener == b'{' || line.starts_with("[[")));
        // A bracket in prose that is never closed must not swallow the boards after it.
        let is_prose = self.open.len() == 1
            && outer.items.iter().all(Item::may_be_key)
            && outer.line.map(|line| line + 1) == findings.line
            && outer.items.iter().any(|item| matches!(&item.value, Value::Text(text) if text.len() < 12))
            && self.last != b',';
        // Nor must one before a few digits in a reply.
        let is_aside = findings.is_quoted()
            && self.open.len() == 1
            && self.last.is_ascii_digit()
            && outer.items.len() < 26
            && outer.items.iter().all(|item| item.key.is_none() && item.cell().is_some())
            && line.chars().next().is_none_or(char::is_alphabetic);
        if is_next_record || is_prose || is_aside || line.starts_with("```") {
            self.abandon(findings);
        }
    }

    /// Closes all that is open. What it held is read, and the missing bracket is reported.
    pub fn abandon(&mut self, findings: &mut Findings) {
        let Some(line) = self.open.first().map(|outer| outer.line) else { return };
        let outer = &self.open[0];
        let is_data = self.open.len() > 1
            || outer.opener == b'{' && self.was_one_line
            || outer.items.iter().any(|item| item.key.is_some())
            || outer.items.len() > 8 && outer.items.iter().all(|item| matches!(item.value, Value::Cell(..)));
        let before = findings.records.len();
        self.end_string(findings);
        while self.is_open() {
            self.close(findings);
        }
        let found = &findings.records[before..];
        let is_reported =
            found.last().is_some_and(|last| last.board.is_err() || matches!(last.answer, Some(Err(_))));
        if !is_reported && (!found.is_empty() || is_data) && !findings.is_quoted() {
            let message = "a bracket that opens here is never closed, so the text may be cut short";
            findings.records.push(Record::new(line, Err(message.into())));
        }
    }

    /// Reads a line, or a piece of one that ends after a comma or a space. Returns the outermost values that are
    /// single rows, which may add up to a grid.
    pub fn read(&mut self, text: &str, ends_line: bool, findings: &mut Findings) -> Vec<Vec<Token>> {
        let (bytes, mut at, mut rows) = (text.as_bytes(), 0, Vec::new());
        let before = (!self.is_open() && ends_line).then_some(findings.records.len());
        while at < bytes.len() && !findings.is_stopped {
            if !self.is_open() {
                let Some(skipped) = start(&text[at..]) else { break };
                at += skipped;
            }
            let length = match bytes[at] {
                _ if self.string.is_some() => self.read_string(&text[at..], findings),
                b'#' => break,
                b'/' if bytes.get(at + 1) == Some(&b'/') => break,
                byte @ (b'[' | b'{' | b'(') => {
                    let is_call =
                        byte == b'(' && self.is_open() && at > 0 && bytes[at - 1].is_ascii_alphanumeric();
                    self.open(byte, is_call, findings);
                    1
                }
                b']' | b'}' | b')' => {
                    rows.extend(self.close(findings));
                    1
                }
                // An apostrophe inside a word opens no string.
                byte @ (b'"' | b'\'') if at == 0 || !bytes[at - 1].is_ascii_alphanumeric() => {
                    self.string = Some((byte, String::new()));
                    1
                }
                b':' | b'=' => {
                    self.make_key();
                    1
                }
                byte if is_punctuation(byte) => 1,
                _ => {
                    let word =
                        &text[at..at + bytes[at..].iter().take_while(|&&byte| !is_punctuation(byte)).count()];
                    self.push(Value::of_word(word), findings.line, findings);
                    word.len()
                }
            };
            at += length;
            self.position += length as u64;
            if !bytes[at - 1].is_ascii_whitespace() {
                self.last = bytes[at - 1];
            }
        }
        if ends_line {
            self.end_string(findings);
        }
        // Two lists on a line are a puzzle and its answer, as two packed boards are.
        if let Some(before) = before.filter(|_| self.outermost_lists == 2 && !findings.is_quoted())
            && matches!(&findings.records[before..], [puzzle, answer] if list::is_answer_to(puzzle, answer))
        {
            list::join_pair(&mut findings.records);
        }
        self.outermost_lists = 0;
        rows
    }

    /// Reads up to the string's closing quote, an escape or the end of the text, and returns that length.
    fn read_string(&mut self, text: &str, findings: &mut Findings) -> usize {
        let Some((quote, string)) = &mut self.string else { return 0 };
        let end = memchr::memchr2(*quote, b'\\', text.as_bytes()).unwrap_or(text.len());
        string.push_str(&text[..end]);
        if string.len() > LONGEST {
            stop("a string is longer than the limit of 16 MiB", findings);
        }
        let mut rest = text[end..].chars();
        let code = text.get(end + 2..end + 6).and_then(|code| u32::from_str_radix(code, 16).ok());
        match (rest.next(), rest.next()) {
            (None, _) => end,
            (Some('\\'), Some('u')) if code.is_some() => {
                string.push(code.and_then(char::from_u32).unwrap_or('\u{fffd}'));
                end + 6
            }
            (Some('\\'), Some(escaped)) => {
                string.push(match escaped {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    _ => escaped,
                });
                end + 1 + escaped.len_utf8()
            }
            _ => {
                self.end_string(findings);
                end + 1
            }
        }
    }

    fn end_string(&mut self, findings: &mut Findings) {
        if let Some((_, string)) = self.string.take() {
            self.push(Value::of_string(string), findings.line, findings);
        }
    }
}

fn is_punctuation(byte: u8) -> bool {
    matches!(
        byte,
        0..=b' ' | b',' | b';' | b':' | b'=' | b'"' | b'\'' | b'[' | b']' | b'{' | b'}' | b'(' | b')'
    )
}

fn stop(limit: &str, findings: &mut Findings) {
    if !findings.is_quoted() {
        findings.stop(Error::refused(format!("line {}: {limit}", findings.line.unwrap_or(1))));
    }
}
