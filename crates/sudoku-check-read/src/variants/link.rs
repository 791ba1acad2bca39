//! The links that setters share. A long one holds its whole puzzle, so nothing is ever fetched.

use std::borrow::Cow;
use std::ops::Range;

use super::draft::{Failure, Outcome, malformed, refused};
use super::{fpuzzles, iss, lz};
use crate::problem::Problem;
use crate::syntax::{LONGEST, json};

/// A lost slash is sought only in data of at most this size, since each try unpacks it again.
const MAX_MENDED: usize = 16 << 10;
/// How lz-string's form of `{"` begins.
const PACKED_JSON: &str = "N4I";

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
const SHORTENERS: [&str; 2] = ["tinyurl.com", "bit.ly"];
const UNREAD_SITES: [(&str, &str); 2] = [("sudokumaker.app", "Sudoku Maker"), ("penpa-edit", "Penpa")];

/// What a link holds, still percent-encoded.
enum Content<'a> {
    FPuzzles(&'a str),
    Iss(&'a str),
    /// A program's own encoding.
    Unread(&'static str),
    /// A key to a server's database, with how to get the long link.
    Short(&'static str),
}

/// The puzzle in a text that is one link, or the data of one.
pub(super) fn read(text: &str) -> Option<Outcome> {
    // Packed data may have spaces for its `+`, or be wrapped. Anything else after a link is not part of it.
    let whole = content(text)?;
    if let Some((first, _)) = text.split_once(is_delimiter) {
        let is_cut = matches!(content(first), Some(Content::FPuzzles(data)) if lz::unpack(&decoded(data), LONGEST) == Err(lz::Fault::Damaged));
        if !is_cut || text.contains(|symbol| is_delimiter(symbol) && !is_gap(symbol)) {
            return None;
        }
    }
    Some(match whole {
        Content::FPuzzles(data) => unpack(decoded(data)),
        Content::Iss(query) => iss::read(&String::from_utf8_lossy(&decoded(&query.replace('+', " ")))),
        Content::Unread(program) => Err(refused(format!(
            "this link is in {program}'s own encoding, from which rules cannot be read; \
             export the puzzle as an f-puzzles link"
        ))),
        Content::Short(how) => Err(Failure::ShortLink(Problem::new(format!(
            "this short link does not hold its puzzle, and nothing is fetched; {how}"
        )))),
    })
}

/// Whether a line is an f-puzzles link, which may be wrapped.
pub(super) fn is_opening(line: &str) -> bool {
    matches!(content(line), Some(Content::FPuzzles(_)))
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
        return Some(Content::FPuzzles(text));
    }
    if !text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let address = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(text);
    let (place, query) = address.split_once('?').unwrap_or((address, ""));
    let (host, path) = place.split_once('/').unwrap_or((place, ""));
    if !host.contains('.') {
        return place.get(..12).filter(|start| start.contains(PACKED_JSON)).and_then(|_| by_prefix(place));
    } else if !host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte)) {
        return None;
    }
    let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let is_packed = |data: &&str| host.ends_with("f-puzzles.com") || data.starts_with(PACKED_JSON);
    let is_iss = |_: &&str| path.to_ascii_lowercase().starts_with("interactive-sudoku-solver");
    if let Some(data) = parameter("load").or(parameter("f")).filter(is_packed) {
        Some(Content::FPuzzles(data))
    } else if let Some(text) = parameter("q").filter(|text| is_iss(text) || iss::is_opening(text)) {
        Some(Content::Iss(text.split('#').next()?))
    } else if let Some(data) = path.split_once("fpuzzles").filter(|(_, data)| data.starts_with(PACKED_JSON)) {
        Some(Content::FPuzzles(data.1))
    } else if SUDOKUPAD.iter().any(|site| host.ends_with(site)) {
        let id = parameter("puzzleid").unwrap_or(path.strip_prefix("sudoku/").unwrap_or(path));
        let how = "ask the setter for the f-puzzles link, or for a SudokuPad one that has `fpuzzles` in it";
        (!id.is_empty()).then(|| by_prefix(id).unwrap_or(Content::Short(how)))
    } else if host.ends_with("f-puzzles.com") && parameter("id").is_some() || SHORTENERS.contains(&host) {
        Some(Content::Short("open it, and copy the long f-puzzles link, which has `?load=` in it"))
    } else {
        let site = UNREAD_SITES.iter().find(|(site, _)| place.contains(site) && address.contains('='))?;
        Some(Content::Unread(site.1))
    }
}

/// What a SudokuPad id holds, unless it is a short one.
fn by_prefix(id: &str) -> Option<Content<'_>> {
    let data = id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")).map(Content::FPuzzles);
    let is_own = ["scl", "ctc", "scf"].iter().any(|prefix| id.starts_with(prefix));
    data.or(is_own.then_some(Content::Unread("SudokuPad"))).filter(|_| id.len() > 20)
}

fn unpack(mut data: Vec<u8>) -> Outcome {
    data.retain(|byte| !b"\r\n".contains(byte));
    let parsed =
        |text: String| json::parse(&text).filter(|node| node.is_nested()).map(|node| fpuzzles::read(&node));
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
