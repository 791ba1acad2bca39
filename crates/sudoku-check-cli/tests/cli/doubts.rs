//! Exit 0 means that all was checked, exit 1 that a puzzle or an answer is at fault, and any doubt is exit 2.

use serde_json::json;

use crate::support::{CLASH, Folder, PUZZLE, SOLUTION, check};

const SMALL: &str = "1..4..1..1..4..1";
/// The two solutions of `SMALL`.
const ONE: &str = "1234341221434321";
const OTHER: &str = "1324241331424231";

#[test]
fn a_loose_end_stops_the_run_with_its_line_unless_it_is_allowed() {
    let text = format!("{PUZZLE}\n{PUZZLE}\nhttps://sudokupad.app/abcdefghij\n");
    let run = check(&text, "--format json");
    assert_eq!((run.status, &run.json()[0]["passed"], &run.json()[0]["errors"]), (2, &json!(2), &json!(1)));
    assert!(
        run.stderr.starts_with("error: a.txt:3: ") && run.stderr.contains("--allow-unchecked"),
        "{run:?}"
    );
    let run = check(&text, "--allow-unchecked");
    assert!(run.status == 0 && run.stderr.starts_with("warning: a.txt:3: "), "{run:?}");
    assert_eq!(check(&text, "--allow-unchecked --strict").status, 2);
}

#[test]
fn a_rule_that_was_not_read_leaves_only_a_fault_decided() {
    for (board, key, text, require, status, exit) in [
        (PUZZLE, "title", "Killer Sudoku", "unique", "undecided", 2),
        (CLASH, "title", "Killer Sudoku", "unique", "conflict", 1),
        (PUZZLE, "rules", "Digits in a circle are lucky.", "unique", "unique", 0),
        (SMALL, "rules", "Digits in a circle are lucky.", "unique", "undecided", 2),
        (SOLUTION, "rules", "Digits in a circle are lucky.", "solved", "undecided", 2),
    ] {
        let row = json!({"puzzle": board, key: text}).to_string();
        let run = check(&row, &format!("--require {require} --format json --show all"));
        let record = &run.json()[0];
        assert_eq!((record["status"].as_str().unwrap(), run.status), (status, exit), "{row}");
        assert_eq!(record["unchecked"][0]["kind"], if key == "rules" { "words" } else { "name" }, "{row}");
        assert_ne!(check(&row, &format!("--require {require} --allow-unchecked")).status, 2, "{row}");
    }
    let plain = json!({"puzzle": SMALL, "rules": "Normal sudoku rules apply."}).to_string();
    assert_eq!(check(&plain, "--require unique").status, 1);
}

#[test]
fn with_rules_in_prose_a_reply_is_compared_with_the_key() {
    for (key, reply, status, exit) in [
        (Some(ONE), ONE, "correct", 0),
        (Some(ONE), OTHER, "differs", 1),
        (Some(ONE), "12343412.1..4..1", "incomplete", 1),
        (None, ONE, "undecided", 2),
    ] {
        let mut row = json!({
            "rules": "Digits along the grey line increase.",
            "initial_board": SMALL,
            "visual_elements": r#"[{"type": "lines", "coords": ["r1c1", "r1c2", "r1c3"]}]"#,
            "response": format!("I get <answer>{reply}</answer>"),
        });
        row.as_object_mut().unwrap().extend(key.map(|key| ("solution".into(), key.into())));
        let run = check(&row.to_string(), "--format json --show all");
        let [record, summary] = run.json().try_into().unwrap();
        assert_eq!((record["answer"]["status"].as_str().unwrap(), run.status), (status, exit), "{row}");
        assert_eq!((record["key"]["board"].as_str(), &summary["answers"]), (key, &json!({status: 1})));
    }
}

#[test]
fn a_bad_key_fails_its_record() {
    let text = format!("puzzle,gold,response\n{SMALL},{},{ONE}\n", ONE.replace("321", "231"));
    for flags in ["", "--key-column gold"] {
        let run = check(&text, &format!("--format json {flags}"));
        let record = &run.json()[0];
        assert_eq!((run.status, &record["answer"]["status"]), (1, &json!("correct")), "{flags}");
        assert_eq!(record["key"]["status"], "conflict", "{flags}");
    }
}

#[test]
fn no_board_of_a_list_is_lost_when_no_answer_is_judged() {
    let wrong = SOLUTION.replacen('4', "5", 1);
    let text = format!("{PUZZLE}\n{SOLUTION}\n{PUZZLE}\n{wrong}\n");
    for (flags, boards) in [("", 2), ("--answer-column none", 4)] {
        let run = check(&text, &format!("--format json --show none {flags}"));
        assert_eq!((run.status, &run.json()[0]["boards"]), (1, &json!(boards)), "{flags}");
    }
}

