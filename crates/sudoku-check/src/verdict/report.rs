use crate::{Board, Cell, Conflict, DeadEnd, Digit, Evidence, Reason, Status, Violation};

/// A board's status with the evidence for it. Cells are listed row by row.
///
/// The costly evidence, from [`core`](Self::core) on, comes only from [`Checker::explain`](crate::Checker::explain).
/// Each kind is whole, or `None` and [`omitted`](Self::omitted) if its budget ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) status: Status,
    pub(super) conflicts: Vec<Conflict>,
    pub(super) violations: Vec<Violation>,
    /// Two if the board is ambiguous.
    pub(super) solutions: Vec<Board>,
    pub(super) redundant: Vec<Cell>,
    pub(super) dead_end: Option<DeadEnd>,
    /// Boxed, as most reports have none.
    pub(super) costly: Option<Box<Costly>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Costly {
    pub(super) core: Option<Vec<Cell>>,
    pub(super) suspects: Option<Vec<Cell>>,
    pub(super) repairs: Option<Vec<Repair>>,
    pub(super) undetermined: Option<Vec<Cell>>,
    pub(super) additions: Option<Vec<Repair>>,
    pub(super) removals: Option<Vec<Cell>>,
    pub(super) core_rules: Option<Vec<usize>>,
    pub(super) suspect_rules: Option<Vec<usize>>,
    pub(super) redundant_rules: Option<Vec<usize>>,
    pub(super) removal_rules: Option<Vec<usize>>,
    pub(super) candidates: Option<Vec<Vec<Digit>>>,
    pub(super) reason: Option<Reason>,
    pub(super) omitted: Vec<Evidence>,
}

impl Report {
    /// A report with no evidence.
    pub(super) fn new(status: Status) -> Self {
        Self {
            status,
            conflicts: Vec::new(),
            violations: Vec::new(),
            solutions: Vec::new(),
            redundant: Vec::new(),
            dead_end: None,
            costly: None,
        }
    }

    /// The report on a board whose search found these solutions.
    pub(super) fn searched(status: Status, board: &Board, solutions: Vec<Board>) -> Self {
        let dead_end = if status == Status::Unsolvable { DeadEnd::find(board) } else { None };
        Self { solutions, dead_end, ..Self::new(status) }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the board is what was required.
    pub fn passed(&self) -> bool {
        self.status.passed()
    }

    /// With `Conflict`: every unit and digit that repeats.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// With `Conflict`: every place where one of the board's [rules](Board::rules) is broken.
    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    /// With `Solvable`, `Unique`, `Minimal` and `Redundant`: a solution.
    pub fn solution(&self) -> Option<&Board> {
        self.solutions.first().filter(|_| self.status != Status::Ambiguous)
    }

    /// With `Ambiguous`: two different solutions.
    pub fn solutions(&self) -> Option<&[Board; 2]> {
        self.solutions.as_array()
    }

    /// With `Redundant`: every given that can be removed alone. Removing two of them may leave several solutions.
    pub fn redundant(&self) -> &[Cell] {
        &self.redundant
    }

    /// With `Unsolvable`: the direct cause, if there is one.
    pub fn dead_end(&self) -> Option<DeadEnd> {
        self.dead_end
    }

    /// With `Unsolvable`, when explained: givens that have no solution together, and have one without any one of
    /// them. A board can have other cores, and smaller ones.
    pub fn core(&self) -> Option<&[Cell]> {
        self.costly.as_ref()?.core.as_deref()
    }

    /// With `Unsolvable`, when explained: every given whose removal alone makes the board solvable.
    pub fn suspects(&self) -> Option<&[Cell]> {
        self.costly.as_ref()?.suspects.as_deref()
    }

    /// When explained, every way to make the board unique: by changing one given if it is `Unsolvable`, and by
    /// adding one if it is `Ambiguous`.
    pub fn repairs(&self) -> Option<&[Repair]> {
        self.costly.as_ref()?.repairs.as_deref()
    }

    /// With `Ambiguous`, when explained: every cell that is not the same in all solutions.
    pub fn undetermined(&self) -> Option<&[Cell]> {
        self.costly.as_ref()?.undetermined.as_deref()
    }

    /// With `Ambiguous`, when explained: givens that together make the board unique, none of them needless. There
    /// is one if one is enough. Otherwise they are few, but fewer might do.
    pub fn additions(&self) -> Option<&[Repair]> {
        self.costly.as_ref()?.additions.as_deref()
    }

    /// With `Redundant`, when explained: givens that can go together, which leaves a minimal puzzle.
    pub fn removals(&self) -> Option<&[Cell]> {
        self.costly.as_ref()?.removals.as_deref()
    }

    /// With `Unsolvable`, when a board with rules is explained: the rules that make one core together with the givens
    /// of [`core`](Self::core), by their places in [`Board::rules`]. Those that set the cells or regions are the grid,
    /// and are never listed here or below.
    pub fn core_rules(&self) -> Option<&[usize]> {
        self.costly.as_ref()?.core_rules.as_deref()
    }

    /// With `Unsolvable`, when a board with rules is explained: every rule whose removal alone makes it solvable.
    pub fn suspect_rules(&self) -> Option<&[usize]> {
        self.costly.as_ref()?.suspect_rules.as_deref()
    }

    /// With `Minimal` and `Redundant`, when a board with rules is explained: every rule that can be removed alone.
    pub fn redundant_rules(&self) -> Option<&[usize]> {
        self.costly.as_ref()?.redundant_rules.as_deref()
    }

    /// With [`redundant_rules`](Self::redundant_rules): rules that can go together while all the givens stay, after
    /// which no other can. They are taken in order, and another order might remove more.
    pub fn removal_rules(&self) -> Option<&[usize]> {
        self.costly.as_ref()?.removal_rules.as_deref()
    }

    /// With `Ambiguous`, when explained: for each of [`Board::cells`], the digits that it has in some solution, from the lowest.
    pub fn candidates(&self) -> Option<&[Vec<Digit>]> {
        self.costly.as_ref()?.candidates.as_deref()
    }

    /// With `Unsolvable`, when explained: forced digits that lead from the givens to a dead end, if any do. They are
    /// few, but fewer might do.
    pub fn reason(&self) -> Option<&Reason> {
        self.costly.as_ref()?.reason.as_ref()
    }

    /// The kinds of costly evidence that are missing because the budget ran out, in the order of their declaration.
    pub fn omitted(&self) -> &[Evidence] {
        self.costly.as_ref().map_or(&[], |costly| &costly.omitted)
    }
}

/// A digit to write in a cell, so that a board has exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Repair {
    pub(super) cell: Cell,
    pub(super) digit: Digit,
}

impl Repair {
    /// The cell to write in.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The digit to write.
    pub fn digit(self) -> Digit {
        self.digit
    }
}
