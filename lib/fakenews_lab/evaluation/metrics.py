"""Scores with 95% intervals, and paired tests between models."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import special, stats
from sklearn.dummy import DummyClassifier

from fakenews_lab.errors import check_option
from fakenews_lab.evaluation.resampling import bootstrapped, independent_units, stretch, swaps
from fakenews_lab.evaluation.results import (
    SIGNIFICANCE,
    Difference,
    Estimate,
    NotRun,
    Outcome,
    Predictions,
)

Average = Literal["macro", "weighted", "fake", "real"]
METRICS = ("accuracy", "precision", "recall", "F1", "AUC")
ONE_CLASS = "predicts one class only"
NOT_CONVERGED = "stopped at its iteration limit"
LARGER_CLASS = "Always the larger class"


def trivial_baselines() -> dict[str, DummyClassifier]:
    return {LARGER_CLASS: DummyClassifier(strategy="prior")}


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return np.divide(top, bottom, out=np.zeros(np.shape(top)), where=bottom > 0)


def _terms(
    counts: np.ndarray, metric: str, average: Average
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A metric as a weighted sum of shares: the right answers, out of how many, and the weights."""
    right = np.diagonal(counts, axis1=-2, axis2=-1)
    actual, flagged = counts.sum(-1), counts.sum(-2)
    rows = actual.sum(-1, keepdims=True)
    if metric == "accuracy":
        return right.sum(-1, keepdims=True), rows, np.ones(1)
    base = {"precision": flagged, "recall": actual, "F1": (actual + flagged) / 2}[metric]
    fixed = {"macro": [0.5, 0.5], "real": [1, 0], "fake": [0, 1]}
    return right, base, actual / rows if average == "weighted" else np.array(fixed[average])


def from_confusion(counts: np.ndarray, metric: str, average: Average) -> np.ndarray:
    """A metric of confusion matrices, indexed `[..., truth, predicted]`."""
    check_option("metric", metric, METRICS[:-1])
    check_option("average", average, Average)
    right, base, weights = _terms(counts, metric, average)
    return (_ratio(right, base) * weights).sum(-1)


def _binomial_reach(right: np.ndarray, base: np.ndarray) -> np.ndarray:
    """How far Clopper and Pearson's interval reaches below and above each share."""
    share, wrong = _ratio(right, base), base - right
    low = np.where(right > 0, special.betaincinv(right, wrong + 1, 0.025), share)
    high = np.where(wrong > 0, special.betaincinv(right + 1, wrong, 0.975), share)
    return np.array([share - low, high - share])


def _bootstrap_reach(observed_then_resampled: np.ndarray, units: float) -> np.ndarray:
    """How far the percentile interval reaches below and above the observed value."""
    ends = np.quantile(observed_then_resampled[1:], [0.025, 0.975])
    return np.maximum((ends - observed_then_resampled[0]) * [-1, 1], 0) * stretch(units)


def _estimate(counts: np.ndarray, metric: str, average: Average, units: float) -> Estimate:
    """The bootstrap sees no errors that were not made, so the binomial interval is its floor."""
    resampled = from_confusion(counts, metric, average)
    value, reach = float(resampled[0]), _bootstrap_reach(resampled, units)
    # With no spread to show how alike a group's rows are, each group counts as one row.
    observed = counts[0] if reach.any() else counts[0] * units / counts[0].sum()
    right, base, weights = _terms(observed, metric, average)
    floor = np.linalg.norm(_binomial_reach(right, base) * weights, axis=1)
    below, above = np.maximum(reach, floor).tolist()
    return Estimate(value, max(0.0, value - below), min(1.0, value + above))


def _auc(model: Predictions) -> Estimate:
    """The area under the ROC curve with DeLong's interval, summed within groups if any."""
    fake = model.truth == 1
    if fake.all() or not fake.any():
        return Estimate(np.nan)
    ranks = stats.rankdata(model.score)
    above_real = (ranks[fake] - stats.rankdata(model.score[fake])) / (~fake).sum()
    below_fake = 1 - (ranks[~fake] - stats.rankdata(model.score[~fake])) / fake.sum()
    area = float(above_real.mean())
    influence: np.ndarray = np.empty(len(fake))
    influence[fake] = (above_real - area) / fake.sum()
    influence[~fake] = (below_fake - area) / (~fake).sum()
    if model.groups is not None:
        influence = np.bincount(np.unique(model.groups, return_inverse=True)[1], influence)
    units = independent_units(model)
    margin = 1.96 * stretch(units) * float(np.sqrt((influence**2).sum()))
    # Even a perfect order rests on only so many independent pairs of a fake and a real row.
    pairs = (len(fake) if margin else units) * min(fake.mean(), 1 - fake.mean())
    surest = float(0.025 ** (1 / pairs))
    return Estimate(
        area, *np.clip([area - margin, area + margin], [0, 1 - surest], [surest, 1]).tolist()
    )


