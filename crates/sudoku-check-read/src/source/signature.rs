//! What the first bytes of a file say that it is.

use crate::options::Format;
use crate::problem::error::Error;
use crate::sight::refusals;

/// The binary format that the file starts as, `None` for text, or the refusal of a known foreign one.
pub(crate) fn format_of(head: &[u8]) -> Result<Option<Format>, Error> {
    let holds = |name: &str| memchr::memmem::find(head, name.as_bytes()).is_some();
    let pickle = "this is a Python pickle or a PyTorch file, which cannot be read without running its code; \
                      load it in Python and write it with numpy.save";
    let refusal = match head[..] {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => return Ok(Some(Format::Npy)),
        [b'P', b'A', b'R', b'1', ..] if head.iter().take(12).any(|byte| matches!(byte, 0..=8 | 0x15)) => {
            return Ok(Some(Format::Parquet));
        }
        [b'P', b'K', 3, 4, ..] if holds("[Content_Types].xml") || holds("xl/") || holds("docProps/") => {
            return Ok(Some(Format::Xlsx));
        }
        [b'P', b'K', 3, 4, ..] if holds("data.pkl") => pickle,
        [b'P', b'K', 3, 4, ..] if holds("META-INF/MANIFEST.MF") => {
            return Err(Error::unrelated("this is a Java archive; unzip it first"));
        }
        [b'P', b'K', 3, 4, ..] if holds("opendocument") => {
            "this is an OpenDocument file; save it as .xlsx or CSV"
        }
        [b'P', b'K', 3, 4, ..] => "this is a zip archive (as .npz and .hsol are); unzip it first",
        [0x80, 2..=5, ..] | [b'(', b'l' | b'd', b'p', b'0' | b'1', b'\n', ..] => pickle,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "this is an old or encrypted Office file; save it as .xlsx or CSV",
        [0xfd, b'7', b'z', b'X', b'Z', ..] | [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', ..] => {
            "only gzip and zstd are unpacked; unpack this xz or bzip2 file first"
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] => "this zstd file cannot be unpacked here; unpack it first",
        [0x1f, 0x8b, ..] => "this file is compressed twice; unpack it once",
        [b'A', b'R', b'R', b'O', b'W', b'1', ..] | [0xff, 0xff, 0xff, 0xff, ..] => {
            "this is an Arrow file; write it as Parquet"
        }
        [b'%', b'P', b'D', b'F', ..] => return Err(Error::unrelated(refusals::picture())),
        _ if head.starts_with(b"SQLite format 3\0") => {
            "this is an SQLite database; export its table with `sqlite3 -csv -header`"
        }
        _ if head.get(257..262) == Some(b"ustar") => "this is a tar archive; unpack it first",
        _ if head.starts_with(b"version https://git-lfs") => {
            "this is a Git LFS pointer, not the data; fetch the file with `git lfs pull`"
        }
        // The marks of some formats are letters, with which a text may start as well.
        _ if is_media(head) && head.iter().take(512).any(|byte| matches!(byte, 0..=8)) => {
            return Err(Error::unrelated(refusals::picture()));
        }
        _ if is_utf16(head) => "this is UTF-16 with no byte order mark; save it as UTF-8 text",
        _ if is_binary(&head[..head.len().min(512)]) => {
            return Err(Error::unrelated("this is binary data of no known format; save it as UTF-8 text"));
        }
        _ => return Ok(None),
    };
    Err(Error::refused(refusal))
}

fn is_media(head: &[u8]) -> bool {
    infer::is_image(head) || infer::is_audio(head) || infer::is_video(head) || infer::is_font(head)
}

/// Whether the text starts with ASCII that takes two bytes a character.
fn is_utf16(head: &[u8]) -> bool {
    let is_ascii = |pair: &[u8]| matches!(pair, [0, 9..=126] | [9..=126, 0]);
    head.len() >= 4 && head.chunks_exact(2).take(16).all(is_ascii)
}

/// Whether there are control characters all over. A hole of NULs in a text is damage, and is reported as such.
fn is_binary(start: &[u8]) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    start.chunk_by(|a, b| a == b).filter(|run| is_control(&run[0])).count() > 2 + start.len() / 32
}
