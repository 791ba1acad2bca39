//! How the first lines of a text write their boards, which the later ones are held to.

use std::borrow::Cow;

use crate::cells::{Expected, is_blank_mark};
use crate::options::Format;
use crate::parse::profile::Profile;
use crate::problem::error::Error;
use crate::sight::likeness::board_words;
use crate::sight::{Habits, refusals};
use crate::{SAMPLE, majority, words};

/// The number of cells that most packed boards in these texts have.
pub(crate) fn usual_cells<'a>(texts: impl Iterator<Item = &'a str>, expected: Expected<'_>) -> Option<usize> {
    let (mut sizes, mut large_rows) = (Vec::new(), 0);
    for text in texts {
        match board_words(text, expected).first() {
            Some(word) => sizes.push(words::packed_cells(word).0.len()),
            None => large_rows += usize::from(text.split_whitespace().any(|word| word.len() == 16)),
        }
    }
    let count = |size: usize| sizes.iter().filter(|&&found| found == size).count();
    // A 9x9 line that lost or gained cells can have the length of an 8x8 or a 10x10.
    let votes = |size| count(size) + if size == 81 && count(81) > 0 { count(64) + count(100) } else { 0 };
    let mut squares = (4..=25).map(|side| side * side);
    let total: usize = squares.clone().map(count).sum();
    // The sparse rows of a 16x16 grid look like 4x4 boards.
    squares.find(|&size| 3 * votes(size) > 2 * total).filter(|&size| size != 16 || count(16) > 3 * large_rows)
}

pub(super) fn of(lines: &[(u64, Cow<'_, str>)], profile: &Profile) -> Result<Habits, Error> {
    let expected = profile.expected();
    let texts = || lines.iter().filter(|(_, line)| !line.trim().is_empty() && !words::is_comment(line));
    let with_words = texts().map(|(number, line)| (*number, &**line, board_words(line, expected)));
    let sample: Vec<_> = with_words.skip_while(|(.., words)| words.is_empty()).take(SAMPLE).collect();
    let boards = || sample.iter().filter(|(.., words)| !words.is_empty());
    if boards().count() >= 3 && boards().all(|(.., words)| refusals::is_zero_filled(words[0])) {
        return Err(Error::refused(refusals::rounded()));
    }
    let before =
        texts().take_while(|(number, _)| sample.first().is_some_and(|first| *number < first.0)).take(SAMPLE);
    let cells =
        usual_cells(before.map(|(_, line)| &**line).chain(sample.iter().map(|&(_, line, _)| line)), expected);
    let cells = cells.filter(|_| profile.options.input != Some(Format::Grid));
    let position = majority(
        boards().map(|(_, line, words)| words::words(&line[..words::offset_of(words[0], line)]).count()),
    );
    let is_of_lines = cells.or(expected.cells).is_some() && 2 * boards().count() > sample.len();
    let is_apart = |pair: &[(u64, Cow<'_, str>)]| pair.iter().any(|(_, line)| line.trim().is_empty());

    let pairs = || {
        boards()
            .filter_map(|(_, line, words)| <[&str; 2]>::try_from(&words[..]).ok().map(|pair| (*line, pair)))
    };
    let joints = || {
        pairs()
            .map(|(line, [first, second])| &line[words::end_of(first, line)..words::offset_of(second, line)])
    };
    let joint = majority(joints()).filter(|&joint| {
        let lacks_answer = |(_, line, words): &&(u64, &str, Vec<&str>)| {
            words.len() == 1 && joint.starts_with(line[words::end_of(words[0], line)..].trim_end())
        };
        let count = joints().filter(|&other| other == joint).count();
        let lacking = boards().filter(lacks_answer).count();
        (count > lacking.max(1) || count >= lacking && joint == words::ONE_SOLUTION)
            && !joint.contains(['(', '{'])
    });
    let is_reversed = |(_, [first, second]): (&str, [&str; 2])| {
        !first.contains(is_blank_mark) && second.contains(is_blank_mark)
    };
    let is_answer_first = pairs().nth(1).and(majority(pairs().map(is_reversed)));
    Ok(Habits {
        cells,
        body: sample.first().filter(|_| is_of_lines).map(|first| first.0).zip(position),
        is_double_spaced: texts().nth(2).is_some() && lines.windows(2).all(is_apart),
        joint: joint.filter(|_| is_answer_first != Some(true)).map(String::from),
        is_answer_first,
        has_index: has_index(texts().take(SAMPLE).map(|(_, line)| &**line)),
        ..profile.habits.clone()
    })
}

/// Whether the lines have one field more than a board's cells, or a pair's, and the first counts them off.
fn has_index<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let index = |line: &str| {
        let delimiter = [',', ';', '\t', '|'].into_iter().find(|&delimiter| line.contains(delimiter));
        let fields = line.trim_matches([' ', '|']).split(delimiter.unwrap_or(' '));
        let mut fields = fields.filter(|field| delimiter.is_some() || !field.is_empty()).map(str::trim);
        fields.next()?.parse::<u32>().ok().filter(|_| matches!(fields.count(), 81 | 162))
    };
    let indices: Vec<_> = lines.filter(|line| line.len() > 160).filter_map(index).collect();
    indices.len() > 1 && indices.is_sorted_by(|earlier, later| earlier < later)
}
