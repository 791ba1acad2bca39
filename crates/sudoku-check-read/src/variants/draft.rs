//! What every format fills in, and how reading can end.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use sudoku_check::{Board, Cell, Grid, Rule, RuleError, RuleKind, Shape};

use super::layout::regions;
use crate::problem::{Problem, excerpt};
use crate::record::{Unchecked, UncheckedKind};
use crate::syntax::value::{Node, Value};
use crate::words::rules;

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

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self { board, answer: None, unchecked: Vec::new(), state: None, doubt: None }
    }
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

    /// The line on which it stands, in a text that starts on `first`.
    pub fn line_from(&self, first: u64) -> u64 {
        let (Self::Malformed(problem) | Self::Refused(problem) | Self::ShortLink(problem)) = self;
        first + problem.depth()
    }

    /// The same failure, said of one line of a text, counted from 0.
    pub(super) fn on_line(self, line: Option<usize>) -> Self {
        let place = |problem: Problem| match line {
            Some(line) => problem
                .map_cause(|cause| format!("{cause} (line {} of the puzzle)", line + 1))
                .lower(line as u64),
            None => problem,
        };
        match self {
            Self::Malformed(problem) => Self::Malformed(place(problem)),
            Self::Refused(problem) => Self::Refused(place(problem)),
            other => other,
        }
    }
}

pub(crate) type Outcome = Result<Puzzle, Failure>;

pub(crate) fn malformed(cause: impl Display) -> Failure {
    Failure::Malformed(Problem::new(cause.to_string()))
}

pub(crate) fn refused(cause: impl Display) -> Failure {
    Failure::Refused(Problem::new(cause.to_string()))
}

pub(super) fn too_many_rules() -> Failure {
    refused(format!("the puzzle's rules are past the limit of {}, or hold too many cells", Rule::MAX_COUNT))
}

/// The board with these rules as well as its own.
pub(crate) fn with_rules(board: Board, rules: Vec<Rule>) -> Result<Board, Failure> {
    board.with_rules(rules).map_err(failure_of)
}

pub(crate) fn empty_board(grid: Grid, rules: Vec<Rule>) -> Result<Board, Failure> {
    Board::new(grid, rules).map_err(failure_of)
}

/// An error about no rule in particular is about a limit.
fn failure_of(error: RuleError) -> Failure {
    if error.rule().is_some() { malformed(error) } else { refused(error) }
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
    // A data frame writes `3.0` in a column that has gaps.
    let number = node.integer().or_else(|| node.text()?.strip_suffix(".0")?.parse().ok());
    let number = number.and_then(|number| number.try_into().ok());
    number.ok_or_else(|| malformed(format!("{} stands where a number belongs", shown(node))))
}

pub(super) fn field<'a>(object: &'a Node, key: &str) -> Result<&'a Node<'a>, Failure> {
    object.get(&[key]).ok_or_else(|| malformed(format!("an entry has no {key:?}")))
}

pub(super) fn is_on(object: &Node, key: &str) -> bool {
    object.get(&[key]).is_some_and(Node::is_set)
}

/// The texts of the cages that light fog.
pub(super) const FOG_LIGHTS: [&str; 2] = ["FOW", "FOGLIGHT"];

/// The name and the value in a cage's text such as `solution: 1234`, which is how SudokuPad keeps metadata.
pub(super) fn metadata_in(text: &str) -> Option<(&str, &str)> {
    text.split_once(": ").filter(|(name, _)| name.bytes().all(|byte| byte.is_ascii_lowercase()))
}

/// The rule for a clue such as `2305`, which is two 3s and no 5.
pub(super) fn look_and_say(clue: &str) -> Result<Rule, Failure> {
    if clue.is_empty() || clue.len() % 2 == 1 || !clue.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed(format!("{} is not counts that each have a digit", excerpt(clue))));
    }
    let tuples = clue.as_bytes().chunks(2).map(|said| said.iter().map(|symbol| i32::from(symbol - b'0')));
    Ok(Rule::new(RuleKind::LookAndSay).with_tuples(tuples))
}

pub(super) fn shown(node: &Node) -> String {
    node.text().map_or("another value".to_owned(), excerpt)
}

