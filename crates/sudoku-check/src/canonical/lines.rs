//! The orders of the rows, or of the columns, that make their list of weights smallest.

use super::MAX_SIDE;
use super::weights::{WEIGHT_BITS, Weights};

/// A set of rows or of columns, one bit each.
pub(super) type LineSet = u16;

/// Where the lines of one direction may stand. A *group* is a band of rows or a stack of columns.
pub(super) struct Lines {
    /// The smallest list of weights: ascending in each group, and the groups ascending.
    pub(super) sorted: Weights,
    /// For each place, the lines of the right weight in a group of the right weights.
    fitting: [LineSet; MAX_SIDE],
    /// For each line, the earlier ones in its group with the very same cells. Swapping such twins changes nothing,
    /// so they keep their order. That is what keeps blank and repetitive boards quick.
    twins: [LineSet; MAX_SIDE],
}

impl Lines {
    /// Sorts `GROUPS` groups of `SIZE` lines. `same` tells whether two lines have the same cells.
    pub(super) fn new<const GROUPS: usize, const SIZE: usize>(
        weights: &Weights,
        same: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let groups: [[u32; SIZE]; GROUPS] =
            std::array::from_fn(|group| std::array::from_fn(|line| weights[group * SIZE + line]));
        let line_ranks = groups.map(ranks);
        let keys: [u128; GROUPS] = std::array::from_fn(|group| {
            let mut sorted = [0; SIZE];
            for line in 0..SIZE {
                sorted[line_ranks[group][line].own] = groups[group][line];
            }
            sorted.iter().fold(0, |key, &weight| key << WEIGHT_BITS | u128::from(weight))
        });
        let group_ranks = ranks(keys);

        let mut lines = Self { sorted: [0; MAX_SIDE], fitting: [0; MAX_SIDE], twins: [0; MAX_SIDE] };
        let mut classes = [0; MAX_SIDE];
        let mut class_at = [0; MAX_SIDE];
        for line in 0..GROUPS * SIZE {
            let (outer, inner) = (group_ranks[line / SIZE], line_ranks[line / SIZE][line % SIZE]);
            let (place, class) = (outer.own * SIZE + inner.own, outer.shared * SIZE + inner.shared);
            lines.sorted[place] = weights[line];
            class_at[place] = class;
            classes[class] |= 1 << line;
            if inner.own != inner.shared {
                let earlier = line - line % SIZE..line;
                lines.twins[line] = earlier.filter(|&other| same(other, line)).map(|other| 1 << other).sum();
            }
        }
        lines.fitting = class_at.map(|class| classes[class]);
        lines
    }

    /// The lines that may stand at `place`, when `order` holds those before it and `used` is their set.
    #[inline(always)]
    pub(super) fn choices<const SIZE: usize>(&self, place: usize, order: &[u8], used: LineSet) -> LineSet {
        let open = self.fitting[place] & !used;
        if place.is_multiple_of(SIZE) {
            return open;
        }
        open & ((1 << SIZE) - 1) << (usize::from(order[place - 1]) / SIZE * SIZE)
    }

    /// Takes the next line out of `choices`, passing over one whose twin is still to be placed.
    #[inline(always)]
    pub(super) fn take(&self, choices: &mut LineSet, used: LineSet) -> Option<usize> {
        while *choices != 0 {
            let line = choices.trailing_zeros() as usize;
            *choices &= *choices - 1;
            if self.twins[line] & !used == 0 {
                return Some(line);
            }
        }
        None
    }
}

/// An item's place in ascending order.
#[derive(Clone, Copy)]
struct Rank {
    /// The place of the first item equal to it.
    shared: usize,
    /// Its own place, if equal items keep their order.
    own: usize,
}

/// Counting, unlike sorting, has no branch to mispredict.
#[inline(always)]
fn ranks<T: Ord + Copy, const N: usize>(items: [T; N]) -> [Rank; N] {
    let mut ranks = [Rank { shared: 0, own: 0 }; N];
    for (index, rank) in ranks.iter_mut().enumerate() {
        rank.shared = items.iter().filter(|&&other| other < items[index]).count();
        rank.own = rank.shared + items[..index].iter().filter(|&&other| other == items[index]).count();
    }
    ranks
}
