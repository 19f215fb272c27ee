"""How large a user's input may be."""

from dataclasses import dataclass

from fakenews_lab.errors import LabError

MAX_ROWS = 5_000_000
MAX_BYTES = 10 * 10**9
MAX_COLUMNS = 5_000
MAX_CHARACTERS = 10_000_000
"""In one line, cell or text file."""
MAX_EXPANSION = 200
"""Prose packs to about a quarter of its size, and a table of mostly zeros to a fiftieth."""
ANY_EXPANSION_UP_TO = 100 * 10**6


def check_size(name: object, *, rows: int = 0, size: int = 0) -> None:
    if rows > MAX_ROWS or size > MAX_BYTES:
        limit = f"{MAX_ROWS:,} rows and {MAX_BYTES // 10**9} GB"
        raise LabError(f"{name} is past the limit of {limit}. Give a sample of it.")


def check_columns(name: object, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise LabError(
            f"{name} is past the limit of {MAX_COLUMNS:,} columns. Keep those that you need."
        )


def check_length(name: object, text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise LabError(f"{name} is past the limit of {MAX_CHARACTERS:,} characters a line or text.")


def check_expansion(name: object, *, packed: int, unpacked: int) -> None:
    if unpacked > max(ANY_EXPANSION_UP_TO, MAX_EXPANSION * packed):
        raise LabError(
            f"{name} is past the limit for packed files: it unpacks to over "
            f"{ANY_EXPANSION_UP_TO // 10**6} MB and {MAX_EXPANSION} times its size. "
            "If that is as you expect, unpack it first."
        )


@dataclass
class Budget:
    """What has been read so far, over all files of one corpus."""

    name: object
    rows: int = 0
    size: int = 0

    def spend(self, rows: int, size: int) -> None:
        self.rows, self.size = self.rows + rows, self.size + size
        check_size(self.name, rows=self.rows, size=self.size)
