//! Any bytes give records or an error, and the same ones however the bytes arrive.
#![no_main]

use std::io::{Cursor, Read};

use sudoku_check_read::{Options, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options::default();
    let Ok(reader) = Reader::from_bytes(bytes.into(), &options) else { return };
    let whole: Vec<_> = reader.records().collect();
    assert!(!whole.is_empty());
    let (start, rest) = bytes.split_at(bytes.len() / 3);
    let stream = Cursor::new(start.to_vec()).chain(Cursor::new(rest.to_vec()));
    assert_eq!(whole, Reader::new(stream, &options).unwrap().records().collect::<Vec<_>>());
});
