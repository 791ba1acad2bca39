//! One table gives the same records in every syntax, and each syntax keeps to its own grammar and limits.

use sudoku_check_read::Format;

use crate::{PAIR, PUZZLE, Reading, SOLUTION};

pub type Row<'a> = Vec<(&'a str, String)>;

fn each(rows: &[Row<'_>], write: impl Fn(&Row<'_>) -> String) -> String {
    rows.iter().map(write).collect()
}

fn fields(row: &Row<'_>, between: &str, write: impl Fn(&str, &str) -> String) -> String {
    row.iter().map(|(key, value)| write(key, value)).collect::<Vec<_>>().join(between)
}

/// The table in each text syntax, with the syntax's name.
pub fn in_every_syntax(rows: &[Row<'_>]) -> Vec<(&'static str, String)> {
    let delimited = |mark: &str| {
        let quoted = |_: &str, value: &str| match value.contains([',', '"', '\n', '\t', ';']) {
            true => format!("\"{}\"", value.replace('"', "\"\"")),
            false => value.into(),
        };
        fields(&rows[0], mark, |key, _| key.into())
            + "\n"
            + &each(rows, |row| fields(row, mark, quoted) + "\n")
    };
    // A JSON string is one in YAML and TOML too.
    let string = |value: &str| serde_json::Value::from(value).to_string();
    let object = |row: &Row<'_>| {
        format!("{{{}}}", fields(row, ", ", |key, value| format!("\"{key}\": {}", string(value))))
    };
    let escaped = |value: &str| value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let xml = |write: &dyn Fn(&Row<'_>) -> String| {
        format!("<?xml version=\"1.0\"?>\n<all>\n{}</all>\n", each(rows, write))
    };
    vec![
        ("CSV", delimited(",")),
        ("TSV", delimited("\t")),
        ("JSON Lines", each(rows, |row| object(row) + "\n")),
        ("JSON", format!("[\n{}\n]\n", rows.iter().map(object).collect::<Vec<_>>().join(",\n"))),
        (
            "YAML",
            each(rows, |row| {
                format!("- {}\n", fields(row, "\n  ", |key, value| format!("{key}: {}", string(value))))
            }),
        ),
        (
            "TOML",
            each(rows, |row| {
                format!("[[all]]\n{}\n", fields(row, "", |key, value| format!("{key} = {}\n", string(value))))
            }),
        ),
        (
            "XML elements",
            xml(&|row| {
                format!(
                    "<row>{}</row>\n",
                    fields(row, "", |key, value| format!("<{key}>{}</{key}>", escaped(value)))
                )
            }),
        ),
        (
            "XML attributes",
            xml(&|row| {
                format!("<row {}/>\n", fields(row, " ", |key, value| format!("{key}=\"{}\"", escaped(value))))
            }),
        ),
    ]
}

#[test]
fn a_table_gives_the_same_records_in_every_syntax_whatever_its_other_columns_hold() {
    let long = "some longer words ".repeat(2500);
    let others =
        ["", "easy", "# 1", "[draft", "say \"hi\"", "a, b; c", "two\nlines", "<b> & {x}", "// y", "'", &long];
    for (other, at) in others.into_iter().flat_map(|other| [0, 1, 2].map(|at| (other, at))) {
        let row = |puzzle: &str, solution: &str| {
            let mut row = vec![("puzzle", puzzle.to_owned()), ("solution", solution.to_owned())];
            row.insert(at, ("remark", other.into()));
            row
        };
        let rows = [
            row(PUZZLE, SOLUTION),
            row(&PUZZLE[1..], SOLUTION),
            row(PUZZLE, &SOLUTION[1..]),
            row(PUZZLE, SOLUTION),
        ];
        for (syntax, text) in in_every_syntax(&rows) {
            let reading = Reading::of(&text);
            let expected = [PAIR, "!80 cells, expected 81 SOLUTION", "PUZZLE !80 cells, expected 81", PAIR];
            assert_eq!(reading.spelled(), expected, "{syntax} with {other:.20?} at {at}");
            assert_eq!(
                (reading.error, reading.warnings),
                (None, vec![]),
                "{syntax} with {other:.20?} at {at}"
            );
        }
    }
}

