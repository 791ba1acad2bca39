//! Seeded puzzles with rules, most of which one chosen grid obeys.

use fastrand::Rng;

use super::clue_kinds;
use super::definitions::{Grid, Plan, boxes, fillings};
use super::patterns::any_pattern;
use crate::testing::{solved, thinned};
use crate::{Board, Cell, Checker, Requirement, Rule, RuleKind, Shape};

/// A king's walk, which now and then jumps or comes back to a cell.
fn walk(plan: &Plan, length: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut path: Vec<Cell> = Vec::new();
    while path.len() < length {
        let last = path.last().copied().filter(|last| rng.u8(..12) > 0 && !last.is_extra());
        let is_near = |it: &&Cell| {
            last.is_none_or(|last| {
                it.is_extra() || it.row().abs_diff(last.row()).max(it.column().abs_diff(last.column())) <= 1
            })
        };
        let cell = *rng.choice(Vec::from_iter(plan.cells.iter().filter(is_near))).unwrap();
        if !path.contains(&cell) || rng.u8(..20) == 0 {
            path.push(cell);
        }
    }
    path
}

/// The boxes after cells with the same digit have traded places. Now and then one region is missing.
fn jigsaw(grid: &Board, rng: &mut Rng) -> Rule {
    let (side, mut regions) = (grid.shape().side(), boxes(grid.shape()));
    for _ in 0..rng.usize(1..2 * side) {
        let (a, b, i) = (rng.usize(..side), rng.usize(..side), rng.usize(..side));
        let j = regions[b].iter().position(|&cell| grid.get(cell) == grid.get(regions[a][i])).unwrap();
        (regions[a][i], regions[b][j]) = (regions[b][j], regions[a][i]);
    }
    regions.truncate(side - usize::from(rng.u8(..8) == 0));
    Rule::new(RuleKind::Regions).with_groups(regions)
}

/// A path with no cell twice.
fn plain_walk(plan: &Plan, length: usize, rng: &mut Rng) -> Vec<Cell> {
    let is_plain = |path: &Vec<Cell>| (0..length).all(|i| !path[..i].contains(&path[i]));
    std::iter::repeat_with(|| walk(plan, length, rng)).find(is_plain).unwrap()
}

/// Rules of any kinds that the shape has room for, to be nested. About half of them hold.
fn nested(grid: &Grid<'_>, depth: usize, rng: &mut Rng) -> Vec<Rule> {
    let one = |rng: &mut Rng| {
        let kind = match rng.u8(..6) {
            0 if depth < 3 => [RuleKind::AnyOf, RuleKind::AllOf][rng.usize(..2)],
            _ => clue_kinds()[rng.usize(2..clue_kinds().len())],
        };
        let tries = if rng.bool() { 1 } else { 10 };
        let rule = obeyed(kind, grid, depth + 1, tries, rng);
        grid.plan.empty.clone().with_rules([rule.clone()]).is_ok().then_some(rule)
    };
    (0..rng.usize(usize::from(depth == 0)..=3)).filter_map(|_| one(rng)).collect()
}

/// The first rule of this kind that the grid obeys, or else the last that is tried.
fn obeyed(kind: RuleKind, grid: &Grid<'_>, depth: usize, tries: usize, rng: &mut Rng) -> Rule {
    let is_costly = kind.is_global() || matches!(kind, RuleKind::NonDifference | RuleKind::NonSum);
    let (mut rule, tries) = (any_rule(kind, grid, depth, rng), if is_costly { 1 } else { tries });
    for _ in 1..tries {
        if grid.obeys(&rule) {
            break;
        }
        rule = any_rule(kind, grid, depth, rng);
    }
    rule
}

