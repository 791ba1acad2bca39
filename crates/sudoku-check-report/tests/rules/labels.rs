//! What a drawing says in small print stays readable.

use sudoku_check::{Rule, RuleKind as Kind};
use sudoku_check_report::{Figure, Symbols};

use crate::{board, cells, on};

fn svg(rules: impl IntoIterator<Item = Rule>) -> String {
    Figure::new(&board("", rules), &Symbols::default()).svg()
}

/// The middle of a text.
fn place(svg: &str, text: &str) -> (f32, f32) {
    let element = svg[..svg.find(&format!(">{text}</text>")).unwrap()].rsplit("<text").next().unwrap();
    let numbers = Vec::from_iter(element.split('"').filter_map(|part| part.parse().ok()));
    (numbers[0], numbers[1])
}

#[test]
fn a_total_lies_under_no_quadruple_and_no_other_total() {
    let cage = |names, total| on(Kind::Killer, names).with_value(total);
    let quadruple = on(Kind::Quadruple, "r1c1 r1c2 r2c1 r2c2").with_values([1]);
    let svg = svg([cage("r2c2 r2c3", 15), cage("r2c2 r3c2", 16), quadruple]);
    let places = [(56.0, 56.0), place(&svg, "15"), place(&svg, "16")];
    for (a, b) in [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (places[a], places[b])) {
        assert!((a.0 - b.0).hypot(a.1 - b.1) > 17.0, "{places:?}");
    }
    assert!(svg.find(">15<") > svg.rfind("stroke-dasharray"));
}

#[test]
fn an_arrow_ends_before_the_digit_in_its_last_cell() {
    let svg = svg([on(Kind::Arrow, "r1c1").with_groups([cells("r1c2 r1c3")])]);
    assert!(svg.contains("L74 38L98 38\""), "{svg}");
}

#[test]
fn a_general_rule_has_a_letter_and_its_name_is_inert() {
    let regex = |names| on(Kind::Regex, names).with_pattern(".*");
    let svg = svg([
        regex("r1c1 r1c2").with_name("<b>\u{1b}"),
        Rule::new(Kind::AnyOf).with_rules([regex("r3c1 r4c4")]),
    ]);
    assert!(
        svg.contains(r"a: &lt;b&gt;\u{1b}") && svg.contains("b: any-of") && !svg.contains("<b>"),
        "{svg}"
    );
    assert!(place(&svg, "b").1 - place(&svg, "a").1 == 72.0);
}