#[test]
fn a_column_is_named_by_its_dotted_path() {
    let texts = [
        format!(r#"{{"task": {{"a": "{SOLUTION}", "b": "{PUZZLE}"}}}}"#),
        format!("task:\n  a: {SOLUTION}\n  b: {PUZZLE}\n"),
        format!("[task]\na = '{SOLUTION}'\nb = '{PUZZLE}'\n"),
        format!("task.a,task.b\n{SOLUTION},{PUZZLE}\n"),
    ];
    for text in texts {
        let named = |puzzle: &str| {
            Reading::with(&text, |options| {
                (options.puzzle_column, options.answer_column) = (Some(puzzle.into()), Some("task.a".into()))
            })
        };
        named("task.b").is(&[PAIR]);
        named("task.c").fails("task.a").fails("task.b");
    }
}

#[test]
fn each_syntax_is_read_by_its_own_grammar() {
    let (start, end) = PUZZLE.split_at(40);
    let rows: String =
        crate::rows(PUZZLE, "0").iter().map(|row| format!("  - [{}]\n", row.join(", "))).collect();
    let cases = [
        (Format::Yaml, format!("known: &it {SOLUTION}\npuzzle: {PUZZLE}\nsolution: *it\n"), PAIR),
        (Format::Yaml, format!("puzzle:\n{rows}solution: !!str {SOLUTION} # checked\n"), PAIR),
        (Format::Yaml, format!("---\npuzzle: \"{start}\\\n  {end}\"\n...\n"), "PUZZLE"),
        (
            Format::Toml,
            format!("[a]\npuzzle = \"\"\"\n{start}\\\n  {end}\"\"\"\nsolution = '{SOLUTION}'\n"),
            PAIR,
        ),
        (
            Format::Xml,
            format!(
                "<a><puzzle>&#53;{}</puzzle><solution><![CDATA[{SOLUTION}]]></solution></a>",
                &PUZZLE[1..]
            ),
            PAIR,
        ),
    ];
    for (format, text, expected) in cases {
        Reading::of(&text).is(&[expected]);
        Reading::with(&text, |options| options.input = Some(format)).is(&[expected]);
    }
}

#[test]
fn aliases_entities_and_nesting_do_not_grow_without_limit() {
    let level = |at: usize| format!("a{}: &a{0} [{}]\n", at + 1, format!("*a{at}, ").repeat(10));
    let aliases = format!("a0: &a0 {PUZZLE}\n{}", (0..12).map(level).collect::<String>());
    let entity = |at: usize| format!("<!ENTITY a{} \"{}\">", at + 1, format!("&a{at};").repeat(10));
    let entities = format!(
        "<!DOCTYPE a [<!ENTITY a0 \"1\">{}]><a><puzzle>&a12;</puzzle></a>",
        (0..12).map(entity).collect::<String>()
    );
    let deep =
        |open: &str, close: &str| format!("{}\"{PUZZLE}\"{}", open.repeat(10_000), close.repeat(10_000));
    let cases = [
        (Format::Yaml, aliases),
        (Format::Yaml, format!("a: {}", deep("[", "]"))),
        (Format::Toml, format!("a = {}", deep("[", "]"))),
        (Format::Xml, entities),
        (Format::Xml, deep("<a>", "</a>")),
        (Format::Json, deep("[", "]")),
    ];
    for (format, text) in cases {
        let reading = Reading::with(&text, |options| options.input = Some(format));
        let is_reported =
            reading.error.is_some() || reading.records.iter().any(|record| record.board().is_err());
        assert!(is_reported && reading.records.len() < 100_000, "{format}: {:?}", reading.error);
    }
}

#[test]
fn a_long_list_of_rules_is_read_with_its_puzzle_or_refused() {
    let list = |item: &str, count| vec![item; count].join(",");
    let own = |count| {
        format!(
            r#"{{"board":"{PUZZLE}","rules":[{}]}}"#,
            list(r#"{"rule":"any-of","rules":[{"rule":"odd","cells":["r1c1"]}]}"#, count)
        )
    };
    let grid = list(&format!("[{}]", list("{}", 9)), 9);
    let foreign = |count| {
        format!(r#"{{"size":9,"grid":[{grid}],"odd":[{}]}}"#, list(r#"{"cell":         "R1C1"}"#, count))
    };
    for write in [&own as &dyn Fn(usize) -> String, &foreign] {
        let reading = Reading::of(write(2000));
        assert!(!reading.records[0].board().unwrap().rules().is_empty(), "{:?}", reading.error);
        Reading::of(write(400_000)).fails("too long to be read with its puzzle");
    }
}

#[test]
fn a_broken_line_or_a_stray_mark_costs_one_record() {
    let row = format!("- puzzle: \"{PUZZLE}\"\n  solution: \"{SOLUTION}\"\n");
    let list = format!("[[{}]]", crate::forms::join(&crate::rows(PUZZLE, "0"), ",", "],["));
    let cases = [
        ([&row[..], &row, &row[..40], "\n", &row[40..], &row, &row].concat(), PAIR),
        (format!("[{list},{list},{},{list},{list}]", list.replacen(",0", ",#0", 1)), "PUZZLE"),
        (format!("[{list},{list},{},{list},{list}]", &list[1..list.len() - 1]), "PUZZLE"),
    ];
    for (text, sound) in cases {
        let records = Reading::of(&text).spelled();
        assert!(
            records.len() > 4 && records.iter().filter(|record| *record == sound).count() == 4,
            "{records:?}"
        );
    }
}

#[test]
fn a_pair_is_found_under_deep_nesting_without_exponential_work() {
    let pair = format!(r#"{{"puzzle": "{PUZZLE}", "solution": "{SOLUTION}"}}"#);
    for (open, close, count) in [("[", ", 1]", 60), ("{\"a\": [", "], \"b\": 1}", 30)] {
        Reading::of(format!("{}{pair}{}", open.repeat(count), close.repeat(count))).is(&[PAIR]);
    }
}
