//! Writes JSON.
//!
//! A run may print millions of records, at several for each microsecond of checking, so this appends bytes and
//! nothing more. Strings escape every character that could act on a terminal or reorder a line, such as U+009B and
//! U+202E, which JSON allows as they are.
//!
//! ```
//! use sudoku_check_report::json::Object;
//!
//! let mut out = Vec::new();
//! Object::write(&mut out, |object| {
//!     object.put("name", "a\u{202e}b").put("sizes", [4_u8, 9].as_slice()).put_some("line", None::<u64>);
//! });
//! assert_eq!(out, br#"{"name":"a\u202eb","sizes":[4,9]}"#);
//! ```

mod lines;
mod puzzle;
mod reason;
mod record;
mod rules;
mod summary;

use std::ops::Range;

pub use lines::Lines;
pub use puzzle::{line_of, one_line};
pub(crate) use puzzle::{put_puzzle, sorted_line};
use sudoku_check::{Board, Cell};

use crate::escape::is_active;

/// What can be written as JSON.
pub trait Value {
    /// Appends the value, in UTF-8.
    fn write(&self, out: &mut Vec<u8>);
}

/// An object that is being written. Its keys are the program's own, and are not escaped.
pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    slots: Option<&'a mut Slots>,
}

/// A value that a template of [`Lines`] must find again.
#[derive(Clone, Copy)]
enum Slot {
    Index,
    Line,
    Id,
    Pass,
    Board,
    /// A list of boards.
    Boards,
}

/// The slots that have been written, each with the bytes of its value.
type Slots = Vec<(Slot, Range<usize>)>;

impl Object<'_> {
    /// Appends an object with the keys that `fill` puts in it.
    #[inline]
    pub fn write(out: &mut Vec<u8>, fill: impl FnOnce(&mut Object<'_>)) {
        Object { out, slots: None }.fill(fill);
    }

    #[inline]
    fn fill(&mut self, fill: impl FnOnce(&mut Object<'_>)) {
        self.out.push(b'{');
        fill(self);
        close(self.out, b'}');
    }

    /// The same as a string.
    pub fn string(fill: impl FnOnce(&mut Object<'_>)) -> String {
        let mut out = Vec::new();
        Self::write(&mut out, fill);
        String::from_utf8(out).unwrap_or_default()
    }

    /// Adds a key.
    #[inline(always)]
    pub fn put(&mut self, key: &str, value: impl Value) -> &mut Self {
        self.key(key);
        value.write(self.out);
        self.out.push(b',');
        self
    }

    /// Adds a key, if it has a value.
    #[inline(always)]
    pub fn put_some(&mut self, key: &str, value: Option<impl Value>) -> &mut Self {
        match value {
            Some(value) => self.put(key, value),
            None => self,
        }
    }

    /// The same, noting where the value stands if that is wanted.
    #[inline(always)]
    fn put_slot(&mut self, key: &str, value: Option<impl Value>, slot: Slot) -> &mut Self {
        if let Some(value) = value {
            self.key(key);
            let start = self.out.len();
            value.write(self.out);
            self.slots.iter_mut().for_each(|slots| slots.push((slot, start..self.out.len())));
            self.out.push(b',');
        }
        self
    }

    /// Adds a key, if its list has any item.
    #[inline(always)]
    pub fn put_any(&mut self, key: &str, items: &[impl Value]) -> &mut Self {
        self.put_some(key, Some(items).filter(|items| !items.is_empty()))
    }

    /// Adds a key that holds another object.
    pub fn put_object(&mut self, key: &str, fill: impl FnOnce(&mut Object<'_>)) -> &mut Self {
        self.key(key);
        self.fill(fill);
        self.out.push(b',');
        self
    }

    #[inline(always)]
    fn key(&mut self, key: &str) {
        self.out.push(b'"');
        self.out.extend_from_slice(key.as_bytes());
        self.out.extend_from_slice(b"\":");
    }
}

/// Each item is followed by a comma, so the bracket takes the place of the last one.
#[inline]
fn close(out: &mut Vec<u8>, bracket: u8) {
    match out.last_mut() {
        Some(last @ b',') => *last = bracket,
        _ => out.push(bracket),
    }
}

impl<T: Value + ?Sized> Value for &T {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        T::write(self, out);
    }
}

impl<T: Value> Value for [T] {
    fn write(&self, out: &mut Vec<u8>) {
        write_list(self, out, T::write);
    }
}

#[inline]
fn write_list<T>(items: &[T], out: &mut Vec<u8>, write: impl Fn(&T, &mut Vec<u8>)) {
    out.push(b'[');
    for item in items {
        write(item, out);
        out.push(b',');
    }
    close(out, b']');
}

/// A value that a function writes.
struct Written<F: Fn(&mut Vec<u8>)>(F);

impl<F: Fn(&mut Vec<u8>)> Value for Written<F> {
    fn write(&self, out: &mut Vec<u8>) {
        self.0(out);
    }
}

impl Value for bool {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        if *self { out.extend_from_slice(b"true") } else { out.extend_from_slice(b"false") }
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            #[inline]
            fn write(&self, out: &mut Vec<u8>) {
                match *self {
                    // Most numbers are digits, rows and columns.
                    0..=9 => out.push(b'0' + *self as u8),
                    _ => out.extend_from_slice(itoa::Buffer::new().format(*self).as_bytes()),
                }
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, usize, i32, i64);

impl Value for str {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        let is_plain = |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\';
        out.push(b'"');
        if self.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            out.extend_from_slice(self.as_bytes());
        } else {
            write_escaped(self, out);
        }
        out.push(b'"');
    }
}

fn write_escaped(text: &str, out: &mut Vec<u8>) {
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend([b'\\', character as u8]),
            '\n' => out.extend(b"\\n"),
            _ if is_active(character) => out.extend(format!("\\u{:04x}", u32::from(character)).bytes()),
            _ => out.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}

impl Value for String {
    fn write(&self, out: &mut Vec<u8>) {
        self.as_str().write(out);
    }
}

/// As it displays: `"r1c3"`.
impl Value for Cell {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        match (self.row(), self.column()) {
            (row @ ..9, column @ ..9) => {
                out.extend_from_slice(&[b'"', b'r', b'1' + row as u8, b'c', b'1' + column as u8, b'"']);
            }
            _ => self.to_string().write(out),
        }
    }
}

/// Its cells, as it displays.
impl Value for Board {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        out.push(b'"');
        if self.is_classic() || self.grid().is_usual() {
            out.extend(self.values().iter().map(|&value| symbol_of(value)));
        } else {
            out.extend(self.to_string().bytes());
        }
        out.push(b'"');
    }
}

/// Arithmetic in place of a table or a branch lets a loop over cells vectorise.
#[inline(always)]
fn symbol_of(value: u8) -> u8 {
    value.wrapping_add(b'0' - 2 * u8::from(value == 0) + 7 * u8::from(value > 9))
}
