//! What to guess next.
//!
//! A quick rule serves every real puzzle. But a sparse board can hide a small contradiction, such as three digits
//! for two cells, which that rule finds again for every way to fill the rest of the board. So after a long run of
//! failures the guesses go to where the failures are, and the search restarts at growing intervals to put those
//! guesses first. This is the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais.

use super::bands::Bands;

/// The failures since the last solution after which the quick rule is given up.
pub(super) const PATIENCE: u64 = 1000;

#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) cell: usize,
    pub(super) digit: usize,
}

/// The row, column and box of a cell, numbered from 0 to 26.
const fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// The cells of each unit, a bit each.
static UNITS: [u128; 27] = {
    let (mut table, mut entry) = ([0; 27], 0);
    while entry < 3 * 81 {
        table[units(entry / 3)[entry % 3]] |= 1 << (entry / 3);
        entry += 1;
    }
    table
};

/// What has been learnt since the last solution.
pub(super) struct Chooser {
    patience: u64,
    failures: u64,
    /// How far past `patience` the next restart is.
    next_restart: u64,
    blame: Option<Box<Blame>>,
}

/// How many failed guesses touched each choice that a solution must make.
struct Blame {
    /// Which digit goes in a cell.
    cells: [u64; 81],
    /// Where a digit goes in a unit.
    places: [[u64; 27]; 9],
}

impl Chooser {
    pub(super) fn new(patience: u64) -> Self {
        Self { patience, failures: 0, next_restart: 0, blame: None }
    }

    /// Notes a solution, which shows that the search is not trapped.
    pub(super) fn succeeded(&mut self) {
        *self = Self::new(self.patience);
    }

    /// The next guess, or `None` if the board is solved.
    pub(super) fn choose(&self, bands: &Bands) -> Option<Guess> {
        self.blame.as_ref().map_or_else(|| most_connected(bands), |blame| blame.most_troubled(bands))
    }

    /// Notes that a guess, or its opposite, led straight to a contradiction. Returns whether to restart.
    pub(super) fn failed(&mut self, guess: Guess) -> bool {
        self.failures += 1;
        let Some(overdue) = self.failures.checked_sub(self.patience) else { return false };
        let blame =
            self.blame.get_or_insert_with(|| Box::new(Blame { cells: [0; 81], places: [[0; 27]; 9] }));
        blame.cells[guess.cell] += 1;
        for unit in units(guess.cell) {
            blame.places[guess.digit][unit] += 1;
        }
        let restart = overdue == self.next_restart;
        if restart {
            self.next_restart += self.next_restart / 4 + 32;
        }
        restart
    }
}

impl Blame {
    /// The first option of the choice with the most blame for its size.
    fn most_troubled(&self, bands: &Bands) -> Option<Guess> {
        let mut best = (0, None);
        let mut consider = |blame: u64, options: u32, guess| {
            let score = (blame + 1) << (2 * (9 - options));
            if options > 1 && score > best.0 {
                best = (score, Some(guess));
            }
        };
        for (digit, blames) in self.places.iter().enumerate() {
            let places = bands.places(digit);
            for (&blame, unit) in blames.iter().zip(&UNITS) {
                let cells = places & unit;
                consider(blame, cells.count_ones(), Guess { cell: cells.trailing_zeros() as usize, digit });
            }
        }
        for (cell, &blame) in self.cells.iter().enumerate() {
            let digits = bands.candidates(cell);
            consider(blame, digits.count_ones(), Guess { cell, digit: digits.trailing_zeros() as usize });
        }
        best.1
    }
}

/// The lowest digit of the cell with the fewest candidates and, of those, the most open peers.
fn most_connected(bands: &Bands) -> Option<Guess> {
    let cells = bands.fewest_candidates();
    let mut best = None;
    for (band, mut cells) in cells.into_iter().enumerate() {
        while cells != 0 {
            let position = cells.trailing_zeros();
            cells &= cells - 1;
            best = best.max(Some(bands.open_peers(band, position) << 7 | (27 * band as u32 + position)));
        }
    }
    let cell = (best? & 127) as usize;
    Some(Guess { cell, digit: bands.candidates(cell).trailing_zeros() as usize })
}
