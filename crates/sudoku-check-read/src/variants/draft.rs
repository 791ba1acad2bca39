//! What every format fills in, and how reading can end.

use std::fmt::Display;

use sudoku_check::{Board, Cell, Rule, RuleKind, Shape};

use crate::problem::{Problem, excerpt};
use crate::record::Unchecked;
use crate::syntax::value::{Node, Value};

/// A board with its rules, and what else its source said.
#[derive(Debug)]
pub(crate) struct Puzzle {
    pub board: Board,
    /// The solution that is stored in the puzzle.
    pub answer: Option<Result<Board, Problem>>,
    pub unchecked: Vec<Unchecked>,
    /// The givens with the digits that a player has filled in.
    pub state: Option<Board>,
    /// How else the text may be meant.
    pub doubt: Option<Problem>,
}

/// Why a variant notation gave no puzzle.
#[derive(Clone, Debug)]
pub(crate) enum Failure {
    Malformed(Problem),
    /// It has a rule that is not checked, or is past a limit.
    Refused(Problem),
    /// It is the address of a puzzle on a server. Beside a board, it only names that board's source.
    ShortLink(Problem),
}

impl Failure {
    /// The same failure, saying in which part of the puzzle a malformed thing stands.
    pub(super) fn within(self, part: impl Display) -> Self {
        match self {
            Self::Malformed(problem) => {
                Self::Malformed(problem.map_cause(|cause| format!("in {part}, {cause}")))
            }
            other => other,
        }
    }
}

pub(crate) type Outcome = Result<Puzzle, Failure>;

pub(super) fn malformed(cause: impl Display) -> Failure {
    Failure::Malformed(Problem::new(cause.to_string()))
}

pub(super) fn refused(cause: impl Display) -> Failure {
    Failure::Refused(Problem::new(cause.to_string()))
}

pub(super) fn unknown_rule(name: &str) -> Failure {
    let problem = Problem::new(format!("the rule {} is not one that can be checked", excerpt(name)));
    let start = |name: &str| name.get(..5).map(str::to_lowercase);
    Failure::Refused(
        match RuleKind::ALL.iter().find(|kind| start(kind.name()) == start(name) && name.len() > 4) {
            Some(kind) => problem.advise(format!("the nearest is `{kind}`")),
            None => problem.advise("remove it to check the rest"),
        },
    )
}

pub(super) fn too_many_rules() -> Failure {
    refused(format!("the puzzle's rules are past the limit of {}, or hold too many cells", Rule::MAX_COUNT))
}

/// The board with these rules as well as its own.
pub(crate) fn with_rules(board: Board, rules: Vec<Rule>) -> Result<Board, Failure> {
    // An error about no rule in particular is about their number.
    board
        .with_rules(rules)
        .map_err(|error| if error.rule().is_some() { malformed(error) } else { refused(error) })
}

/// Reads each item of a list.
pub(super) fn each<'a, T>(
    list: &'a Node<'a>,
    read: impl FnMut(&'a Node<'a>) -> Result<T, Failure>,
) -> Result<Vec<T>, Failure> {
    match &list.value {
        Value::List(items) => items.iter().map(read).collect(),
        _ => Err(malformed(format!("{} stands where a list belongs", shown(list)))),
    }
}

pub(super) fn number(node: &Node) -> Result<i32, Failure> {
    let number = node.integer().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| malformed(format!("{} stands where a number belongs", shown(node))))
}

fn shown(node: &Node) -> String {
    node.text().map_or("another value".to_owned(), excerpt)
}

/// A puzzle that is being read.
pub(super) struct Draft {
    pub shape: Shape,
    /// Row by row, with 0 for a blank.
    pub digits: Vec<u8>,
    pub rules: Vec<Rule>,
}

impl Draft {
    pub fn new(side: usize) -> Result<Self, Failure> {
        let shape = Shape::for_any_side(side).map_err(|_| {
            refused(format!("the grid is {side}x{side}, and only sides from 4 to 25 are checked"))
        })?;
        Ok(Self { shape, digits: vec![0; shape.cell_count()], rules: Vec::new() })
    }

