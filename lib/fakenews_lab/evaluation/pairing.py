"""Pairs by name, under each reading of their paper, and the rankings that it states."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import StackingClassifier

from fakenews_lab.evaluation.metrics import paired_test, score
from fakenews_lab.evaluation.model_choice import Model
from fakenews_lab.evaluation.results import (
    SIGNIFICANCE,
    Difference,
    NotRun,
    Outcome,
    Pick,
    Predictions,
    values,
)
from fakenews_lab.models.boosted_pair import BoostedPair, as_probability


def member_names(pair: str) -> list[str]:
    return pair.split("+")


def _pairs(
    names: Iterable[str], members: Mapping[str, Model], join: Callable[..., BaseEstimator]
) -> dict[str, Model]:
    """The pair of each name, such as "RF+SVM". It does not run if one of its members does not."""
    pairs: dict[str, Model] = {}
    for name in names:
        both = [members[member] for member in member_names(name)]
        absent = [member for member in both if isinstance(member, NotRun)]
        pairs[name] = absent[0] if absent else join(*both)
    return pairs


def boosted_pairs(
    names: Iterable[str], members: Mapping[str, Model], folds: int | None
) -> dict[str, Model]:
    """The second member trains on a resample that stresses the first one's errors."""
    return _pairs(names, members, partial(BoostedPair, folds=folds))


def stacked_pairs(
    names: Iterable[str], members: Mapping[str, Model], folds: int
) -> dict[str, Model]:
    """A logistic regression decides, trained on the two members' out-of-fold scores."""

    def stack(first: BaseEstimator, second: BaseEstimator) -> BaseEstimator:
        return StackingClassifier([("first", first), ("second", second)], cv=folds)

    return _pairs(names, members, stack)


def soft_vote(voters: Iterable[tuple[Model, Outcome]]) -> Outcome:
    """The mean probability of models that are already fitted. Its time is the sum of theirs."""
    parts, probabilities = [], []
    for model, outcome in voters:
        if isinstance(outcome, NotRun):
            return outcome
        parts.append(outcome)
        probabilities.append(as_probability(model, outcome.score))
    mean = np.mean(probabilities, axis=0)
    return Predictions(
        parts[0].truth,
        (mean > 0.5).astype("int8"),
        mean,
        parts[0].groups,
        sum(part.fit_seconds for part in parts),
        sum(part.predict_seconds for part in parts),
        all(part.converged for part in parts),
    )


def accuracies(outcomes: Mapping[Any, Outcome]) -> pd.Series:
    """Plain numbers for ranking. A model that did not run has none."""
    return values(pd.Series({key: score(outcome, "accuracy") for key, outcome in outcomes.items()}))


def extreme(outcomes: Mapping[str, Outcome], which: str) -> Pick | NotRun:
    """The name with the "max" or "min" accuracy, and those that no paired test parts from it."""
    accuracy = accuracies(outcomes)
    if accuracy.isna().any():
        return NotRun("not every pair was run")
    best = accuracy.agg(f"idx{which}")
    tests = {name: paired_test(outcome, outcomes[best]) for name, outcome in outcomes.items()}
    close = (n for n, t in tests.items() if isinstance(t, Difference) and t.p >= SIGNIFICANCE)
    return Pick(best, tuple(close))


def all_above(high: Any, low: Any) -> str | NotRun:
    """Whether each score in `high` is above its partner in `low`, as "yes" or "no"."""
    gaps = np.asarray(high, float) - np.asarray(low, float)
    if np.isnan(gaps).any():
        return NotRun("not every pair was run")
    return "yes" if (gaps > 0).all() else "no"
