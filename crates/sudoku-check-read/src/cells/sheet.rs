//! Cells on any grid but the usual square, where a digit is written as itself. A **sheet** has gaps between its boards.
//!
//! ```text
//! 53..7....###..4.     53..7....   ..4.     5,3,0,0,7,0,0,0,0,,,,0,0,4,0
//! ```
//!
//! A gap is `#`, any blank, or left out, so a row has either a cell for each column or one for each of its own cells.

use std::sync::LazyLock;

use sudoku_check::{Board, Cell, Digit, Grid, Rule, RuleKind};

use super::{Found, Token};
use crate::problem::Problem;

pub(crate) const GAP: Token = Token::Symbol('#');

/// The rows and columns of a samurai. Only the reader can tell one from a board of this side.
pub const SAMURAI_SIDE: usize = 21;

/// The cells of a samurai without its gaps, and those of its five boards.
pub(crate) const SAMURAI_CELLS: [usize; 2] = [369, 405];

/// What is said of a large square that is neither a samurai nor like one board.
pub(crate) const OTHER_SHEET: &str = "the digits stop at 9, so these may be 9x9 boards that overlap";

pub(crate) fn samurai_rule() -> Rule {
    let corners = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
    Rule::new(RuleKind::Grids).with_cells(corners.map(|(row, column)| Cell::new(row, column)))
}

fn empty_samurai() -> Option<&'static Board> {
    static EMPTY: LazyLock<Option<Board>> = LazyLock::new(|| {
        Board::new(Grid::new(SAMURAI_SIDE, SAMURAI_SIDE, 1..=9).ok()?, [samurai_rule()]).ok()
    });
    EMPTY.as_ref()
}

/// A problem, with how to read a sheet that is no samurai.
pub(crate) fn advise_corners(problem: Problem) -> Problem {
    problem.advise(r#"give the top left corner of each, as in {"board":"…","rules":[{"rule":"grids","cells":["r1c1","r7c7"]}]}"#)
}

/// How many digits some cells have, if each is one up to 9, a blank or a gap.
pub(crate) fn small_digits<'a>(mut cells: impl Iterator<Item = &'a Token>) -> Option<usize> {
    cells.try_fold(0, |count, &cell| match cell {
        Token::Symbol('1'..='9') => Some(count + 1),
        _ => (cell == GAP || cell.is_blank()).then_some(count),
    })
}

/// Whether some cells have more digits, with none above 9, than a large board has by chance.
pub(crate) fn has_many_small_digits(cells: &[Token]) -> bool {
    small_digits(cells.iter()).is_some_and(|count| count >= 32)
}

/// The samurai that some cells are, with its gaps or without. Among many digits, one or two in its gaps are slips.
pub(crate) fn samurai(cells: &[Token]) -> Option<Found> {
    if cells.len() == SAMURAI_CELLS[0] && has_many_small_digits(cells) {
        return Some(filled(empty_samurai()?, cells));
    }
    let empty = (cells.len() == SAMURAI_SIDE * SAMURAI_SIDE).then(empty_samurai)??;
    let places = empty.grid().places().zip(cells);
    let in_gaps =
        Vec::from_iter(places.filter(|&(cell, _)| empty.index_of(cell).is_none()).map(|(_, &it)| it));
    let counts = small_digits(cells.iter()).zip(small_digits(in_gaps.iter()));
    let is_samurai = in_gaps.iter().all(|&it| it == GAP)
        || counts.is_some_and(|(all, strays)| all > 0 && strays <= (all / 20).min(2));
    is_samurai.then(|| filled(empty, cells))
}

/// The square of cells for rows that have left out the gaps of a samurai, and what is amiss with one or two of them.
pub(crate) fn samurai_cells(rows: &[&[Token]]) -> Option<(Vec<Token>, Option<String>)> {
    let empty = (rows.len() == SAMURAI_SIDE).then(empty_samurai)??;
    let (mut cells, mut faults, mut has_short) = (Vec::new(), Vec::new(), false);
    for (row, own) in (0..).zip(rows) {
        let spread = spread_row(empty, row, own).inspect(|_| has_short |= own.len() < SAMURAI_SIDE);
        cells.extend(spread.map_err(|fault| faults.push(fault)).unwrap_or(vec![GAP; SAMURAI_SIDE]));
    }
    (has_short && faults.len() <= 2).then(|| (cells, faults.into_iter().next()))
}

