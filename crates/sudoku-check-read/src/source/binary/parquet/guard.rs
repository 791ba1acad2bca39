//! Checks the sizes that a Parquet file claims before its decoder allocates them.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use super::ahead::Ahead;
use crate::source::binary::{HELD, Store, Tail};
use crate::source::input::Progress;

/// The most values in a page, and in a batch of rows.
const VALUES: u64 = 1 << 25;

/// How the message of a limit starts, which tells it from damage when the decoder hands it back.
pub(super) const PAST_LIMIT: &str = "a page of this Parquet file is past the limit";

fn too_large() -> ParquetError {
    ParquetError::General(PAST_LIMIT.into())
}

/// The file, as the decoder reads it.
pub(super) struct Guarded {
    pub store: Arc<Store>,
    pub progress: Progress,
}

impl Length for Guarded {
    fn len(&self) -> u64 {
        self.store.len()
    }
}

impl ChunkReader for Guarded {
    type T = BufReader<Header>;

    /// The decoder streams only the file's last eight bytes and the headers of pages.
    fn get_read(&self, start: u64) -> Result<Self::T> {
        let is_checked = start.saturating_add(8) == self.len();
        Ok(BufReader::with_capacity(512, Header { bytes: Tail(self.store.clone(), start), is_checked }))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        if length as u64 > self.len().saturating_sub(start) {
            return Err(ParquetError::General("a part is larger than the file".into()));
        } else if length as u64 > HELD {
            return Err(too_large());
        }
        let mut bytes = vec![0; length];
        Tail(&*self.store, start).read_exact(&mut bytes)?;
        self.progress.add(length);
        Ok(bytes.into())
    }
}

/// A page's header, checked when it is first read: the decoder also opens streams that it never reads.
pub(super) struct Header {
    bytes: Tail<Arc<Store>>,
    is_checked: bool,
}

impl Read for Header {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        if std::mem::replace(&mut self.is_checked, true) {
            return Ok(count);
        }
        // Thrift fields 1 and 2: the page's type, and its unpacked size with the sign in the lowest bit.
        match &buffer[..count] {
            [0x15, _, 0x15, size @ ..] if varint(&mut &*size).is_some_and(|size| size / 2 <= HELD) => {
                Ok(count)
            }
            [0x15, _, 0x15, ..] => Err(io::Error::other(too_large())),
            _ => Err(io::Error::other("bad page header")),
        }
    }
}

/// The pages of one column.
pub(super) struct Pages {
    pub pages: Arc<Ahead>,
    /// Whether a row ends with the last page.
    pub ends_row: bool,
    /// How many kinds of level, repetition and definition, stand before the values of a page.
    pub level_kinds: usize,
    /// The values in the pages that were read for this batch of rows.
    pub values: Arc<AtomicU64>,
}

impl Pages {
    /// The number of values for which the decoder will make room.
    fn claimed(&self, page: &Page) -> Option<u64> {
        let (mut data, count) = (&page.buffer()[..], u64::from(page.num_values()));
        match page {
            Page::DictionaryPage { .. } => return (count <= data.len() as u64).then_some(count),
            _ if !matches!(
                page.encoding(),
                Encoding::DELTA_BYTE_ARRAY | Encoding::DELTA_LENGTH_BYTE_ARRAY
            ) =>
            {
                return Some(count);
            }
            Page::DataPage { .. } => {
                for _ in 0..self.level_kinds {
                    let (length, rest) = data.split_first_chunk()?;
                    data = rest.get(u32::from_le_bytes(*length) as usize..)?;
                }
            }
            Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, .. } => {
                data = data.get(*def_levels_byte_len as usize..)?.get(*rep_levels_byte_len as usize..)?;
            }
        }
        // Delta-coded lengths state their own number, after the size of a block and its number of parts.
        let lengths = std::iter::from_fn(|| varint(&mut data)).nth(2).unwrap_or(0);
        (lengths <= count).then_some(count)
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let (Some(page), ends_row) = self.pages.take()? else { return Ok(None) };
        self.ends_row = ends_row;
        let cost = self.claimed(&page).map(|count| count.max(page.buffer().len() as u64 * VALUES / HELD));
        match cost {
            Some(cost) if cost + self.values.fetch_add(cost, Relaxed) <= VALUES => Ok(Some(page)),
            Some(_) => Err(too_large()),
            None => Err(ParquetError::General("a page claims more values than it holds".into())),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        Err(ParquetError::NYI("rows are never skipped".into()))
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.peek_next_page().map(drop)
    }

    fn at_record_boundary(&mut self) -> Result<bool> {
        Ok(self.ends_row)
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

/// Takes a number of seven bits a byte off the front.
fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let (number, rest) = bytes.split_at(bytes.iter().take(9).position(|&byte| byte < 0x80)? + 1);
    *bytes = rest;
    Some(number.iter().rfold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)))
}
