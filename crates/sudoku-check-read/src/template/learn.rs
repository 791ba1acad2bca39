//! Learns templates from the head of a file, by changing a record's bytes and asking the parser what it then reads.

use std::ops::Range;
use std::sync::Arc;

use sudoku_check::{Board, Shape};

use super::slot::{Kind, Slot};
use super::{Cells, Check, Gather, Part, Template, WINDOW};
use crate::SAMPLE;
use crate::account::ledger::Ledger;
use crate::cells::Symbols;
use crate::parse::Parser;
use crate::parse::profile::Profile;
use crate::problem::error::Warning;
use crate::record::{Record, id_in};
use crate::syntax::Syntax;

const MOST_TEMPLATES: usize = 4;
const MOST_TRIES: usize = 8;
const MOST_SLOTS: usize = 32;
const LONGEST_RECORD: usize = 8 << 10;
const LONGEST_LABEL: usize = 64;

/// What the records of a long file have in common.
pub(crate) struct Regularity {
    /// A parser between two records, on the line after those that were learned from. Those are left to the parser,
    /// which gives their warnings.
    pub resting: Parser,
    /// The bytes around the start of each record: one before it, and its first few.
    pub opening: Vec<u8>,
    pub has_answers: bool,
    templates: Vec<Arc<Template>>,
}

/// The bytes from one point of rest to the next, and the one record that they give.
struct Span {
    bytes: Range<usize>,
    line: u64,
    skipped_lines: u64,
    record: Record,
}

impl Regularity {
    pub fn of(head: &[u8], profile: &Profile) -> Self {
        let (mut ledger, mut resting, mut spans) = (Ledger::default(), Parser::new(), Vec::new());
        let mut last = None::<(usize, u64, usize, u64)>;
        Parser::new().run(profile, &mut ledger, (head, false), |parser, ledger, &mut at| {
            let (count, skipped) = (ledger.len(), ledger.skipped_lines);
            if parser.is_at_rest() && count > last.map_or(0, |last| last.2) {
                // In free text, the rest of a line may still bear on the record.
                let is_over = head[at - 1] == b'\n' || parser.is_inside() || profile.syntax != Syntax::Text;
                if let Some((start, line, before, skipped_before)) =
                    last.replace((at, parser.line, count, skipped))
                    && let Some(record) = ledger.records(before).next()
                    && is_over
                    && count == before + 1
                    && record.is_sound()
                {
                    spans.push(Span {
                        bytes: start..at,
                        line,
                        skipped_lines: skipped - skipped_before,
                        record: record.clone(),
                    });
                }
                resting = parser.copy_at(parser.line);
            }
            spans.len() < SAMPLE / 2 && count < 16 * SAMPLE
        });
        let common =
            |opening: &[u8], other: &[u8]| opening.iter().zip(other).take_while(|(a, b)| a == b).count();
        let openings =
            spans.iter().map(|span| &head[span.bytes.start - 1..span.bytes.end.min(span.bytes.start + 24)]);
        let opening =
            openings.reduce(|opening, other| &opening[..common(opening, other)]).unwrap_or_default();
        // Sorted boards and counted ids start alike for a while.
        let opening =
            opening.split(|byte| byte.is_ascii_digit() || *byte == b'.').next().unwrap_or_default().to_vec();
        let has_answers = !spans.is_empty() && spans.iter().all(|span| span.record.answer.is_some());
        resting.line = resting.line.max(profile.last_line() + 1);
        let mut all = Self { resting, opening, has_answers, templates: Vec::new() };
        let mut tries = 0;
        for span in &spans {
            let is_matched = |template: &Arc<Template>| {
                template.matches(&head[span.bytes.start..head.len().min(span.bytes.end + 64)])
            };
            if tries < MOST_TRIES
                && all.templates.len() < MOST_TEMPLATES
                && !all.templates.iter().any(is_matched)
            {
                tries += 1;
                let following =
                    &head[span.bytes.end..head.len().min(span.bytes.end + span.bytes.len() + 512)];
                let mut probe = Probe {
                    profile,
                    resting: &all.resting,
                    warned: &ledger.warnings,
                    span,
                    text: &head[span.bytes.clone()],
                    following,
                    id: None,
                };
                let template = probe
                    .template()
                    .map(Arc::new)
                    .filter(is_matched)
                    .filter(|new| all.shape().is_none_or(|shape| shape == new.shape));
                all.templates.extend(template);
            }
        }
        all
    }

