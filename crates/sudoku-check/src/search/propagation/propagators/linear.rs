//! A weighted sum of cells and of cages' totals.

use crate::grid::ones;
use crate::search::propagation::bits::{below, is_single};
use crate::search::propagation::grid::{Contradiction, Grid, Outcome};
use crate::variant::Term;

/// The terms add up to the total, where a variable stands for the number of its bit, from 0.
pub struct Linear {
    /// No variable is listed twice, and no coefficient is 0.
    pub terms: Vec<Term>,
    pub total: i64,
}

impl Linear {
    #[inline(always)]
    pub(super) fn run<const W: usize>(&self, grid: &mut Grid<'_, W>) -> Outcome {
        grid.work += 4 + 2 * self.terms.len() as u64;
        // How far the total is above the least sum and below the greatest, and what the open terms must add up to.
        let (mut above, mut under, mut rest) = (self.total, -self.total, self.total);
        let (mut open, mut count, mut widest) = ([(0, 0); 4], 0, 0);
        for &(variable, coefficient) in &self.terms {
            let values = grid.domain(variable);
            let [a, b] = bounds(values).map(|bound| i64::from(bound) * i64::from(coefficient));
            above -= a.min(b);
            under += a.max(b);
            widest = widest.max((a - b).abs());
            rest -= if is_single(values) { a } else { 0 };
            open[count.min(3)] = (variable, coefficient);
            count += usize::from(!is_single(values));
        }
        if above < 0 || under < 0 {
            return Err(Contradiction);
        }
        let is_unit = |term: Term| term.1.abs() == 1;
        match open {
            [y, z, ..] if count == 2 && is_unit(y) && is_unit(z) => return exactly(grid, None, y, z, rest),
            [x, y, z, _] if count == 3 && is_unit(y) && is_unit(z) => {
                return exactly(grid, Some(x), y, z, rest);
            }
            _ if widest <= above.min(under) => return Ok(()),
            _ => {}
        }
        for &(variable, coefficient) in &self.terms {
            let [low, high] = bounds(grid.domain(variable));
            let steps = |room: i64| match coefficient.abs() {
                1 => room.min(32) as u32,
                size => (room / i64::from(size)).min(32) as u32,
            };
            let (up, down) = if coefficient > 0 { (above, under) } else { (under, above) };
            grid.keep_values(
                variable,
                below(low + steps(up) + 1) & !below(high.saturating_sub(steps(down))),
            )?;
        }
        Ok(())
    }
}

#[inline(always)]
fn bounds(values: u32) -> [u32; 2] {
    [values.trailing_zeros(), (values | 1).ilog2()]
}

/// Keeps just the values with which two or three terms make the total. `y` and `z` have the coefficient 1 or -1.
#[inline(always)]
fn exactly<const W: usize>(grid: &mut Grid<'_, W>, x: Option<Term>, y: Term, z: Term, total: i64) -> Outcome {
    // For each x, y is z plus a constant, if z's bits are mirrored where the two have one sign.
    let mirror = |values: u32| if y.1 == z.1 { values.reverse_bits() } else { values };
    let (ys, zs) = (u64::from(grid.domain(y.0)), u64::from(mirror(grid.domain(z.0))));
    let (xs, coefficient) = x.map_or((1, 0), |x| (grid.domain(x.0), i64::from(x.1)));
    let (mut kept_x, mut kept_y, mut kept_z) = (0, 0, 0);
    for value in ones(xs) {
        let shift = (total - coefficient * value as i64) * i64::from(y.1) - if y.1 == z.1 { 31 } else { 0 };
        let turn = shift.clamp(-32, 32) as u32;
        let matched = ys & zs.rotate_left(turn);
        kept_x |= u32::from(matched != 0) << value;
        kept_y |= matched;
        kept_z |= matched.rotate_right(turn);
    }
    grid.keep_values(y.0, kept_y as u32)?;
    grid.keep_values(z.0, mirror(kept_z as u32))?;
    x.map_or(Ok(()), |x| grid.keep_values(x.0, kept_x))
}
