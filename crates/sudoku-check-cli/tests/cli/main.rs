//! The real binary, run in scratch folders.

mod answers;
mod collections;
mod conformance;
mod docs;
mod doubts;
mod duplicates;
mod evidence;
mod grids;
mod html;
mod output;
mod process;
mod source;
mod statuses;
mod stored;
mod support;
mod variants;
