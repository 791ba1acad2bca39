//! Parquet tables with a board in a string or list column. Only the puzzle and answer columns are decoded.

mod ahead;
mod column;
mod guard;
mod row;

use std::sync::{Arc, Mutex};

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use sudoku_check::{Encoding, Shape};

use self::ahead::Ahead;
use self::column::Leaf;
use self::guard::Guarded;
use super::{Store, guarded};
use crate::columns::{Choice, Column, SAMPLE};
use crate::error::excerpt;
use crate::findings::Findings;
use crate::input::Input;
use crate::reader::{Source, lock};
use crate::{Chunk, Error, ErrorKind, Options, field, majority, text};

const WHAT: &str = "Parquet file";

pub(crate) struct Parquet {
    state: Mutex<State>,
    /// The pages of the columns that are being decoded.
    pages: Mutex<Vec<Arc<Ahead>>>,
}

struct State {
    file: SerializedFileReader<Guarded>,
    choice: Choice,
    /// Whether the two columns are the texts and the speakers of chats, rather than puzzles and answers.
    is_chat: bool,
    /// The shape of the boards that need no parsing.
    shape: Option<Shape>,
    findings: Findings,
    per_block: usize,
    /// The puzzle and answer columns of the current row group, and how many rows they have left.
    leaves: Option<(Leaf, Option<Leaf>)>,
    rows_left: u64,
    next_group: usize,
    next_block: u64,
}

fn damaged(error: ParquetError) -> Error {
    Error::damaged(WHAT, error)
}

impl Parquet {
    pub fn new(input: Input, options: Options) -> Result<Self, Error> {
        let (per_block, progress) = (input.block_size.div_ceil(128), input.progress());
        let store = Arc::new(Store::new(input, "a Parquet file")?);
        let mut findings = Findings::new(options);
        let (file, (choice, is_chat)) = guarded(WHAT, || {
            let file = SerializedFileReader::new(Guarded { store, progress }).map_err(damaged)?;
            check_ranges(&file)?;
            let choice = choose(&file, &mut findings)?;
            Ok((file, choice))
        })?;
        let usual = Shape::for_cell_count(findings.usual_cells.unwrap_or(81)).ok();
        let shape = findings.options.shape.or(usual).filter(|_| findings.options.symbols.is_none());
        let state = State {
            file,
            choice,
            is_chat,
            shape,
            findings,
            per_block,
            leaves: None,
            rows_left: 0,
            next_group: 0,
            next_block: 0,
        };
        Ok(Self { state: Mutex::new(state), pages: Mutex::default() })
    }

    fn prepare_page(&self) -> bool {
        let columns = lock(&self.pages).clone();
        columns.iter().any(|pages| pages.prepare())
    }
}

/// Rejects the negative positions that the decoder would panic at.
fn check_ranges(file: &SerializedFileReader<Guarded>) -> Result<(), Error> {
    let mut columns = file.metadata().row_groups().iter().flat_map(|group| group.columns());
    match columns.any(|column| {
        column.dictionary_page_offset().unwrap_or(column.data_page_offset()).min(column.compressed_size()) < 0
    }) {
        true => Err(Error::damaged(WHAT, "a column has a negative position or size")),
        false => Ok(()),
    }
}

/// Chooses the columns by their first rows, says whether they are chats, and sets the usual size of a board.
fn choose(file: &SerializedFileReader<Guarded>, findings: &mut Findings) -> Result<(Choice, bool), Error> {
    let Some(first) = file.metadata().row_groups().iter().position(|group| group.num_rows() > 0) else {
        return Err(text::no_board(0));
    };
    let group = file.get_row_group(first).map_err(damaged)?;
    let rows = group.metadata().num_rows().min(SAMPLE as i64) as usize;
    let (mut columns, mut samples) = (Vec::new(), Vec::new());
    for (index, descriptor) in file.metadata().file_metadata().schema_descr().columns().iter().enumerate() {
        let parts = descriptor.path().parts().iter().map(String::as_str);
        let name = parts
            .filter(|part| !["list", "element", "item", "array", "bag"].contains(part))
            .collect::<Vec<_>>()
            .join(".");
        let mut values = Vec::new();
        if column::may_hold_boards(descriptor) {
            let mut leaf = Leaf::new(&*group, index).map_err(damaged)?;
            leaf.decode(rows).map_err(damaged)?;
            for _ in 0..rows {
                let value = leaf.next_row(findings.options.tokens);
                values.push(String::from_utf8_lossy(&value[..value.len().min(16 << 10)]).trim().to_owned());
            }
        }
        let flags = usize::from(values.is_empty());
        columns.push(Column { name, filled: flags, flags, ..Column::default() });
        samples.push(values);
    }
    let packed = || {
        samples.iter().flatten().filter(|value| text::line::is_nearly_board(value, findings)).map(String::len)
    };
    let is_usual =
        |&cells: &usize| 3 * packed().filter(|&length| length == cells).count() > 2 * packed().count();
    let usual = majority(packed()).filter(is_usual).filter(|&cells| Shape::for_cell_count(cells).is_ok());
    findings.usual_cells = findings.usual_cells.or(usual);
    let mut scratch = findings.scratch();
    for (column, values) in columns.iter_mut().zip(&samples) {
        values.iter().for_each(|value| _ = column.add(value, true, &mut scratch));
    }
    Column::refusal(&columns)?;
    let choice = Choice::among(&columns, rows, &findings.options)?;
    let is_readable = |choice: &Choice| {
        choice.answer.into_iter().chain([choice.puzzle]).all(|index| !samples[index].is_empty())
    };
    let choice = choice.filter(is_readable).ok_or_else(|| {
        let names: Vec<_> = columns.iter().take(12).map(|column| excerpt(&column.name)).collect();
        let message = format!(
            "no board found: a board is a string or a list in one column, and the columns are {}",
            names.join(", ")
        );
        Error::new(ErrorKind::NoBoard, message)
    })?;
    let speakers = [(".content", ".role"), (".value", ".from")].into_iter().find_map(|(text, speaker)| {
        let name = columns[choice.puzzle].name.strip_suffix(text)?.to_owned() + speaker;
        let at = columns.iter().position(|column| column.name == name)?;
        samples[at]
            .iter()
            .any(|speakers| speakers.split('"').any(|name| field::is_model(name) == Some(true)))
            .then_some(at)
    });
    if speakers.is_some() && !findings.options.names_column() {
        return Ok((Choice { answer: speakers, ..choice }, true));
    }
    choice.warn(&columns, findings);
    Ok((choice, false))
}

