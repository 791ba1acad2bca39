//! Variant puzzles, one by one beside a peer: from the puzzle's text to its verdict, or to its candidates.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use serde_json::Value;
use sudoku_check::{Board, Checker, Digit, Requirement, Status};
use sudoku_check_read::read_text;

use crate::timing::{command, medians_of, seconds};
use crate::variant_files::Files;

/// A puzzle is quick if the peer takes fewer seconds than this.
const QUICK: f64 = 0.1;
/// How many clues are tried in search of one that a puzzle needs.
const DRAWS: usize = 5;
/// The items of ISS's notation that have fields and are no clues.
const WHOLE_GRID: [&str; 3] = [".Shape", ".Jigsaw", ".Diagonal"];

#[derive(clap::Args)]
pub struct Options {
    /// JSON Lines. Each has a puzzle as `text`, and may have a `name`, and the peer's form of the puzzle as `iss`
    puzzles: PathBuf,
    /// A command that answers each line of its standard input, a puzzle, with a line of its own: the number of
    /// solutions up to two, or `?` if it gave up, a space, and the seconds that it took. It is split at spaces
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Time `candidates` instead, on each puzzle in ISS's notation with a clue taken out that leaves it ambiguous.
    /// The peer answers with the digits of each cell, such as `124,3,12,...`
    #[arg(long)]
    candidates: bool,
    /// How often each puzzle is timed, after one turn to warm up
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: std::num::NonZeroUsize,
}

pub fn run(options: &Options) -> Result<()> {
    let path = options.puzzles.display();
    let lines = std::fs::read_to_string(&options.puzzles).with_context(|| format!("cannot read {path}"))?;
    let mut peer = options.peer.as_deref().map(Peer::start).transpose()?;
    println!("\n| Puzzle | Milliseconds | Peer's | x peer |\n| --- | ---: | ---: | ---: |");
    let (mut pairs, mut files, rounds) = (Vec::new(), Files::new()?, options.rounds.get());
    for (line, number) in lines.lines().zip(1..) {
        let place = format!("{path}:{number}");
        let puzzle: Value = serde_json::from_str(line).with_context(|| place.clone())?;
        let text = puzzle["text"].as_str().with_context(|| format!("{place}: the puzzle has no `text`"))?;
        let peers_text = one_line(puzzle["iss"].as_str().unwrap_or(text));
        let times = if !options.candidates {
            time(|| solutions(text), &peers_text, peer.as_mut(), rounds)
        } else if let Some(text) = less_one_clue(&peers_text) {
            time(|| candidates(&text), &text, peer.as_mut(), rounds)
        } else {
            continue;
        };
        let times = times.with_context(|| place.clone())?;
        if !options.candidates {
            files.add(text, times[0], times.get(1).copied().filter(|&peer| peer < QUICK))?;
        }
        let beside = match times[..] {
            [ours, peer] => {
                pairs.push((ours, peer));
                format!("{:.3} | {:.1}", peer * 1e3, peer / ours)
            }
            _ => "|".into(),
        };
        println!("| {} | {:.3} | {beside} |", puzzle["name"].as_str().unwrap_or(&place), times[0] * 1e3);
    }
    let (quick, slow): (Vec<_>, Vec<_>) = pairs.iter().partition(|&&(_, peer)| peer < QUICK);
    if peer.is_some() {
        println!("\n| The peer takes | Puzzles | Milliseconds | Peer's | x peer | Least x peer |");
        println!("| --- |{}", " ---: |".repeat(5));
        summarise(&format!("Under {QUICK} s"), &quick);
        summarise("Longer", &slow);
        summarise(if options.candidates { "All, for `candidates`" } else { "All" }, &pairs);
    }
    files.time()
}

