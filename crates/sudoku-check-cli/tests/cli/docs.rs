//! Every `console` block of the README and the docs is what the command really prints, with its exit status.
//!
//! A block's commands exit with 0, unless its fence says otherwise: `console exit:1`, or `console exit:0,2` for
//! two commands.
//!
//! With `RELEASED` set to a folder that holds a release's README, docs and examples, those are run instead. Their
//! sentences and drawings may have changed, so only the exit statuses and the JSON must stay.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The README's first command builds the binary that these tests already have.
const CARGO_RUN: &str = "cargo run -q --release --";

#[test]
fn console_blocks_are_true() {
    let released = std::env::var_os("RELEASED").map(PathBuf::from);
    let root = released.clone().unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let binary = Path::new(env!("CARGO_BIN_EXE_sudoku-check"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.filter(|page| page.extension() == Some("md".as_ref())).chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let mut examples = block.split("\n$ ");
            let fence = examples.next().unwrap();
            let statuses = fence.trim().strip_prefix("exit:").unwrap_or("0").split(',').cycle();
            for (example, status) in examples.zip(statuses) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let script = format!("exec 2>&1; {}", command.replace(CARGO_RUN, "sudoku-check"));
                let output = Command::new("sh")
                    .args(["-c", &script])
                    .env("PATH", &path)
                    .current_dir(&root)
                    .output()
                    .unwrap();
                let place = format!("{}: {command}", page.display());
                if released.is_none() || command.contains("--format json") {
                    assert_eq!(
                        str::from_utf8(&output.stdout).unwrap().trim_end(),
                        expected.trim_end(),
                        "{place}"
                    );
                }
                assert_eq!(
                    output.status.code(),
                    status.parse().ok(),
                    "{place}: the fence's `exit:` is wrong"
                );
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}
