//! The LaTeX, HTML and Markdown around the boards of a reply.

/// The text with LaTeX and HTML turned into plain rows, and with each board that follows a label on its own line.
pub(super) fn without_markup(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let (mut rest, mut open_groups) = (text, 0_usize);
    while let Some(at) = rest.find(['\\', '&', '<', '}', ':', '`', '$']) {
        let (before, mark, after) = (&rest[..at], rest.as_bytes()[at], &rest[at + 1..]);
        plain.push_str(before);
        let name = &after[..after.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(after.len())];
        let (replacement, length) = match mark {
            // A line break may give its height, as in `\\[2pt]`.
            b'\\' if after.starts_with('\\') => ("\n", 1 + height_length(&after[1..])),
            b'\\' if name.ends_with("color") => {
                let colour = after[name.len()..].bytes().take(40).position(|byte| byte == b'}');
                let length = name.len() + colour.map_or(0, |end| end + 1);
                let has_group = after[length..].starts_with('{');
                open_groups += usize::from(has_group);
                ("", length + usize::from(has_group))
            }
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
            b'<' => {
                match after.bytes().take(if name == "td" { 200 } else { 24 }).position(|byte| byte == b'>') {
                    Some(end) if name == "td" || matches!(&after[..end], "/td" | "b" | "/b") => {
                        (" ", end + 1)
                    }
                    Some(end)
                        if after.starts_with(|symbol: char| {
                            matches!(symbol, '/' | '|') || symbol.is_alphabetic()
                        }) =>
                    {
                        ("\n", end + 1)
                    }
                    _ => ("<", 0),
                }
            }
            b'`' if after.starts_with("``") => ("\n", 2),
            b':' if ends_with_word(before) => ("\n", after.len() - after.trim_start_matches('*').len()),
            _ => (&rest[at..=at], 0),
        };
        plain.push_str(replacement);
        rest = &after[length..];
    }
    plain + rest
}

fn height_length(text: &str) -> usize {
    let end = text.bytes().take(10).position(|byte| byte == b']').filter(|_| text.starts_with('['));
    end.filter(|&end| ["pt", "mm", "em", "ex"].iter().any(|unit| text[..end].ends_with(unit)))
        .map_or(0, |end| end + 1)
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
