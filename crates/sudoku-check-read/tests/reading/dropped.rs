//! Neither a column's name, nor the tidying of a value, nor the length of a file hides a board or a rule.

use serde_json::{Value, json};

use crate::{PAIR, PUZZLE, Reading, SOLUTION, forms, rows};

const WRONG: &str = "535678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Asserts that a text passes with the solution in place of `@`, and not with a wrong one.
#[track_caller]
fn assert_judged(text: &str) {
    let (sound, bad) = (Reading::of(text.replace('@', SOLUTION)), Reading::of(text.replace('@', WRONG)));
    assert!(sound.passes() && !bad.passes(), "{text}: {sound:?}");
}

#[test]
fn a_word_for_working_in_a_name_excuses_no_last_answer() {
    for name in ["prediction_step_1000", "cot_response", "reasoning_output", "model_thinking", "steps"] {
        assert_judged(&json!({"puzzle": PUZZLE, "solution": SOLUTION, name: "@"}).to_string());
    }
    let row = json!({"puzzle": PUZZLE, "reasoning": format!("A first try: {WRONG}"), "answer": SOLUTION});
    Reading::of(row.to_string()).is(&[PAIR]);
}

#[test]
fn all_of_a_chat_is_looked_at() {
    let chat = |messages: &[Value]| {
        let prompt = json!({"role": "user", "content": format!("Solve this: {PUZZLE}")});
        json!({"messages": ([&[prompt], messages].concat())}).to_string()
    };
    let reply = json!({"role": "assistant", "content": SOLUTION});
    for message in [
        json!({"role": "assistant", "content": SOLUTION, "parsed": "@"}),
        json!({"role": "model", "parts": [{"text": "It is @"}]}),
        json!({"role": "assistant", "content": [{"text": "Done."}, {"type": "tool_use", "input": {"grid": "@"}}]}),
    ] {
        assert_judged(&chat(&[message]));
    }
    let rule = json!({"role": "user", "content": "Sorry, it is an anti-knight puzzle."});
    Reading::of(chat(&[reply.clone(), rule, reply])).leaves("knight");
}

#[test]
fn a_cell_with_a_second_digit_or_a_cage_is_a_loose_end() {
    for key in ["solution", "userValue", "cage"] {
        let cell = |(given, digit): (u8, u8)| json!({"value": given.saturating_sub(b'0'), key: digit - b'0'});
        let cells: Vec<_> = PUZZLE.bytes().zip(WRONG.bytes()).map(cell).collect();
        Reading::of(json!({"cells": cells}).to_string()).stops("in a form that is not read");
    }
}

#[test]
fn only_our_own_records_lose_their_evidence() {
    assert_judged(
        &json!({"type": "board", "status": "published", "board": PUZZLE, "solution": "@"}).to_string(),
    );
}

#[test]
fn a_full_grid_under_a_short_label_may_be_an_answer() {
    let stranger = String::from_iter(SOLUTION.chars().rev());
    Reading::of(format!("p:\n{PUZZLE}\n\ns:\n{stranger}\n")).stops("may be an answer");
}

#[test]
fn a_small_board_may_be_a_key() {
    Reading::of(r#"{"11.4..1..1..4..1": "1234341221434321"}"#).is(&["11.4..1..1..4..1 1234341221434321"]);
}

#[test]
fn answers_that_stand_apart_are_a_loose_end_at_any_length() {
    for count in [2, 63, 64, 65, 200] {
        let list = |board: &str| format!("{board}\n").repeat(count);
        assert!(!Reading::of(list(PUZZLE) + &list(SOLUTION)).loose_ends.is_empty(), "{count}");
        let others = list(&PUZZLE.chars().rev().collect::<String>());
        let late = others.repeat(40) + &format!("{PUZZLE}\n{WRONG}\n").repeat(3);
        assert!(!Reading::of(late).loose_ends.is_empty(), "{count}");
    }
}

#[test]
fn a_heading_or_a_rules_text_bears_on_the_boards_after_it() {
    for count in [1, 3000] {
        let puzzles = vec![json!({"grid": PUZZLE}); count];
        Reading::of(format!(r#"{{"title": "X-Sudoku", "puzzles": {}}}"#, json!(puzzles))).leaves("X");
    }
    Reading::of(format!("Rules: digits in the corners are lucky.\n\n{PUZZLE}\n")).leaves("corners");
    Reading::of(json!({"puzzle": PUZZLE, "rules_text": "Corners are lucky."}).to_string()).leaves("Corners");
    Reading::of(format!("Even-Odd Sudoku\n{PUZZLE}\n")).leaves("Odd");
}

#[test]
fn a_last_row_that_counts_up_is_no_ruler() {
    let board = "4321214334121234";
    let body = forms::join(&rows(board, "."), " | ", " |\n| ");
    Reading::of(format!("|   |   |   |   |\n|---|---|---|---|\n| {body} |\n")).is(&[board]);
}

#[test]
fn a_picture_or_a_section_of_colours_ends_where_it_does() {
    assert_judged("<p><svg width=\"10\"></svg></p>\n\n@\n");
    assert_judged(&format!("[General]\nlast={SOLUTION}\n[Colors]\nbg=white\n[Level 2]\ngrid=@\n"));
}

#[test]
fn a_mask_beside_a_board_is_none() {
    let mask: String = PUZZLE.chars().map(|cell| if cell == '.' { '0' } else { '1' }).collect();
    Reading::of(json!({"solution": SOLUTION, "mask": mask}).to_string()).is(&["SOLUTION"]);
    Reading::of(json!({"puzzle": PUZZLE, "isGiven": mask}).to_string()).is(&["PUZZLE"]);
}
