//! The links of Sudoku Maker and SudokuPad.

use sudoku_check::Board;

use super::{assert_says, board, own};
use crate::variants::{Outcome, in_text};

const BOXES: &str = "{type:0}, {type:1, regions:[0,0,1,1,0,0,1,1,2,2,3,3,2,2,3,3]}";
const SOLUTION: &str = "1234341221434321";

/// A text in lz-string, with every character as a new one.
fn packed(text: &str) -> String {
    let width = |place: usize| (2 + 2 * place).max(3).ilog2() + 1;
    let codes = text.bytes().enumerate().flat_map(|(place, byte)| [(0, width(place)), (u32::from(byte), 8)]);
    let codes = codes.chain([(2, width(text.len())), (0, 6)]);
    let bits = Vec::from_iter(codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)));
    let alphabet = Vec::from_iter(('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '-']));
    bits.chunks_exact(6).map(|six| alphabet[six.iter().fold(0, |n, bit| 2 * n + bit) as usize]).collect()
}

fn maker_data(keys: &str, constraints: &str) -> String {
    packed(&format!(
        r#"{{"formatVersion":"1.5.0", puzzle:{{{keys} size:4, cells:[], constraints:[{constraints}]}}}}"#
    ))
}

fn maker(keys: &str, constraints: &str) -> Option<Outcome> {
    in_text(&format!("https://sudokumaker.app/?puzzle={}", maker_data(keys, constraints)))
}

fn with_boxes(constraints: &str) -> Option<Outcome> {
    maker("", &format!("{BOXES}, {constraints}"))
}

#[test]
fn each_constraint_of_sudoku_maker_gives_its_rules() {
    let table = "
        {type:10}, {type:11}, {type:12}, {type:13, disabled:true}, {type:4000, cells:[1]} | negative-diagonal, positive-diagonal, anti-king
        {type:13}, {type:14}, {type:15} | anti-knight, disjoint-groups, non-consecutive
        {type:16, groups:[6,24]} | {rule:global-groups, tuples:[[1,2],[3,4]]}
        {type:100, cells:[1]}, {type:101, cells:[4]} | {rule:even, cells:[r1c2]}, {rule:odd, cells:[r2c1]}
        {type:102, cells:[0,1]}, {type:103, cells:[15]} | {rule:maximum, cells:[r1c1,r1c2]}, {rule:minimum, cells:[r4c4]}
        {type:200, clues:[{edge:9, value:2}], negative:[2]} | {rule:difference, cells:[r2c1,r2c2], value:2}, {rule:non-difference, groups:[[r2c1,r2c2]], value:2}
        {type:201, clues:[{edge:13, value:2}], negative:[3], overrideNegativeDifferences:true}, {type:15} | {rule:ratio, cells:[r2c2,r3c2], value:2}, {rule:non-consecutive, groups:[[r2c2,r3c2]]}, {rule:non-ratio, groups:[[r2c2,r3c2]], value:3}
        {type:201, clues:[{edge:1, value:2}]}, {type:15} | {rule:ratio, cells:[r1c1,r1c2], value:2}, non-consecutive
        {type:202, clues:[], negative:[10,5]} | non-xv
        {type:202, clues:[{edge:4, value:5}], negative:[5]} | {rule:xv, cells:[r1c1,r2c1], value:5}, {rule:non-sum, groups:[[r1c1,r2c1]], value:5}
        {type:300, thermometers:[[0,1]]}, {type:300, slow:true, thermometers:[[2,3]]} | {rule:thermo, cells:[r1c1,r1c2]}, {rule:slow-thermo, cells:[r1c3,r1c4]}
        {type:301, cages:[{cells:[0,1], value:3}, {cells:[2], value:0}]} | {rule:killer, cells:[r1c1,r1c2], value:3}, {rule:killer, cells:[r1c3]}
        {type:302, groups:[[0,6]]}, {type:305, cells:[0,6]} | {rule:clone, groups:[[r1c1],[r2c3]]}, {rule:extra-region, cells:[r1c1,r2c3]}
        {type:303, clues:[{corner:7, digits:[1]}]} | {rule:quadruple, cells:[r1c2,r1c3,r2c2,r2c3], values:[1]}
        {type:304, cages:[{cells:[0], value:'14'}]} | {rule:look-and-say, cells:[r1c1], tuples:[[1,4]]}
        {type:400, lines:[[0,1]]}, {type:401, minDifference:2, lines:[[0,1,0]]} | {rule:renban, cells:[r1c1,r1c2]}, {rule:whisper, cells:[r1c1,r1c2,r1c1], value:2}
        {type:402, lines:[[0,6]]}, {type:403, lines:[[0,1]]} | {rule:palindrome, cells:[r1c1,r2c3]}, {rule:between-line, cells:[r1c1,r1c2]}
        {type:404, lines:[[1,2,5]]}, {type:404, singleRegionTotals:true, lines:[[1,2,5]]} | {rule:region-sum-line, cells:[r1c2,r1c3,r2c2]}, {rule:equal-sums, groups:[[r1c2,r2c2],[r1c3]]}
        {type:405, lines:[[0,1]]}, {type:406, groups:[10,20], lines:[[0,1]]} | {rule:sequence-line, cells:[r1c1,r1c2]}, {rule:group-line, cells:[r1c1,r1c2], tuples:[[1,3],[2,4]]}
        {type:407, lines:[[0,1]]}, {type:409, lines:[[0,1,2]]} | {rule:lockout-line, cells:[r1c1,r1c2]}, {rule:double-arrow, cells:[r1c1,r1c2,r1c3]}
        {type:408, bulbsWithArrows:[{bulbCells:[0], arrows:[[0,5,10]]}]} | {rule:arrow, cells:[r1c1], groups:[[r2c2,r3c3]]}
        {type:500, clues:[{outerCell:3, diagonal:1, value:4}, {outerCell:3, diagonal:-1, value:2}]} | {rule:little-killer, cells:[r1c2,r2c1], value:4}, {rule:little-killer, cells:[r1c4], value:2}
        {type:501, clues:[{outerCell:6, value:0}]} | {rule:sandwich, cells:[r1c1,r1c2,r1c3,r1c4], value:0}
        {type:502, clues:[{outerCell:11, value:5}]} | {rule:x-sum, cells:[r1c4,r1c3,r1c2,r1c1], value:5}
        {type:503, clues:[{outerCell:1, value:2}]} | {rule:skyscraper, cells:[r1c1,r2c1,r3c1,r4c1], value:2}
        {type:504, clues:[{outerCell:31, value:2}]} | {rule:numbered-room, cells:[r4c1,r3c1,r2c1,r1c1], value:2}
        {type:600, cells:[0]}, {type:601, cells:[0]} | {rule:row-indexer, cells:[r1c1]}, {rule:column-indexer, cells:[r1c1]}";
    for (constraints, rules) in table.trim().lines().filter_map(|row| row.trim().split_once(" | ")) {
        assert_eq!(board(with_boxes(constraints)).rules(), own(&format!("[{rules}]")), "{constraints}");
    }
    assert_eq!(board(maker("", "{type:0}")).rules(), own("[no-boxes]"));
}

#[test]
fn the_digits_that_sudoku_maker_does_not_give_are_a_solution_or_a_game() {
    let read = |digits: &str| {
        let cells =
            digits.chars().enumerate().map(|(at, digit)| format!("{{value:{digit}, given:{}}}", at == 0));
        maker(&format!("cells:[{}],", Vec::from_iter(cells).join(",")), BOXES).unwrap().unwrap()
    };
    let (solved, begun) = (read(SOLUTION), read("12"));
    assert_eq!(
        (solved.board.to_string(), solved.answer),
        ("1...............".into(), Some(Ok(SOLUTION.parse().unwrap())))
    );
    assert_eq!((begun.answer, begun.state), (None, "12..............".parse::<Board>().ok()));
}

#[test]
fn what_has_no_sure_meaning_in_sudoku_maker_is_unchecked_or_refused() {
    for (constraints, start) in [
        (
            "{type:1000, definition:{name:Liars}}",
            r#"unchecked: ["the script of Sudoku Maker's constraint \"Liars\""]"#,
        ),
        ("{type:2002, symbols:[[1,1]]}, {type:2000, lines:[]}", r#"unchecked: ["a drawn symbol"]"#),
        ("{type:13, solverIgnored:true}", r#"unchecked: ["Sudoku Maker's constraint of type 13, which"#),
        ("{type:13, toroidal:true}", r#"unchecked: ["the setting \"toroidal\""#),
        ("{type:501, clues:[{outerCell:6}]}", r#"unchecked: ["a clue of"#),
        ("{type:404, lines:[[1,2,6,5,1]]}", r#"unchecked: ["a clue of"#),
        ("{type:406, groups:[6,12], lines:[[0,1]]}", r#"unchecked: ["a clue of"#),
        ("{type:15}, {type:200, clues:[{edge:1, value:1}]}", r#"unchecked: ["whether a white dot lifts"#),
        ("{type:777}", "refused: Sudoku Maker's constraint of type 777 is not one that can be checked"),
        ("{type:2003, areas:[1]}", "refused: a grid in which digits may repeat"),
        (
            "{type:200, clues:[{edge:0, value:1}]}",
            "malformed: in Sudoku Maker's constraint of type 200, edge 0 is not",
        ),
    ] {
        assert_says(with_boxes(constraints), start);
    }
    assert_says(maker("comment:'Red cells lie.',", BOXES), r#"unchecked: ["Red cells lie."]"#);
    assert_eq!(
        board(maker("minDigit:0, maxDigit:3,", BOXES)).grid(),
        sudoku_check::Grid::new(4, 4, 0..=3).unwrap()
    );
    assert_says(maker("minDigit:0, maxDigit:2,", BOXES), "refused: a 4x4 grid with the digits 0 to 2");
    assert_says(
        maker("type:custom, width:4, height:4, maxDigit:4,", BOXES),
        "refused: a grid in which digits may repeat",
    );
    assert_says(
        maker("cells:[{value:1, given:true}],", "{type:0, disabled:true}"),
        r#"unchecked: ["givens that"#,
    );
}

const REGIONS: &str = "re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]";

fn pad_data(keys: &str) -> String {
    packed(&format!("{{ce:[[{{v:1}},,,],[,,,],[,,,],[,,,{{given:t,v:1}}]],{keys}}}"))
}

fn pad(keys: &str) -> Option<Outcome> {
    in_text(&format!("https://sudokupad.app/scl{}", pad_data(&format!("{REGIONS},{keys}"))))
}

#[test]
fn sudokupad_gives_givens_regions_and_a_solution() {
    for keys in [
        format!("metadata:{{solution:{SOLUTION},antiking:f,rules:'Normal rules apply.'}}"),
        format!(r"ca:[{{v:'title: Al\'s #1, [,]'}},{{v:'solution: {SOLUTION}'}},{{v:0}}]"),
    ] {
        assert_eq!(board(pad(&keys)), "1..............1".parse().unwrap());
        assert_eq!(pad(&keys).unwrap().unwrap().answer, Some(Ok(SOLUTION.parse().unwrap())));
    }
    let plain = format!(r#"{{"cells":[[{{"value":"2"}},{{}},{{}},{{}}]{}]}}"#, ",[{},{},{},{}]".repeat(3));
    let latin = board(in_text(&format!("sudokupad.app/ctc{}", packed(&plain))));
    assert_eq!((latin.to_string().as_str(), latin.rules()), ("2...............", &own("[no-boxes]")[..]));
}

#[test]
fn the_rest_of_a_sudokupad_puzzle_is_unchecked_or_refused() {
    assert_says(
        pad(
            "l:[{c:#0,wp:[[0,0],[1,1]]}],ca:[{ce:[[0,0]],v:3},{v:'rules: Red cells lie.'}],metadata:{antiknight:t,bgimage:'x'}",
        ),
        r#"unchecked: ["a drawn line", "a drawn cage", "Red cells lie.", "antiknight", "the puzzle's \"bgimage\""]"#,
    );
    assert_says(pad("metadata:{solution:'1??4341221434321'}"), r#"unchecked: ["a stored solution that"#);
    assert_says(pad("metadata:{solution:'1934341221434321'}"), "refused: this puzzle has a 9");
    assert_says(pad("metadata:{norowcol:t}"), "refused: a grid in which digits may repeat");
    assert_says(
        in_text(&format!("scl{}", pad_data("re:[[[1,1],[1,2]]]"))),
        "refused: this 4x4 grid has a margin",
    );
}

#[test]
fn link_data_is_read_on_any_host_and_a_link_without_any_says_what_to_do() {
    let (of_maker, of_pad) = (maker_data("", &format!("{BOXES}, {{type:13}}")), pad_data(REGIONS));
    for link in [format!("http://localhost:8080/app?x=1&puzzle={of_maker}"), of_maker.replace('+', "%2B")] {
        assert_eq!(board(in_text(&link)).rules(), own("[anti-knight]"));
    }
    for start in ["https://example.org/play/scl", "example.org/?puzzleid=ctc", "scl"] {
        assert_eq!(board(in_text(&format!("{start}{of_pad}"))).to_string(), "1..............1");
    }
    assert_eq!(board(in_text("example.org/?q=.Shape%7E4x4.AntiKnight")).rules(), own("[anti-knight]"));
    assert_says(
        in_text(&format!("sudokumaker.app/?puzzle={}", &of_maker[..60])),
        "malformed: the link is cut short",
    );
    for link in ["https://t.co/abc", "www.tinyurl.com/abc", "https://is.gd/abc"] {
        assert_says(
            in_text(link),
            "short: this short link does not hold its puzzle, and nothing is fetched; open it",
        );
    }
    assert_says(
        in_text("https://sudokustudio.github.io/SudokuStudio/?b=abc"),
        "refused: this link is in Sudoku Studio's",
    );
}
