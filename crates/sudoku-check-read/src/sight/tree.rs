//! A value with its sightings. A *leaf* is a text, or a list that is a board; any other value has *children*.
//!
//! A leaf's text is sighted on first use, so a reply that is claimed whole as an answer is read only once.

use std::cell::{Cell, OnceCell};

use super::grids::Stated;
use super::lists::cell;
use super::weight::Weight;
use super::{Excuse, Seen, Sight, Sighting, tidy};
use crate::cells::Expected;
use crate::syntax::value::{Node, Value};
use crate::variants;
use crate::words::roles::is_rules;

pub(crate) struct Sighted<'n> {
    /// Its key in the object around it, if there is one.
    pub key: &'n str,
    pub node: &'n Node<'n>,
    pub children: Vec<Self>,
    pub sight: Sight<'n>,
    sightings: OnceCell<Vec<Sighting>>,
    is_settled: Cell<bool>,
}

/// A longer list of numbers is no row such as `[id, level, ...]`, and its items need no look of their own.
const LONGEST_TUPLE: usize = 14;

impl<'n> Sighted<'n> {
    /// The value must be [tidy](tidy::tidy).
    pub fn of(key: &'n str, node: &'n Node<'n>, mut sight: Sight<'n>) -> Self {
        let (items, mut children) = (node.items(), Vec::new());
        let sightings = match &node.value {
            Value::Text(_) => None,
            _ if node.is_nested() && variants::is_rules_key(key) => Some(Vec::new()),
            Value::Fault(why) => {
                Some(vec![Sighting::new(node.line, Seen::Damage((**why).into()), Weight::Near).with_cells(0)])
            }
            Value::Object(_) if variants::is_object(node) => variants::in_object(node)
                .map(|outcome| sight.variant(node.line, outcome, usize::from(u16::MAX))),
            Value::Object(members) => {
                let is_layout = |key, node: &Node<'_>| {
                    variants::is_layout_key(key) && node.text().is_none_or(variants::is_layout)
                        || variants::is_named_layout(key, node)
                };
                let has_rules = members
                    .iter()
                    .any(|(key, node)| node.is_set() && (is_rules(key) || is_layout(key, node)));
                sight.expected =
                    Expected { has_rules: sight.expected.has_rules || has_rules, ..sight.expected };
                if tidy::is_own_record(node) {
                    sight = sight.exact(node);
                }
                let stated = Stated::by(node, sight.expected.shape);
                children.extend(members.iter().map(|(key, node)| {
                    match stated.as_ref().and_then(|stated| stated.sightings(node, sight)) {
                        None => Self::of(key, node, sight),
                        boards => Self::leaf(key, node, sight, boards),
                    }
                }));
                Some(Vec::new())
            }
            _ => Some(match sight.list(node) {
                Some(sighting) => vec![sighting],
                None if items.len() > LONGEST_TUPLE / 2 && items.iter().all(is_number) => {
                    Vec::from_iter(sight.numbers(node))
                }
                None => {
                    let is_digit = |item: &Node<'_>| {
                        item.text().is_some_and(|text| text.len() == 1) && cell(item).is_some()
                    };
                    for run in items.chunk_by(|one, next| is_digit(one) && is_digit(next)) {
                        match run.len() > LONGEST_TUPLE / 2 {
                            true => children.push(Self::leaf("", &run[0], sight, Some(vec![sight.run(run)]))),
                            false => children.extend(run.iter().map(|item| Self::of("", item, sight))),
                        }
                    }
                    Vec::new()
                }
            }),
        };
        Self { children, ..Self::leaf(key, node, sight, sightings) }
    }

    fn leaf(key: &'n str, node: &'n Node<'n>, sight: Sight<'n>, sightings: Option<Vec<Sighting>>) -> Self {
        let sightings = sightings.map(OnceCell::from).unwrap_or_default();
        Self { key, node, children: Vec::new(), sight, sightings, is_settled: Cell::new(false) }
    }

    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    pub fn is_object(&self) -> bool {
        !self.is_leaf() && matches!(self.node.value, Value::Object(_))
    }

    /// What a leaf shows.
    pub fn sightings(&self) -> &[Sighting] {
        self.sightings.get_or_init(|| self.sight.text(self.node.line, self.node.text().unwrap_or_default()))
    }

    /// Those of a leaf's sightings that are boards.
    pub fn boards(&self) -> impl DoubleEndedIterator<Item = &Sighting> + Clone {
        self.sightings().iter().filter(|sighting| sighting.board().is_some())
    }

    /// Whether any sighting in it, at any depth, is so.
    pub fn has(&self, is_it: &impl Fn(&Sighting) -> bool) -> bool {
        self.sightings().iter().any(is_it) || self.children.iter().any(|child| child.has(is_it))
    }

    pub fn has_board(&self) -> bool {
        self.has(&|sighting| sighting.board().is_some() && sighting.weight > Weight::Noise)
    }

    /// Whether it has a board that is more than a table of numbers.
    pub fn has_likely_board(&self) -> bool {
        self.has(&|sighting| sighting.board().is_some() && sighting.weight > Weight::Faint)
    }

    /// The whole value, for a record: as its answer, its rules or its layout.
    pub fn claim(&self) -> &'n Node<'n> {
        self.is_settled.set(true);
        self.node
    }

    /// Excuses all that it shows.
    pub fn excuse(&self, _: Excuse) {
        self.is_settled.set(true);
    }

    pub fn is_settled(&self) -> bool {
        self.is_settled.get()
    }

    /// Shows `see` each sighting that is neither claimed nor excused, with the key that it stands under.
    pub fn visit_open(&self, outer: &'n str, see: &mut impl FnMut(&'n str, &Sighting)) {
        if !self.is_settled() {
            let key = if self.key.is_empty() { outer } else { self.key };
            self.sightings()
                .iter()
                .filter(|sighting| !sighting.is_settled())
                .for_each(|sighting| see(key, sighting));
            self.children.iter().for_each(|child| child.visit_open(key, see));
        }
    }
}

fn is_number(item: &Node<'_>) -> bool {
    match &item.value {
        Value::Text(text) => {
            text.len() < 12 && text.bytes().all(|byte| byte.is_ascii_digit() || b".-".contains(&byte))
        }
        value => matches!(value, Value::Number(_) | Value::Entry(_)),
    }
}
