//! The fast path, the block size and the number of threads never change what is read.

use std::io::Cursor;
use std::sync::Mutex;

use fastrand::Rng;

use crate::account::ledger::Part;
use crate::parse::profile::Profile;
use crate::source::input::Input;
use crate::syntax::text_of;
use crate::{Chunk, Options, Reader, Record};

/// A file of records in one layout, of which a few are damaged or are something else.
///
/// `P` and `S` stand for a packed puzzle and solution, `L` and `M` for those as lists of rows, `C` for the puzzle's
/// cells between commas, `G` and `H` for its packed and spaced grids, and `N` for the record's number.
fn random_file(rng: &mut Rng) -> String {
    let layouts = [
        "P",
        "P",
        "P,S",
        "S;P",
        "7,P,S,1.5",
        "P # note (1)",
        "a1f P  7.2",
        "P:1:S",
        "\"P\", \"S\",\"a, b\"",
        "P\tsome words",
        "x,P,y",
        r#"{"id": 7, "puzzle": "P", "solution": "S", "level": "very easy", "time": -0.25}"#,
        r#"{"answer":"S","clues":30,"question":"P"}"#,
        r#"{"quiz": "P", "type": "classic", "ok": true}"#,
        r#"{"puzzle": "P", "response": "No"}"#,
        r#"{"id": N, "meta": {"set": "aN"}, "puzzle": L, "solution": M}"#,
        "L",
        "L M",
        "C",
        "N,C",
        "Grid N\nG",
        "H\n",
        "# no N\nH",
        "boardN = L",
        "P,S,S",
        "[\n|L,|]",
        "{\"v\": 1, \"all\": [\n|{\"id\": N,\n \"puzzle\": \"P\"},|]}",
        "<opensudoku>\n|<game id=\"N\" data=\"P\"/>|</opensudoku>",
        "all:\n|- id: N\n  puzzle: \"P\"\n  solution: S|",
        "v = 1\n|[[all]]\nid = N\npuzzle = \"P\"|",
    ];
    let strays = [
        "",
        "# P",
        "// P",
        "title",
        "[1,",
        "]",
        "[State]",
        "[Puzzle]",
        "\"open,",
        ":0:1:P:12:",
        "P S",
        "P,S",
        "P,,S",
        ",S",
        "P,",
        " P",
        "#3 P",
        "P # S",
        "[\"P\", \"S\"]",
        "1 2 3 4",
        "123456789",
        "P\rP",
        "é P",
        "{a: P}",
        "P,S,S,S,S",
        r#"{"id": 7}"#,
        r#"{"quiz": "P", "answer": "S"}"#,
        r#"{"id": 7, "puzzle": "S", "solution": "P", "level": "very easy", "time": 1}"#,
        r#"{"id": 7, "puzzle": "P", "solution": "S", "level": "1..4..1..1..4..1", "time": 1}"#,
    ];
    let (layout, side) = (rng.choice(layouts).unwrap(), rng.choice([9, 9, 9, 4, 6]).unwrap());
    let header = layout.replace('P', "puzzle").replace('S', "solution") + "\n";
    let (before, layout, after) = match layout.split('|').collect::<Vec<_>>()[..] {
        [before, layout, after] => (before, layout, after),
        _ if rng.bool() && layout.contains('P') && !layout.starts_with('{') => (&*header, layout, ""),
        _ => ("", layout, ""),
    };
    // Only a document that is too long to be one piece streams.
    let (count, rarity) =
        if after.is_empty() && !before.contains(['=', ':']) { (120, 25) } else { (1500, 200) };
    let end = rng.choice(["\n", "\r\n"]).unwrap();
    let record = |number: usize| {
        let template = if rng.u8(..rarity) == 0 { rng.choice(strays).unwrap() } else { layout };
        let mut board = |cells: &[u8]| -> Vec<Vec<String>> {
            (0..side)
                .map(|_| (0..side).map(|_| char::from(*rng.choice(cells).unwrap()).into()).collect())
                .collect()
        };
        let (puzzle, solution) = (board(&b"0000123456789"[..side + 4]), board(&b"123456789"[..side]));
        let join = |rows: &[Vec<String>], cells: &str, between: &str| {
            rows.iter().map(|row| row.join(cells)).collect::<Vec<_>>().join(between)
        };
        let spell = |(at, mark): (usize, char)| match mark {
            _ if template[at + mark.len_utf8()..].starts_with(char::is_lowercase) => mark.to_string(),
            'P' => join(&puzzle, "", "").replace('0', "."),
            'S' => join(&solution, "", ""),
            'L' => format!("[[{}]]", join(&puzzle, ",", "],[")),
            'M' => format!("[[{}]]", join(&solution, ", ", "], [")),
            'C' => join(&puzzle, ",", ","),
            'G' => join(&puzzle, "", "\n"),
            'H' => join(&puzzle, " ", "\n"),
            'N' => number.to_string(),
            _ => mark.to_string(),
        };
        let mut text = template.char_indices().map(spell).collect::<String>().into_bytes();
        if !text.is_empty() && rng.u8(..rarity) == 0 {
            let at = rng.usize(..text.len());
            text.splice(
                at..at + rng.usize(..2),
                rng.bool().then(|| *rng.choice(b"/-5:,\" #[x\x1b\t79\n").unwrap()),
            );
        }
        (String::from_utf8_lossy(&text).into_owned() + "\n").replace('\n', end)
    };
    [before, &(0..count).map(record).collect::<String>(), after].concat()
}

