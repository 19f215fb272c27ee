"""Chi-square, information gain, document frequency and PCA. None makes a sparse matrix dense."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import entr
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectorMixin, chi2
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from fakenews_lab.errors import InvalidValue

_FLOATS = [np.float64, np.float32]


def chi_square(X: Any, y: np.ndarray) -> np.ndarray:
    return np.nan_to_num(chi2(X, y)[0])


def document_frequency(X: Any, y: np.ndarray) -> np.ndarray:
    """How many rows have each feature."""
    return np.asarray((X != 0).sum(axis=0), float).ravel()


def _entropy_times_rows(by_class: np.ndarray) -> np.ndarray:
    return entr(by_class).sum(axis=0) - entr(by_class.sum(axis=0))


def information_gain(X: Any, y: np.ndarray) -> np.ndarray:
    """The label's entropy, less its entropy once the rows are split at a column's mean, in bits.

    For all but the commonest words, that split is between texts with the word and texts without.
    """
    rows = sparse.csr_matrix(X)
    check_non_negative(rows, "information gain")
    labels, sizes = np.unique(y, return_inverse=True, return_counts=True)[1:]
    width = rows.shape[1]
    high = rows.data > (np.bincount(rows.indices, rows.data, width) / len(y))[rows.indices]
    cells = np.repeat(labels, np.diff(rows.indptr))[high] * width + rows.indices[high]
    above = np.bincount(cells, minlength=len(sizes) * width).reshape(-1, width)
    left = _entropy_times_rows(above) + _entropy_times_rows(sizes[:, None] - above)
    return (_entropy_times_rows(sizes) - left) / (len(y) * np.log(2))


class BestColumns(SelectorMixin, BaseEstimator):
    """Keeps the `k` columns that `scoring` ranks highest, or all if there are fewer."""

    def __init__(
        self, scoring: Callable[[Any, np.ndarray], np.ndarray] = chi_square, k: int = 2000
    ) -> None:
        self.scoring = scoring
        self.k = k

    def fit(self, X: Any, y: Any) -> Self:
        if not callable(self.scoring):
            raise InvalidValue(f"scoring is a function such as chi_square, not {self.scoring!r}.")
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=_FLOATS)
        check_non_negative(X, type(self).__name__)
        self.scores_ = self.scoring(X, y)
        return self

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        kept = np.zeros(len(self.scores_), bool)
        kept[np.argsort(-self.scores_, kind="stable")[: self.k]] = True
        return kept

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class PrincipalComponents(TransformerMixin, BaseEstimator):
    """At most `k` components, each scaled to lie between 0 and 1. Centring is implicit."""

    def __init__(self, k: int = 100, random_state: int | None = None) -> None:
        self.k = k
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        X = validate_data(
            self, X, accept_sparse="csr", dtype=_FLOATS, ensure_min_samples=2, ensure_min_features=2
        )
        pca = PCA(min(self.k, min(X.shape) - 1), random_state=self.random_state)
        self.steps_ = make_pipeline(pca, MinMaxScaler(clip=True)).fit(X)
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=_FLOATS, reset=False)
        return self.steps_.transform(X)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def four_selectors(features: int, components: int) -> dict[str, BaseEstimator]:
    return {
        "chi-square": BestColumns(chi_square, features),
        "PCA": PrincipalComponents(components),
        "document frequency": BestColumns(document_frequency, features),
        "information gain": BestColumns(information_gain, features),
    }
