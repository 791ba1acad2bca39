//! From the arguments to the inputs, one at a time: wildcards are matched, and directories walked.

use std::borrow::Cow;
use std::collections::HashSet;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ignore::WalkBuilder;
use same_file::Handle;

use super::{Input, Origin};
use crate::arguments::Arguments;
use crate::glob::matcher;

/// What a run does next.
pub enum Step<'a> {
    Read(Input<'a>),
    /// Part of a directory could not be listed, for this reason.
    Fail(Input<'a>, String),
    /// The steps from here to `End` are for one argument.
    Begin,
    /// That argument is an error, with this message, unless it has given a board or an error.
    End(Input<'a>, &'static str),
    /// An `--against` file is left out, as it is checked too. So no record is found to repeat itself.
    AlsoChecked,
}

type Steps<'a> = Box<dyn Iterator<Item = Step<'a>> + Send + 'a>;

/// The steps for `--against`, and then those for what is checked.
pub fn steps(arguments: &Arguments) -> Steps<'_> {
    let of =
        |paths, against| all_matches(paths).flat_map(move |path| steps_for(path, against, &arguments.glob));
    let identity = |step: &Step<'_>| match step {
        Step::Read(input) => input.path()?.canonicalize().ok(),
        _ => None,
    };
    let checked: HashSet<PathBuf> = match arguments.against[..] {
        [] => HashSet::new(),
        _ => of(&arguments.files, false).filter_map(|step| identity(&step)).collect(),
    };
    let against = of(&arguments.against, true).map(move |step| {
        if identity(&step).is_some_and(|file| checked.contains(&file)) { Step::AlsoChecked } else { step }
    });
    let typed =
        arguments.board.iter().map(|text| Step::Read(Input { origin: Origin::Typed(text), against: false }));
    Box::new(against.chain(typed).chain(of(&arguments.files, false)))
}

/// The paths, with each wildcard that no shell has matched replaced by its matches. Windows has no such shell.
fn all_matches(paths: &[PathBuf]) -> impl Iterator<Item = Cow<'_, Path>> {
    paths.iter().flat_map(|path| {
        let pattern = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists());
        let options = glob::MatchOptions { case_sensitive: !cfg!(windows), ..Default::default() };
        let matches =
            pattern.and_then(|pattern| glob::glob_with(pattern, options).ok()).into_iter().flatten();
        // What cannot be listed gives its error when it is read.
        let matches: Vec<_> =
            matches.map(|found| found.unwrap_or_else(|error| error.path().into())).collect();
        matches.is_empty().then_some(path.into()).into_iter().chain(matches.into_iter().map(Cow::from))
    })
}

fn steps_for<'a>(path: Cow<'a, Path>, against: bool, globs: &[String]) -> Steps<'a> {
    let named = |path: &Cow<'a, Path>| Input::at(path.clone(), against);
    let (inside, why): (Steps<'a>, _) = if path.as_os_str() != "-" && path.is_dir() {
        let why =
            "no board in this directory, leaving out files that are hidden, ignored by git or not in --glob";
        (walk(&path, against, globs), why)
    } else if against {
        (Box::new(once(Step::Read(named(&path)))), "no board to compare with, as every record is malformed")
    } else {
        return Box::new(once(Step::Read(Input::at(path, against))));
    };
    Box::new(once(Step::Begin).chain(inside).chain([Step::End(named(&path), why)]))
}

fn walk<'a>(directory: &Path, against: bool, globs: &[String]) -> Steps<'a> {
    let root = directory.to_owned();
    let fail = move |error: ignore::Error| Step::Fail(Input::at(root.clone(), against), error.to_string());
    let globs = match matcher(directory, globs) {
        Ok(globs) => globs,
        Err(error) => return Box::new(once(fail(error))),
    };
    // Outside a repository, as in an unpacked archive, only the directory's own `.gitignore` files count.
    let is_in_repository = directory
        .canonicalize()
        .is_ok_and(|path| path.ancestors().any(|folder| folder.join(".git").exists()));
    let is_chosen = move |path: &Path, is_directory| !globs.matched(path, is_directory).is_ignore();
    // Only files that are tracked although they are ignored are listed, so there are few.
    let mut tracked = if is_in_repository { tracked_but_ignored(directory) } else { Vec::new() };
    tracked.retain(|path| {
        let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != directory);
        is_chosen(path, false) && folders.all(|folder| is_chosen(folder, true))
    });
    let entries = WalkBuilder::new(directory)
        .ignore(false)
        .require_git(is_in_repository)
        .parents(is_in_repository)
        .follow_links(true)
        .sort_by_file_path(|one, other| one.as_os_str().cmp(other.as_os_str()))
        // As the walker's own overrides, globs would bring hidden and ignored files back.
        .filter_entry(move |entry| {
            is_chosen(entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()))
        })
        .build();
    let mut walked = entries
        .filter(|entry| {
            entry.as_ref().map_or(true, |entry| entry.file_type().is_some_and(|kind| kind.is_file()))
        })
        .map(|entry| entry.map(ignore::DirEntry::into_path))
        .peekable();
    let mut tracked = tracked.into_iter().peekable();
    let merged = std::iter::from_fn(move || {
        let next = walked.peek().and_then(|entry| entry.as_ref().ok());
        // The walker and git may differ on what is ignored.
        tracked.next_if(|path| Some(path) == next);
        let is_first = |path: &PathBuf| next.is_none_or(|next| path < next);
        tracked.next_if(is_first).map(Ok).or_else(|| walked.next())
    });
    let outputs = own_outputs();
    let is_output = move |path: &PathBuf| {
        !outputs.is_empty() && Handle::from_path(path).is_ok_and(|file| outputs.contains(&file))
    };
    Box::new(merged.filter(move |found| !found.as_ref().is_ok_and(&is_output)).map(
        move |found| match found {
            Ok(path) => Step::Read(Input { origin: Origin::Found(path.into()), against }),
            Err(error) => fail(error),
        },
    ))
}

/// The files that standard output and standard error are written to. Reading one back would have no end.
fn own_outputs() -> Vec<Handle> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().filter(is_file).collect()
}

/// The files of a directory that git tracks although a `.gitignore` matches them, sorted. Hidden ones are left out.
fn tracked_but_ignored(directory: &Path) -> Vec<PathBuf> {
    // A repository's own settings must not run a program of its choice.
    let list = ["-c", "core.fsmonitor=", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
    let output = Command::new("git").args(list).current_dir(directory).stdin(Stdio::null()).output();
    let names = output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    let shown =
        names.split_terminator('\0').filter(|name| !name.split('/').any(|part| part.starts_with('.')));
    let mut paths: Vec<_> = shown.map(|name| directory.join(name)).filter(|path| path.is_file()).collect();
    paths.sort();
    paths.dedup();
    paths
}
