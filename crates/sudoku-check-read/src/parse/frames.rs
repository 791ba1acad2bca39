//! Lists and objects that are too long to be taken as one piece.
//!
//! A *frame* is one that is open. It holds its members, to be paired as a whole when it closes, until they show that
//! it is a long list of boards or rows. From then on it *streams*: each member is paired as it comes.

use super::flow::Flow;
use crate::pair::columns::Naming;
use crate::problem::{Problem, Setting};
use crate::sight::evidence::Stretch;
use crate::sight::{Seen, Sighting, Weight, lists, may_hold_board, tidy};
use crate::syntax::value::{Member, Node, Value};
use crate::syntax::{self, DEEPEST, Halt, LONGEST, Piece, json};
use crate::words::roles::{self, Adds, Label, Meaning, Role};

/// More items than this are not one board's rows, and more than the second are not one board's cells.
const MOST_ROWS: usize = 27;
const MOST_CELLS: usize = 700;

/// A list of more items than this cannot wait, which bounds the memory for short ones.
const MOST_WAITING: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Frames {
    open: Vec<Frame>,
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

    /// Whether the next member will be paired as it comes.
    pub fn is_streaming(&self) -> bool {
        self.open.last().is_none_or(|frame| frame.streams_boards.is_some() && frame.held.is_empty())
    }

    /// Whether both would pair the members of their innermost frame alike.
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
        Self { open: self.open.iter().map(outline).collect() }
    }

    pub fn take(&mut self, flow: &mut Flow<'_>, piece: Piece<'_>, length: usize) -> Result<(), Halt> {
        match piece {
            Piece::Member(mut member) => {
                tidy::tidy_key(&mut member);
                tidy::tidy(&mut member.1, &member.0);
                self.add(flow, member, length);
            }
            Piece::Open(..) if self.open.len() == DEEPEST => return Err(syntax::too_deep()),
            Piece::Open((key, node), note) => {
                let place = self.open.last().map_or(String::new(), |outer| {
                    roles::joined(&outer.place, &key) + if key.is_empty() { "[]" } else { "" }
                });
                let (line, held) = (
                    node.line,
                    if let Value::Object(members) = node.into_owned().value { members } else { Vec::new() },
                );
                self.open.push(Frame { key: key.into(), place, line, note, held, ..Frame::default() });
            }
            Piece::Close(fault) => self.close(flow, fault),
            Piece::Nothing => {}
        }
        Ok(())
    }

    /// Pairs what the frames hold, as the file ends.
    pub fn abandon(&mut self, flow: &mut Flow<'_>) {
        while !self.open.is_empty() {
            self.close(flow, None);
        }
    }

    fn close(&mut self, flow: &mut Flow<'_>, fault: Option<Node<'_>>) {
        let Some(mut frame) = self.open.pop() else { return };
        let has_boards = |role: Role| {
            let holds = |(key, node): &Member<'_>| Role::of(key) == role && may_hold_board(node);
            frame.streamed.contains(&role) || frame.held.iter().any(holds)
        };
        if frame.streamed.iter().any(|&role| role != Role::Unknown)
            && has_boards(Role::Puzzle)
            && has_boards(Role::Answer)
        {
            let limit =
                format!("one is past the limit of {} MiB, or is a long list of objects", LONGEST >> 20);
            let problem = Problem::new(format!("the puzzles and answers here cannot be paired, as {limit}"))
                .advise("put each answer beside its puzzle")
                .suggest("or put them in a file for {}", &[(Setting::Answers, None)]);
            flow.account().loose_end(frame.line, problem);
        }
        // An f-puzzles object keeps its rules in lists, under too many names to know.
        if !frame.streamed.is_empty()
            && json::F_PUZZLES_KEYS.iter().all(|name| frame.held.iter().any(|(key, _)| key == name))
        {
            refuse_long_rules(flow, frame.line, Weight::Firm);
        }
        frame.held.extend(fault.map(|fault| ("".into(), Node { line: frame.line, ..fault.into_owned() })));
        if frame.streams_boards.is_some() {
            return frame.end_row(flow);
        }
        let value = match frame.held.iter().all(|(key, _)| key.is_empty()) {
            true => Value::List(frame.held.into_iter().map(|(_, node)| node).collect()),
            false => Value::Object(frame.held),
        };
        let mut node = Node::new(frame.line, value);
        tidy::tidy(&mut node, &frame.key);
        self.add(flow, (frame.key.into(), node), frame.held_bytes);
    }

    fn add(&mut self, flow: &mut Flow<'_>, (key, mut node): Member<'_>, length: usize) {
        let is_outermost = self.open.len() == 1;
        let is_board = |(_, node): &Member<'_>| may_hold_board(node) && node.children().count() <= 81;
        let is_in_row = self
            .open
            .iter()
            .rev()
            .nth(1)
            .is_some_and(|outer| outer.held.iter().take(MOST_ROWS).any(is_board));
        let Some(frame) = self.open.last_mut() else { return flow.document(&node, "", Naming::Keys) };
        if frame.streams_boards.is_some() {
            return frame.stream(flow, (key, node));
        }
        // Lists of puzzles, of answers and of layouts wait to be paired.
        let role = if is_outermost { Role::Unknown } else { Role::of(&frame.key) };
        let (is_object, is_line) =
            (!node.members().is_empty(), node.text().is_some_and(|text| text.ends_with('\n')));
        let is_layout = frame.key == "regions" && node.text().is_some();
        let waits = (role == Role::Answer
            || role == Role::Puzzle && !is_object
            || is_line
            || is_layout
            || is_in_row && !is_object)
            && (frame.held.len() < MOST_WAITING);
        let holds_board = may_hold_board(&node) && tidy::speaker(&node).is_none();
        let is_repeat = frame
            .held
            .last()
            .is_some_and(|(last, _)| is_object && roles::stem(last) == roles::stem(&key) || *last == key);
        let is_long = frame.held.len() > MOST_CELLS
            || holds_board && (key.is_empty() && is_object || is_repeat && frame.held.len() > MOST_ROWS);
        if waits
            && frame.held.len() > MOST_ROWS
            && let Some(record) = flow.profile.sight().list(&node).and_then(|sighting| sighting.claim())
        {
            node.value = Value::Board(Box::new(record.board));
        }
        frame.held.push((key.into_owned().into(), node.into_owned()));
        frame.held_bytes += length;
        let has_list = frame.held.len() < MOST_ROWS && length >= LONGEST / 4;
        if is_long && !waits || frame.held_bytes > if has_list { 2 * LONGEST + (1 << 20) } else { LONGEST } {
            self.start_streaming(flow, holds_board && !is_object);
        }
    }

    fn start_streaming(&mut self, flow: &mut Flow<'_>, are_boards: bool) {
        // What came earlier goes first. A row's own boards wait, as it may have a long list in it.
        for depth in 1..self.open.len() {
            let (key, line) = (self.open[depth].key.clone(), self.open[depth].line);
            let Meaning { role, adds, .. } = Meaning::of(&key);
            if matches!(adds, Adds::Rules | Adds::Drawing) {
                refuse_long_rules(flow, line, Weight::Near);
            }
            flow.sequence.title(line, if adds == Adds::Rule { &key } else { "" });
            let frame = &mut self.open[depth - 1];
            let is_earlier = |(key, node): &mut Member<'_>| {
                let is_list = Role::of(key) == Role::Unknown && node.items().iter().any(may_hold_board);
                key.is_empty() || is_list || !may_hold_board(node) && !json::F_PUZZLES_KEYS.contains(&&**key)
            };
            for (key, node) in frame.held.extract_if(.., is_earlier) {
                match key.is_empty() {
                    true => flow.document(&node, &format!("{}[]", frame.place), Naming::Keys),
                    false => flow.document(
                        &Node::new(node.line, Value::Object(vec![(key, node)])),
                        &frame.place,
                        Naming::Keys,
                    ),
                }
            }
            frame.streamed.extend((!frame.streamed.contains(&role)).then_some(role));
        }
        let Some(frame) = self.open.last_mut() else { return };
        // Lists of cell indices have digits enough for boards too.
        let is_numbers = |(_, node): &Member<'_>| {
            lists::row_of_cells(node).is_some() && flow.profile.sight().list(node).is_none()
        };
        frame.streams_boards = Some(are_boards && !frame.held.iter().all(is_numbers));
        let mut stretch = Stretch::default();
        let mut cells = frame.held.iter().take(MOST_CELLS).filter(|(_, node)| lists::cell(node).is_some());
        flow.line(&Vec::from_iter(cells.find_map(|(_, node)| stretch.unclaimed(node.line, node.text()?))));
        std::mem::take(&mut frame.held).into_iter().for_each(|member| frame.stream(flow, member));
    }
}

