//! Files in which a board or an answer could slip by unchecked.

use std::io::Cursor;

use sudoku_check_read::{Options, Reader};

use crate::forms::{grid, join};
use crate::{PAIR, PUZZLE, Reading, SOLUTION, assert_read, rows};

#[test]
fn an_answer_column_is_judged_even_if_it_holds_no_board() {
    let (p, s) = (PUZZLE, SOLUTION);
    let (empty, prose) =
        ("PUZZLE !the value is empty", "PUZZLE !the value is \"I cannot\", which is no board");
    assert_read(&[
        (format!("puzzle,response\n{p},I cannot\n{p},I cannot\n"), &[prose, prose]),
        (format!("puzzle,generation\n{p},So <answer>{s}</answer>\n{p},I cannot\n"), &[PAIR, prose]),
        (
            format!(
                "{{\"puzzle\": \"{p}\", \"result\": \"{s}\"}}\n{{\"puzzle\": \"{p}\", \"result\": \"I cannot\"}}\n{{\"puzzle\": \"{p}\"}}"
            ),
            &[PAIR, prose, empty],
        ),
        (format!("puzzle,pred\n{p},\n{p},\n"), &[empty, empty]),
        (format!("puzzle,output\n{p},true\n{p},false\n"), &["PUZZLE", "PUZZLE"]),
        (format!("{{\"puzzle\": \"{p}\", \"prediction\": null}}"), &[empty]),
        (format!("{{\"puzzle\": \"{p}\", \"model_output\": \"I cannot\"}}"), &[prose]),
        (format!("{p} {s}\n{p} {s}\n{p} {}", &s[..20]), &[PAIR, PAIR, "PUZZLE !20 cells, expected 81"]),
    ]);
    let records = format!("{{\"puzzle\": \"{p}\", \"a\": \"{s}\"}}\n{{\"puzzle\": \"{p}\"}}\n");
    Reading::with(records, |options| options.answer_column = Some("a".into())).is(&[PAIR, empty]);
}

#[test]
fn a_name_that_only_contains_a_word_for_a_mask_holds_boards() {
    let (p, s, mask) = (PUZZLE, SOLUTION, "1".repeat(81));
    assert_read(&[
        (format!("masked,unmasked_solution\n{p},{s}\n"), &[PAIR]),
        (format!("puzzle,candidate_solution,solution_mask\n{p},{s},{mask}\n"), &[PAIR]),
        (format!("{{\"colombia\": [\"{p}\"], \"weighted\": [\"{p}\"]}}"), &["PUZZLE", "PUZZLE"]),
    ]);
}

#[test]
fn a_line_or_row_that_is_far_from_a_board_is_still_reported() {
    let (p, s, cut) = (PUZZLE, SOLUTION, &PUZZLE[..20]);
    let (short, flat) = ("!20 cells, expected 81", join(&rows(p, "0"), ",", ","));
    let letter = "!'O' at r1c3 is not a digit or the blank of this 9x9 board; \
                  write blanks as `.`, and list digits of your own with --symbols";
    let no_board = format!("!the puzzle is \"{cut}\", which is no board !the value is empty");
    let joined = "!a board lies past the last column: two rows may have been joined";
    assert_read(&[
        (format!("{cut}\n{p}\n{p}\n"), &[short, "PUZZLE", "PUZZLE"]),
        (format!("{p}\n{cut}"), &["PUZZLE", short]),
        (format!("{p}\n{}\n", p.replace('.', "O")), &["PUZZLE", letter]),
        (format!("{}\n{}", grid(&rows(p, "."), " "), grid(&rows(p, "O"), " ")), &["PUZZLE", letter]),
        (format!("{p}\nhttps://example.org/sudoku/puzzles/play/{p}\n"), &["PUZZLE", "PUZZLE"]),
        (format!("{flat}\n{}", &flat[..39]), &["PUZZLE", short]),
        (format!("id,puzzle,solution\n1,{p},{s}\n2,{p},{s}\n3,{cut}"), &[PAIR, PAIR, &no_board]),
        (format!("puzzle,solution\n{p},{s}\n{p},{s}\n{p},{s},{p},{s}"), &[PAIR, PAIR, PAIR, joined]),
        (
            format!("puzzle,solution\n{p} {p},{s}\n{p},{s}"),
            &["!the field holds 2 boards, expected one SOLUTION", PAIR],
        ),
    ]);
}

