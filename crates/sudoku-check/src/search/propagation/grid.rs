//! What is still possible at one point of the search, and the drawing of consequences.
//!
//! The candidates are kept twice: as the digits of each cell, which propagators read, and as the cells of each digit,
//! on which a house or a placed digit takes a few operations.

use super::bits::{Bits, is_single, max_side};
use super::model::{Link, Model, Surroundings};
use super::propagators::Scratch;
use crate::Shape;
use crate::grid::ones;
use crate::variant::{Digits, Index};

/// There is no solution from here.
#[derive(Clone, Copy)]
pub(super) struct Contradiction;

pub(super) type Outcome = Result<(), Contradiction>;

#[derive(Clone)]
pub(super) struct Grid<'a, const W: usize> {
    pub model: &'a Model<W>,
    /// The values that are left to each variable: the cells, and then the totals of cages.
    domains: [[u32; 128]; W],
    /// By digit, the cells that may hold it.
    pub places: [Bits<W>; Shape::MAX_SIDE],
    /// By digit, the houses in which it has not been placed.
    pub lacking: [Bits<W>; Shape::MAX_SIDE],
    /// By digit, the houses in which it has been seen to have two places at most.
    pub paired: [Bits<W>; Shape::MAX_SIDE],
    /// The cells that have not been placed.
    pub open: Bits<W>,

    /// A stack of the cells that are down to one digit, or none, and have yet to be placed.
    singles: [[Index; 128]; W],
    pending: Pending<W>,
    /// By digit, the houses in which it has lost places since they were looked at.
    stale: [Bits<W>; Shape::MAX_SIDE],
    /// Whether the propagator that runs has left a variable with one value.
    has_fixed: bool,

    /// The cells in which the last contradiction showed.
    pub culprits: Bits<W>,
    /// Roughly the cells and sets that were looked at since the budget was last charged.
    pub work: u64,
    pub scratch: Scratch,
    /// The grid before each branch that is being tried.
    trials: History<W>,
}

/// The changes whose consequences have not been drawn.
#[derive(Clone, Copy, Default)]
struct Pending<const W: usize> {
    single_count: usize,
    /// Cells that have lost digits since their links were followed.
    changed: Bits<W>,
    /// Cells that have lost digits and have not woken their propagators.
    unannounced: Bits<W>,
    /// The digits that have stale houses.
    digits: Digits,
    /// The slots of the propagators that wait to run.
    slots: Bits<W>,
}

/// Earlier states of a grid, the latest last.
#[derive(Clone, Default)]
pub(super) struct History<const W: usize> {
    domains: Vec<u32>,
    sets: Vec<Bits<W>>,
    open: Vec<Bits<W>>,
}

impl<const W: usize> History<W> {
    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// The open cells of the earliest state.
    pub fn first_open(&self) -> Bits<W> {
        self.open.first().copied().unwrap_or_default()
    }

    /// There must be one.
    pub fn forget_first(&mut self) {
        self.domains.drain(..self.domains.len() / self.len());
        self.sets.drain(..self.sets.len() / self.len());
        self.open.remove(0);
    }
}

impl<'a, const W: usize> Grid<'a, W> {
    /// A grid on which everything is possible, and everything has yet to be looked at.
    pub fn new(model: &'a Model<W>) -> Self {
        let (cells, houses) = (Bits::first(model.cells.len()), Bits::first(model.houses.len()));
        let mut domains = [[0; 128]; W];
        domains.as_flattened_mut()[..model.domains.len()].copy_from_slice(&model.domains);
        let slots = Bits::first(model.propagators.len().div_ceil(model.slot_size));
        Self {
            model,
            domains,
            places: [cells; Shape::MAX_SIDE],
            lacking: std::array::from_fn(|digit| {
                if model.house_digits >> digit & 1 == 1 { houses } else { Bits::EMPTY }
            }),
            paired: [Bits::EMPTY; Shape::MAX_SIDE],
            open: cells,
            singles: [[0; 128]; W],
            pending: Pending { changed: cells, slots, ..Pending::default() },
            stale: [Bits::EMPTY; Shape::MAX_SIDE],
            has_fixed: false,
            culprits: Bits::EMPTY,
            work: 0,
            scratch: Scratch::default(),
            trials: History::default(),
        }
    }

    /// Leaves each cell its given, if it has one, and the digits that its own rules allow.
    pub fn fill(&mut self, givens: &[u8]) -> Outcome {
        for (cell, (&given, &allowed)) in givens.iter().zip(&self.model.allowed).enumerate() {
            self.keep(cell, if given == 0 { allowed } else { allowed & 1 << (given - 1) })?;
        }
        Ok(())
    }

    /// The remainders here and below change nothing, and spare a check of bounds.
    #[inline]
    pub fn domain(&self, variable: impl Into<usize>) -> u32 {
        self.domains.as_flattened()[variable.into() % (128 * W)]
    }

