use std::io::{Cursor, Write};

use crate::forms::Rows;
use crate::{PAIR, PUZZLE, Reading, SOLUTION, rows};

/// A workbook of these sheets. Short values are numbers, and empty ones are left out.
pub fn workbook(sheets: &[Rows]) -> Vec<u8> {
    named_workbook("S", sheets)
}

/// The same, where the sheets' names are this word and a number.
fn named_workbook(word: &str, sheets: &[Rows]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let each = |write: &dyn Fn(usize) -> String| (1..=sheets.len()).map(write).collect::<String>();
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let links =
        each(&|n| format!("<Relationship Id='r{n}' Type='{TYPES}/worksheet' Target='worksheets/{n}.xml'/>"));
    let names = each(&|n| format!("<sheet name='{word}{n}' sheetId='{n}' r:id='r{n}'/>"));
    let root = format!("<Relationship Id='r' Type='{TYPES}/officeDocument' Target='xl/workbook.xml'/>");
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", format!("<workbook xmlns:r='{TYPES}'><sheets>{names}</sheets></workbook>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    for (number, sheet) in (1..).zip(sheets) {
        let mut xml = String::new();
        for (row, values) in (1..).zip(sheet) {
            let cell = |(column, value): (char, &String)| match value.parse::<f64>() {
                Ok(_) if value.len() < 16 => format!("<c r='{column}{row}'><v>{value}</v></c>"),
                _ => format!("<c r='{column}{row}' t='inlineStr'><is><t>{value}</t></is></c>"),
            };
            let cells: String =
                ('A'..).zip(values).filter(|(_, value)| !value.is_empty()).map(cell).collect();
            xml += &format!("<row r='{row}'>{cells}</row>");
        }
        add(
            &format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{xml}</sheetData></worksheet>"),
        );
    }
    archive.finish().unwrap().into_inner()
}

fn table(rows: &[[&str; 2]]) -> Rows {
    rows.iter().map(|row| row.map(String::from).into()).collect()
}

#[test]
fn every_sheet_is_read() {
    let without_edges: String =
        PUZZLE.char_indices().map(|(at, cell)| if at >= 72 || at % 9 == 8 { '.' } else { cell }).collect();
    let pairs = table(&[["puzzle", "solution"], [PUZZLE, SOLUTION]]);
    let bytes = workbook(&[rows(PUZZLE, ""), table(&[["Notes", ""]]), pairs, rows(&without_edges, "")]);
    Reading::of(&bytes).is(&["PUZZLE", PAIR, &without_edges]);
    let records = Reading::of(&bytes).records;
    assert_eq!(records.iter().flat_map(|record| record.sheet()).collect::<Vec<_>>(), ["S1", "S3", "S4"]);
    Reading::of(&bytes[..bytes.len() - 30]).fails("cut short");
}

#[test]
fn a_board_that_became_a_number_is_refused() {
    Reading::of(workbook(&[table(&[["puzzle", "id"], ["5.3007E80", "1"]])])).fails("spreadsheet");
}

#[test]
fn a_sheet_that_is_named_after_a_variant_is_unchecked() {
    Reading::of(named_workbook("Killer ", &[rows(PUZZLE, "")])).has(&["PUZZLE"]).leaves("");
}
