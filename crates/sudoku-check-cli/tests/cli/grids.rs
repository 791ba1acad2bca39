use serde_json::{Value, json};

use crate::support::check;

/// Each 9x9 board on this pattern is solved, wherever a box starts it.
fn solution() -> Vec<String> {
    let corners = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
    let symbol = |row: usize, column: usize| {
        let is_cell = corners
            .iter()
            .any(|&(top, left)| (top..top + 9).contains(&row) && (left..left + 9).contains(&column));
        if is_cell { char::from(b'1' + ((3 * row + row / 3 % 3 + column) % 9) as u8) } else { '#' }
    };
    (0..21).map(|row| (0..21).map(|column| symbol(row, column)).collect()).collect()
}

fn puzzle() -> Vec<String> {
    solution().iter().map(|row| row.replace('9', ".")).collect()
}

fn record(text: &str, options: &str) -> Value {
    let mut records = check(text, &format!("--format json --show all {options}")).json();
    assert_eq!(records.len(), 2, "{text}");
    records.remove(0)
}

fn lists(rows: &[String], gap: &str) -> String {
    let row = |row: &String| format!("[{}]", Vec::from_iter(row.chars().map(String::from)).join(","));
    format!("[{}]", Vec::from_iter(rows.iter().map(row)).join(",")).replace('.', "0").replace('#', gap)
}

#[test]
fn a_samurai_is_read_however_its_gaps_are_written() {
    let (line, sheet) = (puzzle().concat(), puzzle().join("\n"));
    let spaced = Vec::from_iter(puzzle().iter().map(|row| row.replace("", " "))).join("\n");
    let forms = [
        line.clone(),
        line.replace('#', "."),
        line.replace('#', ""),
        sheet.clone(),
        sheet.replace('#', " "),
        sheet.replace('#', ""),
        sheet.replace('#', "x"),
        spaced.replace(['#', '.'], "0"),
        spaced.replace('#', " "),
        lists(&puzzle(), "null"),
        lists(&puzzle(), "-1"),
        json!(puzzle()).to_string().replace('#', " "),
        json!({"puzzle": line, "rules": ["samurai"]}).to_string(),
    ];
    for (form, options) in forms.iter().flat_map(|form| [(form, ""), (form, "--rules samurai")]) {
        let found = record(form, &format!("--require unique {options}"));
        assert_eq!(
            [&found["board"], &found["solution"]],
            [&json!(line), &json!(solution().concat())],
            "{form}"
        );
        assert_eq!(
            found["rules"],
            json!([{"rule": "grids", "cells": ["r1c1", "r1c13", "r7c7", "r13c1", "r13c13"]}])
        );
    }
}

#[test]
fn a_sheet_that_is_no_samurai_gets_its_cause() {
    let (line, sheet) = (puzzle().concat(), puzzle().join("\n"));
    let twins = Vec::from_iter(puzzle()[..15].iter().enumerate().map(|(row, cells)| match row {
        ..6 => format!("{}######", &cells[..9]),
        6..9 => cells[..15].into(),
        _ => format!("######{}", &cells[6..15]),
    }));
    let corners = r#"give the top left corner of each, as in {"board""#;
    let off = json!({"board": line, "rules": [{"rule": "grids", "cells": ["r1c1", "r15c15"]}]});
    for (text, options, status, says) in [
        (line.replacen('#', "5", 1).replace('#', "."), "", 1, "'5' at r1c10 stands in a gap"),
        (line.replace('#', "5"), "--rules samurai", 1, "'5' at r1c10 stands in a gap"),
        (off.to_string(), "", 1, "the 9x9 board at r15c15 runs off the 21x21 sheet"),
        (sheet.replacen("\n4", "\n", 1).replace('#', " "), "", 1, "row 2 has 17 cells"),
        (sheet.replacen('4', "A", 1).replace('#', " "), "", 1, "'A' at r1c4 is not a digit from 1 to 9"),
        (twins.join("\n"), "", 2, corners),
        (crate::support::PUZZLE.repeat(5), "", 2, corners),
        (twins.join("\n").replace('#', " "), "", 2, corners),
        (lists(&twins, "0"), "", 2, corners),
        (lists(&twins, "null"), "", 2, corners),
        (".Var~A~~944".into(), "", 2, "at most 1024 cells"),
        (".Shape~4x6.FullRank~R1~3".into(), "", 2, "`full-rank` is checked only on a square"),
    ] {
        let run = check(&text, &format!("--format short {options}"));
        assert!(run.status == status && (run.stdout.clone() + &run.stderr).contains(says), "{text}: {run:?}");
    }
    let stated = json!({"board": twins, "rules": [{"rule": "grids", "cells": ["r1c1", "r7c7"]}]});
    assert_eq!(record(&stated.to_string(), "--require unique")["status"], "unique");
}

