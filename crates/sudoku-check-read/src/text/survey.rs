//! What the start of a text says about all of it: the size of its boards and the columns that they stand in.

use std::borrow::Cow;

use sudoku_check::Shape;

use super::nested::Nested;
use super::plain::Template;
use super::table::{self, Rows, Table};
use super::{clean, is_comment, line};

use crate::cells::is_blank_mark;
use crate::columns::{Choice, Column, SAMPLE};
use crate::findings::Findings;
use crate::names::Role;
use crate::record::Found;
use crate::{Error, ErrorKind, Format, field};

#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// The line of the first board, if most lines from there on are boards.
    pub lines_from: Option<u64>,
    /// Whether an empty line follows every line of text.
    pub is_double_spaced: bool,
    /// How many fields before, and how many after, the separate cells of a line are an index or a label.
    pub label_columns: [usize; 2],
    /// Delimited columns, which every row is held to.
    pub table: Option<Table>,
    /// Where the boards stand among words that spaces or colons divide. Rows are not held to it.
    pub words: Option<Table>,
    /// The first line of JSON Lines, which only guides the fast path.
    pub template: Option<Template>,
}

type Row<'a> = (u64, Vec<Cow<'a, str>>);

impl Survey {
    /// Puts the answer second among a line's boards. Returns why it is missing, if the other lines have one.
    pub fn place_answer<'a>(&self, line: &'a str, words: &mut Vec<&'a str>) -> Option<Found> {
        let blanks = |word: &str| word.matches(is_blank_mark).count();
        match (self.words.as_ref().or(self.table.as_ref()), &mut words[..]) {
            (Some(&Table { delimiter, puzzle, answer: Some(column), .. }), &mut [board]) => {
                let fields = || line.split(delimiter).map(str::trim);
                let answer = fields().nth(column).unwrap_or_default();
                if line::is_scrap(answer) && answer != board {
                    words.push(answer);
                } else if fields().nth(puzzle) == Some(board) && column == puzzle + 1 {
                    // After another field, such as a count of solutions, there may rightly be none.
                    return Some(Err(field::missing("answer", answer)));
                }
            }
            (None, [first, second])
                if first.len() == second.len() && blanks(first) == 0 && blanks(second) > 3 =>
            {
                std::mem::swap(first, second);
            }
            _ => {}
        }
        None
    }

    /// Surveys whole lines, and sets the usual size in the findings.
    pub fn of(head: &str, findings: &mut Findings) -> Result<Self, Error> {
        let options = findings.options.clone();
        let has_column_option =
            options.puzzle_column.is_some() || options.answer_column.is_some() && options.wants_answers();
        let mut survey = Self::default();
        let separator = if head.contains('\n') { '\n' } else { '\r' };
        if !has_column_option && !head.trim_end().contains(separator) {
            return Ok(survey);
        }
        let lines: Vec<_> =
            (1..).zip(head.split(separator)).take(32 * SAMPLE).map(|(at, line)| (at, clean(line))).collect();
        let texts = || lines.iter().filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
        survey.lines_from = measure(texts().map(|(at, line)| (*at, &**line)), findings);
        let is_apart = |pair: &[(u64, Cow<'_, str>)]| pair.iter().any(|(_, line)| line.trim().is_empty());
        survey.is_double_spaced = texts().nth(2).is_some() && lines.windows(2).all(is_apart);
        survey.label_columns[0] = usize::from(has_index(texts().take(SAMPLE).map(|(_, line)| &**line)));
        let is_nested =
            texts().next().is_some_and(|(_, line)| super::nested::start(line.trim_start()) == Some(0));
        if is_nested && options.allows(Format::Json) {
            survey.template = lines.first().and_then(|(_, line)| template(line, findings));
        }
        if is_nested || !options.allows(Format::Table) && !options.allows(Format::Lines) {
            return Ok(survey);
        }
        let mut best = None;
        for delimiter in [',', '\t', ';', '|', ':', ' '] {
            if delimiter != ',' && !head.contains(delimiter) {
                continue;
            }
            let mut joiner = Rows::default();
            let joined = lines.iter().flat_map(|(at, line)| joiner.push(*at, line, delimiter));
            let mut joined: Vec<_> =
                joined.filter(|(_, row)| !row.trim().is_empty() && !is_comment(row)).take(SAMPLE).collect();
            // The last quote is still open: a stray one if rows follow it, or else a field that the head cut short.
            let mut open = joiner.abandon();
            let width = |row: &str| table::split(row, delimiter).fields.len();
            let is_row = |(_, line): &&(u64, Cow<'_, str>)| {
                joined.last().is_none_or(|(_, row)| width(row) == width(line))
                    && !line::candidates(line, findings).is_empty()
            };
            if 2 * open.iter().skip(1).filter(is_row).count() + 1 < open.len() {
                let lines: Vec<_> = open.iter().map(|(_, line)| &**line).collect();
                open = vec![(open[0].0, (lines.join("\n") + "\"").into())];
            }
            joined.extend(open.into_iter().take(SAMPLE - joined.len()));
            let rows: Vec<Row<'_>> =
                joined.iter().map(|(at, row)| (*at, table::split(row, delimiter).fields)).collect();
            let sample = Sample::of(&rows, delimiter, findings);
            best = best
                .into_iter()
                .chain(sample)
                .reduce(|best, next| if next.score() > best.score() { next } else { best });
        }
        let choice =
            best.as_ref().map(|best| Choice::among(&best.columns, best.rows, &options)).transpose()?;
        let (Some(sample), Some(Some(choice))) = (best, choice) else {
            findings.unused_column_option = has_column_option;
            return match options.input {
                Some(Format::Table) => Err(Error::new(ErrorKind::NoBoard, "no column holds boards")),
                _ => Ok(survey),
            };
        };
        let Sample { delimiter, header, columns, first_field, .. } = sample;
        Column::refusal(&columns)?;
        let Choice { puzzle, answer, left } = choice;
        let is_strict = has_column_option || !matches!(delimiter, ':' | ' ') && options.allows(Format::Table);
        let width = columns.len();
        let has_roles = is_strict
            && (has_column_option
                || answer.is_some()
                || width > 1 && (header.is_some() || options.answer_column.is_some()));
        let table = Table { delimiter, width, puzzle, answer, header, has_roles, first_field };
        if is_strict && (has_roles || left.is_none()) {
            choice.warn(&columns, findings);
            survey.table = Some(table);
        } else if answer.is_none_or(|answer| answer > puzzle) {
            survey.words = Some(table);
        }
        Ok(survey)
    }
}

/// The template of the first line, if that is a sound record.
fn template(line: &str, findings: &Findings) -> Option<Template> {
    let (mut nested, mut scratch) = (Nested::default(), findings.scratch());
    nested.read(line, true, &mut scratch);
    let ([record], None, Some(keys)) = (&scratch.records[..], &scratch.refusal, nested.keys()) else {
        return None;
    };
    let shape = record.board().ok()?.shape();
    let has_usual_box = findings.options.shape.or(Shape::for_side(shape.side()).ok()) == Some(shape);
    (has_usual_box && record.answer.is_some() == keys.1.is_some()).then(|| Template::of(line, keys))?
}

/// Whether the lines have one field more than a board's cells, or a pair's, and the first counts them off.
fn has_index<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let index = |line: &str| {
        let delimiter = [',', ';', '\t', '|'].into_iter().find(|&delimiter| line.contains(delimiter));
        let fields = line.trim_matches([' ', '|']).split(delimiter.unwrap_or(' '));
        let mut fields = fields.filter(|field| delimiter.is_some() || !field.is_empty()).map(str::trim);
        fields.next()?.parse::<u32>().ok().filter(|_| matches!(fields.count(), 81 | 162))
    };
    let indices: Vec<_> = lines.filter_map(index).collect();
    indices.len() > 1 && indices.is_sorted_by(|earlier, later| earlier < later)
}

