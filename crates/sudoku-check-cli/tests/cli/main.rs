//! The real binary, run in scratch folders.

mod answers;
mod docs;
mod duplicates;
mod output;
mod process;
mod statuses;
mod support;
