//! The WebAssembly engine of the npm package, whose own code is in `js/`, and of the page in `web/`.
//!
//! Results cross into JavaScript as JSON, which the report crate already writes and `JSON.parse` reads faster than
//! objects could be built a key at a time.

mod call;
mod options;
mod page;
