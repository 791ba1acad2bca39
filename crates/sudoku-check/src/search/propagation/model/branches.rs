//! The branches of a choice. What holds in one of them alone cannot make peers or links, so it all becomes propagators.

use super::sums::Sums;
use super::{Model, list};
use crate::search::propagation::bits::Bits;
use crate::search::propagation::propagators::{AnyOf, Branch, Distinct, Links, Propagator};
use crate::variant::{Constraint, Index};

impl<const W: usize> Model<W> {
    /// It uses the variables that are left, so all others must have been made.
    pub(super) fn any_of(&mut self, branches: &[Vec<Constraint>], sums: &mut Sums<W>) -> Propagator<W> {
        let (outer, importance) = (std::mem::take(&mut self.propagators), self.importance.clone());
        let branches = branches.iter().map(|constraints| self.branch(constraints, sums)).collect();
        (self.propagators, self.importance) = (outer, importance);
        Propagator::AnyOf(AnyOf(branches))
    }

    fn branch(&mut self, constraints: &[Constraint], sums: &mut Sums<W>) -> Branch<W> {
        let (mut branch, first_variable) = (Branch::default(), self.domains.len());
        // Its cages are built as if its cells that differ were peers.
        let mut true_peers = None;
        for constraint in constraints {
            match constraint {
                Constraint::Allowed { cells, digits } => {
                    branch.allowed.extend(cells.iter().map(|&cell| (cell, *digits)));
                }
                Constraint::Distinct { cells } => {
                    let cells: Bits<W> = cells.iter().copied().collect();
                    if self.largest_clique(cells) != cells {
                        true_peers.get_or_insert_with(|| self.cells.clone());
                        self.make_peers(cells);
                        branch.propagators.push(Propagator::Distinct(Distinct(list(cells))));
                    }
                }
                _ => {
                    let Some((pairs, table)) = self.pairs_of(constraint) else { continue };
                    let links = self.links_of(&pairs, &table).collect();
                    branch.propagators.push(Propagator::Links(Links(links)));
                }
            }
        }
        sums.start_anew();
        constraints.iter().for_each(|constraint| self.add(constraint, sums));
        self.add_stated_sums(sums);
        branch.propagators.extend(self.propagators.drain(..).map(|(propagator, _)| propagator));
        for constraint in constraints {
            if let Constraint::AnyOf { branches } = constraint {
                branch.choices.push(self.any_of(branches, sums));
            }
        }
        branch.totals = (first_variable as Index..).zip(self.domains.drain(first_variable..)).collect();
        if let Some(cells) = true_peers {
            self.cells = cells;
        }
        branch
    }
}
