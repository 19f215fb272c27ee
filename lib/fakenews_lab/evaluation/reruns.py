"""What reruns of a measurement give: the range that a printed value must leave to be wrong."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats

from fakenews_lab.evaluation.metrics import spread
from fakenews_lab.evaluation.results import Estimate, as_estimate


def seeds_from(seed: int, reruns: int) -> list[int]:
    """The seed, then others drawn from it, so that seeds 42 and 43 share no rerun."""
    return [seed, *np.random.default_rng(seed).integers(2**31, size=reruns).tolist()]


def rerun_range(measured: Estimate, level: float = 0.95) -> tuple[float, float]:
    """Where one more run of the same experiment would fall. NaN if nothing shows the noise."""
    # That run is as noisy as ours, so the two differ by √2 times as much as ours varies.
    stretch = np.sqrt(2) * stats.norm.ppf((1 + level) / 2) / stats.norm.ppf(0.975)
    ends = [
        measured.value + stretch * (end - measured.value)
        for end in (measured.low, measured.high)
        if not np.isnan(end)
    ]
    if (count := len(measured.reruns)) > 1:
        runs = np.array(measured.reruns)
        reach = stats.t.ppf((1 + level) / 2, count - 1) * runs.std(ddof=1) * np.sqrt(1 + 1 / count)
        # A minimum or a maximum is skewed, so a run may lie outside the t interval.
        ends += [runs.mean() - reach, runs.mean() + reach, *runs]
    return (float(min(ends)), float(max(ends))) if ends else (np.nan, np.nan)


def _numbers(cells: Sequence[object] | np.ndarray) -> tuple[float, ...]:
    found = (as_estimate(cell).value for cell in cells)
    return tuple(value for value in found if not np.isnan(value))


def over_reruns(cells: Sequence[object] | np.ndarray) -> Estimate:
    """The mean of one statistic over several runs. Runs without a number are passed over."""
    runs = _numbers(cells)
    return replace(spread(runs), reruns=runs) if runs else Estimate(np.nan)


def with_reruns(table: pd.DataFrame, others: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """`table`, whose cells now also know what the same cells were in other runs."""
    cells = table.to_numpy(object, copy=True)
    aligned = [other.reindex_like(table).to_numpy(object) for other in others]
    for at in np.ndindex(cells.shape):
        if others and isinstance(cells[at], Estimate | float) and _numbers([cells[at]]):
            runs = _numbers([cells[at], *(other[at] for other in aligned)])
            cells[at] = replace(as_estimate(cells[at]), reruns=runs)
    return pd.DataFrame(cells, table.index, table.columns, dtype=object)
