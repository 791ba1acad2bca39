use serde_json::json;

use crate::support::{Folder, PUZZLE, SOLUTION, check};

#[test]
fn an_answer_gets_the_first_status_that_applies() {
    let with =
        |index: usize, symbol: &str| format!("{}{symbol}{}", &SOLUTION[..index], &SOLUTION[index + 1..]);
    let answers = [SOLUTION.to_owned(), with(0, "4"), with(2, "6"), with(2, "."), with(2, ""), String::new()];
    let rows: String = answers.iter().map(|answer| format!("{PUZZLE},{answer}\n")).collect();
    let run = check(&format!("puzzle,solution\n{rows}"), "--format json --show all");
    let records = run.json();
    assert_eq!(records[0]["answer"], json!({"board": SOLUTION, "status": "correct"}));
    assert_eq!(records[1]["answer"]["changed_givens"], json!(["r1c1"]));
    assert_eq!(records[2]["answer"]["conflicts"][0]["cells"], json!(["r1c3", "r1c4"]));
    assert_eq!(records[3]["answer"]["unfilled"], json!(["r1c3"]));
    assert!(records[4]["answer"]["message"].as_str().unwrap().contains("80"));
    let counts = json!({"correct": 1, "changed-given": 1, "conflict": 1, "incomplete": 1, "malformed": 2});
    assert_eq!((&records[6]["answers"], &records[6]["failed"], run.status), (&counts, &json!(5), 1));
}

#[test]
fn any_solution_of_an_ambiguous_puzzle_is_correct() {
    let run = check("12..3...........,1234341221434321\n12..3...........,1234341241232341\n", "");
    assert!(run.status == 0 && run.stderr.contains("answers: 2 correct"), "{run:?}");
}

#[test]
fn a_second_file_is_paired_by_position_and_must_be_as_long() {
    let folder = Folder::with(&[
        ("puzzles", &format!("{PUZZLE}\n{PUZZLE}\n")),
        ("two", &format!("# answers\n{SOLUTION}\n4{}\n", &SOLUTION[1..])),
        ("one", SOLUTION),
    ]);
    let run = folder.run("puzzles --answers two --format short");
    assert_eq!(run.stdout, "puzzles:2: changed-given: the answer has 4 for the given 5 at r1c1\n");
    assert_eq!(run.status, 1);
    for arguments in
        ["puzzles --answers one", "one --answers two", "puzzles one --answers two", "one --answers none"]
    {
        assert_eq!(folder.run(arguments).status, 2, "{arguments}");
    }
}
