//! Finds the board that a model gives as its answer.

use sudoku_check::{Board, Shape};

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

/// The text with its boards as a file would hold them.
fn plain(text: &str, side: usize) -> String {
    let text = with_rows_listed(&text.chars().map(ascii_form).collect::<String>(), side);
    let lines: Vec<_> = text.lines().map(|line| without_row_name(line, side)).collect();
    // `####` marks the answer in the style of GSM8K.
    let text = without_markup(&lines.join("\n")).replace("#### ", "\n");
    let lines: Vec<_> = text.lines().map(|line| without_prose(without_listing(line, side), side)).collect();
    // A grid that is one row short may have begun at the end of the sentence above it.
    let is_row = |line: &&str| row_length(line, side).is_some();
    let with_first_row = |(at, line): (usize, &&str)| {
        let (sentence, end) =
            line.split_at(line.trim_end_matches(|symbol: char| !symbol.is_alphabetic()).len());
        let below = lines[at + 1..].iter().take(side).copied().take_while(is_row);
        let is_first =
            sentence.contains(' ') && end.starts_with(' ') && is_row(&end) && below.count() == side - 1;
        [sentence, if is_first { "\n" } else { "" }, end, "\n"].concat()
    };
    lines.iter().enumerate().map(with_first_row).collect()
}

/// The ASCII for the wide digits and punctuation of Chinese and Japanese.
fn ascii_form(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from_u32(symbol as u32 - 0xfee0).unwrap_or(symbol),
        '、' => ',',
        '。' | '\u{3000}' => ' ',
        '【' => '[',
        '】' => ']',
        _ => symbol,
    }
}

/// The text with each object that has a key for each row, as in `{"row1": [...], ...}`, turned into a list.
fn with_rows_listed(text: &str, side: usize) -> String {
    let listed = |piece: &str| {
        let (before, members) = piece.strip_suffix('}')?.rsplit_once('{')?;
        // Between two colons stand a value, a comma and the next key.
        let parts: Vec<_> = members.split(':').collect();
        let row = |at: usize| {
            let key = parts[at - 1].rsplit(',').next()?.trim().trim_matches(['"', '\'']);
            let (name, number) = key.split_at(key.find(|symbol: char| symbol.is_ascii_digit())?);
            let value = if at + 1 == parts.len() { parts[at] } else { parts[at].rsplit_once(',')?.0 };
            let is_row = is_one_of(name.trim_end_matches([' ', '_']), &["row", "r", ""]);
            (is_row && (!name.is_empty() || row_length(value, side).is_some()))
                .then_some((number.parse::<usize>().ok()?, value.trim()))
        };
        let mut rows: Vec<_> = (1..parts.len()).filter_map(row).collect();
        rows.sort_by_key(|&(number, _)| number);
        let values: Vec<_> = rows.into_iter().map(|(_, value)| value).collect();
        (2 * values.len() > side).then(|| format!("{before}[{}]", values.join(", ")))
    };
    text.split_inclusive('}').map(|piece| listed(piece).unwrap_or_else(|| piece.into())).collect()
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
    let is_other_unit = is_one_of(name, &["col", "column", "box", "block", "subgrid"])
        && text[name.len()..].trim_start().starts_with(|symbol: char| symbol.is_ascii_digit());
    match line.trim_start().split_once(' ') {
        _ if is_other_unit && !line.contains('|') => name,
        Some(("-" | "*" | "•", row)) if row_length(row, side).is_some() => row,
        _ => line,
    }
}

/// A full row without its name, such as `Row 1:`, `First row:` or `第1行:`.
fn without_row_name(line: &str, side: usize) -> &str {
    let is_name = |name: &str| {
        words(name).filter(|&word| word != "-").count() <= 2
            && (name.contains('行') || words(name).any(|word| is_one_of(word, &["row", "line"])))
    };
    match line.split_once(':') {
        Some((name, row)) if is_name(name) && row_length(row, side).is_some() => row.trim_start_matches('*'),
        _ => line,
    }
}

/// A full row without the full stop, remark or sentence after it.
fn without_prose(line: &str, side: usize) -> &str {
    let Some((row, rest)) = row_length(line, side).map(|length| line.split_at(length)) else { return line };
    let count = |wanted: fn(&char) -> bool| rest.chars().filter(wanted).count();
    // A list, or a string with its rows between `\n`, goes on past the row. Its parser knows where it ends.
    let goes_on = row.contains(['[', '(', '{', '"']) || rest.starts_with([']', '"']) || rest.contains("\\n");
    let is_prose =
        count(|symbol| symbol.is_alphabetic()) > 1 && count(char::is_ascii_digit) < side * side - 1;
    match !goes_on && (is_prose || matches!(rest.trim_end(), "." | "!")) {
        true => &line[..line.len() - rest.trim_start_matches([' ', '|']).len()],
        false => line,
    }
}

/// Where the last digit ends, if the text before its first letter is one full row.
fn row_length(text: &str, side: usize) -> Option<usize> {
    let start = text.split(char::is_alphabetic).next()?;
    let row = &start[..=start.rfind(|symbol: char| symbol.is_ascii_digit())?];
    let numbers = || row.split(|symbol: char| !symbol.is_ascii_digit()).filter(|number| !number.is_empty());
    let cells = if side <= 9 { numbers().map(str::len).sum() } else { numbers().count() };
    (cells == side).then_some(row.len())
}
