use super::Line;
use crate::cells::Expected;

#[test]
fn the_short_cut_gives_the_same_row() {
    let (mut rng, expected) = (fastrand::Rng::with_seed(1), Expected::default());
    for _ in 0..4000 {
        let form = ["#########", "# # # # # # # # #", "#,#,#,#,#,#,#,#,#", "#\t#\t#\t#\t#\t#\t#\t#\t#"];
        let other = [
            "| # # # | # # # | # # # |",
            "# # # |# # # |# # # ",
            " # # #  # # #  # # #",
            "Grid ##",
            "Puzzle no #",
            "Note: this one is hard, from the paper of May #.",
            "so there is a # in the first box",
            "+---+---+",
            "--+--",
        ];
        let symbols = rng.choice([".", "0", "1.....", "100000", ".0123456789", "123456789"]).unwrap();
        let form = rng.choice(form.iter().chain(&other).collect::<Vec<_>>()).unwrap();
        let line: String = form
            .chars()
            .map(|mark| if mark == '#' { char::from(*rng.choice(symbols.as_bytes()).unwrap()) } else { mark })
            .collect();
        let seen = |line: Line| match line {
            Line::Cells(row) => format!("{:?}", (row.cells, row.is_packed, row.stacks)),
            Line::Rule => "rule".into(),
            Line::Other => "other".into(),
        };
        let open_width = rng.choice([None, Some(9)]).unwrap();
        let Some(plain) = Line::plain(&line, open_width) else { continue };
        assert_eq!(seen(plain), seen(Line::parse_any(&line, open_width, expected)), "{line}");
    }
}
