//! One board a line.

use std::sync::Mutex;

use sudoku_check::Board;

use crate::findings::Findings;
use crate::input::{Blocks, Input};
use crate::reader::{Source, lock};
use crate::{Chunk, Error, ErrorKind, Options, Reader, Record};

#[derive(Debug, Default)]
pub(crate) struct Proof;

pub(crate) struct TextSource(Blocks, Mutex<(Vec<u8>, Findings)>);

impl TextSource {
    pub fn new(input: Input, options: Options) -> Result<Self, Error> {
        let size = input.block_size;
        Ok(Self(input.into_blocks(0, size), Mutex::new((Vec::new(), Findings::new(options)))))
    }
}

impl Source for TextSource {
    fn load(&self, chunk: &mut Chunk) -> u64 {
        self.0.load(chunk)
    }

    fn finish(&self, chunk: &mut Chunk) {
        let (carry, findings) = &mut *lock(&self.1);
        carry.extend_from_slice(&chunk.bytes);
        let end =
            if chunk.is_last { carry.len() } else { memchr::memrchr(b'\n', carry).map_or(0, |at| at + 1) };
        for line in String::from_utf8_lossy(&carry[..end]).lines() {
            findings.line = Some(findings.line.unwrap_or(0) + 1);
            let mut fields = line.split([' ', ',', '\t']).filter(|field| field.len() > 14);
            let shape = findings.options.shape;
            let parse = |field: &str| {
                let board = field.parse::<Board>();
                let board = board.and_then(|board| board.clone().with_shape(shape.unwrap_or(board.shape())));
                board.map(Into::into).map_err(|error| error.to_string())
            };
            match fields.next().filter(|_| !line.starts_with('#')) {
                Some(field) => {
                    let record =
                        Record::new(findings.line, parse(field)).with_answer(fields.next().map(parse));
                    findings.records.push(record);
                }
                None => findings.skipped_lines += 1,
            }
        }
        carry.drain(..end);
        chunk.take(findings);
    }
}

pub(crate) fn no_board() -> Error {
    Error::new(ErrorKind::NoBoard, "no board found")
}

/// Every record of a text in any of the text formats.
pub fn read_text(text: &str, options: &Options) -> Result<Vec<Record>, Error> {
    Reader::new(std::io::Cursor::new(text.to_owned()), options)?.records().collect()
}
