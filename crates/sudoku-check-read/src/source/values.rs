//! One value in memory, as the Python and JavaScript packages hand it over. This is no public interface.

use sudoku_check::{Board, Rule};

use super::{Reader, no_board};
use crate::account::ledger::Ledger;
use crate::cells::{Token, doubt_of_all};
use crate::options::Options;
use crate::pair::Sequence;
use crate::pair::columns::Naming;
use crate::parse::flow::Flow;
use crate::parse::profile::Profile;
use crate::problem::Problem;
use crate::problem::error::{Error, Warning};
use crate::record::Record;
use crate::sight::{Sighted, missing_value, tidy};
use crate::syntax::DEEPEST;
use crate::syntax::value::{self, Node};
use crate::variants::{self, Failure};

/// A value of a program.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `None`, `null` or `undefined`.
    Null,
    /// An integer or a float.
    Number(f64),
    /// A string, or a boolean as `true` or `false`.
    Text(String),
    /// A list, a tuple or an array.
    List(Vec<Value>),
    /// A dict, or an object by its attributes.
    Object(Vec<(String, Value)>),
}

impl Value {
    fn node(&self, depth: usize) -> Node<'_> {
        let value = match self {
            _ if depth > DEEPEST => value::Value::Fault("the value is nested too deeply".into()),
            Self::Null => value::Value::Null,
            Self::Number(number) => value::Value::Number(*number),
            Self::Text(text) => value::Value::Text(text.into()),
            Self::List(items) => value::Value::List(items.iter().map(|item| item.node(depth + 1)).collect()),
            Self::Object(members) => value::Value::Object(
                members.iter().map(|(key, member)| (key.into(), member.node(depth + 1))).collect(),
            ),
        };
        Node::new(0, value)
    }
}

/// All that a value holds.
#[derive(Debug, Default)]
pub struct Reading {
    /// Its records.
    pub records: Vec<Record>,
    /// Its warnings.
    pub warnings: Vec<Warning>,
    /// Its refusals and loose ends, or that it has no board.
    pub errors: Vec<Error>,
}

/// Reads a text as a file in any format, and any other value as a row or a list of such a file.
pub fn read(value: &Value, options: &Options) -> Reading {
    let mut all = Reading::default();
    let result = match value {
        Value::Text(text) => Reader::from_bytes(text.as_bytes().into(), options).map(|reader| {
            let mut chunk = super::Chunk::default();
            while reader.read(&mut chunk) {
                all.records.extend((0..).map_while(|index| chunk.record(index)));
                all.warnings.extend_from_slice(chunk.warnings());
                all.errors.extend_from_slice(chunk.errors());
            }
        }),
        _ => Profile::new(options).map(|profile| {
            let (mut node, mut ledger) = (value.node(0), Ledger::default());
            let flow =
                &mut Flow { profile: &profile, ledger: &mut ledger, sequence: &mut Sequence::default() };
            tidy::tidy(&mut node, "");
            flow.document(&node, "", Naming::Keys);
            all.records.extend(ledger.records(0).cloned());
            (all.warnings, all.errors) = (ledger.warnings, ledger.errors);
        }),
    };
    let is_empty = all.records.is_empty() && all.errors.is_empty();
    all.errors.extend(result.err().or_else(|| is_empty.then(|| no_board(0))));
    all
}

/// The answer to a puzzle in a value: a board, a model's whole reply, a chat message, or a chat.
pub fn answer(value: &Value, puzzle: &Board, options: &Options) -> Result<Board, Problem> {
    let mut node = value.node(0);
    if node.is_nested() {
        tidy::tidy(&mut node, "");
        tidy::last_reply(&mut node);
    }
    let (tokens, answer_tokens) = (options.tokens, options.answer_tokens);
    let profile =
        Profile { options: Options { tokens, answer_tokens, ..Options::default() }, ..Profile::default() };
    let mut sight = profile.sight();
    sight.expected = sight.expected.of_shape(Some(puzzle.shape()));
    match node.text() {
        Some(reply) => find_answer_to(reply, puzzle),
        None => {
            let found = sight.answer(&Sighted::of("", &node, sight), Some(puzzle))?;
            found.board.with_shape(puzzle.shape()).map_err(|error| error.to_string().into())
        }
    }
}

/// The rules in a value: names with commas between, or a list of names and objects.
pub fn rules(value: &Value) -> Result<Vec<Rule>, Problem> {
    let node = value.node(0);
    match (node.text(), variants::rules_of(&node)) {
        (Some(names), _) => variants::named_rules(names),
        (_, Some(Ok(rules))) => Ok(rules),
        (_, Some(Err(Failure::Malformed(why) | Failure::Refused(why) | Failure::ShortLink(why)))) => Err(why),
        (_, None) => Err(missing_value("list of rules", &node)),
    }
}

/// Why these boards of integers, each row by row, may not be in plain digits.
pub fn doubt_tokens(boards: &[&[i64]]) -> Option<Problem> {
    let count = boards.first()?.len();
    let alike = boards.iter().filter(|board| board.len() == count && (16..=625).contains(&count));
    let cells = alike.map(|board| board.iter().copied().map(Token::from_integer).collect());
    doubt_of_all(cells, count.isqrt()).map(|doubt| doubt.problem())
}

/// The answer to a puzzle in a model's whole reply, or why there is none.
///
/// That is the board in the last `<answer>` or `<solution>` tags or `\boxed{}`, or else the last board of about the
/// puzzle's size, as a line, a grid, a list, a Markdown table or a LaTeX array. If that board is damaged the result is
/// an error, not an earlier board. So it is if the tags hold words such as "I give up", or if the reply offers two
/// different answers. Thoughts in `<think>` tags are ignored, and so is a quotation of the puzzle.
///
/// ```
/// use sudoku_check_read::find_answer_to;
///
/// let reply = "The puzzle is 1..4..1..1..4..1, so:\n```\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n```\nDone!";
/// assert_eq!(find_answer_to(reply, &"1..4..1..1..4..1".parse()?).unwrap().to_string(), "1234341221434321");
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
pub fn find_answer_to(reply: &str, puzzle: &Board) -> Result<Board, Problem> {
    let found = Profile::default().sight().reply(reply, puzzle.shape(), Some(puzzle));
    let none = || Err(format!("the reply holds no {0}x{0} board", puzzle.shape().side()).into());
    found.unwrap_or_else(none).map(|written| written.board)
}
