use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, Int32Type, Int64Type};
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use crate::streams::from_file;
use crate::{PAIR, PUZZLE, Reading, SOLUTION};

/// Two row groups of these puzzles as strings, beside their solutions as lists of rows.
fn file(puzzles: &[Option<&str>], properties: WriterProperties) -> Vec<u8> {
    let schema = "message table { optional binary puzzle (UTF8); required group solution (LIST) { repeated group list {
                  required group element (LIST) { repeated group list { required int32 element; } } } } }";
    let mut bytes = Vec::new();
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut writer = SerializedFileWriter::new(&mut bytes, schema, properties.into()).unwrap();
    let strings: Vec<ByteArray> = puzzles.iter().flatten().map(|&puzzle| puzzle.into()).collect();
    let is_set: Vec<i16> = puzzles.iter().map(|puzzle| puzzle.is_some().into()).collect();
    let digits: Vec<i32> =
        SOLUTION.repeat(puzzles.len()).bytes().map(|digit| (digit - b'0').into()).collect();
    let repetitions: Vec<i16> =
        (0..digits.len()).map(|at| i16::from(at % 81 > 0) + i16::from(at % 9 > 0)).collect();
    for _ in 0..2 {
        let mut group = writer.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&strings, Some(&is_set), None).unwrap();
        column.close().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column
            .typed::<Int32Type>()
            .write_batch(&digits, Some(&vec![2; digits.len()]), Some(&repetitions))
            .unwrap();
        column.close().unwrap();
        group.close().unwrap();
    }
    writer.close().unwrap();
    bytes
}

/// A table of strings.
pub fn table(rows: &[crate::documents::Row<'_>]) -> Vec<u8> {
    let columns: String = rows[0].iter().map(|(name, _)| format!("required binary {name} (UTF8);")).collect();
    let schema = Arc::new(parse_message_type(&format!("message table {{ {columns} }}")).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for at in 0..rows[0].len() {
        let values: Vec<ByteArray> = rows.iter().map(|row| row[at].1.as_str().into()).collect();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&values, None, None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn string_and_list_columns_are_read_in_every_compression() {
    let stars = PUZZLE.replace('.', "*");
    let expected =
        [PAIR, "!the puzzle is empty SOLUTION", "!80 cells, expected 81 SOLUTION", PAIR, PAIR].repeat(2);
    let (zstd, gzip, brotli) = (Default::default(), Default::default(), Default::default());
    for compression in [
        Compression::SNAPPY,
        Compression::ZSTD(zstd),
        Compression::GZIP(gzip),
        Compression::BROTLI(brotli),
        Compression::LZ4_RAW,
    ] {
        for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
            let properties =
                WriterProperties::builder().set_compression(compression).set_writer_version(version);
            let properties = properties.set_dictionary_enabled(version == WriterVersion::PARQUET_1_0).build();
            let bytes =
                file(&[Some(PUZZLE), None, Some(&PUZZLE[1..]), Some(&stars), Some(PUZZLE)], properties);
            Reading::of(&bytes).is(&expected);
            from_file("boards.parquet", &bytes).is(&expected);
        }
    }
}

#[test]
fn a_truncated_or_corrupt_file_never_panics_or_loses_rows_silently() {
    let bytes = file(&[Some(PUZZLE); 3], WriterProperties::default());
    for length in [8, bytes.len() / 2, bytes.len() - 1] {
        Reading::of(&bytes[..length]).fails("cut short");
    }
    for at in (4..bytes.len()).step_by(2) {
        let mut corrupt = bytes.clone();
        corrupt[at] = 0xff;
        let reading = Reading::of(corrupt);
        assert!(reading.error.is_some() || reading.records.len() >= 6, "byte {at}: {:?}", reading.spelled());
    }
}

#[test]
fn columns_of_many_pages_are_read() {
    for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
        let properties = WriterProperties::builder().set_writer_version(version).set_write_batch_size(100);
        let properties = properties.set_data_page_row_count_limit(50).build();
        from_file("pages.parquet", &file(&[Some(PUZZLE); 3000], properties)).is(&[PAIR; 6000]);
    }
}

#[test]
fn a_column_of_numbers_or_of_nulls_is_judged_as_in_a_text_table() {
    let read = |solutions: &[i64]| {
        let schema = "message table { required binary puzzle (UTF8); optional int64 solution; }";
        let schema = Arc::new(parse_message_type(schema).unwrap());
        let mut writer = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
        let mut group = writer.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&["1..4..1..1..4..1".into()], None, None).unwrap();
        column.close().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<Int64Type>().write_batch(solutions, Some(&[solutions.len() as i16]), None).unwrap();
        column.close().unwrap();
        group.close().unwrap();
        Reading::of(writer.into_inner().unwrap())
    };
    read(&[1234341221434321]).is(&["1..4..1..1..4..1 1234341221434321"]);
    read(&[]).is(&["1..4..1..1..4..1 !the value is empty"]);
    read(&[2]).is(&["1..4..1..1..4..1"]);
}

/// One row of two columns, which are lists of strings with these leaves.
fn lists(schema: &str, columns: [&[&str]; 2]) -> Reading {
    let schema = Arc::new(parse_message_type(&format!("message table {{ {schema} }}")).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for texts in columns {
        let values: Vec<ByteArray> = texts.iter().map(|&text| text.into()).collect();
        let repetitions: Vec<_> = (0..texts.len()).map(|at| i16::from(at > 0)).collect();
        let mut column = group.next_column().unwrap().unwrap();
        column
            .typed::<ByteArrayType>()
            .write_batch(&values, Some(&vec![1; texts.len()]), Some(&repetitions))
            .unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    Reading::of(writer.into_inner().unwrap())
}

#[test]
fn each_of_a_list_of_answers_and_the_reply_of_a_chat_is_judged() {
    let rows: Vec<_> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    lists("repeated binary puzzle; repeated binary solutions;", [&rows, &[PUZZLE, SOLUTION]])
        .is(&["PUZZLE PUZZLE", PAIR]);
    let reply = format!("{} So:\n{SOLUTION}", "Let me think. ".repeat(200));
    let chat = "repeated group messages { required binary role; required binary content; }";
    lists(chat, [&["user", "assistant"], &[&format!("Solve {PUZZLE}"), &reply]]).is(&[PAIR]);
}
