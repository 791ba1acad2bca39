//! A board with its pencil marks, on which each struck digit remembers the steps that struck it.
//!
//! A **choice** is among the digits of a cell, or among the places of a digit in a house. With one option left it is
//! a step, and with none a dead end. Digits are counted from 0 here.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::frame::{Condition, Frame, Origin};
use crate::grid::ones;
use crate::search::{Bits, Options, Search};
use crate::sort::sort;
use crate::variant::Digits;
use crate::{Board, Cause, Cell, DeadEnd, Digit, OutOfBudget, Reason, Step};

/// The work that costs one step of the budget, where looking at one cell is 1.
const WORK_PER_STEP: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Choice {
    Cell(usize),
    House { house: usize, digit: usize },
}

/// One cause for which a digit is struck from a cell. A digit can have several.
#[derive(Clone, Copy)]
struct Strike {
    /// A place in [`Sheet::supports`].
    support: usize,
    rule: Option<usize>,
    /// The place of the strike before it, of the same digit from the same cell.
    earlier: Option<u32>,
}

/// A choice that has one option left, or none.
struct Forced<const W: usize> {
    /// The cell and the digit.
    option: Option<(usize, usize)>,
    support: Bits<W>,
    rules: Vec<usize>,
}

/// What is taken first: the smallest support, then a dead end, and then what takes the fewest rules to see.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    length: usize,
    is_step: bool,
    rule_count: usize,
}

impl<const W: usize> Forced<W> {
    fn rank(&self) -> Rank {
        Rank { length: self.support.len(), is_step: self.option.is_some(), rule_count: self.rules.len() }
    }
}

#[derive(Clone)]
pub(super) struct Sheet<'a, const W: usize> {
    frame: &'a Frame,
    board: &'a Board,
    /// The number of digits.
    side: usize,
    values: Vec<u8>,
    /// By cell, the digits that the units leave it at the start. The others need no strike.
    marks: Vec<Digits>,
    /// By cell, the marks that are not struck.
    open: Vec<Digits>,
    strikes: Vec<Strike>,
    /// By cell and then digit, the place of its latest strike.
    latest: Vec<Option<u32>>,
    /// The supports of the strikes, each some steps by their cells. The first is empty.
    supports: Vec<Bits<W>>,
    steps: Vec<Step>,
    /// By cell, the place of the support of its step, or 0.
    support_of: Vec<usize>,
    /// The cells and digits that were struck since the choices were ranked.
    fresh: Vec<(usize, usize)>,
    /// A choice is listed again when its rank changes.
    ranked: BinaryHeap<Reverse<(Rank, Choice)>>,
    /// Since the budget was last charged.
    work: usize,
}

impl<'a, const W: usize> Sheet<'a, W> {
    /// The sheet of a board that has no conflict, before any step.
    pub fn new(search: &mut Search, frame: &'a Frame, board: &'a Board) -> Result<Self, OutOfBudget> {
        let (count, side, options) =
            (board.all_values().len(), board.grid().digit_count(), Options::of(board));
        let marks: Vec<Digits> = board.cells().map(|cell| options.possible(cell)).collect();
        let mut sheet = Self {
            frame,
            board,
            side,
            values: board.all_values().to_vec(),
            open: marks.clone(),
            marks,
            strikes: Vec::new(),
            latest: vec![None; count * side],
            supports: vec![Bits::<W>::EMPTY],
            steps: Vec::new(),
            support_of: vec![0; count],
            fresh: Vec::new(),
            ranked: BinaryHeap::new(),
            work: 0,
        };
        (0..count).for_each(|cell| sheet.strike_from_areas(cell, 0));
        frame.conditions.iter().try_for_each(|condition| sheet.strike_by(search, condition))?;
        let digits_of = |house| (0..side).map(move |digit| Choice::House { house, digit });
        let cells = (0..count).map(Choice::Cell);
        sheet.fresh.clear();
        sheet.rank(search, cells.chain((0..frame.house_count).flat_map(digits_of)))?;
        Ok(sheet)
    }

