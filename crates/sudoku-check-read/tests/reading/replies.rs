use sudoku_check::Shape;
use sudoku_check_read::find_answer;

use crate::forms::{grid, join};
use crate::{PUZZLE, SOLUTION, rows};

#[test]
fn the_answer_is_found_in_any_ordinary_reply() {
    let mut faults = Vec::new();
    for (puzzle, solution) in [(PUZZLE, SOLUTION), ("1..4..1..1..4..1", "1234341221434321")] {
        let (cells, given) = (rows(solution, ""), grid(&rows(puzzle, "_"), " "));
        let (spaced, lists) = (grid(&cells, " "), format!("[[{}]]", join(&cells, ", ", "], [")));
        let labelled = |label: &str, rows: &[Vec<String>]| -> String {
            (1..)
                .zip(rows)
                .map(|(number, row)| format!("- {label} {number}: [{}]\n", row.join(", ")))
                .collect()
        };
        let reversed: Vec<_> = cells.iter().rev().cloned().collect();
        let replies = [
            format!("The answer is {solution}."),
            format!("So we get **{solution}**!"),
            format!("**Answer:** {spaced}"),
            format!("The solution is {}.", join(&cells, "", ", ")),
            format!("Final answer: {}", join(&cells, " ", " / ")),
            format!("It is {lists}, isn't it?"),
            format!("```json\n{{\"puzzle\": \"{puzzle}\", \"solution\": {lists}}}\n```"),
            format!("{{\"reasoning\": \"It's easy\", \"answer\": \"{}\"}}", spaced.replace('\n', "\\n")),
            format!("```python\nsolution = {lists}  # done\nprint(solution[0])\n```"),
            format!("<ANSWER>\n{spaced}</ANSWER> for the puzzle {puzzle}"),
            format!("I'll use <answer></answer> tags.\n<answer>{solution}"),
            format!("<answer>{}</answer> in <answer> tags", join(&cells, " ", "\\n")),
            format!("$\\boxed{{{solution}}}$ solves\n{given}"),
            format!("r1c2 is \\boxed{{2}}.\n{spaced}"),
            format!(
                "\\[\\boxed{{\\begin{{array}}{{|cc|cc|}}\\hline {} \\\\ \\hline\\end{{array}}}}\\]",
                join(&cells, " & ", " \\\\ ")
            ),
            format!(
                "\\begin{{bmatrix}}\n{}\n\\end{{bmatrix}}",
                join(&cells, " & ", " \\\\\n").replace('2', "\\mathbf{2}")
            ),
            format!("<table><tr><td>{}</td></tr></table>", join(&cells, "</td><td>", "</td></tr>\n<tr><td>")),
            labelled("Row", &cells),
            format!("- {}", join(&cells, " ", "\n- ")),
            format!("rows:\n  - [{}]", join(&cells, ", ", "]\n  - [")),
            format!("{}<|im_end|>", spaced.trim_end()),
            format!("#### {solution}"),
            format!("Here you go: {spaced}"),
            format!("{spaced}\n{}", labelled("Box", &reversed).replace(['[', ']', ',', '-'], "")),
            format!(
                "{spaced}\nCheck:\n{}Row 1: {}\nAll of 1 2 3 4 appear [see above.",
                labelled("Column", &reversed),
                cells[0].join(" ")
            ),
        ];
        for reply in replies
            .map(|reply| format!("Given:\n{given}Let me think (carefully), with {{1, 2}} or [3].\n{reply}"))
        {
            let found = find_answer(&reply, Shape::for_cell_count(puzzle.len()).unwrap());
            if found.as_ref().map(ToString::to_string).as_deref() != Ok(solution) {
                faults.push(format!("{reply}\n{found:?}\n"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_damaged_last_board_is_an_error() {
    let spaced = grid(&rows(SOLUTION, ""), " ");
    let cases = [
        (SOLUTION[1..].to_owned(), "80 cells, expected 81"),
        (spaced[..6 * 18].into(), "6 rows of 9 cells, expected 9 rows"),
        ("<answer>123</answer>".into(), "the <answer> tags hold no board of the puzzle's size"),
    ];
    for (answer, why) in cases {
        assert_eq!(find_answer(&format!("For {PUZZLE} I get\n{answer}"), Shape::CLASSIC), Err(why.into()));
    }
    for reply in ["I give up.".into(), format!("<think>{spaced}</think><answer>none</answer>")] {
        assert_eq!(find_answer(&reply, Shape::CLASSIC), Err("the reply holds no 9x9 board".into()));
    }
}
