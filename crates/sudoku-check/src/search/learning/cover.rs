//! A board as an exact-cover problem.

use crate::Board;
use crate::grid::ones;
use crate::search::Options;

/// A digit in a cell.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// Its groups: those of its cell, and of its digit in its row, column and box.
    pub groups: [u16; 4],
    /// Its slot in each of them: its digit, column, row and place in the box.
    pub slots: [u8; 4],
}

/// The candidates that the givens allow, in groups from each of which a solution takes exactly one.
///
/// There are four blocks of `side * side` groups: by row and column, row and digit, column and digit, and box and
/// digit. A given is the only candidate of its groups.
pub(super) struct Cover {
    pub side: usize,
    pub candidates: Vec<Candidate>,
    /// For each group, the slots whose candidate is not ruled out.
    pub live: Vec<u32>,
    /// For each group, the slots that have a candidate.
    pub used: Vec<u32>,
    /// The candidate in each slot of each group.
    members: Vec<u16>,
}

impl Cover {
    pub fn of(board: &Board) -> Self {
        let (shape, options) = (board.shape(), Options::of(board));
        let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
        let mut candidates = Vec::new();
        let mut used = vec![0; 4 * side * side];
        let mut members = vec![0; used.len() * side];
        for cell in shape.cells() {
            let [row, column, in_box] = shape.units_of(cell).map(|unit| unit.index());
            let place = row % height * width + column % width;
            for digit in ones(options.possible(cell)) {
                let groups = [(0, row, column), (1, row, digit), (2, column, digit), (3, in_box, digit)]
                    .map(|(block, major, minor)| (block * side + major) * side + minor);
                let slots = [digit, column, row, place];
                for (group, slot) in groups.into_iter().zip(slots) {
                    used[group] |= 1 << slot;
                    members[group * side + slot] = candidates.len() as u16;
                }
                candidates.push(Candidate {
                    groups: groups.map(|group| group as u16),
                    slots: slots.map(|slot| slot as u8),
                });
            }
        }
        Self { side, candidates, live: used.clone(), used, members }
    }

    pub fn member(&self, group: usize, slot: usize) -> usize {
        self.members[group * self.side + slot].into()
    }

    /// The candidates in these slots of a group.
    pub fn members(&self, group: usize, slots: u32) -> impl Iterator<Item = usize> {
        ones(slots).map(move |slot| self.member(group, slot))
    }

    /// A candidate's groups, each with the bit of its slot there.
    pub fn groups_of(&self, candidate: usize) -> [(usize, u32); 4] {
        let Candidate { groups, slots } = self.candidates[candidate];
        std::array::from_fn(|block| (groups[block].into(), 1 << slots[block]))
    }

    /// Rules a candidate out, or lets it back in.
    pub fn toggle(&mut self, candidate: usize) {
        for (group, bit) in self.groups_of(candidate) {
            self.live[group] ^= bit;
        }
    }

    /// The digits that each cell has left. A cell's group has the cell's number.
    pub fn cells(&self) -> &[u32] {
        &self.live[..self.side * self.side]
    }

    /// The board's values, once every cell has one candidate left.
    pub fn values(&self) -> Vec<u8> {
        self.cells().iter().map(|digits| digits.trailing_zeros() as u8 + 1).collect()
    }
}