/// A rule of this kind with the fields that it takes. Its total, if it has one, is the grid's.
fn any_rule(kind: RuleKind, grid: &Grid<'_>, depth: usize, rng: &mut Rng) -> Rule {
    use RuleKind::*;
    let (plan, side, rule) = (grid.plan, grid.plan.digits.clone().count(), Rule::new(kind));
    let rule = if matches!(kind, NonDifference | NonSum) { rule.with_value(rng.i32(2..=5)) } else { rule };
    let mut path = |lengths: std::ops::RangeInclusive<usize>| walk(plan, rng.usize(lengths), rng);
    let rule = match kind {
        NonConsecutive | NonRatio | NonXv | NonDifference | NonSum => {
            let pairs = plan.drawn().flat_map(|a| plan.drawn().map(move |b| [a, b]));
            let marked: Vec<_> = pairs.filter(|&[a, b]| a < b && a.touches(b)).collect();
            // Only the pairs that need it are exempt, so that the rest have something to say.
            let others = |pair| marked.iter().copied().filter(move |&other| other != pair);
            let needs = |&pair: &[Cell; 2]| side > 6 || !grid.obeys(&rule.clone().with_groups(others(pair)));
            let needed: Vec<_> = marked.iter().copied().filter(needs).collect();
            rule.with_groups(needed.into_iter().filter(|_| rng.usize(..8 * side) > 0))
        }
        _ if kind.is_global() || kind == GlobalGroups => rule,
        AnyOf | AllOf => rule.with_rules(nested(grid, depth, rng)),
        Sandwich | XSum | Skyscraper | NumberedRoom | HiddenSkyscraper | FullRank | FullRankWithTies => {
            let mut line = rng.choice(&plan.lines).unwrap().clone();
            if rng.bool() {
                line.reverse();
            }
            rule.with_cells(line)
        }
        GreaterThan | Difference | Ratio | Xv => rule.with_cells(path(2..=2)),
        Arrow => rule.with_cells(path(1..=2)).with_groups((0..path(1..=2).len()).map(|_| path(1..=4))),
        EqualSums => rule.with_groups((0..path(2..=3).len()).map(|_| path(1..=4))),
        Clone => {
            let length = path(1..=2).len();
            rule.with_groups([path(length..=length), path(length..=length)])
        }
        Table if path(1..=2).len() == 1 => {
            let length = path(1..=3).len();
            rule.with_groups([path(length..=length), path(length..=length)])
        }
        Table => rule.with_cells(path(1..=4)),
        Automaton if path(1..=2).len() == 1 => rule.with_groups([path(0..=2), path(1..=2), path(0..=2)]),
        SameValues => {
            let length = rng.usize(1..=4);
            rule.with_groups((0..rng.usize(2..=3)).map(|_| plain_walk(plan, length, rng)))
        }
        Lunchbox => rule.with_cells(plain_walk(plan, rng.usize(2..=side.min(6)), rng)),
        EqualityCage => rule.with_cells(plain_walk(plan, 2 * rng.usize(1..=2), rng)),
        // Long lines are searched in pieces, and many cells need a digit several times.
        SumLine | SumLoop | CountingCircles | ContainExact if path(1..=3).len() == 1 => {
            rule.with_cells(path(10..=20))
        }
        ValueIndexing => rule.with_cells(path(3..=7)),
        Sum | LittleKiller | Killer | ExtraRegion => rule.with_cells(path(1..=side + 1)),
        _ => rule.with_cells(path(2..=6)),
    };
    let digits = |count, rng: &mut Rng| (0..count).map(|_| rng.i32(plan.digits.clone())).collect::<Vec<_>>();
    let rule = match kind {
        Candidates => rule.with_values(digits(side, rng)),
        Quadruple | ContainAtLeast | ContainExact => rule.with_values(digits(rng.usize(1..=4), rng)),
        Table => {
            let lists =
                rule.groups().iter().map(Vec::as_slice).chain([rule.cells()]).filter(|it| !it.is_empty());
            let mut tuples: Vec<_> = lists.map(|cells| grid.read(cells)).collect();
            let width = tuples[0].len();
            tuples.extend((0..rng.usize(..(side.pow(width as u32) / 2).min(60))).map(|_| digits(width, rng)));
            rule.with_tuples(tuples.split_off(usize::from(rng.u8(..8) == 0)))
        }
        Regex => rule.with_pattern(&any_pattern(&plan.digits, 2, rng)),
        Automaton => {
            let count = rng.i32(1..=4);
            let row = |from: i32| {
                let targets = (0..side + usize::from(rng.u8(..4) > 0)).map(|_| rng.i32(0..=count));
                Vec::from_iter([1 + from % count].into_iter().chain(targets))
            };
            rule.with_tuples((0..count + 2).map(row)).with_values((1..=count).filter(|_| rng.bool()))
        }
        LookAndSay | GroupLine | GlobalGroups => {
            let mut all = Vec::from_iter(plan.digits.clone());
            rng.shuffle(&mut all);
            rule.with_tuples(match kind {
                LookAndSay => {
                    all[..rng.usize(1..=2)].iter().map(|&digit| vec![rng.i32(0..=2), digit]).collect()
                }
                GlobalGroups if rng.bool() => (0..2).map(|_| digits(side, rng)).collect(),
                _ => all[rng.usize(..2)..]
                    .chunks(side.div_ceil(rng.usize(2..=3)))
                    .map(Vec::from)
                    .collect::<Vec<_>>(),
            })
        }
        SumLine | SumLoop | RellikCage | HiddenSkyscraper => rule.with_value(rng.i32(1..=2 * side as i32)),
        Sum if rng.bool() => rule.clone().with_values(rule.cells().iter().map(|_| rng.i32(-3..=3))),
        LockoutLine | Whisper | ModularLine | Difference | Ratio if rng.bool() => {
            rule.with_value(rng.i32(1..=4))
        }
        _ => rule,
    };
    match grid.clue(&rule) {
        Some(_) if kind == Killer && rng.u8(..6) == 0 => rule,
        Some(clue) => rule.with_value(clue + i32::from(rng.u8(..12) == 0)),
        None => rule,
    }
}

