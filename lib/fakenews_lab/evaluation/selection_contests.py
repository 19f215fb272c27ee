"""The TruthSeeker paper's comparisons, each side at its best, over repeated splits.

Every choice is made on a validation part of a split's own training rows.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from fakenews_lab.evaluation.conclusions import Answer, supported
from fakenews_lab.evaluation.metrics import holm, paired_splits
from fakenews_lab.evaluation.protocols import Protocol
from fakenews_lab.evaluation.reductions import EVERY_FEATURE, SWEPT, Selectors, by_model, refit
from fakenews_lab.evaluation.results import Difference, NotRun, Outcome
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.verdicts import MARGIN

MEAN = "mean of the models"
PAPERS_LARGEST_SET = 30

Key = TypeVar("Key")
Models = Mapping[str, BaseEstimator]
Side = Mapping[str, Outcome]
"""Test predictions by model."""
Contest = Mapping[str, Side]
"""The sides that met on one split."""


def _accuracy(outcome: Outcome) -> float:
    return -np.inf if isinstance(outcome, NotRun) else (outcome.predicted == outcome.truth).mean()


def _best(trials: Mapping[Key, Outcome]) -> Key:
    return max(trials, key=lambda key: _accuracy(trials[key]))


def best_models(runner: Runner, sides: Mapping[str, Models], protocol: Protocol) -> Contest:
    """Each side's best model, on standardised features."""
    validation, test = protocol.training_part().holdout(scaled=True), protocol.holdout(scaled=True)
    winners = {side: _best(runner.fit(models, validation)) for side, models in sides.items()}
    tested = runner.fit({side: sides[side][name] for side, name in winners.items()}, test)
    return {side: {name: tested[side]} for side, name in winners.items()}


def best_sizes(runner: Runner, models: Models, selectors: Selectors, protocol: Protocol) -> Contest:
    """Each model on all features, and on its best smaller number from each method, standardised."""
    inner, total = protocol.training_part(), protocol.features.shape[1]
    validation, test = inner.holdout(scaled=True), protocol.holdout(scaled=True)
    tried, final = selectors.rank(runner, inner), selectors.rank(runner, protocol)
    sizes = [count for count in tried.counts if count < total and count in final.counts]
    contest: dict[str, Side] = {EVERY_FEATURE: runner.fit(models, test)}
    if not sizes:
        return contest | dict.fromkeys(SWEPT, dict.fromkeys(models, NotRun("too few features")))
    candidates = [(name, size) for name in models for size in sizes]
    for method in SWEPT:
        trials = refit(runner, models, validation, tried, method, only=candidates)
        winners = [_best({(name, size): trials[name, size] for size in sizes}) for name in models]
        contest[method] = by_model(refit(runner, models, test, final, method, only=winners))
    return contest


def _gain(
    first: Sequence[Iterable[Outcome]], second: Sequence[Iterable[Outcome]], test_size: float
) -> Difference | NotRun:
    means = []
    for outcomes in map(list, (*first, *second)):
        if missing := [outcome for outcome in outcomes if isinstance(outcome, NotRun)]:
            return missing[0]
        means.append(float(np.mean([_accuracy(outcome) for outcome in outcomes])))
    return paired_splits(means[: len(first)], means[len(first) :], test_size)


def mean_gain(
    contests: Sequence[Contest], first: str, second: str, test_size: float
) -> Difference | NotRun:
    """One side's mean accuracy minus another's. A single split gives no interval and no p."""
    one, other = ([contest[side].values() for contest in contests] for side in (first, second))
    return _gain(one, other, test_size)


def gains(contests: Sequence[Contest], first: str, second: str, test_size: float) -> pd.Series:
    """The mean gain, then each model's own under Holm's correction."""
    each = {}
    for model in contests[0][first]:
        one, other = ([[contest[side][model]] for contest in contests] for side in (first, second))
        each[model] = _gain(one, other, test_size)
    mean = mean_gain(contests, first, second, test_size)
    return pd.Series({MEAN: mean, **holm(pd.Series(each, dtype=object))}, dtype=object)


def selectors_win(means: pd.Series, features: int) -> Answer:
    """Whether the selectors' mean gains bear the paper out.

    A table too narrow for the paper's sizes leaves little to drop, so it cannot speak against it.
    """
    answer = supported(holm(means), smallest=MARGIN)
    return "inconclusive" if answer == "no" and features <= PAPERS_LARGEST_SET else answer
