//! Finds the board that a model gives as its answer.

use sudoku_check::{Board, Shape};

use crate::{Options, read_text};

/// The last board of this shape in a model's whole reply, or why there is none.
pub fn find_answer(reply: &str, shape: Shape) -> Result<Board, String> {
    let options = Options { shape: Some(shape), ..Options::default() };
    let records = read_text(reply, &options).map_err(|error| error.to_string())?;
    records.last().ok_or("no board")?.board().cloned().map_err(String::from)
}
