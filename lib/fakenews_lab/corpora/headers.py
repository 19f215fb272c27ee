"""Which of a table's first rows is its header, and whether it has one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median_low

from fakenews_lab.corpora import limits

SEARCH_ROWS = 30
NO_HEADER_ADVICE = "If the first row is data, give --no-header, which numbers the columns from 1."
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_SENTENCE_WORDS = 6

Row = list[str]


def plain_name(name: str) -> str:
    """A column's name without regard to case, spacing, underscores or hyphens."""
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


@dataclass(frozen=True)
class Header:
    at: int
    known: int = 0
    """How many of its cells are names that we look for."""
    filled: int = 0
    doubt: str = ""
    """Why taking this row as the header could lose rows of data."""

    @property
    def rank(self) -> tuple[int, ...]:
        return self.known, -self.at, self.filled

    def names(self, first_rows: list[Row]) -> Row:
        if self.doubt:
            raise ValueError(self.doubt)
        return first_rows[self.at] if first_rows else []


def numbered(width: int) -> Row:
    """The names of columns that have no header."""
    return [str(number) for number in range(1, width + 1)]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _is_value(cell: str, column: Sequence[str]) -> bool:
    """Whether it is a number above numbers, or a short word that comes back in its column."""
    if _NUMBER.fullmatch(cell):
        return bool(column) and all(_NUMBER.fullmatch(other) for other in column)
    return cell in column and median_low(len(other.split()) for other in column) <= 3


def _names_and_data(row: Row, rows: list[Row], wanted: Collection[str]) -> tuple[int, bool]:
    """How many wanted names the row holds, and whether it looks like data all the same."""
    if row[-2:] == [str(len(row) - 2), str(len(row) - 1)] and row[0] == "0":
        return len(set(row) & set(wanted)), False  # pandas numbers columns that have no names
    others = [other for other in rows if other != row]
    names, values, sentences = set(), 0, 0
    for at, cell in enumerate(row):
        if not cell:
            continue
        if _is_value(cell, [other[at] for other in others if at < len(other) and other[at]]):
            values += 1
        elif cell in wanted:
            names.add(cell)
        else:
            sentences += len(cell.split()) >= _SENTENCE_WORDS
    # One name may be a text that happens to match, as "News" does. Two hardly will.
    has_id = bool(_NUMBER.fullmatch(row[0])) and values > 0
    if len(names) > 1 or (names and not has_id and not (sentences and values + sentences > 1)):
        return len(names), False
    return 0, bool(values or sentences)


def find_header(first_rows: list[Row], wanted: Collection[str]) -> Header:
    """The first full row that holds a name which we look for, or else the first full row."""
    rows = [
        [plain_name(cell[:200]) for cell in row[: limits.MAX_COLUMNS + 1]] for row in first_rows
    ]
    filled = [_filled(row) for row in rows]
    if not any(filled):
        return Header(0)
    typical = sorted(filled)[len(filled) // 2]
    full = [at for at, count in enumerate(filled) if count >= max(typical - 1, min(typical, 2), 1)]
    first = next(at for at, count in enumerate(filled) if count)
    doubt = ""
    # The header may leave columns unnamed, as pandas does its index.
    for at in [*full, first] if len(rows[first]) >= typical else full:
        # Further down, a number is a value that happens to match.
        sought = wanted if at <= full[0] else [w for w in wanted if not _NUMBER.fullmatch(w)]
        if not set(rows[at]) & set(sought):
            continue
        known, _ = _names_and_data(rows[at], rows, sought)
        if known and (at == first or _is_below_titles(rows, at, known)):
            return Header(at, known, filled[at])
        if known and not doubt:
            doubt = f"it seems to have no header. If row {at + 1} is one, delete the rows above it"
    if not doubt and _names_and_data(rows[full[0]], rows, wanted)[1]:
        doubt = (
            "it seems to have no header. If it has one, name its columns with --text and --label"
        )
    return Header(full[0], 0, filled[full[0]], doubt and f"{doubt}. {NO_HEADER_ADVICE}")


def _is_below_titles(rows: list[Row], at: int, known: int) -> bool:
    """In a single column, nothing tells a title from a text."""
    below = [len(row) for row in rows[at + 1 :] if any(row)]
    if _filled(rows[at]) < 2 or not below or sorted(below)[len(below) // 2] < 2:
        return False
    return known > 1 or all(_filled(row) < _filled(rows[at]) for row in rows[:at])
