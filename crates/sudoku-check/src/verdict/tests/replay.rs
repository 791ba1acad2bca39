//! Forced digits in plain code, which shares nothing with the search for chains.

use crate::variant::tests::definitions::{boxes, regions};
use crate::{Board, Cause, Cell, DeadEnd, Digit, Reason, Rule, RuleKind, Unit, UnitKind};

/// A board with no conflict, and the digits that are written on it.
#[derive(Clone)]
pub struct Replay {
    board: Board,
    units: Vec<(Unit, Vec<Cell>)>,
    /// The cells that a rule makes hold every digit, with its place.
    houses: Vec<(usize, Vec<Cell>)>,
}

impl Replay {
    pub fn of(board: &Board) -> Self {
        let (shape, rules) = (board.shape(), board.rules());
        let lines = |line_of: fn(Cell) -> usize| {
            (0..shape.side()).map(|line| shape.cells().filter(|&it| line_of(it) == line).collect()).collect()
        };
        let is_jigsaw = rules.iter().any(|it| matches!(it.kind(), RuleKind::Regions | RuleKind::NoBoxes));
        let kinds: [(_, Vec<Vec<Cell>>); 3] = [
            (UnitKind::Row, lines(Cell::row)),
            (UnitKind::Column, lines(Cell::column)),
            (if is_jigsaw { UnitKind::Region } else { UnitKind::Box }, regions(shape, rules)),
        ];
        let units =
            kinds.into_iter().flat_map(|(kind, all)| (0..).map(move |it| Unit::new(kind, it)).zip(all));
        let sets = (0..)
            .zip(rules)
            .flat_map(|(place, rule)| differing(board, rule).into_iter().map(move |it| (place, it)));
        let houses = sets.filter(|(_, cells)| cells.len() == shape.side()).collect();
        Self { board: board.clone(), units: units.collect(), houses }
    }

    /// Asserts that each step is forced as it says, that the dead end is one, and that no step is needless.
    pub fn assert_holds(&self, reason: &Reason) {
        let (mut now, context) = (self.clone(), format!("{:?} {reason:?}", self.board));
        for step in reason.steps() {
            let (cell, digit, rules) = (step.cell(), step.digit(), step.rules());
            assert!(now.board.get(cell).is_none() && now.is_open(cell, digit, &now.all_rules()), "{context}");
            let is_only = |cells: &Vec<Cell>| now.places(cells, digit, rules) == [cell];
            let is_forced = match step.cause() {
                Cause::OnlyDigit => now.digits(cell, rules) == [digit],
                Cause::OnlyPlace(unit) => now.units.iter().any(|it| it.0 == unit && is_only(&it.1)),
                Cause::OnlyPlaceInRule(rule) => now.houses.iter().any(|it| it.0 == rule && is_only(&it.1)),
            };
            assert!(is_forced, "{cell}: {context}");
            now.board.set(cell, Some(digit)).unwrap();
        }
        let rules = reason.dead_end_rules();
        let lacks = |cells: &Vec<Cell>, digit| now.places(cells, digit, rules).is_empty();
        let is_dead = match reason.dead_end() {
            DeadEnd::NoDigit { cell } => now.digits(cell, rules).is_empty(),
            DeadEnd::NoPlace { unit, digit } => {
                now.units.iter().any(|it| it.0 == unit && lacks(&it.1, digit))
            }
            DeadEnd::NoPlaceInRule { rule, digit } => {
                now.houses.iter().any(|it| it.0 == rule && lacks(&it.1, digit))
            }
            DeadEnd::Repeat { unit, digit } => {
                let count =
                    |cells: &[Cell]| cells.iter().filter(|&&it| now.board.get(it) == Some(digit)).count();
                now.units.iter().any(|it| it.0 == unit && count(&it.1) == 2)
            }
            DeadEnd::Broken { rule } => breaks(&now.board, rule),
        };
        assert!(is_dead, "{context}");
        for dropped in reason.steps() {
            let others = || reason.steps().iter().filter(|&step| step != dropped);
            let is_kept = |cell, digit| others().any(|step| (step.cell(), step.digit()) == (cell, digit));
            assert!(!self.comes_to_a_dead_end(is_kept), "{}: {context}", dropped.cell());
        }
    }

    /// Whether it does so by writing those forced digits that are allowed, for as long as there are any.
    pub fn comes_to_a_dead_end(&self, is_allowed: impl Fn(Cell, Digit) -> bool) -> bool {
        let (mut now, shape, rules) = (self.clone(), self.board.shape(), self.all_rules());
        loop {
            let of_cell = |cell| now.digits(cell, &rules).into_iter().map(|digit| (cell, digit)).collect();
            let mut choices: Vec<Vec<(Cell, Digit)>> = shape.cells().map(of_cell).collect();
            let open = choices.concat();
            for cells in self.units.iter().map(|it| &it.1).chain(self.houses.iter().map(|it| &it.1)) {
                let inside: Vec<_> = open.iter().filter(|it| cells.contains(&it.0)).collect();
                let places = |digit| inside.iter().filter(|it| it.1 == digit).map(|&&it| it).collect();
                choices.extend(super::digits(shape).map(places));
            }
            if choices.iter().any(Vec::is_empty) {
                return true;
            }
            let mut forced = choices.iter().filter(|options| options.len() == 1).map(|options| options[0]);
            match forced.find(|&(cell, digit)| now.board.get(cell).is_none() && is_allowed(cell, digit)) {
                Some((cell, digit)) => now.board.set(cell, Some(digit)).unwrap(),
                None => return false,
            }
        }
    }

