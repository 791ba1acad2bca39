//! Prints the records of the files that it is given: `cargo run --example records FILE...`

use sudoku_check::Board;
use sudoku_check_read::{Chunk, Error, Options, Reader};

fn main() {
    for path in std::env::args().skip(1) {
        if let Err(error) = print(&path) {
            println!("error: {error}");
        }
    }
}

fn print(path: &str) -> Result<(), Error> {
    let spell =
        |board: Result<&Board, &str>| board.map_or_else(|why| format!("malformed: {why}"), Board::to_string);
    let (reader, mut chunk) = (Reader::open(path, &Options::default())?, Chunk::default());
    while reader.read(&mut chunk) {
        for record in (0..chunk.len()).filter_map(|index| chunk.record(index)) {
            let answer = record.answer().map_or(String::new(), |answer| format!("\t{}", spell(answer)));
            println!("{}\t{}{answer}", record.line().unwrap_or(record.index()), spell(record.board()));
        }
        chunk.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        chunk.error().cloned().map_or(Ok(()), Err)?;
    }
    Ok(())
}
