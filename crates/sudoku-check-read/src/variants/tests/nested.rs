//! ISS's general and rarer rules, and our own names for them.

use super::{assert_says, board, iss, own};
use crate::syntax::value::Node;
use crate::variants::{Failure, in_text, named_rules, rules_of};

#[test]
fn each_item_gives_its_rules() {
    let table = "
        .SumLine~5~R1C1~R1C2.SumLine~6~R2C1~R2C2~LOOP | {rule:sum-line, cells:[r1c1,r1c2], value:5}, {rule:sum-loop, cells:[r2c1,r2c2], value:6}
        .Lunchbox~0~R1C1~R1C2.RellikCage~3~R2C1 | {rule:lunchbox, cells:[r1c1,r1c2], value:0}, {rule:rellik-cage, cells:[r2c1], value:3}
        .EqualityCage~R1C1~R1C2.CountingCircles~R2C1 | {rule:equality-cage, cells:[r1c1,r1c2]}, {rule:counting-circles, cells:[r2c1]}
        .ContainAtLeast~1_1~R1C1.ContainExact~2~R1C1 | {rule:contain-at-least, cells:[r1c1], values:[1,1]}, {rule:contain-exact, cells:[r1c1], values:[2]}
        .LookAndSay~2304~R1C1~R2C3 | {rule:look-and-say, cells:[r1c1,r2c3], tuples:[[2,3],[0,4]]}
        .CountDistinct~R1C1~R1C2.ValueIndexing~R1C1~R2C2~R3C3 | {rule:count-distinct, cells:[r1c1,r1c2]}, {rule:value-indexing, cells:[r1c1,r2c2,r3c3]}
        .SameValues~2~R1C1~R1C2~R3C3~R3C4 | {rule:same-values, groups:[[r1c1,r1c2],[r3c3,r3c4]]}
        .NumberedRoom~R1~1~.NumberedRoom~R1~2~ | {rule:numbered-room, cells:[r1c1,r1c2,r1c3,r1c4], value:2}
        .HiddenSkyscraper~C1~~2 | {rule:hidden-skyscraper, cells:[r4c1,r3c1,r2c1,r1c1], value:2}
        .FullRank~R1~5~.FullRankTies~none | {rule:full-rank, cells:[r1c1,r1c2,r1c3,r1c4], value:5}, no-rank-ties
        .FullRankTies~any.FullRank~R1~5~ | {rule:full-rank-with-ties, cells:[r1c1,r1c2,r1c3,r1c4], value:5}
        .GlobalEntropy.GlobalMod.AntiTaxicab | global-entropy, global-mod, anti-taxicab
        .Pair~CB~_up%20one~R1C1~R1C2~R1C3~~R2C1~R2C2~_~R3C1 | {rule:table, name:'up one', groups:[[r1c1,r1c2],[r1c2,r1c3]], tuples:[[1,2],[2,3]]}, {rule:table, name:'up one', cells:[r2c1,r2c2], tuples:[[1,2],[2,3]]}
        .PairX~S~~R1C1~R1C2~R1C3 | {rule:table, groups:[[r1c1,r1c2],[r1c2,r1c3],[r1c1,r1c3]], tuples:[[1,2],[2,1]]}
        .Binary~_~~R1C1~R1C2 | {rule:table, cells:[r1c1,r1c2], tuples:[[1,2],[1,3],[1,4],[2,1],[2,2]]}
        .Regex~MS4q~R1C1~~R2C1.Regex~%5B12%5D~R3C1 | {rule:regex, pattern:'1.*', cells:[r1c1]}, {rule:regex, pattern:'1.*', cells:[r2c1]}, {rule:regex, pattern:'[12]', cells:[r3c1]}
        .And.Thermo~R1C1~R1C2.And.End.End | {rule:thermo, cells:[r1c1,r1c2]}
        .Or.~R1C1_1~R1C2_2..Quad~R1C1~3.And.End.End | {rule:or, rules:[{rule:and, rules:[{rule:candidates, cells:[r1c1], values:[1]}, {rule:candidates, cells:[r1c2], values:[2]}]}, {rule:quad, cells:[r1c1,r1c2,r2c1,r2c2], values:[3]}, all-of]}
        .Or.End | any-of
        .Replicate~S.Thermo~R1C1~R2C1.End | {rule:thermo, cells:[r1c2,r2c2]}, {rule:thermo, cells:[r2c1,r3c1]}
        .Replicate~Q.Replicate~C~R1C2.Or.X~R1C1~R1C2.End.End.End | {rule:any-of, rules:[{rule:xv, cells:[r2c2,r2c3], value:10}]}
        .And.V~R1C1~R1C2.End.StrictXV | {rule:xv, cells:[r1c1,r1c2], value:5}, {rule:non-xv, groups:[[r1c1,r1c2]]}";
    for (items, rules) in table.trim().lines().filter_map(|row| row.trim().split_once(" | ")) {
        assert_eq!(board(iss(items)).rules(), own(&format!("[{rules}]")), "{items}");
    }
    assert_eq!(board(iss(".Replicate~BB.~R1C1_3.End")).to_string(), "3.....3.........");
    assert_eq!(board(in_text(".Shape~16x16.XSum~R12~5~")).rules()[0].cells()[0].row(), 11);
}