/// A full grid with rules of these kinds. The first is there, unless the shape has no room for it.
fn full(shape: Shape, kinds: &[RuleKind], rng: &mut Rng) -> Board {
    let mut board = solved(shape, rng);
    if kinds[0] == RuleKind::Regions || rng.u8(..8) == 0 {
        board = board.clone().with_rules([jigsaw(&board, rng)]).unwrap();
    }
    // Few grids obey a rule on all cells by chance.
    let global = kinds.iter().find(|kind| kind.is_global() && (shape.side() <= 9 || rng.bool()));
    if let Some(Ok(sparse)) = global
        .map(|&kind| thinned(&board, 0.04, rng).with_rules_of(&board).unwrap().with_rules([Rule::new(kind)]))
    {
        let report = Checker::new(Requirement::Solvable).with_budget(3000).check(&sparse);
        let solution = report.solution().map(|solution| solution.clone().with_rules_of(&board).unwrap());
        board = solution.unwrap_or(board);
    }
    with_kinds(board.with_rules([]).unwrap(), kinds, rng)
}

/// A full board with further rules of those of these kinds that it has room for.
pub fn with_kinds(mut board: Board, kinds: &[RuleKind], rng: &mut Rng) -> Board {
    for &kind in kinds.iter().filter(|&&kind| kind != RuleKind::Regions) {
        let grid = Grid { plan: &Plan::of(&board), values: board.all_values() };
        let tries = if rng.u8(..16) == 0 { 1 } else { 300 };
        let rule = obeyed(kind, &grid, 0, tries, rng);
        board = board.clone().with_rules([rule]).unwrap_or(board);
    }
    board
}

fn cells_of(rules: &[Rule]) -> Vec<Cell> {
    let clues = rules.iter().filter(|rule| !rule.kind().is_layout());
    clues.flat_map(|rule| rule.all_cells().chain(cells_of(rule.rules()))).collect()
}

/// A puzzle with rules of these kinds, and all its fillings: close to `limit` of them, if it can have that many.
pub fn puzzle(shape: Shape, kinds: &[RuleKind], limit: usize, rng: &mut Rng) -> (Board, Vec<Vec<u8>>) {
    opened(full(shape, kinds, rng), limit, rng)
}

/// The same from a full board.
pub fn opened(mut board: Board, limit: usize, rng: &mut Rng) -> (Board, Vec<Vec<u8>>) {
    let (side, mut all) = (board.grid().digit_count(), fillings(&board, limit).unwrap());
    let mut cells: Vec<Cell> = board.cells().collect();
    rng.shuffle(&mut cells);
    // The cells of the rules go first, and whole digits next, which keeps the plain search short on large boards.
    let ruled = cells_of(board.rules());
    let is_large = side > 6 || cells.len() > 40;
    cells.sort_by_key(|&cell| {
        is_large.then(|| (!ruled[..ruled.len().min(20)].contains(&cell), board.get(cell)))
    });
    cells.truncate(if is_large { 40 + 2 * side } else { cells.len() });
    for some in cells.chunks(side / 2) {
        let mut thinner = board.clone();
        some.iter().for_each(|&cell| thinner.set(cell, None).unwrap());
        let Some(more) = fillings(&thinner, limit) else { break };
        (board, all) = (thinner, more);
    }
    (board, all)
}
