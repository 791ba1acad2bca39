//! Every answer is judged against its puzzle, however the file nests or names it.

use crate::{PAIR, PUZZLE, Reading, SOLUTION};

/// The text with `@P`, `@S` and `@W` as the puzzle, its solution and a wrong answer.
fn read(text: &str) -> Reading {
    Reading::of(text.replace("@P", PUZZLE).replace("@S", SOLUTION).replace("@W", &wrong()))
}

fn wrong() -> String {
    SOLUTION.replacen("534", "535", 1)
}

fn repeated(item: &str, count: usize) -> String {
    vec![item; count].join(",\n")
}

#[test]
fn no_answer_in_a_field_is_dropped() {
    let failed = &*format!("PUZZLE {}", wrong());
    read(r#"{"puzzle": "@P", "results": [{"prediction": "@W", "solution": "@S"}]}"#).is(&[failed, PAIR]);
    read(r#"{"puzzle": "@P", "outputs": [{"grid": "@W", "message": "ok"}]}"#).is(&[failed]);
    read(r#"{"puzzle": "@P", "responses": [["@W", "@S"]]}"#).is(&[failed, PAIR]);
    read("puzzle,responses\n@P,\"['@W', '@S']\"\n").is(&[failed, PAIR]);
    read("puzzle,solution\n@P,@W @S\n").is(&["PUZZLE !the reply offers two different answers"]);
    read(&format!("@P:1:{}", &SOLUTION[..30])).is(&["PUZZLE !30 cells, expected 81"]);
}

#[test]
fn answers_are_paired_in_any_arrangement() {
    for text in [
        r#"{"puzzle": {"0": "@P", "1": "@P"}, "sol": {"0": "@S", "1": "@S"}}"#,
        r#"{"x": ["@P", "@P"], "y": ["@S", "@S"]}"#,
        r#"{"@P": "@S", "@P": "@S"}"#,
        "INSERT INTO p VALUES (0,'@P','@S'),(1,'@P','@S');\n",
        "- !!python/tuple\n  - '@P'\n  - '@S'\n- !!python/tuple\n  - '@P'\n  - '@S'\n",
        "[0]\npuzzle = '@P'\nsolution = '@S'\n[1]\npuzzle = '@P'\nsolution = '@S'\n",
        "<table>\n<tr>\n<td>1</td>\n<td>@P</td>\n<td>@S</td>\n</tr>\n<tr>\n<td>2</td>\n<td>@P</td>\n<td>@S</td>\n</tr>\n</table>",
    ] {
        read(text).is(&[PAIR; 2]);
    }
    let lists = |count| {
        format!("puzzles = [\n{}]\nsolutions = [\n{}]\n", repeated("'@P'", count), repeated("'@S'", count))
    };
    read(&lists(100)).is(&[PAIR; 100]);
    read(&lists(3000)).stops("checked alone");
    let unnamed = format!(r#"{{"x": [{}], "y": [{}]}}"#, repeated("'@P'", 3000), repeated("'@S'", 3000));
    read(&unnamed).stops("checked alone");
}

#[test]
fn a_column_of_numbers_is_no_board_whatever_its_length() {
    for count in [16, 81, 100] {
        let text = format!(
            r#"{{"puzzles": [{}], "ratings": [{}]}}"#,
            repeated("\"@P\"", count),
            repeated("3", count)
        );
        read(&text).is(&vec!["PUZZLE"; count]);
    }
}

#[test]
fn notes_pages_and_quotes_around_a_board_are_not_taken_for_syntax() {
    let quoted: String =
        crate::rows(PUZZLE, ".").iter().map(|row| format!("> > {}\n", row.join(" "))).collect();
    let macros = crate::forms::join(&crate::rows(PUZZLE, "0"), ", ", "],\n  vec![");
    for text in [
        "Author: @bob\nPuzzle: @P\n",
        "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"></head>\n<pre>@P</pre>\n</html>\n",
        "9x9 Sudoku\n@P\n",
        "Sudoku X-Wing\n@P\n",
        "id,fixed\n1,@P\n",
        &quoted,
        &format!("let grid = vec![\n  vec![{macros}],\n];\n"),
    ] {
        assert_eq!(read(text).is(&["PUZZLE"]).warnings, [""; 0], "{text}");
    }
}

#[test]
fn a_stray_separator_or_brace_in_a_file_of_lines_fails_its_own_line_alone() {
    let line = format!("{PUZZLE}:1:{SOLUTION}\n");
    for (at, mark, after) in [(100, ";", 0), (20, "{", 2)] {
        let text = [&line.repeat(3), &line[..at], mark, &line[at..], &line.repeat(after)].concat();
        let records = Reading::of(text).spelled();
        assert_eq!(records.iter().filter(|record| *record == PAIR).count(), 3 + after, "{records:?}");
        assert!(records[3].contains('!'), "{records:?}");
    }
}

#[test]
fn a_grid_in_a_string_of_source_code_is_read() {
    let grid = |between| crate::forms::join(&crate::rows(PUZZLE, "0"), "", between);
    for text in [
        format!("grid = \"\"\"{}\"\"\"\n", grid("\n")),
        format!("solve(r\'\'\'{}\'\'\')\n", grid("\n")),
        format!("const grid = `{}`;\n", grid("\n")),
        format!("grid = '{}'\n", grid("\\n")),
        format!("String grid = \"{}\\n\";\n", grid("\\n\" +\n    \"")),
        format!("grid = '{}'\n", grid("\\r\\n")),
        format!("grid = '{}'\n", grid(" \\n")),
        format!("printf(\"{}\\n\");\n", grid("\\n\");\nprintf(\"")),
        format!("s += \"{}\\n\"\n", grid("\\n\"\ns += \"")),
        format!("solve(\"{}\", 1000, 2000)\n", grid("\\n")),
        format!("assert valid(\"{}\") == True\n", grid("\\n")),
        format!("rows = \"\"\"{}\"\"\".split()\n", grid("\n")),
        format!("let grid = \"{}\";\n", grid("\\n\\\n    ")),
        format!("grid = (\"{}\")\n", grid("\"\n    \"")),
    ] {
        assert_eq!(read(&text.repeat(2)).is(&["PUZZLE"; 2]).warnings, [""; 0], "{text}");
    }
}

#[test]
fn only_a_string_of_rows_divides_its_line() {
    read("puzzle=@P reply='Try 1234.\\nAnswer: @W'\n").is(&[&format!("PUZZLE {}", wrong())]);
    read("@P\nsaved in runs\\v2\\nn.log\nprompt = \"Your move: \"").is(&["PUZZLE"]);
}

#[test]
fn rows_of_sql_are_paired_by_their_order_or_do_not_pass() {
    read("@P (easy) (30 clues) @S\n").is(&[PAIR]);
    let insert = |last: &str| read(&format!("INSERT INTO p VALUES (0,'@P','@S'),(1,'@P','@S'),(2,{last}"));
    insert("'@P','@S');\n").is(&[PAIR; 3]);
    let cut = &PUZZLE[..30];
    for last in [
        format!("'{cut}','');\n"),
        format!("'{cut}"),
        format!("'{cut}','@S');\n"),
        "'@P','@S','@S');\n".into(),
    ] {
        assert!(!insert(&last).passes(), "{last}");
    }
}

#[test]
fn parallel_lists_are_paired_or_are_loose_ends() {
    let (others, failed) = ("1".repeat(81), &*format!("PUZZLE {}", "1".repeat(81)));
    read(&format!(r#"{{"x": ["@P", "@P"], "y": ["{others}", "@S"]}}"#)).is(&[failed, PAIR]);
    read(&format!(r#"[["@P", "@P"], ["{others}", "@S"]]"#)).stops("checked alone");
    let (puzzles, answers) = (repeated("'@P'", 3000), repeated("'@S'", 3000));
    for text in [
        "import sys\npuzzles = ['@P', '@P']\nsolutions = ['@S', '@S']\n".into(),
        "puzzles = np.array(['@P', '@P'])\nsolutions = np.array(['@S', '@S'])\n".into(),
        "const PUZZLES = ['@P', '@P'];\nconst SOLUTIONS = ['@S', '@S'];\n".into(),
        format!(r#"{{"y": [{answers}], "x": [{puzzles}]}}"#),
        format!(r#"{{"x": [{puzzles}], "y": ['{others}', {answers}]}}"#),
    ] {
        read(&text).stops("checked alone");
    }
}

#[test]
fn a_long_list_of_packed_rows_is_no_list_of_ids() {
    for board in ["1004001001004001", "1234341221434321"] {
        let rows: String =
            crate::rows(board, "0").iter().map(|row| format!("  '{}',\n", row.concat())).collect();
        read(&format!("rows = [\n{}]\n", rows.repeat(9))).is(&[&*board.replace('0', "."); 9]);
    }
}

#[test]
fn a_long_list_of_ids_is_no_grid() {
    for (first, count) in [(0, 2000), (0, 9000), (1000, 20), (1000, 2000), (1000, 9000)] {
        let ids: String = (first..first + count).map(|id| format!("    {id},\n")).collect();
        read(&format!("id = [\n{ids}]\npuzzle = [\n{}]\n", repeated("'@P'", count)))
            .is(&vec!["PUZZLE"; count]);
    }
}

#[test]
fn no_field_hides_behind_another_of_its_name() {
    let failed = &*format!("PUZZLE {}", wrong());
    read(r#"[{"puzzle": "@P", "solution": "@S"}, "puzzle": "@P", "solution": "@W"}]"#).is(&[failed, PAIR]);
    read("puzzle,solution,id,solution\n@P,@S,1,@W\n").is(&[PAIR, failed]);
    read("@P:1:@S\n@P:1:534").is(&[PAIR, "PUZZLE !the answer is \"534\", which is no board"]);
}

#[test]
fn a_long_column_of_cell_indices_holds_no_boards() {
    let (puzzles, answers) = (repeated("'@P'", 1500), repeated("'@S'", 1500));
    for indices in [20..71, 0..81] {
        let order = repeated(&format!("{:?}", Vec::from_iter(indices)), 1500);
        read(&format!(r#"{{"puzzle": [{puzzles}], "solution": [{answers}], "order": [{order}]}}"#))
            .is(&[PAIR; 1500]);
    }
}

#[test]
fn a_list_of_81_large_numbers_among_boards_is_malformed() {
    let (board, other) = (format!("{:?}", [0; 81]), format!("{:?}", [49; 81]));
    for text in [
        format!("{board}\n{board}\n{other}\n"),
        format!("[{board}, {board}, {other}]"),
        format!("{{'data': [{board}, {board}, {other}]}}"),
        format!("{{'data': [{}, {other}]}}", repeated(&board, 900)),
        format!("{{'data': {board}}}\n{{'data': {board}}}\n{{'data': {other}}}\n"),
    ] {
        assert!(read(&text).records.last().unwrap().board().is_err(), "{text}");
    }
    for tokens in [[49; 81], [-100; 81], [50257; 81]] {
        let records = read(&format!("{{'puzzle': '@P', 'prediction': {tokens:?}}}")).spelled();
        assert!(matches!(&records[..], [record] if record.starts_with("PUZZLE !")), "{records:?}");
    }
    let text = format!("{{'clues': {other}, 'puzzle': [{}]}}", repeated("'@P'", 81));
    assert_eq!(read(&text).is(&["PUZZLE"; 81]).warnings, [""; 0]);
    read(&format!("board = '@P'\nCELLS = {:?}\n", Vec::from_iter(0..81))).is(&["PUZZLE"]);
}

#[test]
fn a_column_of_layouts_gives_each_puzzle_its_own() {
    let layout: String = ('1'..='9').flat_map(|label| [label; 9]).collect();
    let puzzles = repeated("'@P'", 5);
    let reading =
        read(&format!(r#"{{"puzzle": [{puzzles}], "regions": [null, null, null, "{layout}", null]}}"#));
    let rules: Vec<_> = reading.records.iter().map(|record| record.board().unwrap().rules().len()).collect();
    assert_eq!(rules, [0, 0, 0, 1, 0]);
    for count in [2, 1000] {
        let (puzzles, layouts) = (repeated("'@P'", count), repeated(&format!("'{layout}'"), count));
        let reading = read(&format!("{{'puzzle': [{puzzles}], 'regions': [{layouts}]}}"));
        let is_jigsaw = |record: &&sudoku_check_read::Record| record.board().unwrap().rules().len() == 1;
        assert_eq!((reading.records.iter().filter(is_jigsaw).count(), reading.error), (count, None));
    }
}

#[test]
fn columns_with_ids_for_keys_are_paired_row_by_row() {
    for count in [2, 40, 3000] {
        let column =
            |value: &str| (0..count).map(|id| format!("'id{id:x}':'{value}'")).collect::<Vec<_>>().join(",");
        let (puzzles, answers, levels) = (column("@P"), column("@S"), column("easy"));
        let text = format!("{{'level':{{{levels}}},'puzzle':{{{puzzles}}},'solution':{{{answers}}}}}");
        assert_eq!(read(&text).is(&vec![PAIR; count]).warnings, [""; 0]);
    }
    read("{'puzzle': {'data': '@P', 'size': 9}, 'solution': {'data': '@S', 'size': 9}}").is(&[PAIR]);
    read("{'puzzle1': {'start': '@P', 'end': '@S'}, 'puzzle2': {'start': '@P', 'end': '@S'}}").is(&[PAIR; 2]);
}

#[test]
fn a_title_or_a_fence_around_a_document_changes_no_record() {
    for count in [1, 9] {
        let json = format!(
            "[\n{}\n]\n",
            repeated("  {\n    \"puzzle\": \"@P\",\n    \"solution\": \"@S\"\n  }", count)
        );
        let yaml = "- puzzle: '@P'\n  solution: '@S'\n".repeat(count);
        for text in [
            format!("My puzzles\n{json}"),
            format!("Puzzles:\n{json}Thanks\n"),
            format!("```json\n{json}```\n"),
            format!("```yaml\n{yaml}```\n"),
        ] {
            assert_eq!(read(&text).spelled(), vec![PAIR; count], "{text}");
        }
    }
}
