//! Finds too many digits for too few places, which clause learning alone takes exponential time to see.
//!
//! The digits of a unit need a cell each, and the rows need a column each for any one digit. Either is a matching
//! of groups to slots. The matchings are kept between calls and mended along augmenting paths; where one cannot
//! be, the groups that were visited have fewer slots between them than they need (Hall's theorem).

use super::cover::Cover;
use super::trail::Literal;
use crate::Shape;
use crate::grid::ones;

/// Groups that each need a slot of their own.
struct Matching {
    /// The group that has each slot, or had it until that candidate was ruled out.
    owners: [u16; Shape::MAX_SIDE],
}

pub(super) struct Matchings(Vec<Matching>);

impl Matchings {
    pub fn new(side: usize) -> Self {
        let units = (side..4 * side).map(|unit| (unit * side, 1));
        let digits = (0..side).map(|digit| (side * side + digit, side));
        let matching = |(first, stride): (usize, usize)| Matching {
            owners: std::array::from_fn(|slot| (first + slot * stride) as u16),
        };
        Self(units.chain(digits).map(matching).collect())
    }

    /// Fails with a false clause if some groups are short of slots: one of them must take another.
    pub fn check(&mut self, cover: &Cover) -> Result<(), Vec<Literal>> {
        self.0.iter_mut().try_for_each(|matching| matching.mend(cover))
    }
}

impl Matching {
    fn mend(&mut self, cover: &Cover) -> Result<(), Vec<Literal>> {
        let lost = |(slot, &owner): (usize, &u16)| !cover.live[usize::from(owner)] & 1 << slot;
        let mut free = self.owners[..cover.side].iter().enumerate().map(lost).fold(0, |free, bit| free | bit);
        if free == 0 {
            return Ok(());
        }
        let before = self.owners;
        for group in ones(free).map(|slot| before[slot]) {
            let mut visited = 0;
            if !self.augment(group, cover, &mut free, &mut visited) {
                let short = ones(visited).map(|slot| self.owners[slot]).chain([group]).map(usize::from);
                let others = short.flat_map(|group| cover.members(group, cover.used[group] & !visited));
                let clause = others.map(Literal::placed).collect();
                self.owners = before;
                return Err(clause);
            }
        }
        Ok(())
    }

    /// Gives a group a slot, moving others along if need be.
    fn augment(&mut self, group: u16, cover: &Cover, free: &mut u32, visited: &mut u32) -> bool {
        let live = cover.live[usize::from(group)];
        let slot = ones(live & *free).next().or_else(|| {
            let unvisited = live & !*visited;
            *visited |= live;
            ones(unvisited).find(|&slot| self.augment(self.owners[slot], cover, free, visited))
        });
        let Some(slot) = slot else { return false };
        *free &= !(1 << slot);
        self.owners[slot] = group;
        true
    }
}
