//! A board as the page has it: a rectangle of **places**, numbered row by row, each with a **value**, which is 0 or a
//! digit's rank from 1. The rectangle is the drawing's, so it has the gaps of a sheet, and the extra cells below.

use sudoku_check::{Board, Cell, Digit};
use sudoku_check_report::json::Object;
use sudoku_check_report::{Figure, Symbols};

use super::Json;

#[derive(Clone)]
pub struct Places {
    columns: usize,
    cells: Vec<Option<Cell>>,
}

impl Places {
    pub fn of(puzzle: &Board) -> Self {
        let figure = Figure::new(puzzle, &Symbols::default());
        let (rows, columns) = (figure.layout().rows, figure.layout().columns);
        let cell = |place| figure.cell_at(Cell::new(place / columns, place % columns));
        Self { columns, cells: (0..rows * columns).map(cell).collect() }
    }

    pub fn number(&self, cell: Cell) -> Option<usize> {
        self.cells.iter().position(|&known| known == Some(cell))
    }

    /// Something for each place, which is the default in a gap.
    pub fn map<T: Default>(&self, of_cell: impl Fn(Cell) -> Option<T>) -> Vec<T> {
        self.cells.iter().map(|cell| cell.and_then(&of_cell).unwrap_or_default()).collect()
    }

    pub fn values(&self, board: &Board) -> Vec<u8> {
        self.map(|cell| Some(value(board, board.get(cell))))
    }

    /// Puts the keys of a `Grid`.
    pub fn put(&self, board: &Board, symbols: &Symbols, object: &mut Object<'_>) {
        let symbols =
            Vec::from_iter((1..).map_while(|value| digit(board, value)).map(|it| symbols.spell(it)));
        let gaps = Vec::from_iter((0..self.cells.len()).filter(|&place| self.cells[place].is_none()));
        let extra = |&cell| Json::of(|it| _ = it.put_some("cell", self.number(cell)).put("name", cell));
        let extras = Vec::from_iter(self.cells.iter().flatten().filter(|cell| cell.is_extra()).map(extra));
        object.put("rows", self.cells.len() / self.columns).put("columns", self.columns);
        object.put("symbols", &symbols[..]).put("gaps", &gaps[..]).put("extras", &extras[..]);
    }
}

pub fn value(board: &Board, digit: Option<Digit>) -> u8 {
    digit.map_or(0, |digit| (digit.get() + 1).saturating_sub(board.grid().lowest().get()))
}

fn digit(board: &Board, value: u32) -> Option<Digit> {
    board.grid().digit(u32::from(board.grid().lowest().get()) + value.checked_sub(1)?)
}

/// The same grid and rules with no digit.
pub fn blank(board: &Board) -> Board {
    let mut blank = board.clone();
    board.givens().for_each(|(cell, _)| _ = blank.set(cell, None));
    blank
}

/// The lines and clues as SVG, with these rules marked as at fault.
pub fn drawing(puzzle: &Board, faults: &[usize]) -> String {
    Figure::new(&blank(puzzle), &Symbols::default()).marking_rules(faults.iter().copied()).svg()
}

/// The grid's values as a link has them: each a number in base 36, or a dot.
pub fn spelled(board: &Board) -> String {
    let character = |value: u8| char::from_digit(value.into(), 36).filter(|_| value > 0).unwrap_or('.');
    board.grid().places().map(|cell| character(value(board, board.get(cell)))).collect()
}

/// The board with its blanks filled from such a text, if that fits.
pub fn filled(mut board: Board, spelled: &str) -> Option<Board> {
    let mut cells = board.grid().places();
    for character in spelled.chars() {
        let cell = cells.next()?;
        if character != '.' && board.get(cell).is_none() {
            board.set(cell, Some(digit(&board, character.to_digit(36)?)?)).ok()?;
        }
    }
    Some(board)
}
