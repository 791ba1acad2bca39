//! The links that setters share. A long one holds its whole puzzle, so nothing is ever fetched.

use std::borrow::Cow;
use std::ops::Range;

use super::draft::{Failure, Outcome, malformed, refused};
use super::{fpuzzles, iss, lz, maker, sudokupad};
use crate::problem::Problem;
use crate::syntax::{LONGEST, json};
use crate::words::is_one_of;

/// A lost slash is sought only in data of at most this size, since each try unpacks it again.
const MAX_MENDED: usize = 16 << 10;
/// How lz-string's form of `{"` begins.
const PACKED_JSON: &str = "N4I";
/// The same for `{` alone, as SudokuPad's keys have no quotes.
const PACKED_OBJECT: &str = "N4";
/// What stands before the data in a SudokuPad id.
const PREFIXES: [&str; 4] = ["fpuzzles", "fpuz", "scl", "ctc"];

/// What may stand around a link in a line of prose, Markdown or a table.
fn is_delimiter(symbol: char) -> bool {
    is_gap(symbol)
        || matches!(
            symbol,
            '\t' | '"' | '\'' | '`' | '<' | '>' | '(' | ')' | '[' | ']' | '|' | ',' | ';' | '*'
        )
}

/// The delimiters that may also stand inside packed data.
fn is_gap(symbol: char) -> bool {
    matches!(symbol, ' ' | '\r' | '\n')
}

const SUDOKUPAD: [&str; 2] = ["sudokupad.app", "crackingthecryptic.com"];
const SHORTENERS: &str = "tinyurl.com bit.ly bitly.com t.co t.ly goo.gl is.gd v.gd ow.ly buff.ly rb.gy cutt.ly tiny.cc \
                          tiny.one shorturl.at rebrand.ly git.io s.id lnkd.in da.gd link.sudokuvault.com";

/// What a link holds, still percent-encoded.
enum Content<'a> {
    /// JSON in lz-string. Which program wrote it shows when it is unpacked.
    Packed(&'a str),
    Iss(&'a str),
    /// A program's own encoding.
    Unread(&'static str),
    /// A link of our own page that is more, or less, than its `puzzle`.
    Game,
    /// A key to a server's database, with how to get the long link.
    Short(&'static str),
}

/// The puzzle in a text that is one link, or the data of one.
pub(super) fn read(text: &str) -> Option<Outcome> {
    // Packed data may have spaces for its `+`, or be wrapped. Anything else after a link is not part of it.
    let whole = content(text)?;
    if let Some((first, _)) = text.split_once(is_delimiter) {
        let is_cut = matches!(content(first), Some(Content::Packed(data)) if lz::unpack(&decoded(data), LONGEST) == Err(lz::Fault::Damaged));
        if !is_cut || text.contains(|symbol| is_delimiter(symbol) && !is_gap(symbol)) {
            return None;
        }
    }
    Some(match whole {
        Content::Packed(data) => unpack(decoded(data)),
        Content::Iss(query) => iss::read(&String::from_utf8_lossy(&decoded(&query.replace('+', " ")))),
        Content::Unread(program) => Err(refused(format!(
            "this link is in {program}'s own encoding, from which rules cannot be read; \
             export the puzzle as an f-puzzles link"
        ))),
        Content::Game => Err(refused(
            "this link of the page has entries or changed givens, or is cut short; open it there",
        )),
        Content::Short(how) => Err(Failure::ShortLink(Problem::new(format!(
            "this short link does not hold its puzzle, and nothing is fetched; {how}"
        )))),
    })
}

/// Whether a line is a link with packed data, which may be wrapped.
pub(super) fn is_opening(line: &str) -> bool {
    matches!(content(line), Some(Content::Packed(_)))
}

/// Whether a line may be more of a link's data. A board's letters are all of one case.
pub(super) fn is_continuation(line: &str) -> bool {
    let has = |class: fn(&u8) -> bool| line.as_bytes().iter().any(class);
    line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=%".contains(&byte))
        && (has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase) || (1..16).contains(&line.len()))
        && content(line).is_none()
}

/// Where a line of prose or Markdown has a link that holds a puzzle.
pub(crate) fn find_link(line: &str) -> Option<Range<usize>> {
    // Most lines have no path, no query and no packed data.
    memchr::memchr3(b'/', b'?', PACKED_JSON.as_bytes()[2], line.as_bytes())?;
    let mut start = 0;
    line.split(is_delimiter).find_map(|word| {
        let range = start..start + word.len();
        start = range.end + 1;
        content(word).filter(|content| !matches!(content, Content::Short(_))).map(|_| range)
    })
}

fn content(text: &str) -> Option<Content<'_>> {
    if text.starts_with(PACKED_JSON) && text.len() > 20 && !text.contains('.') {
        return Some(Content::Packed(text));
    }
    if !text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let address = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(text);
    let (place, query) = address.split_once('?').unwrap_or((address, ""));
    let (host, path) = place.split_once('/').unwrap_or((place, ""));
    if !host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte))
        || !address.contains(['/', '?'])
    {
        return after_prefix(place).filter(|_| !host.contains('.')).map(Content::Packed);
    }
    let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let is_of = |sites: &[&str]| sites.iter().any(|site| host.ends_with(site));
    let is_packed =
        |data: &&str| is_of(&["f-puzzles.com", "sudokumaker.app"]) || data.starts_with(PACKED_JSON);
    let is_iss = |_: &&str| path.to_ascii_lowercase().starts_with("interactive-sudoku-solver");
    // Data may hold slashes itself, so an id is all of the address from some slash on.
    let ids = place.match_indices('/').take(8).map(|(at, _)| &place[at + 1..]);
    let id = parameter("puzzleid").into_iter().chain([place]).chain(ids).find_map(after_prefix);
    if let Some(data) = ["load", "f", "puzzle"].into_iter().filter_map(parameter).find(is_packed).or(id) {
        Some(Content::Packed(data))
    } else if let Some(text) = parameter("q").filter(|text| is_iss(text) || opens_iss(text)) {
        Some(Content::Iss(text.split('#').next()?))
    } else if address.split_once('#').is_some_and(|(_, fragment)| is_game(fragment)) {
        Some(Content::Game)
    } else if is_of(&SUDOKUPAD) {
        let id = parameter("puzzleid").unwrap_or(path.strip_prefix("sudoku/").unwrap_or(path));
        let known = PREFIXES.iter().find_map(|prefix| id.strip_prefix(prefix)).map(Content::Packed);
        let long =
            known.or(id.starts_with("scf").then_some(Content::Unread("SudokuPad"))).filter(|_| id.len() > 20);
        let how = "ask the setter for the link from their editor, such as Sudoku Maker or f-puzzles";
        (!id.is_empty()).then(|| long.unwrap_or(Content::Short(how)))
    } else if is_of(&["f-puzzles.com"]) && parameter("id").is_some()
        || is_one_of(host.trim_start_matches("www."), SHORTENERS) && !path.is_empty()
    {
        Some(Content::Short(
            "open it, and copy the long link that it leads to, such as one of f-puzzles with `?load=` in it",
        ))
    } else if place.to_ascii_lowercase().contains("sudokustudio") && parameter("b").is_some() {
        Some(Content::Unread("Sudoku Studio"))
    } else {
        (place.contains("penpa-edit") && address.contains('=')).then_some(Content::Unread("Penpa"))
    }
}

