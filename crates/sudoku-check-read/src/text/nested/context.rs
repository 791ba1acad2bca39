//! What a file's sound objects have shown, by which its damaged ones are known.

use super::pairing::lacks_key;
use super::value::{Item, Value};
use crate::columns::is_flag_or_count;
use crate::findings::Findings;
use crate::names::{Meaning, Role};
use crate::text::plain::Keys;
use crate::{Record, field};

/// How many objects are remembered until the first puzzle shows whether they should have held one.
const MOST_BOARDLESS: usize = 4096;

/// A record has no more keys than this.
const MOST_KEYS: usize = 64;

/// Where an object stands: its depth, and the key of the list that holds it. Records of one kind share this.
pub(super) type Place = (usize, Option<String>);

#[derive(Default)]
pub(super) struct Context {
    /// The place of the object that is being reduced.
    pub place: Place,
    /// Whether there has been a `{}`, which is how f-puzzles writes a blank.
    pub has_empty_object: bool,
    /// The last kind of list that was a puzzle and its answer: its place, its length and their positions.
    pub pair_list: Option<(Place, usize, [usize; 2])>,
    /// The last kind of object that had one puzzle.
    usual: Option<Usual>,
    /// The last kind of object whose puzzle had an answer: its place and those two keys.
    pair: Option<(Place, String, String)>,
    boardless: Vec<Boardless>,
}

struct Usual {
    place: Place,
    keys: Vec<String>,
    puzzle_key: String,
}

/// An object with no board, as its keys and the start of each value.
struct Boardless {
    place: Place,
    line: Option<u64>,
    members: Vec<(String, String)>,
}

impl Context {
    /// Only what it knows of answers, for a second reading from the start.
    pub fn into_foresight(self) -> Self {
        Self { pair: self.pair, pair_list: self.pair_list, ..Self::default() }
    }

    /// Notes an object whose one puzzle is under `key`. Returns the earlier objects that lack theirs.
    pub fn note_puzzle<'a>(&mut self, keys: impl Iterator<Item = &'a str>, key: &str) -> Vec<Record> {
        if self.usual.as_ref().is_some_and(|usual| usual.puzzle_key == key && usual.place == self.place) {
            return Vec::new();
        }
        let keys = keys.take(MOST_KEYS).map(String::from).collect();
        let usual = self.usual.insert(Usual { place: self.place.clone(), keys, puzzle_key: key.into() });
        // An object before the first record may be a heading, unless it has just the keys of one.
        let is_alike = |earlier: &Boardless| usual.shared_keys(earlier) + 1 >= usual.keys.len().max(2);
        let is_heading = |earlier: &Boardless| earlier.members.len() == 1 && usual.keys.len() > 1;
        let earlier = self.boardless.drain(..).filter(|earlier| is_alike(earlier) && !is_heading(earlier));
        earlier.filter_map(|earlier| usual.damaged(&earlier)).collect()
    }

    pub fn note_answer(&mut self, puzzle_key: &str, answer_key: &str) {
        if self.pair_keys() != Some((puzzle_key, answer_key)) {
            self.pair = Some((self.place.clone(), puzzle_key.into(), answer_key.into()));
        }
    }

    /// The keys of the puzzle and of the answer, if objects in this place have had both.
    pub fn pair_keys(&self) -> Option<(&str, &str)> {
        let (place, puzzle, answer) = self.pair.as_ref()?;
        (*place == self.place).then_some((puzzle, answer))
    }

    /// The keys of the puzzle and of the answer that an outermost object is expected to have.
    pub fn outermost_keys(&self) -> Option<Keys> {
        let usual = self.usual.as_ref().filter(|usual| usual.place.0 == 0)?;
        let pair = self.pair.as_ref().filter(|(place, ..)| *place == usual.place);
        Some((usual.puzzle_key.clone(), pair.map(|(.., answer)| answer.clone())))
    }

    /// What an object with no board is: a damaged record, where its neighbours hold one.
    pub fn without_board(&mut self, items: Vec<Item>, findings: &Findings) -> Value {
        let member = |item: Item| (item.name().to_owned(), item.value.into_text().chars().take(64).collect());
        let members = items.into_iter().take(MOST_KEYS).map(member).collect();
        let object = Boardless { place: self.place.clone(), line: findings.line, members };
        match &self.usual {
            Some(usual) => {
                return usual.damaged(&object).map_or(Value::Other, |one| Value::Boards(vec![one]));
            }
            None if self.boardless.len() < MOST_BOARDLESS => self.boardless.push(object),
            None => {}
        }
        Value::Other
    }

    /// Whether a member that holds no board should have held one.
    pub fn stands_for_board(&self, item: &Item) -> bool {
        let is_flag = match &item.value {
            Value::Text(text) => is_flag_or_count(text),
            Value::Cell(cell, _) => *cell != crate::cells::Token::Empty,
            _ => false,
        };
        let is_puzzle_key = self.usual.as_ref().is_some_and(|usual| usual.puzzle_key == item.name());
        !is_flag && (is_puzzle_key || Meaning::of(item.name()).promises_board)
    }
}

impl Usual {
    fn shared_keys(&self, object: &Boardless) -> usize {
        object.members.iter().filter(|(key, _)| self.keys.contains(key)).count()
    }

    /// The record that an object should have been, if it has the puzzle's key or stands among such records.
    fn damaged(&self, object: &Boardless) -> Option<Record> {
        let what = if Role::of(&self.puzzle_key) == Role::Answer { "value" } else { "puzzle" };
        let is_sibling = object.place == self.place && 2 * self.shared_keys(object) >= object.members.len();
        let why = match object.members.iter().find(|(key, _)| *key == self.puzzle_key) {
            Some((_, value)) if object.place.0 == self.place.0 => field::missing(what, value),
            _ if is_sibling => lacks_key(&self.puzzle_key),
            _ => return None,
        };
        Some(Record::new(object.line, Err(why)))
    }
}
