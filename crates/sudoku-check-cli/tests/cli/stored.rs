//! What users stored with a release means the same today. Each file of `tests/stored` that is named after a
//! release or a format version is that release's own output, and is never made again.

use std::path::Path;

use serde_json::Value;
use sudoku_check::{Board, canonical};
use sudoku_check_read::{Options, read_text};
use sudoku_check_report::json::one_line;

use crate::support::{Folder, Run, check};

/// Sentences may be reworded, and the rest is one choice among several that are right.
const FREE: [&str; 7] = ["message", "dead_end", "solutions", "additions", "removals", "core", "core_rules"];
/// These say where a record stood, and what stood before it.
const POSITIONS: [&str; 3] = ["file", "line", "skipped_lines"];

/// Each stored run's arguments, exit status and output.
fn runs() -> impl Iterator<Item = (String, Value, Vec<Value>)> {
    let texts = [include_str!("../stored/0.1.0.jsonl"), include_str!("../stored/version-2.jsonl")];
    texts.into_iter().flat_map(str::lines).map(|line| {
        let run: Value = serde_json::from_str(line).unwrap();
        let output = run["output"].as_array().unwrap().clone();
        (run["arguments"].as_str().unwrap().into(), run["status"].clone(), output)
    })
}

/// Later releases may add keys.
fn assert_kept(stored: &Value, today: &Value, is_moved: bool, path: &str) {
    let Value::Object(keys) = stored else { return assert_eq!(stored, today, "{path}") };
    for (key, value) in keys {
        if FREE.contains(&key.as_str()) {
            assert!(!today[key].is_null(), "{path}.{key}");
        } else if !(is_moved && POSITIONS.contains(&key.as_str())) {
            assert_kept(value, &today[key], is_moved, &format!("{path}.{key}"));
        }
    }
}

#[test]
fn every_stored_key_keeps_its_value() {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    // The lists of boards are left to the next test: they mix sizes, and puzzles with their solutions.
    for (arguments, status, before) in runs().filter(|(arguments, ..)| !arguments.contains(".txt")) {
        let arguments = format!("--format json --show all {arguments}");
        let run = Run::from(Folder::with(&[]).command(&arguments).current_dir(&inputs).output().unwrap());
        let today = run.json();
        assert_eq!((status, before.len()), (run.status.into(), today.len()), "{arguments}");
        for (index, (before, today)) in before.iter().zip(&today).enumerate() {
            assert_kept(before, today, false, &format!("{arguments}: [{index}]"));
        }
    }
}

#[test]
fn stored_output_reads_back_as_the_same_records() {
    for (arguments, _, before) in runs().filter(|(arguments, ..)| arguments.matches(".txt").count() < 2) {
        let words = arguments.split(' ').take_while(|word| !word.contains('.') && !word.starts_with("--bo"));
        let flags = format!("--format json --show all {}", words.collect::<Vec<_>>().join(" "));
        let today =
            check(&before.iter().map(|record| format!("{record}\n")).collect::<String>(), &flags).json();
        assert_eq!(before.len(), today.len(), "{arguments}");
        for (index, (before, today)) in before.iter().zip(&today).enumerate() {
            assert_kept(before, today, true, &format!("{arguments}: [{index}]"));
        }
    }
}

#[test]
fn canonical_forms_never_change() {
    for line in include_str!("../stored/0.1.0-canonical.txt").lines() {
        let [shape, board, form] = line.split(' ').collect::<Vec<_>>().try_into().unwrap();
        let board = board.parse::<Board>().unwrap().with_shape(shape.parse().unwrap()).unwrap();
        assert_eq!(canonical(&board).unwrap().to_string(), form, "{board:?}");
    }
    let stored = include_str!("../stored/version-2-canonical.jsonl");
    for text in [include_str!("../stored/rules.jsonl"), stored] {
        let records = read_text(text, &Options::default()).unwrap();
        let forms =
            records.iter().map(|record| one_line(&canonical(record.board().unwrap()).unwrap()) + "\n");
        assert_eq!(forms.collect::<String>(), stored);
    }
}
