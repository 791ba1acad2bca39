//! Boards with rules in JSON, in sentences and in drawings.

mod drawings;
mod labels;
mod random;
mod sentences;

use sudoku_check::{Board, Cell, Checker, Grid, Requirement, Rule, RuleKind, Shape};
use sudoku_check_report::Judge;

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn on(kind: RuleKind, names: &str) -> Rule {
    Rule::new(kind).with_cells(cells(names))
}

/// A 4x4 board that starts with these cells.
fn board(start: &str, rules: impl IntoIterator<Item = Rule>) -> Board {
    format!("{start:.<16}").parse::<Board>().unwrap().with_rules(rules).unwrap()
}

fn judge(requirement: Requirement) -> Judge {
    Judge::new(Checker::new(requirement)).with_costly_evidence(true)
}

/// A board with a rule of this kind and a few others, on any cells that the core accepts.
fn random_board(kind: RuleKind, random: &mut fastrand::Rng) -> Board {
    let turned = Shape::new(3, 2).unwrap();
    let shapes = [4, 5, 6, 9, 12].map(|side| Shape::for_any_side(side).unwrap());
    let twins = Board::new(Grid::new(6, 6, 1..=4).unwrap(), [on(RuleKind::Grids, "r1c1 r3c3")]).unwrap();
    let oblong =
        Board::new(Grid::new(4, 6, 0..=5).unwrap(), [on(RuleKind::ExtraCells, "VA VB1 VB2")]).unwrap();
    let boards = Vec::from_iter(shapes.into_iter().chain([turned]).map(Board::empty).chain([twins, oblong]));
    loop {
        let (mut board, share) = (random.choice(&boards).unwrap().clone(), random.u8(..4));
        let (grid, own) = (board.grid(), board.rules().len());
        for cell in Vec::from_iter(board.cells()) {
            let digit = grid.digit(random.u8(grid.lowest().get()..=grid.highest().get()));
            board.set(cell, digit.filter(|_| random.u8(..3) < share)).unwrap();
        }
        let others = [0; 2].map(|_| *random.choice(RuleKind::ALL).unwrap());
        for kind in [kind].into_iter().chain(others) {
            let mut tries = (0..500).map(|_| board.clone().with_rules([random_rule(kind, &board, random)]));
            board = tries.find_map(Result::ok).unwrap_or(board);
        }
        if board.rules().get(own).is_some_and(|rule| rule.kind() == kind) {
            return board;
        }
    }
}

fn random_rule(kind: RuleKind, board: &Board, random: &mut fastrand::Rng) -> Rule {
    let (side, mut all) = (board.grid().digit_count(), Vec::from_iter(board.cells()));
    let row = all[random.usize(..4) * side..][..side].to_vec();
    random.shuffle(&mut all);
    let cells = random.choice([&[][..], &all[..2], &all[..side - 1], &all[..1], &row]).unwrap();
    let groups = [Vec::new(), vec![&row[..2]], all.chunks(side).collect(), all.chunks(2).take(3).collect()];
    let groups = random.choice(groups).unwrap().into_iter().map(<[Cell]>::to_vec);
    let values = Vec::from_iter(cells.iter().map(|_| random.i32(1..=4)));
    let rule = Rule::new(kind).with_cells(cells.to_vec()).with_groups(groups);
    let rule = rule.with_value(random.bool().then(|| random.i32(-2..20)));
    let rule = if random.bool() { rule.with_values(values) } else { rule };
    match kind {
        RuleKind::Table => rule.with_tuples([vec![1; cells.len().max(2)]]),
        RuleKind::Grids => on(kind, "r1c1"),
        RuleKind::ExtraCells => on(kind, "VC1 VC2"),
        RuleKind::Regex => rule.with_pattern("[12]*."),
        RuleKind::Automaton => rule.with_tuples([vec![1; side + 1]]),
        RuleKind::LookAndSay | RuleKind::GroupLine | RuleKind::GlobalGroups => {
            rule.with_tuples([[1, 2], [3, 4]])
        }
        RuleKind::AnyOf | RuleKind::AllOf => {
            let kinds =
                Vec::from_iter((0..random.usize(..3)).map(|_| *random.choice(RuleKind::ALL).unwrap()));
            Rule::new(kind).with_rules(kinds.into_iter().map(|kind| random_rule(kind, board, random)))
        }
        _ => rule,
    }
}
