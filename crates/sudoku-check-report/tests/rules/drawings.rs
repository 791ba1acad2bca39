use sudoku_check::{Requirement, Rule, RuleKind as Kind};
use sudoku_check_report::{Figure, Symbols};

use crate::{board, cells, judge, on};

#[test]
fn text_shows_regions_and_the_cells_at_fault() {
    let regions =
        ["r1c1 r1c2 r1c3 r2c1", "r1c4 r2c3 r2c4 r3c4", "r2c2 r3c1 r3c2 r4c1", "r3c3 r4c2 r4c3 r4c4"];
    let rules =
        [Rule::new(Kind::Regions).with_groups(regions.map(cells)), on(Kind::Thermometer, "r1c1 r1c2 r1c3")];
    let (judge, board) = (judge(Requirement::Valid), board("21", rules));
    let text = judge.record((&board).into()).explanation(&Symbols::default()).text();
    let expected = "      1   2   3   4
    ┌───────────┬───┐
  1 │[2] [1] {.}│ . │
    │   ┌───┬───┘   │
  2 │ . │ . │ .   . │
    ├───┘   ├───┐   │
  3 │ .   . │ . │ . │
    │   ┌───┘   └───┤
  4 │ . │ .   .   . │
    └───┴───────────┘
";
    assert_eq!(text.split_once('\n').unwrap().1, expected);
}

#[test]
fn a_board_with_no_boxes_has_only_its_frame() {
    let svg = Figure::new(&board("", [Rule::new(Kind::NoBoxes)]), &Symbols::default()).svg();
    assert!(svg.contains(r#"d="M20 20h144M20 164h144M20 20v144M164 20v144""#), "{svg}");
}

#[test]
fn outside_clues_get_room_and_a_rule_at_fault_is_marked() {
    let clue = |kind| on(kind, "r1c1 r1c2 r1c3 r1c4").with_value(3);
    let figure = |rules: &[Rule]| Figure::new(&board("", rules.to_vec()), &Symbols::default());
    let rules = [clue(Kind::Sandwich), clue(Kind::XSum)];
    assert_eq!([0, 1, 2].map(|count| figure(&rules[..count]).layout().margin), [20, 50, 80]);
    let svg = figure(&rules).marking_rules([1]).svg();
    assert!(
        svg.contains(r#"class="sc-rule sc-sandwich""#)
            && svg.contains(r#"class="sc-rule sc-x-sum sc-fault""#)
    );
}
