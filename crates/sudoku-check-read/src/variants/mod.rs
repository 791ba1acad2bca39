//! Puzzles with rules beyond rows, columns and boxes, in the notations that setters share.
//!
//! Each format fills in a `Draft`, and the core validates its rules. A rule that is not understood is never
//! dropped: a typed one is refused by name, and prose or a drawing that may be one is listed as unchecked.

mod cages;
mod compact;
mod draft;
mod fpuzzles;
mod iss;
mod layout;
mod link;
mod lz;
mod maker;
mod names;
mod own;
mod sudokupad;
#[cfg(test)]
mod tests;

pub(crate) use cages::Cages;
pub(crate) use draft::{Failure, Outcome, Puzzle, empty_board, malformed, refused, with_rules};
pub(crate) use layout::{has_patches, is_layout, is_layout_key, is_named_layout, regions_of};
pub(crate) use link::find_link;
pub use names::rule_names;
pub(crate) use own::{given_extra, named_rules, rules_of, unchecked_of};

use crate::syntax::value::Node;
use crate::words::roles::{Adds, Meaning};

/// The puzzle that is a whole line, field or string, or `None` if that is in no variant notation.
pub(crate) fn in_text(text: &str) -> Option<Outcome> {
    let text = text.trim();
    if iss::is_text(text) {
        return Some(iss::read(text));
    } else if let Some((body, has_diagonals)) = compact::long_body(text) {
        return Some(compact::long_killer(body, has_diagonals));
    }
    link::read(text)
        .or_else(|| compact::short_killer(text))
        .or_else(|| compact::pencil_marks(text))
        .or_else(|| layout::read(text))
}

/// Whether a text is rules in the notation of ISS that may be meant for a board before them.
pub(crate) fn is_bare_rules(text: &str) -> bool {
    iss::is_text(text.trim()) && !text.contains(".Shape~") && !text.contains(".~")
}

/// Whether the value under this key is read as rules or listed as unchecked, whatever it looks like.
pub(crate) fn is_rules_key(key: &str) -> bool {
    Meaning::of(key).adds == Adds::Rules || Cages::is_key(key)
}

/// Whether [`in_object`] takes this value, so that nothing else may rewrite it.
pub(crate) fn is_object(node: &Node) -> bool {
    fpuzzles::is_puzzle(node) || maker::is_puzzle(node) || compact::is_cage_list(node)
}

/// The puzzle that an object of f-puzzles or Sudoku Maker holds, or `None` for any other value.
pub(crate) fn in_object(node: &Node) -> Option<Outcome> {
    if compact::is_cage_list(node) {
        let form = r#"{"board":…,"rules":[{"rule":"killer","cells":["r1c1","r1c2"],"value":3},…]}"#;
        return Some(Err(draft::refused(format!(
            "killer cages are not read in this form; write them as {form}"
        ))));
    }
    if let Some((_, why)) = is_object(node).then(|| node.fault())? {
        return Some(Err(draft::malformed(why)));
    }
    Some(if maker::is_puzzle(node) { maker::read(node) } else { fpuzzles::read(node) })
}

/// A puzzle that may go on in the next lines. Those that it takes are joined for [`in_text`], which has the last word.
pub(crate) enum Wrapped {
    Iss,
    Link,
    /// A killer, with the number of cells so far.
    LongKiller(usize),
    ShortKiller(usize),
}

impl Wrapped {
    pub fn opened_by(line: &str) -> Option<Self> {
        let line = line.trim();
        if iss::is_opening(line) {
            Some(Self::Iss)
        } else if link::is_opening(line) {
            Some(Self::Link)
        } else if let Some((body, _)) = compact::long_body(line) {
            Some(Self::LongKiller(body.matches(':').count()))
        } else {
            (line.len() >= 9 && compact::has_pointers(line, 2) && line.contains(['<', '>']))
                .then(|| Self::ShortKiller(compact::symbols(line).count()))
        }
    }

    /// Whether the next line is part of the puzzle.
    pub fn takes(&mut self, line: &str) -> bool {
        let line = line.trim();
        let (cells, more) = match self {
            Self::Iss => return iss::is_continuation(line),
            Self::Link => return link::is_continuation(line),
            Self::LongKiller(cells) if line.bytes().all(|byte| matches!(byte, b'0'..=b':' | b' ')) => {
                (cells, line.matches(':').count())
            }
            Self::ShortKiller(cells) if compact::has_pointers(line, 0) => {
                (cells, compact::symbols(line).count())
            }
            _ => return false,
        };
        *cells += more;
        more > 0 && *cells <= compact::CELLS
    }
}
