//! The benchmarks. Run them with `scripts/bench`, which also builds the command that they time.

mod canonical;
mod data;
mod files;
mod formats;
mod printing;
mod reasons;
mod rules;
mod search;
mod texts;
mod timing;
mod variant_files;
mod variants;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Times sudoku-check beside its peers, on data that it makes. With no benchmark named, runs all but `variants`
/// and `reasons`.
#[derive(Parser)]
#[command(name = "scripts/bench")]
struct Arguments {
    #[command(subcommand)]
    benchmark: Option<Benchmark>,
}

#[derive(Subcommand)]
enum Benchmark {
    /// The rules check: each kernel, and the command against `wc -l`
    Rules,
    /// CSV pairs, `.npy` and Parquet: the command against reading them, and its memory
    Formats,
    /// Uniqueness and minimality: the command against any peer, and two threads against one
    Search(search::Options),
    /// Duplicates: the command against any peer, and its time and memory at 1 M and 10 M boards
    Canonical(canonical::Options),
    /// `--format json`: against printing nothing, and boards in conflict against valid ones
    Printing(printing::Options),
    /// 10,000 files of one board, against `cat`
    Files,
    /// Uniqueness or candidates under variant rules: puzzles that you supply, against any peer
    Variants(variants::Options),
    /// The reasons for wrong entries in puzzles that you supply: their share, length and time
    Reasons(reasons::Options),
}

fn main() -> Result<()> {
    let all = vec![
        Benchmark::Rules,
        Benchmark::Formats,
        Benchmark::Search(Default::default()),
        Benchmark::Canonical(Default::default()),
        Benchmark::Printing(Default::default()),
        Benchmark::Files,
    ];
    for benchmark in Arguments::parse().benchmark.map_or(all, |one| vec![one]) {
        match benchmark {
            Benchmark::Rules => rules::run()?,
            Benchmark::Formats => formats::run()?,
            Benchmark::Search(options) => search::run(&options)?,
            Benchmark::Canonical(options) => canonical::run(&options)?,
            Benchmark::Printing(options) => printing::run(&options)?,
            Benchmark::Files => files::run()?,
            Benchmark::Variants(options) => variants::run(&options)?,
            Benchmark::Reasons(options) => reasons::run(&options)?,
        }
    }
    Ok(())
}
