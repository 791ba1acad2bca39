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
    let mut is_open = false;
    for (number, line) in (1..).zip(text.lines()) {
        let (label, rest) = line.rsplit_once([':', '=']).unwrap_or(("", line));
        if sheet::is_frame(line) {
            is_open &= runs.last().is_some_and(|(_, cells)| !sizes.contains(&cells.len()));
            continue;
        }
        let cells = cells_in(rest);
        // Any label but a row's starts another board, and a sentence may hold whole ones.
        let prose = if cells.is_some() { label } else { line };
        is_open &= prose.is_empty() || cells.is_some() && label.trim_end().ends_with(char::is_numeric);
        let words = prose.split_whitespace().filter_map(|word| cells_in(word.trim_matches('*')));
        runs.extend(words.filter(|cells| 2 * cells.len() > sizes[1]).map(|cells| (number, cells)));
        match (cells, runs.last_mut()) {
            (Some(cells), Some((_, run))) if is_open => run.extend(cells),
            (Some(cells), _) => {
                runs.push((number, cells));
                is_open = true;
            }
            (None, _) => {}
        }
    }
    let mut found = Vec::new();
    for (line, mut cells) in runs.into_iter().filter(|(_, cells)| 2 * cells.len() > sizes[1]) {
        let is_full_stop = sizes.contains(&(cells.len() - 1))
            && cells.iter().filter(|&&it| it == Token::Symbol('.')).count() == 1;
        cells.pop_if(|last| is_full_stop && *last == Token::Symbol('.'));
        let size = sizes.into_iter().find(|&size| cells.len().is_multiple_of(size)).unwrap_or(cells.len());
        found.extend(cells.chunks(size).map(|cells| (line, sheet::filled(puzzle, cells))));
    }
    found
}
