//! Looks at the *head* of a file, its first bytes, to make its profile.
//!
//! Each syntax that the head may be in gets a *trial*: the head is read in it, with each row choosing its own columns,
//! and the rows are counted up. The columns of each table are then chosen from those counts.

mod habits;
mod header;

#[cfg(any(feature = "parquet", feature = "xlsx"))]
pub(crate) use habits::usual_cells;
#[cfg(feature = "xlsx")]
pub(crate) use header::find_header;

use crate::account::Terms;
use crate::account::ledger::{Ledger, Notes};
use crate::options::Format;
use crate::pair::{Order, columns};
use crate::parse::Parser;
use crate::parse::profile::Profile;
use crate::problem::error::{Error, ErrorKind};
use crate::sight::{Weight, evidence, grid, likeness, refusals};
use crate::syntax::{Rest, Syntax, text_of, toml, yaml};
use crate::words::roles::{Adds, Meaning, Role};
use crate::{SAMPLE, variants, words};

/// A file holds little else than boards if it has no more letters and digits than so many for each cell, and a title.
const OVERHEAD: usize = 4;
const TITLE: usize = 64;

/// So many small sound boards are no chance.
const SEVERAL: usize = 8;

/// What a trial found.
#[derive(Default)]
pub(crate) struct Trial {
    pub profile: Profile,
    /// The number of sound boards, answers included, and of malformed records.
    boards: usize,
    malformed: usize,
    is_refused: bool,
    has_broken_syntax: bool,
    /// Whether the head ended within one of its first pieces, so that a longer one would show more.
    pub is_stalled: bool,
    /// Whether all of the head was looked at.
    pub is_thorough: bool,
}

/// Fills in the profile from a file's first rows. `read` enters them, and returns the text that they were, if any.
pub(crate) fn trial<'t>(
    mut profile: Profile,
    read: impl FnOnce(&Profile, &mut Ledger) -> Option<&'t [u8]>,
) -> Trial {
    let mut ledger = Ledger { notes: Some(Notes::default()), ..Ledger::default() };
    let text = read(&profile, &mut ledger).filter(|_| !profile.options.describes_boards());
    let mut notes = ledger.notes.unwrap_or_default();
    let least = text.map_or(Weight::Faint, |text| least_weight(text, &notes));
    notes.entries.retain(|entry| entry.weight >= least);
    let records = || notes.entries.iter().map(|entry| &entry.record);
    let sound =
        || records().flat_map(|record| [Some(&record.board), record.answer.as_ref()]).flatten().flatten();
    let habits = &mut profile.habits;
    habits.side = crate::majority(sound().map(|written| written.board.shape().side()));
    // A full board could be read either way.
    habits.counts_from_zero =
        sound().any(|written| written.symbols.counts_from_zero() && !written.board.is_full());
    let classic = records().filter(|record| record.board().is_ok_and(|board| board.is_classic()));
    habits.classic_boards = classic.map(|record| 1 + usize::from(record.answer.is_some())).max().unwrap_or(0);
    let mut puzzles = records().filter_map(|record| record.board().ok());
    let counts_from_one = puzzles.any(|board| board.values().contains(&(board.shape().side() as u8)));
    let (has_boards, has_marks_after_boards) = (records().next().is_some(), notes.has_marks_after_boards);
    profile.terms = Terms { least, has_boards, counts_from_one, has_marks_after_boards };
    profile.order = if profile.is_apart { Order::NoPuzzles } else { Order::of(&notes.entries) };
    let (boards, malformed) = (sound().count(), records().filter(|record| record.board.is_err()).count());
    let has_broken_syntax = notes.has_broken_syntax;
    let tables =
        notes.tables.into_iter().filter(|table| table.weight >= least && table.place != columns::NO_PLACE);
    profile.tables = tables.map(|table| table.chosen(&profile.options)).collect();
    let is_refused = ledger.errors.iter().any(|error| error.kind() == ErrorKind::Refused)
        && notes.objection.is_none_or(|weight| weight >= least);
    profile.is_barren = !has_boards && notes.objection.is_none_or(|weight| weight < least) && text.is_some();
    Trial { profile, boards, malformed, is_refused, has_broken_syntax, ..Trial::default() }
}

