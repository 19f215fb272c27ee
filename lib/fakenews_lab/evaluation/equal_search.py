"""The n-gram model's tuning, for any method: the same folds, criterion, calibration and cut."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import ParameterGrid

from fakenews_lab.evaluation.fair_protocol import FairProtocol, capped, sampled
from fakenews_lab.evaluation.grid_search import in_words
from fakenews_lab.evaluation.results import NotRun, Outcome, Predictions, pooled
from fakenews_lab.evaluation.runner import Runner, Task
from fakenews_lab.evaluation.splits import Split
from fakenews_lab.models.calibration import Calibration
from fakenews_lab.models.ngram_classifier import NgramClassifier

Settings = Mapping[str, Any]
Grid = Mapping[str, Sequence[Any]]


@dataclass(frozen=True, eq=False)
class Method:
    build: Callable[..., BaseEstimator]
    """Makes the estimator from one combination of `grid`'s values."""
    X: Any
    """Its input, for every row of the corpus."""
    grid: Grid | Sequence[Grid]
    then: Grid = field(default_factory=dict)
    """A second round, added to the winner of the first, which stays in the running."""
    most_rows: int | None = None
    """The most rows that it trains on."""


@dataclass(frozen=True, eq=False)
class Tuned:
    tried: dict[str, Outcome]
    """Each candidate's out-of-fold scores, under its settings in words."""
    chosen: str
    validated: Outcome
    tested: Outcome
    """Both calibrated, and cut. The time to fit in `tested` includes the whole search."""


def area(outcome: Outcome) -> float:
    """The criterion of every choice: the AUC. What did not run comes last."""
    return -1.0 if isinstance(outcome, NotRun) else roc_auc_score(outcome.truth, outcome.score)


def _seconds(outcomes: Sequence[Outcome]) -> float:
    ran = [done for done in outcomes if isinstance(done, Predictions)]
    return sum(done.fit_seconds + done.predict_seconds for done in ran)


def _cut(outcome: Predictions, calibration: Calibration) -> Predictions:
    score = calibration.probability(outcome.score)
    return replace(outcome, predicted=(score >= calibration.cut).astype(np.int8), score=score)


def _calibrated(validated: Outcome, tested: Outcome, seconds: float) -> tuple[Outcome, Outcome]:
    """Both on the curve and cut that the validation rows give."""
    if isinstance(validated, NotRun):
        return validated, validated
    calibration = Calibration.fit(validated.score, validated.truth)
    if isinstance(tested, Predictions):
        tested = replace(_cut(tested, calibration), fit_seconds=tested.fit_seconds + seconds)
    return _cut(validated, calibration), tested


