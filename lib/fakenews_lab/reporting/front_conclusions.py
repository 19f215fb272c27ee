"""The evidence on the INSGA-2 paper's conclusions, each in a sentence computed from the results."""

import pandas as pd

from fakenews_lab.evaluation.results import as_estimate
from fakenews_lab.reporting.front_text import listed_names, tally, wins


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


def on_the_search(against_chance: pd.Series, described: object, printed: object, on: str) -> str:
    """`described` and `printed` are fake-class precisions on the dataset `on`."""
    ours, theirs = as_estimate(described), as_estimate(printed).value
    beside = ""
    if not pd.isna(theirs):
        side = "above" if theirs < ours.low else "below" if theirs > ours.high else "near"
        beside = f"; on {on} its precision, {ours:.2f}, is {side} the paper's {theirs:.2f}"
    return f"Built as the text describes, the search {wins(against_chance, 'chance')}{beside}."


def on_recall(leads: pd.Series) -> str:
    return (
        "Flagging more articles always finds more fakes; when the paper's SVM classifier may flag "
        f"as many as a rule does, the rule {wins(leads, 'the SVM')}."
    )


def on_crowding(held_out: pd.Series) -> str:
    return (
        f"On unseen articles the new way {tally(held_out)} comparisons with the usual one, "
        "counting each dataset once for fake and once for real news."
    )


def on_small_corpora(leads: pd.Series) -> str:
    names = listed_names([str(name) for name in leads.index], "and")
    return (
        f"Over the whole trade-off between precision and recall on the small datasets ({names}), "
        f"the search {tally(leads)} comparisons with the paper's SVM classifier."
    )
