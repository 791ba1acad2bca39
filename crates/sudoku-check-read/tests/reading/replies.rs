use sudoku_check::Shape;

use crate::forms::{grid, join};
use crate::{PUZZLE, SOLUTION, find_answer, rows};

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
        let named = |row: &dyn Fn(usize, &[String]) -> String, between: &str| {
            (1..).zip(&cells).map(|(number, cells)| row(number, cells)).collect::<Vec<_>>().join(between)
        };
        let (bare, packed) = (spaced.trim_end(), join(&cells, "", "\n"));
        let keyed =
            |key: &str, between| named(&|n, row| format!("\"{key}{n}\": [{}]", row.join(", ")), between);
        let reversed: Vec<_> = cells.iter().rev().cloned().collect();
        let counting: Vec<_> = (1..=cells.len()).map(|digit| digit.to_string()).collect();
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
            // Prose on the line of a row.
            format!("{bare} This satisfies all 3 constraints."),
            format!("{bare}. Let me know if you need anything else!"),
            format!("{bare} — every row has each digit once."),
            format!("{packed}."),
            format!("{packed} is the completed grid."),
            format!("{}. Hope this helps!", join(&cells, ", ", "\n")),
            format!("| {} | That's it.", join(&cells, " | ", " |\n| ")),
            format!("[{}] and we are done.", join(&cells, ", ", "]\n[")),
            format!("[[{}]] is the solution.", join(&cells, ", ", "],\n [")),
            format!("<answer>{bare} (verified)</answer>"),
            named(&|n, row| format!("{} (row {n})", row.join(" ")), "\n"),
            named(&|n, row| format!("**Row {n}:** {} (all distinct)", row.join(", ")), "\n"),
            named(&|n, row| format!("{n}. {}", row.join(" ")), "\n"),
            named(&|n, row| format!("{} row: {}", ["Top", "Next"][usize::from(n > 1)], row.join(" ")), "\n"),
            named(&|_, row| format!("• {}", row.join(" ")), "\n"),
            format!("The completed grid is {spaced}"),
            format!("**{}**", join(&cells, " ", "**\n**")),
            format!("`{}`", join(&cells, " ", "`  \n`")),
            format!("> {}", join(&cells, " ", "\n> ")),
            named(&|n, row| format!("Row {n} - {}", row.join(" ")), "\n"),
            named(&|n, row| format!("R{n} → {}", row.join(" ")), "\n"),
            named(&|n, row| format!("Row {n}: {}", row.join(" ")), ", "),
            labelled("Row", &cells).lines().rev().collect::<Vec<_>>().join("\n"),
            join(&cells, "", "-"),
            format!("Answer: __{solution}__"),
            format!("# {solution}"),
            format!(
                "\\begin{{matrix}}{}\\end{{matrix}}",
                join(&cells, " & ", " \\\\[2pt] ").replace('3', "\\color{red}{3}")
            ),
            format!(
                "<tr><td>{}</td></tr>",
                join(&cells, "</td><td style='text-align: center; padding: 0'>", "</td></tr><tr><td>")
            ),
            // What follows or precedes the answer.
            format!(
                "{spaced}Check:\n{}",
                named(&|n, _| format!("- Row {n}: {} ✓", counting.join(" ")), "\n")
            ),
            format!("{spaced}\n**Columns:**\n- {}", join(&reversed, " ", "\n- ")),
            format!("{spaced}\nAlso\n{}", labelled("1. Column", &reversed)),
            format!("{spaced}\nAlso\n{}", labelled("C", &reversed).replace("C ", "C")),
            format!("{spaced}\n{}\nTime: 2024-12-25 10:00:00", "-".repeat(16)),
            format!("{spaced}\\boxed{{\\text{{See the grid above}}}}"),
            format!("Row 1 is [1, 2, 3\n\nFinal:\n{spaced}"),
            format!("<solution>Start with the top row.</solution>\nFinal:\n{spaced}"),
            format!("No need to <think> long.\n{spaced}"),
            format!("<answer>{puzzle}</answer> no: <solution>{solution}</solution>"),
            format!(
                "{{\"puzzle\": \"{puzzle}\", \"solution\": \"{}\", \"final_answer\": \"{solution}\"}}",
                join(&reversed, "", "")
            ),
            // Chinese and Japanese.
            format!("答案如下：\n{}。", join(&cells, "，", "\n")),
            format!("最终答案：{solution}。"),
            format!("答えは次の通りです：{}。以上です。", join(&cells, "、", "\n")),
            format!("｜{}｜", join(&cells, "｜", "｜\n｜")),
            format!("解：［［{}］］", join(&cells, "，", "］，［")),
            named(&|n, row| format!("第{n}行：{}", row.join("，")), "\n"),
            named(&|n, row| format!("{n}行目：{}", row.join("\u{3000}")), "\n"),
            // A key for each row.
            format!("{{{}}}", keyed("row", ", ")),
            format!("```json\n{{\n  \"solution\": {{\n    {}\n  }}\n}}\n```", keyed("row_", ",\n    ")),
            format!("{{\"note\": \"Done: easy\", {}, \"valid\": true}}", keyed("Row ", ", ")),
            format!("<answer>{{{}}}</answer>", keyed("", ",")),
            format!("{{{}}}", named(&|n, row| format!("'r{n}': '{}'", row.concat()), ", ")),
            format!("{{{}}}", named(&|n, row| format!("\"row{n}\": \"{}\"", row.join(" ")), ", ")),
            // Tags and boxes that only repeat the instructions.
            format!("{spaced}That goes in <answer></answer>."),
            format!("{spaced}The format was <answer>...</answer>"),
            format!("It goes between <answer> and </answer>.\n{spaced}"),
            format!("<answer>{solution}</answer> as in <answer>[your answer here]</answer>"),
            format!("{spaced}I was to use `<answer>` tags, sorry."),
            format!("{spaced}I should put it in \\boxed{{}}."),
            format!("Is it solvable? \\boxed{{\\text{{Yes}}}}\n{spaced}"),
            format!("<thinking>{given}</thinking>\n{spaced}"),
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
    let keyed = |rows: &[Vec<String>]| -> String {
        (1..).zip(rows).map(|(number, row)| format!("\"row{number}\": [{}], ", row.join(", "))).collect()
    };
    let bare = spaced.trim_end();
    for damaged in [
        format!("{{{}\"ok\": true}}", keyed(&rows(SOLUTION, "")[..8])),
        format!("Final answer:\n{}", &spaced[..2 * 18 + 5]),
        format!("\\boxed{{{}}}", &SOLUTION[..30]),
        "<answer>\n".into(),
        spaced.lines().map(|row| format!("Row 1: {row}\n")).collect(),
        format!("{{{}\"ok\": true}}", keyed(&rows(SOLUTION, "")).replace("row5", "row15")),
        format!("{bare} 1 and that is all."),
        format!("{} and that is all.", &bare[..bare.len() - 2]),
    ] {
        let found = find_answer(&format!("First {SOLUTION}, but no:\n{damaged}"), Shape::CLASSIC);
        assert!(found.is_err(), "{damaged}");
    }
}

