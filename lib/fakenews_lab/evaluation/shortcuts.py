"""One-line rules. Where one of them scores well, the corpus gives its labels away."""

import math
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import betaln, logsumexp, xlogy
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.validation import check_is_fitted

from fakenews_lab.models.binary import BinaryClassifier

_PURITIES = {1: 0.9, 20: 0.1}
"""A bin's share is drawn around the overall one, as firmly as so many rows, at these odds."""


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

    def evidence(self, X: Any, y: Any) -> float:
        """The log Bayes factor of these rows, for "the label depends on the bin" against chance.

        Chance alone reaches `log(k)` about once in k times at most. It needs no held-out rows, of
        which a small corpus has too few to tell one true rule from the luckiest of a thousand.
        """
        second = pd.Series(self.fit(X, y).classes_[1] == np.asarray(y))
        by_bin, share = second.groupby(self._bins(X)), self.prior_
        hits, misses = by_bin.sum().to_numpy(), (by_bin.size() - by_bin.sum()).to_numpy()
        priors = [(rows * share, rows * (1 - share)) for rows in _PURITIES]
        by_rule = [(betaln(a + hits, b + misses) - betaln(a, b)).sum() for a, b in priors]
        by_chance = xlogy(hits.sum(), share) + xlogy(misses.sum(), 1 - share)
        return float(logsumexp(by_rule, b=list(_PURITIES.values())) - by_chance)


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
            below = np.sort(nodes.threshold[nodes.feature >= 0]).astype(int)
            self.cuts_ = values[below] / 2 + values[below + 1] / 2
            self.log_choices_ = math.log(math.comb(len(values) - 1, len(below)))
        return super().fit(X, y)

    def evidence(self, X: Any, y: Any) -> float:
        """Cuts are fitted to the labels, so each way of placing them counts as one more try."""
        whole = super().evidence(X, y)
        if self.cuts_ is None:
            return whole
        coarser = [ColumnRule(2**n) for n in range(1, (self.ranges - 1).bit_length())]
        tries = [_Rule.evidence(rule, X, y) - rule.log_choices_ for rule in coarser]
        return float(logsumexp([whole - self.log_choices_, *tries]) - math.log(len(tries) + 1))

    def _bins(self, X: Any) -> np.ndarray:
        column = _column(X)
        if self.cuts_ is None:
            return column.astype(str).fillna("").str.strip().to_numpy(object)
        numbers = _numbers(column)
        return np.where(np.isnan(numbers), -1, np.searchsorted(self.cuts_, numbers))
