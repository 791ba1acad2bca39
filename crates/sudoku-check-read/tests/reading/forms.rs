//! Writers for the notations that are read.

use sudoku_check::Shape;

pub type Rows = Vec<Vec<String>>;

pub struct Form {
    pub name: &'static str,
    /// The blanks that the form is used with.
    pub blanks: &'static [&'static str],
    /// Whether a cell may be a number of two digits.
    pub takes_numbers: bool,
    pub write: fn(&Rows) -> String,
}

const fn form(
    name: &'static str,
    blanks: &'static [&'static str],
    takes_numbers: bool,
    write: fn(&Rows) -> String,
) -> Form {
    Form { name, blanks, takes_numbers, write }
}

pub const ALL: &[Form] = &[
    form("line", &[".", "0", "_", "*", "-", "?"], false, |rows| rows.concat().concat() + "\n"),
    form("line with fields", &[".", "0"], false, |rows| {
        format!("a17f {} ED=1.2/1.2 # easy\n", rows.concat().concat())
    }),
    form("line of rows", &[".", "0"], false, |rows| join(rows, "", "/") + "\n"),
    form("line of fields", &[".", "0"], true, |rows| join(rows, ",", ",") + "\n"),
    form("packed", &[".", "0", "_", "-", "*"], false, |rows| grid(rows, "") + "\n"),
    form("titled", &["0"], false, |rows| format!("Grid 01\n{}", grid(rows, ""))),
    form("spaced", &[".", "0", "_", "-", "-1", "*", "?"], true, |rows| grid(rows, " ") + "\n"),
    form("tabbed", &["0", "", "-1"], true, |rows| grid(rows, "\t") + "\n"),
    form("commas", &["0", "", "_"], true, |rows| grid(rows, ",") + "\n"),
    form("semicolons", &["0", ""], true, |rows| grid(rows, ";") + "\n"),
    form("pandas", &["0", ""], true, pandas),
    form("bands", &[".", "0"], true, |rows| boxed(rows, ["", " ", "  ", ""], "\n", "")),
    form("forum", &[".", "0"], true, |rows| {
        boxed(rows, ["", " ", " | ", ""], "------+-------+------\n", "") + "\n"
    }),
    form("simple sudoku", &["."], false, |rows| {
        boxed(rows, [" |", "", "|", "|"], " |---+---+---|\n", " *-----------*\n")
    }),
    form("dotted frame", &["."], true, |rows| {
        boxed(rows, ["| ", " ", " | ", " |"], ":-------+-------:\n", ".-------.-------.\n")
    }),
    form("box bars", &[" ", "."], false, |rows| {
        boxed(rows, ["| ", " ", " | ", " |"], "+-------+-------+\n", "+-------+-------+\n")
    }),
    form("cell bars", &[" ", "0"], true, |rows| {
        rows.iter().map(|row| format!("|{}|\n", row.join("|"))).collect::<String>() + "\n"
    }),
    form("unicode", &[" ", "·"], true, |rows| {
        boxed(rows, ["║ ", " │ ", " ║ ", " ║"], "╠═══╪═══╬═══╣\n", "╔═══╤═══╦═══╗\n")
    }),
    form("markdown", &["", "."], true, markdown),
    form("json", &["0", "null", "-1"], true, |rows| format!("[[{}]]\n", join(&quoted(rows), ",", "],["))),
    form("flat json", &["0", "null"], true, |rows| {
        format!("{{\"id\": 7, \"cells\": [{}]}}\n", join(&quoted(rows), ", ", ", "))
    }),
    form("python", &["0", "None"], true, |rows| {
        format!("board = [\n    [{}],\n]\n", join(&quoted(rows), ", ", "],\n    ["))
    }),
    form("list a line", &["0"], true, |rows| format!("[{}]\n\n", join(&quoted(rows), ", ", "]\n["))),
    form("numpy", &["0"], true, |rows| format!("[[{}]]\n", join(&quoted(rows), " ", "]\n ["))),
    form("strings", &[".", "0"], false, |rows| format!("[\"{}\"]\n", join(rows, "", "\", \""))),
    form("xml", &["0"], false, |rows| {
        format!("<opensudoku>\n<game data='{}'/>\n</opensudoku>\n", rows.concat().concat())
    }),
];

pub fn join(rows: &[Vec<String>], cells: &str, between: &str) -> String {
    rows.iter().map(|row| row.join(cells)).collect::<Vec<_>>().join(between)
}

pub fn grid(rows: &[Vec<String>], cells: &str) -> String {
    join(rows, cells, "\n") + "\n"
}

/// The length of most rows, of which one may be damaged.
fn side(rows: &Rows) -> usize {
    if rows[0].len() == rows[1].len() { rows[0].len() } else { rows[2].len() }
}

/// The rows with quotes around their letters.
fn quoted(rows: &Rows) -> Rows {
    let quote = |cell: &String| {
        if cell.len() == 1 && cell.as_str() > "9" { format!("'{cell}'") } else { cell.clone() }
    };
    rows.iter().map(|row| row.iter().map(quote).collect()).collect()
}

pub fn boxed(rows: &Rows, [left, cells, boxes, right]: [&str; 4], rule: &str, edge: &str) -> String {
    let shape = Shape::for_side(side(rows)).unwrap();
    let line = |row: &Vec<String>| {
        let parts: Vec<_> = row.chunks(shape.box_width()).map(|part| part.join(cells)).collect();
        format!("{left}{}{right}\n", parts.join(boxes))
    };
    let bands: Vec<String> =
        rows.chunks(shape.box_height()).map(|band| band.iter().map(line).collect()).collect();
    format!("{edge}{}{edge}\n", bands.join(rule))
}

fn pandas(rows: &Rows) -> String {
    let header: String = (0..side(rows)).map(|column| format!(",{column}")).collect();
    let body = rows.iter().enumerate().map(|(index, row)| format!("{index},{}\n", row.join(",")));
    format!("{header}\n{}\n", body.collect::<String>())
}

fn markdown(rows: &Rows) -> String {
    let header: String = (1..=side(rows)).map(|column| format!(" {column} |")).collect();
    let body = (1..).zip(rows).map(|(number, row)| format!("| **R{number}** | {} |\n", row.join(" | ")));
    format!("|   |{header}\n|{}\n{}\n", ":-:|".repeat(side(rows) + 1), body.collect::<String>())
}
