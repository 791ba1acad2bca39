//! The keys of a record. `docs/cli.md` describes each.

use sudoku_check::{Board, Cell, Conflict, Digit, Repair, Report, Shape, Unit};
use sudoku_check_read::{Record, Unchecked};

use super::{Object, Value, rules};
use crate::{Answer, Finding, Found, Repeat};

impl Finding<'_> {
    /// The record as a JSON object for a library's caller: the command's keys from `board` on, with `passed` for
    /// `pass`.
    pub fn json(&self) -> String {
        Object::string(|object| self.put_keys(object, "passed"))
    }

    /// Appends the object that the command prints for this finding, which is of `record` in `file`.
    pub fn write_json(&self, file: &str, record: &Record, out: &mut Vec<u8>) {
        Object::write(out, |object| {
            object.put("type", "board").put("file", file).put("index", record.index());
            object.put_some("line", record.line()).put_some("sheet", record.sheet());
            self.put_keys(object, "pass");
        });
    }

    #[inline(always)]
    fn put_keys(&self, object: &mut Object<'_>, pass: &'static str) {
        if let Some(board) = self.board {
            put_puzzle(board, object);
            object.put_any("unchecked", self.unchecked);
        }
        let uncompared = if let Some(Repeat::Uncompared(why)) = self.repeat { Some(why) } else { None };
        object.put("status", self.status().name()).put(pass, self.passed());
        object.put_some("message", self.message().or(uncompared)).put_some("count", self.count());
        if let Some(report) = self.report() {
            put_evidence(report, object);
            rules::put_evidence(report, object);
        }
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

/// A board on one line: its cells, or JSON if it has rules. Canonical forms are stored so.
pub fn one_line(board: &Board) -> String {
    if board.rules().is_empty() {
        board.to_string()
    } else {
        Object::string(|object| put_puzzle(board, object))
    }
}

/// A record on one line that reads back as the same: its board, then a comma and its answer, or JSON if there is more
/// to it. A malformed answer or key is left empty, and a malformed board has no line.
pub fn line_of(record: &Record) -> Option<String> {
    let (board, cells) =
        (record.board().ok()?, |found: Found<'_>| found.map(Board::to_string).unwrap_or_default());
    let (answer, key, shape) = (record.answer().map(cells), record.key().map(cells), board.shape());
    // The reader would have to guess the alphabet of a large board with few givens or no digit up to 9.
    let digits = || board.values().iter().filter(|value| (1..=9).contains(*value)).count();
    let is_bare = board.rules().is_empty()
        && Shape::for_side(shape.side()) == Ok(shape)
        && (shape.side() <= 9 || 4 * digits() > board.givens().count());
    // Of two boards on a line, the one with blanks is the puzzle, and the other must be full or keep its givens.
    let is_told_apart = |answer: &Board| {
        let keeps = || board.givens().all(|(cell, digit)| answer.get(cell) == Some(digit));
        !board.is_full() && (answer.is_full() || keeps())
    };
    let is_bare = is_bare && record.answer().is_none_or(|answer| answer.is_ok_and(is_told_apart));
    Some(match is_bare && key.is_none() && record.unchecked().is_empty() {
        true => answer.map_or_else(|| board.to_string(), |answer| format!("{board},{answer}")),
        false => Object::string(|object| {
            put_puzzle(board, object.put("type", "board"));
            object.put_any("unchecked", record.unchecked()).put_some("answer", answer).put_some("key", key);
        }),
    })
}

fn put_puzzle(board: &Board, object: &mut Object<'_>) {
    let shape = board.shape();
    let is_usual = shape == Shape::CLASSIC || Shape::for_any_side(shape.side()) == Ok(shape);
    object.put("board", board).put_some("box", (!is_usual).then(|| shape.to_string()));
    object.put_any("rules", board.rules());
}

pub(super) fn put_evidence(report: &Report, object: &mut Object<'_>) {
    object
        .put_any("conflicts", report.conflicts())
        .put_some("solution", report.solution())
        .put_some("solutions", report.solutions().map(|solutions| solutions.as_slice()))
        .put_any("redundant", report.redundant())
        .put_some("dead_end", report.dead_end().map(|dead_end| dead_end.to_string()))
        .put_some("core", report.core())
        .put_some("suspects", report.suspects())
        .put_some("repairs", report.repairs())
        .put_some("undetermined", report.undetermined())
        .put_some("additions", report.additions())
        .put_some("removals", report.removals());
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
        object.put_some("board", self.board).put("status", self.status().name());
        object.put_some("message", self.message());
        if let Some(score) = self.score() {
            object
                .put_any("changed_givens", score.changed_givens())
                .put_any("conflicts", score.conflicts())
                .put_any("violations", score.violations())
                .put_any("unfilled", score.unfilled())
                .put_some("wrong", self.wrong().filter(|_| !self.passed()));
        }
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
    if let (index @ ..9, digit @ ..=9, [one, other]) = (unit.index(), digit.get(), cells)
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