/// All that a reader gives.
#[derive(Debug, Default, PartialEq)]
struct Reading {
    records: Vec<Record>,
    sources: Vec<Option<String>>,
    notes: Vec<String>,
    skipped_lines: u64,
}

/// The reading, and how many of its records the templates took.
fn read(text: &str, block_size: usize, threads: usize, keeps_source: bool) -> (Reading, usize) {
    let profile = Profile::new(&Options { keeps_source, ..Options::default() }).unwrap();
    let mut input = Input::stream(Cursor::new(text.to_owned()), false).unwrap();
    input.block_size = block_size;
    let (reader, chunks) = (Reader::from_input(input, profile).unwrap(), Mutex::new(Vec::new()));
    let work = || {
        let mut chunk = Chunk::default();
        while reader.read(&mut chunk) {
            let records: Vec<_> = (0..chunk.len()).map(|index| chunk.record(index).unwrap()).collect();
            assert_batches_carry(&chunk, &records);
            let warnings = chunk.warnings().iter().map(|warning| format!("{:?} {warning}", warning.line()));
            let notes = warnings.chain(chunk.errors().iter().map(ToString::to_string));
            let parsed =
                chunk.ledger.parts.iter().filter(|(_, part)| matches!(part, Part::Parsed(_))).count();
            let sources = (0..chunk.len())
                .map(|index| chunk.source(index).map(|bytes| text_of(bytes).into()))
                .collect();
            let reading =
                Reading { records, sources, notes: notes.collect(), skipped_lines: chunk.skipped_lines() };
            chunks.lock().unwrap().push((chunk.sequence(), reading, chunk.len() - parsed));
        }
    };
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
    let mut chunks = chunks.into_inner().unwrap();
    chunks.sort_by_key(|chunk| chunk.0);
    let (mut all, mut taken) = (Reading::default(), 0);
    for (due, (sequence, reading, count)) in (0..).zip(chunks) {
        assert_eq!(sequence, due);
        all.records.extend(reading.records);
        all.sources.extend(reading.sources);
        all.notes.extend(reading.notes);
        all.skipped_lines += reading.skipped_lines;
        taken += count;
    }
    all.notes.sort();
    (all, taken)
}

fn assert_batches_carry(chunk: &Chunk, records: &[Record]) {
    let boards = chunk.boards();
    assert_eq!(boards.len(), records.len());
    for (index, record) in records.iter().enumerate() {
        let is_plain = record.key().is_none() && record.unchecked().is_empty();
        let carried =
            |board: &&sudoku_check::Board| board.shape() == boards.shape() && board.rules().is_empty();
        assert_eq!(
            boards.board(index).ok().as_ref(),
            record.board().ok().filter(carried).filter(|_| is_plain)
        );
        let answer = chunk.answers().and_then(|answers| answers.board(index).ok());
        assert_eq!(answer.as_ref(), record.answer().and_then(Result::ok).filter(carried));
    }
}

/// With a block this long, a file is one block, and too short to learn templates from.
const UNCUT: usize = 1 << 24;

