"""Feature selection by a genetic algorithm, on DEAP's operators."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import starmap
from typing import Any, Self

import numpy as np
from deap import algorithms, base, tools
from sklearn.base import BaseEstimator, MetaEstimatorMixin, clone
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, train_test_split
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

Bits = tuple[int, ...]
Folds = list[tuple[np.ndarray, np.ndarray]]
Starmap = Callable[[Callable[..., float], list[tuple[Any, ...]]], Iterable[float]]


# Plain classes, since those of `deap.creator` are global and break in worker processes.
class _Accuracy(base.Fitness):
    weights = (1.0,)


class _Subset(list[int]):
    def __init__(self, bits: Iterable[int]) -> None:
        super().__init__(bits)
        self.fitness = _Accuracy()


@contextmanager
def _python_random(seed: int) -> Iterator[None]:
    """DEAP draws from the `random` module, whose state belongs to the caller."""
    state = random.getstate()
    random.seed(int(seed))
    try:
        yield
    finally:
        random.setstate(state)


def subset_accuracy(
    estimator: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: Folds, bits: Bits
) -> float:
    """Mean accuracy over the folds, on the columns whose bit is set."""
    if not any(bits):
        return 0.0
    X = X[:, np.flatnonzero(bits)]
    right = [
        np.mean(clone(estimator).fit(X[train], y[train]).predict(X[test]) == y[test])
        for train, test in folds
    ]
    return float(np.mean(right))


class GeneticSelector(SelectorMixin, MetaEstimatorMixin, BaseEstimator):
    """Keeps the subset of columns on which `estimator` had the best cross-validated accuracy.

    A pair of tournament winners swaps a segment with chance `crossover`. A child mutates with
    chance `mutation`, and then each of its bits flips with chance `flip`. `fitness_rows` limits
    the cross-validation to one sample of the rows. Of equally good subsets the smaller wins.

    After `fit`, `scores_` holds every subset met, each scored once, and `history_` has one line
    a generation: the best accuracy so far, and the population's mean. `rows_` are the positions
    of the rows that the search saw.
    """

    def __init__(
        self,
        estimator: BaseEstimator,
        population: int = 20,
        generations: int = 10,
        crossover: float = 0.5,
        mutation: float = 0.2,
        flip: float = 0.05,
        tournament: int = 3,
        folds: int = 5,
        fitness_rows: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.population = population
        self.generations = generations
        self.crossover = crossover
        self.mutation = mutation
        self.flip = flip
        self.tournament = tournament
        self.folds = folds
        self.fitness_rows = fitness_rows
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None, starmap: Starmap = starmap) -> Self:
        """`groups` stay within one fold. `starmap` scores each generation's new subsets."""
        X, y = validate_data(self, X, y, ensure_min_samples=self.folds)
        check_classification_targets(y)
        rng = check_random_state(self.random_state)
        self.rows_, folds = self._sample_and_folds(y, groups, rng.randint(2**31 - 1))
        X, y = X[self.rows_], y[self.rows_]
        drawn = rng.randint(2, size=(self.population, X.shape[1]))
        drawn[~drawn.any(axis=1)] = 1
        population = [_Subset(bits) for bits in drawn.tolist()]
        self.scores_: dict[Bits, float] = {}
        history = []
        for generation in range(self.generations + 1):
            if generation:
                population = self._children(population, rng.randint(2**31 - 1))
            new = [
                bits for bits in dict.fromkeys(map(tuple, population)) if bits not in self.scores_
            ]
            scored = starmap(subset_accuracy, [(self.estimator, X, y, folds, bits) for bits in new])
            self.scores_.update(zip(new, scored, strict=True))
            accuracies = [self.scores_[tuple(subset)] for subset in population]
            for subset, accuracy in zip(population, accuracies, strict=True):
                subset.fitness.values = (accuracy,)
            history.append((max(self.scores_.values()), np.mean(accuracies)))
        best = max(filter(any, self.scores_), key=lambda bits: (self.scores_[bits], -sum(bits)))
        self.support_, self.history_ = np.array(best, bool), np.array(history)
        return self

    def _sample_and_folds(self, y: np.ndarray, groups: Any, seed: int) -> tuple[np.ndarray, Folds]:
        rows = np.arange(len(y))
        # A stratified draw must leave out a row of each class.
        if self.fitness_rows and self.fitness_rows <= len(y) - len(np.unique(y)):
            rows = train_test_split(
                rows, train_size=self.fitness_rows, stratify=y, random_state=seed
            )[0]
        if groups is None:
            splitter = StratifiedKFold(self.folds, shuffle=True, random_state=seed)
            return rows, list(splitter.split(rows, y[rows]))
        groups = np.asarray(groups)[rows]
        count = min(self.folds, len(np.unique(groups)))
        splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed)
        folds = splitter.split(rows, y[rows], groups)
        return rows, [(train, test) for train, test in folds if len(test)]

    def _children(self, parents: list[_Subset], seed: int) -> list[_Subset]:
        toolbox = base.Toolbox()
        toolbox.register("mate", tools.cxTwoPoint)
        toolbox.register("mutate", tools.mutFlipBit, indpb=self.flip)
        crossover = self.crossover if self.n_features_in_ > 1 else 0  # one bit has no segments
        with _python_random(seed):
            winners = tools.selTournament(parents, len(parents), self.tournament)
            return algorithms.varAnd(winners, toolbox, crossover, self.mutation)

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
