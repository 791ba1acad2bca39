use crate::forms::{grid, join};
use crate::{PAIR, PUZZLE, Reading, SOLUTION, assert_read, rows};

#[test]
fn columns_are_found_by_content() {
    let (p, s) = (PUZZLE, SOLUTION);
    let (lines, lists) = (grid(&rows(p, "0"), " "), format!("[[{}]]", join(&rows(s, ""), ", ", "], [")));
    let cells: String = (0..81).map(|column| format!(",{column}")).collect();
    let names: Vec<_> = (1..=81).map(|column| format!("c{column}")).collect();
    let flat = join(&rows(p, "0"), ",", ",");
    assert_read(&[
        (format!("quizzes,solutions\n{p},{s}\n"), &[PAIR]),
        (format!("{s};{p}\n{s};{p}\n"), &[PAIR, PAIR]),
        (format!("id\tclues\tsolution\tmask\n1\t{p}\t{s}\t{}\n", "1".repeat(81)), &[PAIR]),
        (format!("Puzzle,Solution,\n{p},{s},\n,,\nPuzzle,Solution,\n{p},{s},\n"), &[PAIR, PAIR]),
        (format!("sep=;\nMy sudoku;;\n\n\"\";\"a\";\"b\"\n\"1\"; \"{p}\" ;\"{s}\"\n"), &[PAIR]),
        (
            format!(
                "note,puzzle,solution\n\"one, \"\"two\"\"\nthree\",{p},{s}\n\"stray,{p},{s}\nx,{p},{s}\n"
            ),
            &[PAIR; 3],
        ),
        (format!("| puzzle | solution |\n|---|---|\n| `{p}` | `{s}` |\n"), &[PAIR]),
        (format!("puzzle,solution\n\"{lines}\",\"{lists}\"\n"), &[PAIR]),
        (format!("question,response\n{p},\"Given {p}, I get: {s}.\"\n"), &[PAIR]),
        (format!("puzzle,solutions,answer\n{p},1,valid\n"), &["PUZZLE"]),
        (format!("{cells}\n0,{flat}\n1,{flat}\n"), &["PUZZLE", "PUZZLE"]),
        (format!("{},level\n{flat},easy\n", names.join(",")), &["PUZZLE"]),
        (format!("id,{}\n7,{flat}\n", names.join(",")), &["PUZZLE"]),
    ]);
}

#[test]
fn a_missing_or_damaged_field_holds_its_place() {
    let (p, s) = (PUZZLE, SOLUTION);
    let (no_answer, no_puzzle) = ("PUZZLE !the value is empty", "!the puzzle is empty SOLUTION");
    let prose = "PUZZLE !the value is \"no \\u{7}solution\", which is no board";
    assert_read(&[
        (
            format!("puzzle,solution\n{p},\n,{s}\n{p},no \x07solution\n{p}\n{p},{s}\n"),
            &[no_answer, no_puzzle, prose, no_answer, PAIR],
        ),
        (format!("{p},\n{p},{s}\n{p},{}\n", &s[1..]), &[no_answer, PAIR, "PUZZLE !80 cells, expected 81"]),
        (format!(",{s}\n{p},{s}\n{p},{s}\n"), &[no_puzzle, PAIR, PAIR]),
        (format!("puzzle,solution\n{p},\n"), &[no_answer]),
        (format!("puzzle,solution\n,{s}\n"), &[no_puzzle]),
        (
            format!("1,,5\n2,{p},5\n3,{p},7\n4,,5\n"),
            &["!the puzzle is empty", "PUZZLE", "PUZZLE", "!the puzzle is empty"],
        ),
    ]);
}

#[test]
fn options_settle_a_choice_of_columns() {
    let wrong = SOLUTION.replace('5', "1");
    let text = format!("puzzle,solution,prediction\n{PUZZLE},{SOLUTION},{wrong}\n");
    Reading::of(&text).is(&[&format!("PUZZLE {wrong}")]);
    let with = |puzzle: Option<&str>, answer: Option<&str>| {
        Reading::with(&text, |options| {
            (options.puzzle_column, options.answer_column) = (puzzle.map(Into::into), answer.map(Into::into));
        })
    };
    assert!(with(None, Some("solution")).is(&[PAIR]).warnings.is_empty());
    with(None, Some("none")).is(&["PUZZLE"]);
    with(Some("2"), Some("none")).is(&["SOLUTION"]);
    with(Some("quiz"), None).fails("there is no column \"quiz\", only \"puzzle\", \"solution\"");
    Reading::with(PUZZLE, |options| options.answer_column = Some("solution".into())).fails("--answer-column");
}

#[test]
fn rounded_boards_and_variant_rules_are_refused() {
    Reading::of("puzzle,solution\n".to_owned() + &"5.3007E+80,5.34679E+80\n".repeat(3)).fails("spreadsheet");
    Reading::of(format!("{:0<81}\n", "530070000600195").repeat(3)).fails("spreadsheet");
    Reading::of(format!("board,rules\n{PUZZLE},Digits in a cage add up\n")).leaves("");
    Reading::of(format!("board,rules\n{PUZZLE},Normal sudoku rules apply\n")).is(&["PUZZLE"]);
}

#[test]
fn a_row_of_missing_values_is_malformed_not_skipped() {
    for row in ["-,-", "#N/A,#N/A", "#VALUE!,"] {
        let good = format!("{PUZZLE},{SOLUTION}\n").repeat(3);
        let reading = Reading::of(format!("puzzle,solution\n{good}{row}\n{good}"));
        let malformed: Vec<_> = reading
            .records
            .iter()
            .filter(|record| record.board().is_err())
            .map(|record| record.line())
            .collect();
        assert_eq!((reading.records.len(), malformed), (7, vec![Some(5)]), "{row}");
    }
}
