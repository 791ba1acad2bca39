//! Inputs, threads and exit statuses.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::support::{CLASH, Folder, PUZZLE, Run, check};

#[test]
fn boards_come_from_a_pipe_or_the_command_line() {
    let folder = Folder::with(&[]);
    for arguments in ["--format short", "--format short -"] {
        let mut command = folder.command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.take().unwrap(), "{PUZZLE}\n{CLASH}").unwrap();
        assert!(Run::from(child.wait_with_output().unwrap()).stdout.starts_with("<stdin>:2: conflict"));
    }
    assert_eq!(folder.run(&format!("--board {CLASH}")).status, 1);
    assert_eq!(folder.run("--board -2-4--1--1--4--1").status, 0);
    assert!(folder.run(PUZZLE).stderr.contains("put --board before it"));
}

#[test]
fn a_bad_file_exits_2_and_stops_no_other() {
    let folder = Folder::with(&[("empty", ""), ("prose", "Nothing to see here.\n"), ("clash", CLASH)]);
    for bad in ["missing", "empty", "prose"] {
        let run = folder.run(&format!("--format json {bad} clash"));
        assert!(run.status == 2 && run.stderr.starts_with(&format!("error: {bad}: ")), "{run:?}");
        let records = run.json();
        assert!(records[0]["file"] == "clash" && records[1]["errors"] == 1, "{run:?}");
    }
}

#[test]
fn bad_usage_exits_2() {
    for options in ["--require nice", "--box 1x9", "--box 6x6", "--threads 0", "--budget -1", "- -"] {
        assert_eq!(check(PUZZLE, options).status, 2, "{options}");
    }
}

#[test]
fn the_output_is_the_same_for_any_number_of_threads() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut line = || match rng.u8(..200) {
        0 => CLASH,
        1 => &PUZZLE[1..],
        2 => "# a comment",
        _ => PUZZLE,
    };
    let folder = Folder::with(&[("a", &(0..40_000).map(|_| line()).collect::<Vec<_>>().join("\n"))]);
    for format in ["human", "short", "json", "line"] {
        let run = |threads| folder.run(&format!("a --format {format} --threads {threads}"));
        assert!(run(1).status == 1 && run(1) == run(2) && run(1) == run(7), "{format}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_exits_2_with_the_cause() {
    let folder = Folder::with(&[("a", PUZZLE)]);
    for options in ["--show all", "--format json", "--format line --show all"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let run = Run::from(folder.command(&format!("a {options}")).stdout(full).output().unwrap());
        assert!(run.status == 2 && run.stderr.contains("cannot write the output: No space left"), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_exits_2_quietly() {
    let folder = Folder::with(&[("a", &format!("{PUZZLE}\n").repeat(40_000))]);
    let mut command = folder.command("a --show all --format line --threads 3");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.status, run.stderr.as_str()), (2, ""));
}

#[test]
fn completions_know_the_flags_and_their_values() {
    let run = Folder::with(&[]).run("--completions bash");
    assert!(run.status == 0 && run.stdout.contains("--require") && run.stdout.contains("solvable unique"));
}

#[test]
fn warnings_are_counted_and_fail_a_strict_run() {
    let folder = Folder::with(&[("old", &format!("# {CLASH}\n{PUZZLE}\n")), ("test", PUZZLE)]);
    for (options, warnings, status) in
        [("--strict", None, 0), ("old", Some(1), 0), ("old --strict", Some(1), 2)]
    {
        let run = folder.run(&format!("test --format json {options}"));
        assert_eq!((run.json()[0]["warnings"].as_u64(), run.status), (warnings, status), "{options}");
    }
    let run = check(&format!("{PUZZLE} # was {CLASH}\n"), "--strict");
    assert!(run.status == 2 && run.stderr.contains("--strict fails the run for 1 warning"), "{run:?}");
}
