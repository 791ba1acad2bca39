//! The rules check without vectors: for shapes other than 9x9, and for CPUs with no kernel.

use super::{BLANK, CHANGED_GIVEN, CONFLICT, Faults, ILLEGAL, Job};
use crate::Shape;

pub(super) fn faults(job: &Job<'_>) -> Vec<Faults> {
    let shape = job.puzzles.unwrap_or(job.boards).shape();
    let (mut values, mut givens) = (vec![0; shape.cell_count()], vec![0; shape.cell_count()]);
    let faults_of = |index| {
        if !job.boards.decode(index, &mut values)
            || job.puzzles.is_some_and(|puzzles| !puzzles.decode(index, &mut givens))
        {
            return ILLEGAL;
        }
        let changed = job.puzzles.is_some()
            && any(givens.iter().zip(&values).map(|(&given, &value)| given != 0 && given != value));
        let blank = any(values.iter().map(|&value| value == 0));
        (u8::from(has_conflict(shape, &values)) * CONFLICT)
            | (u8::from(blank) * BLANK)
            | (u8::from(changed) * CHANGED_GIVEN)
    };
    (0..job.len).map(faults_of).collect()
}

/// `Iterator::any` without the early exit, which would keep the loop from being vectorised.
fn any(items: impl Iterator<Item = bool>) -> bool {
    items.fold(false, |any, item| any | item)
}

pub(super) fn has_conflict(shape: Shape, values: &[u8]) -> bool {
    match values.try_into() {
        Ok(classic) => classic_has_conflict(classic),
        Err(_) => any_shape_has_conflict(shape, values),
    }
}

/// Gives each digit a 4-bit counter in one word, so that a unit is a sum of nine words, and a repeat is a
/// counter above 1. Rows and boxes share the sums of their triples.
fn classic_has_conflict(values: &[u8; 81]) -> bool {
    const ONE_OF: [u64; 256] = {
        let (mut table, mut digit) = ([0; 256], 1);
        while digit <= 9 {
            table[digit] = 1 << (4 * digit);
            digit += 1;
        }
        table
    };
    const ABOVE_ONE: u64 = 0xEEEE_EEEE_EEEE_EEEE;
    let mut columns = [0; 9];
    let mut all_units = 0;
    for band in values.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut row_sum = 0;
            for (stack, box_sum) in boxes.iter_mut().enumerate() {
                let mut triple = 0;
                for column in stack * 3..stack * 3 + 3 {
                    let one = ONE_OF[usize::from(row[column])];
                    columns[column] += one;
                    triple += one;
                }
                *box_sum += triple;
                row_sum += triple;
            }
            all_units |= row_sum;
        }
        all_units |= boxes[0] | boxes[1] | boxes[2];
    }
    columns.iter().fold(all_units, |all, column| all | column) & ABOVE_ONE != 0
}

fn any_shape_has_conflict(shape: Shape, values: &[u8]) -> bool {
    let mut columns = [0u32; Shape::MAX_SIDE];
    let mut repeats = 0;
    let mut values = values.iter();
    for _band in 0..shape.box_width() {
        let mut boxes = [0u32; Shape::MAX_SIDE / 2];
        for _row in 0..shape.box_height() {
            let mut in_row = 0;
            let mut columns = columns.iter_mut();
            for in_box in &mut boxes[..shape.box_height()] {
                for (in_column, value) in columns.by_ref().take(shape.box_width()).zip(&mut values) {
                    let bit = 1 << value;
                    repeats |= bit & (in_row | *in_column | *in_box);
                    in_row |= bit;
                    *in_column |= bit;
                    *in_box |= bit;
                }
            }
        }
    }
    // Bit 0 stands for the blanks.
    repeats > 1
}
