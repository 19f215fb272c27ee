"""Keeping retweets and reprints from answering for each other."""

from dataclasses import replace

import numpy as np

from fakenews_lab.evaluation.results import NotRun, Outcome
from fakenews_lab.evaluation.splits import Split


def one_of_each(groups: np.ndarray, seed: int) -> np.ndarray:
    """One row of each group, in their order. It is drawn, since files are often sorted by label."""
    order = np.random.default_rng(seed).permutation(len(groups))
    return np.sort(order[np.unique(groups[order], return_index=True)[1]])


def copied_from_training(groups: np.ndarray, split: Split) -> np.ndarray:
    """Which test rows share their group with a training row."""
    return np.isin(groups[split.test], groups[split.train])


def without_rows(outcome: Outcome, rows: np.ndarray) -> Outcome:
    """The answers on the test rows that a mask leaves."""
    if isinstance(outcome, NotRun):
        return outcome
    if rows.all():
        return NotRun("every test row has a copy in training")
    return replace(
        outcome,
        truth=outcome.truth[~rows],
        predicted=outcome.predicted[~rows],
        score=outcome.score[~rows],
        groups=None if outcome.groups is None else outcome.groups[~rows],
    )
