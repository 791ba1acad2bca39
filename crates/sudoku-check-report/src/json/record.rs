//! The keys of a record. `docs/cli.md` describes each.

use std::io::Write;

use sudoku_check::{Board, Cell, Conflict, DeadEnd, Digit, Evidence, Repair, Report, RuleKind, Unit};
use sudoku_check_read::{Record, Unchecked};

use super::{Object, Slot, Slots, Value, Written, put_puzzle, reason, rules};
use crate::{Answer, Finding, Repeat};

impl Finding<'_> {
    /// The record as a JSON object for a library's caller: the command's keys from `id` on, with `passed` for
    /// `pass`.
    pub fn json(&self) -> String {
        Object::string(|object| self.put_keys(object, "passed"))
    }

    /// Appends the object that the command prints for this finding, which is of `record` in `file`.
    pub fn write_json(&self, file: &str, record: &Record, out: &mut Vec<u8>) {
        self.write_noting(file, record, out, None);
    }

    /// The same, with where each slot's value stands in `out`.
    pub(super) fn write_noting(
        &self,
        file: &str,
        record: &Record,
        out: &mut Vec<u8>,
        slots: Option<&mut Slots>,
    ) {
        Object { out, slots }.fill(|object| {
            object.put("type", "board").put("file", file).put_slot(
                "index",
                Some(record.index()),
                Slot::Index,
            );
            object.put_slot("line", record.line(), Slot::Line).put_some("sheet", record.sheet());
            self.put_keys(object, "pass");
        });
    }

    #[inline(always)]
    fn put_keys(&self, object: &mut Object<'_>, pass: &'static str) {
        object.put_slot("id", self.id, Slot::Id);
        if let Some(board) = self.board {
            put_puzzle(board, self.unchecked, object);
        }
        let uncompared = if let Some(Repeat::Uncompared(why)) = self.repeat { Some(why) } else { None };
        object.put("status", self.status().name()).put_slot(pass, Some(self.passed()), Slot::Pass);
        object.put_some("message", self.message().or(uncompared)).put_some("count", self.count());
        if let Some((board, report)) = self.board.zip(self.report()) {
            put_evidence(report, object);
            rules::put_evidence(report, object);
            object.put_some("reason", report.reason().map(|reason| reason::of_puzzle(board, reason)));
        }
        object.put_any("omitted", &self.omitted());
        if let Some(answer) = self.answer() {
            object.put_object("answer", |object| answer.put_keys(object));
        }
        if let Some(key) = self.key() {
            object.put_object("key", |object| key.put_keys(object));
        }
        if let Some(Repeat::Of { file, index }) = self.repeat {
            object.put_object("duplicate_of", |object| {
                object.put("file", file).put("index", index);
            });
        }
    }
}

pub(super) fn put_evidence(report: &Report, object: &mut Object<'_>) {
    let solutions = report.solutions();
    let both = solutions.and_then(|[one, other]| Some([extra(one)?, extra(other)?]));
    let candidates =
        solutions.zip(report.candidates()).map(|([one, _], all)| reason::of_candidates(one, all));
    object
        .put_any("conflicts", report.conflicts())
        .put_slot("solution", report.solution(), Slot::Board)
        .put_slot("solutions", solutions.map(|solutions| solutions.as_slice()), Slot::Boards)
        .put_some("extra", report.solution().and_then(extra))
        .put_some("extra", both.as_ref().map(|both| &both[..]))
        .put_any("redundant", report.redundant())
        .put_some("dead_end", report.dead_end())
        .put_some("core", report.core())
        .put_some("suspects", report.suspects())
        .put_some("repairs", report.repairs())
        .put_some("candidates", candidates)
        .put_some("undetermined", report.undetermined())
        .put_some("additions", report.additions())
        .put_some("removals", report.removals());
}