/// Sets the size that most packed boards have, and returns the first one's line if most lines hold one.
fn measure<'a>(lines: impl Iterator<Item = (u64, &'a str)>, findings: &mut Findings) -> Option<u64> {
    let (mut sizes, mut first, mut others, mut large_rows) = (Vec::new(), None, 0, 0);
    for (number, line) in lines {
        match line::candidates(line, findings).first() {
            Some(word) => {
                sizes.push(word.len());
                first = first.or(Some(number));
            }
            None => {
                others += usize::from(first.is_some());
                large_rows += usize::from(line.split_whitespace().any(|word| word.len() == 16));
            }
        }
        if sizes.len() + others == SAMPLE {
            break;
        }
    }
    let count = |size: usize| sizes.iter().filter(|&&found| found == size).count();
    // A 9x9 line that lost or gained cells can have the length of an 8x8 or a 10x10.
    let votes = |size| count(size) + if size == 81 && count(81) > 0 { count(64) + count(100) } else { 0 };
    let squares = (4..=25).map(|side| side * side);
    let total: usize = squares.clone().map(count).sum();
    let usual = squares.into_iter().find(|&size| 3 * votes(size) > 2 * total);
    // The sparse rows of a 16x16 grid look like 4x4 boards.
    let usual = usual.filter(|&size| size != 16 || count(16) > 3 * large_rows);
    if findings.options.input != Some(Format::Grid) {
        findings.usual_cells = findings.usual_cells.or(usual);
    }
    first.filter(|_| findings.usual_cells.is_some() && sizes.len() > others)
}