#[test]
fn a_region_sum_line_is_cut_where_its_copy_lies() {
    let rules =
        |items: &str| board(iss(&format!(".NoBoxes.Jigsaw~0000111122222222{items}"))).rules().to_vec();
    assert_eq!(
        rules(".Replicate~Q.RegionSumLine~R1C1~R2C1~R3C1.End"),
        rules(".RegionSumLine~R2C1~R3C1~R4C1")
    );
    assert_eq!(rules(".Replicate~Q.RegionSumLine~R1C1~R2C1.End"), rules(".RegionSumLine~R2C1~R3C1"));
}

/// Fields of bits in base64, with zeros to fill the last byte.
fn base64(fields: &str) -> String {
    use base64::Engine;
    let bits = fields.replace(' ', "");
    let bytes = bits
        .as_bytes()
        .chunks(8)
        .map(|byte| (0..8).fold(0, |n, at| 2 * n + u8::from(byte.get(at) == Some(&b'1'))));
    base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(Vec::from_iter(bytes))
}

#[test]
fn an_automaton_is_unpacked_from_either_format() {
    let rules = |fields: &str, lists: &str| iss(&format!(".NFA~{}~_~{lists}", base64(fields)));
    // Two starts, of which the second accepts. The first has two moves for a 1, and the second one for the gap.
    let listed = "00 0001 0100 10 00 10 0010  10 000 00 000 01  01 100 00";
    let tuples = "[2,2,0,0,0,0], [2,3,0,0,0,0], [1,2,0,0,0,0], [1,3,0,0,0,0], [3,0,0,0,0,2], [1,0,0,0,0,2]";
    assert_eq!(
        board(rules(listed, "R1C1~-~R2C2")).rules(),
        own(&format!("{{rule:automaton, groups:[[r1c1],[r2c2]], tuples:[{tuples}], values:[1,3]}}"))
    );
    // A 1 leads on to a state that accepts, and a 4 stays.
    let masked = "01 0000 0011 1 1 0  1001 1 0";
    assert_eq!(
        board(rules(masked, "R1C1")).rules(),
        own("{rule:automaton, cells:[r1c1], tuples:[[2,3,0,0,2], [1,3,0,0,2]], values:[3]}")
    );
    assert_says(
        rules("01 0111 0011 00000001 00000000 0 1111", "R1C1"),
        "malformed: in NFA, the automaton is cut short",
    );
    assert_says(rules("11 0000 0011 1 1 0", "R1C1"), "malformed: in NFA, the automaton's format is 3");
}

