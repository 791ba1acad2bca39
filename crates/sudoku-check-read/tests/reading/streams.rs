use std::io::{Cursor, Read, Write};

use sudoku_check_read::{ErrorKind, Options, Reader};

use crate::{PAIR, PUZZLE, Reading, SOLUTION};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Reads bytes from a file of this name.
pub fn from_file(name: &str, bytes: &[u8]) -> Reading {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    Reading::from(Reader::open(path, &Options::default()))
}

#[test]
fn compressed_and_utf16_text_reads_like_plain_text() {
    let text = format!("\u{feff}{PUZZLE}\r\n{SOLUTION}\r\n");
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in
        [gzip(text.as_bytes()), zstd::encode_all(text.as_bytes(), 1).unwrap(), gzip(&little), little, big]
    {
        Reading::of(&bytes).is(&[crate::PAIR]);
        from_file("packed", &bytes).is(&[crate::PAIR]);
    }
}

#[test]
fn a_truncated_archive_is_an_error_and_no_board_is_cut() {
    let text: String = (0..9000).map(|id| format!("{PUZZLE} {id}\n")).collect();
    for bytes in [gzip(text.as_bytes()), zstd::encode_all(text.as_bytes(), 1).unwrap()] {
        for length in [12, bytes.len() / 2, bytes.len() - 1] {
            let reading = Reading::of(&bytes[..length]);
            assert_eq!(reading.fails("cut short").error.as_ref().unwrap().kind(), ErrorKind::Damaged);
            assert!(reading.spelled().iter().all(|record| record == "PUZZLE"));
        }
    }
}

#[test]
fn what_cannot_be_read_says_why() {
    let open = |path| Reader::open(path, &Options::default()).err().unwrap().kind();
    assert_eq!(open("no such file"), ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert_eq!(open("."), ErrorKind::Io(std::io::ErrorKind::IsADirectory));
    let endless = Cursor::new(format!("{PUZZLE}\n")).chain(std::io::repeat(b'1'));
    let reading = Reading::from(Reader::new(endless, &Options::default()));
    assert_eq!(reading.fails("line 2: the line is longer than the limit of 16 MiB").spelled(), ["PUZZLE"]);
}

#[test]
fn answers_are_paired_by_position() {
    let paired = |puzzles: usize, answers: String| {
        let open = |text: String| Reader::new(Cursor::new(text), &Options::default()).unwrap();
        let puzzles = format!("{PUZZLE},{}\n", "1".repeat(81)).repeat(puzzles);
        Reading::from(Ok(open(puzzles).with_answers(open(answers))))
    };
    let (p, s) = (PUZZLE, SOLUTION);
    let empty = |line: usize| format!("PUZZLE !the value is empty (line {line} of the answers)");
    let prose = "PUZZLE !the value is \"unsolvable\", which is no board (line 5 of the answers)";
    paired(2, format!("puzzle,solution\n{p},\n{p},{s}\n")).is(&[&empty(2), PAIR]);
    paired(6, format!("{s}\n\n{s}\n{s}\nunsolvable\n{s}\n\n")).is(&[
        PAIR,
        &empty(2),
        PAIR,
        PAIR,
        prose,
        PAIR,
    ]);
    paired(3, format!("{s}\n\n").repeat(3)).is(&[PAIR; 3]);
    paired(1, "1234341221434321".into()).is(&["PUZZLE !16 cells, expected 81"]);
    assert_eq!(paired(2, s.into()).fails("the answers end after 1").spelled(), [PAIR]);
    assert_eq!(paired(1, format!("{s}\n{s}")).fails("the puzzles end after 1").spelled(), [PAIR]);
}

#[test]
fn a_line_on_a_pipe_is_read_before_the_next_arrives() {
    let (pipe, mut writer) = std::io::pipe().unwrap();
    let mut options = Options::default();
    options.input = Some(sudoku_check_read::Format::Lines);
    writeln!(writer, "{PUZZLE}").unwrap();
    let mut records = Reader::new(pipe, &options).unwrap().records();
    // One thread writes and reads, so a reader that waited for more would never return.
    for (last, next) in [(PUZZLE, SOLUTION), (SOLUTION, PUZZLE), (PUZZLE, "")] {
        assert_eq!(records.next().unwrap().unwrap().board().unwrap().to_string(), last);
        writeln!(writer, "{next}").unwrap();
    }
    drop(writer);
    assert!(records.next().is_none());
}

#[test]
fn the_bytes_of_each_row_and_of_the_header_are_kept_if_asked_for() {
    let (header, row) = ("puzzle,note\r\n", format!("{PUZZLE},\"two\r\nlines\"\r\n"));
    let mut options = Options::default();
    options.keeps_source = true;
    let reader = Reader::from_bytes([header, &row.repeat(5000)].concat().into_bytes(), &options).unwrap();
    let (mut chunk, mut kept) = (sudoku_check_read::Chunk::default(), Vec::<u8>::new());
    while reader.read(&mut chunk) {
        kept.extend(chunk.header());
        (0..chunk.len()).for_each(|index| kept.extend(chunk.source(index).unwrap()));
    }
    assert!(kept == [header, &row.repeat(5000)].concat().as_bytes());
}
