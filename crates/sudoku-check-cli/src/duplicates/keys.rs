//! The key of each record: bytes that are equal exactly for duplicates.

use std::ops::Range;

use sudoku_check::Shape;
use sudoku_check_read::Chunk;
use sudoku_check_report::{Comparison, Form};

use super::Position;
use super::packing::{Packing, pack_classic};

/// The keys of a chunk's records. A malformed record has none.
pub struct Keys {
    records: Vec<Keyed>,
    bytes: Vec<u8>,
}

struct Keyed {
    index: usize,
    position: Position,
    key: Key<(Shape, Range<usize>, usize), String>,
}

/// What a record is looked up by.
pub(super) enum Key<Packed, Text> {
    /// A classic board. In [`Keys`] that is its shape, the original's bytes and the end of the key after them.
    Packed(Packed),
    /// See [`Form::WithRules`].
    WithRules(Text),
    /// Why there is no key.
    Missing(Text),
}

/// What is to be remembered of a board, if it is the first of its class.
pub(super) struct Entry<'a> {
    pub shape: Shape,
    pub key: &'a [u8],
    pub original: &'a [u8],
}

impl Keys {
    /// `keeps_originals` is for a first board that may have to be drawn, as its key does not tell what it was.
    pub fn of(chunk: &Chunk, comparison: &Comparison, keeps_originals: bool) -> Self {
        let (batch, mut packing) = (chunk.boards(), Packing::new(Shape::CLASSIC));
        let mut records = Vec::with_capacity(chunk.len());
        let mut bytes = Vec::with_capacity((chunk.len() + 1) * packing.len);
        let mut values = [0; 81];
        for index in 0..chunk.len() {
            let Some((number, line, _)) = chunk.position(index) else { continue };
            let (position, start) = (Position { index: number, line }, bytes.len());
            if let Some(form) = comparison.classic_form(&batch, index) {
                if keeps_originals && batch.decode(index, &mut values) {
                    pack_classic(&values, &mut bytes);
                }
                let original = start..bytes.len();
                pack_classic(&form, &mut bytes);
                records.push(Keyed {
                    index,
                    position,
                    key: Key::Packed((Shape::CLASSIC, original, bytes.len())),
                });
                continue;
            }
            let record;
            let (board, unchecked) = match batch.board(index) {
                Ok(board) => (board, &[][..]),
                Err(_) => {
                    record = chunk.record(index);
                    let Some((Ok(board), unchecked)) = record.as_ref().map(|it| (it.board(), it.unchecked()))
                    else {
                        continue;
                    };
                    (board.clone(), unchecked)
                }
            };
            if packing.shape != board.shape() {
                packing = Packing::new(board.shape());
            }
            if keeps_originals && board.is_classic() {
                packing.pack(&board, &mut bytes);
            }
            let key = match comparison.form(board, unchecked) {
                Ok(Some(Form::Classic(form))) => {
                    let original = start..bytes.len();
                    packing.pack(&form, &mut bytes);
                    Key::Packed((packing.shape, original, bytes.len()))
                }
                Ok(Some(Form::WithRules(text))) => Key::WithRules(text),
                Ok(None) => continue,
                Err(why) => Key::Missing(why),
            };
            records.push(Keyed { index, position, key });
        }
        Self { records, bytes }
    }

    /// Each record's index in the chunk, its position, and its key.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Position, Key<Entry<'_>, &str>)> {
        self.records.iter().map(|record| {
            let key = match &record.key {
                Key::Packed((shape, original, end)) => Key::Packed(Entry {
                    shape: *shape,
                    key: &self.bytes[original.end..*end],
                    original: &self.bytes[original.clone()],
                }),
                Key::WithRules(text) => Key::WithRules(text.as_str()),
                Key::Missing(why) => Key::Missing(why.as_str()),
            };
            (record.index, record.position, key)
        })
    }
}
