//! `--format source`.

use crate::support::{CLASH, Folder, PUZZLE, SOLUTION, check};

#[test]
fn rows_keep_every_byte() {
    let header = "\u{feff}note,puzzle\r\n";
    let rows = [
        format!("\"two\r\nlines, \"\"quoted\"\"\",{PUZZLE}\r\n"),
        format!(" é ,{CLASH}\r\n"),
        format!("cut,{}\r\n", &PUZZLE[1..]),
        format!("last,{}", PUZZLE.replace('.', "0")),
    ];
    let text = header.to_owned() + &rows.concat();
    for (show, expected) in [
        ("all", text.clone()),
        ("passed", [header, &rows[0], &rows[3]].concat()),
        ("failed", [header, &rows[1], &rows[2]].concat()),
        ("none", String::new()),
    ] {
        let run = check(&text, &format!("--format source --show {show}"));
        assert_eq!((run.stdout, run.status), (expected, 1), "{show}");
    }
    assert_eq!(check(&format!("{header}{}", rows[0]), "--format source").stdout, header);
}

#[test]
fn a_long_file_is_filtered_alike_on_any_number_of_threads() {
    type Row = fn(usize, &str) -> String;
    let forms: [(&str, Row); 3] = [
        ("", |number, board| format!("{board} {number}\n")),
        ("id,note,grid\n", |number, board| format!("{number},\"a\nb\",{board}\n")),
        ("", |number, board| format!("{{\"id\": {number},  \"puzzle\": \"{board}\"}}\n")),
    ];
    for (header, row) in forms {
        let row = |number: usize| row(number, if number % 7 == 3 { CLASH } else { PUZZLE });
        let text = header.to_owned() + &(0..8000).map(row).collect::<String>();
        let failed = header.to_owned() + &(3..8000).step_by(7).map(row).collect::<String>();
        for options in ["--threads 1", "--threads 3 --explain"] {
            assert!(
                check(&text, &format!("--format source {options}")).stdout == failed,
                "{} {options}",
                row(0)
            );
        }
    }
}

#[test]
fn a_row_with_several_answers_passes_only_if_all_do() {
    let row = |second: &str| {
        format!("{{\"puzzle\":\"{PUZZLE}\",\"answers\":[\"{SOLUTION}\",\"{second}\",\"{SOLUTION}\"]}}\n")
    };
    let (good, bad) = (row(SOLUTION).repeat(10), row(PUZZLE).repeat(10));
    // With `--count`, a chunk is cut into small parts.
    for (show, expected) in [("passed", &good), ("failed", &bad)] {
        assert_eq!(
            &check(&[&*good, &bad].concat(), &format!("--format source --count 1 --show {show}")).stdout,
            expected
        );
    }
}

#[test]
fn files_are_joined_under_one_header() {
    const OTHER: &str = ".................................................................................";
    let folder = Folder::with(&[
        ("a", &format!("id,grid\n1,{PUZZLE}")),
        ("b", &format!("id,grid\n2,{PUZZLE}\n3,{OTHER}\n")),
    ]);
    let run = folder.run("a b --duplicates exact --format source --show passed");
    assert_eq!(run.stdout, format!("id,grid\n1,{PUZZLE}\n3,{OTHER}\n"));
}

#[test]
fn other_formats_are_refused_once_whatever_is_shown() {
    let grid: String =
        PUZZLE.as_bytes().chunks(9).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect();
    let (list, pairs) = (format!("[\n\"{PUZZLE}\",\n\"{PUZZLE}\"\n]\n"), format!("{PUZZLE}\n{SOLUTION}\n"));
    for text in [(grid + "\n").repeat(7000), list, pairs] {
        let run = check(&text, "--format source");
        assert_eq!(
            (run.status, run.stdout.as_str(), run.stderr.matches("--format source needs").count()),
            (2, "", 1)
        );
    }
}

#[test]
fn every_kind_of_header_is_kept_and_links_are_lines() {
    let cells = |board: &str| board.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    let names = (1..=81).map(|cell| format!("c{cell}")).collect::<Vec<_>>().join(",");
    let link = |givens| format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4{givens}");
    for (header, good, bad) in [
        ("Sudoku Puzzle\n".into(), PUZZLE.into(), CLASH.into()),
        (names + "\n", cells(PUZZLE), cells(CLASH)),
        ("sep=;\nid;grid\n".into(), format!("1;{PUZZLE}"), format!("2;{CLASH}")),
        ("| id | grid |\n|---|---|\n".into(), format!("| 1 | {PUZZLE} |"), format!("| 2 | {CLASH} |")),
        (String::new(), link(".~R1C1_1"), link(".~R1C1_1.~R1C2_1")),
    ] {
        let run = check(&format!("{header}{good}\n{bad}\n{good}\n"), "--format source --show passed");
        assert_eq!((run.stdout, run.status), (format!("{header}{good}\n{good}\n"), 1));
    }
}