impl Source for Parquet {
    fn load(&self, chunk: &mut Chunk) -> u64 {
        let mut state = loop {
            match self.state.try_lock() {
                Ok(state) => break state,
                Err(_) if self.prepare_page() => {}
                Err(_) => break lock(&self.state),
            }
        };
        let state = &mut *state;
        chunk.bytes.clear();
        match guarded(WHAT, || state.decode(&self.pages).map_err(damaged)) {
            Ok(0) => (chunk.is_last, chunk.error) = (true, state.findings.refusal.take()),
            Ok(rows) => state.push(rows, chunk),
            Err(error) => {
                (state.rows_left, state.next_group) = (0, usize::MAX);
                chunk.error = Some(error);
            }
        }
        chunk.take(&mut state.findings);
        state.next_block += 1;
        state.next_block - 1
    }
}

impl State {
    /// Decodes the next rows and returns their number, which is 0 at the end.
    fn decode(&mut self, pages: &Mutex<Vec<Arc<Ahead>>>) -> Result<usize, ParquetError> {
        while self.rows_left == 0 {
            self.leaves = None;
            if self.next_group >= self.file.num_row_groups() {
                return Ok(0);
            }
            let group = self.file.get_row_group(self.next_group)?;
            let leaf = |index| Leaf::new(&*group, index);
            let (puzzles, answers) = (leaf(self.choice.puzzle)?, self.choice.answer.map(leaf).transpose()?);
            // The decoder takes the puzzles first, so another thread had best start on the answers.
            *lock(pages) = answers.iter().chain([&puzzles]).map(|leaf| leaf.pages.clone()).collect();
            self.leaves = Some((puzzles, answers));
            self.rows_left = group.metadata().num_rows().try_into()?;
            self.next_group += 1;
        }
        let rows = self.rows_left.min(self.per_block as u64) as usize;
        self.rows_left -= rows as u64;
        if let Some((puzzles, answers)) = &mut self.leaves {
            puzzles.decode(rows)?;
            answers.iter_mut().try_for_each(|answers| answers.decode(rows))?;
        }
        Ok(rows)
    }

    /// Adds the decoded rows to the chunk.
    fn push(&mut self, rows: usize, chunk: &mut Chunk) {
        let Some((puzzles, answers)) = &mut self.leaves else { return };
        let (findings, has_answers) = (&mut self.findings, answers.is_some());
        let shape = self.shape.unwrap_or(Shape::CLASSIC);
        let is_plain = |value: &[u8]| self.shape.is_some() && text::is_plain(value, shape);
        let (cells, mut done) = (shape.cell_count(), 0);
        let mut push_copied = |chunk: &mut Chunk| {
            let range = std::mem::replace(&mut done, chunk.bytes.len())..done;
            let offsets = |first| {
                range.clone().step_by(cells << u8::from(has_answers)).map(move |offset| offset + first)
            };
            if !range.is_empty() {
                chunk.push_in_place(
                    (shape, Encoding::Text),
                    None,
                    offsets(0),
                    has_answers.then(|| offsets(cells)),
                );
            }
        };
        for _ in 0..rows {
            let puzzle = puzzles.next_row(findings.options.tokens);
            let answer = answers.as_mut().map(|answers| answers.next_row(findings.options.tokens));
            if is_plain(puzzle) && answer.is_none_or(is_plain) {
                chunk.bytes.extend_from_slice(puzzle);
                chunk.bytes.extend_from_slice(answer.unwrap_or_default());
            } else {
                push_copied(chunk);
                let texts = (
                    String::from_utf8_lossy(puzzle).into_owned(),
                    answer.map(|answer| String::from_utf8_lossy(answer).into_owned()),
                );
                let records = match answers {
                    Some(speakers) if self.is_chat => vec![row::chat(puzzles, speakers, findings)],
                    _ => row::records(texts, puzzles, answers.as_ref(), findings),
                };
                records.into_iter().for_each(|record| chunk.push(record));
            }
        }
        push_copied(chunk);
    }
}
