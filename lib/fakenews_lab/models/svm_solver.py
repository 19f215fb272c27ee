"""The SVM's dual problem, solved for many folds and values of C on one kernel.

It is libsvm's problem, pair selection and stopping rule. Each round takes the rows that are
furthest from optimal, computes their kernel rows once, and advances every problem on them. No
library shares a kernel between fits without storing it, which takes 9 GB for 48,000 rows.

A problem is a lower and an upper bound on each row's signed coefficient. Its residual is each
row's sign minus the kernel expansion there, and is level across free rows at the optimum.
"""

import warnings
from typing import Any

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from fakenews_lab.models.sparse_products import Closeness

TOLERANCE = 1e-3
SPARE_ROUNDS = 1_000
"""A solver gives up after one round a row, and this many more."""
_WORKING_ROWS = 512
_STORED_UP_TO = 10_000
"""Rows whose whole kernel is kept: 400 MB."""


def _whole_kernel(closeness: Closeness, X: sparse.csr_matrix) -> np.ndarray:
    kernel = np.empty((X.shape[0], closeness.size), np.float32)
    for part, block in closeness.blocks(X):
        np.exp(block, out=kernel[part])
    return kernel


class RbfKernel:
    def __init__(self, X: sparse.csr_matrix, gamma: float) -> None:
        self._X, self._gamma, self._closeness = X, gamma, Closeness(X, gamma)
        self._stored = _whole_kernel(self._closeness, X) if X.shape[0] <= _STORED_UP_TO else None

    def among(self, rows: np.ndarray) -> np.ndarray:
        if self._stored is not None:
            return self._stored[rows].take(rows, axis=1)
        few = self._X[rows]
        return _whole_kernel(Closeness(few, self._gamma), few)

    def expand(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """`weights @ kernel[rows]`."""
        if self._stored is not None:
            return weights @ self._stored[rows]
        total = np.zeros((len(weights), self._closeness.size), np.float32)
        for part, block in self._closeness.blocks(self._X[rows]):
            total += weights[:, part] @ np.exp(block, out=block)
        return total


@njit("Tuple((i8, f8, i8, f8))(f8[::1], f8[::1], f8[::1], f8[::1])", cache=True)
def _extremes(residual: Any, value: Any, lower: Any, upper: Any) -> tuple[int, float, int, float]:
    """The highest residual among rows that can rise, and the lowest among those that can fall."""
    riser, highest, faller, lowest = 0, -np.inf, 0, np.inf
    for row in range(len(value)):
        rising = residual[row] if value[row] < upper[row] else -np.inf
        falling = residual[row] if value[row] > lower[row] else np.inf
        if rising > highest:
            riser, highest = row, rising
        if falling < lowest:
            faller, lowest = row, falling
    return riser, highest, faller, lowest


@njit("b1(f8[::1], f8[::1], f8[::1], f8[::1], f8[:, ::1])", cache=True, error_model="numpy")
def _add_needs(residual: Any, value: Any, lower: Any, upper: Any, needs: Any) -> bool:
    """Add how much each row needs to rise and to fall. False if the problem is solved."""
    riser, highest, faller, lowest = _extremes(residual, value, lower, upper)
    if highest - lowest < TOLERANCE:
        return False
    scale = 1 / (highest - lowest)
    for row in range(len(value)):
        place = (residual[row] - lowest) * scale
        needs[0, row] += max(place, 0.0) ** 4 * (value[row] < upper[row])
        needs[1, row] += max(1 - place, 0.0) ** 4 * (value[row] > lower[row])
    # With its worst pair among the chosen rows, every problem advances in every round.
    needs[0, riser] = needs[1, faller] = np.inf
    return True


@njit("void(f4[:, ::1], f8[::1], f8[::1], f8[::1], f8[::1])", cache=True, error_model="numpy")
def _advance(kernel: Any, residual: Any, value: Any, lower: Any, upper: Any) -> None:
    """Optimise pairs of these rows until the gap between them has shrunk to a fifth."""
    i, highest, _, lowest = _extremes(residual, value, lower, upper)
    goal = max(TOLERANCE / 2, (highest - lowest) / 5)
    gains = np.empty(len(value))
    for _ in range(20 * len(value)):
        if highest - lowest < goal:
            break
        first = kernel[i]
        for row in range(len(value)):
            gap = max(highest - residual[row], 0.0) * (value[row] > lower[row])
            gains[row] = gap * gap / max(1.0 - first[row], 1e-6)
        j, most = 0, 0.0
        for row in range(len(value)):
            if gains[row] > most:
                j, most = row, gains[row]
        room_i, room_j = upper[i] - value[i], value[j] - lower[j]
        step = min((highest - residual[j]) / (2 * max(1.0 - first[j], 1e-6)), room_i, room_j)
        value[i] = upper[i] if step == room_i else value[i] + step
        value[j] = lower[j] if step == room_j else value[j] - step
        second = kernel[j]
        for row in range(len(value)):
            residual[row] -= step * (first[row] - second[row])
        i, highest, _, lowest = _extremes(residual, value, lower, upper)


def _intercept(
    residual: np.ndarray, value: np.ndarray, lower: np.ndarray, upper: np.ndarray
) -> float:
    free = (lower < value) & (value < upper)
    if free.any():
        return float(residual[free].mean())
    _, highest, _, lowest = _extremes(residual, value, lower, upper)
    return (highest + lowest) / 2


def solve(
    X: sparse.csr_matrix, y: np.ndarray, gamma: float, costs: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each problem's signed coefficients, intercept, and decision values for all rows.

    `costs[problem, row]` is C, or zero for a row that the problem holds out.
    """
    kernel, sign = RbfKernel(X, gamma), 2.0 * y - 1
    lower, upper = np.minimum(costs * sign, 0), np.maximum(costs * sign, 0)
    value, residual = np.zeros(costs.shape), np.tile(sign, (len(costs), 1))
    problems = list(zip(residual, value, lower, upper, strict=True))
    unsolved = list(range(len(costs)))
    each_way = min(max(_WORKING_ROWS // 2, len(costs)), len(y))
    for _ in range(SPARE_ROUNDS + len(y)):
        needs = np.zeros((2, len(y)))
        unsolved = [n for n in unsolved if _add_needs(*problems[n], needs)]
        if not unsolved:
            break
        rows = np.unique(np.argsort(-needs, axis=1, kind="stable")[:, :each_way])
        among = kernel.among(rows)
        steps = np.empty((len(unsolved), len(rows)), np.float32)
        for step, n in zip(steps, unsolved, strict=True):
            part = [array[rows] for array in problems[n]]
            _advance(among, *part)
            step[:] = part[1] - value[n, rows]
            value[n, rows] = part[1]
        moved = steps.any(axis=0)
        for n, change in zip(unsolved, kernel.expand(rows[moved], steps[:, moved]), strict=True):
            residual[n] -= change
    else:
        warnings.warn("The tolerance was not reached.", ConvergenceWarning, stacklevel=2)
    intercepts = np.array([_intercept(*problem) for problem in problems])
    return value, intercepts, sign - residual + intercepts[:, None]
