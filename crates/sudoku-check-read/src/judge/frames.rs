//! Lists and objects that are too long to be taken as one piece.
//!
//! A *frame* is one that is open. It holds its members, to be judged as a whole when it closes, until they show that
//! it is a long list of boards or rows. From then on it *streams*: each member is judged as it comes.

use super::{Judge, may_hold_board, refusals, tidy, values};
use crate::grammar::{self, DEEPEST, Halt, LONGEST, Piece, Syntax};
use crate::names::{self, Meaning, Role, Variant};
use crate::record::Record;
use crate::value::{Member, Node, Value};

/// More items than this are not one board's rows, and more than the second are not one board's cells.
const MOST_ROWS: usize = 27;
const MOST_CELLS: usize = 700;

#[derive(Default)]
pub(crate) struct Frames {
    open: Vec<Frame>,
    /// The first record of the last list that streamed, which the next list may answer.
    first_streamed: Option<Record>,
}

#[derive(Default)]
struct Frame {
    key: String,
    place: String,
    line: u64,
    /// The grammar's own note on it.
    note: usize,
    held: Vec<Member<'static>>,
    held_bytes: usize,
    /// `Some` once it streams, with whether its items are boards, so that any other item is a damaged one.
    streams_boards: Option<bool>,
    /// The roles of the keys under which a list has streamed.
    streamed: Vec<Role>,
}

impl Frames {
    /// The note of the innermost frame, if one is open.
    pub fn note(&self) -> Option<usize> {
        self.open.last().map(|frame| frame.note)
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Whether the next member will be judged as it comes.
    pub fn is_streaming(&self) -> bool {
        self.open.last().is_none_or(|frame| frame.streams_boards.is_some() && frame.held.is_empty())
    }

    /// Whether both would judge the members of their innermost frame alike.
    pub fn is_like(&self, other: &Self) -> bool {
        let state = |frames: &Self| {
            frames.open.last().map(|frame| (frames.open.len(), frame.note, frame.streams_boards))
        };
        state(self) == state(other)
            && self.open.last().map(|frame| &frame.place) == other.open.last().map(|frame| &frame.place)
    }

    /// The same frames without what they hold.
    pub fn outline(&self) -> Self {
        let outline = |&Frame { ref place, note, streams_boards, .. }| Frame {
            place: place.clone(),
            note,
            streams_boards,
            ..Frame::default()
        };
        Self { open: self.open.iter().map(outline).collect(), first_streamed: None }
    }

    pub fn take(&mut self, judge: &mut Judge<'_>, piece: Piece<'_>, length: usize) -> Result<(), Halt> {
        match piece {
            Piece::Member(mut member) => {
                judge.tidy_key(&mut member);
                judge.tidy(&mut member.1, &member.0);
                self.add(judge, member, length);
            }
            Piece::Open(..) if self.open.len() == DEEPEST => return Err(grammar::too_deep()),
            Piece::Open((key, node), note) => {
                let place = self.open.last().map_or(String::new(), |outer| {
                    names::joined(&outer.place, &key) + if key.is_empty() { "[]" } else { "" }
                });
                let (line, held) = (
                    node.line,
                    if let Value::Object(members) = node.into_owned().value { members } else { Vec::new() },
                );
                self.open.push(Frame { key: key.into(), place, line, note, held, ..Frame::default() });
            }
            Piece::Close(fault) => self.close(judge, fault),
            Piece::Nothing => {}
        }
        Ok(())
    }

    /// Judges what the frames hold, as the file ends.
    pub fn abandon(&mut self, judge: &mut Judge<'_>) {
        while !self.open.is_empty() {
            self.close(judge, None);
        }
    }

    fn close(&mut self, judge: &mut Judge<'_>, fault: Option<Node<'_>>) {
        let Some(mut frame) = self.open.pop() else { return };
        let has_list = |role: Role| {
            let is_list =
                |(key, node): &Member<'_>| Role::of(key) == role && node.items().iter().any(may_hold_board);
            frame.streamed.contains(&role) || frame.held.iter().any(is_list)
        };
        if frame.streamed.iter().any(|&role| role != Role::Unknown)
            && has_list(Role::Puzzle)
            && has_list(Role::Answer)
        {
            judge.refuse(
                frame.line,
                refusals::unpaired_lists(&format!(
                    "one is past the limit of {} MiB, or is a long list of objects",
                    LONGEST >> 20
                )),
            );
        }
        if !frame.streamed.is_empty() {
            judge.refuse_rules_around(&frame.held);
            // An f-puzzles object keeps its rules in lists, under too many names to know.
            if grammar::json::F_PUZZLES_KEYS.iter().all(|name| frame.held.iter().any(|(key, _)| key == name))
            {
                judge.refuse(frame.line, refusals::long_rules());
            }
        }
        frame.held.extend(fault.map(|fault| ("".into(), Node { line: frame.line, ..fault.into_owned() })));
        if frame.streams_boards.is_some() {
            return frame.end_row(judge);
        }
        let value = match frame.held.iter().all(|(key, _)| key.is_empty()) {
            true => Value::List(frame.held.into_iter().map(|(_, node)| node).collect()),
            false => Value::Object(frame.held),
        };
        let mut node = Node::new(frame.line, value);
        judge.tidy(&mut node, &frame.key);
        self.add(judge, (frame.key.into(), node), frame.held_bytes);
    }

    fn add(&mut self, judge: &mut Judge<'_>, (key, mut node): Member<'_>, length: usize) {
        let is_outermost = self.open.len() == 1;
        let Some(frame) = self.open.last_mut() else {
            // The keys above a long TOML document's sections are a piece of their own.
            if judge.profile.syntax == Syntax::Toml && judge.profile.side.is_some() && !may_hold_board(&node)
            {
                judge.refuse_rules_around(node.members());
            }
            return judge.value(&node, "", true);
        };
        if frame.streams_boards.is_some() {
            return frame.stream(judge, (key, node));
        }
        // Lists of puzzles, of answers and of layouts wait to be paired.
        let role = if is_outermost { Role::Unknown } else { Role::of(&frame.key) };
        let (is_object, is_line) =
            (!node.members().is_empty(), node.text().is_some_and(|text| text.ends_with('\n')));
        let is_layout = frame.key == "regions" && node.text().is_some();
        let waits = role == Role::Answer || role == Role::Puzzle && !is_object || is_line || is_layout;
        let holds_board = may_hold_board(&node) && tidy::speaker(&node).is_none();
        let is_repeat = frame
            .held
            .last()
            .is_some_and(|(last, _)| is_object && names::stem(last) == names::stem(&key) || *last == key);
        let is_long = frame.held.len() > MOST_CELLS
            || holds_board && (key.is_empty() && is_object || is_repeat && frame.held.len() > MOST_ROWS);
        if waits
            && frame.held.len() > MOST_ROWS
            && let Some(board) = judge.board_of(&node)
        {
            node.value = Value::Board(Box::new(board));
        }
        frame.held.push((key.into_owned().into(), node.into_owned()));
        frame.held_bytes += length;
        let has_list = frame.held.len() < MOST_ROWS && length >= LONGEST / 4;
        if is_long && !waits || frame.held_bytes > if has_list { 2 * LONGEST + (1 << 20) } else { LONGEST } {
            self.start_streaming(judge, holds_board && !is_object);
        }
    }

    fn start_streaming(&mut self, judge: &mut Judge<'_>, are_boards: bool) {
        // Earlier boards go first. The rest of an outer object waits, as it may be a row with a long list in it.
        for depth in 1..self.open.len() {
            let Frame { key, line, .. } = &self.open[depth];
            let Meaning { role, variant, hints_at_variant, .. } = Meaning::of(key);
            if !matches!(variant, Variant::Never | Variant::IfNamed) {
                judge.refuse(*line, refusals::long_rules());
            } else if hints_at_variant {
                judge.warn_of_variant(*line, key);
            }
            let frame = &mut self.open[depth - 1];
            let is_earlier = |(key, node): &mut Member<'_>| {
                key.is_empty() || Role::of(key) == Role::Unknown && node.items().iter().any(may_hold_board)
            };
            for (key, node) in frame.held.extract_if(.., is_earlier) {
                judge.value(
                    &node,
                    &(names::joined(&frame.place, &key) + if key.is_empty() { "[]" } else { "" }),
                    key.is_empty(),
                );
            }
            if !frame.streamed.contains(&role) {
                frame.streamed.push(role);
            }
        }
        let Some(frame) = self.open.last_mut() else { return };
        // Lists of cell indices have digits enough for boards too.
        let is_numbers =
            |(_, node): &Member<'_>| values::row_of_cells(node).is_some() && judge.board_of(node).is_none();
        frame.streams_boards = Some(are_boards && !frame.held.iter().all(is_numbers));
        if let Some(cells) = frame.held.iter().map(|(_, node)| values::cell(node)).collect::<Option<Vec<_>>>()
        {
            judge.audit_cells(frame.line, &cells);
        }
        let before = judge.found.len();
        std::mem::take(&mut frame.held).into_iter().for_each(|member| frame.stream(judge, member));
        let Some(first) = judge.found.get(before).cloned() else { return };
        let is_partner =
            |earlier: &Record| earlier.is_answered_by(&first) || earlier.is_full() != first.is_full();
        if first.answer.is_none() && self.first_streamed.as_ref().is_some_and(is_partner) {
            judge.warn_of_answers(frame.line);
        }
        self.first_streamed = Some(first);
    }
}

