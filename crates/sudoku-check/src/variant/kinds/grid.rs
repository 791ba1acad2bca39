//! Rules about the whole grid.

use crate::Cell;
use crate::variant::Digits;
use crate::variant::lowering::Lowering;

pub(super) fn diagonal(to: &mut Lowering<'_>, rising: bool) {
    let last = to.shape.side() - 1;
    to.distinct(&to.line(|column| Cell::new(if rising { last - column } else { column }, column)));
}

pub(super) fn windoku(to: &mut Lowering<'_>) {
    let (side, height, width) = (to.shape.side(), to.shape.box_height(), to.shape.box_width());
    if height == 1 {
        return to.refuse(format!("a board of side {side} has no box-sized windows"));
    }
    for top in (1..side - height).step_by(height + 1) {
        for left in (1..side - width).step_by(width + 1) {
            to.distinct(&to.line(|place| Cell::new(top + place / width, left + place % width)));
        }
    }
}

pub(super) fn disjoint_groups(to: &mut Lowering<'_>) {
    let regions = to.regions_or_boxes();
    for place in 0..to.shape.side() {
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
    for distance in 1..=to.highest() {
        let reach = distance as isize;
        let steps = (1 - reach..=reach).map(|right| (reach - right.abs(), right));
        to.pairs(to.moves(&steps.collect::<Vec<_>>()), |a, b| (a, b) != (distance, distance));
    }
}

pub(super) fn flatmates(to: &mut Lowering<'_>) {
    if to.highest() != 9 {
        return to.refuse("it needs the digits 1 to 9".into());
    }
    for column in to.columns() {
        to.match_pattern(&column, "([^5]|15|59)*");
    }
}
