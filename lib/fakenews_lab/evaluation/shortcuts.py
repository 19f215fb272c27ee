"""One-line rules. Where one of them scores well, the corpus gives its labels away."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.validation import check_is_fitted

from fakenews_lab.models.binary import BinaryClassifier


class _Rule(BinaryClassifier):
    """Sorts rows into bins, and answers with the classes' shares among a bin's training rows."""

    def _bins(self, X: Any) -> np.ndarray:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        second = self._learn_classes(y)
        by_bin = pd.Series(second).groupby(self._bins(X))
        self.prior_ = float(second.mean())
        # One imagined row at the overall share breaks ties and tempers rare values.
        self.shares_ = (by_bin.sum() + self.prior_) / (by_bin.size() + 1)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        share = self.shares_.reindex(self._bins(X), fill_value=self.prior_).to_numpy(float)
        return np.column_stack([1 - share, share])


class ContainsRule(_Rule):
    """Looks only at whether a text contains `token`, letter for letter."""

    def __init__(self, token: str) -> None:
        self.token = token

    def _bins(self, X: Iterable[str]) -> np.ndarray:
        return pd.Series(X, dtype=str).str.contains(self.token, regex=False).to_numpy(np.int8)


def _column(X: Any) -> pd.Series:
    table = pd.DataFrame(X)
    if table.shape[1] != 1:
        raise ValueError(f"Expected one column, not {table.shape[1]}.")
    return table.iloc[:, 0]


def _numbers(column: pd.Series) -> np.ndarray:
    numbers = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)


class ColumnRule(_Rule):
    """Looks only at one column: at its value, or for numbers at one of `ranges` learned ranges."""

    def __init__(self, ranges: int = 8) -> None:
        self.ranges = ranges

    def fit(self, X: Any, y: Any) -> Self:
        column = _column(X)
        filled = (column.notna() & (column.astype(str).str.strip() != "")).to_numpy()
        numbers = _numbers(column)
        known = ~np.isnan(numbers)
        values, ranks = np.unique(numbers[known], return_inverse=True)
        self.cuts_ = None
        if len(values) > self.ranges and known.sum() >= 0.95 * filled.sum():
            # Ranks, because a tree rounds to single precision, which merges long identifiers.
            tree = DecisionTreeClassifier(max_leaf_nodes=self.ranges, random_state=0)
            nodes = tree.fit(ranks[:, None], np.asarray(y)[known]).tree_
            self.cuts_ = values[np.sort(nodes.threshold[nodes.feature >= 0]).astype(int)]
        return super().fit(X, y)

    def _bins(self, X: Any) -> np.ndarray:
        column = _column(X)
        if self.cuts_ is None:
            return column.astype(str).fillna("").str.strip().to_numpy(object)
        numbers = _numbers(column)
        return np.where(np.isnan(numbers), -1, np.searchsorted(self.cuts_, numbers))
