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
        let form = random.choice(["CELL=DIGIT", "CELL: DIGIT", "CELL:DIGIT", "- **CELL** = DIGIT"]).unwrap();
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
