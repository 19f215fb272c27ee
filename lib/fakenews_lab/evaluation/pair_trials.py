"""Models fitted afresh under several seeds, and comparisons that count both kinds of luck.

A lead can come from the test rows, or from the seed behind the split and the training. Each
interval here is the wider of the two, and each p the larger.
"""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.evaluation import model_choice
from fakenews_lab.evaluation.feature_grid import Cell, FeatureGrid
from fakenews_lab.evaluation.metrics import Average, paired_test, score, spread
from fakenews_lab.evaluation.model_choice import Model
from fakenews_lab.evaluation.pairing import member_names, soft_vote
from fakenews_lab.evaluation.results import (
    SIGNIFICANCE,
    Difference,
    Estimate,
    NotRun,
    Outcome,
    pooled,
)
from fakenews_lab.evaluation.source_leaks import training_groups
from fakenews_lab.evaluation.splits import Split

Runs = Sequence[Outcome]
"""One model's predictions, one a seed. Their `groups` name each test row, or its group."""
Entrants = Callable[[Mapping[str, Model]], Mapping[Any, tuple[Model, Cell]]]
"""Given the members, each model to fit and the features that it gets."""


@dataclass(frozen=True)
class Trials:
    """Each seed learns its own features and settings, so no test row informs a choice."""

    grid: FeatureGrid
    members: Mapping[str, Model]
    tuned_on: Cell
    search: Mapping[str, Mapping[str, Sequence[Any]]]
    """Each member's grid. A member without one keeps its settings."""
    folds: int

    def run(
        self, corpus: Corpus, words: pd.Series, splits: Mapping[int, Split], entrants: Entrants
    ) -> dict[Any, Runs]:
        """`words` are the corpus's cleaned texts, and `splits` holds one split a seed."""
        done = [self._once(corpus, words, split, seed, entrants) for seed, split in splits.items()]
        return {name: [outcomes[name] for outcomes in done] for name in done[0]}

    def _once(
        self, corpus: Corpus, words: pd.Series, split: Split, seed: int, entrants: Entrants
    ) -> dict[Any, Outcome]:
        runner = copy.copy(self.grid.runner)
        runner.seed = seed
        cells = {self.tuned_on, *(cell for _, cell in entrants(self.members).values())}
        wanted = {seed: (split.of(words, corpus.fake), sorted(cells))}
        matrices = replace(self.grid, runner=runner).matrices(wanted)
        members = self.members
        if self.search:
            data, groups = matrices[seed, *self.tuned_on], training_groups(corpus, split)
            best = model_choice.best_settings(
                runner, members, self.search, data, self.folds, groups
            )
            members = model_choice.tuned(members, best)
        outcomes = runner.run(
            {
                name: runner.fitting(model, matrices[seed, *cell])
                for name, (model, cell) in entrants(members).items()
            }
        )
        # A row that several splits test is still one row of evidence.
        units = split.test if split.test_groups is None else split.test_groups
        return {
            name: outcome if isinstance(outcome, NotRun) else replace(outcome, groups=units)
            for name, outcome in outcomes.items()
        }


def _by_seed(runs: Runs, metric: str, average: Average) -> np.ndarray:
    ungrouped = (run if isinstance(run, NotRun) else replace(run, groups=None) for run in runs)
    cells = [score(run, metric, average) for run in ungrouped]
    return np.array([np.nan if isinstance(cell, NotRun) else cell.value for cell in cells])


def _widest(over_rows: Estimate, over_seeds: Estimate) -> tuple[float, float, float]:
    """The mean over seeds, with the longer reach of the two intervals on each side."""
    below = np.fmax(over_rows.value - over_rows.low, over_seeds.value - over_seeds.low)
    above = np.fmax(over_rows.high - over_rows.value, over_seeds.high - over_seeds.value)
    return over_seeds.value, float(over_seeds.value - below), float(over_seeds.value + above)


def mean_score(
    runs: Runs, metric: str = "accuracy", average: Average = "macro"
) -> Estimate | NotRun:
    over_rows = score(pooled(runs), metric, average)
    if isinstance(over_rows, NotRun):
        return over_rows
    value, low, high = _widest(over_rows, spread(_by_seed(runs, metric, average)))
    return Estimate(value, max(low, 0.0), min(high, 1.0), over_rows.remark)


def gain(
    first: Runs, second: Runs, metric: str = "accuracy", average: Average = "macro"
) -> Difference | NotRun:
    """First minus second. One seed says nothing of the luck of training, so it gets no test."""
    over_rows = paired_test(pooled(first), pooled(second), metric, average)
    if isinstance(over_rows, NotRun):
        return over_rows
    gaps = _by_seed(first, metric, average) - _by_seed(second, metric, average)
    if len(gaps) < 2:
        return Difference(float(gaps[0]))
    # Seeds that all give one gap leave the test over rows to decide.
    over_seeds = stats.ttest_1samp(gaps, 0).pvalue if np.ptp(gaps) > 1e-12 else 0.0
    return Difference(*_widest(over_rows, spread(gaps)), p=max(over_rows.p, float(over_seeds)))


def lead(
    runs: Runs, rivals: Iterable[Runs], metric: str = "accuracy", average: Average = "macro"
) -> Difference | NotRun:
    """The gain over the strongest rival. It is a win only if the test against each one is."""
    gains = []
    for rival in rivals:
        if isinstance(found := gain(runs, rival, metric, average), NotRun):
            return found
        gains.append(found)
    least = min(gains, key=lambda found: found.value)
    if np.isnan(least.p):
        return least
    # Any one rival can hand it a loss, so a loss pays for their number (Bonferroni).
    p = max(g.p for g in gains) if least.value > 0 else min(1.0, least.p * len(gains))
    ends = [min(g.low for g in gains), least.high, *([0.0] if p >= SIGNIFICANCE else [])]
    return Difference(least.value, min(ends), max(ends), p=p)


def over_members(
    runs: Mapping[Any, Runs],
    pair: str,
    reading: str,
    metric: str = "accuracy",
    average: Average = "macro",
) -> Difference | NotRun:
    """The lead of `runs[pair, reading]` over the better of its two members."""
    return lead(runs[pair, reading], [runs[name] for name in member_names(pair)], metric, average)


def soft_votes(runs: Mapping[Any, Runs], pair: str, members: Mapping[str, Model]) -> Runs:
    """Under each seed, the mean probability of the pair's members."""
    models = [members[name] for name in member_names(pair)]
    by_seed = zip(*(runs[name] for name in member_names(pair)), strict=True)
    return [soft_vote(zip(models, outcomes, strict=True)) for outcomes in by_seed]
