//! Checks Sudoku boards, one at a time or in vectorised batches, and shows why a board is wrong.
//!
//! ```
//! use sudoku_check::Board;
//!
//! let board: Board = "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! assert!(!board.is_valid());
//! assert_eq!(board.conflicts()[0].to_string(), "8 appears twice in column 1 (r1c1, r4c1)");
//! # Ok::<(), sudoku_check::BoardError>(())
//! ```
//!
//! The crate does no I/O and starts no threads. Rows, columns and boxes are indexed from 0, like slices, and
//! displayed from 1: `Cell::new(0, 0)` is `r1c1`.

mod answer;
mod batch;
mod board;
mod budget;
mod canonical;
mod drop_in;
mod evidence;
mod grid;
mod kernel;
mod names;
mod reason;
mod rules;
mod search;
mod sort;
mod status;
#[cfg(test)]
mod testing;
mod variant;
mod verdict;
mod workers;

pub use answer::{Entries, Score, score, score_many};
pub use batch::{Batch, Encoding};
pub use board::Board;
pub use budget::OutOfBudget;
pub use canonical::{TooLarge, Transformation, canonical, transformation};
pub use drop_in::{CellText, DropInError, is_valid_sudoku_board};
pub use evidence::Evidence;
pub use grid::{BoardError, Cell, Digit, Grid, Shape, Tokens, Unit, UnitKind};
pub use kernel::Kernel;
pub use names::UnknownName;
pub use reason::{Cause, DeadEnd, Reason, Step, WrongEntry};
pub use rules::Conflict;
pub use status::{AnswerStatus, Requirement, Status};
pub use variant::{Fault, Rule, RuleError, RuleKind, Violation};
pub use verdict::{Checker, Grader, Moves, Repair, Report, Reports};
pub use workers::{Job, Workers};
