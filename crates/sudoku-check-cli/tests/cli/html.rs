//! `--format html`.

use crate::support::{CLASH, Folder, PUZZLE, check};

#[test]
fn the_page_has_the_summary_and_then_the_first_records() {
    let run = check(&format!("{PUZZLE}\n{}", format!("{CLASH}\n").repeat(503)), "--format html");
    let (summary, records) = run.stdout.split_once("</header>").unwrap();
    assert!(
        summary.contains("3 more records not drawn") && summary.contains("504 boards: 1 passed, 503 failed")
    );
    assert_eq!(
        (run.status, records.matches("<section").count(), records.matches("<svg").count()),
        (1, 500, 500)
    );
    assert!(records.contains("<h2>a.txt:501</h2>") && records.contains("8 appears twice in column 1"));
    assert!(!["<script", "src=", "href=", "url("].iter().any(|load| run.stdout.contains(load)));
}

#[test]
fn the_page_says_what_was_not_checked() {
    let run = Folder::with(&[("a", PUZZLE)]).run("--format html a missing");
    assert!(run.stdout.contains("<h1>The check is not complete</h1><pre>error: missing: "), "{}", run.stdout);
    assert_eq!(run.status, 2);
}

#[test]
fn a_users_text_stays_text() {
    let text = format!(
        r#"{{"id": "<i>&amp;\u202e", "puzzle": "{CLASH}", "rules": "<i>Corners are odd.</i>", "answer": "<i>"}}"#
    );
    let page = Folder::with(&[("a&b", &text)]).run("--format html a&b <i>").stdout;
    assert!(
        page.contains("<h2>a&amp;b:1 (id &lt;i&gt;&amp;amp;\\u{202e})</h2>") && !page.contains("<i>"),
        "{page}"
    );
}
