//! Nested values: JSON, JSON Lines, Python literals and printed NumPy arrays.
//!
//! One forgiving scanner reads them all, since they differ only in quotes, commas and the word for null. It builds
//! no tree: each list or object is reduced to a [`Value`] as it closes, so a file of any size streams.

mod chat;
mod context;
mod list;
mod object;
mod pairing;
mod value;

use self::context::{Context, Place};
use self::value::{Item, Value};
use super::LONGEST;
use super::plain::Keys;
use super::survey::SAMPLE;
use crate::cells::Token;
use crate::findings::Findings;
use crate::names::Role;
use crate::{Error, Record, refusals};

const DEEPEST: usize = 64;

/// A list or object that has taken this many bytes is no board, and hands on the boards that it holds.
const HELD: u64 = 1 << 20;

/// The same for a list of puzzles or of answers, which may yet be paired with another, and for what holds it.
const HELD_TO_PAIR: u64 = LONGEST as u64;

/// The most items that are held in all, however short they are.
const MOST_ITEMS: usize = 1 << 20;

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

/// A list or object that is open.
struct Frame {
    opener: u8,
    line: Option<u64>,
    items: Vec<Item>,
    /// The key of the next item.
    key: Option<String>,
    /// The position from which `items` have been held.
    since: u64,
    /// Whether this is the parentheses of a call, such as `np.int64(5)` or `array([...], dtype=int8)`.
    is_call: bool,
    /// Whether earlier items were handed on, so that the rest is no board of its own.
    is_long: bool,
    /// Whether there has been a list of boards under a puzzle's key, and one under an answer's.
    has_lists: [bool; 2],
    /// Whether such a list was handed on before it closed, so that it cannot be paired.
    has_split_list: bool,
}

impl Frame {
    /// The current key's place in `has_lists`, if it names puzzles or answers.
    fn role(&self) -> Option<usize> {
        let role = Role::of(self.key.as_deref()?);
        [Role::Puzzle, Role::Answer].iter().position(|&known| known == role)
    }

    /// Notes that the value under the current key is a list of boards, and returns whether the key gives it a role.
    fn note_list(&mut self) -> bool {
        self.role().inspect(|&role| self.has_lists[role] = true).is_some()
    }
}

/// Whether an object is a column of a data frame, which pandas writes with its index for keys.
fn is_column(items: &[Item], key: Option<&str>) -> bool {
    key.is_some_and(|key| matches!(Role::of(key), Role::Puzzle | Role::Answer))
        && items.iter().all(|item| item.name().parse::<u64>().is_ok())
}

