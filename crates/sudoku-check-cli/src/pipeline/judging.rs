//! A part's verdicts, counts and printed records.

use std::io;

use sudoku_check::{Checker, Requirement, Status};
use sudoku_check_report::{Judge, Summary, Verdicts};

use super::{Loaded, Part, Pipeline};
use crate::arguments::{Format, Show};
use crate::position::Position;
use crate::print::{Judgement, Printer, Text};
use crate::remark::Remark;

/// The boards in a part where each takes many searches. It fills the lanes of the batch search.
const SEARCHED_OFTEN: usize = 512;

/// The same with `--count`, whose searches have no bound but the budget.
const COUNTED: usize = 16;

/// What a part adds to the output.
pub struct Judged<'a> {
    pub counts: Summary,
    pub text: Text,
    /// Which records are drawn depends on how many came before, so those wait for their turn.
    pub to_draw: Option<Box<(Part<'a>, Verdicts)>>,
}

impl<'a> Pipeline<'a> {
    /// How many records make a part: few enough for the progress bar to move, and for a small file to use every thread.
    pub(super) fn part_size(&self, Loaded { chunk, input, .. }: &Loaded<'a>) -> usize {
        let arguments = self.arguments;
        let is_hard = || {
            let mut records = (0..).map_while(|index| chunk.record(index));
            records.find_map(|record| record.board().ok().map(Judge::is_hard)).unwrap_or(false)
        };
        match () {
            () if input.against || chunk.len() < 2 => usize::MAX,
            () if (self.judge.searches() || arguments.explain || arguments.count.is_some()) && is_hard() => 1,
            () if arguments.count.is_some() => COUNTED,
            () if arguments.explain || arguments.require == Requirement::Minimal => SEARCHED_OFTEN,
            () => usize::MAX,
        }
    }

    pub(super) fn judged(&self, part: &Part<'a>, buffer: Vec<u8>) -> io::Result<Judged<'a>> {
        let Loaded { chunk, input, repeats, .. } = &*part.loaded;
        let mut judged = Judged { counts: Summary::default(), text: Text::in_buffer(buffer), to_draw: None };
        if part.records.start == 0 {
            let warnings = chunk.warnings().iter();
            judged
                .text
                .remarks
                .extend(warnings.map(|warning| Remark::warning(input, warning.line(), warning.to_string())));
        }
        if input.against {
            part.count_against(self.arguments.allow_unchecked, &mut judged);
        } else {
            self.check(part, &mut judged)?;
        }
        if part.is_last() {
            let skipped = chunk.error().filter(|error| chunk.is_empty() && input.is_skipped_for(error));
            let errors =
                chunk.errors().iter().filter(|_| skipped.is_none()).map(|error| Remark::of(input, error));
            judged.text.remarks.extend(repeats.error.iter().cloned().chain(errors));
            judged.text.remarks.extend(skipped.and_then(|error| self.skip_note(input, error)));
            judged.counts.skipped_files = skipped.is_some().into();
            judged.counts.skipped_lines = if input.against { 0 } else { chunk.skipped_lines() };
        }
        Ok(judged)
    }

    fn check(&self, part: &Part<'a>, judged: &mut Judged<'a>) -> io::Result<()> {
        let (Loaded { chunk, repeats, .. }, records) = (&*part.loaded, part.records.clone());
        let (show, format) = (self.arguments.show, self.arguments.format);
        let prints_solutions = match format {
            Format::Line | Format::Source => false,
            // Few records are drawn, and solving those again is quick unless they are hard.
            Format::Human | Format::Html => records.len() == 1,
            _ => show != Show::None,
        };
        let verdicts =
            Verdicts::of_part(chunk, records.clone(), self.judge, prints_solutions && self.judge.searches())
                .with_repeats(repeats.indexes(records.clone()).map(|index| index - records.start));
        let counts = &mut judged.counts;
        counts.add(&verdicts);
        counts.duplicates = self.comparison.map(|_| repeats.count(records.clone()));
        if self.arguments.stats {
            let stats = counts.stats.insert(Default::default());
            let board = |index| {
                chunk.boards().board(index).ok().or_else(|| chunk.record(index)?.board().ok().cloned())
            };
            records.clone().filter_map(board).for_each(|board| stats.add(&board));
        }
        // A header is printed, and a file without rows refused, whichever records there are.
        if show == Show::None || show.count_in(counts) == 0 && format != Format::Source {
            return Ok(());
        }
        if format.draws() {
            let to_draw = || Box::new((Part { loaded: part.loaded.clone(), records }, verdicts));
            judged.to_draw = self.printer.has_room().then(to_draw);
            return Ok(());
        }
        part.print(&verdicts, self.printer, &mut judged.text)
    }
}

impl Part<'_> {
    /// Prints the records that are shown.
    pub(super) fn print(
        &self,
        verdicts: &Verdicts,
        printer: &Printer<'_>,
        text: &mut Text,
    ) -> io::Result<()> {
        let Loaded { chunk, input, repeats, .. } = &*self.loaded;
        printer.print(&Judgement { input, chunk, start: self.records.start, verdicts, repeats }, text)
    }

    /// Counts the boards of an `--against` file, which are only there to be found.
    fn count_against(&self, allows_unchecked: bool, judged: &mut Judged<'_>) {
        let Loaded { chunk, input, .. } = &*self.loaded;
        let verdicts = Verdicts::of(chunk, &Judge::new(Checker::new(Requirement::Valid)));
        let malformed = (0..chunk.len()).filter(|&index| verdicts.boards()[index] == Status::Malformed);
        let mut boards = chunk.len() as u64;
        for record in malformed.filter_map(|index| chunk.record(index)) {
            let why =
                format!("not compared, as it is malformed: {}", record.board().err().unwrap_or_default());
            // It may be the board that another repeats.
            let line = Position::of(&record).number();
            judged.text.remarks.push(match allows_unchecked {
                true => Remark::warning(input, Some(line), why),
                false => {
                    Remark::error(input, why + "; to compare with the rest, pass --allow-unchecked").at(line)
                }
            });
            boards -= 1;
        }
        judged.counts.duplicates.get_or_insert_default().against_boards = boards;
    }
}