/// A puzzle that is being read.
#[derive(Clone)]
pub(super) struct Draft {
    pub grid: Grid,
    /// Row by row: 0 for a blank, 1 for the lowest digit, and so on.
    pub digits: Vec<u8>,
    pub rules: Vec<Rule>,
    unchecked: Vec<Unchecked>,
    /// The title and its like, each with its key.
    labels: Vec<(String, String)>,
}

impl Draft {
    pub fn new(side: usize) -> Result<Self, Failure> {
        let shape = Shape::for_any_side(side).map_err(|_| {
            refused(format!("the grid is {side}x{side}, and only sides from 4 to 25 are checked"))
        })?;
        Ok(Self::on(shape.into()))
    }

    pub fn on(grid: Grid) -> Self {
        let (rules, unchecked, labels) = Default::default();
        Self { grid, digits: vec![0; grid.rows() * grid.columns()], rules, unchecked, labels }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.columns()
    }

    /// The digits.
    pub fn range(&self) -> RangeInclusive<i32> {
        self.grid.lowest().get().into()..=self.grid.highest().get().into()
    }

    pub fn add(&mut self, rule: Rule) -> Result<(), Failure> {
        if self.rules.len() == Rule::MAX_COUNT {
            return Err(too_many_rules());
        }
        self.rules.push(rule);
        Ok(())
    }

    /// Sets the regions by one label a cell, where `None` is in no region. The usual boxes need no rule.
    pub fn add_layout<L: PartialEq>(&mut self, labels: Vec<Option<L>>) -> Result<(), Failure> {
        let boxes = self.grid.places().map(|cell| Some(usual_box(self.grid, cell)));
        match regions(labels, self.grid)? {
            layout if layout == regions(boxes, self.grid)? => Ok(()),
            layout if layout.groups().is_empty() => self.add(Rule::new(RuleKind::NoBoxes)),
            layout => self.add(layout),
        }
    }

