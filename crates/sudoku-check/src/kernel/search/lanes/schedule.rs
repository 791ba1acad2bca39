//! What each lane works on next.

use super::packed::{self, Note, Packed};
use super::round::Round;
use super::vector::Vector;
use crate::Kernel;
use crate::kernel::search::puzzle::Puzzle;
use crate::kernel::search::{Found, single};

/// The guesses after which a puzzle goes to the search of one board, which learns from its failures. The hardest
/// known puzzles take about a hundred on average.
const PATIENCE: u16 = 4096;

/// The number of solutions of each of `len` puzzles, up to `limit`.
pub(super) fn count<V: Vector>(
    kernel: Kernel,
    vector: V,
    len: usize,
    puzzle: &dyn Fn(usize) -> Puzzle,
    limit: u8,
    mut found: Option<Found<'_>>,
) -> Vec<u8> {
    let mut schedule = Schedule::new(vector, len, limit);
    let mut waiting = 0..len;
    loop {
        schedule.start(&mut waiting, puzzle);
        schedule.share();
        if schedule.busy.is_empty() {
            break;
        }
        V::run(&mut schedule.round);
        schedule.read_notes();
        if let Some(found) = &mut found {
            schedule.show_solutions(found);
        }
        schedule.guess();
        schedule.backtrack();
    }
    let count = |(index, tally): (usize, &Tally)| {
        if tally.wanted == 0 || tally.is_open() {
            limit - tally.wanted
        } else {
            single::count(kernel, index, &puzzle(index), limit, &mut found)
        }
    };
    schedule.tallies.iter().enumerate().map(count).collect()
}

/// How far the search of a puzzle has come, in all lanes together.
#[derive(Clone, Copy)]
struct Tally {
    /// The solutions that are still to be looked for.
    wanted: u8,
    guesses: u16,
}

impl Tally {
    fn is_open(self) -> bool {
        (self.wanted > 0) & (self.guesses < PATIENCE)
    }
}

#[derive(Clone, Copy, Default)]
struct Lane {
    /// The puzzle that the lane's board and branches come from.
    puzzle: usize,
    /// The other sides of the lane's guesses.
    stack: Stack,
}

struct Schedule<V> {
    round: Box<Round<V>>,
    lanes: Vec<Lane>,
    branches: Branches,
    tallies: Vec<Tally>,
    /// Every lane is in one of `busy`, `ended` and `idle`.
    busy: Vec<usize>,
    /// The busy lanes that need a guess.
    stuck: Vec<usize>,
    ended: Vec<usize>,
    idle: Vec<usize>,
}

impl<V: Vector> Schedule<V> {
    fn new(vector: V, len: usize, limit: u8) -> Self {
        let lanes = Round::<V>::LANES;
        Self {
            round: Round::new(vector),
            lanes: vec![Lane::default(); lanes],
            branches: Branches::new(),
            tallies: vec![Tally { wanted: limit, guesses: 0 }; len],
            busy: Vec::with_capacity(lanes),
            stuck: Vec::new(),
            ended: Vec::new(),
            idle: (0..lanes).collect(),
        }
    }

    /// Gives waiting puzzles to idle lanes.
    fn start(&mut self, waiting: &mut std::ops::Range<usize>, puzzle: &dyn Fn(usize) -> Puzzle) {
        for index in waiting.take(self.idle.len()) {
            self.wake(index, &Packed::new(&puzzle(index)));
        }
    }

