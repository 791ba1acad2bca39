use sudoku_check::Tokens;

use crate::forms::{grid, join};
use crate::{PAIR, PUZZLE, Reading, SOLUTION, assert_read, rows};

fn lists(line: &str, blank: &str) -> String {
    format!("[[{}]]", join(&rows(line, blank), ", ", "], ["))
}

fn each_cell(write: impl Fn(usize, char) -> String) -> Vec<String> {
    PUZZLE.replace('.', "0").chars().enumerate().map(|(index, cell)| write(index, cell)).collect()
}

#[test]
fn boards_are_found_under_any_key_and_in_any_dialect() {
    let (p, s, puzzle, solution) = (PUZZLE, SOLUTION, lists(PUZZLE, "0"), lists(SOLUTION, ""));
    let leetcode = format!("[[\"{}\"]]", join(&rows(p, "."), "\",\"", "\"]\n,[\""));
    let nest = |cells: Vec<String>| {
        format!("[[{}]]", cells.chunks(9).map(|row| row.join(", ")).collect::<Vec<_>>().join("],\n ["))
    };
    let placed = each_cell(|at, cell| format!("{{\"x\":{},\"y\":{},\"value\":{cell}}}", at % 9, at / 9));
    let sparse: Vec<_> = placed.iter().filter(|cell| !cell.ends_with("e\":0}")).cloned().collect();
    let escaped = grid(&rows(p, "_"), " ").replace('\n', "\\n");
    let small = "1..4..1..1..4..1";
    assert_read(&[
        (format!("Input: board = \n{leetcode}\nOutput: true\n"), &["PUZZLE"]),
        (
            format!("{{\"data\": {{\"grids\": [{{\"solution\": {solution}, \"value\": {puzzle}}}]}}}}"),
            &[PAIR],
        ),
        (format!("{{\"a\": \"{p}\", \"b\": \"{s}\", \"n\": [1, 2, 3]}}\n").repeat(2), &[PAIR, PAIR]),
        (format!("{{\"easy\": [\"{p}\", \"{p}\"], \"hard\": \"{p}\"}}"), &["PUZZLE"; 3]),
        (format!("{{\"puzzles\": [\"{p}\", \"{p}\"], \"solutions\": [\"{s}\", \"{s}\"]}}"), &[PAIR, PAIR]),
        (format!("// pairs\n[[\"{p}\", \"{s}\"], [7, \"{p}\", \"{s}\"],]"), &[PAIR, PAIR]),
        (
            format!(
                "{{id: 1, grid: {puzzle}, mask: {}, diagonal: false, cages: []}}",
                lists(&"1".repeat(81), "")
            ),
            &["PUZZLE"],
        ),
        (format!("{{\"question\": \"Solve it:\\n{escaped}\", \"answer\": \"It's {s}.\"}}"), &[PAIR]),
        (format!("{{'puzzle': {}, 'solution': None}}", lists(p, "''")), &["PUZZLE !the value is empty"]),
        (format!("array({}, dtype=int8)", nest(each_cell(|_, cell| format!("{cell}.")))), &["PUZZLE"]),
        (nest(each_cell(|_, cell| format!("np.int64({cell})"))), &["PUZZLE"]),
        (nest(each_cell(|_, cell| format!("{{\"val\": {cell}}}"))), &["PUZZLE"]),
        (nest(placed), &["PUZZLE"]),
        (format!("{{\"squares\": [{}]}}", sparse.join(",")), &["PUZZLE"]),
        (format!("int grid[9][9] = {};", puzzle.replace('[', "{").replace(']', "}")), &["PUZZLE"]),
        (puzzle.replace('[', "(").replace(']', ")"), &["PUZZLE"]),
        (
            format!(
                "[{}]",
                each_cell(|at, cell| format!("{cell}{}", if at % 37 == 36 { "\n" } else { "" })).join(" ")
            ),
            &["PUZZLE"],
        ),
        (
            format!("[{}]", vec![format!("[{}]", join(&rows(small, "0"), ",", ",")); 16].join(",")),
            &[small; 16],
        ),
        (format!("See [1, or so\n{}", grid(&rows(p, "."), " ")), &["PUZZLE"]),
    ]);
}

#[test]
fn a_damaged_value_is_reported_and_the_next_is_read() {
    let (record, puzzle) = (format!("{{\"puzzle\": \"{PUZZLE}\"}}\n"), lists(PUZZLE, "0"));
    let unclosed = "!a bracket that opens here is never closed, so the text may be cut short";
    assert_read(&[
        (
            format!("{}\n{record}", &record[..62]),
            &["!a quote is out of place, or is never closed", "!50 cells, expected 81", "PUZZLE"],
        ),
        (format!("{record}{{\"puzzle\": null}}\n{record}"), &["PUZZLE", "!the puzzle is empty", "PUZZLE"]),
        (format!("{{\"puzzle\": \"\", \"solution\": \"{SOLUTION}\"}}"), &["!the puzzle is empty SOLUTION"]),
        (format!("[\"{PUZZLE}\", null, \"{PUZZLE}\"]"), &["PUZZLE", "!the board is empty", "PUZZLE"]),
        (format!("[{puzzle},\n{puzzle},"), &["PUZZLE", "PUZZLE", unclosed]),
        (puzzle.replacen("7", "\"10\"", 1), &["!10 at r1c5 is not a digit or the blank of this 9x9 board"]),
        (
            puzzle.replacen("7", "7.5", 1),
            &["!the value at r1c5 is not a digit or the blank of this 9x9 board"],
        ),
    ]);
}

#[test]
fn other_tokens_are_named_and_read() {
    let shifted =
        |by: i32| format!("[{}]", each_cell(|_, cell| (cell as i32 - 48 + by).to_string()).join(","));
    assert!(Reading::of(shifted(1)).spelled()[0].contains("--tokens hrm"));
    Reading::with(shifted(1), |options| options.tokens = Some(Tokens::Hrm)).is(&["PUZZLE"]);
    Reading::of(shifted(-1)).stops("--tokens zero-based");
    let nulls = shifted(-1).replace("-1", "null");
    Reading::with(nulls, |options| options.tokens = Some(Tokens::ZeroBased)).is(&["PUZZLE"]);
}

#[test]
fn other_rules_are_unchecked_and_shortened_arrays_are_refused() {
    let puzzle = lists(PUZZLE, "0");
    for rule in ["\"anti_knight\": true", "\"diagonal+\": true", "\"arrow\": [{\"lines\": [\"R1C1\"]}]"] {
        Reading::of(format!("{{\"board\": {puzzle}, {rule}}}")).has(&["PUZZLE"]).leaves(&rule[1..6]);
    }
    Reading::of("[[5 3 0 ... 0 7 9]\n [1 0 0 ... 0 0 2]\n ...\n [0 0 4 ... 1 0 0]]").fails("numpy.save");
    Reading::of("[".repeat(100) + &puzzle).fails("limit of 64");
}

#[test]
fn a_long_array_on_one_line_streams() {
    let record = format!("{{\"note\": \"a, b\", \"puzzle\": \"{PUZZLE}\", \"solution\": \"{SOLUTION}\"}}");
    Reading::of(format!("{{\"data\": [{}]}}", vec![record; 6000].join(", "))).is(&[PAIR; 6000]);
}