    /// Takes the steps that are allowed until it comes to a dead end, unless that has more than `longest`.
    pub fn run(
        mut self,
        search: &mut Search,
        longest: usize,
        is_allowed: impl Fn((Cell, Digit)) -> bool,
    ) -> Result<Option<Reason>, OutOfBudget> {
        self.work += self.strikes.len() + self.ranked.len() + self.latest.len() / 8;
        while let Some(Reverse((rank, choice))) = self.ranked.pop()
            && rank.length <= longest
        {
            let Some(forced) = self.forced(choice).filter(|forced| forced.rank() == rank) else { continue };
            let Some((cell, digit)) = forced.option else { return Ok(Some(self.reason(choice, forced))) };
            let step = Step {
                cell: self.board.cell_at(cell),
                digit: self.board.grid().digit_at(digit),
                cause: self.cause(choice),
                rules: forced.rules,
            };
            if is_allowed((step.cell, step.digit)) {
                self.write(search, (cell, digit), step, forced.support)?;
            }
        }
        Ok(None)
    }

    fn write(
        &mut self,
        search: &mut Search,
        (cell, digit): (usize, usize),
        step: Step,
        support: Bits<W>,
    ) -> Result<(), OutOfBudget> {
        let (frame, place) = (self.frame, self.supports.len());
        self.values[cell] = digit as u8 + 1;
        self.supports.push(support);
        self.support_of[cell] = place;
        self.steps.push(step);
        ones(self.marks[cell] & !(1 << digit)).for_each(|other| self.strike(cell, other, place, None));
        self.strike_from_areas(cell, place);
        for &condition in &frame.conditions_of[cell] {
            self.strike_by(search, &frame.conditions[condition])?;
        }
        let mut changed = Vec::new();
        for (cell, digit) in self.fresh.drain(..) {
            let houses = frame.areas_of[cell].iter().take_while(|&&area| area < frame.house_count);
            changed.push(Choice::Cell(cell));
            changed.extend(houses.map(|&house| Choice::House { house, digit }));
        }
        self.work += changed.len() * self.side;
        changed.retain(|&choice| self.is_forced(choice));
        sort(&mut changed);
        changed.dedup();
        self.rank(search, changed.into_iter())
    }

    /// Strikes a cell's digit, if it has one, from the cells that must differ from it.
    fn strike_from_areas(&mut self, cell: usize, support: usize) {
        let (frame, Some(digit)) = (self.frame, usize::from(self.values[cell]).checked_sub(1)) else {
            return;
        };
        let mut struck = Bits::<W>::EMPTY;
        struck.insert(cell);
        for area in frame.areas_of[cell].iter().map(|&area| &frame.areas[area]) {
            let rule = if let Origin::Rule(rule) = area.origin { Some(rule) } else { None };
            self.work += area.cells.len();
            for &other in &area.cells {
                if self.marks[other] >> digit & 1 == 1 && !struck.contains(other) {
                    struck.insert(other);
                    self.strike(other, digit, support, rule);
                }
            }
        }
    }

    /// Strikes the digits that would break a condition. That is taken to rest on all the steps in its cells.
    fn strike_by(&mut self, search: &mut Search, condition: &Condition) -> Result<(), OutOfBudget> {
        let supports = condition.cells.iter().map(|&cell| self.supports[self.support_of[cell]]);
        let support = supports.fold(Bits::<W>::EMPTY, |all, one| all | one);
        self.work += condition.cells.len();
        let (place, strike_count) = (self.supports.len(), self.strikes.len());
        for &cell in &condition.cells {
            if self.values[cell] != 0 {
                continue;
            }
            for digit in ones(self.open[cell]) {
                self.values[cell] = digit as u8 + 1;
                self.work += 8 + condition.constraint.size();
                if self
                    .board
                    .layout()
                    .is_some_and(|layout| condition.constraint.is_broken(layout, &self.values))
                {
                    self.strike(cell, digit, place, Some(condition.rule));
                }
            }
            self.values[cell] = 0;
            self.charge(search)?;
        }
        self.supports.extend((self.strikes.len() > strike_count).then_some(support));
        Ok(())
    }

    fn strike(&mut self, cell: usize, digit: usize, support: usize, rule: Option<usize>) {
        let earlier = self.latest[cell * self.side + digit].replace(self.strikes.len() as u32);
        self.strikes.push(Strike { support, rule, earlier });
        self.open[cell] &= !(1 << digit);
        self.fresh.push((cell, digit));
    }

