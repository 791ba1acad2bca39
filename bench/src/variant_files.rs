//! Variant puzzles as files through the command: the quick ones in one run, and each long one on two threads.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use crate::timing::{Contestant, medians, process, sudoku_check};

/// A puzzle is long if one thread takes this many seconds.
const LONG: f64 = 0.1;

pub struct Files {
    quick: TempDir,
    /// The peer's seconds for each of those.
    peers: Vec<f64>,
    long: TempDir,
    long_paths: Vec<PathBuf>,
}

impl Files {
    pub fn new() -> Result<Self> {
        Ok(Self { quick: TempDir::new()?, peers: Vec::new(), long: TempDir::new()?, long_paths: Vec::new() })
    }

    /// Takes a puzzle with our seconds, and the peer's if it is quick.
    pub fn add(&mut self, text: &str, ours: f64, quick_peer: Option<f64>) -> Result<()> {
        if let Some(peer) = quick_peer {
            fs::write(self.quick.path().join(self.peers.len().to_string()), text)?;
            self.peers.push(peer);
        }
        if ours >= LONG {
            let path = self.long.path().join(self.long_paths.len().to_string());
            fs::write(&path, text)?;
            self.long_paths.push(path);
        }
        Ok(())
    }

    pub fn time(&self) -> Result<()> {
        if !self.peers.is_empty() {
            let ours = medians(9, &mut [check("1", self.quick.path())?])?[0];
            let (count, ratio) = (self.peers.len(), self.peers.iter().sum::<f64>() / ours);
            println!("\nThe {count} quick ones as files in one run: {:.0} ms, {ratio:.1} x peer", ours * 1e3);
        }
        let (mut one, mut two) = (0.0, 0.0);
        for path in &self.long_paths {
            let times = medians(3, &mut [check("1", path)?, check("2", path)?])?;
            (one, two) = (one + times[0], two + times[1]);
        }
        if let count @ 1.. = self.long_paths.len() {
            println!(
                "\nEach of the {count} that take {LONG} s or more on two threads: {:.2} x one",
                one / two
            );
        }
        Ok(())
    }
}

/// A puzzle that fails, or has rules in words, is timed like any other.
fn check(threads: &str, path: &Path) -> Result<Contestant<'static>> {
    let options = ["--require", "unique", "--allow-unchecked", "--threads", threads];
    Ok(process(sudoku_check(&options, path)?, &[0, 1]))
}
