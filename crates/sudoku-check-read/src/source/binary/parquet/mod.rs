//! Parquet tables. One thread at a time decodes a batch of rows, and then reads them while the next one decodes.

mod ahead;
mod column;
mod guard;

use std::sync::{Arc, Mutex};

use parquet::basic::Type;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use sudoku_check::{Encoding, Shape};

use self::ahead::Ahead;
use self::column::{Decoder, Step, Values};
use self::guard::{Guarded, PAST_LIMIT};
use super::{Store, guarded};
use crate::account::ledger::Ledger;
use crate::pair::columns::Naming;
use crate::pair::{Order, Sequence};
use crate::parse::flow::Flow;
use crate::parse::profile::Profile;
use crate::problem::error::{Error, ErrorKind};
use crate::problem::{Problem, excerpt};
use crate::sight::{is_harmless, tidy};
use crate::source::chunk::{Chunk, Source};
use crate::source::input::Input;
use crate::source::no_board;
use crate::source::turns::lock;
use crate::syntax::value::{Node, Value};
use crate::words::roles::{self, Adds, Meaning, Role};
use crate::{SAMPLE, survey};

const WHAT: &str = "Parquet file";

pub(crate) struct Parquet {
    file: SerializedFileReader<Guarded>,
    profile: Profile,
    /// The columns that are decoded.
    leaves: Vec<Leaf>,
    per_block: usize,
    cursor: Mutex<Cursor>,
    /// The pages of the columns that are being decoded.
    pages: Mutex<Vec<Arc<Ahead>>>,
}

struct Leaf {
    index: usize,
    path: Vec<Step>,
    /// Its keys, with dots between them.
    name: String,
    is_text: bool,
}

/// How far the file is decoded.
#[derive(Default)]
struct Cursor {
    decoders: Vec<Decoder>,
    rows_left: u64,
    next_group: usize,
    next_block: u64,
}

fn failure(error: ParquetError) -> Error {
    match error.to_string().contains(PAST_LIMIT) {
        true => Error::refused(
            Problem::new(format!("{PAST_LIMIT} of 256 MiB or 32 M values"))
                .advise("write it with smaller pages or row groups"),
        ),
        false => Error::damaged(WHAT, error),
    }
}

impl Parquet {
    pub fn new(input: Input, profile: Profile) -> Result<Self, Error> {
        let (per_block, progress) = (input.block_size.div_ceil(128), input.progress());
        let store = Arc::new(Store::new(input, "a Parquet file")?);
        guarded(WHAT, || {
            let file = SerializedFileReader::new(Guarded { store, progress }).map_err(failure)?;
            check_ranges(&file)?;
            let (leaves, cursor, pages) = (leaves_of(&file), Mutex::default(), Mutex::default());
            Self { file, profile, leaves, per_block, cursor, pages }.surveyed()
        })
    }

    /// Chooses the columns by the first rows, and drops those that can hold no board and set no rule.
    fn surveyed(mut self) -> Result<Self, Error> {
        // An embedding may well be past the limits, and is no board.
        let group = (self.file.num_row_groups() > 0)
            .then(|| self.file.get_row_group(0))
            .transpose()
            .map_err(failure)?;
        let is_too_large = |leaf: &Leaf| {
            let first = group.as_ref().map(|group| {
                Decoder::new(&**group, leaf.index)?.decode(group.metadata().num_rows().clamp(0, 1) as usize)
            });
            first.is_some_and(|first| first.is_err_and(|error| failure(error).kind() == ErrorKind::Refused))
        };
        self.leaves
            .retain(|leaf| leaf.is_text || Role::of(&leaf.name) != Role::Unknown || !is_too_large(leaf));
        drop(group);
        let (mut cursor, mut batches, mut count) = (Cursor::default(), Vec::new(), 0);
        while count < SAMPLE
            && let (rows @ 1.., values) = self.decode(&mut cursor, SAMPLE - count).map_err(failure)?
        {
            count += rows;
            batches.push((rows, values));
        }
        let mut rows = Vec::new();
        for (count, values) in &mut batches {
            for _ in 0..*count {
                values.iter_mut().for_each(Values::advance);
                rows.push(self.row(values).into_owned());
            }
        }
        let mut profile = std::mem::take(&mut self.profile);
        let texts =
            rows.iter().flat_map(Node::children).filter_map(Node::text).filter(|text| text.len() < 1000);
        profile.habits.cells = survey::usual_cells(texts, profile.expected());
        let trial = survey::trial(profile, |profile, ledger| {
            rows.into_iter().for_each(|row| enter(row, profile, ledger));
            None
        });
        if trial.is_empty() && trial.profile.options.puzzle_column.is_none() {
            let names: Vec<_> = self.leaves.iter().take(12).map(|leaf| excerpt(&leaf.name)).collect();
            let cause = format!(
                "no board found: a board is a string or a list in one column, and the columns are {}",
                names.join(", ")
            );
            return Err(if count == 0 { no_board(0) } else { Error::new(ErrorKind::NoBoard, cause) });
        }
        self.profile = trial.accepted()?;
        self.profile.order = self.profile.order.without_waiting();
        let Some(table) = self.profile.table("").filter(|table| table.roles.is_some()) else {
            return Ok(self);
        };
        let is_chosen = |name: &str| {
            table.roles.iter().any(|roles| {
                let mut paths = roles
                    .answers
                    .iter()
                    .chain([&roles.puzzle])
                    .chain(&roles.key)
                    .chain(&roles.regions)
                    .chain(&roles.id);
                paths.any(|path| *path == name)
            })
        };
        self.leaves.retain(|leaf| {
            let (meaning, column) = (Meaning::of(&leaf.name), table.column(&leaf.name));
            let is_audited =
                leaf.is_text || column.is_some_and(|column| column.boards > 0 || column.filled == 0);
            // A leaf that is no column is part of one, as a chat's roles are.
            column.is_none()
                || is_chosen(&leaf.name)
                || is_audited
                || meaning.adds != Adds::Nothing
                || leaf.name.starts_with("box")
                || leaf.name.contains(char::is_numeric)
        });
        Ok(self)
    }