/// Our seconds for one puzzle, and then the peer's. The two must give the same answer.
fn time(
    answer: impl Fn() -> Result<String>,
    peers_text: &str,
    mut peer: Option<&mut Peer>,
    rounds: usize,
) -> Result<Vec<f64>> {
    let mut ours = String::new();
    medians_of(rounds, 1 + usize::from(peer.is_some()), |turn| match &mut peer {
        Some(peer) if turn == 1 => {
            let (theirs, seconds) = peer.ask(peers_text)?;
            ensure!(theirs == ours || theirs == "?", "the peer answers {theirs}, and we answer {ours}");
            Ok(seconds)
        }
        _ => seconds(|| answer().map(|answer| ours = answer)),
    })
}

fn board(text: &str) -> Result<Board> {
    let [record] = &read_text(text, &Default::default())?[..] else { bail!("the text is not one puzzle") };
    record.board().cloned().map_err(|why| anyhow::anyhow!("{why}"))
}

/// How many solutions a puzzle has, up to two.
fn solutions(text: &str) -> Result<String> {
    Ok(match Checker::new(Requirement::Unique).check(&board(text)?).status() {
        Status::Conflict | Status::Unsolvable => "0".into(),
        Status::Unique => "1".into(),
        Status::Ambiguous => "2".into(),
        other => bail!("the puzzle is {other}"),
    })
}

/// The digits that each cell has in some solution, with commas between the cells.
fn candidates(text: &str) -> Result<String> {
    let cells = Checker::new(Requirement::Unique).candidates(&board(text)?)?;
    let cells = cells.iter().map(|digits| digits.iter().map(Digit::to_string).collect::<String>());
    Ok(cells.collect::<Vec<_>>().join(","))
}

fn one_line(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.starts_with('#')).collect()
}

/// A puzzle in ISS's notation, such as `.Cage~3~R1C1~R1C2.~R5C5_4~R6C1_9`, without a clue that it needs: the first
/// such among a few that are drawn at random. A clue is a given, or a rule on some of the cells.
fn less_one_clue(text: &str) -> Option<String> {
    let mut items: Vec<String> = Vec::new();
    for item in text.strip_prefix('.')?.split('.') {
        match item.strip_prefix('~') {
            Some(givens) => items.extend(givens.split('~').map(|given| format!(".~{given}"))),
            None => items.push(format!(".{item}")),
        }
    }
    let is_clue = |item: &str| item.split_once('~').is_some_and(|(name, _)| !WHOLE_GRID.contains(&name));
    let mut clues: Vec<usize> = (0..items.len()).filter(|&place| is_clue(&items[place])).collect();
    Rng::with_seed(1).shuffle(&mut clues);
    let without = |&place: &usize| items[..place].concat() + &items[place + 1..].concat();
    clues.iter().take(DRAWS).map(without).find(|text| solutions(text).is_ok_and(|count| count == "2"))
}

fn summarise(name: &str, pairs: &[(f64, f64)]) {
    let Some(least) = pairs.iter().map(|(ours, peer)| peer / ours).reduce(f64::min) else { return };
    let (ours, peer) = pairs.iter().fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
    let (count, ratio) = (pairs.len(), peer / ours);
    println!("| {name} | {count} | {:.0} | {:.0} | {ratio:.1} | {least:.1} |", ours * 1e3, peer * 1e3);
}

/// One process for all the puzzles, so that a peer with a just-in-time compiler is warm. It ends with its input.
struct Peer {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Peer {
    fn start(words: &str) -> Result<Self> {
        let process = command(words)?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| format!("cannot run {words}"))?;
        Ok(Self {
            answers: BufReader::new(process.stdout.take().context("the peer has no output")?),
            process,
        })
    }

    fn ask(&mut self, puzzle: &str) -> Result<(String, f64)> {
        writeln!(self.process.stdin.as_ref().context("the peer has no input")?, "{puzzle}")?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let (answer, seconds) =
            answer.trim().split_once(' ').context("the peer gave no answer and seconds")?;
        Ok((answer.to_owned(), seconds.parse()?))
    }
}
