"""The evidence on the INSGA-2 paper's conclusions, each in a sentence computed from the results."""

import pandas as pd

from fakenews_lab.evaluation.printed_fronts import PAPER
from fakenews_lab.evaluation.results import as_estimate, values
from fakenews_lab.reporting.front_text import tally


def on_printed_scores(gaps: pd.Series, tolerance: float) -> str:
    """`gaps` are the printed fold precisions minus those of random rules."""
    close = int((gaps.abs() <= tolerance).sum())
    if close == len(gaps):
        match = f"all {close} printed precisions to within {gaps.abs().max():.3f}"
    else:
        match = f"{close} of the {len(gaps)} printed precisions to within {tolerance:g}"
    return (
        f"On the authors' own test rows, rules drawn at random match {match}; the likely cause is "
        "a slip in their public code, which tests random rules whatever its search has found."
    )


def on_unexplained(at_a_glance: pd.DataFrame, random: str, tolerance: float) -> str:
    """The printed precisions that lie above those of random rules. Empty if none does."""
    means = values(at_a_glance.xs("precision", level="score"))
    above = means[means[PAPER] - means[random] > tolerance]
    cases = [
        f"{dataset}, {target} class ({row[PAPER]:.2f} against {row[random]:.2f})"
        for (dataset, target), row in above.iterrows()
    ]
    if not cases:
        return ""
    return f"Random rules do not explain every table. The paper is higher on: {'; '.join(cases)}."


def _gains(tests: pd.Series) -> int:
    return sum(getattr(test, "direction", "") == "better than" for test in tests)


def on_the_search(against_chance: pd.Series, described: object, printed: object, on: str) -> str:
    """`described` and `printed` are fake-class precisions on the dataset `on`."""
    ours, theirs = as_estimate(described), as_estimate(printed).value
    beside = ""
    if not pd.isna(theirs):
        side = "above" if theirs < ours.low else "below" if theirs > ours.high else "near"
        beside = f", and on the {on} its precision, {ours:.2f}, is {side} the paper's {theirs:.2f}"
    return (
        f"Built as the text describes, the search beats chance on {_gains(against_chance)} of "
        f"{len(against_chance)} datasets{beside}."
    )


def on_recall(leads: pd.Series) -> str:
    return (
        "Flagging more articles always catches more fakes, and once the paper's SVM classifier "
        f"flags as many as the rules do, the rules catch clearly more on {_gains(leads)} of "
        f"{len(leads)} datasets (at best {100 * values(leads).max():+z.1f} fakes in 100)."
    )


def on_crowding(held_out: pd.Series) -> str:
    return (
        f"On unseen articles the new way {tally(held_out)} comparisons with the usual one, "
        "counting each dataset once for fake and once for real news."
    )


def on_small_corpora(leads: pd.Series) -> str:
    return (
        "On the small datasets, with precision and recall weighed together, the search "
        f"{tally(leads)} comparisons with the paper's SVM classifier."
    )


def on_evolution(gains: pd.Series) -> str:
    """Completes "They start from a logistic regression; ..."."""
    if not _gains(gains):
        return "evolution adds nothing measurable to that start"
    return f"evolution improves on that start for {_gains(gains)} of {len(gains)} datasets"
