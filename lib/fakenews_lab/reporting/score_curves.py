"""Precision-recall and calibration curves of several methods on the same rows."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve

from fakenews_lab.evaluation.leaderboard import reliability
from fakenews_lab.evaluation.results import Outcome, Predictions
from fakenews_lab.reporting.figures import GREY, MARKERS, PALETTE, panels, shared_legend

_POINTS = 200


def _precision_recall(axes: Axes, outcome: Predictions, name: str, number: int) -> None:
    # The last point is a convention (no row flagged), not a measurement.
    precision, recall = (
        part[:-1] for part in precision_recall_curve(outcome.truth, outcome.score)[:2]
    )
    drawn = np.unique(np.linspace(0, len(recall) - 1, _POINTS).astype(int))
    colour, marker = PALETTE[number], MARKERS[number]
    axes.plot(recall[drawn], precision[drawn], color=colour, lw=1.1 if number else 2)
    hits, flagged = (outcome.truth * outcome.predicted).sum(), outcome.predicted.sum()
    in_use = (hits / outcome.truth.sum(), hits / flagged if flagged else np.nan)
    axes.plot(*in_use, color=colour, marker=marker, ms=6, mec="white", label=name, zorder=3)


def _calibration(axes: Axes, outcome: Predictions, number: int) -> None:
    bins, colour = reliability(outcome), PALETTE[number]
    axes.plot(bins["score"], bins["share"], color=colour, marker=MARKERS[number], ms=4)
    axes.vlines(bins["score"], bins["low"], bins["high"], color=colour, lw=1, alpha=0.6)


def score_curves(outcomes: Mapping[str, Outcome], calibrated: Sequence[str]) -> Figure:
    """`calibrated` names the methods whose calibration is drawn too."""
    figure, (left, right) = panels(2, height=4.0)
    ran = {name: done for name, done in outcomes.items() if isinstance(done, Predictions)}
    for number, (name, outcome) in enumerate(ran.items()):
        _precision_recall(left, outcome, name, number)
        if name in calibrated:
            _calibration(right, outcome, number)
    share = next(iter(ran.values())).truth.mean()
    left.axhline(share, color=GREY, ls="--", lw=1, label="Chance")
    right.plot([0, 1], [0, 1], color=GREY, ls=":", lw=1, label="Perfect calibration")
    square = {"xlim": (-0.02, 1.02), "ylim": (-0.02, 1.02)}
    left.set(title="Precision and recall", xlabel="recall on fake", ylabel="precision", **square)
    right.set(title="Calibration", xlabel="score", ylabel="share labelled fake", **square)
    shared_legend(figure, columns=3)
    return figure
