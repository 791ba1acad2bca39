//! The bytes of a file or stream: unpacked and cut into numbered blocks.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::problem::error::{Error, ErrorKind};
use crate::source::chunk::Chunk;
use crate::source::turns::lock;
use crate::source::utf16::Utf16;

/// How much of a file is first looked at. It holds the opening of any value that is too long to be one piece.
const HEAD: usize = 128 << 10;

/// A block stays in a core's second-level cache from the read to the check.
///
/// It is no whole number of pages. AMD's Zen 3 copies five times as slowly to an address that lies 1 to 31 bytes
/// further into its page than the source does, and a large allocation starts 16 bytes into one. With whole pages every
/// block would be such a copy, and this way one in 256 is.
const BLOCK: usize = (256 << 10) - 16;

type Stream = Box<dyn Read + Send>;

/// An open file, with any compression and UTF-16 undone.
pub(crate) struct Input {
    /// The first bytes.
    pub head: Vec<u8>,
    pub block_size: usize,
    /// Whether a line that has arrived is handed on without waiting for more.
    is_eager: bool,
    is_whole: bool,
    rest: Rest,
    progress: Progress,
}

/// What follows the head.
enum Rest {
    /// A regular file, which threads can read at once.
    File(File),
    Stream(Stream),
}

impl Input {
    pub fn open(path: &Path, is_eager: bool) -> Result<Self, Error> {
        let directory =
            || Error::new(ErrorKind::Io(io::ErrorKind::IsADirectory), "this is a directory, not a file");
        let file =
            File::open(path).map_err(|error| if path.is_dir() { directory() } else { error.into() })?;
        let metadata = file.metadata()?;
        match metadata.len() {
            _ if metadata.is_dir() => Err(directory()),
            total @ 1.. if metadata.is_file() => {
                Self::new(Rest::File(file), Progress { consumed: Arc::default(), total: Some(total) }, false)?
                    .unpacked()
            }
            _ => Self::stream(file, is_eager),
        }
    }

    pub fn stream(stream: impl Read + Send + 'static, is_eager: bool) -> Result<Self, Error> {
        let progress = Progress { consumed: Arc::default(), total: None };
        Self::new(Rest::Stream(Box::new(Counted(stream, progress.clone()))), progress, is_eager)?.unpacked()
    }

    fn new(rest: Rest, progress: Progress, is_eager: bool) -> Result<Self, Error> {
        let mut input =
            Self { head: Vec::new(), block_size: BLOCK, is_eager, is_whole: false, rest, progress };
        input.read_head(HEAD)?;
        Ok(input)
    }

    fn read_head(&mut self, size: usize) -> io::Result<()> {
        let stream: &mut dyn Read = match &mut self.rest {
            Rest::File(file) => file,
            Rest::Stream(stream) => stream,
        };
        let done = self.head.len();
        self.is_whole =
            fill(&mut self.head, done..size, self.is_eager, &mut |buffer, _| stream.read(buffer))?;
        Ok(())
    }

    /// Whether the head is all of the file.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Makes the head longer, unless it is all of the file or the file must not be waited for.
    pub fn grow(&mut self) -> Result<bool, Error> {
        let can_grow = !self.is_whole && !self.is_eager;
        can_grow.then(|| self.read_head(4 * self.head.len())).transpose()?;
        Ok(can_grow)
    }

    fn unpacked(self) -> Result<Self, Error> {
        let input = match self.head[..] {
            [0x1f, 0x8b, ..] => {
                self.through(|stream| Ok(Unpacked(flate2::read::MultiGzDecoder::new(stream), "gzip file")))?
            }
            #[cfg(not(target_family = "wasm"))]
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                self.through(|stream| Ok(Unpacked(zstd::Decoder::new(stream)?, "zstd file")))?
            }
            _ => self,
        };
        match input.head[..] {
            [0xff, 0xfe, ..] => input.through(|stream| Utf16::new(stream, u16::from_le_bytes)),
            [0xfe, 0xff, ..] => input.through(|stream| Utf16::new(stream, u16::from_be_bytes)),
            _ => Ok(input),
        }
    }

    fn through<R: Read + Send + 'static>(
        self,
        decoder: impl FnOnce(Stream) -> io::Result<R>,
    ) -> Result<Self, Error> {
        let (progress, is_eager) = (self.progress(), self.is_eager);
        Self::new(Rest::Stream(Box::new(decoder(self.into_stream(0))?)), progress, is_eager)
    }

    /// The bytes from `start`, which lies in the head.
    fn into_stream(mut self, start: usize) -> Stream {
        self.head.drain(..start);
        // A terminal would wait for a second end of input.
        let (head, more) = (Cursor::new(self.head), if self.is_whole { 0 } else { u64::MAX });
        match self.rest {
            Rest::File(file) => Box::new(Counted(head.chain(file.take(more)), self.progress)),
            Rest::Stream(stream) => Box::new(head.chain(stream.take(more))),
        }
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// The file, if it can be read at any position, or else its bytes as a stream.
    #[cfg(any(feature = "npy", feature = "parquet", feature = "xlsx"))]
    pub fn into_file(self) -> Result<File, Stream> {
        match self.rest {
            Rest::File(file) => Ok(file),
            Rest::Stream(_) => Err(self.into_stream(0)),
        }
    }

    /// The bytes from `start`, which lies in the head, in blocks of `size`.
    pub fn into_blocks(self, start: usize, size: usize) -> Blocks {
        let is_eager = self.is_eager;
        let origin = match self.rest {
            Rest::File(file) if !self.is_whole => {
                Origin::File { file, start: start as u64, next: AtomicU64::new(0), progress: self.progress }
            }
            _ => Origin::Stream(Mutex::new((Some(self.into_stream(start)), 0))),
        };
        Blocks { origin, size, is_eager }
    }
}