#[test]
fn a_board_in_the_reasoning_is_not_the_answer() {
    let spaced = grid(&rows(SOLUTION, ""), " ");
    let (no_board, in_tags) =
        ("the reply holds no 9x9 board", "the <answer> tags hold no board of the puzzle's size");
    let cases = [
        ("", "<answer>I give up</answer>", in_tags),
        ("", "<answer>No solution</answer> is what goes in <answer></answer>", in_tags),
        ("", "<answer>\n无解\n</answer>", in_tags),
        ("", "<answer>?</answer>", in_tags),
        ("", "<answer>The puzzle cannot be solved", in_tags),
        ("<answer>", "</answer> No, wait. <answer>impossible</answer>", in_tags),
        ("", "$\\boxed{\\text{No solution}}$", "the \\boxed{} holds no board of the puzzle's size"),
        ("<think>", "</think><answer>none</answer>", in_tags),
        ("<think>", "</think>I give up.", no_board),
        ("<thinking>", "</thinking>I give up.", no_board),
        ("<THINK>", "</THINK>I give up.", no_board),
        ("<think><answer>", "</answer> No, wait", no_board),
        ("", "<solution>I give up</solution>", "the <solution> tags hold no board of the puzzle's size"),
        ("<think>", "Wait, let me check the", no_board),
    ];
    for (before, after, why) in cases {
        let found = find_answer(&format!("{before}Perhaps\n{spaced}{after}"), Shape::CLASSIC);
        assert_eq!(found, Err(why.into()), "{after}");
    }
}

#[test]
fn two_different_answers_are_malformed_and_a_quoted_puzzle_is_no_answer() {
    let (puzzle, other) = (PUZZLE.parse().unwrap(), SOLUTION.replacen("53", "35", 1));
    let answer =
        |reply: String| sudoku_check_read::find_answer_to(&reply, &puzzle).map(|board| board.to_string());
    assert!(answer(format!("<answer>{SOLUTION}\nor\n{other}</answer>")).is_err());
    assert_eq!(answer(format!("<answer>{SOLUTION}\nthat is\n{SOLUTION}</answer>")).unwrap(), SOLUTION);
    assert_eq!(answer(format!("{SOLUTION}\nsolves\n{PUZZLE}")).unwrap(), SOLUTION);
}

#[test]
fn a_variant_of_another_size_is_no_answer() {
    assert!(find_answer(".Shape~4x4.Cage~3~R1C1~R1C2", Shape::CLASSIC).is_err());
}