#[test]
fn a_damaged_item_is_reported_wherever_it_stands() {
    let (p, s) = (PUZZLE, SOLUTION);
    let record = |value: &str| format!("{{\"id\": 1, \"puzzle\": {value}}}\n");
    let (sound, flat) = (record(&format!("\"{p}\"")), join(&rows(p, "0"), ",", ","));
    let (half, nearly) = (join(&rows(p, "0")[..2], ",", "],["), s.replacen('4', ".", 1));
    let scrap = "!the list lacks the shape or the digits of a board";
    let unclosed = "!a bracket that opens here is never closed, so the text may be cut short";
    assert_read(&[
        (format!("{}{sound}", record("null")), &["!the puzzle is empty", "PUZZLE"]),
        (format!("{{\"puzzle\": \"Daily\"}}\n{sound}"), &["PUZZLE"]),
        (
            format!("[\"oops\", \"{p}\", \"{p}\"]"),
            &["!the board is \"oops\", which is no board", "PUZZLE", "PUZZLE"],
        ),
        (format!("[[{flat}], [{}]]", &flat[..99]), &["PUZZLE", scrap]),
        (format!("[[[{half}]], [{flat}]]"), &["!2 rows of 9 cells, expected 9 rows", "PUZZLE"]),
        (format!("{sound}{{\"i"), &["PUZZLE", unclosed]),
        (format!("[{flat}]\n[{}", &flat[..39]), &["PUZZLE", unclosed]),
        (
            format!("[[\"{p}\", \"{s}\", \"easy\"], [\"{p}\", \"{nearly}\"]]"),
            &[PAIR, &format!("PUZZLE {nearly}")],
        ),
        (format!("{{\"puzzle\": \"{p}\", \"solutions\": [\"{s}\", \"{s}\"]}}"), &[PAIR, PAIR]),
        (
            format!(
                "{{\"puzzle\": \"{p}\", \"solution\": \"{s}\", \"more\": [{{\"puzzle\": \"{p}\", \"solution\": \"{s}\"}}]}}"
            ),
            &[PAIR, PAIR],
        ),
    ]);
}

#[test]
fn parallel_lists_that_cannot_be_paired_are_refused() {
    let list = |board: &str, count: usize| format!("[{}]", vec![format!("\"{board}\""); count].join(",\n"));
    let lists = |puzzles: usize, answers: usize| {
        Reading::of(format!(
            "{{\"puzzles\": {}, \"solutions\": {}}}",
            list(PUZZLE, puzzles),
            list(SOLUTION, answers)
        ))
    };
    lists(3, 2).fails("cannot be paired");
    lists(13_000, 13_000).fails("cannot be paired");
    Reading::of(format!("{{\"results\": {}}}", list(SOLUTION, 13_000))).is(&["SOLUTION"; 13_000]);
}

#[test]
fn replies_in_a_file_of_answers_hold_their_places() {
    let open = |text: String| Reader::new(Cursor::new(text), &Options::default()).unwrap();
    let answered = format!("Given {PUZZLE},\\nI get {SOLUTION}");
    let replies = ["No", &answered, "No"].map(|reply| format!("{{\"response\": \"{reply}\"}}\n")).concat();
    let none =
        |line: usize| format!("PUZZLE !the value is \"No\", which is no board (line {line} of the answers)");
    Reading::from(Ok(open(format!("{PUZZLE}\n").repeat(3)).with_answers(open(replies)))).is(&[
        &none(1),
        PAIR,
        &none(3),
    ]);
}

#[test]
fn a_full_grid_of_letters_is_not_taken_for_labels() {
    for (height, width) in [(3, 4), (4, 4)] {
        let side: u8 = height * width;
        let letter =
            |row: u8, column: u8| char::from(b'a' + (width * (row % height) + row / height + column) % side);
        let text: String = (0..side)
            .flat_map(|row| (0..side).map(move |column| letter(row, column)).chain(['\n']))
            .collect();
        let reading = Reading::of(text);
        assert!(
            matches!(&reading.records[..], [record] if record.board().is_ok_and(|board| board.is_full() && board.is_valid()))
        );
    }
}

#[test]
fn titles_between_grids_are_no_rows() {
    for (title, blank) in [("Annual report,,,,,,,,", ""), ("Puzzle 2,,,,,,,,", "0"), ("2024-01-31", "")] {
        Reading::of(format!("{title}\n{}", grid(&rows(PUZZLE, blank), ",")).repeat(2)).is(&["PUZZLE"; 2]);
    }
}
