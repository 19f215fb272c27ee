"""Counts, presence and TF-IDF, in two steps so that a corpus is counted only once.

`TermCounts` then `TermWeights` equals scikit-learn's `TfidfVectorizer`. `TermWeights` drops every
column that its training rows lack, so counting a whole corpus first leaks nothing from test rows.
"""

from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from fakenews_lab.errors import LabError, check_options
from fakenews_lab.text.tokens import TextTransformer, tokenise


def count_terms(texts: Iterable[str]) -> tuple[sparse.csr_matrix, np.ndarray]:
    """How often each cleaned text holds each word, and the words in alphabetical order."""
    tokens = tokenise(texts)
    return tokens.counts(), tokens.words


class TermCounts(TextTransformer):
    """`count_terms` for a pipeline: the columns are the words of the training texts."""

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> sparse.csr_matrix:
        counts, words = count_terms(X)
        self.terms_ = words.tolist()
        return counts

    def transform(self, X: Iterable[str]) -> sparse.csr_matrix:
        check_is_fitted(self)
        counts, words = count_terms(X)
        column = pd.Index(self.terms_).get_indexer(words)
        known = counts[:, column >= 0]
        layout = (known.data, column[column >= 0][known.indices], known.indptr)
        return sparse.csr_matrix(layout, shape=(known.shape[0], len(self.terms_)))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(self.terms_, dtype=object)


class TermWeights(TransformerMixin, BaseEstimator):
    """Keeps the `max_terms` most frequent terms found in `min_rows` training rows or more."""

    def __init__(
        self,
        weighting: Literal["counts", "presence", "tfidf"] = "tfidf",
        max_terms: int | None = None,
        min_rows: int = 1,
    ) -> None:
        self.weighting = weighting
        self.max_terms = max_terms
        self.min_rows = min_rows

    def _counts(self, X: Any, reset: bool) -> sparse.csr_matrix:
        check_options(self)
        checked = validate_data(self, X, accept_sparse="csr", dtype=np.float32, reset=reset)
        return sparse.csr_matrix(checked)

    def fit(self, X: Any, y: Any = None) -> Self:
        counts = self._counts(X, reset=True)
        rows_with_term = np.bincount(counts.indices, minlength=counts.shape[1])
        kept = np.flatnonzero(rows_with_term >= max(self.min_rows, 1))
        if not len(kept):
            raise LabError(f"No word is left in {self.min_rows} or more training texts.")
        if self.max_terms is not None and len(kept) > self.max_terms:
            totals = np.bincount(counts.indices, counts.data, counts.shape[1])[kept]
            # Ties go to the earlier term, on every processor.
            kept = np.sort(kept[np.argsort(-totals, kind="stable")[: self.max_terms]])
        self.columns_ = kept
        idf = np.log((1 + counts.shape[0]) / (1 + rows_with_term[kept])) + 1
        self.idf_ = idf.astype(np.float32)
        return self

    def transform(self, X: Any) -> sparse.csr_matrix:
        check_is_fitted(self)
        weights = self._counts(X, reset=False)[:, self.columns_]
        if self.weighting == "presence":
            weights.data[:] = 1
        elif self.weighting == "tfidf":
            weights.data *= self.idf_[weights.indices]
            normalize(weights, copy=False)
        return weights

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        if input_features is None:
            return np.array([f"x{column}" for column in self.columns_], dtype=object)
        return np.asarray(input_features, dtype=object)[self.columns_]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags
