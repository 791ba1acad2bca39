//! Cages and layouts that stand beside a board, and the line of a fault in a puzzle of several.

use sudoku_check::{Cell, Rule, RuleKind};

use crate::Reading;

const GIVENS: &str = "1..............2";

fn rules(text: &str) -> Vec<Vec<Rule>> {
    let reading = Reading::of(text);
    assert_eq!(
        (&reading.loose_ends[..], reading.unchecked(), &reading.error),
        (&[][..], vec![], &None),
        "{text}"
    );
    reading.records.iter().map(|record| record.board().unwrap().rules().to_vec()).collect()
}

#[test]
fn cages_are_read_however_their_cells_are_counted() {
    let cage = |row, column| {
        let cells = [Cell::new(row, column), Cell::new(row, column + 1)];
        Rule::new(RuleKind::Killer).with_cells(cells).with_value(3)
    };
    let expected = [cage(0, 0), cage(1, 0), cage(2, 2), cage(3, 2)];
    for (total, lists) in [
        ("sum", ["[0,0],[0,1]", "[1,0],[1,1]", "[2,2],[2,3]", "[3,2],[3,3]"]),
        ("total", ["[1,1],[1,2]", "[2,1],[2,2]", "[3,3],[3,4]", "[4,3],[4,4]"]),
        ("value", ["0,1", "4,5", "10,11", "14,15"]),
        ("value", ["1,2", "5,6", "11,12", "15,16"]),
        ("sum", ["'r1c1','R1C2'", "'r2c1','r2c2'", "'r3c3','r3c4'", "'r4c3','r4c4'"]),
        ("sum", ["{'row':0,'col':0},[0,1]", "[1,0],[1,1]", "[2,2],[2,3]", "[3,2],{'r':3,'c':3}"]),
    ] {
        let cages = lists.map(|cells| format!("{{'id':7,'{total}':3,'cells':[{cells}]}}")).join(",");
        let object = format!("{{'type':'killer','puzzle':'{GIVENS}','cages':[{cages}]}}").replace('\'', "\"");
        assert_eq!(rules(&object), [&expected[..]]);
        assert_eq!(
            rules(&format!("puzzle,cages\n{GIVENS},\"[{cages}]\"\n{GIVENS},[]\n")),
            [&expected[..], &[]]
        );
    }
}

