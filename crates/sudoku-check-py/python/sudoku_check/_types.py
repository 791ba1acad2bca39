"""The types of the keyword arguments."""

from typing import Literal

Requirement = Literal["valid", "solved", "solvable", "unique", "minimal"]
Tokens = Literal["digits", "zero-based", "hrm"]
Format = Literal["lines", "grid", "table", "json", "opensudoku", "npy", "parquet", "xlsx"]
