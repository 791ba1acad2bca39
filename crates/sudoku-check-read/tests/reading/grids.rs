use crate::forms::{boxed, grid, join};
use crate::{PUZZLE, Reading, SOLUTION, assert_read, rows};

fn each_row(text: &str, write: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, row)| write(index, row) + "\n").collect()
}

#[test]
fn grids_are_found_among_rulers_labels_and_prose() {
    let (dots, zeros, solution) = (rows(PUZZLE, "."), rows(PUZZLE, "0"), rows(SOLUTION, ""));
    let (spaced, packed, sheet) = (grid(&dots, " "), grid(&zeros, ""), grid(&rows(PUZZLE, ""), ","));
    let bars = boxed(&dots, ["| ", " ", " | ", " |"], "", "");
    let open = boxed(&rows(PUZZLE, " "), ["", " ", " | ", ""], "------+-------+------\n", "");
    let table = each_row(&grid(&rows(PUZZLE, " "), " | "), |_, row| format!("| {row} |"));
    let (ruler, rule) = ("1 2 3 4 5 6 7 8 9\n", "|---".repeat(9) + "|\n");
    let floats = |format: fn(&String) -> String| {
        grid(&zeros.iter().map(|row| row.iter().map(format).collect()).collect::<Vec<_>>(), " ")
    };
    let side_by_side = each_row(&spaced, |index, row| format!("{row}     {}", solution[index].join(" ")));
    let counting = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    let sparse = format!("{}{}{}", ".".repeat(9), &PUZZLE[9..72], ".".repeat(9));
    assert_read(&[
        (format!("{packed}{}", grid(&solution, "")), &[crate::PAIR]),
        (packed.repeat(30), &["PUZZLE"; 30]),
        (format!("1000\n{packed}"), &["PUZZLE"]),
        (format!("2024-01-31\n{packed}"), &["PUZZLE"]),
        (
            format!("9 9\n{spaced}\nSolved in 0.0001234 s\n{}Time: 0.0012345\n", grid(&solution, " ")),
            &[crate::PAIR],
        ),
        (format!("SUDOKU PUZZLES\n{packed}congratulations\n"), &["PUZZLE"]),
        (format!("{ruler}{spaced}"), &["PUZZLE"]),
        (format!("  {ruler}{bars}  {ruler}"), &["PUZZLE"]),
        (format!("  {ruler}{}", each_row(&spaced, |index, row| format!("{} {row}", index + 1))), &["PUZZLE"]),
        (
            format!(
                "  A B C D E F G H I\n{}",
                each_row(bars.trim(), |index, row| format!("{} {row}", index + 1))
            ),
            &["PUZZLE"],
        ),
        (each_row(&spaced, |index, row| format!("Row {}: {row}", index + 1)), &["PUZZLE"]),
        (each_row(&spaced, |_, row| format!("{row}\n")), &["PUZZLE"]),
        (each_row(&spaced, |_, row| format!("\t{row} ")), &["PUZZLE"]),
        (
            each_row(&spaced, |index, row| if index == 4 { format!("  \n{row}") } else { row.into() }),
            &["PUZZLE"],
        ),
        (each_row(&packed, |_, row| format!("\"{row}\" +")), &["PUZZLE"]),
        (each_row(&grid(&zeros, ", "), |_, row| format!("{{{row}}},")), &["PUZZLE"]),
        (each_row(&open, |_, row| row.trim_end().into()), &["PUZZLE"]),
        (boxed(&dots, ["", "", "!", ""], "---!---!---\n", ""), &["PUZZLE"]),
        (boxed(&rows(PUZZLE, " "), ["|", "", "|", "|"], "", ""), &["PUZZLE"]),
        (boxed(&rows(PUZZLE, "-"), ["", "", "", ""], "---------\n", ""), &["PUZZLE"]),
        (format!("[{}]", join(&rows(PUZZLE, " "), "][", "]\n[")), &["PUZZLE"]),
        (grid(&rows(PUZZLE, "e"), " "), &["PUZZLE"]),
        (grid(&rows(counting, ""), " "), &[counting]),
        (table.replacen('\n', &format!("\n{rule}"), 1).replace('5', "**5**"), &["PUZZLE"]),
        (format!("{}|\n{rule}{table}", "|   ".repeat(9)), &["PUZZLE"]),
        (format!("|C1|C2|C3|C4|C5|C6|C7|C8|C9|\n{rule}{table}"), &["PUZZLE"]),
        (floats(|cell| format!("{cell}.000000000000000000e+00")), &["PUZZLE"]),
        (floats(|cell| format!("{cell}.0")), &["PUZZLE"]),
        (side_by_side.replacen("     ", " --> ", 1), &[crate::PAIR]),
        (side_by_side, &[crate::PAIR]),
        (bars.replacen("|\n", "|   '.' or 0 = empty\n", 1), &["PUZZLE"]),
        (spaced.replace('\n', "\\\n"), &["PUZZLE"]),
        (each_row(&sheet, |_, row| format!("{row},")), &["PUZZLE"]),
        (each_row(&sheet, |_, row| format!("\"{}\"", row.replace(',', "\",\""))), &["PUZZLE"]),
        (
            format!("Monday,,,,,,,,,\n,,,,,,,,,\n{}", each_row(&sheet, |_, row| format!(",{row}"))),
            &["PUZZLE"],
        ),
        (format!("{sheet},,,,,,,,\n{sheet},,,,,,,,\n,,,,,,,,\n"), &["PUZZLE", "PUZZLE"]),
        (grid(&rows(&sparse, ""), ","), &[&sparse]),
        (grid(&rows(&sparse, ""), "\t"), &[&sparse]),
        (grid(&rows(&sparse, "-"), ""), &[&sparse]),
    ]);
}

