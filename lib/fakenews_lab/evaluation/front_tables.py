"""Tables from the runs of `fronts.run_fronts`. Intervals are t intervals over folds or runs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fakenews_lab.evaluation.metrics import holm, paired_runs, paired_splits, spread
from fakenews_lab.evaluation.reruns import over_reruns
from fakenews_lab.evaluation.results import Difference, Estimate
from fakenews_lab.evaluation.stem_data import StemData

SCORES = ("precision", "recall")
STATISTICS: dict[str, Any] = {"mean": np.mean, "min": np.min, "max": np.max, "sd": np.std}
ROWS = {"training": "training rows", "held_out": "held-out rows"}


def where(runs: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The runs whose columns have these values."""
    return runs[np.logical_and.reduce([runs[name] == value for name, value in wanted.items()])]


def table_of(rows: Mapping[Any, Mapping[Any, Any]], names: Sequence[str]) -> pd.DataFrame:
    """One row a key, in order. Tuple keys become levels, of the index and of the columns."""
    table = pd.DataFrame(list(rows.values()), pd.Index(list(rows)).set_names(names), dtype=object)
    return table.set_axis(pd.Index(list(table.columns)), axis="columns")


def _within_bounds(mean: Estimate) -> Estimate:
    low, high = np.clip([mean.low, mean.high], 0, 1).tolist()
    return replace(mean, low=low, high=high)


def mean_share(sample: Any) -> Estimate:
    """A mean of fractions, with an interval that stays between 0 and 1."""
    return _within_bounds(spread(sample))


def fold_means(runs: pd.DataFrame) -> np.ndarray:
    """The mean precision and recall of a run's rules, averaged over runs: one row a fold."""
    by_fold = runs.groupby("fold")["front"]
    return np.array([np.mean([front.mean(0) for front in part], 0) for _, part in by_fold])


def _statistics(front: np.ndarray) -> np.ndarray:
    """One run's line of Tables 5 to 12."""
    return np.column_stack([of(front, axis=0) for of in STATISTICS.values()]).ravel()


def fold_statistics(runs: pd.DataFrame) -> pd.DataFrame:
    """Tables 5 to 12, by method and fold: the statistics of one run's rules, over the runs."""
    columns = [(score, name) for score in SCORES for name in STATISTICS]
    rows = {}
    for method, part in runs.groupby("method", sort=False):
        by_fold = np.array([list(map(_statistics, f)) for _, f in part.groupby("fold")["front"]])
        labels = [*map(str, range(1, len(by_fold) + 1)), "mean"]
        for label, by_run in zip(labels, [*by_fold, by_fold.mean(0)], strict=True):
            cells = (_within_bounds(over_reruns(values)) for values in by_run.T)
            rows[method, label] = dict(zip(columns, cells, strict=True))
    return table_of(rows, ["method", "fold"])


def _pairs(runs: pd.DataFrame, methods: Sequence[str], rows: str, count: int) -> pd.DataFrame:
    by_seed = runs.pivot(index=["run", "fold"], columns="method", values=rows)
    return by_seed[list(methods)].dropna().head(count)


def paired_hypervolumes(
    runs: pd.DataFrame, first: str, second: str, count: int, controls: Sequence[str] = ()
) -> pd.DataFrame:
    """Two methods on `count` paired runs, with Wilcoxon's p under Holm's rule for the table."""
    rows: dict[Any, dict[Any, Any]] = {}
    for key, part in runs.groupby(["dataset", "target"], sort=False):
        rows[key] = {}
        for column, title in ROWS.items():
            pairs = _pairs(part, [first, second], column, count)
            rows[key] |= {(title, method): mean_share(pairs[method]) for method in pairs}
            rows[key][title, "difference"] = paired_runs(pairs[first], pairs[second])
        for control in controls:
            values = _pairs(part, [control], "held_out", count)[control]
            rows[key][ROWS["held_out"], control] = mean_share(values)
    return holm(table_of(rows, ["dataset", "class"]))


def hypervolume_summary(
    runs: pd.DataFrame, cdl: str, cd: str, control: str, count: int
) -> pd.DataFrame:
    """The paper's Table 13, on training rows, with a control on the same seeds."""
    pairs = _pairs(runs, [cd, cdl, control], "training", count)
    rows: dict[str, dict[str, Any]] = {
        name: {"mean": mean_share(values), "sd": values.std(), "median": values.median()}
        for name, values in pairs.rename(columns={cd: "CD", cdl: "CDL"}).items()
    }
    rows["CDL minus CD"] = {"mean": paired_runs(pairs[cdl], pairs[cd]), "sd": None, "median": None}
    return table_of(rows, ["method"])


def _by_fold(runs: pd.DataFrame) -> dict[tuple[str, str], pd.Series]:
    grouped = runs.groupby(["dataset", "method"], sort=False)
    return {key: part.groupby("fold")["held_out"].mean() for key, part in grouped}


def hypervolumes(runs: pd.DataFrame) -> pd.DataFrame:
    """Held-out hypervolume for one class: one row a method and one column a dataset."""
    rows: dict[str, dict[str, Estimate]] = {}
    for (dataset, method), values in _by_fold(runs).items():
        rows.setdefault(method, {})[dataset] = mean_share(values)
    return table_of(rows, ["method"])


def differences(runs: pd.DataFrame, pairs: Mapping[str, tuple[str, str]]) -> pd.DataFrame:
    """Each pair's first minus its second, by the corrected t test over folds; Holm by row."""
    by_fold, share = _by_fold(runs), 1 / runs["fold"].nunique()
    rows = {
        name: {
            dataset: paired_splits(by_fold[dataset, first], by_fold[dataset, second], share)
            for dataset in runs["dataset"].unique()
        }
        for name, (first, second) in pairs.items()
    }
    return table_of(rows, ["comparison"]).apply(holm, axis="columns")


def precision_gain(runs: pd.DataFrame, dataset: str, first: str, second: str) -> Difference:
    """The first method's mean fake-class precision minus the second's, tested over folds."""
    ours, other = (
        fold_means(where(runs, dataset=dataset, target="fake", method=method))[:, 0].tolist()
        for method in (first, second)
    )
    return paired_splits(ours, other, 1 / len(ours))


def stem_weights(runs: pd.DataFrame, data: StemData) -> pd.DataFrame:
    """Each stem's mean gene by class, for the stems that at least half of the folds kept."""
    genes = pd.DataFrame(
        [pd.Series(run.genes, data.vocabularies[run.fold]) for run in runs.itertuples()]
    )
    common = genes.loc[:, genes.notna().mean() >= min(0.5, genes.notna().mean().max())]
    return common.groupby(runs["target"].to_numpy()).mean().T
