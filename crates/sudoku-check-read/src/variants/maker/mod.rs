//! The JSON of Sudoku Maker: a puzzle's `cells`, row by row, and its `constraints`, each with a numbered `type`.

mod types;

use sudoku_check::{Board, Grid, Rule, RuleKind as Kind};

use self::types::{DIFFERENCE, GIVENS, NON_CONSECUTIVE, RATIO, REGIONS, ROWS_AND_COLUMNS, XV};
use super::draft::{
    Draft, Failure, Outcome, Puzzle, each, field, is_on, malformed, number, refused, written,
};
use crate::problem::excerpt;
use crate::record::UncheckedKind;
use crate::syntax::value::Node;

pub(super) fn is_puzzle(node: &Node) -> bool {
    node.get(&["formatVersion"]).is_some()
        && body(node).is_some_and(|body| body.get(&["constraints"]).is_some())
}

fn body<'a>(node: &'a Node) -> Option<&'a Node<'a>> {
    node.get(&["puzzle", "sudoku"])
}

/// A constraint that is switched on, with its type.
type Typed<'a> = (i32, &'a Node<'a>);

pub(super) fn read(file: &Node) -> Outcome {
    let version = field(file, "formatVersion")?.text().unwrap_or_default();
    let Some(puzzle) = body(file).filter(|_| version.starts_with("1.")) else {
        return Err(refused(format!("Sudoku Maker's format {} is not read", excerpt(version))));
    };
    let enabled =
        each(field(puzzle, "constraints")?, Ok)?.into_iter().filter(|node| !is_on(node, "disabled"));
    let all =
        enabled.map(|node| Ok((number(field(node, "type")?)?, node))).collect::<Result<Vec<Typed>, _>>()?;
    let mut draft = Draft::on(grid(puzzle, &all)?);
    // What the editor's own solver ignores is drawn, and may mean something else.
    let (ignored, all): (Vec<_>, Vec<_>) = all.iter().partition(|(_, node)| is_on(node, "solverIgnored"));
    let has_effect = |(kind, _): &&Typed| ![GIVENS, ROWS_AND_COLUMNS].contains(kind);
    for (kind, node) in ignored.iter().filter(has_effect) {
        draft.leave(
            UncheckedKind::Clue,
            &format!("{}, which the editor's solver ignores", types::name(*kind, node)),
        );
    }

    let layouts = Vec::from_iter(of_type(&all, REGIONS));
    add_layout(&mut draft, &layouts).map_err(|failure| match failure {
        Failure::Malformed(problem) if is_custom(puzzle) => Failure::Refused(problem),
        other => other,
    })?;
    let shows_givens = all.iter().chain(&ignored).any(|(kind, _)| *kind == GIVENS);
    let values = add_cells(&mut draft, field(puzzle, "cells")?, shows_givens)?;
    for &(kind, node) in &all {
        types::add(&mut draft, kind, node).map_err(|failure| failure.within(types::name(kind, node)))?;
    }
    add_negatives(&mut draft, &all)?;
    draft.note_words(puzzle.get(&["comment"]).and_then(Node::text).unwrap_or_default());
    draft.note_label("title", puzzle.get(&["name"]).and_then(Node::text).unwrap_or_default());

    // The editor keeps its solution in the cells that are not given.
    let (has_entries, puzzle) = (values != draft.digits, draft.finish()?);
    let written = has_entries.then(|| written(puzzle.board.clone().without_rules(), &values));
    let (answer, state) = (written.clone().filter(Board::is_full), written.filter(|board| !board.is_full()));
    Ok(Puzzle { answer: answer.map(Ok), state, ..puzzle })
}

fn of_type<'a>(all: &'a [Typed<'a>], wanted: i32) -> impl Iterator<Item = &'a Node<'a>> {
    all.iter().filter(move |(kind, _)| *kind == wanted).map(|&(_, node)| node)
}

fn is_custom(puzzle: &Node) -> bool {
    puzzle.get(&["type"]).and_then(Node::text).is_some_and(|kind| kind != "sudoku")
}

