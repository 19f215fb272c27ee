"""The runs of `fronts.run_fronts` beside the numbers and stems that the INSGA-2 paper prints."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from fakenews_lab.evaluation.claims import Block, ClaimsFile
from fakenews_lab.evaluation.front_tables import (
    SCORES,
    fold_means,
    fold_statistics,
    mean_share,
    table_of,
    where,
)
from fakenews_lab.evaluation.verdicts import RULINGS, compare

Printed = Mapping[tuple[str, str], Block]
"""One of Tables 5 to 12 for each dataset and class."""
SHOWN_STEMS = 10
PAPER = "Mean of the printed folds"


def blocks_of(claims: ClaimsFile | None, source: str, corpus: str = "") -> dict[str, Block]:
    """The blocks of claims from one of the paper's tables; with `corpus`, those judged on it."""
    return {
        name: block
        for name, block in (claims.claims if claims else {}).items()
        if block.source == source and (not corpus or corpus in block.dataset)
    }


def _by_fold(block: Block, score: str) -> np.ndarray:
    """A score's printed mean in each fold."""
    lines: list[Any] = [*block.rows.values(), *chain.from_iterable(block.means.values())]
    return np.array([line[block.columns.index(f"{score} / mean")] for line in lines], float)


def at_a_glance(runs: pd.DataFrame, printed: Printed) -> pd.DataFrame:
    """Mean scores over the folds by dataset and class: the paper's, and each method's."""
    rows: dict[Any, dict[Any, Any]] = {}
    for key, part in runs.groupby(["dataset", "target"], sort=False):
        means = {method: fold_means(its) for method, its in part.groupby("method", sort=False)}
        for at, score in enumerate(SCORES):
            theirs = _by_fold(printed[key], score).mean() if key in printed else None
            ours = {method: mean_share(by_fold[:, at]) for method, by_fold in means.items()}
            rows[(*key, score)] = {PAPER: theirs, **ours}
    return table_of(rows, ["dataset", "class", "score"])


def fold_precisions(runs: pd.DataFrame, printed: Printed) -> pd.DataFrame:
    """Each fold's mean precision: as printed, and each method's on the same rows."""
    rows: dict[Any, dict[Any, Any]] = {}
    for (dataset, target), block in printed.items():
        by_method = where(runs, dataset=dataset, target=target).groupby("method", sort=False)
        ours = {method: fold_means(part)[:, 0] for method, part in by_method}
        for fold, theirs in enumerate(_by_fold(block, "precision")):
            measured = {method: means[fold] for method, means in ours.items()}
            rows[dataset, target, str(fold + 1)] = {"printed": theirs} | measured
    return table_of(rows, ["dataset", "class", "fold"]).astype(float)


def agreement_counts(runs: pd.DataFrame, printed: Printed, methods: Sequence[str]) -> pd.DataFrame:
    """The verdicts that each method would get on the printed fold means of each table."""
    rows = {}
    for (dataset, target), block in printed.items():
        ours = fold_statistics(where(runs, dataset=dataset, target=target))
        counts = dict.fromkeys(((m, verdict) for m in methods for verdict in RULINGS), 0)
        for method in methods:
            for score in SCORES:
                for fold, theirs in enumerate(_by_fold(block, score), 1):
                    measured = ours.at[(method, str(fold)), (score, "mean")]
                    counts[method, compare(f"{theirs:.2f}", measured, "score")[0]] += 1
        rows[block.source] = counts
    return table_of(rows, ["table"])


def named_stems(blocks: Mapping[str, Block]) -> list[tuple[str, str]]:
    """The class and stem of each claim on one of Figures 7, 9, 11 and 13."""
    rows = (row.split(" / ") for block in blocks.values() for row in block.rows)
    return [(target, stem) for _, target, stem in rows]


def named_stem_table(
    weights: Mapping[str, pd.DataFrame], named: Mapping[str, Sequence[tuple[str, str]]]
) -> pd.DataFrame:
    """Where each stem that the paper's text names stands among our weights."""
    rows = {}
    for dataset, stems in named.items():
        for target, stem in stems:
            ours = weights[dataset][target]
            rank = ours.rank(ascending=False, method="min").get(stem)
            rows[dataset, target, stem] = {
                "among the ten heaviest": "yes" if rank and rank <= SHOWN_STEMS else "no",
                "rank": f"{rank:.0f} of {len(ours)}" if rank else "not among our stems",
                "mean gene": ours.get(stem),
            }
    return table_of(rows, ["dataset", "class", "stem"])
