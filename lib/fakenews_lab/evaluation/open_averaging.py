"""Scores and rankings for a paper that does not say which class, or which average, it prints."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, Literal

import numpy as np
import pandas as pd

from fakenews_lab.evaluation.claims import Place, printed_range
from fakenews_lab.evaluation.grid_search import point_score
from fakenews_lab.evaluation.metrics import Average, paired_test, score_table
from fakenews_lab.evaluation.reruns import rerun_range, with_reruns
from fakenews_lab.evaluation.results import Difference, Estimate, NotRun, Outcome, Pick
from fakenews_lab.evaluation.verdicts import MARGIN, compare

AVERAGES: tuple[Average, ...] = ("macro", "fake", "real")
Reading = Literal["macro", "fake", "real", "closest"]
Run = Mapping[Any, Outcome]
"""Each model's answers on one split. The first run is the one shown, and the others are reruns."""


def describe_reading(reading: Reading) -> str:
    return {
        "macro": "averaged over both classes",
        "closest": "each row under the averaging that comes closest to the paper's",
    }.get(reading, f"for the {reading} class")


def _distance(row: pd.Series, printed: Mapping[Place, str]) -> tuple[int, int, float]:
    """How badly a row fits: contradictions first, then cells outside the tolerance, then gaps."""
    pairs = [
        (printed[place], cell)
        for column, cell in row.items()
        if (place := (str(row.name), str(column))) in printed and isinstance(cell, Estimate)
    ]
    verdicts = [compare(number, cell, "score")[0] for number, cell in pairs]
    gap = sum(abs(cell.value - printed_range(number)[0]) for number, cell in pairs)
    return verdicts.count("not reproduced"), -verdicts.count("reproduced"), gap


def _read(
    lay_out: Callable[[Run, Average], pd.DataFrame],
    runs: Sequence[Run],
    reading: Reading,
    printed: Mapping[Place, str],
) -> pd.DataFrame:
    def under(average: Average) -> pd.DataFrame:
        first, *others = (lay_out(run, average) for run in runs)
        return with_reruns(first, others)

    if reading != "closest":
        return under(reading)
    tables = [under(average).assign(averaging=average) for average in AVERAGES]
    rows = [
        min((table.loc[name] for table in tables), key=lambda row: _distance(row, printed))
        for name in tables[0].index
    ]
    return pd.DataFrame(rows, tables[0].index, dtype=object)


def scores_by_model(
    runs: Sequence[Run], names: Sequence[str], reading: Reading, printed: Mapping[Place, str]
) -> pd.DataFrame:
    """Recall, precision and F1. Under "closest" the three of a row share one averaging."""

    def lay_out(run: Run, average: Average) -> pd.DataFrame:
        outcomes = {name: run[name] for name in names if name in run}
        return score_table(outcomes, ["recall", "precision", "F1"], average)

    return _read(lay_out, runs, reading, printed)


def f1_in_a_row(
    runs: Sequence[Run],
    name: str,
    columns: Sequence[Hashable],
    reading: Reading,
    printed: Mapping[Place, str],
) -> pd.DataFrame:
    """The F1 of several outcomes as the one row `name`, all under one averaging."""

    def lay_out(run: Run, average: Average) -> pd.DataFrame:
        row = score_table({column: run[column] for column in columns}, ["F1"], average).T
        return row.set_axis([name]).rename_axis(index="model", columns=None)

    return _read(lay_out, runs, reading, printed)


def _f1(runs: Sequence[Run], name: Hashable, average: Average) -> np.ndarray:
    found = [run[name] for run in runs]
    return np.array(
        [np.nan if isinstance(o, NotRun) else point_score(o, "F1", average) for o in found]
    )


def _surely_beats(runs: Sequence[Run], first: Hashable, second: Hashable) -> bool:
    """By more than the tolerance, in any rerun and under every averaging. One run cannot say."""
    for average in AVERAGES:
        gaps = _f1(runs, first, average) - _f1(runs, second, average)
        if len(runs) < 2 or not gaps.min() > MARGIN:
            return False
        test = paired_test(runs[0][first], runs[0][second], "F1", average)
        assert isinstance(test, Difference)
        if rerun_range(replace(test, reruns=tuple(gaps)))[0] <= MARGIN:
            return False
    return True


def ranked(
    runs: Sequence[Run], names: Sequence[Hashable] | Mapping[Any, str], weakest: int = 0
) -> Pick | NotRun:
    """The name with the highest mean macro F1, or the `weakest` lowest, and what noise allows.

    A mapping gives each name the answer that stands for it. Ties go to the earlier.
    """
    for outcome in (run[name] for run in runs for name in names):
        if isinstance(outcome, NotRun):
            return outcome
    labels = names if isinstance(names, Mapping) else {name: str(name) for name in names}

    def answer(chosen: Sequence[Hashable]) -> str:
        return " and ".join(sorted(labels[name] for name in chosen))

    def allowed(chosen: Sequence[Hashable]) -> bool:
        pairs = [(name, other) for name in chosen for other in labels if other not in chosen]
        return not any(_surely_beats(runs, *(pair if weakest else pair[::-1])) for pair in pairs)

    order = sorted(labels, key=lambda name: -_f1(runs, name, "macro").mean())
    contenders = [answer(some) for some in combinations(order, weakest or 1) if allowed(some)]
    return Pick(answer(order[-weakest:] if weakest else order[:1]), contenders)
