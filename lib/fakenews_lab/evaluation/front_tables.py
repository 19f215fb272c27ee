"""Tables from the runs of `fronts.run_fronts`. Intervals are t intervals over folds or runs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from fakenews_lab.evaluation.claims import Block
from fakenews_lab.evaluation.metrics import holm, paired_runs, paired_splits, spread
from fakenews_lab.evaluation.results import Estimate
from fakenews_lab.evaluation.stem_data import StemData
from fakenews_lab.evaluation.verdicts import MARGIN

SCORES = ("precision", "recall")
ROWS = {"training": "training rows", "held_out": "held-out rows"}


def where(runs: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The runs whose columns have these values."""
    return runs[np.logical_and.reduce([runs[name] == value for name, value in wanted.items()])]


def table_of(rows: Mapping[Any, Mapping[Any, Any]], names: Sequence[str]) -> pd.DataFrame:
    """One row a key, in order. Tuple keys become levels, of the index and of the columns."""
    table = pd.DataFrame(list(rows.values()), pd.Index(list(rows)).set_names(names), dtype=object)
    return table.set_axis(pd.Index(list(table.columns)), axis="columns")


def mean_share(sample: Any) -> Estimate:
    """A mean of fractions, with an interval that stays between 0 and 1."""
    mean = spread(sample)
    return Estimate(mean.value, *np.clip([mean.low, mean.high], 0, 1).tolist())


def fold_means(runs: pd.DataFrame) -> np.ndarray:
    """The mean precision and recall of all rules, one row a fold."""
    return np.array([np.vstack(list(part)).mean(0) for _, part in runs.groupby("fold")["front"]])


def fold_statistics(runs: pd.DataFrame) -> pd.DataFrame:
    """Tables 5 to 12: held-out scores of all rules of all runs, by method and fold."""
    rows = {}
    for (method, fold), fronts in runs.groupby(["method", "fold"], sort=False)["front"]:
        rules = np.vstack(list(fronts))
        # Runs with larger fronts weigh more. Each run's term keeps their mean that of all rules.
        mean = rules.mean(0)
        means = mean + np.array([(front - mean).sum(0) for front in fronts]) * len(fronts) / len(
            rules
        )
        rows[method, str(fold + 1)] = {
            (score, name): value
            for at, score in enumerate(SCORES)
            for name, value in {
                "mean": mean_share(means[:, at]),
                "min": rules[:, at].min(),
                "max": rules[:, at].max(),
                "sd": rules[:, at].std(),
            }.items()
        }
    return table_of(rows, ["method", "fold"])


def beside_published(
    runs: pd.DataFrame, printed: Mapping[tuple[str, str], Block | None], trivial: str
) -> pd.DataFrame:
    """Mean scores by dataset and class: the paper's, each method's, and the class's share."""
    rows: dict[Any, dict[Any, Any]] = {}
    for key, block in printed.items():
        by_method = where(runs, dataset=key[0], target=key[1]).groupby("method", sort=False)
        means = {method: fold_means(part) for method, part in by_method}
        cells = block.printed() if block else {}
        rows[key] = {}
        for at, score in enumerate(SCORES):
            theirs = [float(v) for (_, column), v in cells.items() if column == f"{score} / mean"]
            rows[key][score, "paper"] = np.mean(theirs) if theirs else None
            for method, values in means.items():
                if (method, score) != (trivial, "recall"):
                    rows[key][score, method] = mean_share(values[:, at])
    return table_of(rows, ["dataset", "class"])


def agreement_counts(
    runs: pd.DataFrame, printed: Mapping[tuple[str, str], Block | None], methods: Sequence[str]
) -> pd.DataFrame:
    """How many of each table's columns each method meets, both averaged over their folds."""
    rows = {}
    for (dataset, target), block in printed.items():
        if block is None:
            continue
        ours = fold_statistics(where(runs, dataset=dataset, target=target))
        theirs = pd.Series(block.printed()).astype(float).groupby(level=1).mean()
        counts = {"statistics": len(theirs)}
        for method in methods:
            means = ours.loc[method].map(float).mean().set_axis(ours.columns.map(" / ".join))
            # The mean of numbers printed to hundredths is no surer than they are.
            close = (means - theirs).abs() <= MARGIN + 0.005 + 1e-12
            counts[f"met by {method}"] = int(close.sum())
        rows[block.source] = counts
    return table_of(rows, ["table"])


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


def stem_weights(runs: pd.DataFrame, data: StemData) -> pd.DataFrame:
    """Each stem's mean gene by class, for the stems that at least half of the folds kept."""
    genes = pd.DataFrame(
        [pd.Series(run.genes, data.vocabularies[run.fold]) for run in runs.itertuples()]
    )
    common = genes.loc[:, genes.notna().mean() >= min(0.5, genes.notna().mean().max())]
    return common.groupby(runs["target"].to_numpy()).mean().T
