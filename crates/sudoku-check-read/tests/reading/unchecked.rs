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
    let no_board = format!("{short} !the value is empty");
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
    ]);
    Reading::of(format!("puzzle,solution\n{p} {p},{s}\n{p},{s}")).has(&[PAIR; 2]).stops("holds a board");
}

#[test]
fn a_damaged_item_is_reported_wherever_it_stands() {
    let (p, s) = (PUZZLE, SOLUTION);
    let record = |value: &str| format!("{{\"id\": 1, \"puzzle\": {value}}}\n");
    let (sound, flat) = (record(&format!("\"{p}\"")), join(&rows(p, "0"), ",", ","));
    let (half, nearly) = (join(&rows(p, "0")[..2], ",", "],["), s.replacen('4', ".", 1));
    let scrap = "!the list lacks the shape or the digits of a board";
    assert_read(&[
        (format!("{}{sound}", record("null")), &["!the puzzle is empty", "PUZZLE"]),
        (format!("{{\"puzzle\": \"Daily\"}}\n{sound}"), &["PUZZLE"]),
        (
            format!("[\"oops\", \"{p}\", \"{p}\"]"),
            &["!the board is \"oops\", which is no board", "PUZZLE", "PUZZLE"],
        ),
        (format!("[[{flat}], [{}]]", &flat[..99]), &["PUZZLE", scrap]),
        (format!("[[[{half}]], [{flat}]]"), &["!2 rows of 9 cells, expected 9 rows", "PUZZLE"]),
        (format!("{sound}{{\"i"), &["PUZZLE", "!a quote is out of place, or is never closed"]),
        (format!("[{flat}]\n[{}", &flat[..39]), &["PUZZLE", "!20 cells, expected 81"]),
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
    lists(3, 2).stops("checked alone");
    lists(13_000, 13_000).is(&[PAIR; 13_000]);
    let wide = |key: &str, board: &str| {
        format!("\"{key}\": {}", list(board, 35).replace('\n', &" ".repeat(1 << 19)))
    };
    Reading::of(format!("{{{}, {}}}", wide("puzzles", PUZZLE), wide("solutions", SOLUTION)))
        .stops("cannot be paired");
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
    for (title, blank) in [
        ("Annual report,,,,,,,,", ""),
        ("Puzzle 2,,,,,,,,", "0"),
        ("2024-01-31", ""),
        ("A,,,,,,,,", ""),
        ("12,,,,,,,,", ""),
        ("1,,,,,,,,", "0"),
    ] {
        Reading::of(format!("{title}\n{}", grid(&rows(PUZZLE, blank), ",")).repeat(2)).is(&["PUZZLE"; 2]);
    }
}

#[test]
fn a_board_in_unknown_symbols_is_reported_among_good_ones() {
    let spell = |symbols: &str| -> String {
        let symbols: Vec<char> = symbols.chars().collect();
        PUZZLE.chars().map(|cell| symbols[cell.to_digit(10).unwrap_or(0) as usize]).collect()
    };
    let good = grid(&rows(PUZZLE, "."), "");
    for foreign in ["#123456789", ".ABCDEFGHI", "・一二三四五六七八九", "@123456789"].map(spell) {
        for bad in [grid(&rows(&foreign, "."), ""), grid(&rows(&foreign, "."), " "), foreign.clone()] {
            let reading = Reading::of(format!("{good}\nPuzzle 002\n{bad}\n\n{good}"));
            let [first, middle @ .., last] = &reading.spelled()[..] else { panic!("{bad}") };
            assert!(first == "PUZZLE" && last == "PUZZLE", "{bad}");
            assert!(!middle.is_empty() && middle.iter().all(|why| why.starts_with('!')), "{bad}: {middle:?}");
        }
    }
    let small = Reading::of("1234\n3412\n2143\n4321\n\n5678\n7856\n6587\n8765\n");
    small.is(&["1234341221434321", "!'5' at r1c1 is not a digit or the blank of this 4x4 board"]);
    let log: String = (1..10).map(|step| format!("SET {step} to -{step}\n<td>{step}</td>\n")).collect();
    Reading::of(log.lines().step_by(2).chain(log.lines().skip(1).step_by(2)).collect::<Vec<_>>().join("\n"))
        .fails("no board");
    let commented: String = good.lines().map(|row| format!("#{row}\n")).collect();
    Reading::of(format!("{commented}#{PUZZLE}\nEasy\nHard\nEvil\nNone\n{good}")).is(&["PUZZLE"]);
}

#[test]
fn what_is_left_of_a_row_or_a_line_is_reported() {
    let (p, s, sheet) = (PUZZLE, SOLUTION, grid(&rows(PUZZLE, ""), ","));
    let cut = "!the puzzle is empty !the value is empty";
    let large = format!("12.G{}", ".".repeat(252));
    assert_read(&[
        (
            format!("{sheet}\n5,3,,,7,,,,\n\n{sheet}"),
            &["PUZZLE", "!1 row of 9 cells, expected 9 rows", "PUZZLE"],
        ),
        (format!("id,puzzle,solution\n9,{p},{s}\n10\n11,{p},{s}\nTotal: 3\n"), &[PAIR, cut, PAIR]),
        (format!("id,puzzle,solution\neasy-9,{p},{s}\neasy-10,\n"), &[PAIR, cut]),
        (format!("{large}\n{large}\n{}\n", &large[..20]), &[&large, &large, "!20 cells, expected 256"]),
        (format!("{p} {s}\n{p}\n{p} {s}\n"), &[PAIR, "PUZZLE !the answer is empty", PAIR]),
        (format!("{p}:1:{s}\n{p}:0\n{p}:1:{s}\n"), &[PAIR, "PUZZLE", PAIR]),
    ]);
}

#[test]
fn a_json_record_is_held_to_the_keys_of_its_neighbours() {
    let (p, s) = (PUZZLE, SOLUTION);
    let sound = format!(r#"{{"id": 1, "puzzle": "{p}", "solution": "{s}"}}"#);
    let lacks = "!the record lacks the key \"puzzle\", which the others have";
    let (with_answer, empty) = (format!("{lacks} SOLUTION"), "PUZZLE !the value is empty");
    let alone = format!(r#"{{"id": 2, "solution": "{s}"}}"#);
    assert_read(&[
        (format!("{sound}\n{{\"id\": 2}}\n{{\"version\": 2}}\n{sound}"), &[PAIR, lacks, PAIR]),
        (format!("[{alone}, {sound}, {alone}]"), &[&with_answer, PAIR, &with_answer]),
        (format!("{{\"id\": 0, \"solution\": null}}\n{sound}"), &[lacks, PAIR]),
        (format!(r#"{{"items": [{sound}], "authors": [{{"id": 5}}]}}"#), &[PAIR]),
        (format!(r#"{{"train": [{sound}], "test": [{{"puzzle": "{p}"}}]}}"#), &[PAIR, "PUZZLE"]),
        (format!("{{\"puzzle\": \"{p}\"}}\n{sound}"), &[empty, PAIR]),
        (
            format!("{{\"puzzle\": \"{p}\", \"solution\": true}}\n{sound}"),
            &["PUZZLE !the value is \"true\", which is no board", PAIR],
        ),
        (format!(r#"{{"puzzle": "{p}", "solutions": []}}"#), &[empty]),
        (format!(r#"[{sound}, {{"puzzle": "{s}", "solution": "{p}"}}]"#), &[PAIR, "SOLUTION PUZZLE"]),
    ]);
}

#[test]
fn two_boards_are_a_pair_only_if_one_answers_the_other() {
    let (p, s, other) = (PUZZLE, SOLUTION, SOLUTION.chars().rev().collect::<String>());
    let (pair, wrong) = (format!("[\"{p}\", \"{s}\"]"), format!("[\"{p}\", \"{other}\"]"));
    assert_read(&[
        (pair.clone(), &[PAIR]),
        (format!("{wrong}\n{pair}\n"), &[&format!("PUZZLE {other}"), PAIR]),
        (format!("{s},{p}"), &[PAIR]),
        (format!("{s} {p}\n{s} {p}\n"), &[PAIR, PAIR]),
        (format!("{p}\n{other}\n"), &["PUZZLE", &other]),
    ]);
    Reading::of(wrong).has(&["PUZZLE", &other]).stops("may be an answer");
}

#[test]
fn an_index_or_a_label_beside_separate_cells_is_no_cell() {
    let flat = join(&rows(PUZZLE, "0"), ",", ",");
    let names = (0..81).map(|cell| format!("c{cell}")).collect::<Vec<_>>().join(",");
    assert_read(&[
        (format!("0,{flat}\n1,{flat}\n"), &["PUZZLE"; 2]),
        (format!("7,{flat}\n7,{flat}\n"), &["!82 cells, expected 81"; 2]),
        (format!("game,{names},level\n4,{flat},3\n2,{flat},1\n"), &["PUZZLE"; 2]),
    ]);
}

#[test]
fn an_xml_attribute_may_hold_a_closing_bracket() {
    let game = format!("<game note='a > \"b\", no data' data=\"{PUZZLE}\"/>\n");
    Reading::of(format!("<opensudoku>{game}{game}</opensudoku>")).is(&["PUZZLE"; 2]);
}

#[test]
fn an_answer_is_paired_where_the_file_says_so_or_shows_so() {
    let (p, s) = (PUZZLE, SOLUTION);
    let list = |board| format!("\"[{}]\"", join(&rows(board, "0"), ", ", ", "));
    let chat = |reply: &str| {
        let user = format!(
            r#"{{"role": "user", "content": "Solve {p} and write all the cells like this: {}"}}"#,
            "1".repeat(81)
        );
        format!(r#"{{"messages": [{user}, {{"role": "assistant", "content": "{reply}"}}]}}"#) + "\n"
    };
    assert_read(&[
        (
            chat(&format!("I get {s}")) + &chat("No idea"),
            &[PAIR, "PUZZLE !the value is \"No idea\", which is no board"],
        ),
        (format!("{},{}\n", list(p), list(s)).repeat(2), &[PAIR; 2]),
        (
            format!(
                r#"{{"prompt": "Solve {p} and write all the cells like {}", "completion": "{s}"}}"#,
                "1".repeat(81)
            ),
            &[PAIR],
        ),
        (format!(r#"{{"log": ["{p}", "{p}"], "solution": "{s}"}}"#), &["PUZZLE", PAIR]),
    ]);
    Reading::of(format!("{p}\n{s}\n").repeat(2)).is(&[PAIR; 2]);
    Reading::with(format!("[\"{p}\", \"{s}\"]"), |options| options.answer_column = Some("none".into()))
        .is(&["PUZZLE"]);
    let wrapped = |board| format!("\"[{}]\"", join(&rows(board, "0"), " ", " ").replace("7 ", "7\n "));
    Reading::of(format!("\tpuzzle\tsolution\n0\t{}\t{}\n", wrapped(p), wrapped(s))).is(&[PAIR]);
    let both = Reading::of(format!("puzzle,solution,response\n{p},{s},{p}\n"));
    assert!(both.is(&["PUZZLE PUZZLE"]).records[0].key().is_some());
}

#[test]
fn rows_are_read_inside_markup_and_code() {
    let wrapped = |before: &str, between: &str, after: &str| -> String {
        let row = |(at, row): (usize, &Vec<String>)| {
            format!("{}{}{after}\n", before.replace('N', &at.to_string()), row.join(between))
        };
        rows(PUZZLE, "0").iter().enumerate().map(row).collect()
    };
    let flat = join(&rows(PUZZLE, "0"), ",", ",\n");
    assert_read(&[
        (wrapped("  <row>", "", "</row>"), &["PUZZLE"]),
        (wrapped("<tr><td>", "</td><td class=\"x\">", "</td></tr>"), &["PUZZLE"]),
        (wrapped("", ",", "<br>"), &["PUZZLE"]),
        (wrapped("line[N] = ", "", ";"), &["PUZZLE"]),
        (wrapped("  - [", ",", "]"), &["PUZZLE"]),
        (format!("[[{flat}],\n{flat}],\n[{flat}]]"), &["PUZZLE"; 3]),
    ]);
}

#[test]
fn measurements_and_comment_rules_are_no_boards() {
    let (p, numbers) = (PUZZLE, "6x6,0,100,100,100.00,0.00011974,0.00003424,1.00\n");
    assert_read(&[
        (format!(r#"{{"puzzle": "{p}", "a": 0.3333333333333333, "b": 0.12341234123412}}"#), &["PUZZLE"]),
        (format!("/*{}\n{p}\n", "-".repeat(75)), &["PUZZLE"]),
    ]);
    Reading::of("{\n  \"rate\": 0.5\n}").fails("no board found");
    for text in [numbers.repeat(5), "rate 0.3333333333333333".into(), "1.000000000000000000e+00\n".repeat(81)]
    {
        Reading::of(text).fails("no board");
    }
}
