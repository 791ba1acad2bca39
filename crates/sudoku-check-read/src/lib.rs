//! Reads Sudoku boards from the files that people have, with their positions.
//!
//! ```
//! use sudoku_check_read::{Options, read_text};
//!
//! let records = read_text("# two boards\n1..4..1..1..4..1\n1..4..1..1..4..\n", &Options::default())?;
//! assert!(records[0].board().unwrap().is_valid());
//! assert_eq!((records[1].line(), records[1].board().is_err()), (Some(3), true));
//! # Ok::<(), sudoku_check_read::Error>(())
//! ```
//!
//! A format is recognised by its content, never by a file's name. What is nearly a board is a [`Record`] that says
//! what is wrong with it; only what is plainly no board is skipped. [`Reader`] streams a file of any size in
//! [`Chunk`]s, on any number of threads. Nothing is printed.

#![allow(dead_code)] // Until the other recognisers land.

mod cells;
mod chunk;
mod error;
mod findings;
mod input;
mod options;
mod reader;
mod record;
mod reply;
mod text;

pub use chunk::Chunk;
pub use error::{Error, ErrorKind, Warning};
pub use options::{Format, Options};
pub use reader::Reader;
pub use record::Record;
pub use reply::find_answer;
pub use text::read_text;
