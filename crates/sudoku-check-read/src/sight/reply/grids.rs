//! The boards in a reply to a puzzle that is not on the usual grid: runs of lines that hold nothing but its cells.

use sudoku_check::Board;

use crate::cells::{Found, Token, sheet};

/// Each board of a text, whole or damaged, with its line from 1.
pub(crate) fn on_grid_of(puzzle: &Board, text: &str) -> Vec<(u64, Found)> {
    let (highest, sizes) = (usize::from(puzzle.grid().highest().get()), sheet::sizes(puzzle));
    let cells_in = |text: &str| {
        let is_cell = |cell: &Token| {
            *cell == sheet::GAP || cell.fits(highest.max(9), None) && *cell != Token::Symbol('e')
        };
        Some(crate::words::cells_in(text, highest)).filter(|cells| cells.iter().all(is_cell))
    };
    let mut runs: Vec<(u64, Vec<Token>)> = Vec::new();
    let is_board = |cells: &[Token]| 2 * cells.len() > sizes[1];
    // The digits since the last board, in lines that are mostly digits.
    let (mut is_open, mut strays, mut next_row) = (false, 0, 1);
    for (number, line) in (1..).zip(text.lines()) {
        let numbered =
            line.trim_start().split_once(". ").filter(|(row, _)| *row == "1" || row.parse() == Ok(next_row));
        next_row = numbered.and_then(|(row, _)| row.parse().ok()).map_or(next_row, |row: usize| row + 1);
        let (label, rest) = line.rsplit_once([':', '=']).or(numbered).unwrap_or(("", line));
        if sheet::is_frame(line) {
            is_open &= runs.last().is_some_and(|(_, cells)| !sizes.contains(&cells.len()));
            continue;
        }
        let cells = cells_in(rest);
        // Any label but a row's starts another board, and a sentence may hold whole ones.
        let prose = if cells.is_some() { label } else { line };
        is_open &= prose.is_empty() || cells.is_some() && label.trim_end().ends_with(char::is_numeric);
        let words = prose.split_whitespace().filter_map(|word| cells_in(word.trim_matches('*')));
        let (known, has_cells) = (runs.len(), cells.is_some());
        runs.extend(words.filter(|cells| is_board(cells)).map(|cells| (number, cells)));
        match (cells, runs.last_mut()) {
            (Some(cells), Some((_, run))) if is_open => run.extend(cells),
            (Some(cells), _) => {
                runs.push((number, cells));
                is_open = true;
            }
            (None, _) => {}
        }
        let [digits, letters] =
            [u8::is_ascii_digit, u8::is_ascii_alphabetic].map(|is| line.bytes().filter(is).count());
        if (has_cells || runs.len() > known) && runs.last().is_some_and(|(_, cells)| is_board(cells)) {
            strays = 0;
        } else if digits > letters {
            strays += digits;
        }
    }
    let mut found = Vec::new();
    for (line, mut cells) in runs.into_iter().filter(|(_, cells)| is_board(cells)) {
        let is_full_stop = sizes.contains(&(cells.len() - 1))
            && cells.iter().filter(|&&it| it == Token::Symbol('.')).count() == 1;
        cells.pop_if(|last| is_full_stop && *last == Token::Symbol('.'));
        let size = sizes.into_iter().find(|&size| cells.len().is_multiple_of(size)).unwrap_or(cells.len());
        found.extend(cells.chunks(size).map(|cells| (line, sheet::filled(puzzle, cells))));
    }
    // An earlier board must not stand in for a last one that cannot be read.
    if !found.is_empty() && strays > 2 * puzzle.grid().columns() {
        found.push((
            text.lines().count() as u64,
            Err("the reply ends in cells that make no whole board".into()),
        ));
    }
    found
}
