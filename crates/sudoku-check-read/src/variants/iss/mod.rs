//! The text of the Interactive Sudoku Solver (ISS): items such as `.Cage~7~R1C1~R1C2`, each a type and its arguments.

mod grid;
mod items;
mod nesting;
mod packed;
mod types;

use std::collections::BTreeMap;

use sudoku_check::{Cell, Rule, RuleKind as Kind};

use self::grid::Blocks;
use self::items::{Item, Joined, at, named};
use self::types::{Context, Form, form_of};
use super::draft::{DOTS, Draft, Failure, Outcome, empty_board, malformed};
use crate::problem::{Problem, Setting, excerpt};

/// Hardly any whole puzzle has fewer arguments.
const FEWEST_ARGUMENTS: usize = 12;

/// Whether a line starts as an item does. The dots and letters of a 16x16 board, `.AB..C`, do not.
pub(super) fn is_opening(line: &str) -> bool {
    // An empty item may come first.
    let Some(item) = line.strip_prefix("..").or(line.strip_prefix('.')) else { return false };
    let (name, rest) =
        item.split_at(item.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(item.len()));
    match name.as_bytes() {
        [] => rest.starts_with("~R") || rest.starts_with("~r"),
        [b'A'..=b'Z', ..] if rest.starts_with('~') => true,
        [b'A'..=b'Z', b'a'..=b'z', ..] => rest.trim_start().chars().next().is_none_or(|next| next == '.'),
        _ => false,
    }
}

/// Whether a line belongs to the ISS text before it, which may be broken anywhere.
pub(super) fn is_continuation(line: &str) -> bool {
    let is_cell = matches!(line.as_bytes(), [b'R' | b'r', _, b'C' | b'c', _, ..]);
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b".~_-=% \t".contains(&byte);
    let is_items = (is_cell || line.starts_with('_') || line.contains('~')) && line.bytes().all(is_part);
    line.is_empty() || line == "." || line.starts_with('#') || is_opening(line) || is_items
}

pub(super) fn is_text(text: &str) -> bool {
    let is_flag = |item: &str| {
        matches!(form_of(item.trim()), Some(Form::Flag(_)))
            || ["NoBoxes", "DisjointSets"].contains(&item.trim())
    };
    text.starts_with(['.', '#'])
        && lines(text)
            .next()
            .is_some_and(|line| is_opening(line) && (text.contains('~') || line.split('.').any(is_flag)))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// All the lines of a text are one puzzle, as in ISS. If they look like several, that is a doubt.
pub(super) fn read(text: &str) -> Outcome {
    let is_whole = |line: &str| line.starts_with('.') && line.matches('~').count() >= FEWEST_ARGUMENTS;
    let is_list = lines(text).nth(1).is_some() && lines(text).all(is_whole) && !text.contains("\n ");
    let mut puzzle = read_items(&Joined::of(text).items()?)?;
    let shapes = lines(text).filter(|line| line.contains(".Shape~")).count();
    puzzle.doubt = (is_list || shapes > 1).then(|| {
        Problem::new(format!("{} lines of ISS text were read as one puzzle", lines(text).count()))
            .suggest("if each is a puzzle, pass {}", &[(Setting::Input, Some("lines"))])
    });
    Ok(puzzle)
}

fn read_items(items: &[Item]) -> Outcome {
    let mut draft = grid::draft(items)?;
    let blocks = &Blocks::of(items, draft.grid)?;
    if blocks.extras().next().is_some() {
        draft.add(Rule::new(Kind::ExtraCells).with_cells(blocks.extras()))?;
    }
    let ties = named(items, "FullRankTies").last();
    let rank = match ties.map(|item| (item, at(&item.args, 0))) {
        None | Some((_, "none" | "only-unclued")) => Kind::FullRank,
        Some((_, "any")) => Kind::FullRankWithTies,
        Some((item, other)) => {
            return Err(item.blame(malformed(format!("{} is not none, only-unclued or any", excerpt(other)))));
        }
    };
    let grid = draft.clone();
    let (givens, rules): (Vec<_>, Vec<_>) = nesting::rules(&mut Context::new(&grid, blocks, rank), items)?
        .into_iter()
        .partition(|it| it.kind() == Kind::Candidates);
    add_givens(&mut draft, &givens)?;
    rules.into_iter().filter(|rule| rule.kind() != Kind::AllOf).try_for_each(|rule| draft.add(rule))?;
    if ties.is_some_and(|item| item.args[0] == "none") {
        draft.add(Rule::new(Kind::NoRankTies))?;
    }
    add_negatives(&mut draft, items, "StrictKropki", &[Kind::NonConsecutive, Kind::NonRatio], DOTS)?;
    add_negatives(&mut draft, items, "StrictXV", &[Kind::NonXv], &[Kind::Xv])?;
    draft.finish().map_err(|failure| match failure {
        Failure::Malformed(_) => first_fault(&grid, blocks, rank, items).unwrap_or(failure),
        _ => failure,
    })
}

/// The core only knows a bad rule's place, so this finds its item by trying each alone.
fn first_fault(grid: &Draft, blocks: &Blocks, rank: Kind, items: &[Item]) -> Option<Failure> {
    let layout = grid.rules.iter().filter(|rule| rule.kind().is_layout());
    let board = empty_board(grid.grid, layout.cloned().collect()).ok()?;
    items.iter().find_map(|item| {
        let error = board
            .clone()
            .with_rules(Context::new(grid, blocks, rank).read(item.form, &item.args).ok()?)
            .err()?;
        Some(item.blame(malformed(error.rule().map(|_| error.cause())?)))
    })
}

/// All the lists of a cell's digits apply.
fn add_givens(draft: &mut Draft, lists: &[Rule]) -> Result<(), Failure> {
    let mut allowed = BTreeMap::<Cell, Vec<i32>>::new();
    for (list, &cell) in lists.iter().flat_map(|list| list.cells().iter().map(move |cell| (list, cell))) {
        allowed
            .entry(cell)
            .or_insert_with(|| draft.range().collect())
            .retain(|digit| list.values().contains(digit));
    }
    allowed.into_iter().try_for_each(|(cell, digits)| {
        let are_all = |parity| digits.iter().copied().eq(draft.range().filter(|digit| digit % 2 == parity));
        match [(1, Kind::Odd), (0, Kind::Even)].into_iter().find(|&(parity, _)| are_all(parity)) {
            Some((_, parity)) => draft.add(Rule::new(parity).with_cells([cell])),
            None => draft.allow(cell, digits),
        }
    })
}

/// Adds the rules of an item about neighbours with no mark between them, if the puzzle has it.
fn add_negatives(
    draft: &mut Draft,
    items: &[Item],
    name: &str,
    kinds: &[Kind],
    marks: &[Kind],
) -> Result<(), Failure> {
    fn hides(rule: &Rule, marks: &[Kind]) -> bool {
        rule.rules().iter().any(|inner| marks.contains(&inner.kind()) || hides(inner, marks))
    }
    let Some(item) = named(items, name).next() else { return Ok(()) };
    if draft.rules.iter().any(|rule| hides(rule, marks)) {
        return Err(item.blame(malformed("one of its marks stands in an Or, and so may or may not count")));
    }
    kinds.iter().try_for_each(|&kind| draft.add_negative(Rule::new(kind), marks))
}
