"""Does a model know fake news, or the outlets that it has seen?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.fitting import fit_and_predict
from fakenews_lab.evaluation.metrics import holm, paired_test, score
from fakenews_lab.evaluation.results import NotRun, Outcome, Predictions, pooled
from fakenews_lab.evaluation.runner import Runner, task
from fakenews_lab.evaluation.splits import Split, folds, group_codes

SEEN, UNSEEN, CHANGE = "random folds", "unseen outlets", "change"
LEAD = "lead over a coin toss, unseen"
_COLUMNS = [SEEN, UNSEEN, CHANGE, LEAD]
COIN = "A coin toss"
ENOUGH_OUTLETS = 10
"""With fewer, a test over whole outlets can hardly find any difference."""


def coin_toss() -> dict[str, BaseEstimator]:
    return {COIN: DummyClassifier(strategy="uniform")}


def _balanced_rows(y: np.ndarray, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(np.flatnonzero(y == label)) for label in (0, 1)]
    size = min(map(len, classes))
    return np.sort(np.concatenate([rows[:size] for rows in classes]))


def balanced(corpus: Corpus, seed: int) -> Corpus:
    """All rows of the smaller class and as many of the other, in their order."""
    return corpus.take(_balanced_rows(corpus.fake, seed))


def with_outlets(corpus: Corpus) -> Corpus:
    """The rows whose outlet is known."""
    known = np.zeros(len(corpus), bool) if corpus.group is None else corpus.group.notna()
    return corpus.take(np.asarray(known))


def _fold(model: BaseEstimator, X: Any, y: np.ndarray, split: Split, seed: int) -> Predictions:
    # Taking out whole outlets tilts the classes, which would pass for a failure on new outlets.
    train = split.train[_balanced_rows(y[split.train], seed)]
    return fit_and_predict(model, replace(split, train=train).of(X, y))


def _by_row(parts: Sequence[Outcome], splits: Sequence[Split], outlets: np.ndarray) -> Outcome:
    """The folds' predictions in the corpus's order, to be resampled by outlet."""
    whole = pooled(parts)
    if isinstance(whole, NotRun):
        return whole
    order = np.argsort(np.concatenate([split.test for split in splits]))
    truth, predicted, margin = whole.truth[order], whole.predicted[order], whole.score[order]
    return replace(whole, truth=truth, predicted=predicted, score=margin, groups=outlets)


def _schemes(y: np.ndarray, outlets: Any, count: int, seed: int) -> dict[str, list[Split]] | NotRun:
    """As many folds as the outlets allow, up to `count`."""
    if outlets is None or not len(y):
        return NotRun("no outlets to hold out")
    for fewer in range(count, 1, -1):
        try:
            return {SEEN: folds(y, fewer, seed), UNSEEN: folds(y, fewer, seed, outlets)}
        except LabError:
            continue
    return NotRun("too few outlets to hold any out")


def outlet_table(
    runner: Runner,
    models: Mapping[str, BaseEstimator],
    X: Any,
    y: np.ndarray,
    outlets: pd.Series | None,
    fold_count: int,
) -> pd.DataFrame:
    """Macro F1 of the same rows under random folds and under folds of whole outlets.

    Every fold trains on equally many rows of each class. A coin toss is always the last row.
    """
    models = {name: model for name, model in models.items() if name != COIN} | coin_toss()
    index = pd.Index(list(models), name="model")
    schemes = _schemes(y, outlets, fold_count, runner.seed)
    if isinstance(schemes, NotRun):
        return pd.DataFrame(dict.fromkeys(_COLUMNS, [schemes] * len(index)), index)
    done = runner.run(
        {
            (name, scheme, n): task(_fold, runner.seeded(model), X, y, split, runner.seed).options(
                may_fail=True
            )
            for name, model in models.items()
            for scheme, splits in schemes.items()
            for n, split in enumerate(splits)
        }
    )
    codes = group_codes(outlets)
    seen, unseen = (
        {
            name: _by_row([done[name, scheme, n] for n in range(len(splits))], splits, codes)
            for name in models
        }
        for scheme, splits in schemes.items()
    )
    rows = [
        [
            score(seen[name], "F1"),
            score(unseen[name], "F1"),
            paired_test(unseen[name], seen[name], "F1"),
            paired_test(unseen[name], unseen[COIN], "F1") if name != COIN else None,
        ]
        for name in models
    ]
    table = pd.DataFrame(rows, index, _COLUMNS, dtype=object)
    return table.assign(**{tests: holm(table[tests]) for tests in (CHANGE, LEAD)})