    pub fn side(&self) -> usize {
        self.shape.side()
    }

    pub fn add(&mut self, rule: Rule) -> Result<(), Failure> {
        if self.rules.len() == Rule::MAX_COUNT {
            return Err(too_many_rules());
        }
        self.rules.push(rule);
        Ok(())
    }

    /// Lets a cell hold only these digits. A single one is a given.
    pub fn allow(&mut self, cell: Cell, mut digits: Vec<i32>) -> Result<(), Failure> {
        digits.sort_unstable();
        digits.dedup();
        match digits[..] {
            [digit] => self.give(cell, digit),
            _ if digits.iter().copied().eq(1..=self.side() as i32) => Ok(()),
            _ => self.add(Rule::new(RuleKind::Candidates).with_cells([cell]).with_values(digits)),
        }
    }

    pub fn give(&mut self, cell: Cell, digit: i32) -> Result<(), Failure> {
        self.digits[cell.row() * self.shape.side() + cell.column()] = self.digit(cell, digit)?;
        Ok(())
    }

    /// A number that a cell is said to hold, if it is a digit.
    pub fn digit(&self, cell: Cell, number: i32) -> Result<u8, Failure> {
        let side = self.side();
        let digit = u8::try_from(number).ok().filter(|&digit| (1..=side).contains(&digit.into()));
        digit.ok_or_else(|| malformed(format!("{cell} is given as {number}, and the digits are 1 to {side}")))
    }

    /// The cell in this row and column, both from 1, if it is on the grid.
    pub fn cell_at(&self, row: isize, column: isize) -> Option<Cell> {
        let index = |place: isize| usize::try_from(place).ok()?.checked_sub(1).filter(|&i| i < self.side());
        Some(Cell::new(index(row)?, index(column)?))
    }

    pub fn no_cell(&self, name: &str) -> Failure {
        malformed(format!("{} is no cell of a {1}x{1} grid", excerpt(name), self.side()))
    }

    /// The cells from a row and column, both from 1, in steps of so many rows and columns up to the edge.
    pub fn ray(&self, (row, column): (isize, isize), (down, right): (isize, isize)) -> Vec<Cell> {
        (0..self.side() as isize).map_while(|i| self.cell_at(row + i * down, column + i * right)).collect()
    }

    /// Adds a rule about all neighbours except those that a rule of the `exempting` kinds joins.
    pub fn add_negative(&mut self, rule: Rule, exempting: &[RuleKind]) -> Result<(), Failure> {
        let marks = self.rules.iter().filter(|rule| exempting.contains(&rule.kind())).map(Rule::cells);
        let pairs = marks.filter(|cells| matches!(cells, &&[a, b] if are_neighbours(a, b)));
        self.add(rule.with_groups(pairs.map(<[Cell]>::to_vec)))
    }

    pub fn finish(self) -> Outcome {
        let board = Board::from_digits(self.shape, &self.digits).map_err(malformed)?;
        Ok(Puzzle {
            board: with_rules(board, self.rules)?,
            answer: None,
            unchecked: Vec::new(),
            state: None,
            doubt: None,
        })
    }
}

pub(super) const DOTS: &[RuleKind] = &[RuleKind::Difference, RuleKind::Ratio];

pub(super) fn are_neighbours(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
}

/// The cells that share a label, in the order in which the labels first appear. `None` is in no group.
pub(super) fn grouped<L: PartialEq>(
    side: usize,
    labels: impl IntoIterator<Item = Option<L>>,
) -> Vec<(L, Vec<Cell>)> {
    let mut groups: Vec<(L, Vec<Cell>)> = Vec::new();
    for (index, label) in labels.into_iter().enumerate() {
        let (Some(label), cell) = (label, Cell::new(index / side, index % side)) else { continue };
        match groups.iter_mut().find(|(known, _)| *known == label) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((label, vec![cell])),
        }
    }
    groups
}

/// The number of the box that a cell has unless regions replace it.
pub(super) fn usual_box(shape: Shape, cell: Cell) -> usize {
    cell.row() / shape.box_height() * shape.box_height() + cell.column() / shape.box_width()
}
