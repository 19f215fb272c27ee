"""Chi-square selection of terms: what it keeps, and what it gains when chosen fairly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_selection import chi2

from fakenews_lab.evaluation.conclusions import Answer
from fakenews_lab.evaluation.fitting import fit_and_predict
from fakenews_lab.evaluation.grid_search import point_score
from fakenews_lab.evaluation.metrics import paired_splits, spread
from fakenews_lab.evaluation.reruns import seeds_from
from fakenews_lab.evaluation.results import Difference, Predictions
from fakenews_lab.evaluation.runner import Runner, task
from fakenews_lab.evaluation.splits import Holdout, random_split
from fakenews_lab.evaluation.term_tuning import CHI, SVM, Tuner
from fakenews_lab.text.vectorisers import TermWeights

MEAN = "mean"


@dataclass(frozen=True)
class Trial:
    """What one split's training rows chose, and how that did on its test rows."""

    settings: str
    k: int
    vocabulary: int
    selected: Predictions
    full: Predictions
    rival_name: str
    """The classifier other than the SVM that did best in the search."""
    rival: Predictions


def _trial(tuner: Tuner, counts: Any, y: np.ndarray, test_size: float, seed: int) -> Trial:
    data = random_split(y, test_size, seed).of(counts, y)
    chosen = tuner.tune(data.X_train, data.y_train, seed)
    assert chosen.search and chosen.k
    rival = next(name for name in chosen.search.ranking() if name != SVM)
    selected, full, other = (fit_and_predict(chosen.models()[n], data) for n in (CHI, SVM, rival))
    vocabulary = len(clone(tuner.weights).fit(data.X_train).columns_)
    return Trial(chosen.search.winners()[SVM], chosen.k, vocabulary, selected, full, rival, other)


def selection_trials(
    runner: Runner, tuner: Tuner, counts: Any, y: np.ndarray, *, test_size: float, repeats: int
) -> list[Trial]:
    """On each of several splits: tune every classifier and choose k on training rows, then test."""
    seeds = seeds_from(runner.seed, repeats - 1)
    done = runner.run({seed: task(_trial, tuner, counts, y, test_size, seed) for seed in seeds})
    return list(done.values())


def _over_splits(
    chosen: Mapping[str, list[str]],
    pair: Mapping[str, list[Predictions]],
    difference: str,
    test_size: float,
) -> pd.DataFrame:
    """Macro F1 of a pair on each split, and last their means. The second minus the first."""
    f1 = {name: [point_score(found, "F1") for found in runs] for name, runs in pair.items()}
    first, second = f1.values()
    gaps = [Difference(after - before) for before, after in zip(first, second, strict=True)]
    columns = {
        **{name: [*cells, ""] for name, cells in chosen.items()},
        **{name: [*cells, spread(cells)] for name, cells in f1.items()},
        difference: [*gaps, paired_splits(second, first, test_size)],
    }
    index = pd.Index([*map(str, range(1, len(gaps) + 1)), MEAN], name="split")
    return pd.DataFrame(columns, index, dtype=object)


def gain_table(trials: Sequence[Trial], test_size: float) -> pd.DataFrame:
    """The tuned SVM on the chosen terms against itself on all."""
    chosen = {
        "SVM chosen": [trial.settings for trial in trials],
        "terms chosen": [f"{trial.k:,} of {trial.vocabulary:,}" for trial in trials],
    }
    pair = {
        "F1, all terms": [trial.full for trial in trials],
        "F1, chosen terms": [trial.selected for trial in trials],
    }
    return _over_splits(chosen, pair, "gain", test_size)


def rival_table(trials: Sequence[Trial], test_size: float) -> pd.DataFrame:
    """The tuned SVM against its strongest rival, both on all terms."""
    pair = {
        "F1, rival": [trial.rival for trial in trials],
        "F1, SVM": [trial.full for trial in trials],
    }
    return _over_splits({"rival": [t.rival_name for t in trials]}, pair, "SVM's lead", test_size)


def lead_over_chance(trials: Sequence[Trial], test_size: float) -> Difference:
    """The mean macro F1 on the chosen terms, less the 0.5 that no guessing exceeds."""
    f1 = [point_score(trial.selected, "F1") for trial in trials]
    return paired_splits(f1, [0.5] * len(f1), test_size)


def close_and_cheaper(gap: Difference, allowed: float, time_ratio: float) -> Answer:
    """Whether a model trails by no more than `allowed`, and fits in at most half the time."""
    if gap.high < -allowed:
        return "no"
    return "yes" if gap.low >= -allowed and time_ratio <= 0.5 else "inconclusive"


def top_terms(weights: TermWeights, data: Holdout, terms: np.ndarray, count: int) -> pd.DataFrame:
    """The terms of each class with the highest chi-square on the training rows."""
    fitted = clone(weights).fit(data.X_train)
    X, fake = fitted.transform(data.X_train), data.y_train == 1
    leans_fake = np.ravel(X[fake].mean(0) > X[~fake].mean(0))
    ranked = pd.DataFrame(
        {
            "class": np.where(leans_fake, "fake", "real"),
            "term": fitted.get_feature_names_out(terms),
            "chi-square": chi2(X, data.y_train)[0],
            "training texts": X.getnnz(0),
        }
    ).sort_values(["class", "chi-square"], ascending=[True, False], kind="stable")
    top = ranked.groupby("class").head(count)
    return top.assign(rank=top.groupby("class").cumcount() + 1).set_index(["class", "rank"])
