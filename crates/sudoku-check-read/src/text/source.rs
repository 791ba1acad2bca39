//! Cuts blocks of bytes into numbered lines, and joins the fast path with the parser.

use std::sync::Mutex;

use sudoku_check::Encoding;

use super::LONGEST;
use super::nested::Nested;
use super::parser::Parser;
use super::plain::{Layout, Run};
use super::survey::Survey;
use super::xml::{self, Xml};
use crate::findings::Findings;
use crate::input::{Blocks, HEAD, Input};
use crate::reader::{Source, lock};
use crate::{Chunk, Error, ErrorKind, Format, Options, refusals};

/// A line that is longer than this is read in pieces, if it is JSON.
const PIECE: usize = 256 << 10;

pub(crate) struct TextSource {
    blocks: Blocks,
    layout: Option<Layout>,
    text: Mutex<Text>,
}

impl TextSource {
    pub fn new(input: Input, options: Options) -> Result<Self, Error> {
        let text = Text::new(&input.head, Findings::new(options))?;
        let layout =
            Layout::of(&text.parser.survey, &text.parser.findings).filter(|_| text.terminator == b'\n');
        let size = input.block_size;
        Ok(Self { blocks: input.into_blocks(0, size), layout, text: Mutex::new(text) })
    }
}

impl Source for TextSource {
    fn load(&self, chunk: &mut Chunk) -> u64 {
        let number = self.blocks.load(chunk);
        if let Some(layout) = &self.layout {
            layout.prove(&chunk.bytes, &mut chunk.proof);
        }
        number
    }

    fn finish(&self, chunk: &mut Chunk) {
        let text = &mut *lock(&self.text);
        let proof = std::mem::take(&mut chunk.proof);
        let mut done = 0;
        if let Some(layout) = &self.layout {
            for Run { bytes, mut records } in proof.runs.iter().cloned() {
                text.read(&chunk.bytes[done..bytes.start]);
                done = bytes.start;
                while !records.is_empty() && !text.parser.settle() {
                    let length = memchr::memchr(b'\n', &chunk.bytes[done..]).map_or(0, |at| at + 1);
                    text.read(&chunk.bytes[done..done + length]);
                    (done, records.start) = (done + length, records.start + 1);
                }
                if records.is_empty() || text.parser.findings.is_stopped {
                    continue;
                }
                chunk.take(&mut text.parser.findings);
                let answers = proof.answers.get(records.clone()).map(|answers| answers.iter().copied());
                let boards = proof.boards[records.clone()].iter().copied();
                chunk.push_in_place((layout.shape, Encoding::Text), Some(text.line), boards, answers);
                text.line += records.len() as u64;
                done = bytes.end;
            }
        }
        chunk.proof = proof;
        text.read(&chunk.bytes[done..]);
        if chunk.error.is_some() {
            // The last line was cut by the error, not by the file's author.
            text.parser.close_grids();
        } else if chunk.is_last {
            text.end();
        }
        let findings = &mut text.parser.findings;
        chunk.take(findings);
        if chunk.is_last || findings.is_stopped {
            chunk.error = chunk.error.take().or(findings.refusal.take());
        }
    }

    fn expect_answers(&mut self) {
        lock(&self.text).parser.findings.holds_answers = true;
    }
}

/// A text that arrives in slices, which may end anywhere.
pub(crate) struct Text {
    parser: Parser,
    xml: Option<Xml>,
    /// What ends a line. XML is read from one `>` to the next.
    terminator: u8,
    /// The number of the line that `carry` starts.
    line: u64,
    carry: Vec<u8>,
    /// Whether the start of this line has been read as a piece.
    is_in_pieces: bool,
}

