//! The outcome of a check, written once for every front end: whether a record passes, its sentences, its JSON, and
//! its drawings as text and as SVG.
//!
//! This crate is internal: it serves the command and the Python and JavaScript packages, and changes with them.
//!
//! ```
//! use sudoku_check::{Board, Checker, Requirement};
//! use sudoku_check_report::{Judge, Symbols};
//!
//! let board: Board = "1.1.............".parse()?;
//! let judge = Judge::new(Checker::new(Requirement::Valid));
//! let finding = judge.record((&board).into());
//! assert!(!finding.passed());
//! assert!(finding.json().contains(r#""status":"conflict""#));
//!
//! let explanation = &finding.explanations(&Symbols::default())[0];
//! assert_eq!(explanation.one_line(), "conflict: 1 appears twice in row 1 (r1c1, r1c3)");
//! assert!(explanation.figures[0].svg().starts_with("<svg"));
//! # Ok::<(), sudoku_check::BoardError>(())
//! ```
//!
//! A **record** is a board, with its answer if it has one. The crate does no I/O, and builds for WebAssembly.

mod answer;
mod case;
mod duplicates;
mod escape;
mod explain;
mod figure;
mod finding;
pub mod json;
mod judge;
mod memory;
mod parsed;
mod summary;
mod symbols;
mod terms;
mod unchecked;
mod verdicts;

pub use answer::{Answer, UNCOUNTED, reward};
pub use case::{Case, Found, Move};
pub use duplicates::{Comparison, Form, Sameness};
pub use escape::{inert, markup};
pub use explain::{Chain, Edit, Explanation, Fix, Note, counted};
pub use figure::{Figure, Layout, Mark};
pub use finding::{Finding, Repeat, passes};
pub use judge::{Judge, Spelling};
pub use parsed::{Parsed, spelled};
pub use summary::{Duplicates, Stats, Summary};
pub use symbols::Symbols;
pub use terms::describe_rules;
pub use verdicts::Verdicts;
