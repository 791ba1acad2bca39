//! Where boards come from.

mod walk;

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::path::Path;

use sudoku_check::Board;
use sudoku_check_read::{Error, ErrorKind, Options, Reader};
pub use walk::{Step, steps};

use crate::arguments::Arguments;

/// The arguments, if they make sense for the files that they turn out to name.
pub fn checked(arguments: Arguments) -> Result<Arguments, clap::Error> {
    let is_file = |step: &Step<'_>| matches!(step, Step::Read(input) if !input.against);
    if arguments.answers.is_some() && steps(&arguments).filter(is_file).nth(1).is_some() {
        return Err(Arguments::conflict("--answers pairs with one FILE or one --board"));
    }
    Ok(arguments)
}

/// A source of boards. It displays as its name, made safe for a terminal.
pub struct Input<'a> {
    origin: Origin<'a>,
    /// Whether it came with `--against`, and is only there to be compared with.
    pub against: bool,
}

enum Origin<'a> {
    /// A file that the user named.
    Named(Cow<'a, Path>),
    /// A file of a directory, which need not hold boards.
    Found(Box<Path>),
    Stdin,
    Typed(&'a str),
}

impl<'a> Input<'a> {
    pub fn at(path: impl Into<Cow<'a, Path>>, against: bool) -> Self {
        let path = path.into();
        Self { origin: if path.as_os_str() == "-" { Origin::Stdin } else { Origin::Named(path) }, against }
    }

    pub fn name(&self) -> Cow<'_, str> {
        match self.origin {
            Origin::Typed(_) => "<board>".into(),
            _ => self.path().map_or("<stdin>".into(), Path::to_string_lossy),
        }
    }

    fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Named(path) => Some(path),
            Origin::Found(path) => Some(path),
            _ => None,
        }
    }

    /// The number of bytes, unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        match self.origin {
            Origin::Typed(text) => Some(text.len() as u64),
            _ => match self.path()?.metadata() {
                Ok(file) => file.is_file().then_some(file.len()),
                Err(_) => Some(0),
            },
        }
    }

    pub fn open(&self, options: &Options) -> Result<Reader, Error> {
        match (&self.origin, self.path()) {
            (_, Some(path)) => Reader::open(path, options),
            (Origin::Typed(text), _) => Reader::from_bytes(text.as_bytes().into(), options),
            _ => Reader::new(io::stdin(), options),
        }
    }

    /// Whether an error before the first record only shows that this is one of a directory's other files.
    pub fn is_skipped_for(&self, error: &Error) -> bool {
        // A README has no column of the name that the tables beside it have.
        let is_other_without_flags = || {
            let first = self.open(&Options::default()).map(|reader| reader.records().next());
            matches!(first, Err(error) | Ok(Some(Err(error))) if error.shows_no_board())
        };
        matches!(self.origin, Origin::Found(_))
            && (error.shows_no_board() || error.kind() == ErrorKind::Options && is_other_without_flags())
    }

    /// The cause and the remedy of an error in this input.
    pub fn explain(&self, error: &Error) -> String {
        match (error.kind(), self.name().parse::<Board>()) {
            (ErrorKind::Io(_), Ok(_)) => {
                format!("{}; to check a board typed here, put --board before it", error.problem())
            }
            _ => error.problem().to_string(),
        }
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sudoku_check_report::inert(&self.name()))
    }
}
