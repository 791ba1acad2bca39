//! A row's own name for its puzzle, which is the same whether the parser or a template reads the row.

use crate::{PUZZLE, Reading, SOLUTION};

/// A file's head and a row of it.
const FORMS: [(&str, &str); 7] = [
    ("id,puzzle,solution\n", "ID,PUZZLE,SOLUTION\n"),
    ("puzzle,level,Id\r\n", "PUZZLE,easy,ID\r\n"),
    ("rating, id, puzzle\n", "2.5, ID , PUZZLE\n"),
    ("", "{\"id\": \"ID\", \"puzzle\": \"PUZZLE\"}\n"),
    ("", "{\"n\": 1, \"puzzle\": \"PUZZLE\", \"id\": \"ID\", \"solution\": \"SOLUTION\"}\n"),
    ("", "- id: ID\n  puzzle: \"PUZZLE\"\n"),
    ("", "[[puzzles]]\nid = \"ID\"\npuzzle = \"PUZZLE\"\n"),
];

#[test]
fn every_row_has_its_own_id() {
    let styles: [fn(usize) -> String; 5] = [
        |row| row.to_string(),
        |row| format!("{:08x}", row * 2_654_435_761 % (1 << 32)).replace('e', "f") + "a",
        |row| format!("é {}:{row}", row % 7),
        |row| format!("Book {} no. {row}", row / 100),
        |row| if row % 11 == 5 { "n/a".into() } else { format!("p-{row}") },
    ];
    for ((head, form), id_of) in FORMS.into_iter().flat_map(|form| styles.map(|style| (form, style))) {
        let form = form.replace("PUZZLE", PUZZLE).replace("SOLUTION", SOLUTION);
        let ids = Vec::from_iter((0..4000).map(id_of));
        let reading =
            Reading::of(ids.iter().fold(head.to_owned(), |text, id| text + &form.replace("ID", id)));
        assert_eq!(reading.records.len(), ids.len(), "{form}");
        for (record, id) in reading.records.iter().zip(&ids) {
            assert_eq!(record.id(), Some(id.as_str()).filter(|&id| id != "n/a"), "{form}");
        }
    }
}

#[test]
fn a_damaged_row_and_each_of_its_answers_keep_the_id() {
    let text = format!(
        r#"{{"id": 1, "puzzle": "{PUZZLE}", "responses": ["{SOLUTION}", "r1c3=4"]}}
{{"id": 2, "puzzle": "{}", "responses": ["{SOLUTION}"]}}
"#,
        &PUZZLE[1..]
    );
    let reading = Reading::of(text);
    assert_eq!(Vec::from_iter(reading.records.iter().map(|record| record.id())), ["1", "1", "2"].map(Some));
}
