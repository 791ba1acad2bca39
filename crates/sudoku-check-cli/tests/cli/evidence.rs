//! Candidates, reasons, moves, ids and omitted evidence, as the command prints them.

use serde_json::{Value, json};

use crate::support::{CLASH, Folder, PUZZLE, check};

fn with_rules(start: &str, cells: usize, rules: Value) -> String {
    json!({"board": format!("{start:.<cells$}"), "rules": rules}).to_string() + "\n"
}

fn cage(total: u8, cells: &[&str]) -> Value {
    json!({"rule": "killer", "cells": cells, "value": total})
}

#[test]
fn a_cage_shows_its_digits() {
    let run = check(&with_rules("", 81, json!([cage(7, &["r1c1", "r1c2", "r1c3"])])), "--require unique");
    assert!(run.stdout.contains("  1 │  124     124     124   │ 356789  356789  356789 │"), "{}", run.stdout);
    assert!(run.stdout.contains("  9 │  1-9     1-9     1-9   │") && !run.stdout.contains('?'));
}

#[test]
fn the_drawing_numbers_the_steps_of_the_sentence() {
    let text = format!("{PUZZLE},53.27{}", &PUZZLE[5..]);
    let drawn = check(&text, "").stdout;
    assert!(drawn.contains("  3 │ .  9  8 │ . [.] 4¹│ .  6  . │\n"), "{drawn}");
    let listed =
        "  = if r1c4 is 2, then\n     1. r3c6 is 4, the only digit left there\n    and then column 5";
    assert!(drawn.contains(listed), "{drawn}");
    let told =
        "if r1c4 is 2, then r3c6 is 4, the only digit left there. Then column 5 has no place for a 4\n";
    assert!(check(&text, "--format short --explain").stdout.ends_with(told));
}

#[test]
fn it_says_where_forced_digits_show_nothing() {
    // Arto Inkala's puzzle of 2012, whose r1c2 is 1.
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let slip = format!("82{}", &hard[2..]);
    let said = |text: &str| check(text, "--require unique --format short --explain").stdout;
    assert!(
        said(&format!("{hard},{slip}")).contains("; forced digits alone do not show why r1c2=2 is wrong")
    );
    assert!(said(&slip).contains("; forced digits alone do not show why;"));
    let records = check(&format!("{hard},{slip}"), "--format json --explain").json();
    assert_eq!(records[0]["answer"]["reasons"], json!([{"cell": "r1c2", "digit": 2}]));
}

#[test]
fn what_runs_out_of_budget_is_named() {
    let (empty, flags) = (".".repeat(81), "--require unique --budget 100 --count 100000");
    assert_eq!(check(&empty, &format!("{flags} --format json")).json()[0]["omitted"], json!(["count"]));
    let drawn = check(&empty, flags).stdout;
    assert!(
        drawn.contains("ran out of budget before it found the digits that each cell can have"),
        "{drawn}"
    );
}

#[test]
fn records_with_all_their_evidence_read_back() {
    let rows = [
        json!({"id": "a", "puzzle": format!("123456789{}", ".".repeat(72))}),
        json!({"id": "b", "puzzle": PUZZLE.replacen("419", "4.9", 1).replacen("79", "..", 1).replacen("195", "1.5", 1)}),
        json!({"id": "c", "puzzle": format!("53.27{}", &PUZZLE[5..])}),
        json!({"id": "d", "puzzle": PUZZLE, "response": "r1c3=2 r1c4=2"}),
        json!({"id": "e", "puzzle": PUZZLE, "response": "r1c3=4 r1c4=2"}),
    ];
    let flags = "--require unique --format json --show all --explain";
    let printed = check(&rows.map(|row| format!("{row}\n")).concat(), flags);
    let read = |record: Value| {
        let answer = &record["answer"];
        json!([
            record["id"],
            record["board"],
            record["status"],
            answer["board"],
            answer["status"],
            record["errors"]
        ])
    };
    assert!(
        ["candidates", "reason", "reasons", "moves"]
            .iter()
            .all(|key| printed.stdout.contains(&format!("\"{key}\"")))
    );
    let again = check(&printed.stdout, flags);
    assert_eq!(
        Vec::from_iter(again.json().into_iter().map(read)),
        Vec::from_iter(printed.json().into_iter().map(read))
    );
}

#[test]
fn an_id_stands_beside_its_line() {
    let text = format!("id,name,puzzle\n7,Monday,{PUZZLE}\n8,\u{1b}[31mTuesday,{CLASH}\n");
    assert!(check(&text, "").stdout.contains("--> a.txt:3 (id 8)\n"));
    assert!(check(&text, "--format short --id-column name").stdout.ends_with(" (id \\u{1b}[31mTuesday)\n"));
    assert_eq!(check(&text, "--format json --id-column none").json()[0]["id"], Value::Null);
    let run = check(&text, "--id-column title");
    assert!(run.status == 2 && run.stderr.contains("change or drop --id-column"), "{run:?}");
}

#[test]
fn variants_with_the_same_rules_and_solution_are_duplicates() {
    let (three, odd) = (cage(3, &["r1c1", "r1c2"]), json!({"rule": "odd", "cells": ["r1c1"]}));
    let rows = [
        with_rules("12.43.1.2.4.4..1", 16, json!([three, odd])),
        with_rules("..343412214.4321", 16, json!([odd, three])),
        with_rules("12.43.1.2.4.4..1", 16, json!([three])),
        with_rules("1", 16, json!([three])),
        with_rules("1", 16, json!([three])),
    ];
    let folder = Folder::with(&[("a", &rows.concat())]);
    let found = |mode: &str| folder.run(&format!("a --format short --duplicates {mode}")).stdout;
    let copy = "a:5: duplicate: the same givens and rules as a:4\n";
    assert_eq!(found("same-solution"), format!("a:2: duplicate: the same rules and solution as a:1\n{copy}"));
    assert_eq!(found("equivalent"), copy);
}
