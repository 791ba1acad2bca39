//! Jigsaw layouts: one label a cell, row by row, where equal labels make a region.

use std::collections::HashSet;

use sudoku_check::{Grid, Rule, RuleKind, Shape};

use super::cages::cell_lists;
use super::draft::{Draft, Failure, Outcome, Puzzle, grouped, malformed, usual_box};
use crate::cells::{Doubt, Expected, Token};
use crate::problem::{Problem, excerpt};
use crate::syntax::value::Node;
use crate::words::is_one_of;

/// No layout is longer, even with a separator after each label.
const LONGEST: usize = 4 * 25 * 25;

/// The labels of a text: its words if each is a cell, and otherwise its symbols.
fn labels(text: &str) -> Vec<&str> {
    let words = || text.split(|symbol: char| symbol.is_whitespace() || ",;|/[]".contains(symbol));
    let words = || words().filter(|word| !word.is_empty());
    if words().all(|word| word.chars().count() <= 2) {
        return words().collect();
    }
    words().flat_map(|word| word.split_inclusive(|_| true)).collect()
}

/// Whether a text is a layout, even a faulty one, rather than an answer. Both have N symbols N times each, but in
/// a layout most cells have a neighbour with their label.
pub(crate) fn is_layout(text: &str) -> bool {
    let has_runs = || text.as_bytes().windows(3).filter(|w| w[0] == w[1] || w[0] == w[2]).count() > 2;
    text.len() <= LONGEST && has_runs() && has_patches(&labels(text))
}

pub(crate) fn has_patches<L: PartialEq>(labels: &[L]) -> bool {
    let (count, side) = (labels.len(), (labels.len() + 3).isqrt());
    // A puzzle's blanks give it away at once.
    let is_crowded = |label: &L| labels.iter().filter(|&other| other == label).count() > side + 2;
    if !(4..=25).contains(&side) || count.abs_diff(side * side) > 3 || labels[..4].iter().any(is_crowded) {
        return false;
    }
    let across = (1..count).filter(|&i| i % side > 0 && labels[i] == labels[i - 1]).count();
    let down = (side..count).filter(|&i| labels[i] == labels[i - side]).count();
    let is_even = |groups: Vec<(_, Vec<_>)>| {
        groups.len().abs_diff(side) <= 1 && groups.iter().all(|(_, cells)| cells.len() <= side + 2)
    };
    // Whole rows or columns of one digit are how people write a wrong answer, and blanks crowd one label.
    across + down >= count * 2 / 3 && across.min(down) > 0 && is_even(grouped(side, labels.iter().map(Some)))
}

/// The regions that a text of labels gives a board on this grid.
pub(super) fn regions_in(text: &str, grid: Grid) -> Result<Rule, Failure> {
    if text.len() > LONGEST {
        return Err(malformed(format!("the layout {} is too long for any board", excerpt(text))));
    }
    regions(labels(text).into_iter().map(Some), grid)
}

/// Whether a key says that it holds a layout.
pub(crate) fn is_layout_key(path: &str) -> bool {
    is_one_of(path, "regions region jigsaw layout")
}

/// Whether the value under a key is meant as a layout, even a faulty one. A `layout` may be of a page too, so it needs
/// many labels of few kinds, or lists of many cells.
pub(crate) fn is_named_layout(path: &str, node: &Node) -> bool {
    is_layout_key(path) && {
        let (found, side) = (leaves(node), node.items().len());
        let text = found.join(" ");
        let all = labels(&text[..text.floor_char_boundary(LONGEST)]);
        let has_labels = all.len() >= 12 && all.iter().collect::<HashSet<_>>().len() <= all.len().isqrt() + 2;
        has_labels || side >= 4 && (!is_one_of(path, "layout") || cell_lists(node, side).is_some())
    }
}

