//! The `sudoku-check` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    sudoku_check_cli::run(std::env::args_os()).into()
}