#[test]
fn our_own_output_reads_back_as_the_same_records() {
    let turned = "142536253614361425415263526341634152";
    let rows = [
        json!({"puzzle": PUZZLE, "answer": SOLUTION.replacen('4', "5", 1)}),
        json!({"puzzle": SMALL, "answer": "12343412.1..4..1"}),
        json!({"puzzle": PUZZLE, "response": PUZZLE.replace('5', ".").replace('6', ".").replace('8', ".")}),
        json!({"puzzle": SOLUTION, "response": PUZZLE}),
        json!({"board": turned, "box": "3x2"}),
        json!({"puzzle": SMALL, "rules": "Digits on the line rise.", "solution": ONE, "response": OTHER}),
        json!({"puzzle": SMALL, "title": "Thermo Sudoku"}),
        json!({"board": SMALL, "rules": [{"rule": "killer", "cells": ["r1c1", "r1c2"], "value": 3}]}),
        json!({"puzzle": format!("{:.<256}", "G.A")}),
    ];
    const FLAGS: &str = "--require unique --explain --show all --budget 100000";
    for row in rows {
        let first = check(&row.to_string(), &format!("{FLAGS} --format json"));
        for format in ["json", "line"] {
            let output = check(&row.to_string(), &format!("{FLAGS} --format {format}")).stdout;
            let again = check(&output, &format!("{FLAGS} --format json"));
            assert_eq!((&again.json()[0], again.status), (&first.json()[0], first.status), "{output}");
        }
    }
}

#[test]
fn the_code_beside_a_bank_is_no_damaged_board() {
    let table = |write: fn(usize) -> String| (0..256).map(write).collect::<Vec<_>>().join(", ");
    let bytes = table(|at| (at * 73 % 251).to_string());
    let classes = table(|at| (at / 50 + at % 2).to_string());
    let names: String = (0..16).map(|at| format!("    field_{at:010},\n")).collect();
    let hashes: String = (0..40_u128)
        .map(|at| format!("checksum = \"{0:032x}{0:032x}\"\n", (at + 1).wrapping_mul(u128::MAX / 977)))
        .collect();
    let points = table(|at| format!("{} {}", at % 9, at * 5 % 9));
    let others = [
        format!("// A sudoku solver.\nconst MIX: [u8; 256] = [{bytes}];\n"),
        format!("{}CLASSES = [{classes}]\n", "def classify(byte):\n    return CLASSES[byte]\n\n".repeat(50)),
        format!("use crate::{{\n{names}}};\n{}", "fn solve(sudoku: &mut Grid) {}\n".repeat(80)),
        format!("[[package]]\nname = \"sudoku\"\n{hashes}"),
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\"><polygon points=\"{points}\"/></svg>"),
        format!("GIF89a\x10\0\x10\0\0{SOLUTION}"),
        format!("RIFF\0\0\0\0WEBPVP8 {}", &PUZZLE[1..]),
    ];
    for other in others {
        let run = Folder::with(&[("d/bank", PUZZLE), ("d/other", &other)]).run("d --explain");
        assert!(run.status == 0 && run.stderr.contains("other"), "{other}: {run:?}");
    }
}

#[test]
fn small_boards_in_a_directory_are_not_passed_over() {
    let spellings = [
        json!("11.4..2..3..4..1"),
        json!(["1104", "0020", "0300", "4001"]),
        json!([[1, 1, 0, 4], [0, 0, 2, 0], [0, 3, 0, 0], [4, 0, 0, 1]]),
        json!("14253625361436142541526352634163415."),
    ];
    for cells in spellings {
        let row =
            |at: usize| json!({"note": "some words ".repeat(10 + at), "task": cells}).to_string() + "\n";
        let run = Folder::with(&[("d/a", PUZZLE), ("d/b", &(0..12).map(row).collect::<String>())]).run("d");
        assert!(run.status == 1 && run.stderr.contains("12 failed"), "{cells}: {run:?}");
    }
}

#[test]
fn a_file_that_git_tracks_is_checked_though_it_is_ignored() {
    let folder = Folder::with(&[(".gitignore", "*.txt\n"), ("d/a", PUZZLE), ("d/b.txt", CLASH)]);
    let git = |arguments: &[&str]| {
        let mut git = std::process::Command::new("git");
        assert!(git.args(arguments).current_dir(folder.path()).output().unwrap().status.success());
    };
    git(&["init"]);
    assert_eq!(folder.run("d").status, 0);
    git(&["add", "--force", "d/b.txt"]);
    assert_eq!((folder.run("d").status, folder.run("d --glob !b.txt").status), (1, 0));
}

#[test]
fn output_that_goes_into_the_checked_directory_is_not_read() {
    let folder = Folder::with(&[("d/a", &format!("{PUZZLE}\n").repeat(3000)), ("d/z", CLASH)]);
    let path = folder.path().join("d/z");
    let output = std::fs::File::options().append(true).open(&path).unwrap();
    let status = folder.command("d --show all --format line").stdout(output).output().unwrap().status;
    assert_eq!((status.code(), path.metadata().unwrap().len()), (Some(0), 81 + 3000 * 82));
}
