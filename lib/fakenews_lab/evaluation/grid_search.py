"""A cross-validated grid search in which the candidates share their work.

SVMs of one gamma share a kernel across every fold and C. Forests are the first trees of the
largest, and every K is read from one neighbour query. Any other estimator is simply fitted.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import ParameterGrid

from fakenews_lab.evaluation.fitting import fit_and_predict
from fakenews_lab.evaluation.metrics import Average, from_confusion, spread
from fakenews_lab.evaluation.results import Predictions
from fakenews_lab.evaluation.runner import Runner, Task, task
from fakenews_lab.evaluation.splits import Split
from fakenews_lab.models.binary import fake_codes
from fakenews_lab.models.sparse_forest import SparseForest
from fakenews_lab.models.sparse_neighbours import SparseNeighbours
from fakenews_lab.models.sparse_products import canonical
from fakenews_lab.models.sparse_svm import SparseSVM
from fakenews_lab.models.svm_solver import solve

Grids = Mapping[str, Mapping[str, BaseEstimator]]
"""For each classifier, its candidates under the names of their settings."""
Candidate = tuple[str, str]
_VOTERS: dict[type, str] = {SparseForest: "n_estimators", SparseNeighbours: "n_neighbors"}


def in_words(settings: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{name} = {value:g}" if isinstance(value, float) else f"{name} = {value}"
        for name, value in settings.items()
    )


def variants(
    model: BaseEstimator, name: str = "", **grid: Sequence[Any]
) -> dict[str, BaseEstimator]:
    """The model with each combination of settings. An empty list of values gives none."""
    found = {}
    for settings in ParameterGrid(grid) if all(grid.values()) else ():
        label = ", ".join(filter(None, [name, in_words(settings)]))
        found[label] = clone(model).set_params(**settings)
    return found


def point_score(answers: Predictions, metric: str, average: Average = "macro") -> float:
    """A score without its interval, for choosing."""
    counts = np.bincount(2 * answers.truth + answers.predicted, minlength=4).reshape(2, 2)
    return float(from_confusion(counts, metric, average))


def _answers(truth: np.ndarray, score: np.ndarray, cut: float) -> Predictions:
    return Predictions(truth, (score > cut).astype(np.int8), score)


def _svms(
    models: list[SparseSVM], X: Any, y: np.ndarray, splits: list[Split]
) -> list[list[Predictions]]:
    trains = np.array([np.bincount(split.train, minlength=len(y)) for split in splits], float)
    costs = np.vstack([model.C * trains for model in models])
    margins = solve(canonical(X), y, models[0].gamma, costs)[2].reshape(len(models), -1, len(y))
    return [
        [_answers(y[s.test], fold[s.test], 0) for s, fold in zip(splits, by_fold, strict=True)]
        for by_fold in margins
    ]


def _voters(
    models: list[BaseEstimator], X: Any, y: np.ndarray, splits: list[Split]
) -> list[list[Predictions]]:
    sizes = [getattr(model, _VOTERS[type(model)]) for model in models]
    largest = clone(models[np.argmax(sizes)])
    votes = [(y[s.test], largest.fit(X[s.train], y[s.train]).votes(X[s.test])) for s in splits]
    return [[_answers(truth, cast[:, :n].mean(1), 0.5) for truth, cast in votes] for n in sizes]


def _separately(
    models: list[BaseEstimator], X: Any, y: np.ndarray, splits: list[Split]
) -> list[list[Predictions]]:
    holdouts = [split.of(X, y) for split in splits]
    return [[fit_and_predict(model, holdout) for holdout in holdouts] for model in models]


def _family(model: BaseEstimator) -> tuple[Any, ...]:
    """Equal for models that can share work."""
    return type(model), getattr(model, "gamma", None), getattr(model, "random_state", None)


def _tasks(models: list[BaseEstimator], X: Any, y: np.ndarray, splits: list[Split]) -> list[Task]:
    if type(models[0]) is SparseSVM:
        return [task(_svms, models, X, y, splits).options(cost=2)]
    if type(models[0]) in _VOTERS:
        return [task(_voters, models, X, y, [split]).options(cost=1) for split in splits]
    return [task(_separately, models, X, y, [split]) for split in splits]


@dataclass(frozen=True)
class Search:
    grids: Grids
    answers: dict[Candidate, list[Predictions]]
    """Each candidate's predictions, one a fold."""
    metric: str

    def _scores(self, candidate: Candidate) -> list[float]:
        return [point_score(fold, self.metric) for fold in self.answers[candidate]]

    def winners(self) -> dict[str, str]:
        """Each classifier's settings with the best mean over folds. Ties go to the earlier."""
        means = {key: np.mean(self._scores(key)).round(12) for key in self.answers}
        return {
            name: list(grid)[np.argmax([means[name, settings] for settings in grid])]
            for name, grid in self.grids.items()
        }

    def ranking(self) -> list[str]:
        """The classifiers by the mean score of their winners, best first."""
        winners = self.winners()
        return sorted(winners, key=lambda name: -np.mean(self._scores((name, winners[name]))))

    def best(self) -> dict[str, BaseEstimator]:
        return {name: self.grids[name][settings] for name, settings in self.winners().items()}

    def table(self) -> pd.DataFrame:
        winners = self.winners()
        rows = [
            (name, settings, spread(self._scores((name, settings))), settings == winners[name])
            for name, grid in self.grids.items()
            for settings in grid
        ]
        table = pd.DataFrame(rows, columns=["model", "settings", self.metric, "chosen"])
        return table.set_index(["model", "settings"])


def search_grids(
    runner: Runner | None, grids: Grids, X: Any, y: np.ndarray, splits: list[Split], metric: str
) -> Search:
    """Without a runner it works in place, as a search inside a task must."""
    y = fake_codes(y)
    families: dict[Hashable, dict[Candidate, BaseEstimator]] = defaultdict(dict)
    for name, grid in grids.items():
        for settings, model in grid.items():
            families[_family(model)][name, settings] = runner.seeded(model) if runner else model
    tasks = {
        (tuple(members), number): wanted
        for members in families.values()
        for number, wanted in enumerate(_tasks(list(members.values()), X, y, splits))
    }
    answers: dict[Candidate, list[Predictions]] = defaultdict(list)
    done = runner.run(tasks) if runner else {k: t.function(*t.args) for k, t in tasks.items()}
    for (candidates, _), results in done.items():
        for candidate, by_fold in zip(candidates, results, strict=True):
            answers[candidate] += by_fold
    return Search(grids, dict(answers), metric)
