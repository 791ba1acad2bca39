//! The formats that are not text, each behind a feature of its name.

#[cfg(feature = "npy")]
pub(crate) mod npy;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
#[cfg(feature = "xlsx")]
pub(crate) mod xlsx;

use std::fs::File;
use std::io::{self, Read};

use crate::problem::error::Error;
use crate::source::input::{Input, read_at};

/// The most that is held in memory of a file, or of one part of it.
const HELD: u64 = 256 << 20;

/// A file that is read out of order. A pipe or a compressed file has to be held in memory for that.
pub(crate) enum Store {
    File(File, u64),
    Memory(Vec<u8>),
}

impl Store {
    fn new(input: Input, what: &str) -> Result<Self, Error> {
        let stream = match input.into_file() {
            Ok(file) => return Ok(file.metadata().map(|metadata| Self::File(file, metadata.len()))?),
            Err(stream) => stream,
        };
        let mut bytes = Vec::new();
        match stream.take(HELD).read_to_end(&mut bytes)? as u64 {
            HELD => Err(Error::refused(format!(
                "{what} cannot be streamed, and this one is past the limit of 256 MiB for a pipe or a compressed \
                 file; save it as a plain file"
            ))),
            _ => Ok(Self::Memory(bytes)),
        }
    }

    fn len(&self) -> u64 {
        match self {
            Self::File(_, len) => *len,
            Self::Memory(bytes) => bytes.len() as u64,
        }
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        match self {
            _ if offset >= self.len() => Ok(0),
            Self::File(file, _) => read_at(file, buffer, offset),
            Self::Memory(bytes) => (&bytes[offset as usize..]).read(buffer),
        }
    }
}

/// A stream of a [`Store`]'s bytes from a position on.
pub(crate) struct Tail<S>(S, u64);

impl<S: std::ops::Deref<Target = Store>> Read for Tail<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read_at(buffer, self.1).inspect(|&count| self.1 += count as u64)
    }
}

/// Runs another crate's decoder, which may panic on a corrupt file.
#[cfg(any(feature = "parquet", feature = "xlsx"))]
fn guarded<T>(what: &str, decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(Error::damaged(what, "its decoder failed")))
}