    fn all_rules(&self) -> Vec<usize> {
        (0..self.board.rules().len()).collect()
    }

    fn digits(&self, cell: Cell, rules: &[usize]) -> Vec<Digit> {
        super::digits(self.board.shape()).filter(|&digit| self.is_open(cell, digit, rules)).collect()
    }

    fn places(&self, cells: &[Cell], digit: Digit, rules: &[usize]) -> Vec<Cell> {
        cells.iter().copied().filter(|&cell| self.is_open(cell, digit, rules)).collect()
    }

    /// Whether the cell holds the digit, or could by its units and these rules.
    fn is_open(&self, cell: Cell, digit: Digit, rules: &[usize]) -> bool {
        if let Some(held) = self.board.get(cell) {
            return held == digit;
        }
        let mut peers = self.units.iter().filter(|it| it.1.contains(&cell)).flat_map(|it| &it.1);
        !peers.any(|&peer| self.board.get(peer) == Some(digit)) && {
            let mut written = self.board.clone();
            written.set(cell, Some(digit)).unwrap();
            !rules.iter().any(|&place| breaks(&written, place))
        }
    }
}

/// The sets of cells in which a rule says that no digit repeats.
fn differing(board: &Board, rule: &Rule) -> Vec<Vec<Cell>> {
    let (shape, side) = (board.shape(), board.shape().side());
    let all_where = |test: &dyn Fn(Cell) -> bool| shape.cells().filter(|&it| test(it)).collect::<Vec<_>>();
    let rising = || all_where(&|it| it.row() + it.column() == side - 1);
    let falling = || all_where(&|it| it.row() == it.column());
    match rule.kind() {
        RuleKind::Killer
        | RuleKind::ExtraRegion
        | RuleKind::Renban
        | RuleKind::Lunchbox
        | RuleKind::RellikCage
        | RuleKind::EqualityCage => {
            vec![all_where(&|it| rule.cells().contains(&it))]
        }
        RuleKind::AnyOf if rule.rules().len() != 1 => Vec::new(),
        RuleKind::AnyOf | RuleKind::AllOf => {
            rule.rules().iter().flat_map(|it| differing(board, it)).collect()
        }
        RuleKind::Diagonal => vec![rising(), falling()],
        RuleKind::PositiveDiagonal => vec![rising()],
        RuleKind::NegativeDiagonal => vec![falling()],
        RuleKind::DisjointGroups => {
            let regions =
                Some(regions(shape, board.rules())).filter(|it| !it.is_empty()).unwrap_or(boxes(shape));
            (0..side).map(|place| regions.iter().map(|region| region[place]).collect()).collect()
        }
        RuleKind::Windoku => {
            let window = |line: usize, size: usize| {
                let index = line / (size + 1);
                (!line.is_multiple_of(size + 1) && (index + 1) * (size + 1) < side).then_some(index)
            };
            let window =
                |it: Cell| window(it.row(), shape.box_height()).zip(window(it.column(), shape.box_width()));
            (0..side * side)
                .map(|place| all_where(&|it| window(it) == Some((place / side, place % side))))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The kinds that [`breaks`] judges by itself. For the others it takes the board's word, which is tested apart.
pub const PLAIN_KINDS: [RuleKind; 7] = {
    use RuleKind::*;
    [Diagonal, Windoku, Killer, LittleKiller, Thermometer, AntiKnight, Odd]
};

/// Whether the digits that are written break the rule at this place.
fn breaks(board: &Board, place: usize) -> bool {
    let (rule, side) = (&board.rules()[place], board.shape().side() as i32);
    let at = |cell: &Cell| board.get(*cell).map(|digit| i32::from(digit.get()));
    let repeats = || {
        let mut sets =
            differing(board, rule).into_iter().map(|it| it.iter().filter_map(at).collect::<Vec<_>>());
        sets.any(|digits| (0..digits.len()).any(|place| digits[..place].contains(&digits[place])))
    };
    let total = |blank| rule.cells().iter().map(|cell| at(cell).unwrap_or(blank)).sum::<i32>();
    let misses = || rule.value().is_some_and(|value| !(total(1)..=total(side)).contains(&value));
    match rule.kind() {
        RuleKind::Diagonal | RuleKind::Windoku => repeats(),
        RuleKind::Killer => repeats() || misses(),
        RuleKind::LittleKiller => misses(),
        RuleKind::Thermometer => {
            let (mut least, is_blank) = (0, rule.cells().iter().all(|cell| at(cell).is_none()));
            let falls = rule.cells().iter().any(|cell| {
                let before = least;
                least = at(cell).unwrap_or(before + 1);
                least <= before
            });
            !is_blank && (falls || least > side)
        }
        RuleKind::AntiKnight => board.givens().any(|(a, digit)| {
            let is_move = |b: Cell| a.row().abs_diff(b.row()) * a.column().abs_diff(b.column()) == 2;
            board.givens().any(|(b, other)| other == digit && is_move(b))
        }),
        RuleKind::Odd => rule.cells().iter().filter_map(at).any(|digit| digit % 2 == 0),
        _ => board.violations().iter().any(|violation| violation.rule() == place),
    }
}
