//! A *field* is a value of a row, with its dotted path. This finds a row's fields, and says what each shows.

use std::borrow::Cow;
use std::sync::Arc;

use crate::cells::Doubt;
use crate::record::{Record, id_in};
use crate::sight::{Sighted, Sighting, Weight};
use crate::syntax::value::{Node, Value, number_text};
use crate::variants;
use crate::words::is_one_of;
use crate::words::roles::{self, Adds, Meaning, Role};

#[derive(Clone)]
pub(super) struct Field<'s, 'n> {
    pub path: Cow<'s, str>,
    pub value: &'s Sighted<'n>,
}

/// Adds an object's values, and those of the objects in it. One that is a row of its own, as in
/// `{"a": {"grid": ...}, "b": {"grid": ...}}`, stays whole.
pub(super) fn flatten<'s, 'n>(members: &'s [Sighted<'n>], prefix: &str, fields: &mut Vec<Field<'s, 'n>>) {
    let holders = || members.iter().filter(|member| member.is_object() && member.has_board());
    let are_alike = |(first, second): (&Sighted<'_>, &Sighted<'_>)| {
        let has_puzzle =
            |value: &Sighted<'_>| value.has(&|sighting| sighting.board().is_some_and(Record::is_puzzle));
        let is_shared = |one: &Sighted<'_>| {
            has_puzzle(one) && second.children.iter().any(|other| other.key == one.key && has_puzzle(other))
        };
        roles::stem(first.key) == roles::stem(second.key)
            || Role::of(second.key) != Role::Answer && first.children.iter().take(64).any(is_shared)
    };
    let is_several = members.iter().filter(|member| member.is_object()).nth(1).is_some();
    let are_rows = is_several && holders().zip(holders().skip(1)).take(8).any(are_alike);
    for member in members {
        let path =
            if prefix.is_empty() { Cow::from(member.key) } else { roles::joined(prefix, member.key).into() };
        // An object with no key is an item of a list in which the next one lost its `{`.
        match member.is_object()
            && !are_rows
            && !member.key.is_empty()
            && Meaning::of(member.key).adds == Adds::Nothing
        {
            true => flatten(&member.children, &path, fields),
            false => fields.push(Field { path, value: member }),
        }
    }
}

pub(super) fn find<'f, 's, 'n>(fields: &'f [Field<'s, 'n>], path: &str) -> Option<&'f Field<'s, 'n>> {
    fields.iter().find(|field| field.path == path)
}

/// The board that a leaf is about. A prompt may show examples too: its puzzle is the last board with blanks.
pub(super) fn subject<'s>(leaf: &'s Sighted<'_>) -> Option<&'s Sighting> {
    let rank = |sighting: &&Sighting| {
        let record = sighting.board();
        let is_empty = record
            .and_then(|record| record.board().ok())
            .is_some_and(|board| board.givens().next().is_none());
        (sighting.weight > Weight::Faint && !is_empty, record.is_some_and(Record::is_puzzle))
    };
    leaf.boards().max_by_key(rank)
}

/// Whether a value is a text with words around its boards.
pub(super) fn is_prose(value: &Sighted<'_>) -> bool {
    let is_word = |word: &str| {
        word.len() > 1 && word.trim_end_matches(['.', ',', ':']).chars().all(char::is_alphabetic)
    };
    value.node.text().is_some_and(|text| text.contains([' ', '\n']) && text.split_whitespace().any(is_word))
}

/// Whether a value is a verdict or a count, as under `answer` in a test of validity or under `solutions`.
pub(super) fn is_flag(node: &Node<'_>) -> bool {
    const FLAGS: &str = "true false yes no valid invalid unique multiple solvable unsolvable";
    match &node.value {
        Value::Text(text) if text.len() < 12 => {
            is_one_of(text.trim().trim_end_matches('.'), FLAGS)
                || text.trim().parse().is_ok_and(f64::is_finite)
        }
        Value::Number(number) => number.is_finite(),
        Value::List(items) => {
            !items.is_empty() && ![16, 36, 81].contains(&items.len()) && items.iter().all(is_flag)
        }
        _ => false,
    }
}

