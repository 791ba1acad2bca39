use sudoku_check::Tokens;

use crate::streams::{from_file, gzip};
use crate::{PAIR, PUZZLE, Reading, SOLUTION};

fn npy(descr: &str, is_fortran: bool, shape: &str, values: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()]
        .concat()
        .into_iter()
        .chain(values)
        .collect()
}

/// The cells of the puzzle and then of its solution.
fn cells() -> impl Iterator<Item = u8> + Clone {
    PUZZLE.bytes().chain(SOLUTION.bytes()).map(|cell| cell.saturating_sub(b'0'))
}

#[test]
fn every_type_order_and_shape_is_read() {
    let halves = [0_u16, 0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700, 0x4800, 0x4880];
    type Write<'a> = &'a dyn Fn(u8) -> Vec<u8>;
    let types: [(&str, Write<'_>); 8] = [
        ("|u1", &|cell| vec![cell]),
        ("|i1", &|cell| vec![if cell == 0 { 255 } else { cell }]),
        (">i2", &|cell| i16::from(cell).to_be_bytes().into()),
        ("<i8", &|cell| i64::from(cell).to_le_bytes().into()),
        ("<f2", &|cell| halves[usize::from(cell)].to_le_bytes().into()),
        (">f4", &|cell| f32::from(cell).to_be_bytes().into()),
        ("<f8", &|cell| if cell == 0 { f64::NAN } else { cell.into() }.to_le_bytes().into()),
        ("<U1", &|cell| vec![b'0' + cell, 0, 0, 0]),
    ];
    let all: Vec<u8> = cells().collect();
    for (descr, write) in types {
        for shape in ["2, 81", "2, 9, 9", "2, 1, 9, 9"] {
            Reading::of(npy(descr, false, shape, cells().flat_map(write))).has(&["PUZZLE", "SOLUTION"]);
        }
        Reading::of(npy(descr, false, "9, 9", cells().take(81).flat_map(write))).is(&["PUZZLE"]);
        Reading::of(npy(descr, false, "1, 2, 81", cells().flat_map(write))).is(&[PAIR]);
        Reading::of(npy(descr, false, "2, 2, 81", cells().chain(cells()).flat_map(write))).is(&[PAIR, PAIR]);
        let fortran = npy(
            descr,
            true,
            "2, 9, 9",
            (0..162).flat_map(|at| write(all[at % 2 * 81 + at / 2 % 9 * 9 + at / 18])),
        );
        from_file("fortran.npy", &fortran).has(&["PUZZLE", "SOLUTION"]);
        Reading::of(gzip(&fortran)).has(&["PUZZLE", "SOLUTION"]);
    }
    let many = npy("|u1", false, "8000, 81", cells().cycle().take(8000 * 81));
    from_file("many.npy", &many).has(&["PUZZLE", "SOLUTION"].repeat(4000)).stops("checked alone");
}

#[test]
fn other_tokens_must_be_named() {
    let hrm = npy("|u1", false, "2, 81", cells().map(|cell| cell + 1));
    Reading::of(&hrm).fails("--tokens hrm");
    Reading::with(&hrm, |options| options.tokens = Some(Tokens::Hrm)).has(&["PUZZLE", "SOLUTION"]);
    let zero_based = npy("|i1", false, "2, 81", cells().map(|cell| cell.wrapping_sub(1)));
    Reading::of(&zero_based).fails("--tokens zero-based");
    Reading::with(&zero_based, |options| options.tokens = Some(Tokens::ZeroBased))
        .has(&["PUZZLE", "SOLUTION"]);
    Reading::of(npy("|u1", false, "2, 81", cells().map(|cell| cell + 2))).fails("subtract 2");
}

#[test]
fn a_bad_value_or_a_lying_header_is_reported() {
    let wide = [257].into_iter().chain(cells().skip(1).map(u16::from)).flat_map(u16::to_le_bytes);
    let why = "!257 at r1c1 is not a digit or the blank of this 9x9 board";
    Reading::of(npy("<u2", false, "2, 81", wide)).is(&[why, "SOLUTION"]);
    for is_fortran in [false, true] {
        Reading::of(npy("|u1", is_fortran, "18446744073709551615, 81", cells())).fails("and it holds 2");
    }
    Reading::of(npy("|u1", false, "81,", cells())).fails("more data follows");
    Reading::of(npy("|u1", false, "162,", cells())).fails("shape (162) holds no boards");
    Reading::of(npy("|u1", false, "0, 81", [])).fails("no board");
    Reading::of(npy("|O", false, "2,", [])).fails("pickled");
    Reading::of(&npy("|u1", false, "2, 81", cells())[..30]).fails("cut short");
}

#[test]
fn nan_is_no_blank_beside_another_or_alone() {
    let one = cells().take(81).enumerate().map(|(at, cell)| if at == 0 { f32::NAN } else { cell.into() });
    let bytes = npy("<f4", false, "2, 81", one.chain([f32::NAN; 81]).flat_map(f32::to_le_bytes));
    Reading::of(bytes)
        .is(&["!a value is NaN, which is a blank only on a board with digits and no other blank"; 2]);
}

#[test]
fn a_zero_based_solution_with_a_zero_too_many_does_not_pass_for_digits() {
    let values = cells().skip(81).enumerate().map(|(at, digit)| if at == 0 { 0 } else { digit - 1 });
    Reading::of(npy("|u1", false, "81,", values)).fails("--tokens zero-based");
    assert!(Reading::of("1 2 3 0\n3 0 1 2\n2 1 0 3\n0 3 2 0").is(&["123.3.1221.3.32."]).warnings.is_empty());
}
