"""Chi-square selection of terms: what it keeps, and what it gains when chosen fairly."""

from collections.abc import Sequence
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
from fakenews_lab.evaluation.results import Difference, Predictions
from fakenews_lab.evaluation.runner import Runner, task
from fakenews_lab.evaluation.splits import Holdout, random_split
from fakenews_lab.evaluation.term_tuning import CHI, SVM, Tuner
from fakenews_lab.text.vectorisers import TermWeights

MEAN = "mean"


@dataclass(frozen=True)
class Trial:
    """One split's test predictions with the chosen number of terms, and with all."""

    settings: str
    k: int
    selected: Predictions
    full: Predictions


def _trial(tuner: Tuner, counts: Any, y: np.ndarray, test_size: float, seed: int) -> Trial:
    data = random_split(y, test_size, seed).of(counts, y)
    chosen = tuner.tune(data.X_train, data.y_train, seed)
    assert chosen.search and chosen.k
    selected, full = (fit_and_predict(chosen.svm_on(k), data) for k in (chosen.k, None))
    return Trial(chosen.search.winners()[SVM], chosen.k, selected, full)


def split_seeds(seed: int, count: int) -> list[int]:
    """`seed` and then others, which runs with neighbouring seeds do not share."""
    return [seed, *np.random.default_rng(seed).integers(2**31, size=count - 1).tolist()]


def selection_trials(
    runner: Runner, tuner: Tuner, counts: Any, y: np.ndarray, *, test_size: float, repeats: int
) -> list[Trial]:
    """On each of several splits: tune the SVM and choose k on the training rows, then test."""
    svm = tuner.only(CHI)
    seeds = split_seeds(runner.seed, repeats)
    done = runner.run({seed: task(_trial, svm, counts, y, test_size, seed) for seed in seeds})
    return list(done.values())


def gain_table(trials: Sequence[Trial], test_size: float) -> pd.DataFrame:
    """Macro F1 on each split, and last their means with the test of the gain."""
    full = [point_score(trial.full, "F1") for trial in trials]
    selected = [point_score(trial.selected, "F1") for trial in trials]
    rows: dict[str, list[Any]] = {
        str(number): [trial.settings, str(trial.k), before, after, Difference(after - before)]
        for number, (trial, before, after) in enumerate(zip(trials, full, selected, strict=True), 1)
    }
    rows[MEAN] = ["", "", spread(full), spread(selected), paired_splits(selected, full, test_size)]
    columns = ["SVM chosen", "terms chosen", "F1, all terms", "F1, chosen terms", "gain"]
    return pd.DataFrame(rows.values(), pd.Index(rows, name="split"), columns, dtype=object)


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