/// The place of a value inside these frames.
fn place(around: &[Frame]) -> Place {
    match around {
        [.., owner, Frame { opener: b'[', .. }] => (around.len(), owner.key.clone()),
        _ => (around.len(), None),
    }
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
            && outer
                .items
                .iter()
                .all(|item| item.key.is_none() && matches!(item.value, Value::Cell(..) | Value::Text(_)))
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

    fn make_key(&mut self) {
        let Some(frame) = self.open.last_mut() else { return };
        let is_scalar =
            |item: &mut Item| item.key.is_none() && matches!(item.value, Value::Text(_) | Value::Cell(..));
        frame.key = frame.items.pop_if(is_scalar).map(|item| item.value.into_text()).or(frame.key.take());
    }

    fn open(&mut self, opener: u8, is_call: bool, findings: &mut Findings) {
        if self.open.len() == DEEPEST {
            self.open.clear();
            return stop("values are nested deeper than the limit of 64", findings);
        } else if let Some(parent) = self.open.last_mut().filter(|_| is_call) {
            // The function's name is no item, but it took the key.
            parent.key = parent.items.pop().and_then(|name| name.key);
        }
        self.open.push(Frame {
            opener,
            line: findings.line,
            items: Vec::new(),
            key: None,
            since: self.position,
            is_call,
            is_long: false,
            has_lists: [false; 2],
            has_split_list: false,
        });
    }

    /// Closes the innermost frame. Returns its cells if it is an outermost value and a single row.
    fn close(&mut self, findings: &mut Findings) -> Option<Vec<Token>> {
        let frame = self.open.pop()?;
        let (line, current) = (frame.line, std::mem::replace(&mut findings.line, frame.line));
        let (parent, is_long) = (self.open.last(), frame.is_long);
        if frame.has_split_list && frame.has_lists == [true; 2] {
            findings.refuse(refusals::LONG_LISTS);
        }
        let key = parent.and_then(|parent| parent.key.as_deref());
        self.context.place = place(&self.open);
        let value = if frame.is_call {
            frame.items.into_iter().next().map_or(Value::Nothing, |item| item.value)
        } else if !frame.items.is_empty() && is_column(&frame.items, key) {
            list::reduce_part(frame.items, key, findings)
        } else if frame.items.iter().any(|item| item.key.is_some())
            || frame.opener == b'{' && frame.items.is_empty()
        {
            object::reduce(frame.items, &mut self.context, findings)
        } else if frame.is_long {
            list::reduce_part(frame.items, key, findings)
        } else {
            self.outermost_lists += usize::from(parent.is_none());
            let may_be_pair = key.is_none() && (parent.is_some() || self.is_list_a_line);
            list::reduce(frame.items, key, may_be_pair, &mut self.context, findings)
        };
        let row = match value {
            _ if self.is_open() => {
                self.push(value, line, findings);
                None
            }
            Value::Row(cells) if line == current => Some(cells),
            value => {
                let records = value.into_records(findings);
                if records.is_empty() && !is_long && line < current {
                    findings.skipped_lines += current.zip(line).map_or(0, |(last, first)| last - first + 1);
                }
                findings.records.extend(records);
                self.was_one_line = line == current;
                None
            }
        };
        findings.line = current;
        row
    }

    fn push(&mut self, value: Value, line: Option<u64>, findings: &mut Findings) {
        let Some(frame) = self.open.last_mut() else { return };
        if matches!(&value, Value::Boards(records) if records.len() > 1 && records[0].answer.is_none()) {
            frame.note_list();
        }
        frame.items.push(Item { key: frame.key.take(), line, value });
        let (held, count) = (self.position - frame.since, frame.items.len());
        let has_list = frame.has_lists.contains(&true);
        if held > HELD && count > 1 {
            let may_pair = match &self.open[..] {
                _ if has_list => held <= 2 * HELD_TO_PAIR + HELD,
                [.., owner, _] => held <= HELD_TO_PAIR && owner.role().is_some(),
                _ => false,
            };
            if !may_pair || self.open.iter().map(|frame| frame.items.len()).sum::<usize>() > MOST_ITEMS {
                self.hand_on(findings);
            }
        }
    }

    /// Hands on what the open frames hold, outermost first, so that the records stay in order.
    fn hand_on(&mut self, findings: &mut Findings) {
        for depth in 0..self.open.len() {
            self.context.place = place(&self.open[..depth]);
            let (around, [frame, ..]) = self.open.split_at_mut(depth) else { break };
            let key = around.last().and_then(|parent| parent.key.as_deref());
            let mut items = std::mem::take(&mut frame.items);
            // The last item may yet turn out to be a key.
            frame.items.extend(
                items.pop_if(|item| {
                    item.key.is_none() && matches!(item.value, Value::Text(_) | Value::Cell(..))
                }),
            );
            (frame.since, frame.is_long) = (self.position, true);
            let value = match items.iter().any(|item| item.key.is_some()) && !is_column(&items, key) {
                true => object::reduce(items, &mut self.context, findings),
                false => list::reduce_part(items, key, findings),
            };
            let records = value.into_records(findings);
            findings.records.extend(records);
            frame.has_split_list |= frame.note_list();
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
