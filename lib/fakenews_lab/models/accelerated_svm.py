"""scikit-learn-intelex's SVM, guarded where version 2026.2 goes wrong without a word.

It hangs on sparse rows that hold nothing, or returns a wrong model. They are common once a selector
has run on short texts. A stored zero in each one avoids that and changes no number.

It also keeps single precision for rows too long for it, and is silent at its iteration limit.
"""

import warnings
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.extmath import row_norms
from sklearnex.svm import SVC

_ROUNDS = 10_000
"""What `max_iter=-1` means to oneDAL."""
_SINGLE_PRECISION_UP_TO = 1_000
"""For gamma times a row's squared length. The kernel's error is about 1e-7 of that."""


def _without_empty_rows(X: Any) -> Any:
    if not sparse.issparse(X):
        return X
    X = X.tocsr()
    empty = np.diff(X.indptr) == 0
    if not empty.any():
        return X
    at = X.indptr[:-1][empty]
    starts = X.indptr + np.concatenate([[0], np.cumsum(empty)]).astype(X.indptr.dtype)
    layout = (np.insert(X.data, at, 0), np.insert(X.indices, at, 0), starts)
    return sparse.csr_matrix(layout, shape=X.shape)


class AcceleratedSVC(SVC):
    def _needs_double(self, X: Any) -> bool:
        cells = X if sparse.issparse(X) else np.asarray(X)
        if cells.dtype != np.float32 or cells.ndim != 2 or 0 in cells.shape:
            return False
        lengths, width = row_norms(cells.astype(float), squared=True), cells.shape[1]
        # gamma="scale" is one over the width times the variance of all cells.
        spread = lengths.mean() - width * (cells.sum(dtype=float) / len(lengths) / width) ** 2
        named = {"scale": 1 / max(spread, 1e-300), "auto": 1 / width}
        gamma = named[self.gamma] if isinstance(self.gamma, str) else self.gamma
        return float(gamma) * float(lengths.max()) > _SINGLE_PRECISION_UP_TO

    def _guarded(self, X: Any) -> Any:
        widen = getattr(self, "_double", False) and hasattr(X, "astype")
        return _without_empty_rows(X.astype(float) if widen else X)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._validate_params()
        self._double = self._needs_double(X)
        super().fit(self._guarded(X), y, sample_weight)
        if np.max(self.n_iter_) >= (_ROUNDS if self.max_iter == -1 else self.max_iter):
            warnings.warn("The tolerance was not reached.", ConvergenceWarning, stacklevel=2)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        return super().decision_function(self._guarded(X))

    def predict(self, X: Any) -> np.ndarray:
        return super().predict(self._guarded(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        return super().score(self._guarded(X), y, sample_weight)
