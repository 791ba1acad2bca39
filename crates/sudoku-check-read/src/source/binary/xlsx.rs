//! Excel workbooks. Each sheet is a table, or else rows of grids. A record's line is its row.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex};

use calamine::{DataRef, Reader as _};
use sudoku_check::Shape;

use super::{HELD, Store, Tail, guarded};
use crate::SAMPLE;
use crate::account::ledger::{Ledger, Part};
use crate::pair::Sequence;
use crate::parse::flow::Flow;
use crate::parse::profile::Profile;
use crate::problem::error::{Error, ErrorKind};
use crate::sight::Lines;
use crate::source::chunk::{Chunk, Source};
use crate::source::input::{Input, Progress};
use crate::source::turns::lock;
use crate::survey;
use crate::syntax::value::number_text;

const WHAT: &str = "workbook";

/// A wider gap between rows or columns is narrowed to this, which no grid spans. A stray cell then costs no more.
const GAP: usize = 32;

pub(crate) struct Xlsx {
    rows_per_block: usize,
    progress: Progress,
    /// The file's size, shared out among its rows.
    bytes_per_row: usize,
    has_several: bool,
    state: Mutex<State>,
}

struct State {
    /// The sheets that are left, last first.
    sheets: Vec<(Sheet, Profile)>,
    /// How many rows of the current sheet are read, and what they have left open.
    done: usize,
    open: (Lines, Sequence),
    refusal: Option<Error>,
    next: u64,
}

impl Xlsx {
    pub fn new(input: Input, profile: Profile) -> Result<Self, Error> {
        let (rows_per_block, progress) = (input.block_size.div_ceil(128), input.progress());
        let store = Store::new(input, "a workbook")?;
        let mut bytes = Vec::new();
        Tail(&store, 0).take(HELD).read_to_end(&mut bytes)?;
        let mut all = guarded(WHAT, || sheets_of(&bytes))?;
        all.retain(|sheet| !sheet.rows.is_empty());
        let bytes_per_row = bytes.len() / all.iter().map(|sheet| sheet.rows.len()).sum::<usize>().max(1) + 1;
        let (mut sheets, mut first_error, has_several) = (Vec::new(), None, all.len() > 1);
        for mut sheet in all.into_iter().rev() {
            match sheet.frame(profile.options.shape).and_then(|()| sheet.survey(profile.clone())) {
                Ok(profile) => sheets.push((sheet, profile)),
                Err(error) => first_error = Some(error),
            }
        }
        // An option may name a column that only one sheet has.
        let refusal = first_error.filter(|error| error.kind() != ErrorKind::Options || sheets.is_empty());
        let state = Mutex::new(State { sheets, done: 0, open: Default::default(), refusal, next: 0 });
        Ok(Self { rows_per_block, progress, bytes_per_row, has_several, state })
    }
}

impl Source for Xlsx {
    fn load(&self, chunk: &mut Chunk) -> u64 {
        let State { sheets, done, open, refusal, next } = &mut *lock(&self.state);
        chunk.bytes.clear();
        if let Some((sheet, profile)) = sheets.last() {
            let rows = *done..sheet.rows.len().min(*done + self.rows_per_block);
            self.progress.add(rows.len() * self.bytes_per_row);
            *done = rows.end % sheet.rows.len();
            sheet.read(rows, open, profile, &mut chunk.ledger);
            for (_, part) in &mut chunk.ledger.parts {
                if let Part::Parsed(record) = part {
                    record.sheet = self.has_several.then(|| sheet.name.clone());
                }
            }
            sheets.pop_if(|_| *done == 0);
        }
        if sheets.is_empty() {
            (chunk.is_last, chunk.error) = (true, refusal.take());
        }
        *next += 1;
        *next - 1
    }

