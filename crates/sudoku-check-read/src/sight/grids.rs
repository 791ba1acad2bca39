//! An object that states a grid of its own: by `rows` and `columns`, by `digits`, or by the rule `grids`.
//!
//! ```json
//! {"board": "…", "rows": 6, "columns": 8, "digits": [0, 7]}
//! ```
//!
//! Its boards cannot be told by their form, so they are read against that grid.

use std::ops::RangeInclusive;

use sudoku_check::{Board, Grid, Rule, RuleKind, Shape};

use super::lists::{on_grid_of, rows_of};
use super::{Sight, Sighting};
use crate::cells::{Token, sheet};
use crate::syntax::json;
use crate::syntax::value::{Member, Node};
use crate::variants::{self, Failure, Puzzle, malformed};
use crate::words::is_one_of;
use crate::words::roles::{Role, is_rules};

pub(super) struct Stated<'n> {
    puzzle: &'n Node<'n>,
    empty: Result<Board, Failure>,
}

impl<'n> Stated<'n> {
    /// `None` for the usual grid. `shape` is the boxes that an option asks for.
    pub fn by(object: &'n Node<'n>, shape: Option<Shape>) -> Option<Self> {
        let is_telling = |(key, node): &Member<'_>| {
            matches!(key.len(), 4..=7)
                && ["rows", "columns", "digits"].iter().any(|it| it.eq_ignore_ascii_case(key))
                || key.len() == 5 && is_rules(key) && names_grids(node)
        };
        object.members().iter().any(is_telling).then_some(())?;
        let size = |key| usize::try_from(object.get(&[key])?.integer()?).ok();
        let (stated, digits) =
            ([size("rows"), size("columns").or(size("cols"))], object.get(&["digits"]).and_then(digits_in));
        let is_board = |(key, node): &&Member<'_>| {
            Role::of(key) == Role::Puzzle
                && !is_one_of(key, "puzzles boards grids sudokus")
                && rows_of(node, 9).is_some_and(|rows| are_cells(&rows))
        };
        let boards = || object.members().iter().filter(is_board);
        let (_, puzzle) = boards().find(|(key, _)| key == "board" || key == "puzzle").or(boards().next())?;
        let rules = object.get(&["rules"]).and_then(variants::rules_of).unwrap_or(Ok(Vec::new()));
        let layout = Vec::from_iter(rules.iter().flatten().filter(|rule| rule.kind().is_layout()).cloned());
        let corners = layout.iter().find(|rule| rule.kind() == RuleKind::Grids).map(Rule::cells);
        let written = rows_of(
            puzzle,
            digits.as_ref().map_or(stated.into_iter().flatten().max().unwrap_or(9), |it| *it.end()),
        )?;
        // Some files give the size of a box under these names.
        let is_oblong = matches!(stated, [Some(rows), Some(columns)] if rows != columns && rows.saturating_mul(columns) != written.concat().len().isqrt());
        if corners.is_none() && digits.is_none() && !is_oblong {
            return None;
        }
        let shape = shape.or_else(|| object.get(&["box"])?.text()?.parse().ok());
        let on = |found: [usize; 2]| {
            let [rows, columns] = [0, 1].map(|way| stated[way].unwrap_or(found[way]));
            let usual = 1..=if corners.is_some() { 9 } else { rows.max(columns) };
            let grid =
                Grid::new(rows, columns, digits.clone().unwrap_or(usual)).map_err(variants::refused)?;
            let grid = shape.map_or(Ok(grid), |shape| grid.with_shape(shape)).map_err(malformed)?;
            variants::empty_board(grid, layout.clone())
        };
        // A sheet reaches as far as its boards, unless it is written as a rectangle of another size.
        let side = digits.as_ref().map_or(9, |it| it.end().saturating_sub(*it.start()).saturating_add(1));
        let reach =
            corners.into_iter().flatten().map(|it| [it.row(), it.column()].map(|at| at.saturating_add(side)));
        let reach = reach.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]).map(on);
        let fits = |empty: &Board| {
            sheet::spread(empty, &written).is_ok_and(|all| sheet::sizes(empty).contains(&all.len()))
        };
        let empty = match (reach, rectangle(&written)) {
            (Some(reach), found) if found.is_none() || reach.as_ref().is_ok_and(fits) => reach,
            (_, found) => on(found.unwrap_or([written.concat().len().isqrt(); 2])),
        };
        let is_usual = empty.as_ref().is_ok_and(|empty| empty.grid().is_usual());
        (!is_usual).then(|| Self { puzzle, empty: rules.and(empty) })
    }

    /// What a member of the object shows, if it is the puzzle or another board on its grid.
    pub fn sightings(&self, member: &Node<'_>, sight: Sight<'_>) -> Option<Vec<Sighting>> {
        let found = self.empty.clone().and_then(|empty| {
            let found = on_grid_of(&empty, member).ok_or_else(|| malformed("the value is no board"))?;
            found.map_err(Failure::Malformed)
        });
        let outcome = found.map(|written| Puzzle::from(written.board));
        (outcome.is_ok() || std::ptr::eq(member, self.puzzle))
            .then(|| sight.variant(member.line, outcome, u16::MAX.into()))
    }
}

/// Whether some rows are one board, rather than prose.
fn are_cells(rows: &[Vec<Token>]) -> bool {
    let (count, is_letter) = (rows.concat().len(), |cell: &&Token| matches!(cell, Token::Symbol('a'..='w')));
    count >= 4 && 2 * rows.iter().flatten().filter(is_letter).count() < count
}

/// The cheap test of whether some rules may place boards.
fn names_grids(rules: &Node<'_>) -> bool {
    let has = |text: &str| {
        let start = text[..text.floor_char_boundary(64)].to_ascii_lowercase();
        start.contains("grid") || start.contains("samurai")
    };
    let name = |rule: &Node<'_>| rule.get(&["rule"]).unwrap_or(rule).text().is_some_and(has);
    name(rules) || rules.items().iter().any(name)
}

/// The digits under the key `digits`: `[0, 8]`, which a table has as a text, or `0-8`, or all listed.
pub(crate) fn digits_in(node: &Node<'_>) -> Option<RangeInclusive<usize>> {
    if let Some((lowest, highest)) = node.text().and_then(|text| text.split_once('-')) {
        return Some(lowest.parse().ok()?..=highest.parse().ok()?);
    }
    let parsed = node.text().filter(|text| text.starts_with('[')).and_then(json::parse);
    let digit = |node: &Node<'_>| Some(usize::try_from(node.integer()?).unwrap_or(usize::MAX));
    match parsed.as_ref().unwrap_or(node).items().iter().map(digit).collect::<Option<Vec<_>>>()?[..] {
        [lowest, highest] => Some(lowest..=highest),
        ref all @ [lowest, _, _, .., highest] => {
            all.iter().copied().eq(lowest..=highest).then_some(lowest..=highest)
        }
        _ => None,
    }
}

/// The rows and columns that some cells show: those of their rows, or of the square that one run of them makes.
fn rectangle(rows: &[Vec<Token>]) -> Option<[usize; 2]> {
    match rows {
        [all] => Some([all.len().isqrt(); 2]).filter(|[side, _]| side * side == all.len()),
        _ => Some([rows.len(), rows.iter().map(Vec::len).max()?]),
    }
}