    /// Decodes up to this many rows of one group. Their number is 0 at the end.
    fn decode(&self, cursor: &mut Cursor, most: usize) -> Result<(usize, Vec<Values>), ParquetError> {
        while cursor.rows_left == 0 {
            cursor.decoders.clear();
            if cursor.next_group >= self.file.num_row_groups() || self.leaves.is_empty() {
                lock(&self.pages).clear();
                return Ok((0, Vec::new()));
            }
            let group = self.file.get_row_group(cursor.next_group)?;
            cursor.decoders =
                self.leaves.iter().map(|leaf| Decoder::new(&*group, leaf.index)).collect::<Result<_, _>>()?;
            // The decoder takes the columns in order, so another thread had best start on the last.
            *lock(&self.pages) = cursor.decoders.iter().rev().map(|decoder| decoder.pages.clone()).collect();
            cursor.rows_left = group.metadata().num_rows().try_into()?;
            cursor.next_group += 1;
        }
        let rows = cursor.rows_left.min(most as u64) as usize;
        cursor.rows_left -= rows as u64;
        Ok((rows, cursor.decoders.iter_mut().map(|decoder| decoder.decode(rows)).collect::<Result<_, _>>()?))
    }

    fn row<'a>(&'a self, values: &'a [Values]) -> Node<'a> {
        let mut row = Node::new(0, Value::Null);
        self.leaves.iter().zip(values).for_each(|(leaf, values)| values.insert(&leaf.path, &mut row));
        row
    }

    /// The shape of the boards that need no parsing and the leaves that hold them, if the other leaves are only texts.
    fn plain_leaves(&self) -> Option<(Shape, Vec<usize>)> {
        let (options, roles) = (&self.profile.options, self.profile.table("")?.roles.as_ref()?);
        let position = |path: &String| self.leaves.iter().position(|leaf| leaf.name == *path);
        let chosen: Vec<_> =
            [&roles.puzzle].into_iter().chain(&roles.answers).map(position).collect::<Option<_>>()?;
        let is_label = |leaf: &Leaf| {
            (leaf.is_text || roles.id.as_ref() == Some(&leaf.name))
                && Meaning::of(&leaf.name).adds == Adds::Nothing
                && !["box", "unchecked"].contains(&&*leaf.name)
        };
        let is_plain =
            self.leaves.iter().enumerate().all(|(at, leaf)| chosen.contains(&at) || is_label(leaf))
                && chosen.len() <= 2
                && roles.key.is_none()
                && Meaning::of(&roles.puzzle).adds == Adds::Nothing
                && self.profile.order != Order::Unsure
                && options.symbols.is_none()
                && !self.profile.expected().has_rules
                && roles.regions.is_none();
        let side = self.profile.habits.side.filter(|_| is_plain)?;
        Some((self.profile.expected().shape_of(side * side).ok()?, chosen))
    }

