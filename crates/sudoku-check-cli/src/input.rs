//! Where boards come from.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Cursor};
use std::path::Path;

use sudoku_check::Board;
use sudoku_check_read::{Options, Reader};

/// A source of boards. It displays as its name, made safe for a terminal.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    File(&'a Path),
    Stdin,
    Typed(&'a str),
}

impl<'a> Input<'a> {
    pub fn at(path: &'a Path) -> Self {
        if path.as_os_str() == "-" { Self::Stdin } else { Self::File(path) }
    }

    pub fn name(self) -> Cow<'a, str> {
        match self {
            Self::File(path) => path.to_string_lossy(),
            Self::Stdin => "<stdin>".into(),
            Self::Typed(_) => "<board>".into(),
        }
    }

    /// The reader, or a message that names the input and the cause.
    pub fn open(self, options: &Options) -> Result<Reader, String> {
        let reader = match self {
            Self::File(path) => Reader::open(path, options),
            Self::Stdin => Reader::new(io::stdin(), options),
            Self::Typed(text) => Reader::new(Cursor::new(text.to_owned()), options),
        };
        reader.map_err(|error| match self.name().parse::<Board>() {
            Ok(_) => format!("{self}: {error}; to check a board typed here, put --board before it"),
            Err(_) => format!("{self}: {error}"),
        })
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Everything that `escape_debug` hides except quotes and backslashes, which are at home in a path.
        let name = self.name();
        name.split_inclusive(['\\', '\'', '"']).try_for_each(|part| {
            let text = part.trim_end_matches(['\\', '\'', '"']);
            write!(f, "{}{}", text.escape_debug(), &part[text.len()..])
        })
    }
}
