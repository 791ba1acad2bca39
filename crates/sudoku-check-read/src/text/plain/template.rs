//! JSON Lines whose records differ from the first only in their boards, numbers and short labels.

use crate::cells::is_blank_mark;
use crate::names::{Meaning, Role, Rule};

/// The keys of a record's puzzle and of its answer.
pub(crate) type Keys = (String, Option<String>);

#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub keys: Keys,
    /// Each value that may vary, after the text that must not.
    parts: Vec<(String, Slot)>,
    end: String,
}

#[derive(Clone, Copy, Debug)]
enum Slot {
    Puzzle,
    Answer,
    Number,
    Label,
}

impl Template {
    /// The template of a flat object that was read as one record with these keys.
    pub fn of(line: &str, keys: Keys) -> Option<Self> {
        let is_named =
            Role::of(&keys.0) == Role::Puzzle && keys.1.iter().all(|key| Role::of(key) == Role::Answer);
        let is_flat = line.starts_with("{\"") && !line[1..].contains(['{', '[', '(', '\\', '\'', '#']);
        let (mut parts, mut done, mut at) = (Vec::new(), 0, 0);
        while let Some((key, rest)) = line[at..].split_once('"').and_then(|(_, rest)| rest.split_once('"')) {
            let value = rest.trim_start().strip_prefix(':')?.trim_start();
            let is_string = value.starts_with('"');
            let start = line.len() - value.len() + usize::from(is_string);
            let end = start + if is_string { line[start..].find('"') } else { value.find([',', ' ', '}']) }?;
            let meaning = Meaning::of(key);
            let slot = match () {
                () if key == keys.0 => Some(Slot::Puzzle),
                () if Some(key) == keys.1.as_deref() => Some(Slot::Answer),
                () if meaning.rule != Rule::None || key.to_lowercase().starts_with("box") => None,
                () if is_string => (meaning.role == Role::Unknown).then_some(Slot::Label),
                () => (number_length(value.as_bytes()) == Some(end - start)).then_some(Slot::Number),
            };
            if let Some(slot) = slot {
                parts.push((line[std::mem::replace(&mut done, end)..start].into(), slot));
            }
            at = end + usize::from(is_string);
        }
        (is_named && is_flat).then(|| Self { keys, parts, end: line[done..].into() })
    }

    /// The offsets of a line's puzzle, of its answer and of the next line.
    #[inline(always)]
    pub fn fields(
        &self,
        bytes: &[u8],
        mut at: usize,
        cells: usize,
        is_board: impl Fn(&[u8]) -> bool,
    ) -> Option<(usize, Option<usize>, usize)> {
        let (mut puzzle, mut answer) = (None, None);
        for (text, slot) in &self.parts {
            let value = bytes[at..].strip_prefix(text.as_bytes())?;
            at += text.len();
            at += match slot {
                Slot::Number => number_length(value)?,
                Slot::Label => label_length(value, cells)?,
                Slot::Puzzle | Slot::Answer => {
                    let place = if matches!(slot, Slot::Puzzle) { &mut puzzle } else { &mut answer };
                    (place.replace(at).is_none() && is_board(value.get(..cells)?)).then_some(cells)?
                }
            };
        }
        let rest = bytes[at..].strip_prefix(self.end.as_bytes())?;
        let rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
        Some((puzzle?, answer, bytes.len() - rest.len()))
    }
}

/// The length of a number that is too short for a board, or that has a fraction.
fn number_length(bytes: &[u8]) -> Option<usize> {
    let digits = |from: usize| bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let whole = sign + Some(digits(sign)).filter(|count| (1..11).contains(count))?;
    match bytes.get(whole) {
        Some(b'.') => Some(whole + 1 + digits(whole + 1)).filter(|&length| length < 30),
        _ => Some(whole),
    }
}

/// The length of a string with too few digits and blank marks for any board, and nothing that is refused.
fn label_length(bytes: &[u8], cells: usize) -> Option<usize> {
    let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || b" _-./:".contains(byte);
    let label = &bytes[..bytes.iter().take(64).take_while(is_plain).count()];
    let is_cell = |byte: &&u8| byte.is_ascii_digit() || **byte == b'e' || is_blank_mark(char::from(**byte));
    let is_link = label.windows(4).any(|start| start == b"N4Ig");
    (label.iter().filter(is_cell).count() < 12.min(cells / 2) && !is_link).then_some(label.len())
}