    /// Adds decoded rows to the chunk. The first `sampled` are left to the parser, which gives their warnings.
    fn push(&self, rows: usize, sampled: usize, mut values: Vec<Values>, chunk: &mut Chunk) {
        let (plain, ledger, tokens) =
            (self.plain_leaves(), &mut chunk.ledger, self.profile.expected().tokens);
        let tokens = [tokens, self.profile.options.answer_tokens.or(tokens)];
        chunk.form = plain.as_ref().map(|&(shape, _)| (shape, Encoding::Text));
        let id = self.profile.table("").and_then(|table| table.roles.as_ref()?.id.as_ref());
        let mut id_places = Vec::new();
        let (id, mut is_in_run) = (self.leaves.iter().position(|leaf| Some(&leaf.name) == id), false);
        for row in 0..rows {
            values.iter_mut().for_each(Values::advance);
            let start = chunk.bytes.len();
            if let Some((shape, chosen)) = plain.as_ref().filter(|_| row >= sampled)
                && chosen.iter().zip(tokens).all(|(&at, tokens)| {
                    values[at].pack(*shape, tokens.unwrap_or_default(), &mut chunk.bytes)
                })
                && values.iter().enumerate().all(|(at, other)| {
                    chosen.contains(&at)
                        || matches!(other.strings(), [] | [_])
                            && other.strings().iter().all(|text| is_harmless(text.data()))
                })
            {
                if !std::mem::replace(&mut is_in_run, true) {
                    ledger.start_run(0, 0, chosen.len() == 2);
                }
                if let Some([text]) = id.map(|at| values[at].strings()) {
                    id_places.resize(ledger.len(), 0..0);
                    id_places.push(chunk.bytes.len()..chunk.bytes.len() + text.len());
                    chunk.bytes.extend_from_slice(text.data());
                } else if let Some(&[number]) = id.map(|at| values[at].numbers()) {
                    chunk.numeric_ids.resize(ledger.len(), f64::NAN);
                    chunk.numeric_ids.push(number);
                }
                ledger.boards.push(start);
                ledger.answers.extend((chosen.len() == 2).then_some(start + shape.cell_count()));
            } else {
                is_in_run = false;
                chunk.bytes.truncate(start);
                enter(self.row(&values), &self.profile, ledger);
            }
        }
        chunk.id_places = id_places.into();
    }
}

fn enter(mut row: Node<'_>, profile: &Profile, ledger: &mut Ledger) {
    let flow = &mut Flow { profile, ledger, sequence: &mut Sequence::default() };
    tidy::tidy(&mut row, "");
    flow.document(&row, "", Naming::Keys);
    flow.end();
}

fn leaves_of(file: &SerializedFileReader<Guarded>) -> Vec<Leaf> {
    let (schema, mut paths) = (file.metadata().file_metadata().schema_descr(), Vec::new());
    schema
        .root_schema()
        .get_fields()
        .iter()
        .for_each(|field| column::paths(field, None, 0, Vec::new(), &mut paths));
    let leaf = |(index, path): (usize, Vec<Step>)| {
        let name = path.iter().fold(String::new(), |name, step| {
            if let Step::Key(key) = step { roles::joined(&name, key) } else { name }
        });
        let is_text =
            matches!(schema.column(index).physical_type(), Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY);
        Leaf { index, path, name, is_text }
    };
    paths.into_iter().enumerate().map(leaf).collect()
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

impl Source for Parquet {
    fn load(&self, chunk: &mut Chunk) -> u64 {
        let prepare_page = || {
            let columns = lock(&self.pages).clone();
            columns.iter().any(|pages| pages.prepare())
        };
        let mut cursor = loop {
            match self.cursor.try_lock() {
                Ok(cursor) => break cursor,
                Err(_) if prepare_page() => {}
                Err(_) => break lock(&self.cursor),
            }
        };
        let (decoded, number) =
            (guarded(WHAT, || self.decode(&mut cursor, self.per_block).map_err(failure)), cursor.next_block);
        cursor.next_block += 1;
        if decoded.is_err() {
            (cursor.rows_left, cursor.next_group) = (0, usize::MAX);
        }
        drop(cursor);
        chunk.bytes.clear();
        match decoded {
            Ok((0, _)) => chunk.is_last = true,
            Ok((rows, values)) => self.push(rows, if number == 0 { SAMPLE } else { 0 }, values, chunk),
            Err(error) => chunk.error = Some(error),
        }
        number
    }

    fn expect_answers(&mut self) {
        self.profile.expect_answers();
    }
}