def scores(
    outcome: Outcome, metrics: Sequence[str] = METRICS, average: Average = "macro"
) -> dict[str, Estimate | NotRun]:
    check_option("average", average, Average)
    for metric in metrics:
        check_option("metric", metric, METRICS)
    if isinstance(outcome, NotRun):
        return dict.fromkeys(metrics, outcome)
    counts, units = bootstrapped(outcome), independent_units(outcome)
    remark = ONE_CLASS if outcome.one_class else "" if outcome.converged else NOT_CONVERGED
    return {
        metric: replace(
            _auc(outcome) if metric == "AUC" else _estimate(counts, metric, average, units),
            remark=remark,
        )
        for metric in metrics
    }


def score(outcome: Outcome, metric: str, average: Average = "macro") -> Estimate | NotRun:
    return scores(outcome, [metric], average)[metric]


def score_table(
    outcomes: Mapping[Any, Outcome],
    metrics: Sequence[str] = METRICS,
    average: Average = "macro",
    names: Sequence[Hashable] = ("model",),
) -> pd.DataFrame:
    """One row an outcome and one column a metric. Tuple keys become the index levels `names`."""
    rows = [scores(outcome, metrics, average) for outcome in outcomes.values()]
    return pd.DataFrame(rows, index=pd.Index(list(outcomes)).set_names(list(names)), dtype=object)


def paired_test(
    first: Outcome, second: Outcome, metric: str = "accuracy", average: Average = "macro"
) -> Difference | NotRun:
    """First minus second, by a permutation test in which rows, or whole groups, trade answers.

    The interval is a paired bootstrap's. It holds zero whenever the test finds no difference.
    """
    if isinstance(first, NotRun):
        return first
    if isinstance(second, NotRun):
        return second
    if not np.array_equal(first.truth, second.truth):
        raise ValueError("A paired test needs predictions for the same rows.")
    if first.groups is None:
        first = replace(first, groups=second.groups)

    def gap(of_first: np.ndarray, of_second: np.ndarray) -> np.ndarray:
        return from_confusion(of_first, metric, average) - from_confusion(
            of_second, metric, average
        )

    joint = bootstrapped(first, second)
    resampled = gap(joint.sum(3), joint.sum(2))
    value = float(resampled[0])
    moved, chance = swaps(first, second)
    permuted = gap(joint[0].sum(2) - moved, joint[0].sum(1) + moved)
    as_large = np.abs(permuted) >= abs(value) - 1e-12
    p = 1.0 if as_large.all() else float(chance[as_large].sum())
    # Models that agree on every test row may still differ on this share of other rows.
    unseen = 1 - 0.025 ** (1 / len(first.truth))
    below, above = np.maximum(_bootstrap_reach(resampled, independent_units(first)), unseen)
    ends = [value - below, value + above, *([0.0] if p >= SIGNIFICANCE else [])]
    return Difference(value, max(float(min(ends)), -1.0), min(float(max(ends)), 1.0), p=p)


def spread(runs: Sequence[float] | np.ndarray) -> Estimate:
    """The mean over folds or seeds, with its t interval."""
    sample = np.asarray(runs, float)
    mean = float(sample.mean())
    if len(sample) < 2:
        return Estimate(mean)
    error = sample.std(ddof=1) / np.sqrt(len(sample))
    margin = float(stats.t.ppf(0.975, len(sample) - 1) * error)
    return Estimate(mean, mean - margin, mean + margin)


def paired_runs(first: Sequence[float], second: Sequence[float]) -> Difference:
    """First minus second over independent paired runs, with Wilcoxon's signed-rank p."""
    gaps = np.subtract(first, second)
    mean = spread(gaps)
    p = float(stats.wilcoxon(gaps).pvalue) if gaps.any() else 1.0
    return Difference(mean.value, mean.low, mean.high, p=p)


def paired_splits(first: Sequence[float], second: Sequence[float], test_size: float) -> Difference:
    """First minus second over repeated splits of one corpus.

    The splits share rows, so the plain t test would be too sure. This is Nadeau and Bengio's
    corrected one.
    """
    gaps = np.subtract(first, second)
    mean, count = float(gaps.mean()), len(gaps)
    if count < 2:
        return Difference(mean)
    error = float(np.sqrt((1 / count + test_size / (1 - test_size)) * gaps.var(ddof=1)))
    margin = float(stats.t.ppf(0.975, count - 1)) * error
    p = float(2 * stats.t.sf(abs(mean) / error, count - 1)) if error else float(mean == 0)
    return Difference(mean, mean - margin, mean + margin, p=p)


def _is_test(cell: object) -> bool:
    return isinstance(cell, Difference) and not np.isnan(cell.p)


def holm(tests: pd.DataFrame | pd.Series) -> pd.DataFrame | pd.Series:
    """A table of paired tests, with each p raised by Holm's rule for their number."""
    cells = tests.to_numpy(object).copy()
    places = [at for at in np.ndindex(cells.shape) if _is_test(cells[at])]
    floor = 0.0
    for rank, at in enumerate(sorted(places, key=lambda at: cells[at].p)):
        floor = max(floor, min(1.0, cells[at].p * (len(places) - rank)))
        cells[at] = replace(cells[at], p=floor)
    adjusted = tests.astype(object)
    adjusted.iloc[:] = cells
    return adjusted
