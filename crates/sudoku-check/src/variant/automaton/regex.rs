//! A pattern such as `[1-3]+(.9){2}` as an automaton, by Thompson's construction.

use super::{Automaton, Move, State, join};
use crate::Grid;
use crate::variant::lowering::Refusal;
use crate::variant::{Digits, Rule};

/// The most digits, classes, brackets and repeats that a pattern may have, once each `{n}` is written out.
const MAX_PIECES: usize = 1 << 13;

enum Pattern {
    Digit(Digits),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat { body: Box<Pattern>, least: usize, most: Option<usize> },
}

/// The automaton for a pattern on the digits of a grid. It takes each move that it looks at from `effort`.
pub(in crate::variant) fn compile(text: &str, grid: Grid, effort: &mut usize) -> Result<Automaton, Refusal> {
    let symbols: Vec<char> =
        text.chars().filter(|symbol| !symbol.is_whitespace()).take(8 * MAX_PIECES + 1).collect();
    let too_long = || {
        Refusal::Limit(format!("a pattern has more than {MAX_PIECES} pieces, with its repeats written out"))
    };
    if symbols.len() > 8 * MAX_PIECES {
        return Err(too_long());
    }
    let mut parser = Parser { symbols, at: 0, grid };
    let pattern = parser.choice(0)?;
    if parser.peek().is_some() {
        return Err(parser.fault("closes no bracket"));
    }
    let mut builder = Builder { states: vec![Vec::new()], pieces: 0 };
    let start = builder.before(&pattern, END).ok_or_else(too_long)?;
    builder.finish(start, effort).ok_or_else(Refusal::too_large)
}

struct Parser {
    symbols: Vec<char>,
    at: usize,
    grid: Grid,
}

impl Parser {
    fn peek(&self) -> Option<char> {
        self.symbols.get(self.at).copied()
    }

    fn takes(&mut self, symbol: char) -> bool {
        let is_next = self.peek() == Some(symbol);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, symbol: char) -> Result<(), Refusal> {
        if self.takes(symbol) { Ok(()) } else { Err(self.fault(&format!("stands where {symbol:?} belongs"))) }
    }

    fn fault(&self, clause: &str) -> Refusal {
        Refusal::Senseless(match self.peek() {
            Some(symbol) => format!("{symbol:?}, at place {} of its pattern, {clause}", self.at + 1),
            None => format!("the end of its pattern {clause}"),
        })
    }

    fn choice(&mut self, depth: usize) -> Result<Pattern, Refusal> {
        let mut options = Vec::new();
        while options.is_empty() || self.takes('|') {
            let mut parts = Vec::new();
            while self.peek().is_some_and(|next| next != '|' && next != ')') {
                parts.push(self.repeated(depth)?);
            }
            options.push(Pattern::Sequence(parts));
        }
        Ok(if options.len() == 1 { options.swap_remove(0) } else { Pattern::Choice(options) })
    }

    fn repeated(&mut self, depth: usize) -> Result<Pattern, Refusal> {
        let too_deep = || Refusal::Limit(format!("a pattern is nested more than {} deep", Rule::MAX_DEPTH));
        let mut pattern = if self.takes('(') {
            let inner =
                if depth < Rule::MAX_DEPTH { self.choice(depth + 1)? } else { return Err(too_deep()) };
            self.expect(')').map(|()| inner)?
        } else {
            Pattern::Digit(self.class()?)
        };
        for _ in 0..=Rule::MAX_DEPTH {
            let Some((least, most)) = self.times()? else { return Ok(pattern) };
            pattern = Pattern::Repeat { body: Box::new(pattern), least, most };
        }
        Err(too_deep())
    }

    /// How often the piece before is repeated, at least and at most.
    fn times(&mut self) -> Result<Option<(usize, Option<usize>)>, Refusal> {
        if !self.takes('{') {
            let signs = [('*', (0, None)), ('+', (1, None)), ('?', (0, Some(1)))];
            return Ok(signs.into_iter().find(|&(sign, _)| self.takes(sign)).map(|(_, times)| times));
        }
        let least = self.number().ok_or_else(|| self.fault("stands where a number belongs"))?;
        let most = if self.takes(',') { self.number() } else { Some(least) };
        if most.is_some_and(|most| most < least) {
            return Err(self.fault("ends a range that falls"));
        }
        self.expect('}').map(|()| Some((least, most)))
    }