impl Frame {
    fn stream(&mut self, judge: &mut Judge<'_>, (key, node): Member<'_>) {
        let place = names::joined(&self.place, &names::stem(&key)) + "[]";
        if key.is_empty()
            || !node.members().is_empty()
            || node.value == Value::Null && judge.profile.table(&place).is_some()
        {
            self.end_row(judge);
            judge.key(node.line, &key, &node);
            let before = judge.found.len();
            judge.item(&node, &place);
            if judge.found.len() == before && self.streams_boards == Some(true) {
                judge.found.extend(judge.missing_item(&node, true));
            }
            return;
        }
        // In `puzzle: ..., solution: ..., puzzle: ...`, a row goes on until one of its keys comes again.
        if self.held.len() > MOST_ROWS || self.held.iter().any(|(known, _)| *known == key) {
            self.end_row(judge);
        }
        self.held.push((key.into_owned().into(), node.into_owned()));
        if judge
            .profile
            .table(&self.place)
            .is_some_and(|table| table.roles.as_ref().is_none_or(|roles| roles.answer.is_none()))
        {
            self.end_row(judge);
        }
    }

    fn end_row(&mut self, judge: &mut Judge<'_>) {
        let Some(line) = self.held.first().map(|(_, node)| node.line) else { return };
        let row = Node::new(line, Value::Object(std::mem::take(&mut self.held)));
        if !row.children().any(may_hold_board) {
            judge.refuse_rules_around(row.members());
        }
        judge.value(&row, &self.place, false);
    }
}