    fn expect_answers(&mut self) {
        lock(&self.state).sheets.iter_mut().for_each(|(_, profile)| profile.expect_answers());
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

fn sheets_of(bytes: &[u8]) -> Result<Vec<Sheet>, Error> {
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
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let (mut sheet, mut text) = (Sheet { name: name.into(), ..Sheet::default() }, 0);
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            let value = text_of(&cell.value, cell.formula.is_some());
            text += value.len();
            sheet.add(cell.pos.0 as usize, cell.pos.1 as usize, value)?;
            if text + sheet.rows.len() * GAP > room {
                return Err(too_large());
            }
        }
        sheet.narrow();
        room =
            room.checked_sub(text + sheet.rows.len() * sheet.columns.end.max(GAP)).ok_or_else(too_large)?;
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn text_of(value: &DataRef<'_>, is_formula: bool) -> String {
    match value {
        DataRef::Empty if is_formula => "(a formula with no saved value)".into(),
        DataRef::Empty => String::new(),
        DataRef::Int(integer) => integer.to_string(),
        DataRef::Float(float) => number_text(*float),
        DataRef::String(text) => text.clone(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => "(a date)".into(),
    }
}

#[derive(Default)]
struct Sheet {
    name: Arc<str>,
    /// The cells that are not empty, each with its column, from row 1 on. No more than `GAP` empty rows are in a run.
    rows: Vec<Vec<(usize, Box<str>)>>,
    /// The number in the sheet of each of those rows.
    lines: Vec<u64>,
    /// The first row and the columns that are read.
    top: usize,
    columns: std::ops::Range<usize>,
}

impl Sheet {
    fn add(&mut self, row: usize, column: usize, value: String) -> Result<(), Error> {
        if value.trim().is_empty() {
            return Ok(());
        }
        let (line, last) = (row as u64 + 1, self.lines.last().copied().unwrap_or(0));
        if row >= 1 << 20 || column >= 1 << 14 || line < last {
            return Err(damaged("a cell lies off the sheet or out of order"));
        }
        self.lines.extend(last.max(line.saturating_sub(GAP as u64)) + 1..=line);
        self.rows.resize_with(self.lines.len(), Vec::new);
        self.rows[self.lines.len() - 1].push((column, value.into()));
        Ok(())
    }

    /// Narrows the gaps between the columns.
    fn narrow(&mut self) {
        let used: BTreeSet<usize> = self.rows.iter().flatten().map(|&(column, _)| column).collect();
        let (mut places, mut last) = (BTreeMap::new(), 0);
        for column in used {
            self.columns.end += (column + 1 - std::mem::replace(&mut last, column + 1)).min(GAP);
            places.insert(column, self.columns.end - 1);
        }
        self.rows.iter_mut().flatten().for_each(|(column, _)| *column = places[column]);
    }

    /// Finds the edges of a grid that is alone on its sheet. Its empty first and last rows and columns are not stored.
    fn frame(&mut self, shape: Option<Shape>) -> Result<(), Error> {
        let cells = || self.rows.iter().flatten();
        let digits: Option<Vec<u8>> =
            cells().map(|(_, text)| text.parse().ok().filter(|digit| (1..=9).contains(digit))).collect();
        let (Some(digits), Some(left)) = (digits, cells().map(|&(column, _)| column).min()) else {
            return Ok(());
        };
        let top = self.rows.iter().take_while(|row| row.is_empty()).count();
        let (height, width) = (self.rows.len() - top, self.columns.end - left);
        // Eight rows and columns are more often a 9x9 board with two empty edges.
        let is_eight = top + left == 0 || digits.len() == 64 || shape.is_some_and(|shape| shape.side() == 8);
        if height == width
            && (matches!(width, 4 | 6 | 9) || width == 8 && is_eight)
            && digits.iter().all(|&digit| usize::from(digit) <= width)
        {
            (self.top, self.columns.start) = (top, left);
        } else if height.max(width) <= 9
            && self.rows.len().min(self.columns.end) >= 7
            && digits.len() < height * width
        {
            let start = |offset: usize, length: usize| {
                if length == 9 {
                    Some(offset)
                } else {
                    (offset + length <= 9 && top.min(left) == 0).then_some(0)
                }
            };
            let unknown = "the grid does not start at A1 and has an empty edge, so its position is unknown; write 0 for its blanks";
            (self.top, self.columns.start) =
                start(top, height).zip(start(left, width)).ok_or_else(|| Error::refused(unknown))?;
            self.columns.end = self.columns.start + 9;
            self.rows.resize_with(self.top + 9, Vec::new);
            self.lines
                .extend((self.lines[self.lines.len() - 1] + 1..).take(self.rows.len() - self.lines.len()));
        }
        Ok(())
    }

    fn fields(&self, row: usize) -> Vec<Cow<'_, str>> {
        let mut fields = vec![Cow::from(""); self.columns.len()];
        self.rows[row]
            .iter()
            .for_each(|(column, text)| fields[column - self.columns.start] = Cow::from(&**text));
        fields
    }

    fn survey(&self, mut profile: Profile) -> Result<Profile, Error> {
        profile.options.input = None;
        let filled = (0..self.rows.len()).filter(|&row| !self.rows[row].is_empty()).take(SAMPLE);
        let rows: Vec<_> = filled.clone().map(|row| (self.lines[row], self.fields(row))).collect();
        profile.habits.cells = survey::usual_cells(
            rows.iter().flat_map(|(_, fields)| fields).map(|field| &**field),
            profile.expected(),
        );
        profile.header = survey::find_header(&rows, &profile).unwrap_or_default().1;
        let rows = 0..filled.last().map_or(0, |row| row + 1);
        let read = |profile: &Profile, ledger: &mut Ledger| {
            (self.read(rows, &mut Default::default(), profile, ledger), None).1
        };
        survey::trial(profile, read).accepted()
    }

    fn read(
        &self,
        rows: std::ops::Range<usize>,
        open: &mut (Lines, Sequence),
        profile: &Profile,
        ledger: &mut Ledger,
    ) {
        if rows.start == 0 {
            *open = Default::default();
            open.1.title(0, &self.name);
        }
        let (lines, flow) = (&mut open.0, &mut Flow { profile, ledger, sequence: &mut open.1 });
        for row in rows.start.max(self.top)..rows.end {
            let (line, fields) = (self.lines[row], self.fields(row));
            if profile.header.names.is_empty() || !flow.table_row(lines, line, &fields, true) {
                flow.text(|page| lines.fields(page, line, &fields));
            }
        }
        if rows.end == self.rows.len() {
            flow.text(|page| lines.close(page));
            flow.end();
        }
    }
}
