//! From cells to a board. Every format ends here, so all agree on symbols, blanks and messages.

mod encoding;
pub(crate) mod plain;
pub(crate) mod sheet;
mod symbols;
#[cfg(test)]
mod tests;
mod token;

use sudoku_check::{Board, Cell, Digit, Shape, Tokens};

pub(crate) use encoding::{Doubt, doubt_of_all};
pub(crate) use symbols::Symbols;
pub(crate) use token::{Token, is_blank_mark, is_null};

use crate::problem::{Problem, Setting};

/// A board as a file wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub board: Board,
    pub symbols: Symbols,
    /// How else it may be meant.
    pub doubt: Option<Doubt>,
    /// The givens with a player's entries, in a saved game.
    pub state: Option<Box<Board>>,
    /// The moves that made it, in a reply.
    pub moves: Option<Box<[(Cell, Digit)]>>,
}

impl From<Board> for Written {
    fn from(board: Board) -> Self {
        Self { board, symbols: Symbols::STANDARD, doubt: None, state: None, moves: None }
    }
}

/// A board, or what is wrong with something that is nearly one.
pub(crate) type Found = Result<Written, Problem>;

/// What the options and the start of the file say of the boards that are looked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Expected<'a> {
    pub shape: Option<Shape>,
    /// The number of cells that the boards on a line have.
    pub cells: Option<usize>,
    pub tokens: Option<Tokens>,
    pub symbols: Option<&'a str>,
    /// Whether the file's large boards have shown that `0` is their first digit.
    pub counts_from_zero: bool,
    /// Whether the boards have rules that can stand in for boxes, which allows sides of 5 and 7.
    pub has_rules: bool,
    /// Whether the text is a value or a reply, where prose is usual and scraps of boards are not reported.
    pub is_quoted: bool,
}

impl Expected<'_> {
    /// The same for boards of this shape, if one is given.
    pub fn of_shape(self, shape: Option<Shape>) -> Self {
        let has_rules = self.has_rules || shape.is_some_and(|shape| shape.box_height() == 1);
        Self { shape, cells: shape.map(Shape::cell_count), has_rules, ..self }
    }

    pub fn has_side(self, side: usize) -> bool {
        self.usual_shape(side).is_some()
    }

    fn usual_shape(self, side: usize) -> Option<Shape> {
        if self.has_rules { Shape::for_any_side(side) } else { Shape::for_side(side) }.ok()
    }

    /// The shape of a board with this many cells.
    pub fn shape_of(self, count: usize) -> Result<Shape, Problem> {
        let fitting = self.shape.or_else(|| self.usual_shape(count.isqrt()));
        fitting.filter(|shape| shape.cell_count() == count).ok_or_else(|| self.wrong_count(count))
    }

    pub fn wrong_count(self, count: usize) -> Problem {
        let nearest =
            [81, 16, 36, 144, 256, 625].into_iter().min_by_key(|cells: &usize| cells.abs_diff(count));
        Problem::new(match self.cells.or(nearest).unwrap_or(81) {
            expected if count > 4096 => format!("thousands of cells, expected {expected}"),
            _ if count > 625 && count.isqrt().pow(2) == count => {
                format!("{count} cells, but the largest board is 25x25")
            }
            expected if count == expected => format!("{count} cells, which make no board with boxes"),
            _ if count == 162 => "162 cells, expected 81: two boards may have been joined".into(),
            expected => format!("{count} cells, expected {expected}"),
        })
    }

    /// The board of these cells. Unless they were packed, a character each, they are integers to `--tokens`.
    pub fn board(self, cells: &[Token], is_packed: bool) -> Found {
        if !self.is_like_sheet(cells) {
            return self.square(cells, is_packed);
        }
        sheet::samurai(cells).unwrap_or_else(|| match self.square(cells, is_packed) {
            Ok(written) => Ok(Written { doubt: Some(Doubt::Sheet), ..written }),
            Err(_) => Err(Doubt::Sheet.problem()),
        })
    }

    /// Whether some cells are more like 9x9 boards that share boxes than one large board, and no option says.
    pub fn is_like_sheet(self, cells: &[Token]) -> bool {
        cells.len() > 81
            && (cells.len().isqrt().pow(2) == cells.len() || sheet::SAMURAI_CELLS.contains(&cells.len()))
            && cells.len().is_multiple_of(9)
            && (self.shape, self.symbols, self.tokens.unwrap_or_default()) == (None, None, Tokens::Digits)
            && (sheet::has_many_small_digits(cells) || sheet::samurai(cells).is_some())
    }

    fn square(self, cells: &[Token], is_packed: bool) -> Found {
        let shape = self.shape_of(cells.len())?;
        if cells.iter().any(|cell| matches!(cell, Token::Entry(_))) {
            let blank = cells.iter().copied().find(|cell| cell.is_blank()).unwrap_or(Token::Empty);
            let with = |entry: &dyn Fn(u8) -> Token| {
                let cell = |&cell: &Token| if let Token::Entry(digit) = cell { entry(digit) } else { cell };
                self.board(&cells.iter().map(cell).collect::<Vec<_>>(), is_packed)
            };
            let state = Some(with(&|digit| Token::from_integer(digit.into()))?.board.into());
            return Ok(Written { state, doubt: None, ..with(&|_| blank)? });
        } else if let Some(tokens) = self.tokens.filter(|_| !is_packed) {
            return from_tokens(cells, shape, tokens);
        }
        let (symbols, is_guess) = Symbols::detect(cells, shape.side(), self);
        let found = decode(cells, shape, symbols);
        let doubt = match &found {
            _ if self.symbols.is_some() || self.tokens.is_some() => None,
            _ if is_guess => Some(Doubt::ZeroAsDigit),
            // Most boards are sound and have their last digit, which rules out the other encodings.
            Ok(written) if written.board.values().contains(&(shape.side() as u8)) && shape.side() <= 9 => {
                None
            }
            _ => Doubt::of(cells, shape.side()),
        };
        match doubt {
            Some(doubt @ Doubt::Hrm(_)) if !is_packed => Err(doubt.problem()),
            Some(Doubt::Hrm(_)) => found,
            Some(Doubt::ZeroBased(side)) if side > 9 => found,
            Some(Doubt::ZeroBased(_)) if !is_packed && found.is_err() => found.map_err(|problem| {
                problem
                    .suggest("if the digits count from 0, pass {}", &[(Setting::Tokens, Some("zero-based"))])
            }),
            _ => found.map(|written| Written { doubt, ..written }),
        }
    }
}

