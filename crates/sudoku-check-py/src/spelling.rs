//! How advice names a setting in Python.

/// The settings that only `read` takes.
const OF_FILES: [&str; 7] =
    ["input", "symbols", "puzzle-column", "answer-column", "key-column", "id-column", "regions-column"];

/// For a value that is no file: `box="3x2"`. Advice that only `read` could follow is dropped.
pub fn for_value(setting: &str, value: Option<&str>) -> Option<String> {
    for_file(setting, value).filter(|_| !OF_FILES.contains(&setting))
}

/// For a file. There is no counterpart of the command's second file of answers.
pub fn for_file(setting: &str, value: Option<&str>) -> Option<String> {
    let keyword = setting.replace('-', "_");
    match value {
        _ if setting == "answers" => None,
        _ if setting == "allow-unchecked" => Some(format!("{keyword}=True")),
        Some(value) => Some(format!("{keyword}={value:?}")),
        None if OF_FILES.contains(&setting) => Some(format!("read({keyword}=...)")),
        None => Some(format!("`{keyword}`")),
    }
}
