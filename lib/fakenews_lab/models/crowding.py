"""How NSGA-II ranks the solutions of one front. In pymoo, larger values survive."""

from functools import partial
from typing import Literal

import numpy as np
from numba import njit
from pymoo.operators.survival.rank_and_crowding.metrics import (
    FunctionalDiversity,
    get_crowding_function,
)

from fakenews_lab.errors import check_option

Crowding = Literal["cd", "cdl", "cdl-min"]
"""The crowding distance; the paper's level (CDL); CDL on the least distance, not the sum."""


@njit(cache=True)
def crowding_levels(objectives: np.ndarray, least: bool) -> np.ndarray:
    """Eqs. 10 and 11 for one front of objectives to minimise. Lower levels are preferred.

    The extremes get level 0. Each further level goes to the solution with the largest sum of
    distances to those already ranked, or with `least`, the largest distance to the nearest one.
    """
    count, width = objectives.shape
    levels = np.full(count, -1)
    for objective in range(width):
        levels[np.argmin(objectives[:, objective])] = 0
    apart = np.full(count, np.inf if least else 0.0)
    for level in range(count):
        best = -1
        for i in np.flatnonzero(levels == level):
            for j in range(count):
                squares = 0.0
                for objective in range(width):
                    squares += (objectives[i, objective] - objectives[j, objective]) ** 2
                distance = np.sqrt(squares)
                apart[j] = min(apart[j], distance) if least else apart[j] + distance
        for j in range(count):
            if levels[j] < 0 and (best < 0 or apart[j] > apart[best]):
                best = j
        if best < 0:
            break
        levels[best] = level + 1
    return levels


def _negated_levels(objectives: np.ndarray, least: bool, n_remove: int = 0) -> np.ndarray:
    return -crowding_levels(objectives, least)


def crowding_operator(name: Crowding) -> FunctionalDiversity:
    """For pymoo's `RankAndCrowding(crowding_func=...)`, or for `nsga2.evolve`."""
    check_option("crowding", name, Crowding)
    if name == "cd":
        return get_crowding_function("cd")
    least = name == "cdl-min"
    # "cd" keeps duplicates, so a fair comparison keeps them here too.
    return FunctionalDiversity(partial(_negated_levels, least=least), filter_out_duplicates=False)
