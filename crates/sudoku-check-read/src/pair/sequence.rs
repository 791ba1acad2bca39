//! What a record has to do with those around it in its file: the titles above it, and an answer that follows it.
//!
//! A board that follows a puzzle is its answer if it is labelled so, or if it is full and half of the file's such
//! grids keep their puzzle's givens.

use super::Entry;
use crate::SAMPLE;
use crate::problem::{Problem, Setting};
use crate::record::{Record, Unchecked, UncheckedKind};
use crate::words;
use crate::words::roles::Label;
use crate::words::rules::{self, Scope};

/// Which boards of a file answer the puzzle before them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Order {
    /// It has no puzzle that lacks an answer.
    #[default]
    NoPuzzles,
    /// None, as far as its head shows.
    Alone,
    /// A full grid follows each puzzle, and is not plainly its answer.
    Unsure,
    Labelled,
    Alternating,
}

fn lacks_answer(entry: &Entry) -> bool {
    entry.record.is_puzzle() && entry.record.answer.is_none() && !entry.label.follows_puzzle()
}

/// Whether a board keeps a puzzle's givens, and those are too many for that to be chance.
fn is_answer(puzzle: &Record, other: &Record) -> bool {
    puzzle.is_answered_by(other)
        && puzzle.board().is_ok_and(|board| board.givens().count() >= board.shape().side())
}

fn is_alike(one: &Record, other: &Record) -> bool {
    one.board().map(|board| board.values().len()) == other.board().map(|board| board.values().len())
}

fn unpaired(cause: &str) -> Problem {
    Problem::new(format!("{cause}, but is checked alone"))
        .advise("to have answers judged, put each right after its puzzle")
        .suggest("or put them in a file for {}", &[(Setting::Answers, None)])
}

impl Order {
    /// The order of a file whose first records are these.
    pub fn of(entries: &[Entry]) -> Self {
        let may_answer = |entry: &Entry| {
            entry.record.answer.is_none() && !matches!(entry.label, Label::Puzzle | Label::Answers)
        };
        let pairs = || {
            entries
                .iter()
                .zip(&entries[entries.len().min(1)..])
                .filter(|(one, next)| lacks_answer(one) && may_answer(next))
        };
        let full = || pairs().filter(|(_, next)| next.record.is_full());
        let kept = full().filter(|(one, next)| is_answer(&one.record, &next.record)).count();
        let is_set_apart =
            |(one, next): (&Entry, &Entry)| one.label != next.label || one.record.line == next.record.line;
        let (full, puzzles) =
            (full().map(is_set_apart), entries.iter().filter(|entry| lacks_answer(entry)).count());
        let (count, is_set_apart) =
            full.fold((0, false), |(count, any), is_apart| (count + 1, any || is_apart));
        match () {
            () if puzzles == 0 => Self::NoPuzzles,
            () if kept > 0 && 2 * kept >= count => Self::Alternating,
            // The answers are at the back, as in a book.
            () if entries.windows(2).any(|two| two.iter().all(|entry| entry.label == Label::Answer)) => {
                Self::Unsure
            }
            () if pairs().any(|(_, next)| next.label.follows_puzzle()) => Self::Labelled,
            // The head may end between a puzzle and its answer.
            () if count + usize::from(puzzles > SAMPLE / 4) >= puzzles && (count > 1 || is_set_apart) => {
                Self::Unsure
            }
            () => Self::Alone,
        }
    }

    /// Whether a record may take the next for its answer.
    pub fn pairs(self) -> bool {
        matches!(self, Self::Labelled | Self::Alternating)
    }

    /// The order for a file whose records cannot wait for the next.
    #[cfg(feature = "parquet")]
    pub fn without_waiting(self) -> Self {
        if self.pairs() { Self::Unsure } else { self }
    }
}

/// What the records and titles so far leave to the next.
#[derive(Clone, Default)]
pub(crate) struct Sequence {
    /// A puzzle whose answer may follow.
    held: Option<Entry>,
    label: Label,
    /// What the titles so far name. It bears on every later classic board.
    names: Vec<Unchecked>,
    /// What the titles since the last record name, with the line of the first.
    fresh: Option<(u64, Vec<Unchecked>)>,
}

impl Sequence {
    pub fn is_at_rest(&self) -> bool {
        self.held.is_none() && !self.label.follows_puzzle() && self.fresh.is_none()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.names == other.names
    }

    pub fn label(&mut self, label: Label) {
        self.label = if label == Label::None { self.label } else { label };
    }

    /// Takes a line of text that stands before the next board. A line of code is no title.
    pub fn title(&mut self, line: u64, text: &str) {
        self.label(Label::of_text(text));
        let is_stated = rules::is_stated_in(text);
        let names =
            if is_stated { rules::in_text(text, Scope::Prompts, &[]) } else { rules::in_label("", text) };
        if (is_stated || !names.is_empty()) && !words::is_code(text) {
            let stated = is_stated.then(|| Unchecked::new(UncheckedKind::Words, text));
            stated
                .into_iter()
                .chain(names.into_iter().map(Unchecked::name))
                .for_each(|item| self.name(line, item));
        }
    }

