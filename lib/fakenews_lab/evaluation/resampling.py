"""Confusion matrices of resampled and of permuted test rows, indexed `[..., truth, predicted]`.

The unit is a row, or a whole group where the split is grouped. Units with the same counts are
interchangeable, so drawing how many of each kind to take is exact, and its cost does not grow
with the rows.
"""

import math

import numpy as np
from scipy import stats

from fakenews_lab.evaluation.results import Predictions

RESAMPLES = 2_000
PERMUTATIONS = 9_999


def _kinds(*models: Predictions) -> tuple[np.ndarray, np.ndarray]:
    """The distinct units, as joint counts of the truth and each model's answer, and how often."""
    cell = models[0].truth.astype(np.int64)
    for model in models:
        cell = 2 * cell + model.predicted
    cells = 2 ** (len(models) + 1)
    if models[0].groups is None:
        return np.eye(cells), np.bincount(cell, minlength=cells)
    group = np.unique(models[0].groups, return_inverse=True)[1]
    by_group = np.bincount(group * cells + cell, minlength=(group.max() + 1) * cells)
    return np.unique(by_group.reshape(-1, cells), axis=0, return_counts=True)


def bootstrapped(*models: Predictions) -> np.ndarray:
    """The joint counts of the truth and each model's answer: observed first, then resampled."""
    kinds, frequency = _kinds(*models)
    total = frequency.sum()
    draws = np.random.default_rng(0).multinomial(total, frequency / total, RESAMPLES)
    counts = np.vstack([frequency, draws]).astype(float) @ kinds
    return counts.reshape(-1, *[2] * (len(models) + 1))


def swaps(first: Predictions, second: Predictions) -> tuple[np.ndarray, np.ndarray]:
    """What passes from the first model's counts to the second's when units trade their answers.

    Returns the possible trades and the chance of each: all of them where they are few, and
    otherwise a random sample that includes the observed one, in which nothing is traded.
    """
    kinds, frequency = _kinds(first, second)
    joint = kinds.reshape(-1, 2, 2, 2)
    moved = (joint.sum(3) - joint.sum(2)).reshape(-1, 4)
    differing = moved.any(axis=1) & (frequency > 0)
    if not differing.any():
        return np.zeros((1, 2, 2)), np.ones(1)
    moved, kind = np.unique(moved[differing], axis=0, return_inverse=True)
    units = np.bincount(kind.ravel(), frequency[differing]).astype(int)
    if math.prod((units + 1).tolist()) <= PERMUTATIONS:
        traded = np.indices(tuple(units + 1)).reshape(len(units), -1).T
        chance = stats.binom.pmf(traded, units, 0.5).prod(axis=1)
    else:
        traded = np.random.default_rng(0).binomial(units, 0.5, (PERMUTATIONS + 1, len(units)))
        traded[0] = 0
        chance = np.full(len(traded), 1 / len(traded))
    return (traded.astype(float) @ moved).reshape(-1, 2, 2), chance


def independent_units(model: Predictions) -> float:
    """The rows; or the number of equally large groups that would be worth as much (Kish)."""
    if model.groups is None:
        return float(len(model.truth))
    sizes = np.unique(model.groups, return_counts=True)[1].astype(float)
    return float(sizes.sum() ** 2 / (sizes**2).sum())


def stretch(units: float) -> float:
    """How much too narrow a large-sample interval is with so few units: Student's t over z."""
    units = max(units, 2.0)
    return float(np.sqrt(units / (units - 1)) * stats.t.ppf(0.975, units - 1) / 1.959964)