#[test]
fn answers_and_replies_are_judged_on_the_puzzles_grid() {
    let (sheet, line) = (solution().join("\n"), solution().concat());
    for (answer, status) in [
        (json!(line), "correct"),
        (json!(line.replace('#', "")), "correct"),
        (
            json!(format!("From\n{}\nI get:\n```\n{}\n```", puzzle().join("\n"), sheet.replace('#', " "))),
            "correct",
        ),
        (json!(format!("<answer>{}</answer>", lists(&solution(), "null"))), "correct"),
        (json!(format!("So it is {line}.")), "correct"),
        (json!(line.replacen('9', "1", 1)), "conflict"),
        (json!("r1c9: 9"), "incomplete"),
        (json!("r1c10: 9"), "malformed"),
        (json!(format!("First:\n{sheet}\nNo, it is:\n{}", &sheet[22..])), "malformed"),
        (json!(format!("{sheet}\nNo, it is:\n{}", &sheet[..4 * 22])), "malformed"),
        (json!(format!("{sheet}\nNo, it is:\n{}", sheet.replace('\n', " (row)\n"))), "malformed"),
        (
            json!(String::from_iter((1..).zip(solution()).map(|(row, cells)| format!("{row}. {cells}\n")))),
            "correct",
        ),
        (json!(format!("{line}\nor\n{}", line.replacen('9', "1", 1))), "malformed"),
    ] {
        let row = json!({"puzzle": puzzle().concat(), "response": answer});
        assert_eq!(record(&row.to_string(), "")["answer"]["status"], status, "{answer}");
    }
}

#[test]
fn every_grid_reads_back_and_repeats_only_itself() {
    let texts = [
        puzzle().concat(),
        ".Shape~4x4.~R1C1_1".into(),
        ".Shape~4x4~0-3.~R1C1_0".into(),
        ".Shape~4x4~5.~R1C1_1".into(),
        ".Shape~2x8.~R1C1_1".into(),
        ".Shape~8x2.~R1C1_1".into(),
        ".Shape~9x8.~R1C1_1".into(),
        ".Shape~6x6~9.~R1C1_1".into(),
        ".Shape~6x6~9.RegionSize~9.~R1C1_1".into(),
        ".Shape~8x8.RegionSize~4.~R1C1_1".into(),
        ".Shape~4x4~0-11.~R1C1_11".into(),
        ".Shape~2x5.Jigsaw~1112211222.~R1C1_1".into(),
        ".Shape~4x4.Var~A~~2.~R1C1_1~VA1_2".into(),
    ];
    let meaning = |record: &Value| {
        ["board", "rows", "columns", "digits", "box", "rules", "status"].map(|key| record[key].clone())
    };
    let first = texts.map(|text| record(&text, "--require unique --explain"));
    let all = String::from_iter(first.iter().map(|record| format!("{record}\n")));
    for written in [all.clone(), check(&all, "--format line --show all").stdout] {
        let again = check(&written, "--format json --show all --require unique").json();
        assert_eq!(Vec::from_iter(again[..first.len()].iter().map(meaning)), first.each_ref().map(meaning));
    }
    for (copies, duplicates) in [(1, 0), (2, first.len())] {
        assert!(check(&all.repeat(copies), "--duplicates equivalent").status < 2);
        assert_eq!(
            check(&all.repeat(copies), "--format json --duplicates exact").json().pop().unwrap()["duplicates"],
            duplicates
        );
    }
}