/// From which weight on sightings count in a file that starts with this text.
fn least_weight(text: &[u8], notes: &Notes) -> Weight {
    let weights = || notes.entries.iter().map(|entry| entry.weight).chain(notes.objection);
    let sound = weights().filter(|&weight| weight == Weight::Sound).count();
    let lines =
        text.split(|&byte| byte == b'\n').filter(|line| !matches!(line, [b'#', ..] | [b'/', b'/', ..]));
    let size = lines.flatten().filter(|byte| byte.is_ascii_alphanumeric()).count();
    let names_board = || words::letter_runs(&text_of(text)).any(|word| word.eq_ignore_ascii_case("board"));
    match weights().max() {
        Some(_)
            if text.len() <= 2 * TITLE
                || notes.cells > 0 && size <= OVERHEAD * notes.cells + TITLE * (1 + 2 * sound) =>
        {
            Weight::Faint
        }
        Some(Weight::Firm) => Weight::Near,
        Some(Weight::Sound) if sound >= SEVERAL || evidence::names_sudoku(text) || names_board() => {
            Weight::Near
        }
        _ => Weight::Firm,
    }
}

impl Trial {
    pub fn is_empty(&self) -> bool {
        self.boards + self.malformed == 0 && !self.is_refused
    }

    /// The profile, unless the options do not fit the file or its boards are all spoilt.
    pub fn accepted(self) -> Result<Profile, Error> {
        let mut columns = self.profile.tables.iter().flat_map(|table| &table.columns);
        if columns.any(|column| column.rounded >= column.boards.max(3)) {
            return Err(Error::refused(refusals::rounded()));
        }
        // A variant puzzle has a stored solution under no column's name, and a refusal says more than a missing column.
        if !self.is_refused || !self.profile.tables.is_empty() {
            columns::check_options(&self.profile.tables, &self.profile.options)?;
        }
        Ok(self.profile)
    }
}