    /// Hands branches to idle lanes, so that the last puzzles of a batch do not run alone.
    fn share(&mut self) {
        for giver in 0..self.busy.len() {
            if self.idle.is_empty() {
                return;
            }
            let Lane { puzzle, stack } = &mut self.lanes[self.busy[giver]];
            if let Some(&board) = self.branches.pop(stack) {
                let puzzle = *puzzle;
                self.wake(puzzle, &board);
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, puzzle: usize, board: &Packed) {
        if let Some(lane) = self.idle.pop() {
            self.round.set_board(lane, board);
            self.lanes[lane].puzzle = puzzle;
            self.busy.push(lane);
        }
    }

    /// Counts solutions and sorts the lanes by their next step. Which it is cannot be predicted, so each lane is
    /// written to every list, and only the lists that it belongs to grow.
    fn read_notes(&mut self) {
        let len = self.busy.len();
        self.stuck.resize(len, 0);
        self.ended.resize(len, 0);
        let (busy, stuck, ended) = (&mut self.busy[..len], &mut self.stuck[..len], &mut self.ended[..len]);
        let (round, lanes, tallies) = (&mut *self.round, &self.lanes[..], &mut self.tallies[..]);
        let (mut busy_len, mut stuck_len) = (0, 0);
        for index in 0..len {
            let lane = busy[index];
            let (note, tally) = (round.note(lane), &mut tallies[lanes[lane].puzzle]);
            let goes_on = !note.has(Note::ENDED) & tally.is_open();
            let guesses = goes_on & !note.has(Note::MOVING);
            tally.wanted = tally.wanted.saturating_sub(note.has(Note::SOLVED).into());
            tally.guesses += u16::from(guesses);
            (busy[busy_len], stuck[stuck_len], ended[index - busy_len]) = (lane, lane, lane);
            busy_len += usize::from(goes_on);
            stuck_len += usize::from(guesses);
        }
        self.busy.truncate(busy_len);
        self.stuck.truncate(stuck_len);
        self.ended.truncate(len - busy_len);
    }

    fn show_solutions(&mut self, found: Found<'_>) {
        let mut board = Packed::default();
        for &lane in &self.ended {
            if self.round.note(lane).has(Note::SOLVED) {
                self.round.copy_board(lane, &mut board);
                found(self.lanes[lane].puzzle, &board.values());
            }
        }
    }

    fn guess(&mut self) {
        for &lane in &self.stuck {
            let cell = self.round.note(lane).cell();
            let other = self.branches.push(&mut self.lanes[lane].stack);
            self.round.copy_board(lane, other);
            let word = self.round.word(lane, cell / 7);
            [*word, other.0[cell / 7]] = packed::split(*word, cell);
        }
    }

    fn backtrack(&mut self) {
        for &lane in &self.ended {
            let Lane { puzzle, stack } = &mut self.lanes[lane];
            if !self.tallies[*puzzle].is_open() {
                self.branches.clear(stack);
            }
            if let Some(board) = self.branches.pop(stack) {
                self.round.set_board(lane, board);
                self.busy.push(lane);
            } else {
                self.idle.push(lane);
            }
        }
    }
}

/// A linked list in [`Branches`]. Index 0 is its end.
#[derive(Clone, Copy, Default)]
struct Stack {
    top: u32,
    /// Means nothing if the stack is empty.
    bottom: u32,
}

/// The stacks of all lanes, in one allocation.
struct Branches {
    /// Each board, and the entry below it.
    entries: Vec<(Packed, u32)>,
    /// The top of the stack of unused entries.
    free: u32,
}

impl Branches {
    fn new() -> Self {
        Self { entries: vec![Default::default()], free: 0 }
    }

    /// Makes room for a board on top of the stack.
    #[inline(always)]
    fn push(&mut self, stack: &mut Stack) -> &mut Packed {
        if self.free == 0 {
            self.free = self.entries.len() as u32;
            self.entries.push(Default::default());
        }
        let index = self.free;
        let (board, below) = &mut self.entries[index as usize];
        self.free = std::mem::replace(below, stack.top);
        *stack = Stack { top: index, bottom: if stack.top == 0 { index } else { stack.bottom } };
        board
    }

    #[inline(always)]
    fn pop(&mut self, stack: &mut Stack) -> Option<&Packed> {
        let index = Some(stack.top).filter(|&top| top != 0)?;
        let (board, below) = &mut self.entries[index as usize];
        stack.top = std::mem::replace(below, self.free);
        self.free = index;
        Some(board)
    }

    #[inline(always)]
    fn clear(&mut self, stack: &mut Stack) {
        if stack.top != 0 {
            self.entries[stack.bottom as usize].1 = self.free;
            self.free = std::mem::take(&mut stack.top);
        }
    }
}