impl Text {
    pub fn new(start: &[u8], mut findings: Findings) -> Result<Self, Error> {
        let head = String::from_utf8_lossy(&start[..start.len().min(HEAD)]);
        let head = head.trim_start_matches('\u{feff}');
        if head.trim_start().starts_with('<') && head.contains("<ksudoku") {
            return Err(Error::refused(refusals::KSUDOKU));
        }
        let is_xml = findings
            .options
            .input
            .map_or_else(|| xml::is_opensudoku(head), |input| input == Format::OpenSudoku);
        let terminator = match () {
            () if is_xml => b'>',
            () if !head.contains('\n') && head.contains('\r') => b'\r',
            () => b'\n',
        };
        let whole_lines = match start.len() < HEAD {
            true => head,
            false => head.rsplit_once(['\n', '\r']).map_or("", |(lines, _)| lines),
        };
        let survey = if is_xml { Survey::default() } else { Survey::of(whole_lines, &mut findings)? };
        let nested =
            if survey.table.is_none() { Nested::surveyed(head, &findings) } else { Nested::default() };
        let (parser, xml) = (Parser::new(findings, survey, nested), is_xml.then(Xml::default));
        Ok(Self { parser, xml, terminator, line: 1, carry: Vec::new(), is_in_pieces: false })
    }

    pub fn read(&mut self, mut bytes: &[u8]) {
        while !self.parser.findings.is_stopped {
            let Some(end) = memchr::memchr(self.terminator, bytes) else { return self.hold(bytes) };
            if self.carry.is_empty() {
                self.read_line(&bytes[..end]);
            } else {
                self.carry.extend_from_slice(&bytes[..end]);
                self.read_carry();
            }
            bytes = &bytes[end + 1..];
        }
    }

    pub fn end(&mut self) {
        if self.parser.findings.is_stopped {
            return;
        }
        let is_in_tag = self.carry.contains(&b'<');
        match &self.xml {
            Some(xml) if is_in_tag || !xml.is_complete() => {
                self.parser.findings.stop(Error::damaged("XML", "it ends inside an element"));
            }
            _ => self.read_carry(),
        }
        self.parser.end();
        let findings = &mut self.parser.findings;
        if findings.unused_column_option {
            let message = "no column or key has the name given with --puzzle-column or --answer-column";
            findings.stop(Error::new(ErrorKind::Options, message));
        }
    }

    #[cfg(feature = "xlsx")]
    pub fn findings(&mut self) -> &mut Findings {
        &mut self.parser.findings
    }

    pub fn into_findings(self) -> Findings {
        self.parser.findings
    }

    /// Keeps the start of a line until its end arrives.
    fn hold(&mut self, bytes: &[u8]) {
        self.carry.extend_from_slice(bytes);
        if self.carry.len() > PIECE
            && self.xml.is_none()
            && let Some(after) = bytes.iter().rev().position(|byte| matches!(byte, b',' | b' '))
        {
            let end = self.carry.len() - after;
            let piece = String::from_utf8_lossy(&self.carry[..end]);
            if self.parser.read_piece(self.line, &piece, !self.is_in_pieces, false) {
                self.is_in_pieces = true;
                self.carry.drain(..end);
            }
        }
        if self.carry.len() > LONGEST {
            self.read_carry();
        }
    }

    fn read_carry(&mut self) {
        let mut carry = std::mem::take(&mut self.carry);
        self.read_line(&carry);
        carry.clear();
        self.carry = carry;
    }

    fn read_line(&mut self, bytes: &[u8]) {
        let (line, number) = (String::from_utf8_lossy(bytes), self.line);
        let is_first = !std::mem::take(&mut self.is_in_pieces);
        self.line += 1;
        if let (Some(xml), true) = (&mut self.xml, bytes.len() <= LONGEST) {
            self.parser.findings.line = Some(number);
            xml.read(&line, &mut self.parser.findings);
            self.line = number + line.matches('\n').count() as u64;
        } else if (!is_first || bytes.len() > PIECE) && self.parser.read_piece(number, &line, is_first, true)
        {
        } else if bytes.len() > LONGEST {
            let message =
                format!("line {number} is longer than the limit of 16 MiB; put each board on its own line");
            self.parser.findings.stop(Error::refused(message));
        } else {
            // A lone CR among other line ends divides lines too, but editors do not count it.
            line.trim_end_matches('\r').split('\r').for_each(|line| self.parser.read(number, line));
        }
    }
}
