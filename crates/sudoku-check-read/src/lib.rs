//! Reads Sudoku boards from the files that people have, with their positions.
//!
//! ```
//! use sudoku_check_read::{Options, read_text};
//!
//! let records = read_text("# two boards\n1..4..1..1..4..1\n1..4..1..1..4..\n", &Options::default())?;
//! assert!(records[0].board().unwrap().is_valid());
//! assert_eq!((records[1].line(), records[1].board()), (Some(3), Err("15 cells, expected 16")));
//! # Ok::<(), sudoku_check_read::Error>(())
//! ```
//!
//! A format is recognised by its content, never by a file's name. What is nearly a board is a [`Record`] that says
//! what is wrong with it; what was seen and not judged is an [`Error`] of the kind
//! [`LooseEnd`](ErrorKind::LooseEnd), and only what is plainly no board is skipped. [`Reader`] streams a file of any size in
//! [`Chunk`]s, on any number of threads. Nothing is printed.
//!
//! # The flow
//!
//! ```text
//! source     bytes, blocks and threads; the binary formats
//! survey     one look at the head, which makes the profile that all threads share
//! parse      takes a piece at a time, with template as its fast path
//!   syntax     each format's grammar, into the row model
//!   sight      a text or a value -> sightings; with variants, the setters' notations, and cells
//!   pair       sightings -> records
//!   account    each sighting that is left -> a malformed record, a loose end, or nothing by a named excuse
//! ```

mod account;
mod cells;
mod options;
mod pair;
mod parse;
mod problem;
mod record;
mod sight;
mod source;
mod survey;
mod syntax;
mod template;
mod variants;
mod words;

pub use options::{Format, Options};
pub use problem::error::{Error, ErrorKind, Warning};
pub use problem::{Problem, Setting};
pub use record::{Record, Unchecked, UncheckedKind};
pub use source::chunk::Chunk;
#[doc(hidden)]
pub use source::values;
pub use source::values::find_answer_to;
pub use source::{Reader, read_text};

/// How many of a file's first records or rows say how all are read.
const SAMPLE: usize = 64;

/// The item that more than half of the items equal, if there is one, or else any item (Boyer and Moore's vote).
fn majority<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<T> {
    let vote = |(leader, lead): (Option<T>, usize), item| match leader {
        Some(leader) if leader == item => (Some(leader), lead + 1),
        Some(leader) if lead > 0 => (Some(leader), lead - 1),
        _ => (Some(item), 1),
    };
    items.fold((None, 0), vote).0
}