impl<'s, 'n> Field<'s, 'n> {
    pub fn meaning(&self) -> Meaning {
        Meaning::of(&self.path)
    }

    pub fn id(&self) -> Option<Arc<str>> {
        match self.value.node.value {
            Value::Number(number) => id_in(&number_text(number)).map(Arc::from),
            _ => id_in(self.value.node.text()?).map(Arc::from),
        }
    }

    /// Its leaf, which may be the only item of a list.
    pub fn leaf(&self) -> Option<&'s Sighted<'n>> {
        match &self.value.children[..] {
            [] => Some(self.value),
            [only] if only.is_leaf() && !self.value.is_object() => Some(only),
            _ => None,
        }
    }

    pub fn is_layout(&self) -> bool {
        let (node, Meaning { role, promises_board, .. }) = (self.value.node, self.meaning());
        variants::is_named_layout(&self.path, node)
            || node.text().is_some_and(|text| {
                role != Role::Answer && !promises_board && variants::is_layout(text)
                    || variants::is_layout_key(&self.path) && self.value.has_board()
            })
    }

    /// Whether it holds puzzles of its own, rather than answers to the row's.
    pub fn has_rows(&self, puzzle: Option<&Record>) -> bool {
        fn has_named_puzzle(value: &Sighted<'_>) -> bool {
            let is_named = |child: &Sighted<'_>| {
                Meaning::of(child.key).is_puzzle() && child.is_leaf() && !is_prose(child)
            };
            value.children.iter().any(|child| is_named(child) && child.has_board() || has_named_puzzle(child))
        }
        let is_other = |sighting: &Sighting| {
            let is_other = |other| {
                puzzle.is_none_or(|puzzle| puzzle.is_stranger_to(other) || puzzle.is_repeated_by(other))
            };
            sighting.board().is_some_and(is_other)
        };
        let count = |is_it: &dyn Fn(&Sighted<'_>) -> bool| {
            self.value.children.iter().filter(|item| is_it(item)).count()
        };
        let are_others = || 2 * count(&|item| item.has(&is_other)) >= count(&|item| item.has_board()).max(1);
        let may_be_rows = || matches!(self.meaning().role, Role::Puzzle | Role::Unknown);
        self.leaf().is_none() && (has_named_puzzle(self.value) || may_be_rows() && are_others())
    }

    /// Whether it shows an answer to the puzzle in that field: under an answer's name any board, and else a full one.
    pub fn has_answer(&self, beside: &Self, puzzle: &Record) -> bool {
        let is_full = |sighting: &Sighting| {
            let board = sighting.board().and_then(|record| record.board.as_ref().ok());
            sighting.weight > Weight::Faint
                && board
                    .is_some_and(|written| written.board.is_full() && written.doubt != Some(Doubt::Layout))
        };
        // In `{"p1": ..., "p2": ...}` both are puzzles, even if one is full.
        let is_twin = || {
            !self.path.starts_with('#')
                && roles::stem(&self.path) == roles::stem(&beside.path)
                && self.path != beside.path
        };
        let keeps_givens =
            |sighting: &Sighting| sighting.board().is_some_and(|other| puzzle.is_answered_by(other));
        match self.meaning() {
            Meaning { role: Role::Working, .. } | Meaning { adds: Adds::Rule | Adds::Rules, .. } => false,
            Meaning { role: Role::Answer, .. } => {
                (puzzle.is_puzzle() || beside.meaning().role != Role::Answer) && self.value.has_board()
            }
            Meaning { role: Role::Puzzle, is_vague: false, .. } if is_prose(self.value) => false,
            _ => {
                puzzle.is_puzzle()
                    && (self.value.has(&is_full) && (!is_twin() || self.value.has(&keeps_givens))
                        || is_prose(self.value) && self.value.has(&keeps_givens))
            }
        }
    }
}
