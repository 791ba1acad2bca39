//! Automata. A long narrow line is cut into pieces, and the nodes at each cut become a variable. A change then goes
//! only as far as it matters, and a contradiction is blamed on the cells near it.

use std::sync::Arc;

use super::Model;
use crate::search::propagation::bits::{Bits, below};
use crate::search::propagation::propagators::{Narrow, Propagator, Wide};
use crate::variant::{Index, Paths};

/// The cells of a piece. The last may have nearly twice as many.
const PIECE: usize = Narrow::MAX_LENGTH / 2;
/// What the cells of a piece share. It was tuned on published puzzles.
const IMPORTANCE: f32 = 12.0;

impl<const W: usize> Model<W> {
    pub(super) fn add_automaton(&mut self, cells: &[Index], paths: &Arc<Paths>) {
        let cuts = (cells.len() / PIECE).saturating_sub(1);
        let is_narrow = paths.layers.iter().all(|nodes| (1..=Narrow::MAX_WIDTH).contains(&nodes.len()));
        if !is_narrow || self.domains.len() + cuts > 128 * W {
            return self
                .add_piece(Propagator::Wide(Wide { cells: cells.to_vec(), paths: paths.clone() }), cells);
        }
        let mut entry = None;
        for piece in 0..=cuts {
            let (start, end) = (piece * PIECE, if piece < cuts { (piece + 1) * PIECE } else { cells.len() });
            let exit = paths.layers.get(end).map(|nodes| {
                self.domains.push(below(nodes.len() as u32));
                self.domains.len() as Index - 1
            });
            let narrow = Narrow::new(&cells[start..end], paths, start, [entry, exit]);
            self.add_piece(Propagator::Narrow(narrow), &cells[start..end]);
            entry = exit;
        }
    }

    fn add_piece(&mut self, propagator: Propagator<W>, cells: &[Index]) {
        let cells: Bits<W> = cells.iter().copied().collect();
        self.emphasise(cells, IMPORTANCE);
        self.propagators.push((propagator, cells));
    }
}
