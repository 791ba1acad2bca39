mod editors;
mod nested;

use sudoku_check::{Board, Cell, Rule, RuleKind};

use super::*;
use crate::syntax::json;

/// An empty 4x4 grid with a 3 cage at r1c1 and a Chinese title, as lz-string itself packs it.
const DATA: &str = "N4IgzglgXgpiBcAWANCALhNAbO8SH//ARgAYRUBzAJwgBMEBte4AX2RbdZYF1knP+OPPhxHde7Cfy48QAawhYclAMYBDcriYhlMRWAYgASoQDChMkdMAmEDIBuqrAFdcIAMwhmXZkA==";
const CAGE: &str = r#"[{"rule":"killer","cells":["r1c1","r1c2"],"value":3}]"#;
const LAYOUT: &str = "AAABACBBCCDBCDDD";

fn own(text: &str) -> Vec<Rule> {
    rules_of(&json::parse(text).unwrap()).unwrap().unwrap()
}

/// An f-puzzles object of side 4 with this first row, and these keys after its grid.
fn object(row: &str, keys: &str) -> Option<Outcome> {
    let rest = ",[{},{},{},{}]".repeat(3);
    in_object(&json::parse(&format!(r#"{{"size":4,"grid":[[{row}]{rest}],{keys}}}"#)).unwrap())
}

fn typed(keys: &str) -> Option<Outcome> {
    object("{},{},{},{}", keys)
}

fn iss(items: &str) -> Option<Outcome> {
    in_text(&format!("{items}.Shape~4x4"))
}

#[track_caller]
fn board(outcome: Option<Outcome>) -> Board {
    let puzzle = outcome.unwrap().unwrap();
    assert_eq!((puzzle.unchecked, puzzle.doubt), (vec![], None));
    puzzle.board
}

#[track_caller]
fn assert_says(outcome: Option<Outcome>, start: &str) {
    let said = match outcome.unwrap() {
        Ok(Puzzle { doubt: Some(doubt), .. }) => format!("doubt: {doubt}"),
        Ok(puzzle) => {
            format!("unchecked: {:?}", Vec::from_iter(puzzle.unchecked.iter().map(|item| item.text())))
        }
        Err(Failure::Malformed(problem)) => format!("malformed: {problem}"),
        Err(Failure::Refused(problem)) => format!("refused: {problem}"),
        Err(Failure::ShortLink(problem)) => format!("short: {problem}"),
    };
    assert!(said.starts_with(start), "{said}");
}

#[test]
fn rules_on_cells_are_the_same_in_every_notation() {
    let lines = [
        ("thermometer", "Thermo", "thermometer"),
        ("palindrome", "Palindrome", "palindrome"),
        ("betweenline", "Between", "between-line"),
        ("renban", "Renban", "renban"),
        ("entropicline", "Entropic", "entropic-line"),
        ("zipperline", "Zipper", "zipper-line"),
        ("doublearrow", "DoubleArrow", "double-arrow"),
        ("regionsumline", "RegionSumLine", "region-sum-line"),
        ("slowthermometer", "", "slow-thermometer"),
        ("lockout", "", "lockout-line"),
        ("nabner", "", "nabner"),
        ("whispers", "", "whisper"),
        ("modularline", "", "modular-line"),
    ];
    let areas = [
        ("extraregion", "AllDifferent", "extra-region"),
        ("killercage", "Cage~0", "killer"),
        ("rowindexer", "Indexing~R", "row-indexer"),
        ("columnindexer", "Indexing~C", "column-indexer"),
        ("boxindexer", "", "box-indexer"),
    ];
    let cells = r#"["R2C3","R2C2","R1C2"]"#;
    for (table, field) in
        [(&lines[..], format!(r#""lines":[{cells}]"#)), (&areas, format!(r#""cells":{cells}"#))]
    {
        for (key, item, name) in table {
            let expected = own(&format!(r#"[{{"rule":"{name}","cells":{cells}}}]"#));
            assert_eq!(board(typed(&format!(r#""{key}":[{{{field}}}]"#))).rules(), expected);
            if !item.is_empty() {
                assert_eq!(board(iss(&format!(".{item}~R2C3~r2c2~R1C2"))).rules(), expected);
            }
        }
    }
}

#[test]
fn other_rules_are_the_same_in_every_notation() {
    // f-puzzles, ISS and our own, with `-` where a notation lacks the rule.
    let table = "
        'diagonal+':true, antiking:false | .Diagonal~1 | positive-diagonal
        'diagonal-':true | .Diagonal~-1 | negative-diagonal
        antiknight:true, antiking:true | .AntiKnight.AntiKing | anti-knight, anti-king
        disjointgroups:true | .DisjointSets | disjoint-groups
        nonconsecutive:true | .AntiConsecutive | non-consecutive
        - | ..NoBoxes.Windoku. | no-boxes, windoku
        killercage:[{cells:[R1C1,R1C2], value:'7'}] | .Cage~7~R1C1~R1C2 | {rule:killer, cells:[r1c1,r1c2], value:7}
        sum:[{cells:[R1C1,R1C2], value:7}] | .Sum~7~R1C1~R1C2 | {rule:sum, cells:[r1c1,r1c2], value:7}
        - | .Sum~0_=_2_-1~R1C1~R1C2 | {rule:sum, cells:[r1c1,r1c2], value:0, values:[2,-1]}
        - | .EqualSum~R1C1~-~R2C2~R2C3 | {rule:equal-sums, groups:[[r1c1],[r2c2,r2c3]]}
        arrow:[{cells:[R1C1], lines:[[R1C1,R2C2,R3C3]]}] | .Arrow~R1C1~R2C2~R3C3 | {rule:arrow, cells:[r1c1], groups:[[r2c2,r3c3]]}
        arrow:[{cells:[R1C1,R1C2], lines:[[R1C2,R2C2]]}] | .PillArrow~2~R1C2~R1C1~R2C2 | {rule:arrow, cells:[r1c1,r1c2], groups:[[r2c2]]}
        whispers:[{lines:[[R1C1,R1C2]], value:'3'}] | .Whisper~3~R1C1~R1C2 | {rule:whisper, cells:[r1c1,r1c2], value:3}
        - | .Whisper~R1C1~R1C2 | {rule:whisper, cells:[r1c1,r1c2], value:5}
        - | .Lockout~1~R1C1~R1C2 | {rule:lockout-line, cells:[r1c1,r1c2], value:1}
        - | .Modular~2~R1C1~R1C2 | {rule:modular-line, cells:[r1c1,r1c2], value:2}
        littlekillersum:[{cell:R0C4, direction:DL, value:'6'}] | .LittleKiller~6~R1C3 | {rule:little-killer, cells:[r1c3,r2c2,r3c1], value:6}
        littlekillersum:[{cell:R5C2, direction:UR, value:'6'}] | .LittleKiller~6~R4C3 | {rule:little-killer, cells:[r4c3,r3c4], value:6}
        sandwichsum:[{cell:R2C0, value:'0'}] | .Sandwich~5~R2.Sandwich~0~R2 | {rule:sandwich, cells:[r2c1,r2c2,r2c3,r2c4], value:0}
        xsum:[{cell:R5C1, value:'5'}] | .XSum~C1~~5 | {rule:x-sum, cells:[r4c1,r3c1,r2c1,r1c1], value:5}
        skyscraper:[{cell:R1C5, value:'2'}] | .Skyscraper~R1~~2 | {rule:skyscraper, cells:[r1c4,r1c3,r1c2,r1c1], value:2}
        quadruple:[{cells:[R2C2,R2C3,R3C2,R3C3], values:[1,1]}] | .Quad~R2C2~1~1 | {rule:quadruple, cells:[r2c2,r2c3,r3c2,r3c3], values:[1,1]}
        odd:[{cell:R1C1}], even:[{cell:R1C2}] | .~R1C1_1_3~R1C2_2_4 | {rule:odd, cells:[r1c1]}, {rule:even, cells:[r1c2]}
        minimum:[{cell:R1C2},{cell:R4C4},{cell:R1C1}] | - | {rule:minimum, cells:[r1c1,r1c2]}, {rule:minimum, cells:[r4c4]}
        maximum:[{cell:R1C2}] | - | {rule:maximum, cells:[r1c2]}
        - | .GreaterThan~R1C2~R1C1~R2C2 | {rule:greater-than, cells:[r1c2,r1c1]}, {rule:greater-than, cells:[r1c2,r2c2]}
        clone:[{cells:[R1C1], cloneCells:[R3C2]}] | .SameValues~2~R1C1~R3C2 | {rule:clone, groups:[[r1c1],[r3c2]]}
        difference:[{cells:[R1C1,R1C2], value:'2'}] | - | {rule:difference, cells:[r1c1,r1c2], value:2}
        negative:[xv], xv:[{cells:[R1C1,R1C2], value:v}] | .StrictXV.V~R1C1~R1C2 | {rule:xv, cells:[r1c1,r1c2], value:5}, {rule:non-xv, groups:[[r1c1,r1c2]]}
        nonconsecutive:true, negative:[ratio], ratio:[{cells:[R1C1,R1C2]}] | .BlackDot~R1C1~R1C2.StrictKropki | {rule:ratio, cells:[r1c1,r1c2]}, {rule:non-consecutive, groups:[[r1c1,r1c2]]}, {rule:non-ratio, groups:[[r1c1,r1c2]]}
        negative:[ratio], ratio:[{cells:[R1C1,R1C2], value:3}] | - | {rule:ratio, cells:[r1c1,r1c2], value:3}, {rule:non-ratio, groups:[[r1c1,r1c2]], value:3}
        - | .WhiteDot~R1C1~R1C2.AntiConsecutive | {rule:difference, cells:[r1c1,r1c2]}, non-consecutive";
    for row in table.trim().lines() {
        let [keys, items, rules] = row.trim().split(" | ").collect::<Vec<_>>()[..] else { panic!("{row}") };
        let expected = own(&format!("[{rules}]"));
        for outcome in
            [(keys != "-").then(|| typed(keys)), (items != "-").then(|| iss(items))].into_iter().flatten()
        {
            assert_eq!(board(outcome).rules(), expected, "{row}");
        }
    }
}

#[test]
fn cells_give_givens_candidates_and_regions() {
    let found = board(object(
        "{value:3, given:true}, {givenPencilMarks:[4,1]}, {centerPencilMarks:[2], c:1}, {}",
        "",
    ));
    assert_eq!(found, board(iss(".~R1C1_3~R1C2_1_2_4~R1C2_4_1_3")));
    assert_eq!(found.to_string(), "3...............");
    assert_eq!(found.rules(), own("[{rule:candidates, cells:[r1c2], values:[1,4]}]"));

    assert_eq!(board(object("{region:0}, {}, {}, {region:1}", "")).rules(), []);
    assert_eq!(
        board(object("{region:1}, {}, {region:0}, {}", "")),
        board(iss(".NoBoxes.Jigsaw~1001001122332233"))
    );
    assert_says(
        object("{region:1}, {}, {}, {}", ""),
        "malformed: the region at r1c1 has 5 cells, expected 4",
    );
    assert_eq!(object("{value:3}, {}, {}, {}", "").unwrap().unwrap().state.unwrap().values()[0], 3);
    assert_says(object("{value:5, given:true}, {}, {}, {}", ""), "malformed: r1c1 is given as 5");
    assert_says(object("{}, {}, {}", ""), "malformed: row 1 has 3 cells, expected 4");
}

#[test]
fn iss_keeps_its_boxes_beside_a_jigsaw_and_takes_prime_sides() {
    let kinds = |board: Board| Vec::from_iter(board.rules().iter().map(Rule::kind));
    assert_eq!(kinds(board(iss(&format!(".Jigsaw~{LAYOUT}")))), [RuleKind::ExtraRegion; 4]);
    assert_eq!(kinds(board(in_text(".Shape~5x5.~R5C5_5"))), [RuleKind::NoBoxes]);
    assert_eq!(board(in_text(".Shape~16x16.~RgCa_12")).get(Cell::new(15, 9)).unwrap().get(), 12);
}

#[test]
fn a_stored_solution_is_the_answer() {
    let digits = "1234341221434321";
    let listed = Vec::from_iter(digits.split_inclusive(|_| true));
    let forms = [format!("solution:{listed:?}"), format!("solution:'{}'", listed.join(","))];
    let metadata =
        [format!("cage:[{{value:'solution: {digits}'}}]"), format!("metadata:{{solution:'{digits}'}}")];
    for keys in forms.iter().chain(&metadata) {
        assert_eq!(typed(keys).unwrap().unwrap().answer, Some(Ok(digits.parse().unwrap())), "{keys}");
    }
    assert_eq!(typed("solution:['.','.',0]").unwrap().unwrap().answer, None);
    let unsolved = object("{value:3, given:true}, {}, {}, {}", "solution:'3...............'");
    assert_eq!(unsolved.unwrap().unwrap().answer, None);
    assert!(typed("solution:[1,2,3]").unwrap().unwrap().answer.unwrap().is_err());
}

#[test]
fn what_may_be_a_rule_is_unchecked() {
    let renban = "renban:[{lines:[[R1C1,R1C2]]}]";
    assert_says(
        typed(&format!("ruleset:'Red cells are liars.', line:[{{lines:[[R1C1,R1C2]]}}], {renban}")),
        r#"unchecked: ["Red cells are liars.", "a drawn line"]"#,
    );
    for keys in [
        "line:[{fromConstraint:Renban}]",
        "cage:[{cells:[R1C1], value:DR5}]",
        "cage:[{value:'rules: Red cells are liars.'}]",
        "killercage:[{cells:[R1C1,R1C2], value:'<7'}]",
        "sandwichsum:[{cell:R0C1, value:'?'}]",
        "arrow:[{cells:[R1C1], lines:[]}]",
    ] {
        assert_says(typed(keys), "unchecked: [\"");
    }
    let harmless =
        "cage:[{value:'msgcorrect: Yes'}, {cells:[R1C1], value:FOW}], title:T, id:7, novel:[], ruleset:''";
    assert_eq!(
        board(typed(&format!("line:[{{fromConstraint:Renban}}], {renban}, {harmless}"))).rules().len(),
        1
    );
}

#[test]
fn an_unknown_rule_is_refused_by_name() {
    assert_says(typed("antiqueen:true"), r#"refused: the rule "antiqueen" is not one that can be checked"#);
    assert_says(typed("sweeper:[{cell:R1C1}]"), r#"refused: the rule "sweeper""#);
    assert_says(typed("negative:[sum]"), r#"refused: the rule "negative sum""#);
    assert_says(iss(".ConnectedValues~~1_2"), r#"refused: the rule "ConnectedValues""#);
    assert_says(iss(".Or.Doppelganger.End"), r#"refused: the rule "Doppelganger""#);
    assert_says(in_text(".Shape~4x6~5.AntiKing"), r#"refused: the Shape "4x6~5""#);
    assert_says(in_text(".Shape~9x9~0-8~Raw.AntiKing"), r#"refused: the Shape "9x9~0-8~Raw""#);
    assert_says(
        in_object(&json::parse("[{result:3, indices:[[1,1],[1,2]]}]").unwrap()),
        "refused: killer cages",
    );
}

#[test]
fn a_faulty_rule_is_malformed_with_its_cause() {
    assert_says(typed("odd:[{cell:R5C1}]"), r#"malformed: in odd, "R5C1" is no cell of a 4x4 grid"#);
    assert_says(
        typed("thermometer:[{cells:[R1C1]}]"),
        r#"malformed: in thermometer, an entry has no "lines""#,
    );
    assert_says(
        typed("thermometer:true"),
        r#"malformed: in thermometer, "true" stands where a list belongs"#,
    );
    assert_says(
        typed("xsum:[{cell:R1C1, value:3}]"),
        r#"malformed: in xsum, the clue at "R1C1" does not look"#,
    );
    assert_says(typed("xv:[{cells:[R1C1,R1C2], value:W}]"), r#"malformed: in xv, "W" is neither X nor V"#);
    assert_says(iss(".Thermo~R1C1~R1C"), r#"malformed: in Thermo, "R1C" is no cell"#);
    assert_says(iss(".X~R1C1~R3C3"), "malformed: in X, no two cells are neighbours");
}

#[test]
fn our_own_rules_are_told_from_prose_and_never_dropped() {
    let read = |text: &str| rules_of(&Node::of_text(1, text));
    assert_eq!(read(&CAGE.replace(":3", ":3.0")).unwrap().unwrap(), own(CAGE));
    assert_eq!(read("Anti_Knight, diagonal").unwrap().unwrap(), named_rules("anti-knight,diagonal").unwrap());
    assert_eq!(read("").unwrap().unwrap(), []);
    assert!(read("Normal rules apply, and nothing else.").is_none() && read("diagonal, thermo").is_none());
    for unknown in ["diagonal, anti-queen", "[{rule:sweeper}]", "[{type:killer}]"] {
        assert!(matches!(read(unknown), Some(Err(Failure::Refused(_)))), "{unknown}");
    }
    for faulty in
        ["[{rule:killer, cells:[r1c1], sum:3}]", "[{rule:odd, cells:[a1]}]", "[{rule:odd, cells:[r1c1"]
    {
        assert!(matches!(read(faulty), Some(Err(Failure::Malformed(_)))), "{faulty}");
    }
    assert!(named_rules("killer").unwrap_err().cause().contains("is not one of no-boxes, diagonal,"));
}

#[test]
fn a_link_is_read_however_it_was_pasted() {
    let escaped = DATA.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    for link in [
        format!("https://www.f-puzzles.com/?load={DATA}"),
        format!(" f-puzzles.com/?load={}\r\n", DATA.replace('+', " ")),
        format!("https://f-puzzles.com/?load={}\n{}", &DATA[..40], &DATA[40..]),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("https://sudokupad.app/fpuz{}", DATA.replacen("//", "/", 1)),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{DATA}"),
        format!("https://sudokustudio.github.io/SudokuStudio/?f={DATA}#top"),
        format!("fpuzzles{DATA}"),
        DATA.to_owned(),
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Cage%7E3%7ER1C1%7ER1C2%0A.Shape%7E4x4"
            .to_owned(),
    ] {
        assert_eq!(board(in_text(&link)).rules(), own(CAGE), "{link}");
    }
}

#[test]
fn a_link_never_swallows_what_follows_it() {
    let link = format!("https://f-puzzles.com/?load={DATA}");
    for line in [format!("{link} {link}"), format!("{link},1234341221434321"), format!("See [mine]({link}).")]
    {
        assert!(in_text(&line).is_none(), "{line}");
        assert_eq!(line[find_link(&line).unwrap()], link);
    }
}

#[test]
fn a_link_that_holds_no_rules_says_what_to_do() {
    for length in 24..DATA.trim_end_matches(['=', 'A']).len() - 1 {
        assert_says(in_text(&DATA[..length]), "malformed: the link is cut short");
    }
    assert_says(in_text("https://sudokupad.app/abc123"), "short: this short link does not hold its puzzle");
    assert_says(in_text("https://f-puzzles.com/?id=abc123"), "short: ");
    assert_says(
        in_text(&format!("https://sudokupad.app/scf{DATA}")),
        "refused: this link is in SudokuPad's own",
    );
}

#[test]
fn a_puzzle_past_a_limit_is_refused() {
    // An `a`, and then codes that each name the next free slot, so that every phrase is longer than the last.
    let codes = [(0, 2), (97, 8)].into_iter().chain((4_u32..8000).map(|slot| (slot, slot.ilog2() + 1)));
    let bits = Vec::from_iter(codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)));
    let alphabet = Vec::from_iter(('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']));
    let data: String =
        bits.chunks(6).map(|six| alphabet[six.iter().fold(0, |n, bit| 2 * n + bit) as usize]).collect();
    assert_says(in_text(&format!("f-puzzles.com/?load={data}")), "refused: the link unpacks to more than");

    let many = Rule::MAX_COUNT + 1;
    assert_says(iss(&".Thermo~R1C1~R1C2".repeat(many)), "refused: the puzzle's rules are past the limit");
    assert_says(
        typed(&format!("odd:[{}]", "{cell:R1C1},".repeat(many))),
        "refused: the puzzle's rules are past",
    );
}

#[test]
fn both_killer_forms_give_the_same_cages() {
    // Each row is a cage of four cells and a cage of five.
    let short = "K<<<>>>>P".repeat(9);
    let code = |cell: usize| if cell % 9 < 4 { 20 * 256 + cell / 9 } else { 25 * 256 + 9 + cell / 9 };
    let long: String = (0..81).map(|cell| format!("{}:", code(cell))).collect();
    let killer = board(in_text(&short));
    assert_eq!(killer, board(in_text(&format!("3x3::k:{long}"))));
    assert_eq!(killer.rules()[17..], own("[{rule:killer, cells:[r9c5,r9c6,r9c7,r9c8,r9c9], value:25}]"));
    assert_eq!(board(in_text(&format!("3x3:d:k:{long}"))).rules()[0], Rule::new(RuleKind::Diagonal));

    let slanted = format!("A<{}{}", "1".repeat(7), "2````````".repeat(8));
    assert_eq!(board(in_text(&slanted)).rules()[0].cells().len(), 17);

    assert_says(in_text(&short[1..]), "malformed: the killer has 80 cells");
    assert_says(
        in_text(&short.replacen('K', "^", 1)),
        "malformed: the killer's pointer at r1c1 leaves the grid",
    );
    assert_says(in_text(&short.replacen('K', ">", 1)), "malformed: the killer's pointers from r1c1 go round");
    assert_says(in_text(&format!("3x3::k:{}", &long[5..])), "malformed: the killer has 80 cells");
}

#[test]
fn pencil_marks_restrict_their_cells() {
    let found = board(in_text(&format!("....5....1.......9{}", "123456789".repeat(79))));
    assert!(found.to_string().starts_with("5."));
    assert_eq!(found.rules(), own("[{rule:candidates, cells:[r1c2], values:[1,9]}]"));
    assert_says(in_text(&"53..7....".repeat(81)), "doubt: these 729 characters were read as one board's");
}

#[test]
fn a_layout_gives_regions_in_every_form() {
    let grid = sudoku_check::Shape::for_side(4).unwrap().into();
    let regions = layout::regions_in(LAYOUT, grid).unwrap();
    assert_eq!(regions.groups()[0], ["r1c1", "r1c2", "r1c3", "r2c1"].map(|name| name.parse().unwrap()));
    for separator in ["", "|", ",", " "] {
        let jigsaw = board(in_text(&format!("1..............2{separator}{LAYOUT}")));
        assert_eq!(
            (jigsaw.to_string().as_str(), jigsaw.rules()),
            ("1..............2", &[regions.clone()][..])
        );
    }
    for value in [
        "[[0,0,0,1],[0,2,1,1],[2,2,3,1],[2,3,3,3]]",
        "[AAAB,ACBB,CCDB,CDDD]",
        "'0 0 0 1 0 2 1 1 2 2 3 1 2 3 3 3'",
    ] {
        assert_eq!(regions_of(&json::parse(value).unwrap(), grid).unwrap(), regions);
    }
    assert_says(in_text(LAYOUT), "doubt: this may be a board, or a jigsaw layout");
    assert_says(in_text("1..............2|AAAAACBBCCDBCDDD"), "malformed: the region at r1c1 has 5 cells");
    assert!(is_layout(LAYOUT) && !is_layout("1234341221434321") && !is_layout("1111222233334444"));
}

#[test]
fn classic_boards_are_left_alone() {
    let mut random = fastrand::Rng::with_seed(12);
    for (side, blank) in
        [4, 6, 9, 16].into_iter().flat_map(|side| ['.', '0', 'v', ','].map(|blank| (side, blank)))
    {
        for share in 0..100 {
            let mut cell = |_| {
                if random.u8(..100) < share {
                    blank
                } else {
                    char::from(b"123456789ABCDEFG"[random.usize(..side)])
                }
            };
            let line: String = (0..side * side).map(&mut cell).collect();
            assert!(in_text(&line).is_none(), "{line}");
        }
    }
    let cells = "[{value:1, fixed:true}, {value:0}, {value:0}, {value:0}],".repeat(4);
    assert!(in_object(&json::parse(&format!("{{size:4, grid:[{cells}]}}")).unwrap()).is_none());
}

#[test]
fn a_wrapped_puzzle_ends_before_the_next_board() {
    let short = "K<<<>>>>P\n".repeat(9);
    let link = format!("https://f-puzzles.com/?load={}\n{}", &DATA[..40], &DATA[40..]);
    for text in [".Shape~4x4\n\n# a cage\n.Cage~3~\n  R1C1~R1C2", &short, &link] {
        let mut lines = text.lines();
        let mut wrapped = Wrapped::opened_by(lines.next().unwrap()).unwrap();
        assert!(lines.all(|line| wrapped.takes(line)), "{text}");
        assert!(!wrapped.takes("1234341221434321"));
        assert!(!board(in_text(text)).rules().is_empty());
    }
    let line = format!(".Thermo{}\n", "~R1C1".repeat(12));
    assert_says(in_text(&line.repeat(2)), "doubt: 2 lines of ISS text were read as one puzzle");
}