fn refuse_long_rules(flow: &mut Flow<'_>, line: u64, weight: Weight) {
    let problem = Problem::new(
        "this list may hold variant rules, and is too long to be read with its puzzle",
    )
    .advise(format!("write each puzzle as a JSON object of less than {} MiB", json::LONGEST_PUZZLE >> 20));
    flow.line(&[Sighting::new(line, Seen::Refused(problem), weight)]);
}

impl Frame {
    fn stream(&mut self, flow: &mut Flow<'_>, (key, node): Member<'_>) {
        let are_boards = self.streams_boards == Some(true);
        if key.is_empty() && !are_boards && lists::cell(&node).is_some() && node.value != Value::Null {
            return;
        }
        let place = roles::joined(&self.place, &roles::stem(&key)) + "[]";
        if key.is_empty()
            || !node.members().is_empty()
            || node.value == Value::Null && flow.profile.table(&place).is_some()
        {
            self.end_row(flow);
            let is_answer = !node.is_nested()
                || lists::row_of_cells(&node).is_some()
                || node.items().iter().all(tidy::is_row) && node.members().is_empty();
            if is_answer && are_boards && Role::of(&self.place) == Role::Answer {
                flow.sequence.label(Label::Answers);
            }
            return flow
                .value(&key, &node, |pairing, item| pairing.item(item, &place, are_boards, are_boards));
        }
        // In `puzzle: ..., solution: ..., puzzle: ...`, a row goes on until one of its keys comes again.
        if self.held.len() > MOST_ROWS || self.held.iter().any(|(known, _)| *known == key) {
            self.end_row(flow);
        }
        self.held.push((key.into_owned().into(), node.into_owned()));
        let table = flow.profile.table(&self.place);
        if table.is_some_and(|table| table.roles.as_ref().is_none_or(|roles| roles.answers.is_empty())) {
            self.end_row(flow);
        }
    }

    fn end_row(&mut self, flow: &mut Flow<'_>) {
        if let Some(line) = self.held.first().map(|(_, node)| node.line) {
            flow.document(
                &Node::new(line, Value::Object(std::mem::take(&mut self.held))),
                &self.place,
                Naming::Keys,
            );
        }
    }
}
