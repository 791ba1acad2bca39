//! Boards on which other checkers go wrong, and damaged lines.

use serde_json::json;

use crate::support::{CLASH, PUZZLE, SOLUTION, check};

#[test]
fn each_board_gets_its_status_and_exit_status() {
    let no_candidate = ".876543212........3........4........5........6........7........8........9........";
    let tall_boxes = "142536253614361425415263526341634152";
    let sparse = ".....6....59.....82....8....45........3........6..3.54...325..6..................";
    for (board, options, status, exit_status) in [
        (PUZZLE, "", "valid", 0),
        (CLASH, "", "conflict", 1),
        (CLASH, "--require unique", "conflict", 1),
        (PUZZLE, "--require solved", "incomplete", 1),
        (SOLUTION, "--require solved", "solved", 0),
        (no_candidate, "", "valid", 0),
        (no_candidate, "--require solvable", "unsolvable", 1),
        (sparse, "--require solvable", "solvable", 0),
        (sparse, "--require unique", "ambiguous", 1),
        (sparse, "--require unique --budget 1", "undecided", 2),
        (PUZZLE, "--require unique", "unique", 0),
        (PUZZLE, "--require minimal", "redundant", 1),
        (tall_boxes, "--require solved", "conflict", 1),
        (tall_boxes, "--require solved --box 3x2", "solved", 0),
        (PUZZLE, "--box 2x2", "malformed", 1),
    ] {
        let run = check(board, &format!("--format json --show all {options}"));
        let record = &run.json()[0];
        assert_eq!((record["status"].as_str(), run.status), (Some(status), exit_status), "{board} {options}");
        assert_eq!(record["pass"], exit_status == 0);
        assert_eq!(record.get("message").is_some(), matches!(status, "malformed" | "undecided"));
    }
}

#[test]
fn a_damaged_line_is_one_record_and_shifts_no_other() {
    for damaged in [&PUZZLE[1..], &format!("{PUZZLE}."), &PUZZLE.replace('1', "l"), &PUZZLE.repeat(2)] {
        for ending in ["\n", "\r\n"] {
            let lines = [&[PUZZLE; 5000][..], &["# a comment", damaged, CLASH], &[PUZZLE; 100]].concat();
            let run = check(&lines.join(ending), "--format json");
            let records = run.json();
            let found: Vec<_> =
                records[..2].iter().map(|r| json!([r["status"], r["index"], r["line"]])).collect();
            assert_eq!(
                found,
                [json!(["malformed", 5001, 5002]), json!(["conflict", 5002, 5003])],
                "{damaged}"
            );
            assert_eq!(records[2]["statuses"], json!({"valid": 5100, "conflict": 1, "malformed": 1}));
            assert_eq!((&records[2]["skipped_lines"], run.status), (&json!(1), 1));
        }
    }
}

#[test]
fn boards_of_several_sizes_share_a_file() {
    let text = format!("{PUZZLE}\n1..4..1..1..4..1\n11..............\n{CLASH}\n{}\n", ".G".repeat(128));
    let statuses: Vec<_> =
        check(&text, "--format json --show all").json().iter().map(|r| r["status"].clone()).collect();
    assert_eq!(statuses[..5], ["valid", "valid", "conflict", "conflict", "conflict"]);
}
