"""Models refitted on fewer features: by RFE, SelectKBest, PCA and the genetic selector."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.decomposition import PCA

from fakenews_lab.evaluation.fitting import seeded
from fakenews_lab.evaluation.protocols import Protocol
from fakenews_lab.evaluation.results import Outcome
from fakenews_lab.evaluation.runner import Runner, task
from fakenews_lab.evaluation.splits import Holdout
from fakenews_lab.selection.genetic import GeneticSelector
from fakenews_lab.selection.rankings import elimination_order, univariate_order

RANKED = ("RFE", "SelectKBest")
SWEPT = (*RANKED, "PCA")
EVERY_FEATURE = "all features"
METHODS = (*SWEPT, "GA", EVERY_FEATURE)

Sweep = dict[tuple[str, int], Outcome]
"""Predictions by model and number of features."""


@dataclass(frozen=True, eq=False)
class Choice:
    """What the selectors learned from one protocol's training rows."""

    counts: Sequence[int]
    rankings: Mapping[str, np.ndarray]
    genetic: GeneticSelector
    """Not fitted in a choice that `Selectors.rank` made."""

    def columns(self, method: str, count: int) -> np.ndarray:
        """Positions in the table's order. The genetic selector sets its own count."""
        if method == "GA":
            return self.genetic.get_support(indices=True)
        return np.sort(self.rankings[method][:count])


@dataclass(frozen=True, eq=False)
class Selectors:
    counts: Sequence[int]
    ranker: BaseEstimator
    """The model whose importances RFE follows."""
    score: str
    """SelectKBest's statistic."""
    genetic: GeneticSelector

    def rank(
        self, runner: Runner, protocol: Protocol, rows: np.ndarray | slice = slice(None)
    ) -> Choice:
        """Run RFE and SelectKBest on the protocol's training rows, or on these of them."""
        training, seed = protocol.training_part(), protocol.seed
        X, y = training.features.to_numpy(float), training.fake
        counts = sorted({min(count, *X.shape) for count in self.counts})
        X, y = np.ascontiguousarray(X[rows]), y[rows]
        rankings = runner.run(
            {
                "RFE": task(elimination_order, seeded(self.ranker, seed), X, y),
                "SelectKBest": task(univariate_order, self.score, X, y, seed),
            }
        )
        return Choice(counts, rankings, self.genetic)

    def fit(self, runner: Runner, protocol: Protocol) -> Choice:
        """Run each selector on the protocol's training rows, with the protocol's seed."""
        return replace(self.rank(runner, protocol), genetic=self._search(runner, protocol))

    def fit_alike(self, runner: Runner, protocol: Protocol) -> Choice:
        """RFE and SelectKBest get the genetic search's rows, and keep as many features as it."""
        genetic = self._search(runner, protocol)
        ranked = self.rank(runner, protocol, genetic.rows_)
        return replace(ranked, counts=[int(genetic.support_.sum())], genetic=genetic)

    def _search(self, runner: Runner, protocol: Protocol) -> GeneticSelector:
        training = protocol.training_part()
        X, y = training.features.to_numpy(float), training.fake
        genetic = clone(seeded(self.genetic, protocol.seed))
        return genetic.fit(X, y, training.groups, partial(_as_one_batch, runner))


def _as_one_batch(
    runner: Runner, function: Callable[..., float], calls: list[tuple[Any, ...]]
) -> Iterable[float]:
    return runner.run({n: task(function, *call) for n, call in enumerate(calls)}).values()


def _components(data: Holdout, count: int) -> Holdout:
    project = PCA(count, svd_solver="covariance_eigh").fit(data.X_train).transform
    return replace(data, X_train=project(data.X_train), X_test=project(data.X_test))


def _keeping(data: Holdout, columns: np.ndarray) -> Holdout:
    return replace(
        data, X_train=data.X_train.take(columns, axis=1), X_test=data.X_test.take(columns, axis=1)
    )


def _views(runner: Runner, data: Holdout, choice: Choice, method: str) -> list[Holdout]:
    if method == EVERY_FEATURE:
        return [data]
    if method == "PCA":
        projected = runner.call(_components, data, max(choice.counts))
        return [_keeping(projected, np.arange(count)) for count in choice.counts]
    counts = choice.counts[:1] if method == "GA" else choice.counts
    return [_keeping(data, choice.columns(method, count)) for count in counts]


def refit(
    runner: Runner,
    models: Mapping[str, BaseEstimator],
    data: Holdout,
    choice: Choice,
    method: str,
    only: Container[tuple[str, int]] | None = None,
) -> Sweep:
    """Each model on each set of features that one of `METHODS` gives, or `only` these pairs."""
    views, tasks = _views(runner, data, choice, method), {}
    for name, model in models.items():
        ready = runner.seeded(model)
        for view in views:
            key = name, view.X_train.shape[1]
            if only is not None and key not in only:
                continue
            fit: Any = runner.fitting(ready, view)
            # An SVM's time grows with the square of the rows, so those fits start first.
            cost = fit.cost * (len(view.y_train) if name == "SVM" else 1)
            tasks[key] = fit.options(cost=cost)
    return runner.run(tasks)


def by_model(sweep: Sweep) -> dict[str, Outcome]:
    """A sweep that has one number of features, without it."""
    return {model: outcome for (model, _), outcome in sweep.items()}
