//! The other crates' messages, in Python's terms.

use sudoku_check::{Shape, Tokens};

/// What stands for each flag in Python. Where only `read` has the keyword, the text says so.
const KEYWORDS: [(&str, &str); 6] = [
    ("--tokens", "tokens="),
    ("--box", "box="),
    ("--symbols", "read(symbols=...)"),
    ("--puzzle-column", "read(puzzle_column=...)"),
    ("--answer-column", "read(answer_column=...)"),
    ("--answers", "score_many"),
];

/// The message with a keyword for each of the command's flags: `--tokens hrm` becomes `tokens="hrm"`.
pub fn with_keywords(message: impl ToString) -> String {
    let mut message = message.to_string();
    for (flag, keyword) in KEYWORDS {
        let mut done = 0;
        while let Some(start) = message[done..].find(flag).map(|at| done + at) {
            let after = message[start + flag.len()..].strip_prefix(' ').unwrap_or_default();
            let value = after.split([' ', ',', ';', '\n']).next().unwrap_or_default();
            let (length, text) = if value.parse::<Tokens>().is_ok() || value.parse::<Shape>().is_ok() {
                (flag.len() + 1 + value.len(), format!("{keyword}\"{value}\""))
            } else {
                (flag.len(), keyword.into())
            };
            message.replace_range(start..start + length, &text);
            done = start + text.len();
        }
    }
    message
}
