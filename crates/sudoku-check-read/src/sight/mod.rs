//! Finds what a text or a value shows, and decides nothing. Every function here is pure, and writes no ledger.
//!
//! ```text
//! lines ---> words, cells, grids -----------------> sightings
//!   |                                                  ^
//!   +-----> literals -> tidy -> tree -> lists, texts --+
//!                                                | a text is read again as lines
//! ```
//!
//! A text inside a value, such as a prompt or a reply, is *quoted*. Prose is usual there, so scraps are not sighted.

mod cells;
pub(crate) mod evidence;
pub(crate) mod grid;
mod grids;
pub(crate) mod likeness;
mod lines;
pub(crate) mod lists;
mod literals;
pub(crate) mod refusals;
mod reply;
mod sighting;
mod texts;
pub(crate) mod tidy;
mod tree;
mod weight;
mod words;

pub(crate) use grids::digits_in;
pub(crate) use lines::{Lines, Page, Part};
pub(crate) use sighting::{Excuse, Seen, Sighting};
pub(crate) use texts::missing_value;
pub(crate) use tree::Sighted;
pub(crate) use weight::Weight;

use crate::cells::Expected;
use crate::options::Options;
use crate::syntax::value::{Node, Value};
use crate::words::roles::Label;
use crate::words::rules;

/// How a file writes its boards, as its head shows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Habits {
    /// The number of cells in most packed boards.
    pub cells: Option<usize>,
    /// The side of most boards, if there are any.
    pub side: Option<usize>,
    /// If most lines from some point on are boards: that line, and how many words stand before each board.
    pub body: Option<(u64, usize)>,
    /// Whether empty lines say nothing, as in a table or where one follows every line of text.
    pub is_double_spaced: bool,
    /// What stands between each puzzle and its answer, such as `:1:`.
    pub joint: Option<String>,
    /// Whether the answers stand before their puzzles, if several lines have shown it.
    pub is_answer_first: Option<bool>,
    /// Whether a number that counts the lines stands before each board's separate cells.
    pub has_index: bool,
    pub counts_from_zero: bool,
    /// The most boards in one of the first records with no rules: 2 if it has an answer.
    pub classic_boards: usize,
    /// Whether this is a file of answers, where a line with no board is a missing answer.
    pub holds_answers: bool,
}

/// What is known of the boards that are looked for.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub options: &'a Options,
    pub habits: &'a Habits,
    pub expected: Expected<'a>,
    /// How many texts this one is quoted in.
    pub quotes: u8,
}

/// Whether a field with this text shows nothing. The fast paths ask this of every field that they pass over.
pub(crate) fn is_harmless(text: &[u8]) -> bool {
    !likeness::may_hold_board(text)
        && str::from_utf8(text).is_ok_and(|text| {
            rules::in_label("", text).is_empty()
                && !Label::of_text(text).follows_puzzle()
                && !likeness::is_lone_row(text)
        })
}

/// The cheap test for a value: whether it may be or hold a board.
pub(crate) fn may_hold_board(node: &Node<'_>) -> bool {
    match &node.value {
        Value::Text(text) => likeness::may_hold_board(text.as_bytes()) || refusals::is_rounded_board(text),
        Value::List(items) if items.len() >= 16 => true,
        Value::List(items)
            if items.len() >= 4 && (items[1].items().len() >= 4 || tidy::is_row(&items[1])) =>
        {
            true
        }
        Value::Board(_) => true,
        _ => node.children().any(may_hold_board),
    }
}