    /// The shape of the boards that templates take.
    pub fn shape(&self) -> Option<Shape> {
        self.templates.first().map(|template| template.shape)
    }

    pub fn is_past_sample(&self, parser: &Parser) -> bool {
        parser.line >= self.resting.line
    }

    /// Whether a template takes the record that the bytes start with, if that is a short one.
    pub fn knows(&self, bytes: &[u8]) -> bool {
        self.templates.iter().any(|template| template.matches(&bytes[..bytes.len().min(512)]))
    }

    pub fn forget_templates(&mut self) {
        self.templates.clear();
    }

    /// Takes the records that match a template, from `at` on in a block, if the parser is ready for them.
    pub fn take(&self, parser: &mut Parser, block: &[u8], at: &mut usize, ledger: &mut Ledger) {
        let mut start = None;
        let is_ready = self.is_past_sample(parser) && parser.is_at_rest() && parser.is_beside(&self.resting);
        while is_ready && start.replace(*at) != Some(*at) {
            for template in
                self.templates.iter().filter(|template| !(template.keeps_source && parser.is_in_line))
            {
                template.take(block, at, &mut parser.line, ledger);
            }
        }
    }
}

/// One record of the head, and what is needed to read it again with changes.
struct Probe<'a> {
    profile: &'a Profile,
    resting: &'a Parser,
    /// The warnings that the head gives, which a later record need not.
    warned: &'a [Warning],
    span: &'a Span,
    text: &'a [u8],
    following: &'a [u8],
    /// Where the record's id stands in the text.
    id: Option<Range<usize>>,
}

