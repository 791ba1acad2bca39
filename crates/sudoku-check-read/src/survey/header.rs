//! Whether some rows are a table with boards in its fields, and which row names its columns.

use std::borrow::Cow;

use crate::parse::profile::{Header, Profile};
use crate::sight::{evidence, grid, likeness, refusals};
use crate::syntax::csv::Dialect;
use crate::syntax::{Halt, Rest};
use crate::words::roles::Role;
use crate::{SAMPLE, majority, variants, words};

/// A row's line and its fields.
type Row<'a> = (u64, Vec<Cow<'a, str>>);

/// The dialect that gives the most fields with boards, and its header. It is an error if a longer head is needed.
pub(super) fn delimited(
    head: Rest<'_>,
    profile: &Profile,
    names_column: bool,
) -> Result<Option<(Dialect, Header)>, Halt> {
    // Words are held to columns only if an option asks for one.
    let delimiters = if names_column { &b",\t;|: "[..] } else { b",\t;|" };
    let start = head.first(4096 * SAMPLE).bytes;
    let has = |bytes: &[u8]| memchr::memmem::find(start, bytes).is_some();
    let mut best = None::<(usize, Dialect, Header)>;
    for &delimiter in delimiters.iter().filter(|&&delimiter| delimiter == b',' || has(&[delimiter])) {
        for has_backslashes in
            [false, true].into_iter().filter(|&escapes| !escapes || has(b"\\\"") && !has(b"\\\"\""))
        {
            let (dialect, mut rest, mut rows) = (Dialect { delimiter, has_backslashes }, head, Vec::new());
            while rows.len() < SAMPLE && !rest.bytes.is_empty() && rest.line < 1 << 20 {
                let (fields, length) = match dialect.row(rest) {
                    Ok(row) => row,
                    Err(Halt::More) if rows.len() < 3 => return Err(Halt::More),
                    Err(_) => break,
                };
                let is_comment = words::is_comment(&fields[0])
                    && (fields.len() == 1
                        || fields[0].len() > 1
                            && rows.first().is_some_and(|(_, first): &Row<'_>| first.len() != fields.len()));
                rows.extend((!is_comment && fields != [""]).then_some((rest.line, fields)));
                rest = rest.after(length);
            }
            // Where quotes are read wrongly, the rows have uneven widths.
            let is_even = |header: &Header| {
                rows.iter().filter(|(_, fields)| fields.len() == header.names.len()).count() * SAMPLE
                    / rows.len()
            };
            if let Some((boards, header)) = find_header(&rows, profile) {
                let score = boards * 2 * SAMPLE + is_even(&header);
                best = best.filter(|best| best.0 >= score).or(Some((score, dialect, header)));
            }
        }
    }
    Ok(best.map(|(_, dialect, header)| (dialect, header)))
}

/// The number of fields with boards, and the header, if these rows are a table.
pub(crate) fn find_header(rows: &[Row<'_>], profile: &Profile) -> Option<(usize, Header)> {
    let (options, expected) = (&profile.options, profile.expected());
    let is_packed = |field: &str| {
        (field.len() > 25 || expected.cells == Some(16) || expected.has_rules)
            && likeness::is_nearly_board(field, expected)
            || refusals::is_rounded_board(field)
            // Only quotes can have kept these lines together.
            || field.contains('\n') && evidence::first_sign(field.as_bytes()).is_some()
    };
    let first_board = rows.iter().position(|(_, fields)| fields.iter().any(|field| is_packed(field)));
    let above = &rows[..first_board.unwrap_or(rows.len())];
    let width = majority(rows[first_board.unwrap_or(0)..].iter().map(|(_, fields)| fields.len()))?;
    let is_name = |field: &str| {
        let wanted = [
            &options.puzzle_column,
            &options.answer_column,
            &options.key_column,
            &options.regions_column,
            &options.id_column,
        ];
        field.len() < 32 && !field.contains(['\t', ';', '|']) && Role::of(field) != Role::Unknown
            || wanted.iter().any(|name| name.as_deref() == Some(field))
    };
    let names_cells = |fields: &[Cow<'_, str>]| grid::is_header(fields.iter().map(|field| &**field));
    let may_be_header = |names: &[Cow<'_, str>]| {
        let fields = first_board.map_or(&[][..], |at| &rows[at].1);
        let names_boards = names.len() != fields.len()
            || names.iter().zip(fields).all(|(name, field)| !is_packed(field) || !name.is_empty());
        names_boards
            && !names.iter().any(|name| {
                likeness::may_hold_board(name.as_bytes()) || likeness::is_scrap(name, 15, expected)
            })
    };
    let rank = |(at, (_, fields)): (usize, &Row<'_>)| {
        (
            fields.iter().filter(|field| is_name(field)).count() + usize::from(names_cells(fields)),
            fields.len() == width,
            at,
        )
    };
    // Rows may end before their header does, as the last of a file that is cut short.
    let is_wider = |names: &[Cow<'_, str>]| {
        let names_board =
            |at: usize| rows[at].1.iter().zip(names).any(|(field, name)| is_packed(field) && is_name(name));
        (2..names.len()).contains(&width) && first_board.is_some_and(names_board)
    };
    let fits = |names: &[Cow<'_, str>]| names.len().abs_diff(width) <= 1 || is_wider(names);
    let headers = above.iter().enumerate().filter(|(_, (_, fields))| fits(fields) && may_be_header(fields));
    let named = headers.take(8).map(rank).filter(|&(names, ..)| names > 0).max().map(|(.., at)| at);
    let is_titles = |&at: &usize| width > 1 && rows[at].1.len() == width && may_be_header(&rows[at].1);
    let header = named.or(first_board.and_then(|at| at.checked_sub(1)).filter(is_titles));
    let body = &rows[header.map(|at| at + 1).or(first_board)?..];
    let given: &[_] = header.map_or(&[], |at| &rows[at].1);
    // R writes no name above its row names.
    let has_row_names = given.len() + 1 == width
        && body.iter().all(|(_, row)| !row[row.len() - 1].is_empty() && !is_packed(&row[0]));
    let mut names = vec![String::new(); if is_wider(given) { given.len() } else { width }];
    names[usize::from(has_row_names)..]
        .iter_mut()
        .zip(given)
        .for_each(|(name, given)| *name = given.trim().into());
    // A board with separators of its own is believed only in a column that is named for it.
    let is_board = |(name, field): &(&String, &Cow<'_, str>)| {
        is_packed(field)
            || is_name(name)
                && (likeness::may_hold_board(field.as_bytes()) || variants::in_text(field).is_some())
    };
    let has_cells = usize::from(names_cells(given));
    let counts = body.iter().map(|(_, fields)| names.iter().zip(fields).filter(is_board).count() + has_cells);
    let (with_board, boards) = (counts.clone().filter(|&count| count > 0).count(), counts.sum());
    let is_even = 2 * body.iter().filter(|(_, row)| row.len() == width).count() >= body.len();
    let has_columns = width > 1
        || options.puzzle_column.is_some()
        || options.answer_column.is_some() && options.wants_answers()
        || options.input.is_some()
        || named.is_some() && body.iter().any(|(_, row)| row[0].contains(['\n', ',']) || row[0].is_empty());
    // One stray separator does not make a table of the last line in a file of lines.
    let has_board =
        |(_, row): &&Row<'_>| row.iter().any(|field| !likeness::board_words(field, expected).is_empty());
    let outside = rows[..rows.len() - body.len()].iter().filter(has_board).count();
    let is_table = with_board > 0
        && has_columns
        && (2 * with_board > body.len() + outside || named.is_some() && width > 1 && is_even);
    let first_field = body.first()?.1[0].to_string();
    // Excel's `sep=` stands above the header, and Markdown's rule below it.
    let is_rule = |(_, row): &&Row<'_>| row.iter().all(|field| field.trim_matches(['-', ':']).is_empty());
    let sep = rows.first().filter(|(_, row)| row[0].starts_with("sep="));
    let heads =
        header.map(|at| &rows[at]).into_iter().chain(sep).chain(header.and(body.first()).filter(is_rule));
    let (line, lines) = (header.map_or(0, |at| rows[at].0), heads.map(|&(line, _)| line).collect());
    is_table.then_some((boards, Header { line, names, first_field, lines }))
}
