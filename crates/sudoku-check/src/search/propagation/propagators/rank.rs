//! A full rank clue. As a choice between automata it measured over a hundred times as slow.

use crate::search::propagation::bits::{below, is_single};
use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::variant::rank::{LESS, NOT_LESS, Rank};
use crate::variant::{Digits, Index};

pub(super) fn run<const W: usize>(rank: &Rank, grid: &mut Grid<'_, W>) -> Outcome {
    grid.work += 8 * rank.line.len() as u64;
    let allowed = rank.allowed(|cell| grid.domain(cell)).ok_or(Contradiction)?;
    for (lines, orders) in rank.edges.iter().zip(allowed).filter(|&(_, orders)| orders != LESS | NOT_LESS) {
        // What the rivals that are left may have in second place.
        let mut seconds = 0;
        for rival in lines.chunks_exact(rank.line.len()) {
            if grid.domain(rival[0]) & rank.digit == 0 {
                continue;
            } else if rank.orders(rival, |cell| grid.domain(cell)) & orders == 0 {
                grid.keep(rival[0], !rank.digit)?;
                continue;
            } else if grid.domain(rival[0]) == rank.digit {
                let [low, high] = if orders == LESS { [rival, &rank.line] } else { [&rank.line, rival] };
                put_in_order(grid, low, high)?;
            }
            seconds |= grid.domain(rival[1]);
        }
        grid.keep(rank.line[1], if orders == LESS { from_least(seconds) } else { up_to_greatest(seconds) })?;
    }
    Ok(())
}

/// At the first place in which two lines may differ, the low one is not the higher.
fn put_in_order<const W: usize>(grid: &mut Grid<'_, W>, low: &[Index], high: &[Index]) -> Outcome {
    for (&low, &high) in low.iter().zip(high).skip(1).filter(|(low, high)| low != high) {
        let step = u32::from(grid.model.cells[usize::from(low)].peers.contains(high.into()));
        grid.keep(low, up_to_greatest(grid.domain(high)) >> step)?;
        grid.keep(high, from_least(grid.domain(low)) << step)?;
        if !is_single(grid.domain(low) | grid.domain(high)) {
            break;
        }
    }
    Ok(())
}

fn from_least(digits: Digits) -> Digits {
    !below(digits.trailing_zeros())
}

fn up_to_greatest(digits: Digits) -> Digits {
    below(Digits::BITS - digits.leading_zeros())
}
