//! The jobs of the page's worker. `web/src/protocol.ts` describes what they are given and what they post.

mod cells;
mod evidence;
mod failure;
mod file;
mod heading;
mod sheet;

use sudoku_check_report::json::{Object, Value};
use wasm_bindgen::prelude::*;

// `web/src/worker.ts` provides these.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// One of the job's texts, by its name in a `Sheet`, a `Failure` or the `Settings`.
    fn field(name: &str) -> Option<String>;
    /// Sends a `Reply` to the page.
    fn post(json: &str);
    /// Up to `length` bytes of one of the job's files.
    #[wasm_bindgen(catch)]
    fn read(file: usize, start: f64, length: usize) -> Result<Vec<u8>, JsValue>;
    /// Appends to the report.
    fn write(bytes: &[u8]);
}

fn reply(fill: impl FnOnce(&mut Object<'_>)) {
    post(&Object::string(fill));
}

/// Advice names the page's own control, and is dropped where there is none.
fn controls(setting: &str, value: Option<&str>) -> Option<String> {
    ((setting, value) == ("duplicates", Some("exact"))).then(|| "\"Exact only\"".into())
}

/// An object that is already JSON, as an item of a list.
#[derive(Clone)]
struct Json(String);

impl Json {
    fn of(fill: impl FnOnce(&mut Object<'_>)) -> Self {
        Self(Object::string(fill))
    }
}

impl Value for Json {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.0.as_bytes());
    }
}
