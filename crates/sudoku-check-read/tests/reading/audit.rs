//! What no record claims is audited, through the whole file.

use crate::damage::files;
use crate::documents::in_every_syntax;
use crate::{PAIR, PUZZLE, Reading, SOLUTION, forms, passes, rows};

const BAD: &str = "11..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const LINK: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.Cage%7E3%7ER1C1%7ER1C2";

fn is_silent(reading: &Reading) -> bool {
    reading.passes() && reading.warnings.is_empty()
}

#[test]
fn a_bad_board_planted_anywhere_fails_the_run_or_is_unchecked() {
    let mut missed = Vec::new();
    for (name, text) in files(None) {
        assert!(is_silent(&Reading::of(&text)), "{name}");
        let ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        for &at in ends.iter().step_by(1 + ends.len() / 12).chain(ends.last()) {
            for plant in ["\n@", " @", ",@", " # @", "\n# @", "\n// @", "\n<!-- @ -->", "\nsee @ too"] {
                let planted = [&text[..at], &plant.replace('@', BAD), &text[at..]].concat();
                missed
                    .extend(is_silent(&Reading::of(&planted)).then(|| format!("{name}, {plant:?} at {at}")));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_board_or_a_variant_in_another_column_is_noticed_far_past_the_first_rows() {
    for remark in [BAD, "Killer sudoku"] {
        let row = |at: usize| {
            let remark = if at == 1900 { remark } else { "easy" };
            vec![("puzzle", PUZZLE.into()), ("solution", SOLUTION.into()), ("remark", remark.into())]
        };
        for (_, text) in in_every_syntax(&(0..2000).map(row).collect::<Vec<_>>()) {
            let reading = Reading::of(text);
            if remark == BAD { reading.stops("\"remark\" holds a board") } else { reading.leaves("Killer") }
                .has(&[PAIR; 2000]);
        }
    }
}

#[test]
fn a_title_or_key_that_may_add_a_rule_is_unchecked() {
    let with =
        |key: &str, value: &str| Reading::of(format!(r#"{{"puzzle": "{PUZZLE}", "{key}": "{value}"}}"#));
    Reading::of(format!("Diagonal Sudoku\n{PUZZLE}\n")).has(&["PUZZLE"]).leaves("");
    with("knightsMove", "true").has(&["PUZZLE"]).leaves("");
    with("rules", "anti-queen").has(&["PUZZLE"]).leaves("");
    assert!(is_silent(&with("rules", "Normal sudoku rules apply.")));
    assert!(is_silent(&with("symmetry", "diagonal")));
}

#[test]
fn every_link_of_a_line_is_read_and_the_rest_is_audited() {
    assert_eq!(Reading::of(format!("Try [one]({LINK}) or [two]({LINK}).\n")).records.len(), 2);
    Reading::of(format!("Try {LINK} or {BAD} today\n")).stops("another board on this line");
}

#[test]
fn a_record_that_is_cut_short_is_reported_beside_a_sound_one() {
    let cells = rows(PUZZLE, "0");
    let latex = format!(
        "\\begin{{array}}{{ccccccccc}}\n{} \\\\\n\\end{{array}}\n",
        forms::join(&cells, "&", " \\\\\n")
    );
    let flat = format!("[{}]\n", forms::join(&cells, ",", ","));
    for (whole, cut) in [(&latex, &latex[..latex.len() / 2]), (&flat, &flat[..flat.len() - 2])] {
        let reading = Reading::of(format!("{whole}\n{cut}"));
        let sound: Vec<_> = reading.records.iter().map(|record| record.board().is_ok()).collect();
        assert_eq!(sound, [true, false], "{cut}");
    }
}

#[test]
fn a_markdown_table_may_label_its_columns_and_rows_with_letters_and_numbers() {
    let header: String = (1..=9).map(|column| format!(" C{column} |")).collect();
    let body =
        (1..).zip(rows(PUZZLE, " ")).map(|(number, row)| format!("| R{number} | {} |\n", row.join(" | ")));
    let table = format!("|    |{header}\n|{}\n{}", "---|".repeat(10), body.collect::<String>());
    Reading::of(table).is(&["PUZZLE"]);
}

#[test]
fn a_list_in_place_of_a_cell_is_malformed() {
    for (first, rest) in
        [("[1]", 15), ("[1, 2]", 14), ("[1]", 80), ("[1, 2]", 79), ("[1, 2]", 80), ("{\"a\": 1}", 80)]
    {
        Reading::of(format!("[{first}{}]", ", 0".repeat(rest)))
            .is(&["!a list or object stands in place of a cell"]);
    }
}

#[test]
fn what_stands_in_a_boards_place_or_adds_a_rule_is_never_passed_over() {
    let commented: String = rows(BAD, "0").iter().map(|row| format!("# {}\n", row.join(" "))).collect();
    let row = |variant: &str| format!("{{\"puzzle\": \"{PUZZLE}\", \"variant\": \"{variant}\"}}\n");
    for text in [
        format!("{PUZZLE}\n{commented}"),
        format!("Anti-king\n{PUZZLE}\n"),
        format!(r#"{{"p1": "{PUZZLE}", "p2": "{PUZZLE}", "p3": null}}"#),
        format!(r#"{{"easy": "{PUZZLE}", "hard": "{PUZZLE}", "evil": "{}"}}"#, &PUZZLE[..30]),
        format!("a = '{PUZZLE}'\nb = ('{}'\n '{}'\n '{}')\n", &BAD[..27], &BAD[27..54], &BAD[54..])
            .replace('.', "0"),
        format!("cages = [[1, 2]]\n{}", format!("[[p]]\npuzzle = '{PUZZLE}'\n").repeat(400)),
        format!("INSERT INTO p VALUES (0,'{PUZZLE}','{SOLUTION}'),(1,'{BAD}','{SOLUTION}');\n"),
        row("classic").repeat(3000) + &row("king") + &row("classic").repeat(9),
    ] {
        assert!(!is_silent(&Reading::of(&text)), "{text:.300}");
    }
}

#[test]
fn a_rule_under_another_key_is_excused_only_if_it_is_checked() {
    let with = |members: &str, rules: Option<&str>| {
        let text = format!(r#"{{"board": "{PUZZLE}", {members}}}"#);
        Reading::with(text, |options| options.rules = rules.map(String::from))
    };
    for members in [r#""diagonal": true"#, r#""variant": "Diagonal""#, r#""variants": ["diagonal"]"#] {
        with(members, Some("diagonal")).is(&["PUZZLE"]);
        with(members, Some("anti-king")).leaves("");
    }
    with(r#""rules": ["anti-king"], "anti_knight": true"#, None).leaves("");
    with(r#""rules": ["diagnal"]"#, None).fails("diagnal");
    with(r#""tags": ["easy", "killer"]"#, None).leaves("");
    let nested =
        format!(r#"{{"puzzle": {{"board": "{PUZZLE}", "rules": ["diagonal"]}}, "answer": "{SOLUTION}"}}"#);
    assert_eq!(Reading::of(nested).is(&[PAIR]).records[0].board().unwrap().rules().len(), 1);
}

#[test]
fn what_may_be_a_rule_in_an_f_puzzles_object_is_unchecked() {
    let grid = ["[{},{},{},{}]"; 4].join(",");
    let with = |members: &str| Reading::of(format!(r#"{{"size": 4, "grid": [{grid}], {members}}}"#));
    for members in [
        r#""metadata": {"nonconsecutive": true}"#,
        r#""cage": [{"cells": ["R1C1", "R1C2"], "value": "sum: 7"}]"#,
        r#""variant": "anti-king""#,
        r#""title": "Anti-knight Sudoku""#,
    ] {
        with(members).leaves("");
    }
    assert!(is_silent(&with(r#""ruleset": "Normal sudoku rules apply.""#)));
}

#[test]
fn a_file_that_names_its_puzzles_and_has_none_is_no_unrelated_one() {
    for (text, is_unrelated) in
        [("{\"id\":1,\"puzzle\":\"5300700", false), ("id,puzzle\n1,\n", false), ("A puzzle, or two\n", true)]
    {
        assert_eq!(
            Reading::of(text).error.is_some_and(|error| error.shows_no_board()),
            is_unrelated,
            "{text}"
        );
    }
}

#[test]
fn a_technique_or_a_symmetry_excuses_only_its_own_word() {
    for title in [
        "Diagonal Sudoku, rotational symmetry",
        "Killer with X-Wing",
        "Jigsaw, rotational symmetry",
        "Sudoku X, diagonal symmetry",
    ] {
        Reading::of(format!("{title}\n{PUZZLE}\n")).leaves("");
    }
    for title in ["Sudoku X-Wings", "Symmetry: diagonal"] {
        assert!(is_silent(&Reading::of(format!("{title}\n{PUZZLE}\n"))), "{title}");
    }
    for symmetry in [r#""diagonal""#, r#"{"type": "diagonal"}"#, r#"{"diagonal": true}"#] {
        assert!(
            is_silent(&Reading::of(format!(r#"{{"puzzle": "{PUZZLE}", "symmetry": {symmetry}}}"#))),
            "{symmetry}"
        );
    }
}

#[test]
fn a_label_that_may_name_a_variant_is_unchecked_in_any_row() {
    let table = |name: &str, usual: &str, last: &str| {
        Reading::of(format!("puzzle,{name}\n{}{PUZZLE},{last}\n", format!("{PUZZLE},{usual}\n").repeat(3000)))
    };
    for name in ["X", "XV", "even-odd", "sudokux"] {
        table("variant", "classic", name).leaves("");
    }
    table("kind", "easy", "arrow").leaves("");
    assert!(is_silent(&table("variant", "9x9", "Standard")) && is_silent(&table("done", "x", "X")));
    let list = |item: &str| vec![format!("\"{item}\""); 99].join(",");
    Reading::of(format!(
        r#"{{"puzzle": [{}, "{PUZZLE}"], "title": [{}, "Killer"]}}"#,
        list(PUZZLE),
        list("Easy")
    ))
    .leaves("");
    let row = |rest: &str| format!("{{\"puzzle\": \"{PUZZLE}\", {rest}}}\n");
    Reading::of(row(r#""title": "Anti-knight", "rules": ["anti-knight"]"#) + &row(r#""title": "Killer""#))
        .leaves("");
    Reading::with(row(r#""variant": "diagonal, anti-knight""#), |options| {
        options.rules = Some("diagonal".into())
    })
    .leaves("");
}

#[test]
fn a_rule_excuses_only_a_key_of_its_own_name() {
    let with = |rule: &str, key: &str| {
        Reading::of(format!(r#"{{"board": "{PUZZLE}", "rules": [{rule}], "{key}": true}}"#))
    };
    let on_two = |name: &str| format!(r#"{{"rule": "{name}", "cells": ["r1c3", "r1c4"], "value": 10}}"#);
    with(&on_two("sum"), "sandwichsum").leaves("");
    with(&on_two("killer"), "littlekillersum").leaves("");
    with(r#""anti-king""#, "diagonal").leaves("diagonal");
    with(&on_two("killer"), "isKiller").is(&["PUZZLE"]);
    with(r#""anti-knight""#, "anti_knight").is(&["PUZZLE"]);
    with(r#""disjoint-groups""#, "disjointGroups").is(&["PUZZLE"]);
}

#[test]
fn a_row_is_paired_at_any_depth() {
    let nest = |inner: &str| format!("{}{inner}{}", r#"{"a": ["#.repeat(6), "]}".repeat(6));
    let row = format!(r#"{{"puzzle": "{PUZZLE}", "solution": "{SOLUTION}", "log": {}}}"#, nest("1"));
    Reading::of(nest(&row)).is(&[PAIR]);
}

#[test]
fn cells_that_nothing_divides_into_boards_are_loose_ends() {
    let cells = rows(BAD, "0").concat();
    let long = vec![cells.join(","); 300].join(",");
    for text in [
        format!("{PUZZLE}\n\n{}\n", cells.join("\n")),
        format!("{PUZZLE}\ndata = [{long}]\n"),
        format!(r#"{{"puzzle": "{PUZZLE}", "more": [{long}]}}"#),
    ] {
        assert!(!is_silent(Reading::of(&text).has(&["PUZZLE"])), "{text:.100}");
    }
    assert!(is_silent(&Reading::of(format!("{PUZZLE}\n{}", "1\n2\n3\n".repeat(60)))));
    let mut rng = fastrand::Rng::with_seed(1);
    let ratings: Vec<u8> = (0..20_000).map(|_| rng.u8(1..=9)).collect();
    assert!(is_silent(&Reading::of(format!(r#"{{"puzzle": "{PUZZLE}", "ratings": {ratings:?}}}"#))));
}

#[test]
fn a_damaged_board_or_a_swallowed_row_in_a_note_is_unchecked() {
    let with = |note: &str| Reading::of(format!("puzzle,note\n{PUZZLE},fine\n{PUZZLE},{note}\n"));
    with(&BAD[..80]).stops("holds a board");
    with(&format!("\"5\n{BAD},6\"")).stops("holds a board");
}

#[test]
fn a_file_that_ends_within_its_only_answer_does_not_pass() {
    for (before, after) in
        [("", ":1:"), ("id,puzzle,solution,rating\n1,", ","), ("- puzzle: \"", "\"\n  solution: \"")]
    {
        for length in 0..81 {
            let text = format!("{before}{PUZZLE}{after}{}", &SOLUTION[..length]);
            assert!(!Reading::of(&text).records.iter().all(passes), "{text}");
        }
    }
}

#[test]
fn among_classic_boards_digits_in_patches_are_a_board_and_no_jigsaw() {
    let (puzzle, solution, patches) = ("1..4..1..1..4..1", "1234341221434321", "3223311131442244");
    Reading::of(format!("{puzzle}\n{patches}\n")).is(&[puzzle, patches]);
    let pairs = [solution, patches].map(|answer| format!("{puzzle} {answer}"));
    Reading::of(pairs.join("\n")).is(&[&pairs[0], &pairs[1]]);
    Reading::of(patches).stops("jigsaw layout");
    assert_eq!(Reading::of(format!("{puzzle}\n{}", pairs[1])).records[1].board().unwrap().rules().len(), 1);
}

#[test]
fn a_slip_that_changes_a_records_kind_does_not_hide_it() {
    let grid = "9,6,3,9,,1,,,\n,,,2,5,,,4,\n2,,,7,,6,,,\n7,,,,,,1,8,\n6,1,9,,,,4,,\n,.,4,,,,6,2\n\
                4,4,,,,8,2,,\n,8,2,,,9,3,,\n5,,,,,4,7,,\n";
    for text in [
        format!("{PUZZLE}\n\n{grid}"),
        format!("{PUZZLE}\n#{}\n", &forms::join(&rows(BAD, "0"), ",", ",")[1..]),
        format!("<all>\n<game data=\"{PUZZLE}\"/>\n</game data=\"{BAD}\"/>\n</all>\n"),
    ] {
        assert!(!is_silent(&Reading::of(&text)), "{text}");
    }
}

#[test]
fn a_key_around_the_boards_hides_no_variant() {
    for rule in [r#""anti_knight": true"#, r#""cages": [{"sum": 3}]"#, r#""type": "killer""#] {
        Reading::of(format!(r#"{{"Fearful Symmetry": {{"puzzle": "{PUZZLE}", {rule}}}}}"#)).leaves("");
    }
    for item in [format!("'{PUZZLE}'"), format!("{{'puzzle': '{PUZZLE}'}}")] {
        for count in [1, 2, 3000] {
            Reading::of(format!("{{'killer_puzzles': [{}]}}", vec![&*item; count].join(","))).leaves("");
        }
    }
}