/// The cells of the whole rectangle, from its rows. A single row is taken for all the cells.
pub(crate) fn spread(empty: &Board, rows: &[impl AsRef<[Token]>]) -> Result<Vec<Token>, String> {
    match rows {
        [all] => Ok(all.as_ref().into()),
        _ if rows.len() != empty.grid().rows() => {
            Err(format!("{} rows, expected {}", rows.len(), empty.grid().rows()))
        }
        _ => (0..).zip(rows).try_fold(Vec::new(), |mut all, (row, cells)| {
            all.extend(spread_row(empty, row, cells.as_ref())?);
            Ok(all)
        }),
    }
}

fn spread_row(empty: &Board, row: usize, cells: &[Token]) -> Result<Vec<Token>, String> {
    let width = empty.grid().columns();
    let own = Vec::from_iter((0..width).filter(|&column| empty.index_of(Cell::new(row, column)).is_some()));
    let mut all = vec![GAP; width];
    if cells.len() == width || own.last().is_some_and(|last| cells.len() == last + 1) {
        all[..cells.len()].copy_from_slice(cells);
    } else if cells.len() == own.len() {
        own.iter().zip(cells).for_each(|(&column, &cell)| all[column] = cell);
    } else {
        let without_gaps = (own.len() < width).then(|| format!(", or {} without its gaps", own.len()));
        let (number, found) = (row + 1, cells.len());
        return Err(format!(
            "row {number} has {found} cells, expected {width}{}",
            without_gaps.unwrap_or_default()
        ));
    }
    Ok(all)
}

/// How many cells a board may be written with: those of its rectangle, or only its own.
pub(crate) fn sizes(board: &Board) -> [usize; 2] {
    [board.grid().rows() * board.grid().columns(), board.values().len()]
}

/// A board with these cells in place of those of `model`.
pub(crate) fn filled(model: &Board, cells: &[Token]) -> Found {
    let (mut board, grid, [area, own]) = (model.clone(), model.grid(), sizes(model));
    if cells.len() != area && cells.len() != own {
        let (rows, columns) = (grid.rows(), grid.columns());
        return Err(format!("{} cells, expected {area} for {rows} rows of {columns}", cells.len()).into());
    }
    let places = grid.places().filter(|&cell| cells.len() == area || model.index_of(cell).is_some());
    let mut blank = None;
    for (cell, &token) in places.zip(cells) {
        let digit = match token {
            Token::Symbol(symbol) => symbol.to_digit(36).and_then(|value| grid.digit(value)),
            _ => token.integer().and_then(|value| grid.digit(value)),
        };
        let problem = |what: String| Problem::new(format!("{} at {cell} {what}", token.shown()));
        match (model.index_of(cell), digit) {
            (None, _) if token == GAP || token.is_blank() => {}
            (None, _) => return Err(problem("stands in a gap between the boards".into())),
            (_, None)
                if !token.is_blank() || *blank.get_or_insert(token.blank_kind()) != token.blank_kind() =>
            {
                let (lowest, highest) = (grid.lowest(), grid.highest());
                return Err(match grid.is_sheet() && matches!(token, GAP | Token::Empty) {
                    true => advise_corners(format!("{cell} is a gap, where these boards have a cell").into()),
                    false => {
                        problem(format!("is not a digit from {lowest} to {highest}, or the board's blank"))
                    }
                });
            }
            _ => board.set(cell, digit).map_err(|error| error.to_string())?,
        }
    }
    Ok(board.into())
}

/// The cells that a board has, to be [`filled`] into another grid.
pub(crate) fn cells_of(board: &Board) -> Vec<Token> {
    let token =
        |digit: Option<Digit>| digit.map_or(Token::Symbol('.'), |it| Token::from_integer(it.get().into()));
    board.grid().places().map(|cell| token(board.get(cell))).collect()
}

/// Whether a line is only a frame, as `---+---` is.
pub(crate) fn is_frame(line: &str) -> bool {
    !line.contains(|symbol: char| symbol.is_alphanumeric() || "._".contains(symbol)) && !line.contains("##")
}
