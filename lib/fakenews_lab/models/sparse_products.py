"""Dot products between the rows of sparse matrices, a block of rows at a time.

A few frequent terms make up most of the work on text. Their columns go through one dense matrix
product, and the many rare ones through an inverted index.

Squared distances follow from those products in single precision. Two rows that are near each other
and far from the origin lose all their digits that way, so such pairs are measured again directly.
"""

import math
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.utils import Tags
from sklearn.utils.extmath import row_norms
from sklearn.utils.validation import check_is_fitted, validate_data

from fakenews_lab.models.binary import BinaryClassifier

_DENSE_ABOVE = 0.12
"""The share of rows with a term at which the dense product becomes the cheaper one."""
_BLOCK_CELLS = 6_000_000
_NEAR = 1 / 64
"""A squared distance under this share of a row's squared length has lost over two of its digits."""
_ROWS = "Tuple((i8[::1], i4[::1], f8[::1]))"


@njit("void(f4[:, ::1], i8[:], i4[:], f4[:], i8[:], u4[::1], f4[::1])", cache=True)
def _add_rare_terms(
    out: Any, starts: Any, terms: Any, weights: Any, term_starts: Any, holders: Any, held: Any
) -> None:
    for row in range(len(out)):
        line = out[row]
        for at in range(starts[row], starts[row + 1]):
            first, last, weight = term_starts[terms[at]], term_starts[terms[at] + 1], weights[at]
            others, values = holders[first:last], held[first:last]
            for n in range(len(others)):
                line[others[n]] += weight * values[n]


@njit(inline="always")
def _squared_distance(rows: Any, row: int, others: Any, other: int) -> float:
    (starts, terms, weights), (other_starts, other_terms, other_weights) = rows, others
    there, end, total = other_starts[other], other_starts[other + 1], 0.0
    for at in range(starts[row], starts[row + 1]):
        gap = weights[at]
        while there < end and other_terms[there] <= terms[at]:
            if other_terms[there] == terms[at]:
                gap -= other_weights[there]
            else:
                total += other_weights[there] ** 2
            there += 1
        total += gap**2
    for at in range(there, end):
        total += other_weights[at] ** 2
    return total


@njit(f"void(f4[:, ::1], f4[:], {_ROWS}, {_ROWS}, f8)", cache=True)
def _measure_near_pairs(out: Any, lengths: Any, rows: Any, others: Any, scale: float) -> None:
    for row in range(len(out)):
        line, far = out[row], np.float32(-_NEAR * lengths[row])
        # Counting is vectorised, and most lines hold no such pair. An overflow's NaN counts too.
        near = np.int32(0)
        for other in range(len(line)):
            near = np.int32(near + (not line[other] < far))
        for other in range(len(line) if near else 0):
            if not line[other] < far:
                line[other] = -scale * _squared_distance(rows, row, others, other)


def _layout(X: sparse.csr_matrix) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return X.indptr.astype(np.int64), X.indices.astype(np.int32), X.data.astype(np.float64)


class Closeness:
    """`-scale * squared distance` from any rows to the rows of `X`. All are `canonical`."""

    @np.errstate(over="ignore")
    def __init__(self, X: sparse.csr_matrix, scale: float = 1.0) -> None:
        self.size, self._scale, self._rows = X.shape[0], scale, _layout(X)
        X = self._scaled(X)
        frequent = np.bincount(X.indices, minlength=X.shape[1]) > _DENSE_ABOVE * self.size
        self._frequent = np.flatnonzero(frequent)
        # The two extra columns bring both rows' squared lengths into the same product.
        columns = [2 * X[:, self._frequent].toarray(), -row_norms(X, True), -np.ones(self.size)]
        self._dense = np.column_stack(columns).astype(np.float32)
        rare = X.tocsc()
        rare.data[np.repeat(frequent, np.diff(rare.indptr))] = 0
        rare.eliminate_zeros()
        weights = (2 * rare.data).astype(np.float32)
        self._index = rare.indptr.astype(np.int64), rare.indices.astype(np.uint32), weights

    def _scaled(self, X: sparse.csr_matrix) -> sparse.csr_matrix:
        return X if self._scale == 1 else X * math.sqrt(self._scale)

    def blocks(self, rows: sparse.csr_matrix) -> Iterator[tuple[slice, np.ndarray]]:
        """Which of `rows`, and their closeness. Each block overwrites the one before it."""
        count, (starts, terms, exact) = rows.shape[0], _layout(rows)
        with np.errstate(over="ignore"):
            rows = self._scaled(rows)
            columns = [rows[:, self._frequent].toarray(), np.ones(count), row_norms(rows, True)]
            dense = np.column_stack(columns).astype(np.float32)
            weights = rows.data.astype(np.float32)
        step = max(1, _BLOCK_CELLS // self.size)
        buffer = np.empty((min(step, count), self.size), np.float32)
        for first in range(0, count, step):
            part = slice(first, min(first + step, count))
            with np.errstate(over="ignore", invalid="ignore"):
                out = np.matmul(dense[part], self._dense.T, out=buffer[: part.stop - first])
            _add_rare_terms(out, starts[first:], terms, weights, *self._index)
            these = starts[first:], terms, exact
            _measure_near_pairs(out, dense[part, -1], these, self._rows, self._scale)
            yield part, out


def canonical(X: Any) -> sparse.csr_matrix:
    """A copy in floats, with each cell stored once and in order, and no stored zeros."""
    rows = sparse.csr_matrix(X, copy=True)
    if rows.dtype != np.float32:
        rows = rows.astype(np.float64, copy=False)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    return rows


class SparseClassifier(BinaryClassifier):
    """The input checks of a classifier of two classes that works on sparse rows."""

    _floats: tuple[type, ...] = (np.float64, np.float32)

    def _learn(self, X: sparse.csr_matrix, y: np.ndarray) -> None:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=self._floats)
        codes = self._learn_classes(y)
        self._learn(canonical(X), codes)
        return self

    def _rows(self, X: Any) -> sparse.csr_matrix:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=self._floats, reset=False)
        return canonical(X)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