impl Probe<'_> {
    fn template(&mut self) -> Option<Template> {
        let (record, text) = (&self.span.record, self.text);
        let boards: Vec<_> =
            [Some(&record.board), record.answer.as_ref()].into_iter().flatten().flatten().collect();
        let shape = boards[0].board.shape();
        let is_plain =
            boards.iter().all(|written| written.symbols == Symbols::STANDARD && written.board.is_classic());
        let is_plain = is_plain && record.key.is_none() && record.unchecked.is_empty();
        (is_plain && matches!(shape.side(), 4 | 6 | 8 | 9) && text.len() <= LONGEST_RECORD).then_some(())?;
        let places: Vec<_> =
            boards.iter().map(|written| locate(&written.board, text)).collect::<Option<_>>()?;
        // Other cells in the same places must give the other boards.
        let (mut changed, mut expected) = (text.to_vec(), record.clone());
        for (places, written) in places
            .iter()
            .zip([Some(&mut expected.board), expected.answer.as_mut()].into_iter().flatten().flatten())
        {
            let next = |&value: &u8| if value == 0 { 0 } else { value % shape.side() as u8 + 1 };
            let values: Vec<u8> = written.board.values().iter().rev().map(next).collect();
            places.iter().zip(&values).for_each(|(&place, value)| changed[place] = b'0' + value);
            written.board = Board::from_digits(shape, &values).ok()?;
        }
        self.reads_as(&changed, &expected).then_some(())?;

        if let Some(id) = &record.id {
            let is_id = |place: &Range<usize>| {
                let longer = Record { id: Some(format!("{id}1").into()), ..record.clone() };
                self.reads_as(&[&text[..place.end], b"1", &text[place.end..]].concat(), &longer)
            };
            self.id =
                Some(memchr::memmem::find_iter(text, id.as_bytes()).map(|at| at..at + id.len()).find(is_id)?);
        }
        let mut taken: Vec<_> = places.iter().map(|places| places[0]..places[places.len() - 1] + 1).collect();
        taken.sort_by_key(|range| range.start);
        let (starts, ends) = (taken.iter().map(|range| range.end), taken.iter().map(|range| range.start));
        let mut slots = Vec::new();
        for (start, end) in [0].into_iter().chain(starts).zip(ends.chain([text.len()])) {
            self.find_slots(&Kind::ALL, start..end, &mut slots);
        }
        // Where a record's end is known only by what follows it, that is checked too.
        let ends_itself =
            text.ends_with(b"\n") && !matches!(self.profile.syntax, Syntax::Yaml | Syntax::Toml);
        let peeked = self.following.iter().position(|byte| !byte.is_ascii_whitespace())?
            + if self.profile.syntax == Syntax::Toml { 0 } else { 1 };
        let header = self
            .following
            .iter()
            .position(|&byte| byte == b'\n')
            .filter(|_| self.profile.syntax == Syntax::Toml);
        let all = [text, &self.following[..if ends_itself { 0 } else { header.unwrap_or(peeked) }]].concat();
        let id =
            self.id.clone().map(|id| slots.iter().fold(id, |id, (run, _)| joined(&id, run).unwrap_or(id)));
        let mut parts = Vec::new();
        let mut start = 0;
        for (range, slot) in
            slots.into_iter().map(|(range, slot)| (range, Some(slot))).chain([(text.len()..0, None)])
        {
            let offset = |edge: usize| (start..=range.start).contains(&edge).then(|| edge - start);
            let id = id.as_ref().map_or([None; 2], |id| [id.start, id.end].map(offset));
            parts.push(Part { id, ..part(&all, start..range.start, slot, &places)? });
            start = range.end;
        }
        let (lead, lines) = (record.line - self.span.line, memchr::memchr_iter(b'\n', text).count() as u64);
        let keeps_source = self.profile.options.keeps_source;
        Some(Template {
            shape,
            parts,
            has_answer: places.len() == 2,
            has_id: id.is_some(),
            keeps_source,
            lead,
            lines,
            skipped_lines: self.span.skipped_lines,
        })
    }

    /// Finds the slots in a range that has no cells, each of the widest kind that the parser passes over.
    fn find_slots(&self, kinds: &[Kind], range: Range<usize>, slots: &mut Vec<(Range<usize>, Slot)>) {
        let Some((&kind, narrower)) = kinds.split_first() else { return };
        let mut done = range.start;
        for run in kind.runs(self.text, range.clone()) {
            if let Some(slot) = (slots.len() < MOST_SLOTS).then(|| self.slot(kind, run.clone())).flatten() {
                self.find_slots(narrower, done..run.start, slots);
                done = run.end;
                slots.push((run, slot));
            }
        }
        self.find_slots(narrower, done..range.end, slots);
    }

    fn slot(&self, kind: Kind, run: Range<usize>) -> Option<Slot> {
        let (before, value, after) =
            (&self.text[..run.start], &self.text[run.clone()], &self.text[run.end..]);
        // Under another name, a value that does not matter may come to.
        let is_name = matches!(
            after.strip_prefix(b"\"").or(after.strip_prefix(b"'")).unwrap_or(after).trim_ascii_start(),
            [b':' | b'=', ..]
        ) || before.ends_with(b"<")
            || before.ends_with(b"</");
        let is_passed_over = |value: &[u8]| {
            let (text, mut record) = ([before, value, after].concat(), self.span.record.clone());
            if let Some(id) = self.id.as_ref().and_then(|id| joined(id, &run)) {
                let id = String::from_utf8_lossy(&text[id.start..id.end + value.len() - run.len()]);
                record.id = id_in(&id).map(Into::into);
            }
            self.reads_as(&text, &record)
        };
        let digits = |length: &usize| {
            is_passed_over(&b"120345678912"[..*length]) && is_passed_over(&b"0"[..].repeat(*length))
        };
        let mut longest = match kind {
            Kind::Cells if value.len() < 16 || !is_passed_over(&[b"11", &value[2..]].concat()) => {
                return None;
            }
            Kind::Digits => (1..=12).take_while(digits).last()?,
            _ if is_name
                || !kind.probes().iter().all(|probe| is_passed_over(probe.as_bytes()))
                || !(1..=12).all(|length| digits(&length)) =>
            {
                return None;
            }
            Kind::Cells => value.len(),
            Kind::Phrase | Kind::Word => LONGEST_LABEL,
        };
        longest = if value.len() > longest { return None } else { longest };
        let shortest = if kind == Kind::Cells { longest } else { usize::from(!is_passed_over(b"")) };
        let slot = Slot { kind, lengths: (shortest, longest) };
        slot.length(&self.text[run.start..], &mut Default::default()).map(|_| slot)
    }

    /// Whether the parser reads these bytes, past the sample, as exactly this record and nothing else.
    fn reads_as(&self, text: &[u8], record: &Record) -> bool {
        let (mut parser, mut ledger) = (self.resting.copy_at(self.resting.line), Ledger::default());
        let record = &Record { line: record.line - self.span.line + parser.line, ..record.clone() };
        let bytes = [text, self.following].concat();
        let (read, _) = parser.run(self.profile, &mut ledger, (&bytes, false), |_, _, at| *at < text.len());
        read == text.len()
            && parser.is_at_rest()
            && parser.is_beside(self.resting)
            && ledger.records(0).eq([record])
            && (!self.profile.options.keeps_source
                || ledger.sources.first().is_some_and(|(_, source)| {
                    **source == *text && text.ends_with(b"\n") && parser.line == self.resting.line + 1
                }))
            && (ledger.skipped_lines, ledger.errors.len()) == (self.span.skipped_lines, 0)
            && ledger
                .warnings
                .iter()
                .all(|warning| self.warned.iter().any(|known| known.problem == warning.problem))
    }
}