    /// Leaves a cell no digits but these.
    #[inline]
    pub fn keep(&mut self, cell: impl Into<usize>, digits: Digits) -> Outcome {
        let cell = cell.into();
        if self.domain(cell) & !digits == 0 { Ok(()) } else { self.narrow_cell(cell, digits) }
    }

    /// Leaves a cell or a total no values but these.
    #[inline]
    pub fn keep_values(&mut self, variable: Index, values: u32) -> Outcome {
        let variable = usize::from(variable);
        match self.domain(variable) & values {
            left if left == self.domain(variable) => Ok(()),
            _ if variable < self.model.cells.len() => self.narrow_cell(variable, values),
            0 => Err(Contradiction),
            left => {
                self.narrow(variable, left);
                Ok(())
            }
        }
    }

    /// One of these cells holds the digit, so no cell that sees all its places there does.
    #[inline(always)]
    pub fn require(&mut self, digit: usize, cells: Bits<W>) -> Outcome {
        self.confine(digit, cells).map(drop)
    }

    /// [`Self::require`], which also returns whether the digit has two places at most.
    #[inline(always)]
    fn confine(&mut self, digit: usize, cells: Bits<W>) -> Result<bool, Contradiction> {
        let (places, all) = (self.places[digit] & cells, &self.model.cells);
        self.work += W as u64;
        if places.is_empty() {
            return Err(Contradiction);
        }
        // Mostly no cell sees both the first place and the last.
        let (first, last) = (places.lowest(), places.highest());
        let seeing = (self.places[digit] - cells) & all[first].peers & all[last].peers;
        let between = places - all[first].itself - all[last].itself;
        if first == last {
            self.keep(first, 1 << digit)?;
        } else if !seeing.is_empty() {
            self.strike(digit, between.iter().fold(seeing, |seeing, cell| seeing & all[cell].peers));
        }
        Ok(between.is_empty())
    }

    fn narrow_cell(&mut self, cell: usize, digits: Digits) -> Outcome {
        let (left, lost) = (self.domain(cell) & digits, self.domain(cell) & !digits);
        let Surroundings { itself, houses, .. } = self.model.cells[cell];
        if left == 0 {
            self.culprits |= itself;
            return Err(Contradiction);
        }
        self.work += 3;
        for digit in ones(lost) {
            self.places[digit] = self.places[digit] - itself;
            self.stale[digit] |= houses;
        }
        self.pending.digits |= lost;
        self.pending.changed |= itself;
        self.push_if_single(cell, left);
        self.narrow(cell, left);
        Ok(())
    }

    #[inline]
    fn narrow(&mut self, variable: usize, values: u32) {
        self.domains.as_flattened_mut()[variable % (128 * W)] = values;
        self.pending.slots |= self.model.watchers[variable];
        self.has_fixed |= is_single(values);
    }

    /// A cell is pushed twice at most, with one digit and with none, so there is room.
    #[inline]
    fn push_if_single(&mut self, cell: usize, digits: Digits) {
        self.singles.as_flattened_mut()[self.pending.single_count % (128 * W)] = cell as Index;
        self.pending.single_count += usize::from(is_single(digits));
    }

    /// Takes a digit from cells that all have it. A cell that is left with none is found among the singles.
    #[inline(always)]
    pub fn strike(&mut self, digit: usize, cells: Bits<W>) {
        self.places[digit] = self.places[digit] - cells;
        self.pending.digits |= 1 << digit;
        self.pending.changed |= cells;
        self.pending.unannounced |= cells;
        let mut houses = self.stale[digit];
        for cell in cells.iter() {
            let left = self.domain(cell) & !(1 << digit);
            self.domains.as_flattened_mut()[cell % (128 * W)] = left;
            self.push_if_single(cell, left);
            houses |= self.model.cells[cell].houses;
            self.work += 1;
        }
        self.stale[digit] = houses;
    }