/// Surveys the head of a text file. `is_final` says that it is the whole file.
pub(crate) fn survey(head: &[u8], is_final: bool, mut profile: Profile) -> Result<Trial, Error> {
    let options = profile.options.clone();
    let names_column = options.puzzle_column.is_some()
        || options.regions_column.is_some()
        || [&options.key_column, &options.id_column].into_iter().flatten().any(|name| name != "none")
        || options.answer_column.is_some() && options.wants_answers();
    let needs_sign = !options.describes_boards() && !evidence::may_show_board(head);
    if needs_sign && evidence::first_sign(head).is_none() {
        let terms = Terms { least: Weight::Firm, ..profile.terms };
        return Ok(Trial {
            profile: Profile { is_barren: true, terms, ..profile },
            is_thorough: true,
            ..Trial::default()
        });
    }
    let lines_end = if is_final { head.len() } else { memchr::memrchr(b'\n', head).unwrap_or(0) };
    let start = text_of(&head[..lines_end.min(64 << 10)]);
    let start = start.trim_start_matches('\u{feff}');
    let is_one_line = (is_final || options.input == Some(Format::Lines)) && !start.trim_end().contains('\n');
    if is_one_line
        && !names_column
        && options.input.is_none()
        && (start.len() < 2 * TITLE && !start.contains(['{', '[', '(', '<', ':', ' '])
            || variants::find_link(start) == Some(0..start.trim_end().len()))
    {
        profile.terms.has_boards = true;
        return Ok(Trial { profile, boards: 1, ..Trial::default() });
    }
    let lines: Vec<_> = (1..)
        .zip(start.lines())
        .take(32 * SAMPLE)
        .map(|(number, line)| (number, words::clean(line)))
        .collect();
    if !is_one_line {
        profile.habits = habits::of(&lines, &profile)?;
    }
    // Data that is entered in its middle has lost its keys.
    let needs_sign = needs_sign && !start.trim_start().starts_with(['[', '{']);
    let in_syntax = |syntax: Syntax, profile: Profile| {
        let mut read = 0;
        let mut trial = trial(Profile { syntax, ..profile }, |profile, ledger| {
            let (mut parser, mut until) = (Parser::new(), 0);
            let goes_on = |parser: &mut Parser, ledger: &mut Ledger, at: &mut usize| {
                let mut entries = ledger.notes.iter().flat_map(|notes| &notes.entries);
                if needs_sign && syntax == Syntax::Text && entries.all(|entry| entry.weight < Weight::Sound) {
                    parser.skip_to_sign(head, at, &mut until, ledger);
                }
                ledger.len() < SAMPLE
            };
            read = parser.run(profile, ledger, (head, is_final), goes_on).0;
            parser.end(profile, ledger);
            Some(&head[..read])
        });
        // Lines of boards may have a header too: one name, or one for each cell.
        let is_header = |line: &str| {
            line.starts_with(|first: char| first.is_alphabetic() || first == '"')
                && variants::in_text(line).is_none()
                && !likeness::may_hold_board(line.as_bytes())
                || grid::is_header(line.split([',', ';', '\t', '|', ' ']).filter(|name| !name.is_empty()))
        };
        let header = &mut trial.profile.header;
        header.lines.extend(
            lines.first().filter(|(_, line)| header.line == 0 && is_header(line)).map(|&(number, _)| number),
        );
        Trial {
            is_stalled: !is_final && read < head.len() / 2 && trial.boards < 3,
            is_thorough: read == head.len(),
            ..trial
        }
    };
    let texts = lines
        .iter()
        .map(|(_, line)| &**line)
        .filter(|line| !line.trim().is_empty() && !words::is_comment(line));
    let document = match options.input {
        Some(Format::Xml | Format::OpenSudoku) => return Ok(in_syntax(Syntax::Xml, profile)),
        Some(Format::Yaml) => return Ok(in_syntax(Syntax::Yaml, profile)),
        Some(Format::Toml) => return Ok(in_syntax(Syntax::Toml, profile)),
        Some(_) => None,
        None => document_syntax(head, &texts.clone().collect::<Vec<_>>(), is_final)?,
    };
    let is_literal = texts.clone().next().is_some_and(|line| {
        let before = crate::syntax::json::start(line.as_bytes()).map(|at| line[..at].trim());
        before.is_some_and(|before| {
            before.is_empty() || before.ends_with('=') && !before.contains([',', ';', '\t', '|'])
        })
    });
    let may_be_table = options.allows(Format::Table) || names_column && options.input == Some(Format::Lines);
    if may_be_table
        && document.is_none()
        && !is_literal
        && (names_column || !is_one_line || options.input.is_some())
    {
        match header::delimited(Rest { bytes: head, line: 1, is_final }, &profile, names_column) {
            Ok(Some((dialect, header))) => {
                let table = in_syntax(Syntax::Table(dialect), Profile { header, ..profile.clone() });
                // Rows with only the keys of our own records make no table.
                let is_own =
                    !table.is_empty() && table.profile.header.names.iter().any(|name| name == "board");
                if table.profile.table("").is_some() || is_own || table.is_refused || options.input.is_some()
                {
                    return Ok(table);
                }
            }
            Ok(None) if options.input == Some(Format::Table) => {
                return Err(Error::new(ErrorKind::NoBoard, "no column holds boards"));
            }
            Ok(None) => {}
            Err(_) => return Ok(Trial { is_stalled: true, ..in_syntax(Syntax::Text, profile) }),
        }
    }
    let Some(document) = document.map(|syntax| in_syntax(syntax, profile.clone())) else {
        return Ok(in_syntax(Syntax::Text, profile));
    };
    // Much free text is sound YAML, and much of the web is not sound XML. The document must show most of the boards.
    let text = in_syntax(Syntax::Text, profile);
    let is_declared = document.profile.syntax == Syntax::Xml
        && (start.starts_with("<?xml") || start.starts_with("<opensudoku"));
    let share = if document.profile.tables.is_empty() { 1 } else { 2 };
    // Notes such as `Author: @bob` are broken YAML, and a title in HTML may be broken XML, which is worth reporting only if it pairs answers.
    let has_pairs = document
        .profile
        .tables
        .iter()
        .any(|table| table.roles.as_ref().is_some_and(|roles| !roles.answers.is_empty()));
    let is_notes = document.has_broken_syntax && !has_pairs && !is_declared && text.boards >= document.boards;
    let shows_most = !is_notes
        && share * document.boards >= text.boards.min(SAMPLE)
        && document.malformed <= document.boards.max(text.malformed);
    let is_document =
        if document.is_empty() { is_declared && text.is_empty() || document.is_stalled } else { shows_most };
    Ok(if is_document || document.is_refused { document } else { text })
}

