//! What the givens of a 9x9 board show at a glance, with few branches and no division. Units count from 0 to 26: the
//! rows, then the columns, then the boxes.

use std::array::from_fn;

use crate::{Cell, DeadEnd, Digit, Unit, UnitKind};

/// The indexes of each unit's cells, row by row.
static CELLS: [[u8; 9]; 27] = {
    let (mut table, mut index) = ([[0; 9]; 27], 0);
    while index < 81 {
        let (row, column) = (index / 9, index % 9);
        table[row][column] = index as u8;
        table[9 + column][row] = index as u8;
        table[18 + row / 3 * 3 + column / 3][row % 3 * 3 + column % 3] = index as u8;
        index += 1;
    }
    table
};

/// Shows `visit` each digit that a unit holds more than once, with its cells there.
#[inline]
pub(crate) fn visit_conflicts(values: &[u8; 81], mut visit: impl FnMut(Unit, Digit, &[Cell])) {
    // The bits of the counts that are set from 2 on.
    const MANY: u64 = 0xEE_EEEE_EEE0;
    let counts = count_digits(values);
    let counts = counts.as_flattened();
    let mut faulty = counts.iter().rfold(0u32, |units, &digits| units << 1 | u32::from(digits & MANY != 0));
    let mut cells = [Cell::new(0, 0); 9];
    while faulty != 0 {
        let index = faulty.trailing_zeros() as usize;
        faulty &= faulty - 1;
        let unit = unit(index);
        let mut digits = counts[index] & MANY;
        while let Some(digit) = Digit::new(digits.trailing_zeros() as u8 / 4 % 16) {
            digits &= !(15 << (4 * digit.get()));
            let holds = |&cell: &u8| u32::from(values[usize::from(cell)] == digit.get());
            let (mut places, mut count) =
                (CELLS[index].iter().rfold(0, |places, cell| places << 1 | holds(cell)), 0);
            while let Some(&cell) = CELLS[index].get(places.trailing_zeros() as usize) {
                cells[count] = Cell::new(usize::from(cell / 9), usize::from(cell % 9));
                (places, count) = (places & (places - 1), count + 1);
            }
            visit(unit, digit, &cells[..count]);
        }
    }
}

/// For each unit, how often it holds each digit, in the four bits from `4 * digit` on.
fn count_digits(values: &[u8; 81]) -> [[u64; 9]; 3] {
    static ONE_OF: [u64; 256] = {
        let (mut table, mut digit) = ([0; 256], 1);
        while digit <= 9 {
            table[digit] = 1 << (4 * digit);
            digit += 1;
        }
        table
    };
    let [mut rows, mut columns, mut boxes] = [[0; 9]; 3];
    for band in 0..3 {
        for stack in 0..3 {
            let cells: [[u64; 3]; 3] = from_fn(|row| {
                from_fn(|column| ONE_OF[usize::from(values[27 * band + 9 * row + 3 * stack + column])])
            });
            for line in 0..3 {
                let across = cells[line][0] + cells[line][1] + cells[line][2];
                rows[3 * band + line] += across;
                columns[3 * stack + line] += cells[0][line] + cells[1][line] + cells[2][line];
                boxes[3 * band + stack] += across;
            }
        }
    }
    [rows, columns, boxes]
}

/// A word holds the same cell of the three bands, each in a field of this many bits, with a bit for each digit.
const FIELD: usize = 21;
const EACH_BAND: u64 = 1 | 1 << FIELD | 1 << (2 * FIELD);
const ALL: u64 = 0o777;

/// The first cell that the givens leave with no digit, or else the first unit with no place for one.
pub(crate) fn dead_end(values: &[u8; 81]) -> Option<DeadEnd> {
    // By band, the digit of a given. A blank has all nine, above their usual place.
    static DIGITS: [[u64; 256]; 3] = {
        let (mut table, mut entry) = ([[0; 256]; 3], 0);
        while entry < 30 {
            let (band, value) = (entry / 10, entry % 10);
            table[band][value] = if value == 0 { ALL << 9 } else { 1 << (value - 1) } << (FIELD * band);
            entry += 1;
        }
        table
    };
    let mut cells = [0; 27];
    for (index, cell) in cells.iter_mut().enumerate() {
        *cell = (0..3).fold(0, |word, band| word | DIGITS[band][usize::from(values[27 * band + index])]);
    }
    let (rows, columns, boxes) = unions(&cells);
    let mut filled = u64::MAX;
    for row in 0..3 {
        for column in 0..9 {
            let (cell, seen) =
                (&mut cells[9 * row + column], rows[row] | columns[column] | boxes[column / 3]);
            *cell = (*cell | *cell >> 9 & !seen) & (ALL * EACH_BAND);
            // Any digit carries into the tenth bit.
            filled &= *cell + ALL * EACH_BAND;
        }
    }
    let field = |word: u64, band: usize| word >> (FIELD * band) & ALL;
    if let Some(band) = (0..3).find(|&band| field(filled >> 9, band) & 1 == 0) {
        let index = cells.iter().position(|&cell| field(cell, band) == 0)?;
        return Some(DeadEnd::NoDigit { cell: Cell::new(3 * band + index / 9, index % 9) });
    }
    let (rows, columns, boxes) = unions(&cells);
    if rows.iter().chain(&columns).chain(&boxes).fold(u64::MAX, |all, unit| all & unit) == ALL * EACH_BAND {
        return None;
    }
    let by_band = |units: &[u64; 3]| from_fn(|index| field(units[index % 3], index / 3));
    let offered: [[u64; 9]; 3] = [by_band(&rows), columns.map(|column| field(column, 0)), by_band(&boxes)];
    let (index, digits) = offered.as_flattened().iter().enumerate().find(|&(_, &digits)| digits != ALL)?;
    Some(DeadEnd::NoPlace { unit: unit(index), digit: Digit::new(digits.trailing_ones() as u8 + 1)? })
}

/// The digits of the three rows of each band, of the nine columns, which every field has, and of each band's boxes.
#[inline(always)]
fn unions(cells: &[u64; 27]) -> ([u64; 3], [u64; 9], [u64; 3]) {
    let (mut rows, mut columns, mut boxes) = ([0; 3], [0; 9], [0; 3]);
    for column in 0..9 {
        let part = (cells[column] | cells[9 + column] | cells[18 + column]) & (ALL * EACH_BAND);
        columns[column] = ((part | part >> FIELD | part >> (2 * FIELD)) & ALL) * EACH_BAND;
        boxes[column / 3] |= part;
        (0..3).for_each(|row| rows[row] |= cells[9 * row + column]);
    }
    (rows, columns, boxes)
}

#[inline]
fn unit(index: usize) -> Unit {
    Unit::new([UnitKind::Row, UnitKind::Column, UnitKind::Box][index / 9], index % 9)
}
