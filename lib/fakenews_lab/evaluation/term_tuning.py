"""The Arabic paper's method: a grid search on all terms, then chi-square for the winning SVM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import check_is_fitted

from fakenews_lab.evaluation.fitting import seeded
from fakenews_lab.evaluation.grid_search import Grids, Search, search_grids
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.splits import Split, folds, random_split
from fakenews_lab.models.binary import BinaryClassifier
from fakenews_lab.text.vectorisers import TermWeights

SVM, CHI = "SVM", "SVM + chi-square"
VALIDATION_SHARE = 0.2


def on_terms(weights: TermWeights, model: BaseEstimator, k: int | None = None) -> Pipeline:
    """A model of term counts that sees the `k` terms that chi-square ranks highest, or all."""
    return make_pipeline(weights, *([SelectKBest(chi2, k=k)] if k else []), model)


@dataclass(frozen=True)
class Settings:
    """Each classifier's settings, and the number of terms that the SVM keeps."""

    weights: TermWeights
    classifiers: Mapping[str, BaseEstimator]
    k: int | None
    search: Search | None = None
    """The search that chose them, if one did."""

    def svm_on(self, k: int | None) -> Pipeline:
        return on_terms(self.weights, self.classifiers[SVM], k)

    def models(self) -> dict[str, Pipeline]:
        """Each classifier on all terms, and the SVM on `k`."""
        found = {name: on_terms(self.weights, model) for name, model in self.classifiers.items()}
        return found | ({CHI: self.svm_on(self.k)} if self.k else {})


def _validation(y: np.ndarray, count: int, seed: int) -> list[Split]:
    return folds(y, count, seed) if count > 1 else [random_split(y, VALIDATION_SHARE, seed)]


@dataclass(frozen=True)
class Tuner:
    """Chooses settings from the rows that it is given. One fold means one validation part."""

    weights: TermWeights
    grids: Grids
    feature_counts: Sequence[int]
    fold_count: int
    metric: str = "accuracy"
    grid_folds: int | None = None
    """The grid search's own number of folds, if it differs."""

    def only(self, name: str) -> "Tuner":
        """The part of the work that one of `Settings.models` needs."""
        grid = SVM if name == CHI else name
        counts = self.feature_counts if name == CHI else ()
        return replace(self, grids={grid: self.grids[grid]}, feature_counts=counts)

    def tune(self, counts: Any, y: np.ndarray, seed: int, runner: Runner | None = None) -> Settings:
        X = clone(self.weights).fit_transform(counts)
        grids = {
            name: {label: seeded(model, seed) for label, model in grid.items()}
            for name, grid in self.grids.items()
        }
        splits = _validation(y, self.grid_folds or self.fold_count, seed)
        search = search_grids(runner, grids, X, y, splits, self.metric)
        best, k = search.best(), None
        if sizes := sorted({min(size, X.shape[1]) for size in self.feature_counts}):
            sweep = {str(n): make_pipeline(SelectKBest(chi2, k=n), best[SVM]) for n in sizes}
            splits = _validation(y, self.fold_count, seed)
            k = int(search_grids(runner, {CHI: sweep}, X, y, splits, "F1").winners()[CHI])
        return Settings(self.weights, best, k, search)


class Retuned(BinaryClassifier):
    """One of `Settings.models`, tuned anew on whatever term counts it is fitted to."""

    def __init__(self, tuner: Tuner, name: str = CHI, random_state: int | None = None) -> None:
        self.tuner = tuner
        self.name = name
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        codes = self._learn_classes(y)
        self.settings_ = self.tuner.only(self.name).tune(X, codes, self.random_state or 0)
        self.model_ = clone(self.settings_.models()[self.name]).fit(X, codes)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        if hasattr(self.model_, "decision_function"):
            return np.asarray(self.model_.decision_function(X))
        return np.asarray(self.model_.predict_proba(X)[:, 1] - 0.5)