#[test]
fn a_faulty_item_is_told_with_its_own_line() {
    for (item, start) in [
        (
            ".Thermo~R1C1~R5C1",
            r#"malformed: in Thermo, "R5C1" is no cell of a 4x4 grid (line 4 of the puzzle)"#,
        ),
        (".Or.Quad~R4C4~1.End", "malformed: in Quad, the square at r4c4 runs off the board (line 4"),
        (".Regex~KA~R1C1", "malformed: in Regex, the end of its pattern stands where ')' belongs (line 4"),
        (
            ".PairX~C~~R1C1~R1C2",
            "malformed: in PairX, the key allows some two digits in one order only (line 4",
        ),
        (
            ".Replicate~I.X~R1C1~R1C2.End",
            "malformed: in Replicate, the copy at r1c4 takes r1c2 off the grid (line 4",
        ),
        (".Or.NoBoxes.End", "malformed: in NoBoxes, a rule of the whole grid stands before an End (line 4"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "malformed: in StrictXV, one of its marks stands in an Or"),
        (".Or.X~R1C1~R1C2", "malformed: in Or, the End is missing, so the text may be cut short (line 4"),
        (".End", "malformed: in End, nothing is open (line 4"),
        (".CountingCircles~R1C1~R1C1", "refused: r1c1 is listed twice where cells are counted"),
        (
            ".ChaosConstruction",
            r#"refused: the rule "ChaosConstruction" is not one that can be checked (line 4"#,
        ),
    ] {
        let outcome = in_text(&format!(".Shape~4x4\n# a comment\n\n{item}\n.~R1C1_1"));
        assert_eq!(outcome.as_ref().unwrap().as_ref().unwrap_err().line_from(10), 13, "{item}");
        assert_says(outcome, start);
    }
}

#[test]
fn a_short_text_that_stands_for_too_much_is_refused() {
    let nested =
        |opening: &str, depth| in_text(&format!("{}.~R1C1_1{}", opening.repeat(depth), ".End".repeat(depth)));
    assert_says(nested(".Or", 10_000), "refused: rules are nested more than 16 deep");
    assert_says(nested(".Replicate~P", 16), "malformed: in Replicate, the copy at");
    let copies = format!("{}{}{}", ".Replicate~D".repeat(8), ".Or.End".repeat(4000), ".End".repeat(8));
    assert_says(in_text(&copies), "refused: the puzzle's rules are past the limit");
    assert_says(
        iss(&format!(".PairX~S~{}", "~R1C1".repeat(50_000))),
        "refused: the puzzle's rules are past the limit",
    );
}

#[test]
fn setters_names_are_taken_and_the_nearest_is_suggested() {
    let on_cells = |names: &[&str]| {
        let rules = names.iter().map(|name| format!("{{rule:{name}, cells:[r1c1]}}"));
        own(&format!("[{}]", Vec::from_iter(rules).join(",")))
    };
    assert_eq!(
        on_cells(&[
            "Thermo",
            "cages",
            "'Dutch Whispers line'",
            "'parity line'",
            "renban_line",
            "between",
            "'Sum Lines'"
        ]),
        on_cells(&[
            "thermometer",
            "killer",
            "dutch-whisper",
            "modular-line, value:2",
            "renban",
            "between-line",
            "sum-line"
        ])
    );
    let failure = |text: &str| match rules_of(&Node::of_text(1, text)).unwrap().unwrap_err() {
        Failure::Malformed(problem) | Failure::Refused(problem) | Failure::ShortLink(problem) => {
            problem.to_string()
        }
    };
    assert!(failure("[{rule:or, rules:[palindrom]}]").ends_with("the nearest is `palindrome`"));
    assert!(failure("[sweeper]").ends_with("remove it to check the rest"));
    assert_eq!(failure("[{rule:white-dot, value:2}]"), "in rule 1, its value is 1, not 2");
    assert!(named_rules("antinight").unwrap_err().to_string().ends_with("the nearest is `anti-knight`"));
}