#[test]
fn cells_that_may_count_from_0_or_from_1_are_a_loose_end() {
    let reading =
        Reading::of(format!(r#"{{"puzzle":"{GIVENS}","cages":[{{"cells":[[1,1],[1,2]],"sum":3}}]}}"#));
    assert_eq!(reading.unchecked(), ["the cages"]);
    assert!(reading.loose_ends[0].contains("may count from 0 or from 1"));
}

#[test]
fn cages_of_another_form_stay_unchecked() {
    for cage in
        [r#""cells":[0,1],"value":3,"op":"*""#, r#""cells":["a1"],"sum":3"#, r#""cells":[0,1],"sum":"<9""#]
    {
        let reading = Reading::of(format!(r#"{{"puzzle":"{GIVENS}","cages":[{{{cage}}}]}}"#));
        assert_eq!(reading.unchecked(), [r#"the clues under "cages""#]);
    }
}

#[test]
fn a_column_named_layout_gives_regions_where_it_has_a_label_for_each_cell() {
    let counts = |text: String| {
        Vec::from_iter(rules(&text).iter().map(|rules| rules.first().map(|it| it.groups().len())))
    };
    for name in ["layout", "regions"] {
        let row = |layout: &str| format!("{{\"puzzle\":\"{GIVENS}\",\"{name}\":{layout}}}\n");
        assert_eq!(
            counts(format!("puzzle,{name}\n{GIVENS},\n{GIVENS},\n{GIVENS},1111222233334444\n")),
            [None, None, Some(4)]
        );
        assert_eq!(
            counts(row("[[0,0,0,1],[0,2,1,1],[2,2,3,1],[2,3,3,3]]") + &row("[]") + &row("null")),
            [Some(4), None, None]
        );
        assert_eq!(
            counts(format!("puzzle,{name}\n1.....2.....3.....4......,AAAABACBBBCCCDBCEDDDEEEED\n")),
            [Some(5)]
        );
    }
    assert_eq!(counts(format!(r#"{{"puzzle":"{GIVENS}","layout":[10,20,300,400]}}"#)), [None]);
}

#[test]
fn a_layout_is_never_passed_over() {
    let regions = |text: String| rules(&text).last().unwrap()[0].groups().to_vec();
    let row = |layout: &str| format!("{{'puzzle':'{GIVENS}','layout':{layout}}}").replace('\'', "\"");
    let expected = regions(row("'AAABCABBCCDBCDDD'"));
    for lists in [
        "[[0,1,2,5],[3,6,7,11],[4,8,9,12],[10,13,14,15]]",
        "[{'cells':[1,2,3,6]},{'cells':[4,7,8,12]},{'cells':[5,9,10,13]},{'cells':[11,14,15,16]}]",
        "[[[0,0],[0,1],[0,2],[1,1]],[[0,3],[1,2],[1,3],[2,3]],[[1,0],[2,0],[2,1],[3,0]],[[2,2],[3,1],[3,2],[3,3]]]",
    ] {
        assert_eq!(regions(row(lists)), expected, "{lists}");
    }
    for classic in ["", "classic"].map(|label| format!("{GIVENS},{label}\n")) {
        assert_eq!(regions(format!("puzzle,layout\n{classic}{GIVENS},AAABCABBCCDBCDDD\n")), expected);
    }
    let late = format!("puzzle,layout\n{}{GIVENS},AAABCABBCCDBCDDD\n", format!("{GIVENS},\n").repeat(30_000));
    assert_eq!(regions(late), expected);
    assert_eq!(regions(row("'ABCDBCDACDABDABC'")).len(), 4);
    for damaged in
        ["'AAAAAAABCCDBCDDD'", "[0,0,0,1,2,0,1,1,2,2,3,1,2,3,3]", "[[0,0,0,1],[2,0,1,1],[2,2,3,1]]"]
    {
        assert!(Reading::of(row(damaged)).records[0].board().is_err(), "{damaged}");
    }
    assert_eq!(rules(&row("'two-column landscape'")), [[]]);
}

#[test]
fn cages_with_a_second_reading_are_not_taken_for_a_killers() {
    for cells in [r#"["00","01"]},{"sum":9,"cells":["10","11"]"#, r#"[11,12]},{"sum":3,"cells":[81,82]"#] {
        let text = format!(r#"{{"puzzle":"{}","cages":[{{"sum":3,"cells":{cells}}}]}}"#, crate::PUZZLE);
        assert!(Reading::of(text).loose_ends[0].contains("a row's digit and a column's"));
    }
    let kenken = format!(r#"{{"type":"KenKen","puzzle":"{GIVENS}","cages":[{{"cells":[0,1],"value":3}}]}}"#);
    let reading = Reading::of(kenken);
    assert_eq!((reading.unchecked().len(), reading.records[0].board().unwrap().rules()), (1, &[][..]));
}

#[test]
fn a_jigsaw_of_side_16_is_read_in_any_symbols() {
    let layout = String::from_iter(
        (0..256_usize).map(|cell| char::from(b'A' + ((cell + 1) % 256 / 32 * 2 + (cell + 1) % 16 / 8) as u8)),
    );
    for digits in ["123456789ABCDEFG", "ABCDEFGHIJKLMNOP", "0123456789ABCDEF"] {
        let reading = Reading::of(format!("{digits:.<256} {layout}\n"));
        let board = reading.is(&[&format!("{:.<256}", "123456789ABCDEFG")]).records[0].board().unwrap();
        assert_eq!(board.rules()[0].groups().len(), 16);
    }
}

#[test]
fn a_fault_in_iss_text_has_the_line_of_its_item_unless_the_text_is_quoted() {
    let text = ".Shape~4x4\n.~R1C1_1\n.Thermo~R1C1~R9C9";
    assert_eq!(Reading::of(format!("\n\n{text}\n")).records[0].line(), Some(5));
    assert_eq!(Reading::of(format!("\n\n{{\"puzzle\":{text:?}}}\n")).records[0].line(), Some(3));
}
