//! The cells of an f-puzzles object: its givens, candidates and regions, and its stored solution.

use sudoku_check::Board;

use crate::problem::{Problem, excerpt};
use crate::record::UncheckedKind;
use crate::syntax::value::{Node, Value};
use crate::variants::draft::{Draft, Failure, each, is_on, malformed, number, usual_box};

/// The keys of a cell that other apps do not have.
pub(super) const OWN_KEYS: &[&str] =
    &["region", "givenPencilMarks", "centerPencilMarks", "cornerPencilMarks", "cArray"];
const COMMON_KEYS: &[&str] = &["value", "given", "candidates", "c", "highlight"];

/// The puzzle's cells, and the digits of all that have one: givens and a player's entries.
pub(super) fn read(puzzle: &Node) -> Result<(Draft, Vec<u8>), Failure> {
    let rows = puzzle.get(&["grid"]).ok_or_else(|| malformed("the puzzle has no grid"))?.items();
    let side = rows.len();
    if puzzle.get(&["size"]).is_some_and(|size| size.integer() != Some(side as i64)) {
        return Err(malformed(format!("the grid has {side} rows, which is not its size")));
    } else if let Some((row, place)) = rows.iter().zip(1..).find(|(row, _)| row.items().len() != side) {
        return Err(malformed(format!("row {place} has {} cells, expected {side}", row.items().len())));
    }
    let mut draft = Draft::new(side)?;
    let shape = draft.grid.shape();
    let cells = || shape.cells().zip(rows.iter().flat_map(Node::items));

    let label = |(cell, node): (_, &Node)| match node.get(&["region"]) {
        None => Ok(Some(usual_box(shape.into(), cell) as i32)),
        Some(region) if region.value == Value::Null => Ok(None),
        Some(region) => number(region).map(|label| (label >= 0).then_some(label)),
    };
    draft.add_layout(cells().map(label).collect::<Result<_, _>>()?)?;

    let mut state = Vec::new();
    for (cell, node) in cells() {
        if !matches!(node.value, Value::Object(_)) {
            return Err(malformed(format!("{cell} is not an object")));
        }
        let is_known = |key: &str| OWN_KEYS.contains(&key) || COMMON_KEYS.contains(&key);
        let others = node.members().iter().filter(|(key, value)| value.is_set() && !is_known(key));
        others.for_each(|(key, _)| draft.leave(UncheckedKind::Clue, &format!("a cell's {}", excerpt(key))));
        let set = |key| node.get(&[key]).filter(|value| value.is_set());
        state.push(set("value").and_then(|digit| draft.digit(cell, number(digit).ok()?).ok()).unwrap_or(0));
        match (set("value"), set("givenPencilMarks")) {
            (Some(digit), _) if is_on(node, "given") => draft.give(cell, number(digit)?)?,
            (_, Some(marks)) => draft.allow(cell, each(marks, number)?)?,
            _ => {}
        }
    }
    Ok((draft, state))
}

/// A list of the cells, or a text of them with or without commas. An unsolved puzzle stores only blanks and givens
/// here, which is no solution.
pub(super) fn solution(draft: &Draft, node: &Node) -> Option<Result<Board, Problem>> {
    let of_text =
        |text: &str| text.trim().parse().or_else(|_| u8::from_str_radix(text.trim(), 36)).unwrap_or(0);
    let of_node = |node: &Node| node.text().map_or(node.integer().unwrap_or(0).clamp(0, 255) as u8, of_text);
    let digits: Vec<u8> = match node.text() {
        Some(text) if text.contains(',') => text.split(',').map(of_text).collect(),
        Some(text) => text.trim().split_inclusive(|_| true).map(of_text).collect(),
        None if node.items().iter().all(Node::is_nested) => {
            node.children().flat_map(Node::items).map(of_node).collect()
        }
        None => node.children().map(of_node).collect(),
    };
    let board =
        Board::from_digits(draft.grid.shape(), &digits).map_err(|error| Problem::new(error.to_string()));
    (digits != draft.digits && digits.iter().any(|&digit| digit > 0)).then_some(board)
}
