"""What reports and scores share.

Most callers only ask whether a board passed. So a verdict starts as its status and the JSON record that the
native module wrote, and its other fields are read from that record when one of them is first used.
Where no search is needed, the record too is written only then.
"""

from dataclasses import MISSING, Field, fields
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from . import _native
from ._evidence import evidence_of

V = TypeVar("V", bound="Verdict")

# A record with its costly evidence: as JSON, as text and as HTML.
Explained = tuple[str, str, str]


class Verdict:
    """The base of `Report` and `Score`. It is true only if it passed."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    status: str
    message: str | None
    # These are no fields, so that `asdict` gives plain data.
    _record = "{}"
    _passed: bool | None = None
    # The arguments of `_explain`. Pickles hold them, so a release must take those of every earlier one.
    _source: tuple[Any, ...] | None = None

    @classmethod
    def _of(cls: type[V], status: str, record: str, source: tuple[Any, ...] | None) -> V:
        verdict = object.__new__(cls)
        known = verdict.__dict__
        known["status"], known["_record"], known["_source"] = status, record, source
        return verdict

    @property
    def passed(self) -> bool:
        raise NotImplementedError

    def _explain(self, *source: Any) -> Explained:
        raise NotImplementedError

    def _fields(self) -> dict[str, Any]:
        """The values of the fields, less those that have their defaults."""
        return evidence_of(self._record)

    @cached_property
    def _explanation(self) -> Explained:
        if self._source is None:
            return _native.saying(self.status, self.message or "")
        return self._explain(*self._source)

    @cached_property
    def _evidence(self) -> dict[str, Any]:
        return evidence_of(self._explanation[0])

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._explanation[1].rstrip("\n")

    def _repr_html_(self) -> str:
        return self._explanation[2]

    def __getstate__(self) -> dict[str, Any]:
        names = *(field.name for field in fields(self)), "_source", "_passed"
        return {name: getattr(self, name) for name in names}

    def _repr(self, *names: str) -> str:
        """The class's name and those of these fields that hold something."""
        shown = (f"{name}={value!r}" for name in names if (value := getattr(self, name)) not in (None, []))
        return f"{type(self).__name__}({', '.join(shown)})"


class _Unread:
    """Stands in a class for a field that an instance does not have yet."""

    def __init__(self, field: Field[Any]) -> None:
        self._field = field

    def __get__(self, verdict: Verdict | None, owner: object = None) -> Any:
        if verdict is None:
            return self._field.default
        found = verdict._fields()
        for field in fields(verdict):
            default = field.default if field.default_factory is MISSING else field.default_factory()
            verdict.__dict__.setdefault(field.name, found.get(field.name, default))
        return verdict.__dict__[self._field.name]


def read_on_use(cls: type[V]) -> type[V]:
    """Lets the instances of a dataclass lack their fields until those are used."""
    for field in fields(cls):
        setattr(cls, field.name, _Unread(field))
    return cls
