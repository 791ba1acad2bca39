//! `sudoku-check-bindgen MODULE FOLDER` writes `engine.js`, its types and `engine_bg.wasm`.
//!
//! It stands in for the `wasm-bindgen` command, which takes minutes to install and must match the crate's version.
//! Here the workspace's lock file keeps the two in step.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: sudoku-check-bindgen MODULE FOLDER".into());
    };
    Bindgen::new()
        .web(true)?
        .input_path(module)
        .out_name("engine")
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
