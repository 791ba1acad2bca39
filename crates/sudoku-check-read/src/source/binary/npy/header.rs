//! The header of a `.npy` file, and the values of its types.

use crate::cells::Token;
use crate::problem::error::Error;
use crate::problem::excerpt;

pub(super) struct Header {
    /// Where the values start.
    pub length: usize,
    pub kind: Kind,
    pub is_fortran_order: bool,
    pub dimensions: Vec<u64>,
}

/// How one value is stored.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    /// NumPy's letter: `i`, `u` or `f` for numbers, `S` or `U` for a character.
    pub letter: u8,
    pub size: usize,
    /// The cells in one value: more than one in a string that is a row or a board.
    pub cells: usize,
    is_big_endian: bool,
}

impl Header {
    pub fn parse(head: &[u8]) -> Result<Self, Error> {
        let damaged = || Error::damaged(".npy file", "its header is unreadable");
        let (start, length) = match *head.strip_prefix(b"\x93NUMPY").ok_or_else(damaged)? {
            [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
            [2 | 3, _, a, b, 0, 0, ..] => (12, usize::from(u16::from_le_bytes([a, b]))),
            _ => return Err(damaged()),
        };
        let text =
            String::from_utf8_lossy(head.get(start..start + length).ok_or_else(damaged)?).replace('"', "'");
        let value = |key: &str| Some(text.split_once(key)?.1.split_once(':')?.1.trim_start());
        let shape = value("'shape'")
            .and_then(|shape| shape.strip_prefix('(')?.split_once(')'))
            .ok_or_else(damaged)?
            .0;
        let sizes =
            shape.split(',').map(|size| size.trim().trim_end_matches('L')).filter(|size| !size.is_empty());
        let mut dimensions = sizes.map(str::parse).collect::<Result<Vec<u64>, _>>().map_err(|_| damaged())?;
        let is_fortran_order = value("'fortran_order'").ok_or_else(damaged)?.starts_with("True");
        let description = value("'descr'").ok_or_else(damaged)?;
        let name =
            description.strip_prefix('\'').and_then(|name| name.split('\'').next()).unwrap_or(description);
        let is_big_endian = name.starts_with('>');
        let count = name.get(2..).and_then(|count| count.parse::<u16>().ok());
        let mut cells = 1;
        let (letter, size) = match (name.as_bytes().get(1), count) {
            (Some(&letter @ (b'i' | b'u')), Some(size @ (1 | 2 | 4 | 8)))
            | (Some(&letter @ b'f'), Some(size @ (2 | 4 | 8))) => (letter, size),
            // The dtype's width only bounds a string, so the first ones show whether they are cells, rows or boards.
            (Some(&letter @ (b'S' | b'U')), Some(count @ 1..=1024)) => {
                let size = count * if letter == b'U' { 4 } else { 1 };
                let strings = head[start + length..].chunks_exact(size.into()).take(crate::SAMPLE);
                let lengths = strings.map(|string| string.iter().filter(|&&byte| byte != 0).count());
                cells =
                    crate::majority(lengths).filter(|&length| length > 3 && !is_fortran_order).unwrap_or(1);
                dimensions.extend((cells > 1).then_some(cells as u64));
                (letter, size)
            }
            (Some(b'O'), _) => {
                return Err(Error::refused(
                    "this array holds pickled objects, which cannot be read without running their code; \
                     save it with an integer dtype",
                ));
            }
            _ => {
                let name = excerpt(name);
                return Err(Error::refused(format!(
                    "the dtype {name} holds no cells; save it with an integer dtype"
                )));
            }
        };
        let kind = Kind { letter, size: size.into(), cells, is_big_endian };
        Ok(Self { length: start + length, kind, is_fortran_order, dimensions })
    }
}

impl Kind {
    pub fn is_character(self) -> bool {
        self.letter.is_ascii_uppercase()
    }

    /// The cells in a run of values.
    pub fn cells(self, bytes: &[u8], cells: &mut Vec<Token>) {
        cells.clear();
        let unit = if self.letter == b'U' { 4 } else { 1 };
        match self.size {
            size if self.is_character() && size > unit => {
                for string in bytes.chunks_exact(size) {
                    let text: String =
                        string.iter().filter(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect();
                    match text.chars().count() {
                        count if count == self.cells && count > 1 => {
                            cells.extend(text.chars().map(Token::from_char))
                        }
                        _ if self.cells == 1 => cells.push(Token::parse(&text)),
                        _ => cells.extend(std::iter::repeat_n(Token::Word, self.cells)),
                    }
                }
            }
            1 => self.extend::<1>(bytes, cells),
            2 => self.extend::<2>(bytes, cells),
            4 => self.extend::<4>(bytes, cells),
            _ => self.extend::<8>(bytes, cells),
        }
    }

    fn extend<const SIZE: usize>(self, bytes: &[u8], cells: &mut Vec<Token>) {
        let bits = bytes.as_chunks::<SIZE>().0.iter().map(|value| {
            let mut bits = [0; 8];
            bits[..SIZE].copy_from_slice(value);
            if self.is_big_endian {
                u64::from_be_bytes(bits) >> (64 - 8 * SIZE)
            } else {
                u64::from_le_bytes(bits)
            }
        });
        let unused = 64 - 8 * SIZE;
        match self.letter {
            b'i' => cells.extend(bits.map(|bits| Token::from_integer((bits << unused) as i64 >> unused))),
            b'u' => cells.extend(bits.map(|bits| bits.try_into().map_or(Token::Word, Token::from_integer))),
            b'f' => cells.extend(bits.map(|bits| Token::from_float(float::<SIZE>(bits)))),
            _ => cells
                .extend(bits.map(|bits| char::from_u32(bits as u32).map_or(Token::Word, Token::from_char))),
        }
    }
}

fn float<const SIZE: usize>(bits: u64) -> f64 {
    let (sign, exponent, fraction) = (bits >> 15, (bits >> 10 & 31) as i32, (bits & 1023) as f64 / 1024.0);
    match (SIZE, exponent) {
        (8, _) => f64::from_bits(bits),
        (4, _) => f32::from_bits(bits as u32).into(),
        (_, 31) if fraction > 0.0 => f64::NAN,
        (_, 0) => fraction / 16384.0,
        _ => (1.0 + fraction) * 2_f64.powi(exponent - 15) * if sign == 0 { 1.0 } else { -1.0 },
    }
}
