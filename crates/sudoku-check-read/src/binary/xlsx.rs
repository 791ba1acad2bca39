//! Excel workbooks. Each sheet is written out as CSV and read as text, so a record's line is its row.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex};

use calamine::{DataRef, Reader as _};

use super::{HELD, Store, Tail, guarded, number_text};
use crate::findings::Findings;
use crate::input::{Input, Progress};
use crate::reader::{Source, lock};
use crate::text::Text;
use crate::{Chunk, Error, ErrorKind, Options};

const WHAT: &str = "workbook";

pub(crate) struct Xlsx {
    block_size: usize,
    progress: Progress,
    state: Mutex<State>,
}

struct State {
    /// The sheets that are left, last first.
    sheets: Vec<Unread>,
    refusal: Option<Error>,
    next: u64,
}

struct Unread {
    name: Option<Arc<str>>,
    text: Text,
    csv: Vec<u8>,
    done: usize,
}

impl Xlsx {
    pub fn new(input: Input, options: Options) -> Result<Self, Error> {
        let (block_size, progress) = (input.block_size, input.progress());
        let store = Store::new(input, "a workbook")?;
        let mut bytes = Vec::new();
        Tail(&store, 0).take(HELD).read_to_end(&mut bytes)?;
        let options = Options { input: None, ..options };
        let mut sheets = Vec::new();
        let mut first_error = None;
        let all = guarded(WHAT, || sheets_of(&bytes))?;
        let has_several = all.iter().filter(|(_, csv)| !csv.is_empty()).count() > 1;
        for (name, csv) in all.into_iter().rev() {
            match Text::new(&csv, Findings::new(options.clone())) {
                Ok(text) => {
                    sheets.push(Unread { name: has_several.then(|| name.into()), text, csv, done: 0 })
                }
                Err(error) => first_error = Some(error),
            }
        }
        // An option may name a column that only one sheet has.
        let refusal = first_error.filter(|error| error.kind() != ErrorKind::Options || sheets.is_empty());
        Ok(Self { block_size, progress, state: Mutex::new(State { sheets, refusal, next: 0 }) })
    }
}

impl Source for Xlsx {
    fn load(&self, chunk: &mut Chunk) -> u64 {
        let state = &mut *lock(&self.state);
        chunk.bytes.clear();
        if let Some(Unread { name, text, csv, done }) = state.sheets.last_mut() {
            let end = csv.len().min(*done + self.block_size);
            text.read(&csv[std::mem::replace(done, end)..end]);
            let is_read = end == csv.len();
            if is_read {
                text.end();
                state.refusal = state.refusal.take().or(text.findings().refusal.take());
            }
            text.findings().records.iter_mut().for_each(|record| record.sheet.clone_from(name));
            chunk.take(text.findings());
            state.sheets.pop_if(|_| is_read);
        }
        if state.sheets.is_empty() {
            (chunk.is_last, chunk.error) = (true, state.refusal.take());
            self.progress.add(HELD as usize);
        }
        state.next += 1;
        state.next - 1
    }
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::damaged(WHAT, error)
}

fn too_large() -> Error {
    Error::refused(
        "the workbook unpacks to more than the limit of 256 MiB; save its sheets as CSV, which streams",
    )
}

/// Each worksheet's name, and its cells as CSV.
fn sheets_of(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, Error> {
    // The sizes that an archive states can lie, and the decoder holds all the shared strings.
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = HELD;
    for index in 0..archive.len() {
        room -= io::copy(&mut archive.by_index(index).map_err(damaged)?.take(room), &mut io::sink())
            .map_err(damaged)?;
        if room == 0 {
            return Err(too_large());
        }
    }
    let mut workbook = calamine::Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let worksheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    let (mut sheets, mut room) = (Vec::new(), HELD as usize);
    for name in names {
        let (mut cells, mut sheet) =
            (workbook.worksheet_cells_reader(&name).map_err(damaged)?, Sheet::default());
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            sheet.add(row as usize, column as usize, &text_of(cell.get_value()))?;
            if sheet.size() > room {
                return Err(too_large());
            }
        }
        room -= sheet.size();
        sheets.push((name, sheet.into_csv()));
    }
    Ok(sheets)
}

fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(integer) => integer.to_string(),
        DataRef::Float(float) => number_text(*float),
        DataRef::String(text) => quoted(text),
        DataRef::SharedString(text) => quoted(text),
        DataRef::Bool(flag) => flag.to_string(),
        _ => "#VALUE".into(),
    }
}

/// A text as a CSV field on one line.
fn quoted(text: &str) -> String {
    match text.contains([',', '"', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"").replace('\r', "").replace('\n', "\\n")),
        false => text.trim().into(),
    }
}

/// A sheet's cells from A1 on.
#[derive(Default)]
struct Sheet {
    text: Vec<u8>,
    /// Each row's end in `text` and its number of fields.
    rows: Vec<(usize, usize)>,
    width: usize,
}

impl Sheet {
    fn add(&mut self, row: usize, column: usize, value: &str) -> Result<(), Error> {
        if value.is_empty() {
            return Ok(());
        } else if row >= 1 << 20 || column >= 1 << 14 || row + 1 < self.rows.len() {
            return Err(damaged("a cell lies off the sheet or out of order"));
        }
        self.rows.resize(row + 1, (self.text.len(), 0));
        let (end, fields) = &mut self.rows[row];
        let commas = column.checked_sub(*fields).ok_or_else(|| damaged("a cell lies out of order"))?;
        self.text.extend(std::iter::repeat_n(b',', commas + usize::from(*fields > 0)).chain(value.bytes()));
        (*end, *fields) = (self.text.len(), column + 1);
        self.width = self.width.max(column + 1);
        Ok(())
    }

    /// An upper bound on the size of the CSV.
    fn size(&self) -> usize {
        self.text.len() + self.rows.len() * (self.width + 1)
    }

    fn into_csv(mut self) -> Vec<u8> {
        // A sheet does not store its empty last rows and columns, so a 9x9 board at A1 can come out smaller.
        let has_only_digits = self.text.iter().all(|byte| matches!(byte, b',' | b'1'..=b'9'));
        let is_eight = (self.rows.len(), self.width) == (8, 8) && !self.text.contains(&b'9');
        let has_blanks =
            self.text.iter().filter(|&&byte| byte != b',').count() < self.rows.len() * self.width;
        if has_only_digits
            && has_blanks
            && !is_eight
            && (7..=9).contains(&self.width)
            && (7..=9).contains(&self.rows.len())
        {
            self.width = 9;
            self.rows.resize(9, (self.text.len(), 0));
        }
        let (mut csv, mut start) = (Vec::new(), 0);
        for (end, fields) in self.rows {
            csv.extend_from_slice(&self.text[std::mem::replace(&mut start, end)..end]);
            csv.extend(std::iter::repeat_n(b',', self.width - fields.max(1)).chain([b'\n']));
        }
        csv
    }
}