    /// Draws every consequence of the changes so far.
    pub fn propagate(&mut self) -> Outcome {
        loop {
            self.settle_cells()?;
            for cell in (std::mem::take(&mut self.pending.unannounced) & self.model.watched).iter() {
                self.pending.slots |= self.model.watchers[cell];
            }
            if !self.pending.slots.is_within(self.model.late_slots) {
                self.run_propagators(self.pending.slots - self.model.late_slots)?;
            } else if self.pending.digits != 0 {
                self.check_houses()?;
            } else if !self.pending.slots.is_empty() {
                self.run_propagators(self.pending.slots)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Takes each single's digit from its peers, and follows the links of each changed cell.
    pub fn settle_cells(&mut self) -> Outcome {
        let model = self.model;
        loop {
            while self.pending.single_count > 0 {
                self.pending.single_count -= 1;
                let cell = usize::from(self.singles.as_flattened()[self.pending.single_count % (128 * W)]);
                let Surroundings { itself, peers, houses } = model.cells[cell];
                if self.domain(cell) == 0 {
                    self.culprits |= itself;
                    return Err(Contradiction);
                }
                let digit = self.domain(cell).trailing_zeros() as usize;
                self.work += W as u64;
                self.open = self.open - itself;
                self.lacking[digit] = self.lacking[digit] - houses;
                self.strike(digit, self.places[digit] & peers);
            }
            let changed = std::mem::take(&mut self.pending.changed) & model.linked;
            if changed.is_empty() {
                return Ok(());
            }
            for cell in changed.iter() {
                self.work += model.links[cell].len() as u64;
                for &link in &model.links[cell] {
                    self.follow(cell, link).inspect_err(|_| self.culprits.insert(cell))?;
                }
            }
        }
    }

    /// Leaves the other cell of a link the digits that this one allows.
    #[inline(always)]
    pub fn follow(&mut self, cell: usize, link: Link) -> Outcome {
        self.keep(link.other, self.model.relations[link.relation].of(self.domain(cell), max_side(W)))
    }

    /// Every house must hold every digit.
    fn check_houses(&mut self) -> Outcome {
        for digit in ones(std::mem::take(&mut self.pending.digits)) {
            let mut paired = self.paired[digit];
            for house in (std::mem::take(&mut self.stale[digit]) & self.lacking[digit]).iter() {
                let cells = self.model.houses[house];
                paired.insert_if(house, self.confine(digit, cells).inspect_err(|_| self.culprits |= cells)?);
            }
            self.paired[digit] = paired;
            self.settle_cells()?;
        }
        Ok(())
    }

    /// Runs each waiting propagator once. The implied and the late ones wait until the others have nothing more to say, and
    /// give way to those again once a cell is placed.
    fn run_propagators(&mut self, waiting: Bits<W>) -> Outcome {
        let model = self.model;
        let stated = waiting & model.stated_slots;
        for slot in if stated.is_empty() { waiting } else { stated }.iter() {
            self.has_fixed = false;
            for (propagator, cells) in
                model.propagators[slot * model.slot_size..].iter().take(model.slot_size)
            {
                propagator.run(self).inspect_err(|_| self.culprits = *cells)?;
            }
            // A second run seldom finds more. It is needed only to check the values that the first has fixed.
            if !self.has_fixed {
                self.pending.slots.remove(slot);
            }
            if self.pending.single_count > 0 {
                self.settle_cells()?;
                if stated.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Lets `trial` change a grid whose cells are settled, and then takes that back.
    pub fn suppose(&mut self, trial: impl FnOnce(&mut Self)) {
        let (pending, stale, has_fixed, culprits) = (self.pending, self.stale, self.has_fixed, self.culprits);
        let mut trials = std::mem::take(&mut self.trials);
        self.save(&mut trials);
        self.trials = trials;
        trial(self);
        let mut trials = std::mem::take(&mut self.trials);
        self.restore(&mut trials);
        let digits = self.saved_digits();
        self.stale[..digits].copy_from_slice(&stale[..digits]);
        (self.trials, self.pending, self.has_fixed, self.culprits) = (trials, pending, has_fixed, culprits);
        self.work += 8 * W as u64;
    }

    /// Gives these values to a variable that only branches use.
    pub fn reset(&mut self, variable: Index, values: u32) {
        self.domains.as_flattened_mut()[usize::from(variable) % (128 * W)] = values;
    }

    /// For how many digits sets are copied. Small sets are copied faster if that is a constant.
    #[inline(always)]
    fn saved_digits(&self) -> usize {
        if W <= 4 { max_side(W) } else { self.model.side }
    }

    /// Remembers a grid whose consequences have all been drawn.
    pub fn save(&self, history: &mut History<W>) {
        history.domains.extend_from_slice(&self.domains.as_flattened()[..self.model.domains.len()]);
        for sets in [&self.places, &self.lacking, &self.paired] {
            history.sets.extend_from_slice(&sets[..self.saved_digits()]);
        }
        history.open.push(self.open);
    }

    /// Goes back to the latest grid of the history, and takes it off.
    pub fn restore(&mut self, history: &mut History<W>) {
        fn pop_into<T: Copy>(stack: &mut Vec<T>, target: &mut [T]) {
            let start = stack.len() - target.len();
            target.copy_from_slice(&stack[start..]);
            stack.truncate(start);
        }
        let Some(open) = history.open.pop() else { return };
        pop_into(&mut history.domains, &mut self.domains.as_flattened_mut()[..self.model.domains.len()]);
        let digits = self.saved_digits();
        for sets in [&mut self.paired, &mut self.lacking, &mut self.places] {
            pop_into(&mut history.sets, &mut sets[..digits]);
        }
        self.stale[..digits].fill(Bits::EMPTY);
        (self.open, self.pending, self.culprits) = (open, Pending::default(), Bits::EMPTY);
    }
}
