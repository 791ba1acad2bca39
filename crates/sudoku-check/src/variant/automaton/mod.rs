//! Automata that read the digits of a line, and their form for a line of one length.
//!
//! An [`Automaton`] may loop, and may have several moves for one digit. Unrolled, it has one **layer** of nodes for
//! each cell, and each path from the first layer to the end spells digits that it accepts (Pesant, "A regular
//! language membership constraint for finite sequences of variables"). For `1*2*` on three cells:
//!
//! ```text
//! o --1--> o --1--> o --1,2--> end
//!  \        \2             /
//!   \--2--> o --2--> o --2/
//! ```

mod regex;

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) use self::regex::compile;
use super::Digits;
use crate::Grid;
use crate::sort::sort;

/// What an automaton reads between one group of cells and the next. No digit has this bit.
pub(super) const GAP: Digits = 1 << 31;

/// Any of the digits leads to a state, or to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub to: u32,
    pub digits: Digits,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub moves: Vec<Move>,
    pub is_start: bool,
    pub accepts: bool,
}

pub(super) struct Automaton(pub Vec<State>);

/// An unrolled automaton. Every node lies on a path, and no two of a layer have the same moves.
#[derive(Debug)]
pub(crate) struct Paths {
    moves: Vec<Move>,
    /// By node, where its moves start, and lastly where they all end.
    offsets: Vec<u32>,
    /// By cell, the nodes that read it.
    pub layers: Vec<Range<usize>>,
}

impl Automaton {
    /// One with this many states, and at most one move for a state and a digit.
    pub fn of(
        count: usize,
        grid: Grid,
        is_start: impl Fn(usize) -> bool,
        accepts: impl Fn(usize) -> bool,
        next: impl Fn(usize, usize) -> Option<usize>,
    ) -> Self {
        let state = |from| {
            let step = |bit| {
                Some(Move { to: next(from, grid.digit_at(bit).get().into())? as u32, digits: 1 << bit })
            };
            let moves = (0..grid.digit_count()).filter_map(step).collect();
            State { moves, is_start: is_start(from), accepts: accepts(from) }
        };
        Self((0..count).map(state).collect())
    }

    /// Its paths through a line of which each place can read the digits in `reads`, or else a [`GAP`]. A gap becomes a
    /// move for every digit. It takes each move that it looks at from `effort`, and gives up when that is spent.
    pub fn unroll(&self, reads: &[Digits], effort: &mut usize) -> Option<Paths> {
        let moves = |state: u32, read: Digits| {
            let taken = self.0[state as usize].moves.iter().filter(move |it| it.digits & read != 0);
            taken.map(move |it| Move { digits: if read == GAP { !GAP } else { it.digits & read }, ..*it })
        };
        let starts = (0..).zip(&self.0).filter(|(_, state)| state.is_start);
        let mut reached: Vec<Vec<u32>> = vec![starts.map(|(number, _)| number).collect()];
        let mut last_seen = vec![usize::MAX; self.0.len()];
        *effort = effort.checked_sub(self.0.iter().map(|state| 1 + state.moves.len()).sum())?;
        for (place, &read) in reads.iter().enumerate() {
            let mut next = Vec::new();
            for &state in &reached[place] {
                *effort = effort.checked_sub(1 + self.0[state as usize].moves.len())?;
                let is_new = |&to: &u32| std::mem::replace(&mut last_seen[to as usize], place) != place;
                next.extend(moves(state, read).map(|it| it.to).filter(is_new));
            }
            reached.push(next);
        }

        // Back from the end, a state becomes the node that has its moves. One with no way to the end is dropped.
        let mut paths = Paths { moves: Vec::new(), offsets: vec![0, 0], layers: vec![0..0; reads.len()] };
        let mut later: Vec<_> =
            self.0.iter().map(|state| state.accepts.then_some(Paths::END as u32)).collect();
        let (mut nodes, mut own) = (vec![None; self.0.len()], Vec::new());
        for (place, &read) in reads.iter().enumerate().rev() {
            let (first, mut known) = (paths.node_count(), BTreeMap::new());
            for &state in &reached[place] {
                own.clear();
                own.extend(
                    moves(state, read).filter_map(|it| Some(Move { to: later[it.to as usize]?, ..it })),
                );
                join(&mut own);
                nodes[state as usize] = known.get(&own).copied().or_else(|| {
                    let node = paths.add_node(&own)?;
                    known.insert(own.clone(), node);
                    Some(node)
                });
            }
            paths.layers[place] = first..paths.node_count();
            std::mem::swap(&mut nodes, &mut later);
        }
        Some(paths)
    }
}

/// Sorts moves, and makes one of all that lead to the same place.
fn join(moves: &mut Vec<Move>) {
    sort(moves);
    moves.dedup_by(|later, kept| {
        kept.digits |= if later.to == kept.to { later.digits } else { 0 };
        later.to == kept.to
    });
}

impl Paths {
    /// The node in which every path ends.
    pub const END: usize = 0;

    fn add_node(&mut self, moves: &[Move]) -> Option<u32> {
        (!moves.is_empty()).then(|| {
            self.moves.extend(moves);
            self.offsets.push(self.moves.len() as u32);
            self.node_count() as u32 - 1
        })
    }

    pub fn node_count(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    pub fn moves(&self, node: usize) -> &[Move] {
        &self.moves[self.offsets[node] as usize..self.offsets[node + 1] as usize]
    }

    /// If no path has only these digits at each place, a stretch of places that is enough to show it.
    pub(super) fn blocked(&self, digits: impl Fn(usize) -> Digits) -> Option<Range<usize>> {
        let open = |place: usize, node| {
            let digits = digits(place);
            self.moves(node).iter().filter(move |it| it.digits & digits != 0).map(|it| it.to as usize)
        };
        let mut is_reached = vec![false; self.node_count()];
        is_reached[self.layers[0].clone()].fill(true);
        let last = (0..self.layers.len()).find(|&place| {
            let mut is_stuck = true;
            for node in self.layers[place].clone() {
                if is_reached[node] {
                    open(place, node).for_each(|to| (is_reached[to], is_stuck) = (true, false));
                }
            }
            is_stuck
        })?;
        let mut gets_past = vec![true; self.node_count()];
        let first = (0..=last).rfind(|&place| {
            for node in self.layers[place].clone() {
                gets_past[node] = open(place, node).any(|to| gets_past[to]);
            }
            !gets_past[self.layers[place].clone()].contains(&true)
        })?;
        Some(first..last + 1)
    }
}