#[test]
fn blocks_threads_and_templates_give_what_the_parser_alone_gives() {
    let (mut all, mut taken) = (0, 0);
    // These have a board that looks like a jigsaw's layout, or a heading that comes again as a row.
    let rare = [303, 693, 2599, 2753];
    for seed in (0..std::env::var("SEEDS").map_or(150, |seeds| seeds.parse().unwrap())).chain(rare) {
        let mut rng = Rng::with_seed(seed);
        let text = random_file(&mut rng);
        let keeps_source = seed % 4 == 0;
        let (expected, none) = read(&text, UNCUT, 1, keeps_source);
        assert_eq!(none, 0);
        for (block_size, threads) in [(text.len().min(1 << 16), 1), (rng.usize(30..text.len() / 8), 3)] {
            let (reading, count) = read(&text, block_size, threads, keeps_source);
            let difference =
                reading.records.iter().zip(&expected.records).find(|(record, expected)| record != expected);
            let near = |line: u64| {
                text.lines().skip((line as usize).saturating_sub(3)).take(14).collect::<Vec<_>>().join("\n")
            };
            assert_eq!(
                difference,
                None,
                "seed {seed}:\n{}",
                near(difference.map_or(0, |(record, _)| record.line))
            );
            let rest =
                |reading: &Reading| (reading.records.len(), reading.notes.clone(), reading.skipped_lines);
            assert_eq!(rest(&reading), rest(&expected), "seed {seed}:\n{}", near(0));
            for ((source, expected), record) in
                reading.sources.iter().zip(&expected.sources).zip(&reading.records)
            {
                assert_eq!(source, expected, "seed {seed}:\n{}", near(record.line));
            }
            (all, taken) = (all + reading.records.len(), taken + count);
        }
    }
    // Small blocks are too short to learn a template from, and they are half of the readings.
    assert!(3 * taken > all, "the templates took {taken} of {all} records");
}

#[test]
fn numbered_grids_with_no_line_between_take_the_fast_path() {
    let text = String::from_iter((1..=2000).map(|number| format!("Grid {number}\n1004\n0010\n0100\n4001\n")));
    let (reading, taken) = read(&text, 1 << 14, 1, false);
    assert!(reading.records == read(&text, UNCUT, 1, false).0.records && taken > 1500, "{taken}");
}

#[test]
fn a_template_takes_a_changed_record_only_if_the_parser_reads_it_alike() {
    let (small, rows) = ("1..4..1..1..4..1", "[[1,0,0,4],[0,0,1,0],[0,1,0,0],[4,0,0,1]]");
    let forms = [
        format!("{small}\n"),
        format!("{:.<81}\n", "123456789"),
        format!("{{\"id\": 7, \"set\": \"a b\", \"grid\": {rows}}}\n"),
        "No 7\n1 . . 4\n. . 1 .\n. 1 . .\n4 . . 1\n\n".into(),
    ];
    for form in forms {
        let changes = (0..form.len()).flat_map(|at| b"\n \"#,-./0145:9[ax".map(|byte| (at, byte)));
        let changed = |(at, byte): (usize, u8)| {
            format!("{}{}{}{form}{form}", &form[..at], char::from(byte), &form[at + 1..])
        };
        let text = form.repeat(70) + &changes.map(changed).collect::<String>();
        let (reading, taken) = read(&text, 4096, 1, false);
        let expected = read(&text, UNCUT, 1, false).0;
        assert_eq!(
            reading.records.iter().zip(&expected.records).find(|(record, expected)| record != expected),
            None
        );
        assert_eq!((reading.records.len(), reading.notes), (expected.records.len(), expected.notes));
        assert!(taken > form.len(), "{form}: {taken}");
    }
}

#[test]
fn a_label_that_names_a_variant_or_holds_a_board_is_not_passed_over() {
    let row = |label: &str| format!("{:.<81},{label}\n", "123456789");
    for label in ["Killer", "Sudoku X", "11..............", &format!("{:0<81}", "55")] {
        let text =
            format!("puzzle,set\n{}{}{}", row("easy one").repeat(200), row(label), row("hard").repeat(9));
        let (reading, taken) = read(&text, 4096, 1, false);
        let expected = read(&text, UNCUT, 1, false).0;
        assert!(
            expected.notes.len() + expected.records[200].unchecked().len() == 1 && taken > 100,
            "{label}"
        );
        assert_eq!(reading, expected);
    }
}