/// A file cut into blocks of one size, whatever sizes its stream delivers.
pub(crate) struct Blocks {
    origin: Origin,
    size: usize,
    is_eager: bool,
}

enum Origin {
    File {
        file: File,
        start: u64,
        next: AtomicU64,
        progress: Progress,
    },
    /// The stream until it ends, and the number of the next block.
    Stream(Mutex<(Option<Stream>, u64)>),
}

impl Blocks {
    /// Reads the next block into the chunk's buffer and returns its number.
    pub fn load(&self, chunk: &mut Chunk) -> u64 {
        let mut fill_from = |read: &mut dyn FnMut(&mut [u8], usize) -> io::Result<usize>| {
            let ended = fill(&mut chunk.bytes, 0..self.size, self.is_eager, read);
            (chunk.is_last, chunk.error) = (!matches!(ended, Ok(false)), ended.err().map(Error::from));
        };
        match &self.origin {
            Origin::File { file, start, next, progress } => {
                let number = next.fetch_add(1, Relaxed);
                let offset = start + number * self.size as u64;
                fill_from(&mut |buffer, done| read_at(file, buffer, offset + done as u64));
                progress.add(chunk.bytes.len());
                number
            }
            Origin::Stream(shared) => {
                let (stream, next) = &mut *lock(shared);
                fill_from(&mut |buffer, _| stream.as_mut().map_or(Ok(0), |stream| stream.read(buffer)));
                stream.take_if(|_| chunk.is_last);
                *next += 1;
                *next - 1
            }
        }
    }
}

/// Reads into a range of `buffer` until it is full, or if `is_eager` until a line ends, and returns whether the input
/// ended first. The buffer grows by steps, so a small file zeroes little.
fn fill(
    buffer: &mut Vec<u8>,
    Range { start: mut done, end: size }: Range<usize>,
    is_eager: bool,
    read: &mut dyn FnMut(&mut [u8], usize) -> io::Result<usize>,
) -> io::Result<bool> {
    buffer.truncate(size);
    let mut last = done;
    let result = loop {
        if done == size || is_eager && buffer[std::mem::replace(&mut last, done)..done].contains(&b'\n') {
            break Ok(false);
        } else if done == buffer.len() {
            buffer.resize(size.min(8 * done + 1024), 0);
        }
        match read(&mut buffer[done..], done) {
            Ok(0) => break Ok(true),
            Ok(count) => done += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => break Err(error),
        }
    };
    buffer.truncate(done);
    result
}

#[cfg(unix)]
pub(crate) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(not(unix))]
pub(crate) fn read_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    static SEEKING: Mutex<()> = Mutex::new(());
    let _guard = lock(&SEEKING);
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    file.read(buffer)
}

/// How far a file has been read.
#[derive(Clone)]
pub(crate) struct Progress {
    consumed: Arc<AtomicU64>,
    total: Option<u64>,
}

impl Progress {
    pub fn add(&self, bytes: usize) {
        self.consumed.fetch_add(bytes as u64, Relaxed);
    }

    pub fn get(&self) -> (u64, Option<u64>) {
        (self.consumed.load(Relaxed).min(self.total.unwrap_or(u64::MAX)), self.total)
    }
}

struct Counted<R>(R, Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.add(count))
    }
}

/// A decompressor, and the name by which its errors blame the file.
struct Unpacked<R>(R, &'static str);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None if error.to_string().contains("too much memory") => io::Error::other(Error::refused(
                "this zstd file has a window past the limit of 128 MiB; pipe it through `zstd -dc --long=31`",
            )),
            None => io::Error::other(Error::damaged(self.1, error)),
        })
    }
}