@dataclass(frozen=True, eq=False)
class EqualSearch:
    """Candidates train and score on at most `search_rows` rows a fold; the winner again on all."""

    runner: Runner
    protocol: FairProtocol
    fake: np.ndarray
    search_rows: int | None = None

    def _folds(self, *most_rows: int | None) -> list[Split]:
        """The validation folds, as rows of the corpus."""
        rows, most = self.protocol.split.train, min(filter(None, most_rows), default=None)
        folds = [
            Split(rows[f.train], rows[f.test], f.test_groups) for f in self.protocol.validation
        ]
        return [capped(fold, self.fake, most, self.runner.seed) for fold in folds]

    def _fewer_scored(self, fold: Split) -> Split:
        """Ranking candidates on every row of a large fold would cost more than fitting them."""
        if self.search_rows is None or len(fold.test) <= self.search_rows:
            return fold
        at, fake = np.arange(len(fold.test)), self.fake[fold.test]
        kept = sampled(at, fake, self.search_rows, self.runner.seed)
        groups = None if fold.test_groups is None else fold.test_groups[kept]
        return Split(fold.train, fold.test[kept], groups)

    def _cuts_search(self, method: Method) -> bool:
        longest = max(len(fold.train) for fold in self.protocol.validation)
        return (self.search_rows or longest) < min(longest, method.most_rows or longest)

    def caps(self, methods: Mapping[str, Method]) -> list[str]:
        """A sentence for each cap on training rows that takes effect."""
        notes = [
            f"“{name}” trains on {method.most_rows:,} of the training rows."
            for name, method in methods.items()
            if method.most_rows and method.most_rows < len(self.protocol.split.train)
        ]
        if any(map(self._cuts_search, methods.values())):
            notes.append(
                "The candidates of every method but the n-gram model are ranked after training on "
                f"{self.search_rows:,} rows a fold, and only the winner trains on more."
            )
        return notes

    def _fits(
        self, name: str, method: Method, candidates: Sequence[Settings], splits: list[Split]
    ) -> dict[Hashable, Task | NotRun]:
        holdouts = [split.of(method.X, self.fake) for split in splits]
        return {
            (name, in_words(settings), part): self.runner.fitting(method.build(**settings), data)
            for settings in candidates
            for part, data in enumerate(holdouts)
        }

    def _round(
        self,
        methods: Mapping[str, Method],
        candidates: Mapping[str, Sequence[Settings]],
        beside: Mapping[Hashable, Task | NotRun],
    ) -> tuple[dict[str, dict[str, Outcome]], dict[Hashable, Any]]:
        """Each candidate's pooled folds, and the results of the tasks `beside` them."""
        tasks: dict[Any, Task | NotRun] = {}
        for name, each in candidates.items():
            folds = self._folds(methods[name].most_rows, self.search_rows)
            tasks |= self._fits(name, methods[name], each, list(map(self._fewer_scored, folds)))
        results = self.runner.run({**beside, **tasks})
        parts: dict[str, dict[str, list[Outcome]]] = defaultdict(lambda: defaultdict(list))
        for name, words, part in tasks:
            parts[name][words].append(results[name, words, part])
        tried = {name: {key: pooled(by[key]) for key in by} for name, by in parts.items()}
        return tried, {key: results[key] for key in beside}

    def _finish(
        self,
        methods: Mapping[str, Method],
        best: Mapping[str, Settings],
        tried: Mapping[str, dict[str, Outcome]],
    ) -> dict[str, Tuned]:
        tasks: dict[Any, Task | NotRun] = {}
        for name, method in methods.items():
            final = capped(self.protocol.split, self.fake, method.most_rows, self.runner.seed)
            tasks |= self._fits(name, method, [best[name]], [*self._folds(method.most_rows), final])
        results, tuned = self.runner.run(tasks), {}
        for name, method in methods.items():
            *folds, tested = (done for key, done in results.items() if key[0] == name)
            seconds = _seconds(list(tried[name].values()))
            if self._cuts_search(method):
                seconds += _seconds(folds)
            answers = _calibrated(pooled(folds), tested, seconds)
            tuned[name] = Tuned(tried[name], in_words(best[name]), *answers)
        return tuned

    def run(
        self, methods: Mapping[str, Method], beside: Mapping[Any, Task | NotRun] | None = None
    ) -> tuple[dict[str, Tuned], dict[Any, Any]]:
        """The tuned methods, and the results of the tasks `beside`, which share the cores."""

        def winner(name: str, candidates: Sequence[Settings]) -> Settings:
            return max(candidates, key=lambda settings: area(tried[name][in_words(settings)]))

        first = {name: list(ParameterGrid(method.grid)) for name, method in methods.items()}
        tried, others = self._round(methods, first, beside or {})
        best = {name: winner(name, candidates) for name, candidates in first.items()}
        second = {
            name: [{**best[name], **added} for added in ParameterGrid(method.then)]
            for name, method in methods.items()
            if method.then
        }
        for name, outcomes in self._round(methods, second, {})[0].items():
            tried[name] |= outcomes
            best[name] = winner(name, [*second[name], best[name]])
        return self._finish(methods, best, tried), others

    def as_tuned(self, fitted: NgramClassifier, tested: Predictions) -> Tuned:
        """The search that an n-gram model made within its `fit`, on the same folds."""
        truth, groups = self.fake[self.protocol.split.train], self.protocol.training_groups
        names = {
            (views, cost): in_words({"C": cost, "views": " + ".join(views)})
            for views, cost in fitted.margins_
        }
        tried: dict[str, Outcome] = {
            names[key]: Predictions(truth, (margin > 0).astype(np.int8), margin, groups)
            for key, margin in fitted.margins_.items()
        }
        chosen = names[fitted.chosen_]
        return Tuned(tried, chosen, _calibrated(tried[chosen], tried[chosen], 0)[0], tested)