#[test]
fn a_grid_is_not_lost_where_it_is_stated_apart_from_its_board() {
    let (board, dotted) = ("1..4..1..1..4..1", puzzle().concat().replace('#', "."));
    let nested = record(&json!({"digits": [1, 5], "game": {"board": board}}).to_string(), "");
    assert_eq!(nested["unchecked"], json!([{"kind": "clue", "text": "the digits 1 to 5"}]));
    let heading = json!({"digits": [0, 4], "puzzles": [{"board": board}, {"board": board}]});
    assert_eq!(check(&heading.to_string(), "").status, 2);
    let ruled = record(&json!({"board": dotted, "rules": ["anti-king"]}).to_string(), "");
    assert_eq!(ruled["rules"][0]["rule"], "grids");
    let usual = json!({"digits": [1, 9], "puzzles": [crate::support::PUZZLE, crate::support::PUZZLE]});
    assert_eq!(check(&usual.to_string(), "").status, 0);
}

#[test]
fn a_row_with_another_grid_is_not_taken_for_the_rows_before_it() {
    let row = |rows, columns, digits| {
        format!(r#"{{"puzzle":"1234341221434321","rows":{rows},"columns":{columns},"digits":{digits}}}"#)
            + "\n"
    };
    for last in [row(2, 8, "[1,8]"), row(4, 4, "[0,3]")] {
        let summary =
            check(&(row(4, 4, "[1,4]").repeat(2000) + &last), "--format json").json().pop().unwrap();
        assert_eq!([&summary["passed"], &summary["failed"]], [2000, 1]);
    }
}

#[test]
fn what_is_said_of_a_grid_is_read_or_stops_the_run() {
    let (oblong, small) = (format!("1........1{}", ".".repeat(26)), ".234341221434321");
    let extra = json!([{"rule": "extra-cells", "cells": ["VA"]}, {"rule": "sum", "cells": ["r1c2", "VA"], "value": 3}]);
    for (text, status) in [
        (json!({"board": oblong, "rows": 4, "cols": 9}), 1),
        (json!({"board": oblong, "height": 4, "width": 9}), 2),
        (json!({"rows": 4, "columns": 9, "puzzles": [{"board": oblong}]}), 2),
        (json!({"board": small, "height": 400, "width": 900}), 0),
        (json!({"board": small, "digits": "2-5"}), 1),
        (json!({"board": small, "digits": [2, 3, 4, 5]}), 1),
        (json!({"board": small, "rules": extra, "extra": {"VA": 4}, "status": "draft"}), 1),
        (json!({"board": small, "rules": extra, "extra": [4]}), 2),
        (json!({"board": puzzle().concat(), "title": "Samurai X"}), 2),
        (json!({"type": "gattai-5", "grids": [crate::support::PUZZLE]}), 2),
        (json!({"board": format!("https://example.org/#v=2&puzzle={small}&entries=2&end")}), 2),
    ] {
        assert_eq!(check(&text.to_string(), "--require solvable").status, status, "{text}");
    }
}

#[test]
fn a_table_with_only_our_own_keys_keeps_them() {
    let board = format!("2.2{}", ".".repeat(33));
    assert_eq!(record(&format!("board,digits\n{board},\"[2,7]\"\n"), "")["digits"], json!([2, 7]));
    assert_eq!(record(&format!("board,box\n{board},3x2\n"), "")["box"], "3x2");
}
