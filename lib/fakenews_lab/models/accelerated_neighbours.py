"""scikit-learn-intelex's neighbours, always in double precision.

Version 2026.2 measures single-precision rows in single precision, where a column near 10,000
leaves it at chance. scikit-learn widens them too.
"""

from typing import Any, Self

import numpy as np
from sklearnex.neighbors import KNeighborsClassifier


def _widened(X: Any) -> Any:
    single = np.any(getattr(X, "dtype", getattr(X, "dtypes", None)) == np.float32)
    return X.astype(float) if single else X


class AcceleratedNeighbours(KNeighborsClassifier):
    def fit(self, X: Any, y: Any) -> Self:
        return super().fit(_widened(X), y)

    def kneighbors(
        self, X: Any = None, n_neighbors: Any = None, return_distance: bool = True
    ) -> Any:
        return super().kneighbors(_widened(X), n_neighbors, return_distance)

    def predict(self, X: Any) -> np.ndarray:
        return super().predict(_widened(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        return super().predict_proba(_widened(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        return super().score(_widened(X), y, sample_weight)