    /// A number for the box or region of a cell, once the layout is set.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        match self.rules.first().filter(|rule| matches!(rule.kind(), RuleKind::Regions | RuleKind::NoBoxes)) {
            Some(layout) => layout.groups().iter().position(|region| region.contains(&cell)),
            None => (!cell.is_extra()).then(|| usual_box(self.grid, cell)),
        }
    }

    /// Marks cells as below, or above, their neighbours. Marked ones are not compared, so each patch is one rule.
    pub fn add_patches(&mut self, kind: RuleKind, cells: Vec<Cell>) -> Result<(), Failure> {
        let mut rest = BTreeSet::from_iter(cells);
        while let Some(first) = rest.pop_first() {
            let mut patch = vec![first];
            while let Some(&next) = rest.iter().find(|&&a| patch.iter().any(|&b| a.touches(b))) {
                patch.extend(rest.take(&next));
            }
            self.add(Rule::new(kind).with_cells(patch))?;
        }
        Ok(())
    }

    pub fn leave(&mut self, kind: UncheckedKind, text: &str) {
        Unchecked::add(&mut self.unchecked, [Unchecked::new(kind, text)]);
    }

    /// Takes a text of rules.
    pub fn note_words(&mut self, text: &str) {
        if !rules::says_classic(text) {
            self.leave(UncheckedKind::Words, text);
        }
    }

    pub fn note_label(&mut self, key: &str, text: &str) {
        self.labels.push((key.into(), text.into()));
    }

    pub fn index_of(&self, cell: Cell) -> usize {
        cell.row() * self.width() + cell.column()
    }

    /// Lets a cell hold only these digits. A single one in the grid is a given.
    pub fn allow(&mut self, cell: Cell, mut digits: Vec<i32>) -> Result<(), Failure> {
        digits.sort_unstable();
        digits.dedup();
        match digits[..] {
            [digit] if !cell.is_extra() => self.give(cell, digit),
            _ if digits.iter().copied().eq(self.range()) => Ok(()),
            _ => self.add(Rule::new(RuleKind::Candidates).with_cells([cell]).with_values(digits)),
        }
    }

    pub fn give(&mut self, cell: Cell, digit: i32) -> Result<(), Failure> {
        let index = self.index_of(cell);
        self.digits[index] = self.digit(cell, digit)?;
        Ok(())
    }

    /// The value of a number that a cell is said to hold, if it is a digit.
    pub fn digit(&self, cell: Cell, number: i32) -> Result<u8, Failure> {
        let (lowest, highest) = self.range().into_inner();
        let value = self.range().contains(&number).then(|| (number - lowest + 1) as u8);
        value.ok_or_else(|| {
            malformed(format!("{cell} is given as {number}, and the digits are {lowest} to {highest}"))
        })
    }

    /// The cell in this row and column, both from 1, if it is on the grid.
    pub fn cell_at(&self, row: isize, column: isize) -> Option<Cell> {
        let index = |place: isize| usize::try_from(place).ok()?.checked_sub(1);
        Some(Cell::new(index(row)?, index(column)?)).filter(|&cell| self.grid.contains(cell))
    }

    pub fn no_cell(&self, name: &str) -> Failure {
        malformed(format!("{} is no cell of a {}x{} grid", excerpt(name), self.grid.rows(), self.width()))
    }

    /// The cells from a row and column, both from 1, in steps of so many rows and columns up to the edge.
    pub fn ray(&self, (row, column): (isize, isize), (down, right): (isize, isize)) -> Vec<Cell> {
        (0..self.grid.rows().max(self.width()) as isize)
            .map_while(|i| self.cell_at(row + i * down, column + i * right))
            .collect()
    }

    /// Adds a rule about all neighbours except those that a rule of the `exempting` kinds joins.
    pub fn add_negative(&mut self, rule: Rule, exempting: &[RuleKind]) -> Result<(), Failure> {
        let marks = self.rules.iter().filter(|rule| exempting.contains(&rule.kind())).map(Rule::cells);
        let pairs = marks.filter(|cells| matches!(cells, &&[a, b] if a.touches(b)));
        self.add(rule.with_groups(pairs.map(<[Cell]>::to_vec)))
    }

    /// The rules that its words and labels name, and that it does not have.
    fn names(&self) -> Vec<Unchecked> {
        let texts =
            self.unchecked.iter().filter(|item| item.kind() == UncheckedKind::Words).map(Unchecked::text);
        let in_texts = texts.flat_map(|text| rules::in_text(text, rules::Scope::Rules, &self.rules));
        // A setter's title is often a pun on the rules that are typed.
        let in_labels = self.labels.iter().flat_map(|(key, text)| rules::in_label(key, text));
        let names = in_labels.filter(|word| !rules::describes(word, &self.rules)).chain(in_texts);
        names.map(Unchecked::name).collect()
    }

    pub fn finish(mut self) -> Outcome {
        let names = self.names();
        Unchecked::add(&mut self.unchecked, names);
        let board = written(empty_board(self.grid, self.rules)?, &self.digits);
        Ok(Puzzle { unchecked: self.unchecked, ..board.into() })
    }
}

/// A board with these values, which are those of its digits, in place of its own.
pub(super) fn written(mut board: Board, values: &[u8]) -> Board {
    let grid = board.grid();
    for (cell, value) in grid.places().zip(values) {
        _ = board.set(cell, value.checked_sub(1).and_then(|place| grid.digit(grid.lowest().get() + place)));
    }
    board
}

pub(super) const DOTS: &[RuleKind] = &[RuleKind::Difference, RuleKind::Ratio];

/// The cells that share a label, in the order in which the labels first appear. `None` is in no group.
pub(super) fn grouped<L: PartialEq>(
    width: usize,
    labels: impl IntoIterator<Item = Option<L>>,
) -> Vec<(L, Vec<Cell>)> {
    let mut groups: Vec<(L, Vec<Cell>)> = Vec::new();
    for (index, label) in labels.into_iter().enumerate() {
        let (Some(label), cell) = (label, Cell::new(index / width, index % width)) else { continue };
        match groups.iter_mut().find(|(known, _)| *known == label) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((label, vec![cell])),
        }
    }
    groups
}

/// The number of the box that a cell has unless regions replace it.
pub(super) fn usual_box(grid: Grid, cell: Cell) -> usize {
    let (height, width) = (grid.shape().box_height(), grid.shape().box_width());
    cell.row() / height * grid.columns().div_ceil(width) + cell.column() / width
}
