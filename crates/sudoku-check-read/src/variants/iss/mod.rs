//! The text of the Interactive Sudoku Solver (ISS): items such as `.Cage~7~R1C1~R1C2`, each a type and its arguments.

mod items;
mod nesting;
mod packed;
mod types;

use sudoku_check::{Rule, RuleKind as Kind};

use self::items::{Item, Joined, at};
use self::types::{Context, Form, form_of};
use super::draft::{DOTS, Draft, Failure, Outcome, grouped, malformed, refused, usual_box};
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
    let mut draft = Draft::new(side(items)?)?;
    add_layout(&mut draft, items)?;
    let ties = named(items, "FullRankTies").last();
    let rank = match ties.map(|item| (item, at(&item.args, 0))) {
        None | Some((_, "none" | "only-unclued")) => Kind::FullRank,
        Some((_, "any")) => Kind::FullRankWithTies,
        Some((item, other)) => {
            return Err(item.blame(malformed(format!("{} is not none, only-unclued or any", excerpt(other)))));
        }
    };
    let grid = draft.clone();
    let (givens, rules): (Vec<_>, Vec<_>) = nesting::rules(&mut Context::new(&grid, rank), items)?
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
        Failure::Malformed(_) => first_fault(&grid, rank, items).unwrap_or(failure),
        _ => failure,
    })
}

/// The core only knows a bad rule's place, so this finds its item by trying each alone.
fn first_fault(grid: &Draft, rank: Kind, items: &[Item]) -> Option<Failure> {
    let board = grid.clone().finish().ok()?.board;
    let layout = board.rules().iter().filter(|rule| matches!(rule.kind(), Kind::Regions | Kind::NoBoxes));
    let board = board.clone().without_rules().with_rules(layout.cloned()).ok()?;
    items.iter().find_map(|item| {
        let error =
            board.clone().with_rules(Context::new(grid, rank).read(item.form, &item.args).ok()?).err()?;
        Some(item.blame(malformed(error.rule().map(|_| error.cause())?)))
    })
}

fn named<'a>(items: &'a [Item<'a>], name: &'a str) -> impl Iterator<Item = &'a Item<'a>> {
    items.iter().filter(move |item| item.name == name)
}

fn side(items: &[Item]) -> Result<usize, Failure> {
    let mut shapes = named(items, "Shape");
    let Some(item @ Item { args: shape, .. }) = shapes.next() else { return Ok(9) };
    if let Some(other) = shapes.find(|other| other.args != *shape) {
        let cause = "an earlier one differs; ISS text holds one puzzle, however many lines it has";
        return Err(other.blame(malformed(cause)));
    }
    let (rows, columns) = at(shape, 0).split_once('x').unwrap_or((at(shape, 0), ""));
    let has_usual_digits = ["", rows].contains(&at(shape, 1).trim_start_matches("1-"));
    let side = rows.parse().ok().filter(|_| rows == columns && has_usual_digits && at(shape, 2).is_empty());
    let shape = excerpt(&shape.join("~"));
    side.ok_or_else(|| item.blame(refused(format!("the Shape {shape} is not a square with digits from 1"))))
}

/// Jigsaw pieces replace the boxes only where there are none. Disjoint sets always follow the usual boxes.
fn add_layout(draft: &mut Draft, items: &[Item]) -> Result<(), Failure> {
    let [no_boxes, disjoint] = ["NoBoxes", "DisjointSets"].map(|name| named(items, name).next().is_some());
    let (shape, side) = (draft.shape, draft.side());
    let (mut lacks_boxes, mut has_regions) = (no_boxes || shape.box_height() == 1, false);
    let mut extra = Vec::new();
    for item in named(items, "Jigsaw") {
        let labels = item.args.last().copied().unwrap_or_default();
        let count = labels.chars().count();
        if count != side * side {
            return Err(
                item.blame(malformed(format!("the layout has {count} cells, expected {}", side * side)))
            );
        }
        let groups = grouped(side, labels.chars().map(Some)).into_iter().map(|(_, cells)| cells);
        // One group of another size holds the cells that are in no piece.
        let (pieces, others): (Vec<_>, Vec<_>) = groups.partition(|cells| cells.len() == side);
        if let [first, _, ..] = &others[..] {
            let (cell, count) = (first[0], first.len());
            return Err(
                item.blame(malformed(format!("the piece at {cell} has {count} cells, expected {side}")))
            );
        } else if lacks_boxes && !pieces.is_empty() {
            draft.add(Rule::new(Kind::Regions).with_groups(pieces))?;
            (lacks_boxes, has_regions) = (false, true);
        } else {
            extra.extend(pieces);
        }
    }
    if lacks_boxes {
        draft.add(Rule::new(Kind::NoBoxes))?;
    }
    if disjoint && has_regions {
        let boxes = grouped(side, shape.cells().map(|cell| Some(usual_box(shape, cell))));
        extra.extend((0..side).map(|place| boxes.iter().map(|(_, cells)| cells[place]).collect()));
    } else if disjoint {
        draft.add(Rule::new(Kind::DisjointGroups))?;
    }
    extra.into_iter().try_for_each(|cells| draft.add(Rule::new(Kind::ExtraRegion).with_cells(cells)))
}

/// All the lists of a cell's digits apply.
fn add_givens(draft: &mut Draft, lists: &[Rule]) -> Result<(), Failure> {
    let highest = draft.side() as i32;
    let mut allowed: Vec<Vec<i32>> = vec![(1..=highest).collect(); draft.digits.len()];
    for (list, &cell) in lists.iter().flat_map(|list| list.cells().iter().map(move |cell| (list, cell))) {
        allowed[draft.index_of(cell)].retain(|digit| list.values().contains(digit));
    }
    draft.shape.cells().zip(allowed).try_for_each(|(cell, digits)| {
        let is_every_other = |first| digits.iter().copied().eq((first..=highest).step_by(2));
        match [(1, Kind::Odd), (2, Kind::Even)].into_iter().find(|&(first, _)| is_every_other(first)) {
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
