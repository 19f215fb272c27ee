"""Euclidean nearest neighbours among sparse rows. Of equally near rows, the earlier one wins.

On TF-IDF it is about three times faster than scikit-learn's, and one query serves every K.
"""

import math
from typing import Any

import numpy as np
from numba import njit
from scipy import sparse

from fakenews_lab.models.sparse_products import Closeness, SparseClassifier


@njit("void(f4[:, ::1], i8[:, ::1])", cache=True)
def _fill_nearest(closeness: Any, nearest: Any) -> None:
    count = nearest.shape[1]
    for row in range(len(closeness)):
        best = np.full(count, -np.inf, np.float32)
        for other, value in enumerate(closeness[row]):
            if value > best[count - 1]:
                at = count - 1
                while at and value > best[at - 1]:
                    best[at], nearest[row, at] = best[at - 1], nearest[row, at - 1]
                    at -= 1
                best[at], nearest[row, at] = value, other


class SparseNeighbours(SparseClassifier):
    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def _learn(self, X: sparse.csr_matrix, y: np.ndarray) -> None:
        if not 1 <= self.n_neighbors <= len(y):
            raise ValueError(f"{self.n_neighbors} neighbours cannot be had from {len(y)} rows.")
        self.rows_, self.labels_ = X, y

    def votes(self, X: Any) -> np.ndarray:
        """Each row's neighbours' classes, nearest first: the first K of them are K's votes."""
        rows = self._rows(X)
        nearest = np.zeros((rows.shape[0], self.n_neighbors), np.int64)
        # A power of two keeps squares within single precision's range, and ties as they are.
        scale = 4.0 ** -round(math.log2(np.abs(self.rows_.data).max(initial=0) or 1))
        for part, block in Closeness(self.rows_, scale).blocks(rows):
            _fill_nearest(block, nearest[part])
        return self.labels_[nearest]

    def predict_proba(self, X: Any) -> np.ndarray:
        share = self.votes(X).mean(axis=1)
        return np.column_stack([1 - share, share])