/// The range that covers two, if they overlap.
fn joined(one: &Range<usize>, other: &Range<usize>) -> Option<Range<usize>> {
    (one.start < other.end && other.start < one.end)
        .then(|| one.start.min(other.start)..one.end.max(other.end))
}

/// The offsets of a board's cells in a text, if no other digit or dot stands among them.
fn locate(board: &Board, text: &[u8]) -> Option<Vec<usize>> {
    let places: Vec<_> = (0..text.len()).filter(|&at| Kind::Cells.has(text[at])).collect();
    let is_board = |places: &&[usize]| {
        places.iter().map(|&at| text[at].saturating_sub(b'0')).eq(board.values().iter().copied())
    };
    // An id that ends as the board starts makes a false match, which is the more spread out.
    places
        .windows(board.values().len())
        .filter(is_board)
        .min_by_key(|places| places[places.len() - 1] - places[0])
        .map(Vec::from)
}

/// The part of a template in this range of its text. The last part, which has no slot, checks all the rest.
fn part(text: &[u8], range: Range<usize>, slot: Option<Slot>, places: &[Vec<usize>]) -> Option<Part> {
    let mut part = Part { length: range.len(), reach: range.len(), slot, ..Part::default() };
    let mut is_fixed = vec![true; if slot.is_some() { range.len() } else { text.len() - range.start }];
    for (board, places) in part.boards.iter_mut().zip(places).filter(|(_, places)| range.contains(&places[0]))
    {
        let offsets: Vec<_> = places.iter().map(|place| place - range.start).collect();
        for &offset in &offsets {
            std::mem::take(is_fixed.get_mut(offset)?).then_some(())?;
        }
        if offsets[offsets.len() - 1] - offsets[0] < offsets.len() {
            *board = Some(Cells::Packed(offsets[0]));
            continue;
        }
        let (mut gathers, mut first) = (Vec::new(), 0);
        while let Some(&offset) = offsets.get(first) {
            let near = offsets[first..].iter().map(|place| place - offset).take_while(|&at| at < WINDOW);
            let picks = std::array::from_fn(|at| near.clone().nth(at).unwrap_or(0) as u8);
            gathers.push(Gather { offset, picks, first: first as u8 });
            (first, part.reach) = (first + near.count(), part.reach.max(offset + WINDOW));
        }
        *board = Some(Cells::Apart(gathers));
    }
    let mut next = 0;
    while let Some(offset) = (next..is_fixed.len()).find(|&at| is_fixed[at]) {
        let mask = std::array::from_fn(|at| if is_fixed.get(offset + at) == Some(&true) { 0xff } else { 0 });
        let value =
            std::array::from_fn(|at| text.get(range.start + offset + at).map_or(0, |byte| byte & mask[at]));
        part.checks.push(Check { offset, mask, value });
        next = offset + WINDOW;
    }
    part.reach = part.reach.max(next);
    Some(part)
}