fn grid(puzzle: &Node, all: &[Typed]) -> Result<Grid, Failure> {
    let get = |key, usual| puzzle.get(&[key]).map_or(Ok(usual), number);
    let size = if is_custom(puzzle) { 9 } else { get("size", 9)? };
    let (rows, columns) = (get("height", size)?, get("width", size)?);
    let (lowest, highest) = (get("minDigit", 1)?, get("maxDigit", size)?);
    let mut lines = of_type(all, ROWS_AND_COLUMNS).peekable();
    if is_custom(puzzle) && lines.peek().is_none() || lines.any(|node| is_on(node, "areas")) {
        return Err(refused("a grid in which digits may repeat in a row or column is not checked"));
    }
    let size = |number: i32| usize::try_from(number).unwrap_or(usize::MAX);
    let grid =
        Grid::new(size(rows), size(columns), size(lowest)..=size(highest)).ok().filter(|it| !it.is_sheet());
    grid.ok_or_else(|| {
        refused(format!("a {rows}x{columns} grid with the digits {lowest} to {highest} is not checked"))
    })
}

fn add_layout(draft: &mut Draft, layouts: &[&Node]) -> Result<(), Failure> {
    let labels = match layouts {
        [] => vec![None; draft.digits.len()],
        [layout] => each(field(layout, "regions")?, |label| Ok(Some(number(label)?).filter(|&it| it >= 0)))?,
        _ => return Err(refused("a grid with two sets of regions is not checked")),
    };
    draft.add_layout(labels)
}

/// Returns the digits of all the cells, given or not.
fn add_cells(draft: &mut Draft, cells: &Node, shows_givens: bool) -> Result<Vec<u8>, Failure> {
    let (nodes, count) = (each(cells, Ok)?, draft.digits.len());
    if nodes.len() > count {
        return Err(malformed(format!("the grid has {} cells, expected {count}", nodes.len())));
    }
    let (mut written, has_zero) = (vec![0; count], draft.range().contains(&0));
    let is_digit = |value: &&Node| value.is_set() || has_zero && value.integer() == Some(0);
    for ((cell, node), written) in draft.grid.places().zip(nodes).zip(&mut written) {
        let Some(value) = node.get(&["value"]).filter(is_digit) else { continue };
        *written = draft.digit(cell, number(value)?)?;
        match is_on(node, "given") {
            true if shows_givens => draft.give(cell, number(value)?)?,
            true => draft.leave(UncheckedKind::Clue, "givens that are switched off"),
            false => {}
        }
    }
    Ok(written)
}

/// The rules about neighbours with no mark between them, which come last since they list the marks.
fn add_negatives(draft: &mut Draft, all: &[Typed]) -> Result<(), Failure> {
    let exempting = |own, other, kind, key| match of_type(all, kind).any(|node| is_on(node, key)) {
        true => vec![own, other],
        false => vec![own],
    };
    let differences = exempting(Kind::Difference, Kind::Ratio, RATIO, "overrideNegativeDifferences");
    let ratios = exempting(Kind::Ratio, Kind::Difference, DIFFERENCE, "overrideNegativeRatios");
    let forbidden = |kind| {
        let lists =
            of_type(all, kind).filter_map(|node| node.get(&["negative"])).map(|list| each(list, number));
        lists
            .collect::<Result<Vec<_>, _>>()
            .map(|lists| std::collections::BTreeSet::from_iter(lists.concat()))
    };
    let mut gaps = forbidden(DIFFERENCE)?;
    if of_type(all, NON_CONSECUTIVE).next().is_some() {
        gaps.insert(1);
        if draft.rules.iter().any(|rule| rule.kind() == Kind::Difference && rule.value() == Some(1)) {
            draft.leave(UncheckedKind::Clue, "whether a white dot lifts the non-consecutive rule");
        }
    }
    for gap in gaps {
        let rule = if gap == 1 {
            Rule::new(Kind::NonConsecutive)
        } else {
            Rule::new(Kind::NonDifference).with_value(gap)
        };
        draft.add_negative(rule, &differences)?;
    }
    for ratio in forbidden(RATIO)? {
        draft.add_negative(Rule::new(Kind::NonRatio).with_value(ratio), &ratios)?;
    }
    match Vec::from_iter(forbidden(XV)?)[..] {
        [5, 10] => draft.add_negative(Rule::new(Kind::NonXv), &[Kind::Xv]),
        ref totals => totals
            .iter()
            .try_for_each(|&it| draft.add_negative(Rule::new(Kind::NonSum).with_value(it), &[Kind::Xv])),
    }
}
