"""The few rules of high recall that the paper lists in Table 15, and the one that it tests.

The paper does not say how it chose them. Ours are chosen by their scores on training rows.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from fakenews_lab.evaluation.claims import ClaimsFile
from fakenews_lab.evaluation.front_tables import where
from fakenews_lab.evaluation.metrics import holm, paired_splits
from fakenews_lab.evaluation.printed_fronts import blocks_of
from fakenews_lab.evaluation.results import Difference, NotRun, Predictions
from fakenews_lab.evaluation.rule_baselines import Baselines


def lowest_listed_recalls(claims: ClaimsFile | None) -> dict[str, float]:
    """By dataset, the lowest recall among the rules of Table 15."""
    return {
        row.partition(" / ")[0]: min(float(recall) for _, recall in lines)
        for block in blocks_of(claims, "Table 15").values()
        for row, lines in block.means.items()
    }


def listed(runs: pd.DataFrame, recalls: Mapping[str, float]) -> pd.DataFrame:
    """Each front cut to the rules that reach their dataset's recall, or else come nearest."""
    fronts, trained = [], []
    for run in runs.itertuples():
        recall = run.trained[:, 1]
        kept = recall >= min(recalls[run.dataset], recall.max())
        fronts.append(run.front[kept])
        trained.append(run.trained[kept])
    return runs.assign(front=fronts, trained=trained)


def most_precise(runs: pd.DataFrame) -> pd.DataFrame:
    """Each front cut to its one most precise rule."""
    return runs.assign(front=[run.front[[run.trained[:, 0].argmax()]] for run in runs.itertuples()])


def _recall_with_as_many_flags(rules: np.ndarray, rival: Predictions) -> np.ndarray:
    """For each rule, the rival's recall when it flags as many rows. Tied rows share their hits."""
    precision, recall = rules.T
    flagged = np.divide(recall, precision, out=np.zeros(len(rules)), where=precision > 0)
    by_score = pd.Series(rival.truth).groupby(-rival.score).agg(["size", "sum"]).cumsum()
    rows, hits = np.vstack([[0, 0], by_score]).T / rival.truth.sum()
    return np.interp(flagged, rows, hits)


def recall_leads(
    runs: pd.DataFrame, baselines: Baselines, rival: str, *, as_many_flags: bool = True
) -> pd.Series:
    """By dataset, the rules' fake-class recall minus a rival's, at its own cut or at theirs."""
    tests: dict[str, Difference | NotRun] = {}
    for dataset in runs["dataset"].unique():
        parts = baselines[dataset, rival]
        if isinstance(parts, NotRun):
            tests[dataset] = parts
            continue
        ours, theirs = [], []
        for fold, part in enumerate(parts):
            rules = np.vstack(list(where(runs, dataset=dataset, fold=fold)["front"]))
            caught = part.predicted[part.truth == 1]
            ours.append(rules[:, 1].mean())
            theirs.append(
                np.mean(_recall_with_as_many_flags(rules, part) if as_many_flags else caught)
            )
        tests[dataset] = paired_splits(ours, theirs, 1 / len(parts))
    return holm(pd.Series(tests, dtype=object))