    fn number(&mut self) -> Option<usize> {
        let mut number: Option<usize> = None;
        while let Some(digit) = self.peek().and_then(|symbol| symbol.to_digit(10)) {
            number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            self.at += 1;
        }
        number
    }

    /// What one cell may hold: `5`, `.`, `[1-3]` or `[^5]`.
    fn class(&mut self) -> Result<Digits, Refusal> {
        let all = (1 << self.grid.digit_count()) - 1;
        if self.takes('.') {
            return Ok(all);
        } else if !self.takes('[') {
            return self.digit();
        }
        let (is_negated, mut listed) = (self.takes('^'), 0);
        while listed == 0 || !self.takes(']') {
            let low = self.digit()?;
            let high = if self.takes('-') { self.digit()? } else { low };
            if high < low {
                return Err(self.fault("follows a range that falls"));
            }
            listed |= 2 * high - low;
        }
        Ok(if is_negated { all & !listed } else { listed })
    }

    fn digit(&mut self) -> Result<Digits, Refusal> {
        let value = self.peek().and_then(|symbol| symbol.to_digit(36));
        let place = value.and_then(|value| self.grid.place_of(self.grid.digit(value)?));
        place
            .map(|place| 1 << place)
            .ok_or_else(|| self.fault("stands where a digit of this board belongs"))
            .inspect(|_| self.at += 1)
    }
}

/// The state that accepts.
const END: u32 = 0;

struct Builder {
    /// The moves of each. One that has `None` for its digits reads nothing.
    states: Vec<Vec<(Option<Digits>, u32)>>,
    pieces: usize,
}

impl Builder {
    fn add(&mut self, moves: Vec<(Option<Digits>, u32)>) -> u32 {
        self.states.push(moves);
        self.states.len() as u32 - 1
    }

    /// A state from which the pattern leads to `next`, unless there are too many pieces.
    fn before(&mut self, pattern: &Pattern, next: u32) -> Option<u32> {
        self.pieces = Some(self.pieces + 1).filter(|&pieces| pieces <= MAX_PIECES)?;
        match pattern {
            &Pattern::Digit(digits) => Some(self.add(vec![(Some(digits), next)])),
            Pattern::Sequence(parts) => parts.iter().try_rfold(next, |next, part| self.before(part, next)),
            Pattern::Choice(options) => {
                let moves = options.iter().map(|option| Some((None, self.before(option, next)?)));
                let moves = moves.collect::<Option<_>>()?;
                Some(self.add(moves))
            }
            &Pattern::Repeat { ref body, least, most } => {
                let mut rest = next;
                for _ in least..most.unwrap_or(least.saturating_add(1)) {
                    let fork = self.add(vec![(None, next)]);
                    let once = self.before(body, if most.is_some() { rest } else { fork })?;
                    self.states[fork as usize].push((None, once));
                    rest = fork;
                }
                (0..least).try_fold(rest, |rest, _| self.before(body, rest))
            }
        }
    }

    /// Gives each state the moves of all that it reaches by reading nothing.
    fn finish(self, start: u32, effort: &mut usize) -> Option<Automaton> {
        let (mut states, mut last_seen) = (Vec::new(), vec![u32::MAX; self.states.len()]);
        for own in 0..self.states.len() as u32 {
            let (mut state, mut waiting) = (State { is_start: own == start, ..State::default() }, vec![own]);
            while let Some(other) = waiting.pop() {
                *effort = effort.checked_sub(1)?;
                if std::mem::replace(&mut last_seen[other as usize], own) == own {
                    continue;
                }
                state.accepts |= other == END;
                for &(digits, to) in &self.states[other as usize] {
                    match digits {
                        Some(digits) => state.moves.push(Move { to, digits }),
                        None => waiting.push(to),
                    }
                }
            }
            join(&mut state.moves);
            states.push(state);
        }
        Some(Automaton(states))
    }
}
