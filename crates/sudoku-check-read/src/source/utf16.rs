//! UTF-16 as UTF-8. A general decoder would bring the tables of every other encoding, an eighth of the page's download.

use std::io::{self, BufRead, BufReader, Cursor, Read};

/// A stream of UTF-16, read as UTF-8. What is no character becomes U+FFFD.
pub(super) struct Utf16<R> {
    stream: BufReader<R>,
    unit: fn([u8; 2]) -> u16,
    /// The start of a character whose end has not arrived.
    waiting: Vec<u8>,
    decoded: Cursor<String>,
}

impl<R: Read> Utf16<R> {
    /// The stream starts with a byte order mark, which is dropped.
    pub fn new(mut stream: R, unit: fn([u8; 2]) -> u16) -> io::Result<Self> {
        stream.read_exact(&mut [0; 2])?;
        Ok(Self { stream: BufReader::new(stream), unit, waiting: Vec::new(), decoded: Cursor::default() })
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let arrived = self.stream.fill_buf()?;
            let count = arrived.len();
            self.waiting.extend_from_slice(arrived);
            self.stream.consume(count);
            if count == 0 {
                let is_cut = !std::mem::take(&mut self.waiting).is_empty();
                self.decoded = Cursor::new(if is_cut { "\u{fffd}" } else { "" }.into());
                break;
            }
            let mut units = Vec::from_iter(self.waiting.as_chunks().0.iter().copied().map(self.unit));
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.waiting.drain(..2 * units.len());
            self.decoded = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_may_arrive_in_two_pieces_or_be_cut_off() {
        let bytes = Vec::from_iter("\u{feff}1é𝟗.𝟗".encode_utf16().flat_map(u16::to_be_bytes));
        for (lost, expected) in [(0, "1é𝟗.𝟗"), (1, "1é𝟗.\u{fffd}"), (2, "1é𝟗.\u{fffd}")] {
            let bytes = &bytes[..bytes.len() - lost];
            for (first, second) in (0..bytes.len()).map(|at| bytes.split_at(at)) {
                let stream = Utf16::new(first.chain(second), u16::from_be_bytes).unwrap();
                assert_eq!(io::read_to_string(stream).unwrap(), expected);
            }
        }
    }
}
