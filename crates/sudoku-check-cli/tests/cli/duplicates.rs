use serde_json::{Value, json};

use crate::support::{CLASH, Folder, PUZZLE, Run, SOLUTION, check};

fn transposed(board: &str) -> String {
    (0..81).map(|cell| char::from(board.as_bytes()[cell % 9 * 9 + cell / 9])).collect()
}

/// The index of each record's first, or 0.
fn firsts(run: &Run) -> Vec<u64> {
    let records = run.json().into_iter().filter(|record| record["type"] == "board");
    records.map(|record| record["duplicate_of"]["index"].as_u64().unwrap_or(0)).collect()
}

#[test]
fn each_mode_finds_its_own_duplicates() {
    let (turned, empty) = (transposed(PUZZLE), ".".repeat(81));
    let text =
        [PUZZLE, &PUZZLE.replace('.', "0"), &turned, SOLUTION, CLASH, CLASH, &empty, &empty].join("\n");
    for (mode, expected) in [
        ("exact", [0, 1, 0, 0, 0, 5, 0, 7]),
        ("equivalent", [0, 1, 1, 0, 0, 5, 0, 7]),
        ("same-solution", [0, 1, 1, 1, 0, 0, 0, 0]),
    ] {
        let run = check(&text, &format!("--duplicates {mode} --answer-column none --show all --format json"));
        assert_eq!((run.status, firsts(&run)), (1, expected.to_vec()), "{mode}");
        assert_eq!((&run.json()[1]["status"], &run.json()[1]["pass"]), (&json!("valid"), &json!(false)));
    }
}

#[test]
fn a_board_in_a_batch_matches_one_that_is_read_alone() {
    // A key keeps a board out of the batch.
    let plain = |board: &str| json!({"puzzle": board, "response": SOLUTION});
    let keyed = |board: &str| json!({"puzzle": board, "solution": SOLUTION, "response": SOLUTION});
    let turned = transposed(PUZZLE);
    let text = [keyed(PUZZLE), keyed(&turned)].map(|row| row.to_string()).join("\n");
    let folder = Folder::with(&[("keyed", &text), ("plain", &plain(PUZZLE).to_string())]);
    for (mode, expected) in [("exact", [0, 1, 0]), ("equivalent", [0, 1, 1])] {
        let run = folder.run(&format!("plain keyed --duplicates {mode} --show all --format json"));
        assert_eq!(firsts(&run), expected, "{mode}");
        assert!(run.json()[0]["key"].is_null() && run.json()[1]["key"].is_object(), "{run:?}");
    }
}

#[test]
fn against_files_come_first_and_are_not_checked() {
    let train = format!("{CLASH}\n{}\n{PUZZLE}\n{PUZZLE}\n", &PUZZLE[1..]);
    let test = format!("{}\n{SOLUTION}\n{SOLUTION}\n", transposed(PUZZLE));
    let folder = Folder::with(&[("train", &train), ("test", &test)]);
    let run = folder.run("test --against train");
    assert!(run.status == 2 && run.stderr.starts_with("error: train:2: not compared"), "{run:?}");
    let run = folder.run("test --against train --allow-unchecked --format json");
    let [first, second, summary]: [Value; 3] = run.json().try_into().unwrap();
    assert_eq!(first["duplicate_of"], json!({"file": "train", "index": 3}));
    assert_eq!(second["duplicate_of"], json!({"file": "test", "index": 2}));
    let counts = ["boards", "failed", "duplicates", "duplicates_within", "duplicates_against"];
    assert_eq!(counts.map(|key| summary[key].as_u64().unwrap()), [3, 2, 2, 1, 1]);
    assert!(run.status == 1 && run.stderr.starts_with("warning: train:2: not compared"), "{run:?}");

    let run = folder.run("test --against train --show passed --format line");
    assert_eq!(run.stdout, format!("{SOLUTION}\n"));
    assert!(run.stderr.contains("duplicates: 1 within the input, 1 found among 3 boards of --against"));
}

#[test]
fn an_against_file_with_no_board_is_an_error() {
    let folder = Folder::with(&[("a", PUZZLE), ("empty", ""), ("broken", &PUZZLE[1..])]);
    for file in ["missing", "empty", "broken"] {
        let run = folder.run(&format!("a --against {file}"));
        assert!(run.status == 2 && run.stderr.contains(&format!("error: {file}")), "{run:?}");
        assert!(run.stderr.contains("1 passed"), "{run:?}");
    }
}

#[test]
fn the_report_shows_both_boards_and_the_transformation() {
    let text = format!("# two\n{PUZZLE}\n{}\n", transposed(PUZZLE));
    let human = check(&text, "--duplicates equivalent").stdout;
    let rows = "  1 │ 5  3  . │ .  7  . │ .  .  . │    1 │ 5  6  . │ 8  4  7 │ .  .  . │";
    for part in ["duplicate: equivalent to a.txt:2", "--> a.txt:3", rows, "the right: transpose\n"] {
        assert!(human.contains(part), "{human}");
    }
    assert!(check(&text, "--duplicates same-solution").stdout.contains("one's: transpose\n"));
    let short = check(&text, "--duplicates equivalent --format short").stdout;
    assert_eq!(short, "a.txt:3: duplicate: equivalent to a.txt:2\n");
}

#[test]
fn a_board_that_cannot_be_compared_does_not_pass() {
    let (large, small) = (format!("{:.<256}\n", "1G").repeat(2), format!("{PUZZLE}\n").repeat(2));
    let folder = Folder::with(&[("large", &large), ("small", &small)]);
    let run = |mode| folder.run(&format!("large small --show all --format json --duplicates {mode}"));
    assert_eq!((run("exact").status, firsts(&run("exact"))), (1, vec![0, 1, 0, 1]));
    for run in ["equivalent", "same-solution"].map(run) {
        assert_eq!((run.status, firsts(&run)), (2, vec![0, 0, 0, 1]));
        assert_eq!(run.stderr.matches("up to 9x9").count(), 1, "{run:?}");
        assert_eq!((&run.json()[0]["pass"], &run.json()[4]["uncompared"]), (&json!(false), &json!(2)));
    }
    let run = check(&".".repeat(81), "--duplicates same-solution --budget 0");
    assert!(run.status == 2 && run.stderr.contains("--budget"), "{run:?}");
}

#[test]
fn results_do_not_depend_on_threads() {
    const DISTINCT: u64 = 6000;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut puzzle = || SOLUTION.chars().map(|digit| if rng.bool() { digit } else { '.' }).collect();
    let mut lines: Vec<String> = (0..DISTINCT).map(|_| puzzle()).collect();
    lines.extend(lines.clone().iter().map(|line| transposed(line)));
    for threads in [1, 4] {
        let run =
            check(&lines.join("\n"), &format!("--duplicates equivalent --format json --threads {threads}"));
        assert_eq!(firsts(&run), (1..=DISTINCT).collect::<Vec<_>>());
    }
}