fn is_game(fragment: &str) -> bool {
    let value = |name: &str| fragment.split('&').find_map(|pair| pair.strip_prefix(name));
    let is_changed =
        value("givens=").is_some() || value("entries=").is_some_and(|entries| !entries.is_empty());
    value("puzzle=").is_some() && (is_changed || value("v=").is_some() && value("end").is_none())
}

fn opens_iss(query: &str) -> bool {
    let start = decoded(&query[..query.floor_char_boundary(120)]);
    iss::is_opening(String::from_utf8_lossy(&start).lines().next().unwrap_or_default())
}

/// The data in a SudokuPad id, on any host or on none.
fn after_prefix(id: &str) -> Option<&str> {
    let data = PREFIXES.iter().find_map(|prefix| id.strip_prefix(prefix));
    data.filter(|data| data.starts_with(PACKED_OBJECT) && id.len() > 20)
}

/// The puzzle in a link's unpacked text, unless that is damaged.
fn parsed(text: String) -> Option<Outcome> {
    let is_dialect = text.strip_prefix('{').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let text = if is_dialect { sudokupad::respelled(&text) } else { text };
    let node = json::parse(&text).filter(|node| node.is_nested())?;
    Some(match node.get(&["grid"]) {
        None if node.get(&["formatVersion"]).is_some() => maker::read(&node),
        None if sudokupad::is_puzzle(&node) => sudokupad::read(&node),
        _ => fpuzzles::read(&node),
    })
}

fn unpack(mut data: Vec<u8>) -> Outcome {
    data.retain(|byte| !b"\r\n".contains(byte));
    let unpacked = lz::unpack(&data, LONGEST);
    if unpacked == Err(lz::Fault::TooLong) {
        return Err(refused(format!("the link unpacks to more than the limit of {} MiB", LONGEST >> 20)));
    }
    // Servers and chat programs turn `//` in an address into `/`.
    let slashes = (0..data.len()).filter(|&at| data.len() <= MAX_MENDED && data[at] == b'/').take(256);
    let mut mended = slashes.map(|at| [&data[..=at], &data[at..]].concat());
    unpacked
        .ok()
        .and_then(parsed)
        .or_else(|| mended.find_map(|data| parsed(lz::unpack(&data, 16 * MAX_MENDED).ok()?)))
        .unwrap_or_else(|| Err(malformed("the link is cut short or damaged; copy all of it again")))
}

/// The bytes of a percent-encoded text.
fn decoded(text: &str) -> Vec<u8> {
    Cow::from(percent_encoding::percent_decode_str(text)).into_owned()
}