/// Refuses NaN unless it is plainly the board's blank: beside another blank, or alone, it is a failed computation.
pub(crate) fn check_nan(cells: &[Token], tokens: Tokens) -> Result<(), Problem> {
    let is_other_blank = |cell: &Token| cell.integer().and_then(|value| tokens.decode(value, 25)) == Some(0);
    match cells.iter().any(is_other_blank) || cells.iter().all(|&cell| cell == Token::Empty) {
        true => Err("a value is NaN, which is a blank only on a board with digits and no other blank".into()),
        false => Ok(()),
    }
}

/// The board of integers in a known encoding.
pub(crate) fn from_tokens(cells: &[Token], shape: Shape, tokens: Tokens) -> Found {
    let value = |(index, &cell): (usize, &Token)| {
        let value = match cell.integer() {
            Some(integer) => tokens.decode(integer, shape.side()),
            None => cell.is_blank().then_some(0),
        };
        value.ok_or_else(|| foreign(cell, index, shape))
    };
    let values = cells.iter().enumerate().map(value).collect::<Result<Vec<u8>, _>>()?;
    written(&values, shape, if shape.side() > 9 { Symbols::Numbers { first: 1 } } else { Symbols::STANDARD })
}

fn decode(cells: &[Token], shape: Shape, symbols: Symbols) -> Found {
    // A short cut to what the rest gives for the usual board of digits and dots.
    let plain = |cell: &Token| match *cell {
        Token::Symbol('.') => 0,
        Token::Symbol(digit @ '0'..='9') => digit as u8 - b'0',
        _ => u8::MAX,
    };
    if symbols == Symbols::STANDARD
        && let Ok(written) = written(&cells.iter().map(plain).collect::<Vec<_>>(), shape, Symbols::STANDARD)
    {
        return Ok(written);
    }
    let digit = |cell| symbols.value(cell).filter(|&value| value <= shape.side()).map(|value| value as u8);
    let kind = Token::blank_kind;
    let others = || cells.iter().filter(|&&cell| digit(cell).is_none()).map(|&cell| kind(cell));
    let blank = crate::majority(others())
        .filter(|&mark| mark.is_blank() || mark == Token::Symbol('e') && others().count() > shape.side());
    let value = |(index, &cell): (usize, &Token)| {
        digit(cell).or((Some(kind(cell)) == blank).then_some(0)).ok_or(index)
    };
    let first = match cells.iter().enumerate().map(value).collect::<Result<Vec<u8>, _>>() {
        Ok(values) => return written(&values, shape, symbols),
        Err(first) => first,
    };
    let is_foreign = |&cell: &Token| digit(cell).is_none() && !cell.is_blank() && Some(cell) != blank;
    let index = cells.iter().position(is_foreign).unwrap_or(first);
    let letters = cells.iter().filter(|cell| matches!(cell, Token::Symbol('A'..)) && is_foreign(cell));
    let problem = foreign(cells[index], index, shape);
    Err(match letters.count() > 9 {
        true => problem
            .suggest("write blanks as `.`, and list digits of your own with {}", &[(Setting::Symbols, None)]),
        false => problem,
    })
}

fn written(values: &[u8], shape: Shape, symbols: Symbols) -> Found {
    let board = Board::from_digits(shape, values).map_err(|error| error.to_string())?;
    Ok(Written { symbols, ..board.into() })
}

fn foreign(token: Token, index: usize, shape: Shape) -> Problem {
    let side = shape.side();
    let cell = Cell::new(index / side, index % side);
    if token == Token::Empty {
        return format!("{cell} is empty, but the board's other blanks have a mark").into();
    }
    let what = token.shown();
    format!("{what} at {cell} is not a digit or the blank of this {side}x{side} board").into()
}
