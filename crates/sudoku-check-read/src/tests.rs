//! The fast path, the block size and the number of threads never change what is read.

use std::io::Cursor;
use std::sync::Mutex;

use fastrand::Rng;

use crate::input::{HEAD, Input};
use crate::{Chunk, Options, Reader, Record, read_text};

/// A file of lines in one layout, of which a few are damaged or are something else.
fn random_file(rng: &mut Rng) -> String {
    let layouts = [
        "P",
        "P",
        "P,S",
        "S;P",
        "7,P,S,1.5",
        "P # note (1)",
        "a1f P  7.2",
        "P:1:S",
        "\"P\", \"S\",\"a, b\"",
        "P\tsome words",
        "x,P,y",
        r#"{"id": 7, "puzzle": "P", "solution": "S", "level": "very easy", "time": -0.25}"#,
        r#"{"answer":"S","clues":30,"question":"P"}"#,
        r#"{"quiz": "P", "type": "classic", "ok": true}"#,
        r#"{"puzzle": "P", "response": "No"}"#,
    ];
    let strays = [
        "",
        "# P",
        "// P",
        "title",
        "[1,",
        "]",
        "[State]",
        "[Puzzle]",
        "\"open,",
        ":0:1:P:12:",
        "P S",
        "P,S",
        "P,,S",
        ",S",
        "P,",
        " P",
        "#3 P",
        "P # S",
        "[\"P\", \"S\"]",
        "1 2 3 4",
        "123456789",
        "P\rP",
        "é P",
        "{a: P}",
        "P,S,S,S,S",
        r#"{"id": 7}"#,
        r#"{"quiz": "P", "answer": "S"}"#,
        r#"{"id": 7, "puzzle": "S", "solution": "P", "level": "very easy", "time": 1}"#,
        r#"{"id": 7, "puzzle": "P", "solution": "S", "level": "1..4..1..1..4..1", "time": 1}"#,
    ];
    let (layout, side) = (rng.choice(layouts).unwrap(), rng.choice([9, 9, 9, 4, 6]).unwrap());
    let header = if rng.bool() && !layout.starts_with('{') {
        layout.replace('P', "puzzle").replace('S', "solution") + "\n"
    } else {
        String::new()
    };
    let end = rng.choice(["\n", "\r\n"]).unwrap();
    let line = |_| {
        let template = if rng.u8(..12) == 0 { rng.choice(strays).unwrap() } else { layout };
        let mut board = |cells: &[u8]| {
            (0..side * side).map(|_| char::from(*rng.choice(cells).unwrap())).collect::<String>()
        };
        let (puzzle, solution) = (board(&b"...0123456789"[..side + 4]), board(&b"123456789"[..side]));
        let mut line = template.replace('P', &puzzle).replace('S', &solution).into_bytes();
        if !line.is_empty() && rng.u8(..12) == 0 {
            let at = rng.usize(..line.len());
            line.splice(
                at..at + rng.usize(..2),
                rng.bool().then(|| *rng.choice(b"/-5:,\" #[x\x1b\t79").unwrap()),
            );
        }
        String::from_utf8_lossy(&line).into_owned() + end
    };
    header + &(0..80).map(line).collect::<String>()
}

/// The records in order, and how many of them the fast path took.
fn read(text: &str, block_size: usize, threads: usize) -> (Vec<Record>, usize) {
    let mut input = Input::stream(Cursor::new(text.to_owned())).unwrap();
    input.block_size = block_size;
    let (reader, chunks) = (Reader::from_input(input, Options::default()).unwrap(), Mutex::new(Vec::new()));
    let work = || {
        let mut chunk = Chunk::default();
        while reader.read(&mut chunk) {
            let records: Vec<_> = (0..chunk.len()).map(|index| chunk.record(index).unwrap()).collect();
            assert_batches_carry(&chunk, &records);
            chunks.lock().unwrap().push((chunk.sequence(), records, chunk.proof.boards.len()));
        }
    };
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
    let mut chunks = chunks.into_inner().unwrap();
    chunks.sort_by_key(|chunk| chunk.0);
    assert!((0..).zip(&chunks).all(|(sequence, chunk)| chunk.0 == sequence));
    let proved = chunks.iter().map(|chunk| chunk.2).sum();
    (chunks.into_iter().flat_map(|chunk| chunk.1).collect(), proved)
}

fn assert_batches_carry(chunk: &Chunk, records: &[Record]) {
    let boards = chunk.boards();
    assert_eq!(boards.len(), records.len());
    for (index, record) in records.iter().enumerate() {
        let carried = |board: &&sudoku_check::Board| board.shape() == boards.shape();
        assert_eq!(boards.board(index).ok().as_ref(), record.board().ok().filter(carried));
        let answer = chunk.answers().and_then(|answers| answers.board(index).ok());
        assert_eq!(answer.as_ref(), record.answer().and_then(Result::ok).filter(carried));
    }
}

#[test]
fn blocks_and_threads_give_what_the_parser_alone_gives() {
    let (mut rng, mut all, mut proved) = (Rng::with_seed(5), 0, 0);
    for _ in 0..150 {
        let text = random_file(&mut rng);
        let expected = read_text(&text, &Options::default()).unwrap();
        for (block_size, threads) in [(HEAD, 1), (rng.usize(30..900), 3)] {
            let (records, count) = read(&text, block_size, threads);
            let difference = records.iter().zip(&expected).find(|(record, expected)| record != expected);
            assert_eq!((difference, records.len()), (None, expected.len()), "{text}");
            (all, proved) = (all + records.len(), proved + count);
        }
    }
    assert!(3 * proved > all, "the fast path took {proved} of {all} records");
}

#[test]
fn the_fast_path_takes_exactly_the_plain_cells() {
    for side in [4, 9] {
        let plain = format!("{:.<1$}\n", "1234", side * side);
        for (at, byte) in (0..side * side)
            .step_by(side * side / 3 - 1)
            .flat_map(|at| (b' '..=b'z').map(move |byte| (at, byte)))
        {
            let mut line = plain.clone();
            line.replace_range(at..=at, &char::from(byte).to_string());
            let is_plain = byte == b'.' || (b'0'..=b'0' + side as u8).contains(&byte);
            let text = plain.repeat(4) + &line;
            assert_eq!(read(&text, 512, 1).1, 3 + usize::from(is_plain), "{line}");
        }
    }
}

#[test]
fn the_fast_path_takes_json_lines() {
    let line = |id| {
        format!(
            r#"{{"id": {id}, "puzzle": "1..4..1..1..4..1", "set": "a{id}", "solution": "1234341221434321"}}"#
        )
    };
    let text: String = (0..20).map(|id| line(id) + "\n").collect();
    assert_eq!(read(&text, HEAD, 1), (read_text(&text, &Options::default()).unwrap(), 19));
}