    pub fn name(&mut self, line: u64, name: Unchecked) {
        Unchecked::add(&mut self.fresh.get_or_insert((line, Vec::new())).1, [name]);
    }

    /// Takes the next record, and passes on each that is complete. Returns the doubt that it raises.
    pub fn push(&mut self, mut entry: Entry, order: Order, pass: &mut impl FnMut(Entry)) -> Option<Problem> {
        let (label, fresh) = (std::mem::take(&mut self.label), self.fresh.take().unwrap_or_default().1);
        entry.label = if entry.label == Label::None { label } else { entry.label };
        let is_classic = entry.record.board().is_ok_and(|board| board.is_classic());
        Unchecked::add(&mut self.names, fresh.iter().cloned());
        Unchecked::add(&mut entry.record.unchecked, if is_classic { self.names.clone() } else { fresh });
        let Entry { record, label, .. } = &entry;
        let is_labelled = matches!(label, Label::Answer | Label::State);
        let may_answer = record.answer.is_none() && *label != Label::Puzzle;
        let is_paired = |held: &mut Entry| {
            may_answer
                && (is_labelled && !held.record.is_stranger_to(record)
                    || order == Order::Alternating
                        && *label != Label::Answers
                        && (record.is_full() && is_alike(&held.record, record) || record.board.is_err()))
        };
        if let Some(mut puzzle) = self.held.take_if(is_paired) {
            Unchecked::add(&mut puzzle.record.unchecked, entry.record.unchecked);
            match (entry.label, &mut puzzle.record.board, entry.record.board) {
                (Label::State, Ok(written), Ok(state))
                    if !state.board.is_full() && keeps(&written.board, &state.board) =>
                {
                    written.state = Some(state.board.into());
                }
                (.., answer) => puzzle.record = puzzle.record.with_answer(Some(answer)),
            }
            pass(puzzle);
            return None;
        }
        self.held.take().into_iter().for_each(&mut *pass);
        let doubt = match order {
            Order::NoPuzzles => None,
            _ if !may_answer => None,
            _ if label.follows_puzzle() => Some(unpaired("this board is labelled as an answer")),
            Order::Unsure | Order::Alternating if record.is_full() => {
                Some(unpaired("this full grid may be an answer"))
            }
            _ => None,
        };
        match order.pairs() && lacks_answer(&entry) {
            true => self.held = Some(entry),
            false => pass(entry),
        }
        doubt
    }

    /// Passes on the last record. Returns what the titles after it name, with their line.
    pub fn end(&mut self, pass: &mut impl FnMut(Entry)) -> Option<(u64, Vec<Unchecked>)> {
        self.held.take().into_iter().for_each(pass);
        self.fresh.take()
    }
}

fn keeps(puzzle: &sudoku_check::Board, state: &sudoku_check::Board) -> bool {
    puzzle.shape() == state.shape() && puzzle.givens().all(|(cell, digit)| state.get(cell) == Some(digit))
}

/// Looks for answers that stand apart from their puzzles, as a list of them after a list of puzzles does.
#[derive(Default)]
pub(crate) struct Unpaired {
    /// The file's first full grids that answer nothing, its first such puzzles, and those just before the grids.
    grids: Vec<Record>,
    puzzles: Vec<Record>,
    seen: usize,
    is_found: bool,
}

impl Unpaired {
    /// Takes the next run of a file's records, of which it looks at few. Returns a doubt, with its line.
    pub fn take(&mut self, count: usize, record: impl Fn(usize) -> Option<Record>) -> Option<(u64, Problem)> {
        let lone = |at| record(at).filter(|record| record.answer.is_none() && record.board.is_ok());
        let (early, known) =
            (SAMPLE.saturating_sub(self.seen).min(count), self.grids.len() + self.puzzles.len());
        self.seen += count;
        self.keep((0..early).filter_map(lone));
        // Once one kind is known, a run is searched only if it ends in the other.
        let is_due =
            |last: Record| if last.is_full() { self.grids.is_empty() } else { self.puzzles.is_empty() };
        if count.checked_sub(1).and_then(lone).is_some_and(is_due) {
            self.keep((early..count).filter_map(lone));
        }
        if self.is_found || known == self.grids.len() + self.puzzles.len() {
            return None;
        }
        let mut answers =
            self.grids.iter().filter(|grid| self.puzzles.iter().any(|puzzle| is_answer(puzzle, grid)));
        let line = answers.next()?.line;
        self.is_found = 2 * (1 + answers.count()) >= self.puzzles.len().min(self.grids.len());
        self.is_found.then(|| (line, unpaired("this full grid answers an earlier or later puzzle")))
    }

    fn keep(&mut self, records: impl Iterator<Item = Record>) {
        let mut before = None;
        for record in records {
            match record.is_full() {
                true if self.grids.len() < SAMPLE => {
                    self.puzzles.extend(before.take());
                    self.grids.push(record);
                }
                false if self.puzzles.len() < SAMPLE => self.puzzles.push(record),
                is_full => before = (!is_full).then_some(record),
            }
        }
    }
}
