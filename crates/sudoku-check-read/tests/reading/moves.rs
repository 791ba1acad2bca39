//! Replies that have moves and no board.

use sudoku_check::{Board, Cell, Digit, Shape};

use crate::{PUZZLE, Reading, SOLUTION};

fn reading(puzzle: &str, reply: &str) -> Reading {
    Reading::of(format!(r#"{{"puzzle": "{puzzle}", "response": {reply:?}}}"#))
}

#[test]
fn any_number_of_moves_is_read_in_any_spelling() {
    let mut random = fastrand::Rng::with_seed(19);
    for side in [4, 6, 9, 16].into_iter().cycle().take(1200) {
        let mut puzzle = Board::empty(Shape::for_side(side).unwrap());
        let mut cells = Vec::from_iter(puzzle.shape().cells());
        random.shuffle(&mut cells);
        // The last digit says which symbols a large board has.
        (1..=side).for_each(|digit| puzzle.set(cells.pop().unwrap(), Digit::new(digit as u8)).unwrap());
        cells.truncate(random.usize(1..=cells.len().min(60)));
        let moves: Vec<(Cell, Digit)> =
            cells.into_iter().map(|cell| (cell, Digit::new(random.u8(1..=side as u8)).unwrap())).collect();
        let form = random
            .choice([
                "CELL=DIGIT",
                "CELL: DIGIT",
                "CELL:DIGIT",
                "CELL -> DIGIT",
                "CELL:\t[DIGIT]",
                "- **CELL** = DIGIT",
            ])
            .unwrap();
        let spell = |(cell, digit): &(Cell, Digit)| {
            form.replace("CELL", &cell.to_string()).replace("DIGIT", &digit.get().to_string())
        };
        let list =
            Vec::from_iter(moves.iter().map(spell)).join(random.choice(["\n", " ", ",", ", ", ";"]).unwrap());
        let list = if random.bool() { list.to_uppercase() } else { list };
        let frame =
            random.choice(["#", "My moves:\n#\nDone.", "r1c1=1? <answer>#</answer>", "\\boxed{#}"]).unwrap();
        let reply = frame.replace('#', &list);
        let record = &reading(&puzzle.to_string(), &reply).records[0];
        assert_eq!(record.moves(), Some(&moves[..]), "{side}: {reply}: {:?}", record.answer());
    }
}

#[test]
fn working_is_no_list_of_moves() {
    let damaged = format!("r1c3=4, so:\n{}", &SOLUTION[1..]);
    for reply in
        ["<think>r1c3=4</think>No.", "r1c3=4 <answer>I give up</answer>", "r1c3 + r1c4 = 9", &damaged]
    {
        assert!(reading(PUZZLE, reply).records[0].answer().unwrap().is_err(), "{reply}");
    }
    assert_eq!(
        reading(PUZZLE, &format!("{SOLUTION}\nSo r1c3=4.")).is(&["PUZZLE SOLUTION"]).records[0].moves(),
        None
    );
}

#[test]
fn a_hedge_is_no_answer() {
    let hedges = ["4 or 2", "4/2", "4,2", "4, 2", "4.5", "4-2", "**4** or **2**", "1234"];
    let replies = hedges.map(|hedge| format!("r1c4=6, r1c3: {hedge}"));
    let rivals = "<answer>r1c3: 2</answer> or <answer>r1c3: 4, r1c4: 6</answer>";
    for reply in replies.iter().map(String::as_str).chain([rivals]) {
        assert!(reading(PUZZLE, reply).records[0].answer().unwrap().is_err(), "{reply}");
    }
}

#[test]
fn only_the_moves_that_a_reply_stands_by_count_and_each_once() {
    for (reply, expected) in [
        ("r1c4 - r1c3 = 2 and r1c1 * r1c3 = 5, so not r1c3 = 1 but r1c3 = 4", "r1c3=4"),
        ("Suppose r1c3=1 or 2. That clashes. Final answer:\n- r1c3: 4\n- r1c4: 6", "r1c3=4 r1c4=6"),
        ("Try r1c3=1. No: \\boxed{r1c3=4} and \\boxed{r1c4=6}", "r1c3=4 r1c4=6"),
        ("<answer>r1c3: 2</answer> Sorry. <answer>r1c3: 4</answer>", "r1c3=4"),
        ("r1c3=4 r1c3=1 r1c3=1 r1c3=4 r1c1=2 r1c1=2", "r1c3=4 r1c3=1 r1c1=2"),
    ] {
        let reading = reading(PUZZLE, reply);
        let moves = reading.records[0].moves().unwrap().iter().map(|(cell, digit)| format!("{cell}={digit}"));
        assert_eq!(Vec::from_iter(moves).join(" "), expected, "{reply}");
    }
}
