//! A board with some of its cells marked, drawn as text or as SVG.

mod clues;
mod corners;
mod legend;
mod outside;
mod pen;
mod spots;
mod svg;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use sudoku_check::{Board, Cell, Digit};
pub use svg::Layout;
pub(crate) use text::Palette;

use self::spots::Spots;
use crate::Symbols;

/// A puzzle, or a grid that fills it in, with some of its cells marked.
#[derive(Clone, Debug)]
pub struct Figure {
    puzzle: Board,
    board: Board,
    symbols: Symbols,
    spots: Spots,
    marks: BTreeMap<Cell, Mark>,
    marked_rules: BTreeSet<usize>,
    /// The digits that each open cell can have, where those are known.
    pencil_marks: BTreeMap<Cell, Vec<Digit>>,
    /// The number of each step of a chain, from 1.
    steps: BTreeMap<Cell, usize>,
    caption: Option<String>,
}

/// What a figure says of a cell. Each has a shape of its own, so that none depends on colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The cell is part of what is wrong: a square frame, or `[5]`.
    Fault,
    /// Adding or removing this given would mend the puzzle: a ring, or `(5)`.
    Suggestion,
    /// The cell is not the same in all solutions: its pencil marks, or `?` if they are not known.
    Open,
}

impl Figure {
    /// The puzzle, with no mark.
    pub fn new(puzzle: &Board, symbols: &Symbols) -> Self {
        Self {
            puzzle: puzzle.clone(),
            board: puzzle.clone(),
            symbols: symbols.clone(),
            spots: Spots::of(puzzle),
            marks: BTreeMap::new(),
            marked_rules: BTreeSet::new(),
            pencil_marks: BTreeMap::new(),
            steps: BTreeMap::new(),
            caption: None,
        }
    }

    /// The same puzzle, filled in with the digits of this answer or solution.
    #[must_use]
    pub fn showing(self, board: &Board) -> Self {
        Self { board: board.clone(), ..self }
    }

    /// The same figure with this mark on these cells, in place of any that they had.
    #[must_use]
    pub fn marking(mut self, mark: Mark, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.marks.append(&mut cells.into_iter().map(|cell| (cell, mark)).collect());
        self
    }

    /// The same figure with some of the puzzle's rules marked as at fault, by their places from 0. SVG draws
    /// them in the colour of [`Mark::Fault`], and text puts their other cells in braces: `{5}`.
    #[must_use]
    pub fn marking_rules(mut self, places: impl IntoIterator<Item = usize>) -> Self {
        self.marked_rules.extend(places);
        self
    }

    /// The same figure with each cell's digits, row by row: a single one is written in, and several are pencil marks.
    pub(crate) fn pencilling(mut self, candidates: &[Vec<Digit>]) -> Self {
        for (cell, digits) in self.puzzle.cells().zip(candidates) {
            if let [only] = digits[..] {
                _ = self.board.set(cell, Some(only));
            } else {
                self.marks.insert(cell, Mark::Open);
                self.pencil_marks.insert(cell, digits.clone());
            }
        }
        self
    }

    /// The same figure with these cells numbered from 1.
    pub(crate) fn numbering(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { steps: cells.into_iter().zip(1..).collect(), ..self }
    }

    /// The same figure with a few words that tell it from those beside it.
    #[must_use]
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// The puzzle, which has the givens and the boxes.
    pub fn puzzle(&self) -> &Board {
        &self.puzzle
    }

    /// The digits that are drawn.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The mark on a cell.
    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(&cell).copied()
    }

    /// The places of the puzzle's rules that are marked as at fault, from 0.
    pub fn marked_rules(&self) -> impl Iterator<Item = usize> {
        self.marked_rules.iter().copied()
    }

    /// The words that tell the figure from those beside it.
    pub fn caption(&self) -> Option<&str> {
        self.caption.as_deref()
    }

    /// The cell that is drawn in this row and column of the [layout](Self::layout), if any.
    pub fn cell_at(&self, spot: Cell) -> Option<Cell> {
        Some(self.spots.cell(spot)).filter(|&cell| self.puzzle.index_of(cell).is_some())
    }

    /// A spot, and the one above it or, if `is_upright`, to its left.
    fn sides(spot: Cell, is_upright: bool) -> [Cell; 2] {
        [spot, pen::neighbour(spot, if is_upright { (-1, 0) } else { (0, -1) })]
    }

    /// Whether a thick line runs between those. The spot may be one past the last row or column.
    fn has_border(&self, spot: Cell, is_upright: bool) -> bool {
        let owner = |cell: Cell| if cell.is_extra() { Some(cell.row()) } else { self.puzzle.region_of(cell) };
        let [one, other] = Self::sides(spot, is_upright).map(|spot| self.cell_at(spot).map(owner));
        one != other
    }

    /// The symbols of some digits. They run together unless one is longer than a character.
    fn pencil_text(&self, digits: &[Digit]) -> String {
        let gap = if self.symbols.width(self.puzzle.grid()) > 1 { "," } else { "" };
        Vec::from_iter(digits.iter().map(|&digit| self.symbols.spell(digit))).join(gap)
    }

    /// What stands in a cell: its digit, or the sign of [`Mark::Open`].
    fn symbol(&self, cell: Cell) -> Option<String> {
        let digit = self.board.get(cell).map(|digit| self.symbols.spell(digit));
        digit.or_else(|| (self.mark(cell) == Some(Mark::Open)).then(|| "?".to_owned()))
    }
}
