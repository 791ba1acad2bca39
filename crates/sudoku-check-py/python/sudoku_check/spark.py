"""Checks for a Spark DataFrame. Install the `spark` extra, on the executors too."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.types import StringType, StructField, StructType

from ._batch import canonical_many, check_many
from ._types import Requirement, Rules, Tokens

__all__ = ["with_checks"]


def with_checks(
    frame: DataFrame,
    column: str,
    *,
    require: Requirement = "valid",
    tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    budget: int | None = None,
    allow_unchecked: bool = False,
    status_column: str = "status",
    canonical_column: str = "canonical",
) -> DataFrame:
    """The frame with two more columns: the status and the canonical form of each board in `column`.

    The boards are strings or arrays of integers. The form is null where `canonical` raises. Each task uses
    one thread, because Spark already runs a task on each core.
    """
    # Mistakes are raised here, not later inside a task.
    reading: dict[str, Any] = {
        "tokens": tokens,
        "box": box,
        "rules": rules,
        "allow_unchecked": allow_unchecked,
    }
    check_many([], require=require, budget=budget, **reading)
    if frame.columns.count(column) != 1:
        raise ValueError(f"expected one column {column!r} among {frame.columns}")
    added = [status_column, canonical_column]
    # Spark's names ignore case.
    if len({name.lower() for name in added} - {name.lower() for name in frame.columns}) != len(added):
        raise ValueError(f"{added} must be two new columns: set status_column and canonical_column")

    place = frame.columns.index(column)
    # Spark looks up each column by name for `mapInArrow`, and takes a dot or a backtick there for syntax.
    names = [f"c{index}" for index in range(len(frame.columns) + len(added))]

    def add_columns(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            boards = batch.column(place)
            checked = check_many(boards, require=require, budget=budget, threads=1, **reading)
            forms = canonical_many(boards, threads=1, **reading)
            arrays = [pa.array(values, pa.string()) for values in (checked.status, forms)]
            yield pa.RecordBatch.from_arrays([*batch.columns, *arrays], names)

    renamed = frame.toDF(*names[: -len(added)])
    fields = [*renamed.schema.fields, *(StructField(name, StringType()) for name in names[-len(added) :])]
    return renamed.mapInArrow(add_columns, StructType(fields)).toDF(*frame.columns, *added)