/// The syntax of a document that starts with these lines, if they look like one.
fn document_syntax(head: &[u8], lines: &[&str], is_final: bool) -> Result<Option<Syntax>, Error> {
    let start = text_of(&head[..head.len().min(4096)]);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    let root = start.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
    if start.starts_with('<') && root.is_some_and(|tag| tag.starts_with("svg")) {
        return Err(Error::unrelated(refusals::picture()));
    } else if start.starts_with('<') && start.contains("<ksudoku") {
        return Err(Error::refused(refusals::game("a KSudoku game")));
    } else if lines
        .first()
        .is_some_and(|line| variants::Wrapped::opened_by(line).is_some() || variants::in_text(line).is_some())
    {
        return Ok(None);
    } else if start.starts_with('<') {
        // A web page leaves elements open, so it is read as text.
        let is_page = ["<!doctype html", "<html"]
            .iter()
            .any(|tag| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)));
        return Ok((!is_page).then_some(Syntax::Xml));
    }
    let is_key = |key: &&str| {
        !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.\"".contains(&byte))
    };
    let keys: Vec<_> =
        lines.iter().filter_map(|line| Some(line.split_once('=')?.0.trim()).filter(is_key)).collect();
    let has_sections = lines.iter().any(|line| toml::header(line.as_bytes()).is_some());
    // Without sections it is read as a program's literals, unless its keys bear on each other.
    let bears = |key: &&str| Role::of(key) == Role::Answer || Meaning::of(key).adds != Adds::Nothing;
    let starts_as_toml = lines.first().is_some_and(|line| {
        toml::header(line.as_bytes()).is_some()
            || keys.first().is_some_and(|key| line.trim_start().starts_with(key))
    });
    if starts_as_toml && !keys.is_empty() && (has_sections || is_final && keys.iter().any(bears)) {
        return Ok(Some(Syntax::Toml));
    }
    let blocks: Vec<_> = lines.iter().filter_map(|line| yaml::is_block_line(line)).collect();
    let starts_with_value = lines.first().is_some_and(|line| {
        line.trim_start().starts_with(['[', '{'])
            || words::is_code(line) && yaml::is_block_line(line).is_none()
            || line.split([' ', ':']).next().is_some_and(|word| likeness::may_hold_board(word.as_bytes()))
    });
    // The lines of indented JSON under a title look like YAML's.
    let has_json = lines.iter().take(8).any(|line| ["[", "{"].contains(&line.trim_end()));
    Ok((5 * blocks.len() >= 4 * lines.len() && blocks.contains(&true) && !starts_with_value && !has_json)
        .then_some(Syntax::Yaml))
}
