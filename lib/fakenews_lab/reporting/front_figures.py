"""The figures of the INSGA-2 study: stems, crowding, fronts and precision-recall curves."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fakenews_lab.evaluation.front_tables import where
from fakenews_lab.evaluation.printed_fronts import SHOWN_STEMS
from fakenews_lab.evaluation.stem_data import StemData
from fakenews_lab.models.crowding import crowding_levels, crowding_operator
from fakenews_lab.reporting.figures import CLASS_COLOURS, GREY, PALETTE, panels, shared_legend
from fakenews_lab.text.stems import frequency_weights

RULE_STYLES: dict[str, dict[str, Any]] = {
    "random": {"marker": "x", "color": GREY, "ms": 4, "ls": ""},
    "described": {"marker": "o", "color": PALETTE[0], "ms": 4, "ls": ""},
    "improved": {"marker": "D", "color": PALETTE[3], "ms": 3.5, "ls": ""},
}


def _bars(axes: Axes, values: pd.Series, colour: Any) -> None:
    axes.barh(range(len(values)), values, color=colour, tick_label=values.index)
    axes.set_ylim(len(values) - 0.4, -0.6)
    axes.grid(axis="y", visible=False)


def corpus_overview(data: StemData) -> Figure:
    """Figures 3 to 6."""
    figure, (stems, classes) = panels(2, height=2.1)
    _bars(stems, frequency_weights(data.counts, data.stems).head(10), GREY)
    stems.set(title="(A) Most frequent stems", xlabel="weight by Eq. 1")
    fake = int(data.corpus.fake.sum())
    rows = pd.Series({"fake": fake, "real": len(data.corpus) - fake})
    _bars(classes, rows, list(CLASS_COLOURS.values()))
    classes.bar_label(classes.containers[0], fmt="{:,.0f}", padding=3)  # type: ignore[arg-type]
    classes.set(title="(B) Classes", xlabel="rows", xlim=(0, 1.15 * rows.max()))
    classes.locator_params(axis="x", nbins=4)
    return figure


def heaviest_stems(weights: pd.DataFrame, named: Sequence[tuple[str, str]] = ()) -> Figure:
    """Figures 7, 9, 11 and 13, and below them the stems that the paper names for each class."""
    figure, all_axes = panels(2, height=2.5)
    for axes, letter, (target, colour) in zip(all_axes, "AB", CLASS_COLOURS.items(), strict=True):
        ours = weights[target].nlargest(SHOWN_STEMS)
        theirs = weights[target].reindex([stem for of, stem in named if of == target])
        theirs.index = [f"paper: {stem}" for stem in theirs.index]
        _bars(axes, pd.concat([ours, theirs]), [colour] * len(ours) + [GREY] * len(theirs))
        for absent in np.flatnonzero(theirs.isna()).tolist():
            axes.text(0.01, len(ours) + absent, "not among our stems", va="center", fontsize=8)
        axes.axvline(0.5, color="black", ls="--", lw=1)
        axes.set(title=f"({letter}) Rules for {target} news", xlabel="mean gene", xlim=(0, 1))
    return figure


def crowding_example(front: np.ndarray, kept: int) -> Figure:
    """Figure 2: one front under each operator, with the `kept` survivors filled."""
    distance = crowding_operator("cd").do(-front)
    levels = [crowding_levels(-front, least) for least in (False, True)]
    views = {
        "(A) CD: larger wins": (["∞" if np.isinf(d) else f"{d:.2f}" for d in distance], -distance),
        "(B) CDL: lower wins": (list(map(str, levels[0])), levels[0]),
        "(C) CDL on the least distance": (list(map(str, levels[1])), levels[1]),
    }
    figure, all_axes = panels(3, height=2.5, share_y=True)
    for axes, (title, (labels, order)) in zip(all_axes, views.items(), strict=True):
        first, rest = np.split(np.argsort(order, kind="stable"), [kept])
        axes.plot(*front[first].T[::-1], "o", color=PALETTE[0], label=f"the {kept} that survive")
        axes.plot(*front[rest].T[::-1], "o", color=GREY, mfc="white", label="dropped")
        for text, point in zip(labels, front[:, ::-1], strict=True):
            axes.annotate(text, point, (4, 3), textcoords="offset points", fontsize=8)
        axes.set(title=title, xlabel="recall", xlim=(0, 1.12), ylim=(0, 1.12))
    all_axes[0].set_ylabel("precision")
    shared_legend(figure)
    return figure


def _draw_rules(axes: Axes, runs: pd.DataFrame, methods: Mapping[str, str]) -> None:
    shown = where(runs, fold=0, run=0)
    for role, method in methods.items():
        points = where(shown, method=method)["front"].iloc[0]
        if role == "trivial":
            axes.axhline(points[0, 0], color="black", ls="--", lw=0.8)
            axes.plot(1, points[0, 0], "*--", color="black", ms=9, lw=0.8, label=method, zorder=4)
        else:
            # A rule that flags nothing has no precision to draw.
            points = points[points[:, 1] > 0]
            axes.plot(points[:, 1], points[:, 0], **RULE_STYLES[role], label=method, zorder=3)
    axes.set(xlabel="recall", xlim=(0, 1.03), ylim=(0, 1.03))


def fronts(runs: pd.DataFrame, methods: Mapping[str, str]) -> Figure:
    """Figures 8, 10, 12 and 14. `methods` names the trivial, random, described and improved one."""
    figure, all_axes = panels(2, height=2.5, share_y=True)
    for axes, letter, target in zip(all_axes, "AB", CLASS_COLOURS, strict=True):
        _draw_rules(axes, where(runs, target=target), methods)
        axes.set_title(f"({letter}) Rules for {target} news")
    all_axes[0].set_ylabel("precision")
    shared_legend(figure)
    return figure


def curves_and_rules(
    curves: Mapping[tuple[str, str], np.ndarray], runs: pd.DataFrame, methods: Mapping[str, str]
) -> Figure:
    """One panel a dataset: the baselines' curves, under the rules for the same class."""
    datasets = list(runs["dataset"].unique())
    figure, all_axes = panels(len(datasets), columns=2, height=2.7, share_y=True)
    colours = cycle(PALETTE[1:3] + PALETTE[4:])
    styles: dict[str, dict[str, Any]] = {
        name: {"color": next(colours), "ls": ("-", "-.", ":")[number // 3 % 3]}
        for number, name in enumerate(dict.fromkeys(name for _, name in curves))
    }
    for axes, dataset in zip(all_axes, datasets, strict=True):
        _draw_rules(axes, where(runs, dataset=dataset), methods)
        for (where_run, name), curve in curves.items():
            if where_run == dataset:
                axes.plot(curve[:, 1], curve[:, 0], lw=1.2, label=name, **styles[name])
        axes.set_title(dataset)
    for axes in all_axes[::2]:
        axes.set_ylabel("precision")
    shared_legend(figure, columns=6)
    return figure
