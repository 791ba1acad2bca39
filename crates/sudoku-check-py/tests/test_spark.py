import json
from collections import Counter

import pytest

import sudoku_check as sc
from boards import SMALL, from_command, line, mixed


def test_agrees_with_the_command(spark):
    from sudoku_check.spark import with_checks

    boards = mixed(200)
    lines = [*map(line, boards), *(line(board.T) for board in boards[:30]), line(boards[0])[:80]]
    frame = spark.createDataFrame([*enumerate(lines), (len(lines), None)], "id long, puzzle string")
    checked = with_checks(frame, "puzzle", require="unique")
    *rows, null = checked.orderBy("id").collect()
    records = from_command(lines, "--require=unique", "--duplicates=equivalent")

    assert [row.puzzle for row in rows] == lines
    assert [row.status for row in rows] == [record["status"] for record in records]
    assert (null.status, null.canonical, rows[-1].canonical) == ("malformed", None, None)

    groups = checked.where("canonical is not null").groupBy("canonical").agg({"id": "min", "*": "count"})
    repeats = {group["min(id)"] + 1: group["count(1)"] - 1 for group in groups.collect()}
    expected = Counter(record["duplicate_of"]["index"] for record in records if "duplicate_of" in record)
    assert +Counter(repeats) == expected
    assert expected.total() >= 30


def test_arrays_of_tokens_and_other_names(spark):
    from sudoku_check.spark import with_checks

    boards = mixed(20)
    frame = spark.createDataFrame(
        [(board.ravel().tolist(), 0) for board in boards + 1], "x array<int>, Status int"
    )
    rows = with_checks(frame, "x", tokens="hrm", status_column="verdict").collect()
    assert [row.verdict for row in rows] == sc.check_many(boards).status.tolist()
    assert [row.canonical for row in rows] == sc.canonical_many(boards)
    with pytest.raises(ValueError, match="status_column"):
        with_checks(frame, "x")
    with pytest.raises(ValueError, match="one column 'y'"):
        with_checks(frame, "y")
    with pytest.raises(ValueError, match="require"):
        with_checks(frame, "x", require="good")


def test_what_was_not_read_is_undecided(spark):
    from sudoku_check.spark import with_checks

    named = json.dumps({"board": SMALL, "variant": "killer"})
    frame = spark.createDataFrame([(SMALL,)] * 70 + [(named,)], "puzzle string")
    *_, plain, last = with_checks(frame, "puzzle").collect()
    assert (plain.status, last.status, sc.check(last.canonical).status) == ("valid", "undecided", "undecided")
    assert with_checks(frame, "puzzle", allow_unchecked=True).collect() == [plain] * 70 + [
        (named, *plain[1:])
    ]


def test_names_with_dots_and_backticks(spark):
    from sudoku_check.spark import with_checks

    frame = spark.createDataFrame([(7, "11" + "." * 14)], "a long, b string").toDF("`id`", "data.puzzle")
    checked = with_checks(frame, "data.puzzle", status_column="check.status")
    assert checked.columns == ["`id`", "data.puzzle", "check.status", "canonical"]
    assert checked.first()[:3] == (7, "11" + "." * 14, "conflict")
