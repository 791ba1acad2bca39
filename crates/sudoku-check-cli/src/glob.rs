//! The patterns of `--glob`.

use std::path::Path;

use ignore::overrides::{Override, OverrideBuilder};

pub fn matcher(directory: &Path, globs: &[String]) -> Result<Override, ignore::Error> {
    let mut builder = OverrideBuilder::new(directory);
    for glob in globs {
        builder.add(glob)?;
        // As in `.gitignore`, a pattern that matches a directory takes all that is in it.
        let name = glob.trim_end_matches('/');
        if !name.is_empty() && !name.starts_with('!') {
            builder.add(&format!("{}{name}/**", if name.contains('/') { "" } else { "**/" }))?;
        }
    }
    builder.build()
}

/// The value of `--glob`, if it is a pattern.
pub fn check_glob(glob: &str) -> Result<String, ignore::Error> {
    matcher(".".as_ref(), &[glob.into()]).map(|_| glob.into())
}
