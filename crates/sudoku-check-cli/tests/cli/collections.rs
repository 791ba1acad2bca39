//! Directories, wildcards, annotations and statistics.

use serde_json::{Value, json};

use crate::support::{CLASH, Folder, PUZZLE, Run, SOLUTION, check};

fn files(run: &Run) -> Vec<String> {
    run.json().iter().filter_map(|record| Some(record["file"].as_str()?.replace('\\', "/"))).collect()
}

fn summary(run: &Run) -> Value {
    run.json().pop().unwrap()
}

fn bank() -> Folder {
    Folder::with(&[
        ("bank/b.txt", PUZZLE),
        ("bank/a/z.csv", &format!("id,grid\n1,{SOLUTION}\n")),
        ("bank/c/d/e.txt", PUZZLE),
        ("bank/README.md", &"# Our puzzles\n\nEach has one solution.\n".repeat(7500)),
        ("bank/empty", ""),
        ("bank/.hidden.txt", CLASH),
        ("bank/.drafts/f.txt", CLASH),
        ("bank/.gitignore", "old.txt\nbuild/\n"),
        ("bank/old.txt", CLASH),
        ("bank/build/g.txt", CLASH),
    ])
}

#[test]
fn a_directory_is_walked_in_order_without_its_hidden_and_ignored_files() {
    let run = bank().run("bank --format json --show all");
    assert_eq!(files(&run), ["bank/a/z.csv", "bank/b.txt", "bank/c/d/e.txt"]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    assert_eq!((&summary(&run)["skipped_files"], &summary(&run)["skipped_lines"]), (&json!(2), &json!(1)));
    assert!(bank().run("bank").stderr.contains("skipped: 2 files and 1 line with no board"));
    // A file that is named is always checked.
    assert_eq!(bank().run("bank/old.txt").status, 1);
    assert_eq!(bank().run("bank/README.md").status, 2);
}

#[test]
fn only_a_repositorys_own_ignore_files_count_from_above() {
    for (marker, status) in [("repo/.git/HEAD", 0), ("repo/other", 1)] {
        let files = [
            (marker, ""),
            (".gitignore", "a.txt"),
            ("repo/.gitignore", "b.txt"),
            ("repo/bank/a.txt", PUZZLE),
            ("repo/bank/b.txt", CLASH),
        ];
        assert_eq!(Folder::with(&files).run("repo/bank").status, status, "{marker}");
    }
}

#[test]
fn globs_and_wildcards_narrow_the_files() {
    for (arguments, expected) in [
        ("bank --glob *.txt", &["bank/b.txt", "bank/c/d/e.txt"][..]),
        ("bank --glob !c --glob !*.md", &["bank/a/z.csv", "bank/b.txt"]),
        ("bank --glob *.csv --glob c/**", &["bank/a/z.csv", "bank/c/d/e.txt"]),
        ("bank --glob d/ --glob /a", &["bank/a/z.csv", "bank/c/d/e.txt"]),
        ("bank/?.txt bank/a/*", &["bank/b.txt", "bank/a/z.csv"]),
    ] {
        assert_eq!(
            files(&bank().run(&format!("--format json --show all {arguments}"))),
            expected,
            "{arguments}"
        );
    }
    for arguments in ["bank --glob *.md", "bank --glob [", "bank/*.xlsx", "bank --answers bank/b.txt"] {
        assert_eq!(bank().run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn a_column_flag_does_not_make_a_readme_an_error() {
    let folder =
        Folder::with(&[("d/a.csv", &format!("x,y\n{CLASH},{PUZZLE}\n")), ("d/README", "Our puzzles.")]);
    assert_eq!(folder.run("d --puzzle-column y --answer-column none").status, 0);
    assert_eq!(folder.run("d --puzzle-column z").status, 2);
}

#[test]
fn a_damaged_file_of_a_directory_fails_and_so_does_a_directory_with_no_board() {
    let pointer = "version https://git-lfs.github.com/spec/v1\n";
    let (picture, archive, parquet) = ("%PDF-1.7", "PK\x03\x04", "PAR1\x15\x04");
    for (text, status) in [(picture, 0), (&PUZZLE[1..], 1), (pointer, 2), (archive, 2), (parquet, 2)] {
        assert_eq!(Folder::with(&[("d/a", PUZZLE), ("d/b", text)]).run("d").status, status, "{text}");
    }
    let folder = Folder::with(&[("d/README", "Nothing yet."), ("a", PUZZLE)]);
    for arguments in ["a d", "d a", "a --against d"] {
        let run = folder.run(arguments);
        assert!(run.status == 2 && run.stderr.starts_with("error: d: no board in this directory"), "{run:?}");
    }
}

#[test]
fn a_file_is_checked_against_the_directory_that_holds_it() {
    let folder = Folder::with(&[("d/a", PUZZLE), ("d/b", SOLUTION), ("d/c", PUZZLE), ("alone/a", PUZZLE)]);
    for arguments in
        ["d/b --against d", "./d/b --against d/../d", "alone/a --against alone", "d/a --against d/a"]
    {
        assert_eq!(folder.run(arguments).status, 0, "{arguments}");
    }
    for (arguments, first) in [("d/a --against d", "c"), ("d/c --against d", "a"), ("d --against d", "a")] {
        let records = folder.run(&format!("--format json {arguments}")).json();
        assert!(
            records.len() == 2 && records[0]["duplicate_of"]["file"].as_str().unwrap().ends_with(first),
            "{records:?}"
        );
    }
}

#[test]
fn many_files_of_any_size_give_the_same_output_on_any_number_of_threads() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut text = |lines| {
        (0..lines).map(|_| [PUZZLE, CLASH, SOLUTION, "?"][rng.usize(..4)]).collect::<Vec<_>>().join("\n")
    };
    let texts: Vec<_> = (0..120)
        .map(|index| (format!("d/{index}"), text(if index % 50 == 7 { 9000 } else { index % 4 })))
        .collect();
    let folder =
        Folder::with(&texts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
    for options in ["", "--format json --stats --duplicates exact", "--format short --count 2 --against d/7"]
    {
        let run = |threads| folder.run(&format!("d {options} --answer-column none --threads {threads}"));
        let alone = run(1);
        assert!(alone.status == 1 && alone == run(2) && alone == run(9), "{options}");
    }
}

#[test]
fn hard_boards_that_are_judged_one_by_one_keep_their_order_and_answers() {
    let (open, clash) = (format!("G.19{}", ".".repeat(252)), format!("GG19{}", ".".repeat(252)));
    let text = format!("puzzle,answer\n{open},{clash}\n{clash},{open}\n{open},\n{open},{open}\n");
    let records = check(&text, "--require solvable --format json --show all --threads 3").json();
    let found = records[..4]
        .iter()
        .map(|record| json!([record["index"], record["status"], record["answer"]["status"]]));
    let expected = json!([
        [1, "solvable", "conflict"],
        [2, "conflict", "changed-given"],
        [3, "solvable", "malformed"],
        [4, "solvable", "incomplete"]
    ]);
    assert_eq!(Value::from_iter(found), expected);
    assert!(records[3]["solution"].as_str().unwrap().starts_with('G') && records[4]["failed"] == 4);
}

#[test]
#[cfg(unix)]
fn annotations_follow_githubs_escapes() {
    let folder =
        Folder::with(&[("a,b:c%\n::d\x1b", &format!("{PUZZLE}\n{}%\n", &PUZZLE[1..])), ("e", CLASH)]);
    let run = folder.run(". missing --format github");
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(
        lines[0].starts_with(r"::error file=a%2Cb%3Ac%25%0A%3A%3Ad\u{1b},line=2::malformed: "),
        "{run:?}"
    );
    assert!(lines[0].rsplit("::").next().unwrap().contains("%25"), "{run:?}");
    assert!(
        lines[1].starts_with("::error file=e,line=1::conflict: 8 appears twice in column 1 (r1c1, r4c1)")
    );
    assert!(lines[2].starts_with("::error file=missing::") && lines.len() == 3 && run.status == 2);
    assert!(
        check(PUZZLE, "--format github --show all").stdout.starts_with("::notice file=a.txt,line=1::valid")
    );
}

#[test]
fn stats_count_the_boards_that_are_not_malformed() {
    let text = format!("{SOLUTION}\n{PUZZLE}\n{CLASH}\n{}\n", &PUZZLE[1..]);
    let run = check(&text, "--stats --format json --board 1..4..1..1..4..1");
    assert!(run.stdout.contains(r#""givens":{"6":1,"30":2,"81":1},"sizes":{"4":1,"9":3}"#), "{run:?}");
    assert!(summary(&check(&text, "--format json")).get("givens").is_none());
    assert!(check(&text, "--stats").stderr.contains(&format!("    30       2  {}\n", "█".repeat(40))));
}
