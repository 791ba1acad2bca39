//! A line whose digits spell one of some [paths](crate::variant::Paths).

use std::sync::Arc;

use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::variant::{Digits, Index, Paths};

pub struct Automaton {
    pub cells: Vec<Index>,
    pub paths: Arc<Paths>,
}

/// The room in which any automaton is run.
#[derive(Default)]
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

impl Automaton {
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        let mut scratch = std::mem::take(&mut grid.scratch);
        let outcome = self.sweep(grid, &mut scratch);
        grid.scratch = scratch;
        outcome
    }

    /// Follows the moves that the cells allow from the start, and then keeps those that lead to the end.
    fn sweep<const W: usize>(&self, grid: &mut Grid<'_, W>, scratch: &mut Scratch) -> Outcome {
        let (paths, Scratch { reached, starts, is_reached, leads_on }) = (&*self.paths, scratch);
        if reached.len() <= paths.node_count() {
            reached.resize(paths.node_count() + 1, 0);
            is_reached.resize(reached.len(), false);
            leads_on.resize(reached.len(), 0);
        }
        let (mut count, mut looked_at) = (0, 0);
        for node in paths.layers[0].clone() {
            reached[count] = node as u32;
            count += 1;
        }
        starts.clear();
        let mut start = 0;
        for &cell in &self.cells {
            let (digits, end) = (grid.domain(cell), count);
            starts.push(start);
            for place in start..end {
                let moves = paths.moves(reached[place] as usize);
                looked_at += moves.len();
                for step in moves {
                    let is_open = step.digits & digits != 0;
                    let was_reached = &mut is_reached[step.to as usize];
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