/// The first rows as one delimiter divides them.
struct Sample {
    delimiter: char,
    header: Option<(u64, Vec<String>)>,
    columns: Vec<Column>,
    rows: usize,
    first_field: String,
}

impl Sample {
    /// `None` unless most rows hold a board in a field.
    fn of(rows: &[Row<'_>], delimiter: char, findings: &Findings) -> Option<Self> {
        let is_packed = |field: &str| field::is_packed(field, findings);
        let first_board = rows.iter().position(|(_, fields)| fields.iter().any(|field| is_packed(field)));
        let above = &rows[..first_board.unwrap_or(rows.len())];
        let width = crate::majority(rows[first_board.unwrap_or(0)..].iter().map(|(_, fields)| fields.len()))?;
        let is_name = |field: &str| {
            let wanted = [&findings.options.puzzle_column, &findings.options.answer_column];
            field.len() < 32 && !field.contains(['\t', ';', '|']) && Role::of(field) != Role::Unknown
                || wanted.iter().any(|name| name.as_deref() == Some(field))
        };
        let names = |fields: &[Cow<'_, str>]| fields.iter().filter(|field| is_name(field)).count();
        let names_boards = |names: &[Cow<'_, str>]| {
            let fields = first_board.map_or(&[][..], |at| &rows[at].1);
            names.len() != fields.len()
                || names.iter().zip(fields).all(|(name, field)| !is_packed(field) || !name.is_empty())
        };
        let headers = above
            .iter()
            .enumerate()
            .filter(|(_, (_, fields))| fields.len().abs_diff(width) <= 1 && names_boards(fields));
        let ranks = headers.take(8).map(|(at, (_, fields))| (names(fields), fields.len() == width, at));
        let named = ranks.filter(|&(names, ..)| names > 0).max().map(|(.., at)| at);
        let is_titles = |&at: &usize| width > 1 && rows[at].1.len() == width && names_boards(&rows[at].1);
        let header = named.or(first_board.and_then(|at| at.checked_sub(1)).filter(is_titles));
        let body = &rows[header.map(|at| at + 1).or(first_board)?..];
        let names: &[_] = header.map_or(&[], |at| &rows[at].1);
        let mut columns = vec![Column::default(); width];
        // R writes no name above its row names.
        let shift = usize::from(
            names.len() + 1 == width
                && body.iter().all(|(_, row)| !row[row.len() - 1].is_empty() && !is_packed(&row[0])),
        );
        columns[shift..].iter_mut().zip(names).for_each(|(column, name)| column.name = name.to_string());
        // A board with separators of its own is believed only in a column that is named for it.
        let takes_text = |column: &Column| !matches!(delimiter, ':' | ' ') && is_name(&column.name);
        let mut scratch = findings.scratch();
        let mut with_board = 0;
        for (_, fields) in body {
            let values = columns.iter_mut().zip(fields);
            let holds = values.map(|(column, value)| column.add(value, takes_text(column), &mut scratch));
            with_board += usize::from(holds.filter(|&is_board| is_board).count() > 0);
        }
        let header = header.map(|at| (rows[at].0, names.iter().map(|name| name.to_string()).collect()));
        let is_table = with_board > 0
            && (2 * with_board > body.len()
                || named.is_some()
                    && width > 1
                    && 2 * body.iter().filter(|(_, row)| row.len() == width).count() >= body.len());
        let first_field = body.first()?.1[0].to_string();
        is_table.then_some(Self { delimiter, header, columns, rows: body.len(), first_field })
    }

    fn score(&self) -> usize {
        self.columns.iter().map(|column| column.boards).sum()
    }
}