/// The texts and whole numbers in a value.
fn leaves(node: &Node) -> Vec<String> {
    match node.text() {
        Some(text) => vec![text.trim().to_owned()],
        None if node.is_nested() => node.children().flat_map(leaves).collect(),
        None => Vec::from_iter(node.integer().map(|label| label.to_string())),
    }
}

/// The regions of a value: a text of labels, a list of them, a list of rows, or a list of each region's cells.
pub(crate) fn regions_of(node: &Node, grid: Grid) -> Result<Rule, Failure> {
    if let Some(groups) = cell_lists(node, grid.rows()).filter(|_| grid.rows() == grid.columns()) {
        return Ok(Rule::new(RuleKind::Regions).with_groups(groups));
    }
    let found = leaves(node);
    if found.len() == grid.rows() * grid.columns() {
        regions(found.iter().map(Some), grid)
    } else {
        regions_in(&found.join(" "), grid)
    }
}

/// The regions of one label a cell, where `None` is in no region.
pub(super) fn regions<L: PartialEq>(
    labels: impl IntoIterator<Item = Option<L>>,
    grid: Grid,
) -> Result<Rule, Failure> {
    let (labels, area, side) = (Vec::from_iter(labels), grid.rows() * grid.columns(), grid.digit_count());
    if labels.len() != area {
        return Err(malformed(format!("the layout has {} cells, expected {area}", labels.len())));
    }
    let rule = Rule::new(RuleKind::Regions)
        .with_groups(grouped(grid.columns(), labels).into_iter().map(|(_, cells)| cells));
    match rule.groups().iter().find(|cells| cells.len() > side || cells.len() < side && grid.is_usual()) {
        Some(cells) => {
            let unit = if cells.len() == 1 { "cell" } else { "cells" };
            Err(malformed(format!("the region at {} has {} {unit}, expected {side}", cells[0], cells.len())))
        }
        None => Ok(rule),
    }
}

/// A layout alone, or givens and then a layout, with at most one separator between them.
pub(super) fn read(text: &str) -> Option<Outcome> {
    let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let side_of = |count: usize| Some(count.isqrt()).filter(|&side| side * side == count && side <= 25);
    let (half, rest) = (text.len() / 2, text.len() - text.len() / 2);
    let is_joined = half == rest || b"|,;: \t".contains(&text.as_bytes()[half]);
    if let Some(side) = side_of(half).filter(|_| is_joined && text.is_ascii())
        && has_patches(&text.as_bytes()[rest..])
        && is_word(&text[rest..])
    {
        return jigsaw(&text[..half], &text[rest..], side);
    }
    let side = side_of(text.len()).filter(|_| is_word(text) && has_patches(text.as_bytes()))?;
    // Alone, anything but a sound layout is more likely a board with conflicts. So is a picture of the boxes.
    let grid = Grid::from(Shape::for_any_side(side).ok()?);
    let boxes = regions(grid.places().map(|cell| Some(usual_box(grid, cell))), grid).ok()?;
    let mut puzzle = jigsaw(&".".repeat(text.len()), text, side)?.ok()?;
    puzzle.doubt = Some(Problem::new(
        "this may be a board, or a jigsaw layout without givens; write a layout after its givens, on their line",
    ));
    (puzzle.board.rules() != [boxes]).then_some(Ok(puzzle))
}

/// `None` if the givens are no board.
fn jigsaw(givens: &str, layout: &str, side: usize) -> Option<Outcome> {
    let mut draft = Draft::new(side).ok()?;
    let expected = Expected { has_rules: true, shape: Some(draft.grid.shape()), ..Expected::default() };
    let written = expected.board(&Vec::from_iter(givens.chars().map(Token::from_char)), true).ok()?;
    draft.digits = written.board.values().into();
    Some(regions(layout.bytes().map(Some), draft.grid).and_then(|regions| draft.add(regions)).and_then(
        |()| {
            Ok(Puzzle {
                doubt: written.doubt.filter(|&it| it == Doubt::ZeroAsDigit).map(Doubt::problem),
                ..draft.finish()?
            })
        },
    ))
}