    fn rank(
        &mut self,
        search: &mut Search,
        choices: impl Iterator<Item = Choice>,
    ) -> Result<(), OutOfBudget> {
        for choice in choices {
            self.work += self.side;
            self.ranked.extend(self.forced(choice).map(|forced| Reverse((forced.rank(), choice))));
        }
        self.charge(search)
    }

    fn charge(&mut self, search: &mut Search) -> Result<(), OutOfBudget> {
        let steps = self.work / WORK_PER_STEP;
        self.work %= WORK_PER_STEP;
        search.spend(steps as u64)
    }

    /// The cells and digits of a choice, struck or not.
    fn options(&self, choice: Choice) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.side).map(move |place| match choice {
            Choice::Cell(cell) => (cell, place),
            Choice::House { house, digit } => (self.frame.areas[house].cells[place], digit),
        })
    }

    fn strikes_of(&self, (cell, digit): (usize, usize)) -> impl Iterator<Item = Strike> {
        let at = |place: Option<u32>| place.map(|place| self.strikes[place as usize]);
        std::iter::successors(at(self.latest[cell * self.side + digit]), move |it| at(it.earlier))
    }

    /// Whether a choice has yet to be made, and has one option left at most.
    fn is_forced(&self, choice: Choice) -> bool {
        match choice {
            Choice::Cell(cell) => {
                self.values[cell] == 0 && self.open[cell] & self.open[cell].wrapping_sub(1) == 0
            }
            Choice::House { house, digit } => {
                let weight =
                    |&cell: &usize| (self.open[cell] >> digit & 1) << u32::from(self.values[cell] != 0);
                // A place that is filled counts twice.
                self.frame.areas[house].cells.iter().map(weight).sum::<u32>() < 2
            }
        }
    }

    fn forced(&self, choice: Choice) -> Option<Forced<W>> {
        if !self.is_forced(choice) {
            return None;
        }
        let options = self.options(choice);
        let option = options.clone().find(|&(cell, digit)| self.open[cell] >> digit & 1 == 1);
        let mut support: Bits<W> = option.map(|(cell, _)| cell).into_iter().collect();
        let mut rules = Vec::new();
        // The options with one strike go first, so that the others can take whichever adds the least to those.
        for has_several in [false, true] {
            for option in options.clone().filter(|&it| self.strikes_of(it).nth(1).is_some() == has_several) {
                let added = |it: &Strike| ((self.supports[it.support] - support).len(), it.rule.is_some());
                if let Some(strike) = self.strikes_of(option).min_by(|a, b| added(a).cmp(&added(b))) {
                    support |= self.supports[strike.support];
                    rules.extend(strike.rule);
                }
            }
        }
        sort(&mut rules);
        rules.dedup();
        Some(Forced { option, support, rules })
    }

    fn cause(&self, choice: Choice) -> Cause {
        let Choice::House { house, .. } = choice else { return Cause::OnlyDigit };
        match self.frame.areas[house].origin {
            Origin::Unit(unit) => Cause::OnlyPlace(unit),
            Origin::Rule(rule) => Cause::OnlyPlaceInRule(rule),
        }
    }

    /// The chain to a choice that has no option left.
    fn reason(self, choice: Choice, Forced { support, rules, .. }: Forced<W>) -> Reason {
        let dead_end = match choice {
            Choice::Cell(cell) => DeadEnd::NoDigit { cell: self.board.cell_at(cell) },
            Choice::House { house, digit } => {
                match (self.frame.areas[house].origin, self.board.grid().digit_at(digit)) {
                    (Origin::Unit(unit), digit) => DeadEnd::NoPlace { unit, digit },
                    (Origin::Rule(rule), digit) => DeadEnd::NoPlaceInRule { rule, digit },
                }
            }
        };
        let is_needed = |step: &Step| self.board.index_of(step.cell).is_some_and(|it| support.contains(it));
        let steps = self.steps.into_iter().filter(is_needed).collect();
        Reason { steps, dead_end, dead_end_rules: rules }
    }
}
