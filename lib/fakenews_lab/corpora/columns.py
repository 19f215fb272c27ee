"""Which of a user's columns hold the text, the label and the numbers."""

import re
import shlex
from collections.abc import Sequence

import numpy as np
import pandas as pd

from fakenews_lab.corpora.headers import NO_HEADER_ADVICE, plain_name
from fakenews_lab.errors import LabError, nearest

TITLES = ("title", "headline", "article title")
BODIES = (
    "text", "body", "content", "article", "article content", "tweet", "claim", "claim s",
    "statement", "post", "message", "news",
)  # fmt: skip
LABELS = ("label", "labels", "class", "verdict", "target", "rating", "fake", "is fake", "fake flag")
FOLDER_LABEL = "file or folder name"
_OTHER_NAMES = ("id", "url", "date")
_PROSE_LETTERS = 10
_LINK = re.compile(r"(?<!\S)\S*\.\w+/\S*|(?<!\S)(?:https?://|www\.)\S+")
_ROW_NUMBERS = ("", "id", "index", "row", "unnamed: 0")


class MissingColumn(LabError):
    """A column that was asked for by name is not in the table."""


def header_names(*given: str | None) -> set[str]:
    """The plain names by which the header row is recognised."""
    usual = {*TITLES, *BODIES, *LABELS, *_OTHER_NAMES} - {
        "fake"
    }  # far more often a label than a column
    return usual | {plain_name(name) for name in given if name}


def listing(values: Sequence[str], most: int = 12) -> str:
    shown = ", ".join(repr(value[:40]) for value in values[:most])
    return shown + (f" and {len(values) - most:,} more" if len(values) > most else "")


def _matching(table: pd.DataFrame, plain: Sequence[str]) -> list[str]:
    return [column for column in table.columns if plain_name(column) in plain]


def named_column(table: pd.DataFrame, name: str) -> str:
    found = [column for column in table.columns if column == name] or _matching(
        table, [plain_name(name)]
    )
    if len(found) > 1:
        raise LabError(f"Several columns are named '{name}'. Rename all but one.")
    if not found:
        close = nearest(name, [*table.columns] or [""])
        every = listing([*table.columns])
        advice = f" {NO_HEADER_ADVICE}" if name.isdigit() and "1" not in table else ""
        raise MissingColumn(
            f"There is no column '{name}'. The nearest is '{close[:40]}', of {every}.{advice}"
        )
    return found[0]


def _obvious(table: pd.DataFrame, plain: Sequence[str], option: str) -> list[str]:
    """The column with the first of these names, or else the only one with any of them."""
    found = _matching(table, plain[:1]) or _matching(table, plain)
    if len(found) > 1:
        raise LabError(f"Any of {listing(found)} could be the {option}. Choose with --{option}.")
    return found


def not_found(table: pd.DataFrame, option: str) -> LabError:
    names = [name for name in table.columns if name != FOLDER_LABEL]
    known = "1" in names or header_names() & set(map(plain_name, names))
    return LabError(
        f"No column is obviously the {option}. Name one of {listing(names)} with --{option}."
        + ("" if known else f" {NO_HEADER_ADVICE}")
    )


def label_column(table: pd.DataFrame, given: str | None) -> str | None:
    return (
        named_column(table, given) if given else next(iter(_obvious(table, LABELS, "label")), None)
    )


def text_columns(table: pd.DataFrame, given: Sequence[str]) -> list[str]:
    """The given columns; or the obvious title and body, if any."""
    if given:
        return [named_column(table, name) for name in given]
    return _obvious(table, TITLES, "text") + _obvious(table, BODIES, "text")


def _letters(cells: pd.Series) -> float:
    """The mean number of letters in a column's filled cells, outside links."""
    filled = cells[cells != ""]
    sample = filled.iloc[:: 1 + len(filled) // 200]
    return float(np.mean([sum(map(str.isalpha, _LINK.sub("", c[:2000]))) for c in sample] or [0]))


def refuse_overlooked_text(table: pd.DataFrame, guessed: Sequence[str]) -> None:
    """A guess of the titles alone, or of ids, must not stand beside a column of longer texts."""
    lengths = {name: _letters(table[name]) for name in guessed}
    if any(plain_name(name) in BODIES and n >= _PROSE_LETTERS for name, n in lengths.items()):
        return
    least = max(*lengths.values(), _PROSE_LETTERS)
    others = [name for name in table if name not in guessed and plain_name(name) not in LABELS]
    if longer := [
        name for name in others if name != FOLDER_LABEL and _letters(table[name]) > least
    ]:
        options = " ".join(f"--text {shlex.quote(name[:40])}" for name in (*guessed, longer[0]))
        raise LabError(
            f"There are longer texts in {listing(longer)} than in {listing(guessed)}. "
            f"Say which columns are the text, as in: {options}"
        )


def as_numbers(cells: pd.Series) -> pd.Series:
    """A column as numbers, with NaN for what is not one. A decimal comma counts as a point."""
    cells = cells.str.strip()
    with_comma = cells[cells.str.fullmatch(r"-?\d+,\d+")]
    if len(with_comma) and not with_comma.str.fullmatch(r"-?[1-9]\d{0,2},\d{3}").all():
        cells = cells.str.replace(",", ".")
    cells = cells.mask(cells.str.lower() == "true", "1").mask(cells.str.lower() == "false", "0")
    return pd.to_numeric(cells, errors="coerce").astype(float).replace([np.inf, -np.inf], np.nan)


def typed(table: pd.DataFrame) -> pd.DataFrame:
    """With each column that holds only numbers as numbers."""
    result = table.copy()
    for name, cells in table.items():
        filled = cells.str.strip() != ""
        if filled.any() and all(
            as_numbers(part).notna().all() for part in (cells[filled][:50], cells[filled])
        ):
            result[name] = as_numbers(cells)
    return result


def feature_columns(table: pd.DataFrame) -> pd.DataFrame:
    """The numeric columns, without row numbers. A gap is NaN; a stray word is an error."""
    features = {}
    for name, cells in table.items():
        numbers = as_numbers(cells)
        gap = cells.str.strip().str.lower().isin(["", "na", "n/a", "nan", "null"])
        stray = cells[numbers.isna() & ~gap]
        if plain_name(str(name)) in _ROW_NUMBERS or len(stray) >= numbers.notna().sum():
            continue
        if len(stray):
            raise LabError(
                f"Column '{name}' holds numbers, but row {stray.index[0] + 1} has "
                f"{stray.iloc[0][:40]!r}. Write numbers without units or thousands separators."
            )
        features[name] = numbers
    return pd.DataFrame(features, index=table.index)
