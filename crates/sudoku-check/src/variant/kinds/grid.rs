//! Rules about the whole grid.

use super::REGIONS;
use crate::variant::lowering::Lowering;
use crate::variant::{Digits, Rule};
use crate::{Cell, Shape, UnitKind};

pub(super) fn diagonal(to: &mut Lowering<'_>, rising: bool) {
    let ([side, width], layout) = (to.grid.board_size(), to.layout);
    if side != width {
        return to.refuse(format!("a {side}x{width} grid has no long diagonal"));
    }
    for corner in &layout.corners {
        let at = |step| {
            Cell::new(corner.row() + if rising { side - 1 - step } else { step }, corner.column() + step)
        };
        to.distinct(&Vec::from_iter((0..side).map(at)));
    }
}

/// The cells of a box that would start here.
fn block(start: Cell, shape: Shape) -> Vec<Cell> {
    let at = |place| {
        Cell::new(start.row() + place / shape.box_width(), start.column() + place % shape.box_width())
    };
    (0..shape.side()).map(at).collect()
}

pub(super) fn windoku(to: &mut Lowering<'_>) {
    let (grid, shape) = (to.grid, to.grid.shape());
    if shape.box_height() == 1 {
        return to.refuse(format!("a board of side {} has no box-sized windows", shape.side()));
    }
    for top in (1..grid.rows() - shape.box_height()).step_by(shape.box_height() + 1) {
        for left in (1..grid.columns() - shape.box_width()).step_by(shape.box_width() + 1) {
            to.distinct(&block(Cell::new(top, left), shape));
        }
    }
}

/// A board with no regions goes by the boxes that it would have.
pub(super) fn disjoint_groups(to: &mut Lowering<'_>, rule: &Rule) {
    let (mut regions, shape) = (to.units(REGIONS), to.grid.shape());
    if regions.is_empty() && shape.box_height() > 1 {
        regions.extend(to.layout.box_starts(Cell::new(0, 0)).map(|start| block(start, shape)));
    }
    let size = regions.first().map_or(0, Vec::len);
    if regions.iter().any(|region| region.len() != size) {
        return to.decline(rule, "where the regions are of one size");
    }
    for place in 0..size {
        to.distinct(&regions.iter().map(|region| region[place]).collect::<Vec<_>>());
    }
}

/// Each 2x2 square holds a digit of each set.
pub(super) fn in_each_square(to: &mut Lowering<'_>, sets: &[Digits]) {
    let all = sets.iter().fold(0, |all, set| all | set);
    let are_apart = all.count_ones() == sets.iter().map(|set| set.count_ones()).sum();
    // Sets that share no digit compete for the cells, which one constraint can see.
    for sets in sets.chunks(if are_apart { sets.len() } else { 1 }) {
        for square in to.squares() {
            to.contain(&square, sets.iter().map(|&set| (set, 1)));
        }
        if to.has_refused() {
            break;
        }
    }
}

pub(super) fn anti_taxicab(to: &mut Lowering<'_>) {
    for distance in to.range().filter(|&digit| digit > 0) {
        let reach = distance as isize;
        let steps = (1 - reach..=reach).map(|right| (reach - right.abs(), right));
        to.pairs(to.moves(&steps.collect::<Vec<_>>()), |a, b| (a, b) != (distance, distance));
    }
}

pub(super) fn flatmates(to: &mut Lowering<'_>) {
    if to.range() != (1..=9) {
        return to.refuse("it needs the digits 1 to 9".into());
    }
    for column in to.units(&[UnitKind::Column]) {
        to.match_pattern(&column, "([^5]|15|59)*");
    }
}
