//! Any bytes give records or an error, and the streaming reader agrees with the parser alone.
#![no_main]

use std::io::Cursor;

use sudoku_check_read::{Options, Reader, read_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options::default();
    let Ok(reader) = Reader::new(Cursor::new(bytes.to_vec()), &options) else { return };
    let streamed: Result<Vec<_>, _> = reader.records().collect();
    assert!(!streamed.as_ref().is_ok_and(Vec::is_empty));
    // The byte 0x18 is in the mark of a zstd frame, which only the reader unpacks.
    if let Ok(text) = str::from_utf8(bytes)
        && !text.contains('\x18')
    {
        assert_eq!(streamed, read_text(text, &options));
    }
});
