"""The exact RBF support vector machine for many rows of a few dense columns.

It solves `SVC`'s dual problem to the same tolerance. A row of the kernel is cheaper to compute
again than to fetch from memory, so nothing is cached: a few hundred coefficients are optimised at
a time, and their effect on all rows is one pass of small matrix products.

With up to 15 columns that is about five times as fast as scikit-learn-intelex. The gain shrinks
as columns are added.
"""

import warnings
from typing import Any, Self

import numpy as np
from numba import njit
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from fakenews_lab.errors import check_positive
from fakenews_lab.models.binary import BinaryClassifier

WORKING_SET = 512
SPARE_ROUNDS = 1_000
_TILE_ROWS, _TILE_COLUMNS = 64, 512
f32 = np.float32


@njit(inline="always", fastmath=True)
def _power_of_two(x: Any) -> Any:
    """2 to the power x ≤ 0 in single precision, in a form that the compiler can vectorise."""
    x = min(max(x, f32(-60)), f32(0))
    whole = np.floor(x + f32(0.5))
    part = x - whole
    series = f32(1.535336188e-4) * part + f32(1.339887440e-3)
    series = (series * part + f32(9.618437357e-3)) * part + f32(5.550332471e-2)
    series = (series * part + f32(2.402264791e-1)) * part + f32(6.931472028e-1)
    return (series * part + f32(1)) * np.int32((np.int32(whole) + 127) << 23).view(np.float32)


@njit(cache=True, fastmath=True)
def _kernel_sums(left: np.ndarray, right: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The kernel of two factors times `weights`, in tiles that stay in the processor's cache."""
    sums, work = np.zeros(len(left)), np.empty(_TILE_ROWS * _TILE_COLUMNS, f32)
    for first in range(0, len(right), _TILE_COLUMNS):
        columns = np.ascontiguousarray(right[first : first + _TILE_COLUMNS].T)
        share, width = weights[first : first + _TILE_COLUMNS], columns.shape[1]
        for start in range(0, len(left), _TILE_ROWS):
            rows = left[start : start + _TILE_ROWS]
            tile = work[: len(rows) * width].reshape(len(rows), width)
            np.dot(rows, columns, tile)
            for row in range(len(rows)):
                exponents, total = tile[row], f32(0)
                for column in range(width):
                    total += _power_of_two(exponents[column]) * share[column]
                sums[start + row] += total
    return sums


@njit(cache=True, error_model="numpy")
def _optimise_pairs(kernel: Any, beta: Any, slope: Any, low: Any, high: Any, gap: float) -> None:
    """Sequential minimal optimisation with second-order choice of pairs, in place."""
    for _ in range(100 * len(beta)):
        rise, top, bottom = 0, -np.inf, np.inf
        for n in range(len(beta)):
            if slope[n] > top and beta[n] < high[n]:
                rise, top = n, slope[n]
        fall, best, step = 0, -1.0, 0.0
        for n in range(len(beta)):
            if slope[n] < top and beta[n] > low[n]:
                bottom = min(bottom, slope[n])
                length = (top - slope[n]) / max(2.0 - 2.0 * kernel[rise, n], 1e-6)
                if length * (top - slope[n]) > best:
                    fall, best, step = n, length * (top - slope[n]), length
        if top - bottom < gap:
            return
        room_up, room_down = high[rise] - beta[rise], beta[fall] - low[fall]
        step = min(step, room_up, room_down)
        beta[rise] = high[rise] if step == room_up else beta[rise] + step
        beta[fall] = low[fall] if step == room_down else beta[fall] - step
        for n in range(len(beta)):
            slope[n] -= step * (kernel[rise, n] - kernel[fall, n])


def _smallest(values: np.ndarray, count: int) -> np.ndarray:
    return np.argpartition(values, min(count, len(values)) - 1)[:count]


def _solve(left: Any, right: Any, sign: Any, C: float, tol: float) -> tuple[np.ndarray, float]:
    """Each row's signed coefficient, and the intercept."""
    low, high = np.minimum(C * sign, 0), np.maximum(C * sign, 0)
    beta, slope, previous = np.zeros(len(sign)), sign.copy(), np.empty(0, int)
    for _ in range(SPARE_ROUNDS + len(sign)):
        can_rise = np.where(beta < high, slope, -np.inf)
        can_fall = np.where(beta > low, slope, np.inf)
        top, bottom = can_rise.max(), can_fall.min()
        if top - bottom < tol:
            break
        worst = [_smallest(side, WORKING_SET // 2) for side in (-can_rise, can_fall)]
        # Keeping the last set's free coefficients stops two sets from undoing each other's work.
        rows = np.unique(np.concatenate([*worst, previous]))
        kernel = np.exp2(np.clip(left[rows] @ right[rows].T, -60, 0))
        np.fill_diagonal(kernel, 1)
        new = beta[rows]
        gap = max(tol / 2, (top - bottom) / 10)
        _optimise_pairs(kernel, new, slope[rows], low[rows], high[rows], gap)
        change = new - beta[rows]
        moved = change != 0
        slope -= _kernel_sums(left, right[rows[moved]], change[moved].astype(f32))
        beta[rows] = new
        previous = rows[moved & (new > low[rows]) & (new < high[rows])][:WORKING_SET]
    else:
        warnings.warn("The tolerance was not reached.", ConvergenceWarning, stacklevel=3)
    free = (beta > low) & (beta < high)
    return beta, float(slope[free].mean() if free.any() else (top + bottom) / 2)


class DenseSVM(BinaryClassifier):
    """`SVC(kernel="rbf", gamma="scale")` for two classes."""

    def __init__(self, C: float = 1.0, tol: float = 1e-3) -> None:
        self.C = C
        self.tol = tol

    def _factors(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Two tables whose product is the base-2 logarithm of the kernel."""
        X = (X - self.centre_) * np.sqrt(2 * self.gamma_ / np.log(2))
        X = np.clip(X, -1e9, 1e9)  # the kernel is zero long before single precision overflows
        norms, ones = -0.5 * (X**2).sum(axis=1), np.ones(len(X))
        left, right = np.column_stack([X, norms, ones]), np.column_stack([X, ones, norms])
        return np.ascontiguousarray(left, f32), np.ascontiguousarray(right, f32)

    def fit(self, X: Any, y: Any) -> Self:
        check_positive(C=self.C, tol=self.tol)
        X, y = validate_data(self, X, y, dtype=float)
        y = self._learn_classes(y)
        self.gamma_, self.centre_ = 1 / (X.shape[1] * X.var() or 1), np.median(X, axis=0)
        left, right = self._factors(X)
        beta, self.intercept_ = _solve(left, right, 2.0 * y - 1, self.C, self.tol)
        self.support_factors_, self.dual_coef_ = right[beta != 0], beta[beta != 0].astype(f32)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        left, _ = self._factors(validate_data(self, X, dtype=float, reset=False))
        sums = _kernel_sums(left, self.support_factors_, self.dual_coef_)
        return (sums + self.intercept_).astype(f32)
