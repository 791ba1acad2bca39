//! What a frame around the boxes tells: their shape, and where a digit stands among blanks that are spaces.

use sudoku_check::Shape;

use super::Row;
use crate::cells::Token;

/// The texts between the bars of a row that is framed on both sides, if they are of one width and hold only cells.
pub(super) fn split(line: &str) -> Option<Vec<String>> {
    let parts: Vec<_> = line.trim().strip_prefix('|')?.strip_suffix('|')?.split('|').collect();
    let is_box = |part: &&str| {
        part.len() == parts[0].len()
            && part.split(' ').all(|cell| {
                cell.len() <= 2
                    && cell.bytes().all(|byte| byte.is_ascii_alphanumeric())
                    && Token::parse(cell) != Token::Word
            })
    };
    ((2..=12).contains(&parts.len()) && parts[0].len() > 3 && parts.iter().all(is_box))
        .then(|| parts.into_iter().map(String::from).collect())
}

/// The boxes of a board with these rows, if it has this many stacks and its bands are set apart to match.
pub(super) fn shape(rows: &[&Row], stacks: usize) -> Option<Shape> {
    let shape = Shape::new(stacks, rows.len().checked_div(stacks)?).ok()?;
    let is_banded =
        rows.iter().enumerate().skip(1).all(|(at, row)| (row.gap > 0) == at.is_multiple_of(stacks));
    (shape.side() == rows.len() && is_banded).then_some(shape)
}

/// The cells of the first rows, if those are one such frame. A row alone cannot tell how many cells a box has.
pub(super) fn cells(rows: &[Row]) -> Option<Vec<Token>> {
    let first = rows[0].boxes.as_ref()?;
    let (stacks, width) = (first.len(), first[0].len());
    let is_alike =
        |row: &&Row| row.boxes.as_ref().is_some_and(|boxes| (boxes.len(), boxes[0].len()) == (stacks, width));
    let rest = rows[1..].iter().take_while(|row| row.gap <= 1).take_while(is_alike);
    let rows: Vec<_> = rows[..1].iter().chain(rest).collect();
    let per_box = shape(&rows, stacks)?.side() / stacks;
    let boxes = || rows.iter().flat_map(|row| row.boxes.iter().flatten());
    let at_pitch = |pitch: usize| {
        let (mut cells, mut phase) = (vec![Token::Empty; rows.len() * rows.len()], None);
        for (text, cells) in boxes().zip(cells.chunks_mut(per_box)) {
            for cell in text.split_whitespace() {
                let last = cell.as_ptr().addr() - text.as_ptr().addr() + cell.len() - 1;
                (*phase.get_or_insert(last % pitch) == last % pitch).then_some(())?;
                *cells.get_mut(last / pitch)? = Token::parse(cell);
            }
        }
        Some(cells)
    };
    [width / per_box, (width + 1) / per_box].into_iter().filter(|&pitch| pitch > 1).find_map(at_pitch)
}
