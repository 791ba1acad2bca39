//! A line whose digits spell one of some [paths](crate::variant::Paths).
//!
//! One sweep follows the moves that the cells allow from the start, and a second keeps those that lead to the end.
//! Where each layer's nodes fit the bits of a word, it is quickest to try all its moves at once, in vectors. Otherwise
//! only the nodes that are reached are looked at.

use std::sync::Arc;

use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::variant::{Digits, Index, Paths};

/// The moves of a layer are tried so many at a time.
const LANES: usize = 8;

/// Some moves, each with its nodes as bits. A lane that is not used is all zeros.
#[derive(Clone, Copy, Default)]
struct Lanes {
    from: [u32; LANES],
    to: [u32; LANES],
    digits: [Digits; LANES],
}

/// A piece of a line whose layers are all narrow.
pub struct Narrow {
    layers: Vec<(Index, Vec<Lanes>)>,
    /// Where another piece joins it, the variable for the nodes there.
    pub ends: [Option<Index>; 2],
}

impl Narrow {
    pub const MAX_WIDTH: usize = u32::BITS as usize;
    pub const MAX_LENGTH: usize = 12;

    /// The piece on these cells, of which the first is read by the layer `first`.
    pub fn new(cells: &[Index], paths: &Paths, first: usize, ends: [Option<Index>; 2]) -> Self {
        let layer = |(place, &cell): (usize, &Index)| {
            let next = paths.layers.get(place + 1).map_or(Paths::END, |nodes| nodes.start);
            let nodes = paths.layers[place].clone().enumerate();
            let mut all = Vec::new();
            for (at, (from, step)) in
                nodes.flat_map(|(from, it)| paths.moves(it).iter().map(move |step| (from, step))).enumerate()
            {
                all.resize(at / LANES + 1, Lanes::default());
                let (lanes, lane) = (&mut all[at / LANES], at % LANES);
                (lanes.from[lane], lanes.to[lane]) = (1 << from, 1 << (step.to as usize - next));
                lanes.digits[lane] = step.digits;
            }
            (cell, all)
        };
        Self { layers: (first..).zip(cells).map(layer).collect(), ends }
    }

    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        let meets = |a: u32, b: u32| u32::from(a & b != 0).wrapping_neg();
        let any = |lanes: [u32; LANES]| lanes.iter().fold(0, |any, lane| any | lane);
        let [mut nodes, exits] = self.ends.map(|end| end.map_or(u32::MAX, |nodes| grid.domain(nodes)));
        let mut reached = [0; Self::MAX_LENGTH];
        for ((cell, moves), reached) in self.layers.iter().zip(&mut reached) {
            let (digits, mut next) = (grid.domain(*cell), [0; LANES]);
            for it in moves {
                for (lane, next) in next.iter_mut().enumerate() {
                    *next |= it.to[lane] & meets(it.from[lane], nodes) & meets(it.digits[lane], digits);
                }
            }
            grid.work += 2 + moves.len() as u64;
            (*reached, nodes) = (nodes, any(next));
        }
        nodes &= exits;
        if nodes == 0 {
            return Err(Contradiction);
        }
        self.ends[1].map_or(Ok(()), |exits| grid.keep_values(exits, nodes))?;
        for ((cell, moves), reached) in self.layers.iter().zip(reached).rev() {
            let (digits, mut before, mut kept) = (grid.domain(*cell), [0; LANES], [0; LANES]);
            for it in moves {
                for lane in 0..LANES {
                    let leads_on = meets(it.to[lane], nodes);
                    before[lane] |= it.from[lane] & leads_on & meets(it.digits[lane], digits);
                    kept[lane] |= it.digits[lane] & leads_on & meets(it.from[lane], reached);
                }
            }
            nodes = any(before) & reached;
            grid.keep(*cell, any(kept))?;
        }
        self.ends[0].map_or(Ok(()), |entries| grid.keep_values(entries, nodes))
    }
}

/// A whole line with layers of any width.
pub struct Wide {
    pub cells: Vec<Index>,
    pub paths: Arc<Paths>,
}

/// The room in which any wide line is run.
#[derive(Clone, Default)]
pub struct Scratch {
    /// The nodes that were reached, layer by layer.
    reached: Vec<u32>,
    /// By layer, where its nodes start in that list.
    starts: Vec<usize>,
    /// By node, whether it is in the list. Between runs none is.
    is_reached: Vec<bool>,
    /// By node that was reached, all bits if it leads to the end and otherwise none.
    leads_on: Vec<Digits>,
}

impl Wide {
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        let mut scratch = std::mem::take(&mut grid.scratch);
        let outcome = self.sweep(grid, &mut scratch);
        grid.scratch = scratch;
        outcome
    }

    fn sweep<const W: usize>(&self, grid: &mut Grid<'_, W>, scratch: &mut Scratch) -> Outcome {
        let (paths, Scratch { reached, starts, is_reached, leads_on }) = (&*self.paths, scratch);
        if reached.len() <= paths.node_count() {
            reached.resize(paths.node_count() + 1, 0);
            is_reached.resize(reached.len(), false);
            leads_on.resize(reached.len(), 0);
        }
        let (reached, is_reached) = (&mut reached[..], &mut is_reached[..]);
        let (mut start, mut count, mut looked_at) = (0, paths.layers[0].len(), 0);
        reached.iter_mut().zip(paths.layers[0].clone()).for_each(|(slot, node)| *slot = node as u32);
        starts.clear();
        for &cell in &self.cells {
            let (digits, end) = (grid.domain(cell), count);
            starts.push(start);
            for place in start..end {
                let moves = paths.moves(reached[place] as usize);
                looked_at += moves.len();
                // The list is always written, and grows only for a new node, which takes no branch.
                for step in moves {
                    let (is_open, was_reached) =
                        (step.digits & digits != 0, &mut is_reached[step.to as usize]);
                    reached[count] = step.to;
                    count += usize::from(is_open & !*was_reached);
                    *was_reached |= is_open;
                }
            }
            start = end;
        }
        reached[..count].iter().for_each(|&node| is_reached[node as usize] = false);
        grid.work += (4 + self.cells.len() + looked_at / 2) as u64;
        if start == count {
            return Err(Contradiction);
        }

        leads_on[Paths::END] = Digits::MAX;
        let mut end = start;
        for (&cell, &start) in self.cells.iter().zip(&*starts).rev() {
            let (digits, mut kept) = (grid.domain(cell), 0);
            for &node in &reached[start..end] {
                let moves = paths.moves(node as usize).iter();
                let own = moves.fold(0, |own, step| own | step.digits & leads_on[step.to as usize]) & digits;
                leads_on[node as usize] = if own == 0 { 0 } else { Digits::MAX };
                kept |= own;
            }
            grid.keep(cell, kept)?;
            end = start;
        }
        Ok(())
    }
}