/// The digits of a solution's extra cells by their names, if it has any.
#[inline]
fn extra(solution: &Board) -> Option<impl Value> {
    solution.rules().iter().find(|rule| rule.kind() == RuleKind::ExtraCells)?;
    Some(Written(|out| {
        Object::write(out, |object| {
            let extras = solution.givens().filter(|(cell, _)| cell.is_extra());
            extras.for_each(|(cell, digit)| _ = object.put(&cell.to_string(), digit.get()));
        })
    }))
}

impl Answer<'_> {
    /// The answer as a JSON object for a library's caller: the keys of the command's `answer`, then `passed` and
    /// the counts of cells, of which `right` is costly.
    pub fn json(&self) -> String {
        Object::string(|object| {
            self.put_keys(object);
            object.put("passed", self.passed()).put("blanks", self.blanks()).put("filled", self.filled());
            object.put_some("right", self.judge.costly.then(|| self.right()));
        })
    }

    fn put_keys(&self, object: &mut Object<'_>) {
        object.put_slot("board", self.board, Slot::Board).put("status", self.status().name());
        object.put_some("message", self.message());
        if let Some(score) = self.score() {
            object
                .put_any("changed_givens", score.changed_givens())
                .put_any("conflicts", score.conflicts())
                .put_any("violations", score.violations())
                .put_any("unfilled", score.unfilled())
                .put_some("wrong", self.wrong().filter(|_| !self.passed()));
            let reasons = self.puzzle.zip(score.reasons().filter(|reasons| !reasons.is_empty()));
            object.put_some("reasons", reasons.map(|(puzzle, entries)| reason::of_entries(puzzle, entries)));
        }
        if let Some(moves) = self.moves() {
            object.put_object("moves", |object| {
                _ = object.put("count", moves.count()).put("right", moves.right())
            });
        }
        object.put_any("omitted", &self.omitted());
    }
}

impl Value for Conflict {
    fn write(&self, out: &mut Vec<u8>) {
        write_conflict(self.unit(), self.digit(), self.cells(), out);
    }
}

/// Writes `{"unit","index","digit","cells"}` in few pieces, as a damaged data set has millions.
#[inline]
pub(super) fn write_conflict(unit: Unit, digit: Digit, cells: &[Cell], out: &mut Vec<u8>) {
    if let (index @ ..9, digit @ 1..=9, [one, other]) = (unit.index(), digit.get(), cells)
        && [one, other].iter().all(|cell| cell.row() < 9 && cell.column() < 9)
    {
        out.extend_from_slice(br#"{"unit":""#);
        out.extend_from_slice(unit.kind().name().as_bytes());
        let start = out.len();
        out.extend_from_slice(br#"","index":1,"digit":1,"cells":["r1c1","r1c1"]}"#);
        let from_zero = [index, usize::from(digit) - 1, one.row(), one.column(), other.row(), other.column()];
        for (place, number) in [10, 20, 33, 35, 40, 42].into_iter().zip(from_zero) {
            out[start + place] = b'1' + number as u8;
        }
        return;
    }
    Object::write(out, |object| {
        object.put("unit", unit.kind().name()).put("index", unit.index() + 1);
        object.put("digit", digit.get()).put("cells", cells);
    });
}

/// Its sentence, which holds nothing to escape.
impl Value for DeadEnd {
    fn write(&self, out: &mut Vec<u8>) {
        _ = write!(out, "\"{self}\"");
    }
}

impl Value for Evidence {
    fn write(&self, out: &mut Vec<u8>) {
        self.name().write(out);
    }
}

impl Value for Unchecked {
    fn write(&self, out: &mut Vec<u8>) {
        Object::write(out, |object| {
            object.put("kind", self.kind().name()).put("text", self.text());
        });
    }
}

impl Value for Repair {
    fn write(&self, out: &mut Vec<u8>) {
        Object::write(out, |object| {
            object.put("cell", self.cell()).put("digit", self.digit().get());
        });
    }
}
