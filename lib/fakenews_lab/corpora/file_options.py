"""What a user can say about a file. Light enough to check before anything is read."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass, fields

from fakenews_lab.errors import LabError


def checked_encoding(name: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise LabError(
            f"There is no encoding '{name}'. Names look like utf-8, cp1254 and gbk."
        ) from None
    return codecs.lookup(name).name


def _names(values: Sequence[str]) -> tuple[str, ...]:
    """From Python, one name may come without its list, and a column's number as a number."""
    return tuple(map(str, [values] if isinstance(values, str | int) else values))


@dataclass(frozen=True)
class FileOptions:
    text: tuple[str, ...] = ()
    label: str | None = None
    fake: tuple[str, ...] = ()
    real: tuple[str, ...] = ()
    group: str | None = None
    header: bool = True
    encoding: str | None = None

    @classmethod
    def of(
        cls,
        text: Sequence[str] = (),
        label: str | None = None,
        fake: Sequence[str] = (),
        real: Sequence[str] = (),
        group: str | None = None,
        header: bool = True,
        encoding: str | None = None,
    ) -> "FileOptions":
        label, group = (str(name) if name else None for name in (label, group))
        encoding = checked_encoding(encoding) if encoding else None
        return cls(_names(text), label, _names(fake), _names(real), group, header, encoding)

    def given(self) -> list[str]:
        """The names of those that differ from their defaults."""
        return [field.name for field in fields(self) if getattr(self, field.name) != field.default]


FILE_OPTIONS = {field.name for field in fields(FileOptions)}
