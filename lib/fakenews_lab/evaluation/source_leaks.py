"""Closing a corpus's leaks one after another, and testing on other corpora."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.evaluation.duplicates import exact_duplicate_groups
from fakenews_lab.evaluation.results import NotRun, Outcome, Predictions
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.splits import Holdout, Split, grouped_split, random_split
from fakenews_lab.text.source_marks import DATELINE, without_marks

AS_PUBLISHED = "as it comes"
LEAK_FREE = "no marks, no duplicates"
_FEWEST_ROWS_A_CLASS = 5


@dataclass(frozen=True, eq=False)
class Condition:
    text: pd.Series
    split: Split


def fair_split(corpus: Corpus, test_size: float, seed: int) -> Split:
    """Stratified, or by group where the corpus has groups."""
    if corpus.group is None:
        return random_split(corpus.fake, test_size, seed)
    return grouped_split(corpus.fake, corpus.group, test_size, seed)


def training_groups(corpus: Corpus, split: Split) -> pd.Series | None:
    return None if corpus.group is None else corpus.group.iloc[split.train]


def keeping(kept: np.ndarray, split: Split) -> Split:
    """The split with only the rows of a mask."""
    groups = None if split.test_groups is None else split.test_groups[kept[split.test]]
    return Split(split.train[kept[split.train]], split.test[kept[split.test]], groups)


def split_by_date(corpus: Corpus, kept: np.ndarray, test_size: float) -> Split | NotRun:
    """Of the kept rows with a readable date, the latest test. No day is on both sides."""
    if "date" not in corpus.columns:
        return NotRun("no date column")
    written = corpus.columns["date"].astype(str).str.strip()
    dates = pd.to_datetime(written, format="mixed", errors="coerce", utc=True).dt.floor("D")
    dates = dates.where(kept)
    cut = dates.quantile(1 - test_size)
    split = Split(np.flatnonzero(dates <= cut), np.flatnonzero(dates > cut))
    for rows in (split.train, split.test):
        if np.bincount(corpus.fake[rows], minlength=2).min() < _FEWEST_ROWS_A_CLASS:
            return NotRun("too few dated rows of a class")
    return split


def without_leaks(runner: Runner, corpus: Corpus) -> tuple[pd.Series, np.ndarray]:
    """The texts without source marks, and which rows are the first with their text."""
    unmarked = runner.call(without_marks, corpus.text)
    repeats = pd.Series(runner.call(exact_duplicate_groups, unmarked)).duplicated()
    return unmarked, ~repeats.to_numpy()


def closing_leaks(
    runner: Runner, corpus: Corpus, test_size: float
) -> dict[str, Condition | NotRun]:
    """Each condition keeps the changes of those before it. All but the last share one split."""
    split = fair_split(corpus, test_size, runner.seed)
    unmarked, firsts = without_leaks(runner, corpus)
    by_date = split_by_date(corpus, firsts, test_size)
    return {
        AS_PUBLISHED: Condition(corpus.text, split),
        "no dateline": Condition(runner.call(without_marks, corpus.text, [DATELINE]), split),
        "no source marks": Condition(unmarked, split),
        LEAK_FREE: Condition(unmarked, keeping(firsts, split)),
        "and later dates": by_date if isinstance(by_date, NotRun) else Condition(unmarked, by_date),
    }


def telling_words(forest: BaseEstimator, data: Holdout, count: int) -> pd.DataFrame:
    """The words that a pipeline from texts to a forest relies on most, with the class of each."""
    fitted = clone(forest).fit(data.X_train, data.y_train)
    weights = fitted[:-1].transform(data.X_train)
    real, fake = (np.asarray(weights[data.y_train == n].mean(axis=0)).ravel() for n in (0, 1))
    table = pd.DataFrame(
        {
            "importance": fitted[-1].feature_importances_,
            "points to": np.where(fake > real, "fake", "real"),
        },
        index=fitted[:-1].get_feature_names_out(),
    )
    return table.nlargest(count, "importance")


def _rows_of(outcome: Outcome, rows: slice, data: Holdout) -> Outcome:
    if isinstance(outcome, NotRun):
        return outcome
    parts = (outcome.truth[rows], outcome.predicted[rows], outcome.score[rows])
    return Predictions(*parts, data.test_groups)


def across_corpora(
    runner: Runner, model: BaseEstimator, texts: Mapping[str, Holdout]
) -> dict[tuple[str, str], Outcome]:
    """The model trained on each corpus's training rows, on the test rows of every corpus."""
    everywhere = {
        "X_test": pd.concat([data.X_test for data in texts.values()], ignore_index=True),
        "y_test": np.concatenate([data.y_test for data in texts.values()]),
    }
    fits = {
        name: runner.fitting(model, replace(data, **everywhere)) for name, data in texts.items()
    }
    ends = np.cumsum([len(data.y_test) for data in texts.values()])
    return {
        (source, target): _rows_of(outcome, slice(end - len(data.y_test), end), data)
        for source, outcome in runner.run(fits).items()
        for (target, data), end in zip(texts.items(), ends, strict=True)
    }
