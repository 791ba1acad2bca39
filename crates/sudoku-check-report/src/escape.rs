//! Keeps a user's text from acting on whatever shows it.

/// Whether a character drives a terminal, breaks a line, or changes the direction of the text around it.
pub(crate) fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each character that drives a terminal or reorders a line spelled out, as in `\u{202e}`.
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_active(character) { shown.extend(character.escape_unicode()) } else { shown.push(character) }
    }
    shown
}

/// The text for an element or a quoted attribute, in HTML or SVG.
pub fn markup(text: &str) -> String {
    inert(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
