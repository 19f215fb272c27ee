"""Whether feature selection changes accuracy, and whether it picks the same features twice."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from fakenews_lab.evaluation.metrics import holm, paired_test, spread
from fakenews_lab.evaluation.reductions import EVERY_FEATURE, SWEPT, Choice, Sweep, by_model
from fakenews_lab.evaluation.results import (
    SIGNIFICANCE,
    Difference,
    Estimate,
    Outcome,
)

GA_AGAINST_RIVALS = "GA against RFE and SelectKBest"


def tally(pairs: Sequence[tuple[Outcome, Outcome]]) -> dict[str, float]:
    """How often the first of a pair is more or less accurate, with Holm's correction."""
    tests = holm(pd.Series([paired_test(*pair) for pair in pairs], dtype=object))
    gaps = [test for test in tests if isinstance(test, Difference)]
    clear = np.array([gap.value for gap in gaps if gap.p < SIGNIFICANCE])
    return {
        "tests": len(gaps),
        "better": int((clear > 0).sum()),
        "worse": int((clear < 0).sum()),
        "mean change": float(np.mean([gap.value for gap in gaps])) if gaps else np.nan,
    }


def selection_effects(sweeps: Mapping[str, Sweep], rivals: Sequence[Sweep]) -> pd.DataFrame:
    """Each method against all features, and the GA against `rivals` that keep as many as it.

    A set that holds every feature has selected nothing, so it is left out.
    """
    full, (_, total) = by_model(sweeps[EVERY_FEATURE]), next(iter(sweeps[EVERY_FEATURE]))
    pairs = {
        f"{method} against {EVERY_FEATURE}": [
            (outcome, full[model])
            for (model, count), outcome in sweeps[method].items()
            if count < total
        ]
        for method in (*SWEPT, "GA")
    }
    pairs[GA_AGAINST_RIVALS] = [
        (outcome, rival[key]) for key, outcome in sweeps["GA"].items() for rival in rivals
    ]
    rows = {comparison: tally(family) for comparison, family in pairs.items()}
    return pd.DataFrame.from_dict(rows, orient="index")


def stability_index(kept: np.ndarray) -> float:
    """Nogueira, Sechidis and Brown's index of a runs × features table of bits.

    It is 1 when every run keeps the same features, and 0 on average for random picks.
    """
    share = kept.mean()
    if share in (0, 1):
        return np.nan
    return float(1 - kept.var(axis=0, ddof=1).mean() / (share * (1 - share)))


def _with_jackknife_interval(kept: np.ndarray) -> Estimate:
    runs, index = len(kept), stability_index(kept)
    without = np.array([stability_index(np.delete(kept, run, axis=0)) for run in range(runs)])
    pseudo = spread(runs * index - (runs - 1) * without)
    margin = pseudo.high - pseudo.value
    return Estimate(index, max(index - margin, -1 / (runs - 1)), min(index + margin, 1))


def kept_features(
    choices: Sequence[Choice], columns: pd.Index, count: int
) -> dict[str, pd.DataFrame]:
    """For each selector, a runs × features table of what it kept."""
    positions = np.arange(len(columns))
    return {
        method: pd.DataFrame(
            [np.isin(positions, choice.columns(method, count)) for choice in choices],
            columns=columns,
        )
        for method in ("RFE", "SelectKBest", "GA")
    }


def stability_table(kept: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    rows = {
        method: {
            "stability": _with_jackknife_interval(runs.to_numpy(float)),
            "kept in a typical run": int(runs.sum(axis=1).median()),
            "kept in every run": int(runs.all().sum()),
            "kept in any run": int(runs.any().sum()),
        }
        for method, runs in kept.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("selector")
