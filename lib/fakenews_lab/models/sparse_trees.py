"""scikit-learn's decision tree and gradient boosting, grown faster on non-negative features.

The splits and leaf values are the same, with no binning. Where two splits tie, scikit-learn takes
one at random and these take the earlier column.

Boosting is most of the usual script's time, and scikit-learn-intelex does not speed it up. On this
study's matrices this is over 10 times faster than scikit-learn. LightGBM fits another model (binned
values, another gain), as quickly on 2,000 columns and 5 times more slowly on all of them.
"""

from typing import Any, Self

import numpy as np
from scipy.special import expit, logit
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from fakenews_lab.models.binary import BinaryClassifier
from fakenews_lab.models.tree_growth import SortedColumns, Tree, grow, sort_columns, sum_of_leaves


def _ratio_by_leaf(tree: Tree, leaf: np.ndarray, top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    top, bottom = (np.bincount(leaf, part, len(tree.left)) for part in (top, bottom))
    return np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 1e-150)


class _Trees(BinaryClassifier):
    trees_: list[Tree]
    answers_: list[np.ndarray]

    def _grow(self, columns: SortedColumns, y: np.ndarray, weights: np.ndarray) -> None:
        raise NotImplementedError

    def _probability(self, sums: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float32)
        weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, float)
        if weights.shape != y.shape or weights.min() < 0 or not weights.any():
            raise ValueError(
                "sample_weight must hold one weight a row: none negative, not all zero."
            )
        if not weights.all():
            X, y, weights = (part[weights > 0] for part in (X, y, weights))
        y = self._learn_classes(y)
        check_non_negative(X, type(self).__name__)
        self._grow(sort_columns(X), y.astype(float), weights)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float32, reset=False)
        second = self._probability(sum_of_leaves(self.trees_, self.answers_, X))
        return np.column_stack([1 - second, second])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags


class DecisionTree(_Trees):
    """Splits by Gini impurity, which for two classes is the squared error of the 0/1 label."""

    def __init__(self, max_depth: int | None = None) -> None:
        self.max_depth = max_depth

    def _grow(self, columns: SortedColumns, y: np.ndarray, weights: np.ndarray) -> None:
        tree, leaf = grow(columns, y, weights, self.max_depth)
        self.trees_, self.answers_ = [tree], [_ratio_by_leaf(tree, leaf, weights * y, weights)]

    def _probability(self, sums: np.ndarray) -> np.ndarray:
        return sums


class GradientBoosting(_Trees):
    """Friedman's boosting of the log loss: trees on the residuals, one Newton step a leaf."""

    def __init__(
        self, n_estimators: int = 100, learning_rate: float = 0.1, max_depth: int = 3
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth

    def _grow(self, columns: SortedColumns, y: np.ndarray, weights: np.ndarray) -> None:
        self.prior_ = float(logit(np.average(y, weights=weights)))
        self.trees_, self.answers_ = [], []
        log_odds = np.full(len(y), self.prior_)
        for _ in range(self.n_estimators):
            fake = expit(log_odds)
            tree, leaf = grow(columns, y - fake, weights, self.max_depth)
            step = _ratio_by_leaf(tree, leaf, weights * (y - fake), weights * fake * (1 - fake))
            self.trees_.append(tree)
            self.answers_.append(self.learning_rate * step)
            log_odds += self.answers_[-1][leaf]

    def _probability(self, sums: np.ndarray) -> np.ndarray:
        return expit(self.prior_ + sums)
