//! Finds the board that a model gives as its answer.

mod markup;
mod rows;

use sudoku_check::{Board, Shape};

use self::markup::without_markup;
use self::rows::plain;
use crate::findings::Findings;
use crate::record::Found;
use crate::{Options, text};

/// The answer in a model's whole reply, or why there is none.
///
/// That is the board in the last `<answer>` or `<solution>` tags or `\boxed{}`, or else the last board of about
/// this size, as a line, a grid, a list, a Markdown table or a LaTeX array. If that board is damaged the result is
/// an error, not an earlier board such as the repeated puzzle. So it is if the tags hold words such as "I give up".
/// All up to the last `</think>` is ignored.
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
        let record = text::quoted(&plain(text, shape.side()), Some(shape), findings).pop()?;
        Some(record.answer.unwrap_or(record.board))
    };
    let after_thoughts = |text, end| str::rsplit_once(text, end).map_or(text, |(_, after)| after);
    let reply = ["</think>", "</thinking>"].into_iter().fold(reply, after_thoughts);
    // Only ASCII changes case, so positions carry over.
    let lower = reply.to_ascii_lowercase();
    for (open, close) in [("<answer>", "</answer>"), ("<solution>", "</solution>")] {
        let mut end = reply.len();
        while let Some(start) = lower[..end].rfind(open) {
            let inside = start + open.len();
            let closed = lower[inside..end].find(close).map(|length| &reply[inside..inside + length]);
            // A reply that was stopped at the closing tag lacks it.
            let tagged = closed.or((end == reply.len()).then(|| &reply[inside..])).unwrap_or_default();
            if let Some(found) = last_board(tagged) {
                return Some(found);
            } else if !(is_placeholder(tagged) || closed.is_none() && follows_mention(tagged)) {
                return Some(Err(format!("the {open} tags hold no board of the puzzle's size")));
            }
            end = start;
        }
    }
    // Thoughts that never end were cut off before the answer.
    let reply =
        ["<think>", "<thinking>"].iter().fold(reply, |text, start| text.split(start).next().unwrap_or(text));
    for after in reply.rsplit("\\boxed{").take(reply.matches("\\boxed{").count()) {
        let boxed = up_to_closing_brace(after);
        if let Some(found) = last_board(boxed) {
            return Some(found);
        }
        // A box around a digit is a step on the way. One around words is the answer, unless a board follows.
        let words = without_markup(boxed);
        if !words.contains(|symbol: char| symbol.is_ascii_digit()) && !is_placeholder(&words) {
            let rest = &reply[after.as_ptr().addr() - reply.as_ptr().addr()..];
            return last_board(rest)
                .or(Some(Err("the \\boxed{} holds no board of the puzzle's size".into())));
        }
    }
    last_board(reply)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ".…,[]{}()<>_*`'\"".contains(symbol);
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether the text in tags only repeats the instructions, as `...` and `your answer here` do.
fn is_placeholder(text: &str) -> bool {
    let known = ["and", "answer", "board", "final", "goes", "grid", "here", "my", "solution", "the", "your"];
    words(text).all(|word| is_one_of(word, &known))
}

/// Whether the text after an opening tag shows that the tag is only spoken of.
fn follows_mention(text: &str) -> bool {
    words(text).next().is_some_and(|word| is_one_of(word, &["tag", "tags", "block", "format", "section"]))
}

fn up_to_closing_brace(text: &str) -> &str {
    let mut depth = 1;
    let closes = |symbol| {
        depth += i64::from(symbol == '{') - i64::from(symbol == '}');
        depth == 0
    };
    text.split(closes).next().unwrap_or(text)
}