#[test]
fn a_damaged_grid_says_where() {
    let whole = grid(&rows(PUZZLE, "."), " ");
    let without_last = &whole[..8 * 18];
    let full_with_rule = grid(&rows(SOLUTION, "")[..8], "") + "---------\n";
    assert_read(&[
        (
            format!("{}{whole}", whole.replacen("1 9 5", "1 9", 1)),
            &["!row 2 has 8 cells, expected 9", "PUZZLE"],
        ),
        (format!("{without_last}\n{whole}"), &["!8 rows of 9 cells, expected 9 rows", "PUZZLE"]),
        (format!("{without_last}{whole}"), &["!17 rows of 9 cells, expected 9 rows"]),
        (format!("{whole}\n{}", &whole[..18]), &["PUZZLE", "!1 row of 9 cells, expected 9 rows"]),
        (full_with_rule, &["!8 rows of 9 cells, expected 9 rows"]),
        (whole.replacen('7', "10", 1), &["!10 at r1c5 is not a digit or the blank of this 9x9 board"]),
        (
            "1 2 3 4 5\n2 3 4 5 1\n3 4 5 1 2\n4 5 1 2 3\n5 1 2 3 4\n".into(),
            &["!no board has side 5: a side is 4 to 25, and not a prime"],
        ),
    ]);
}

#[test]
fn only_a_repeat_fails_a_saved_state_and_pencil_marks_alone_are_refused() {
    let givens = grid(&rows(PUZZLE, "."), "");
    let saved = |state: &str| {
        let state = grid(&rows(state, "."), "");
        Reading::of(format!(
            "#A me\n[Puzzle]\n{givens}[State]\n{state}[Colours]\n{}",
            ".2111.2..\n".repeat(9)
        ))
    };
    let (played, clashing) = (PUZZLE.replacen('.', "1", 1), PUZZLE.replacen('.', "5", 1));
    saved(&played).is(&["PUZZLE"]);
    saved(PUZZLE).is(&["PUZZLE"]);
    saved(&clashing).is(&[&format!("PUZZLE {clashing}")]);
    saved(SOLUTION).is(&[crate::PAIR]);
    Reading::of(format!("{givens}\nI024\nE25014\n")).is(&["PUZZLE"]);
    for marks in ["124", "*2689", "u4", "12"] {
        let marked = boxed(&rows(PUZZLE, marks), ["| ", "  ", " | ", " |"], "|---+---|\n", "");
        assert!(Reading::of(&marked).fails("pencilmark").records.is_empty(), "{marks}");
        Reading::of(format!("{givens}\n{marked}")).is(&["PUZZLE"]);
    }
}
