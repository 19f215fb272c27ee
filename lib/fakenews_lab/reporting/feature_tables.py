"""The tables of the TruthSeeker study that are more than a grid of scores."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from fakenews_lab.corpora.truthseeker_columns import GROUPS, group_of
from fakenews_lab.evaluation.metrics import METRICS, from_confusion, score, score_table
from fakenews_lab.evaluation.reruns import rerun_range
from fakenews_lab.evaluation.resampling import RESAMPLES
from fakenews_lab.evaluation.results import Estimate, NotRun, Outcome, Pick, as_estimate, values
from fakenews_lab.evaluation.second_label import PRINTED_ACCURACY, Agreement
from fakenews_lab.models.tabular import ISOLATION_FOREST

# fmt: off
PAPERS_SELECTION = (
    "BinaryNumTarget", "statuses_count", "following", "BotScoreBinary", "normalize_influence",
    "mentions", "replies", "favourites", "ORG_percentage", "DATE_percentage", "FAC_percentage",
    "LAW_percentage", "PRODUCT_percentage", "LOC_percentage", "LANGUAGE_percentage", "Word count",
    "Min word length", "present_verbs", "past_verbs", "adverbs", "questions", "ampersand",
    "long_word_freq",
)
"""The paper's Table 6."""
# fmt: on


def feature_statistics(features: pd.DataFrame, fake: np.ndarray) -> dict[str, pd.DataFrame]:
    """One table for each of the paper's groups that is present, and "other" for the rest."""
    table = pd.DataFrame(
        {
            "mean, fake": features[fake == 1].mean(),
            "mean, real": features[fake == 0].mean(),
            "deviation": features.std(),
            "least": features.min(),
            "most": features.max(),
        },
        dtype=float,
    ).rename_axis("feature")
    tables = dict(iter(table.groupby(group_of)))
    for group in GROUPS.keys() & tables.keys():
        tables[group].insert(0, "holds", tables[group].index.map(GROUPS[group]))
    return {group: tables[group] for group in (*GROUPS, "other") if group in tables}


def selected_features(selected: pd.Index) -> pd.DataFrame:
    rows = [(group_of(name), name in PAPERS_SELECTION) for name in selected]
    return pd.DataFrame(rows, selected.rename("feature"), ["group", "in the paper's Table 6"])


def scores_with_unmatched_outliers(outcome: Outcome) -> list[Estimate | NotRun]:
    """Weighted `METRICS` when a flagged row matches neither label, as -1 matches neither 0 nor 1.

    The fake class then scores zero, which leaves the real class's scores times its share.
    """
    if isinstance(outcome, NotRun):
        return [outcome] * len(METRICS)
    observed = np.bincount(2 * outcome.truth + outcome.predicted, minlength=4)
    rows = observed.sum()
    resampled = np.random.default_rng(0).multinomial(rows, observed / rows, RESAMPLES)
    counts = np.vstack([observed, resampled]).reshape(-1, 2, 2)

    def weighted(metric: str) -> Estimate:
        runs = counts[:, 0].sum(axis=1) / rows * from_confusion(counts, metric, "real")
        low, high = np.quantile(runs[1:], [0.025, 0.975])
        return Estimate(runs[0], low, high, "an outlier matches neither label")

    recall, precision, f1 = map(weighted, ("recall", "precision", "F1"))
    return [recall, precision, recall, f1, score(outcome, "AUC")]


def published_scores(outcomes: Mapping[str, Outcome], outliers: str) -> pd.DataFrame:
    """Tables 4 and 5 as one, with Isolation Forest scored as the `outliers` parameter says."""
    table = score_table(outcomes, average="weighted")
    if outliers == "unmatched":
        table.loc[ISOLATION_FOREST] = scores_with_unmatched_outliers(outcomes[ISOLATION_FOREST])
    return table


def extreme(cells: pd.Series, *, highest: bool) -> Pick:
    """The model at one end of a column, and all that a rerun could put there."""
    numbers = values(cells)
    best = numbers.idxmax() if highest else numbers.idxmin()
    ranges = {model: rerun_range(as_estimate(cell)) for model, cell in cells.items()}
    least, most = ranges[best]
    return Pick(best, [m for m, (low, high) in ranges.items() if high >= least and low <= most])


def agreement_table(agreement: Agreement) -> pd.DataFrame:
    shares = agreement.by_seed / agreement.test_rows
    seeds = f"seeds {shares.index[0]} to {shares.index[-1]}"
    lines = {
        "The accuracy that the paper prints for seven models": f"{PRINTED_ACCURACY:.3%}",
        "Agreement in all rows": f"{agreement.share:.3%}",
        f"Agreement in the test rows, {seeds}": f"{shares.min():.3%} to {shares.max():.3%}",
        "Seeds whose split gives the printed accuracy": (
            ", ".join(map(str, agreement.matching_seeds)) or "none"
        ),
        "The chance that a seed named beforehand gives it": f"{agreement.chance:.1%}",
    }
    return pd.Series(lines, name="value").rename_axis("quantity").to_frame()


def accuracy_columns(
    columns: Mapping[str, Mapping], names: tuple[str, ...] = ("model",)
) -> pd.DataFrame:
    """Several sets of predictions side by side. A row that a set lacks is left blank."""
    accuracies = {
        heading: score_table(outcomes, ["accuracy"], names=names)["accuracy"]
        for heading, outcomes in columns.items()
    }
    return pd.concat(accuracies, axis=1, sort=False)
