//! Every `console` block of the README and the docs is what the command really prints.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

/// The README's first command builds the binary that these tests already have.
const CARGO_RUN: &str = "cargo run -q --release --";

#[test]
fn console_blocks_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let binary = Path::new(env!("CARGO_BIN_EXE_sudoku-check"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let script = format!("exec 2>&1; {}", command.replace(CARGO_RUN, "sudoku-check"));
            let output =
                Command::new("sh").args(["-c", &script]).env("PATH", &path).current_dir(&root).output();
            let printed = String::from_utf8(output.unwrap().stdout).unwrap();
            assert_eq!(printed.trim_end(), expected.trim_end(), "{}: {command}", page.display());
            commands += 1;
        }
    }
    assert!(commands > 0);
}
