//! The real binary, run in scratch folders.

mod answers;
mod docs;
mod output;
mod process;
mod statuses;
mod support;
