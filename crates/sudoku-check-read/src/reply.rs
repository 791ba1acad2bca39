//! Finds the board that a model gives as its answer.

use sudoku_check::{Board, Shape};

use crate::findings::Findings;
use crate::record::Found;
use crate::{Options, text};

/// The answer in a model's whole reply, or why there is none.
///
/// That is the board in the last `<answer>` or `<solution>` tags or `\boxed{}`, or else the last board of about
/// this size, as a line, a grid, a list, a Markdown table or a LaTeX array. If that board is damaged the result is
/// an error, not an earlier board such as the repeated puzzle. All up to the last `</think>` is ignored.
///
/// ```
/// use sudoku_check::Shape;
/// use sudoku_check_read::find_answer;
///
/// let reply = "The puzzle is 1..4..1..1..4..1, so:\n```\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n```\nDone!";
/// assert_eq!(find_answer(reply, Shape::for_side(4)?).unwrap().to_string(), "1234341221434321");
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
pub fn find_answer(reply: &str, shape: Shape) -> Result<Board, String> {
    let side = shape.side();
    let found = find(reply, shape, &mut Findings::new(Options::default()));
    found
        .unwrap_or_else(|| Err(format!("the reply holds no {side}x{side} board")))
        .map(|written| written.board)
}

pub(crate) fn find(reply: &str, shape: Shape, findings: &mut Findings) -> Option<Found> {
    let mut last_board = |text: &str| {
        // `####` marks the answer in the style of GSM8K.
        let plain = without_markup(text).replace("#### ", "\n");
        let lines: Vec<_> = plain.lines().map(|line| without_listing(line, shape.side())).collect();
        let record = text::quoted(&lines.join("\n"), Some(shape), findings).pop()?;
        Some(record.answer.unwrap_or(record.board))
    };
    let reply = reply.rsplit_once("</think>").map_or(reply, |(_, after)| after);
    // Only ASCII changes case, so positions carry over.
    let lower = reply.to_ascii_lowercase();
    for (open, close) in [("<answer>", "</answer>"), ("<solution>", "</solution>")] {
        let mut end = reply.len();
        while let Some(start) = lower[..end].rfind(open) {
            let inside = start + open.len();
            let closed = lower[inside..end].find(close).map(|length| &reply[inside..inside + length]);
            let tagged = closed.or((end == reply.len()).then(|| &reply[inside..])).unwrap_or_default();
            match last_board(tagged) {
                Some(found) => return Some(found),
                // Tags with no digit in them only repeat the instructions.
                None if closed.is_some_and(|text| text.contains(|symbol: char| symbol.is_ascii_digit())) => {
                    return Some(Err(format!("the {open} tags hold no board of the puzzle's size")));
                }
                None => end = start,
            }
        }
    }
    let boxes = reply.rsplit("\\boxed{").take(reply.matches("\\boxed{").count());
    boxes.map(up_to_closing_brace).find_map(&mut last_board).or_else(|| last_board(reply))
}

fn up_to_closing_brace(text: &str) -> &str {
    let mut depth = 1;
    let closes = |symbol| {
        depth += i64::from(symbol == '{') - i64::from(symbol == '}');
        depth == 0
    };
    text.split(closes).next().unwrap_or(text)
}

/// The text with LaTeX and HTML turned into plain rows, and with each board that follows a label on its own line.
fn without_markup(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let (mut rest, mut open_groups) = (text, 0_usize);
    while let Some(at) = rest.find(['\\', '&', '<', '}', ':', '`', '$']) {
        let (before, mark, after) = (&rest[..at], rest.as_bytes()[at], &rest[at + 1..]);
        plain.push_str(before);
        let name = &after[..after.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(after.len())];
        let (replacement, length) = match mark {
            b'\\' if after.starts_with('\\') => ("\n", 1),
            b'\\' if after.starts_with('"') || name.starts_with('n') && name != "newline" => ("\\", 0),
            b'\\' if name == "begin" || name == "end" => {
                ("", name.len() + groups_length(&after[name.len()..]))
            }
            b'\\' if !name.is_empty() && after[name.len()..].starts_with('{') => {
                open_groups += 1;
                ("", name.len() + 1)
            }
            b'\\' if after.starts_with(['[', ']', '(', ')', ',', ';']) => (" ", 1),
            b'\\' => ("", name.len()),
            b'}' if open_groups > 0 => {
                open_groups -= 1;
                ("", 0)
            }
            b'&' | b'$' => (" ", 0),
            b'<' => match after.bytes().take(24).position(|byte| byte == b'>') {
                Some(end) if matches!(&after[..end], "td" | "/td" | "b" | "/b") => (" ", end + 1),
                Some(end)
                    if after.starts_with(|symbol: char| {
                        matches!(symbol, '/' | '|') || symbol.is_alphabetic()
                    }) =>
                {
                    ("\n", end + 1)
                }
                _ => ("<", 0),
            },
            b'`' if after.starts_with("``") => ("\n", 2),
            b':' if ends_with_word(before) => ("\n", after.len() - after.trim_start_matches('*').len()),
            _ => (&rest[at..=at], 0),
        };
        plain.push_str(replacement);
        rest = &after[length..];
    }
    plain + rest
}

/// The length of the `{array}{|c|c|}` after a LaTeX `\begin`.
fn groups_length(text: &str) -> usize {
    let mut length = 0;
    while text[length..].starts_with('{')
        && let Some(end) = text[length..].bytes().take(80).position(|byte| byte == b'}')
    {
        length += end + 1;
    }
    length
}

/// Whether the text before a colon ends in a word, rather than in a row's label such as `Row 1` or `A`.
fn ends_with_word(text: &str) -> bool {
    text.trim_end_matches('*').chars().rev().take(2).filter(|symbol| symbol.is_alphabetic()).count() == 2
}

/// A line without its bullet if a full row follows, and without its cells if it lists a column or a box.
fn without_listing(line: &str, side: usize) -> &str {
    let text = line.trim_start_matches([' ', '-', '*']);
    let name = &text[..text.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(text.len())];
    let is_other_unit =
        ["col", "column", "box", "block", "subgrid"].iter().any(|unit| unit.eq_ignore_ascii_case(name))
            && text[name.len()..].trim_start().starts_with(|symbol: char| symbol.is_ascii_digit());
    let numbers = |row: &str| {
        row.split(|symbol: char| !symbol.is_ascii_digit()).filter(|number| !number.is_empty()).count()
    };
    match line.trim_start().split_once(' ') {
        _ if is_other_unit && !line.contains('|') => name,
        Some(("-" | "*", row)) if numbers(row) == side || row.trim().len() == side && numbers(row) == 1 => {
            row
        }
        _ => line,
    }
}
