//! The choice of the next guess: where recent contradictions were, or else where there is the least choice.

use super::trail::{Literal, Trail};

/// How much more a contradiction counts than the one before it.
const GROWTH: f32 = 1.05;
/// Activities are scaled down by this before they can overflow.
const RESCALE: f32 = 1e20;

pub(super) struct Guesses {
    /// For each candidate, the weighted number of contradictions that it had a part in.
    activity: Vec<f32>,
    /// The candidates whose activity is not 0.
    active: Vec<usize>,
    weight: f32,
}

impl Guesses {
    pub fn new(candidate_count: usize) -> Self {
        Self { activity: vec![0.0; candidate_count], active: Vec::new(), weight: 1.0 }
    }

    /// Notes the candidates of a contradiction.
    pub fn favour(&mut self, candidates: &[usize]) {
        for &candidate in candidates {
            if self.activity[candidate] == 0.0 {
                self.active.push(candidate);
            }
            self.activity[candidate] += self.weight;
        }
        self.weight *= GROWTH;
        if self.weight > RESCALE {
            self.weight /= RESCALE;
            self.active.retain(|&candidate| {
                self.activity[candidate] /= RESCALE;
                self.activity[candidate] > 0.0
            });
        }
    }

    /// An open candidate, or `None` if the board is full.
    pub fn best(&self, trail: &Trail, work: &mut u64) -> Option<usize> {
        *work += self.active.len() as u64;
        let mut best = (0.0, None);
        for &candidate in &self.active {
            if self.activity[candidate] > best.0 && trail.is_open(Literal::placed(candidate)) {
                best = (self.activity[candidate], Some(candidate));
            }
        }
        best.1.or_else(|| {
            let open_cells =
                trail.cover.cells().iter().enumerate().filter(|(_, digits)| !digits.is_power_of_two());
            let (cell, &digits) = open_cells.min_by_key(|(_, digits)| digits.count_ones())?;
            // Any digit will do. Varying it gives similar boards dissimilar solutions, which rule out more repairs.
            let varying = trail.literals.len() + trail.cover.candidates.len() * (cell + 1);
            trail.cover.members(cell, digits).nth(varying % digits.count_ones() as usize)
        })
    }
}
