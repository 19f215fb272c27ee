"""Results that are keyed by tuples, as tables in the order given."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd


def by_key(results: Mapping[tuple[Any, ...], Any], *start: Any) -> dict[Any, Any]:
    """The results whose key is `start` and one more part, under that part."""
    return {key[-1]: result for key, result in results.items() if key[:-1] == start}


def rows_of(rows: Mapping[Any, Mapping[str, Any]], names: Sequence[str]) -> pd.DataFrame:
    """One row a key. Tuple keys become the index levels `names`."""
    index = pd.Index(list(rows)).set_names(list(names))
    return pd.DataFrame(list(rows.values()), index=index, dtype=object)


def grid_of(cells: Mapping[tuple[Any, ...], Any], names: Sequence[str]) -> pd.DataFrame:
    """The last part of a key is its column, and the other parts are its row."""
    rows: dict[Any, dict[str, Any]] = {}
    for (*row, column), cell in cells.items():
        rows.setdefault(tuple(row) if len(row) > 1 else row[0], {})[column] = cell
    return rows_of(rows, names)


def in_words(key: str | tuple[str, ...]) -> str:
    """A key of one or more parts as one heading."""
    return key if isinstance(key, str) else ", ".join(key)
