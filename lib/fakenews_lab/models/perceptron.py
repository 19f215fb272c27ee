"""scikit-learn's default `MLPClassifier` for two classes, with each epoch compiled.

The starting weights, batches, Adam steps and stopping rule are the same for the same seed. Only
the arithmetic differs: it is single precision, and there is no Python between batches. That is
about five times as fast, and scikit-learn-intelex has no perceptron.
"""

import math
import warnings
from typing import Any, Self

import numpy as np
from numba import njit
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from fakenews_lab.errors import InvalidValue, check_positive
from fakenews_lab.models.binary import BinaryClassifier

BATCH, PENALTY, RATE, TOLERANCE, PATIENCE = 200, 1e-4, 1e-3, 1e-4, 10
_LARGEST_LOSS = -math.log(np.finfo(float).eps)
# Smaller values are set to zero: they change nothing, and subnormal arithmetic is very slow.
_TINY = np.float32(1e-15)
_LARGEST_INPUT = 1e15
"""Beyond it, a squared gradient can overflow single precision."""
f32 = np.float32


@njit(cache=True, fastmath=True, error_model="numpy")
def _adam(state: np.ndarray, penalised: int, rows: int, step: int) -> float:
    """Updates a layer's weights and moments in place, and returns its penalty."""
    weights, summed, first, second = state[0], state[1], state[2], state[3]
    rate = f32(RATE * math.sqrt(1 - 0.999**step) / (1 - 0.9**step))
    squares, zero = f32(0), f32(0)
    for n in range(penalised):
        squares += weights[n] * weights[n]
        summed[n] += f32(PENALTY) * weights[n]
    for n in range(len(weights)):
        slope = summed[n] / f32(rows)
        slope = slope if abs(slope) > _TINY else zero
        mean = f32(0.9) * first[n] + f32(0.1) * slope
        square = f32(0.999) * second[n] + f32(0.001) * slope * slope
        first[n] = mean if abs(mean) > _TINY else zero
        second[n] = square if square > _TINY * _TINY else zero
        weights[n] -= rate * first[n] / (np.sqrt(second[n]) + f32(1e-8))
    return 0.5 * PENALTY * float(squares)


@njit(cache=True, fastmath=True, error_model="numpy")
def _epoch(X: np.ndarray, y: np.ndarray, inner: np.ndarray, outer: np.ndarray, step: int) -> float:
    """One pass in the rows' order. A layer is four lines: weights, gradient and Adam's moments.

    Each line ends with the biases, and `X` with a column of ones.
    """
    units = outer.shape[1] - 1
    weights, gradient = inner[0].reshape(-1, units), inner[1].reshape(-1, units)
    output, output_gradient = outer[0], outer[1]
    work = np.empty((BATCH, units), f32)
    loss, zero = 0.0, f32(0)
    for start in range(0, len(X), BATCH):
        batch = X[start : start + BATCH]
        hidden = work[: len(batch)]
        np.dot(batch, weights, hidden)
        output_gradient[:] = 0
        for row in range(len(batch)):
            active, total = hidden[row], output[units]
            for unit in range(units):
                total += max(active[unit], zero) * output[unit]
            sign = 1.0 - 2.0 * y[start + row]
            wrongness = sign * total
            odds = math.exp(-min(abs(wrongness), 30.0))
            loss += min(max(wrongness, 0.0) + math.log(1 + odds), _LARGEST_LOSS)
            error = f32(sign * (1.0 if wrongness > 0 else odds) / (1 + odds))
            for unit in range(units):
                output_gradient[unit] += error * max(active[unit], zero)
            output_gradient[units] += error
            for unit in range(units):
                back = error * output[unit]
                active[unit] = back if active[unit] > zero else zero
        np.dot(batch.T, hidden, gradient)
        step += 1
        loss += _adam(inner, inner.shape[1] - units, len(batch), step)
        loss += _adam(outer, units, len(batch), step)
    return loss / len(X)


def _layer(inputs: int, outputs: int, rng: np.random.RandomState) -> np.ndarray:
    bound = math.sqrt(6 / (inputs + outputs))
    state = np.zeros((4, (inputs + 1) * outputs), f32)
    state[0] = rng.uniform(-bound, bound, state.shape[1])
    return state


class MultilayerPerceptron(BinaryClassifier):
    """One hidden layer of rectified units, trained by Adam until the loss stops falling."""

    def __init__(self, hidden: int = 100, max_iter: int = 200, random_state: Any = None) -> None:
        self.hidden = hidden
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        check_positive(hidden=self.hidden, max_iter=self.max_iter)
        X, y = validate_data(self, X, y, dtype=f32)
        if max(X.max(), -X.min()) > _LARGEST_INPUT:
            raise InvalidValue(
                f"A feature lies beyond {_LARGEST_INPUT:g}. Scale the columns first."
            )
        y = self._learn_classes(y)
        rng = check_random_state(self.random_state)
        inner, outer = _layer(X.shape[1], self.hidden, rng), _layer(self.hidden, 1, rng)
        X = np.ascontiguousarray(np.column_stack([X, np.ones(len(X), f32)]))
        order, best, stalled = np.arange(len(X)), math.inf, 0
        self.loss_curve_: list[float] = []
        for epoch in range(self.max_iter):
            order = order[rng.permutation(len(X))]
            steps = epoch * math.ceil(len(X) / BATCH)
            loss = _epoch(X.take(order, axis=0), y[order], inner, outer, steps)
            self.loss_curve_.append(loss)
            stalled = stalled + 1 if loss > best - TOLERANCE else 0
            best = min(best, loss)
            if stalled > PATIENCE:
                break
        else:
            warnings.warn("The loss was still falling.", ConvergenceWarning, stacklevel=2)
        self.n_iter_ = len(self.loss_curve_)
        self.inner_ = inner[0].reshape(-1, self.hidden).astype(float)
        self.outer_ = outer[0].astype(float)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False)
        hidden = np.maximum(X @ self.inner_[:-1] + self.inner_[-1], 0)
        second = expit(hidden @ self.outer_[:-1] + self.outer_[-1])
        return np.column_stack([1 - second, second])
