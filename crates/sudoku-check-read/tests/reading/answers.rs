//! Model output as people save it: every attempt is judged, and holds its place.

use crate::forms::{grid, join};
use crate::{PAIR, PUZZLE, Reading, SOLUTION, assert_read, rows};

const EMPTY: &str = "PUZZLE !the value is empty";
const NO: &str = "PUZZLE !the value is \"No\", which is no board";

/// JSON in which `P` and `S` stand for the two usual boards.
fn json(text: &str) -> String {
    text.replace('\'', "\"").replace('P', PUZZLE).replace('S', SOLUTION)
}

#[test]
fn a_stored_solution_never_stands_in_for_a_failed_attempt() {
    for key in ["prediction", "predicted_solution", "llm_response", "extracted_answer"] {
        let record = |attempt: &str| json(&format!("{{'puzzle': 'P', 'solution': 'S'{attempt}}}\n"));
        let records = ["'No'", "'S'", "null"].map(|value| record(&format!(", '{key}': {value}"))).concat();
        let reading = Reading::of(records + &record(""));
        reading.is(&[NO, PAIR, EMPTY, EMPTY]);
        assert!(reading.records.iter().all(|record| record.key().unwrap().unwrap().to_string() == SOLUTION));
    }
}

#[test]
fn failures_hold_their_places_in_lists_and_data_frames() {
    let (no_board, no_puzzle) = (EMPTY, "!the puzzle is empty SOLUTION");
    assert_read(&[
        (
            json("{'puzzle': {'7': 'P', '1': null, '2': 'P'}, 'solution': {'7': 'S', '1': 'S', '2': null}}"),
            &[PAIR, no_puzzle, no_board],
        ),
        (json("{'data': [[0, 'P', 'No'], [1, 'P', 'S'], [2, 'P', null]]}"), &[NO, PAIR, EMPTY]),
        (json("['P', 'S']\n['P', 'No']\n"), &[PAIR, NO]),
        (json("{'puzzles': ['P', 'P'], 'solutions': []}"), &[EMPTY; 2]),
        (json("{'puzzles': ['P', 'P'], 'solutions': [1, 2]}"), &["PUZZLE"; 2]),
        (json("{'puzzle': 'P', 'responses': ['For P\\nI get S', '', '']}"), &[PAIR, no_board, no_board]),
        (json("{'puzzle': 'P', 'about': {'puzzle': 1}}\n").repeat(2), &["PUZZLE"; 2]),
    ]);
}

#[test]
fn chats_are_read_as_interfaces_write_them() {
    let chat = |rest: &str| json(&format!("{{'messages': [{{'role': 'user', 'content': 'Do P'}}, {rest}]}}"));
    assert_read(&[
        (chat("{'role': 'assistant', 'content': 'No', 'refusal': null, 'reasoning': 'S'}"), &[NO]),
        (chat("{'role': 'assistant', 'content': null}"), &[EMPTY]),
        (
            chat(
                "{'role': 'assistant', 'content': [{'type': 'text', 'text': 'S'}]}, {'role': 'user', 'content': 'ok'}",
            ),
            &[PAIR],
        ),
        (chat("{'role': 'user', 'content': 'Like S'}, {'role': 'assistant', 'content': 'S'}"), &[PAIR]),
        (
            json(
                "{'puzzle': 'P', 'response': {'choices': [{'message': {'role': 'assistant', 'content': 'For P\\nS'}}]}}",
            ),
            &[PAIR],
        ),
    ]);
}

#[test]
fn long_replies_do_not_hide_their_table() {
    for lines in [65, 3000] {
        let reply =
            "Let me think, step by step, about this row.\n".repeat(lines) + &grid(&rows(SOLUTION, "."), " ");
        Reading::of(format!("puzzle,response\n{}", format!("{PUZZLE},\"{reply}\"\n").repeat(30)))
            .is(&[PAIR; 30]);
    }
}

#[test]
fn a_column_holds_answers_if_its_name_promises_them_or_once_it_has_one() {
    let names: String = (0..81).map(|cell| format!("c{cell},")).collect();
    let flat = join(&rows(PUZZLE, "0"), ",", ",");
    Reading::of(json(&format!("puzzle,target\n{}P,S\n", "P,\n".repeat(99)))).is(&[
        &["PUZZLE"; 99][..],
        &[PAIR],
    ]
    .concat());
    Reading::of(json("puzzle,output\nP,a.png\n")).is(&["PUZZLE !the value is \"a.png\", which is no board"]);
    Reading::of(format!("{names}solution\n{flat},{SOLUTION}\n")).is(&[PAIR]);
    Reading::of(format!("{names}rating,seconds\n{flat},1.25,0.333\n")).is(&["PUZZLE"]);
}
