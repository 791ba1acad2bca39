//! Lists of sets of digits.

use std::ops::RangeInclusive;

use super::Digits;
use crate::Grid;
use crate::grid::ones;

/// Some digits of a grid with bit 0 for 1, as the totals here need them. A 0 adds nothing, and is left out.
pub(super) fn from_one(digits: Digits, grid: Grid) -> Digits {
    digits << grid.lowest().get() >> 1
}

/// The sets of `size` of these digits with a total in this range, unless there are more than `limit`.
pub(crate) fn totalling(
    digits: Digits,
    size: usize,
    totals: RangeInclusive<i64>,
    limit: usize,
) -> Option<Vec<Digits>> {
    fn extend(
        chosen: Digits,
        left: Digits,
        size: i64,
        totals: [i64; 2],
        sets: &mut Vec<Digits>,
        limit: usize,
    ) {
        if size == 0 {
            return sets.extend((totals[0] <= 0 && 0 <= totals[1]).then_some(chosen));
        }
        for bit in ones(left).filter(|&bit| bit as i64 + 1 >= size) {
            let (highest, others) = (bit as i64 + 1, size * (size - 1) / 2);
            if highest + others > totals[1] || sets.len() > limit {
                break;
            }
            if highest * size - others >= totals[0] {
                let (left, totals) = (left & ((1 << bit) - 1), totals.map(|total| total - highest));
                extend(chosen | 1 << bit, left, size - 1, totals, sets, limit);
            }
        }
    }
    let mut sets = Vec::new();
    extend(0, digits, size as i64, totals.into_inner().into(), &mut sets, limit);
    (sets.len() <= limit).then_some(sets)
}

/// The sets of `size` digits up to `highest` that pass a test, which no set passes whose part fails it. It takes a
/// share for each set that it tries from `effort`, and gives up when that is spent.
pub(crate) fn growing(
    highest: usize,
    passes: impl Fn(Digits) -> bool,
    size: usize,
    effort: &mut usize,
) -> Option<Vec<Digits>> {
    (0..size).rev().try_fold(vec![0], |sets: Vec<Digits>, still_to_come| {
        let higher = |set: Digits| {
            (Digits::BITS - set.leading_zeros()) as usize..highest.saturating_sub(still_to_come)
        };
        *effort = effort.checked_sub(size * sets.iter().map(|&set| higher(set).len()).sum::<usize>())?;
        let larger = sets.into_iter().flat_map(|set| higher(set).map(move |bit| set | 1 << bit));
        Some(larger.filter(|&set| passes(set)).collect())
    })
}

pub(super) fn has_subset_totalling(set: Digits, total: usize) -> bool {
    // What is left out totals the rest, so only the smaller of the two need be looked for, which fits three words.
    let Some(rest) = ones(set).map(|bit| bit + 1).sum::<usize>().checked_sub(total) else { return false };
    let mut totals = [1_u64, 0, 0];
    for digit in ones(set).map(|bit| bit + 1) {
        let [low, middle, high] = totals;
        totals = [(low, 0), (middle, low), (high, middle)]
            .map(|(own, lower)| own | own << digit | lower >> (64 - digit));
    }
    totals[rest.min(total) / 64] >> (rest.min(total) % 64) & 1 == 1
}
