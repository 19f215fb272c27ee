"""The evidence on the INSGA-2 paper's conclusions, each in a sentence computed from the results."""

import pandas as pd

from fakenews_lab.evaluation.printed_fronts import PAPER
from fakenews_lab.evaluation.results import values
from fakenews_lab.reporting.front_text import tally, wins
from fakenews_lab.reporting.wording import by_direction


def on_printed_scores(gaps: pd.Series, tolerance: float) -> str:
    """`gaps` are the printed fold precisions minus those of random rules."""
    close = int((gaps.abs() <= tolerance).sum())
    if close == len(gaps):
        match = f"all {close} printed precisions to within {gaps.abs().max():.3f}"
    else:
        match = f"{close} of the {len(gaps)} printed precisions to within {tolerance:g}"
    cause = (
        "; the likely cause is a slip in their public code, which tests random rules whatever its "
        "search has found"
    )
    likely = close > len(gaps) / 2
    return f"On the authors' own test rows, rules drawn at random match {match}{cause * likely}."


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
    return (
        "Random rules do not explain every table. The paper's mean precision is higher than theirs "
        f"on our version of {'; '.join(cases)}."
    )


def _gains(tests: pd.Series) -> int:
    return len(by_direction(tests, "better than"))


def _datasets(count: int, tests: pd.Series) -> str:
    names = ", ".join(map(str, tests.index))
    return f"{count} of {len(tests)} dataset{'s' * (len(tests) > 1)} ({names})"


def on_the_search(against_chance: pd.Series, means: pd.DataFrame | None, described: str) -> str:
    """`means` are fake-class scores on one of the authors' matrices, if the run has one."""
    beside = ""
    if means is not None:
        (precision, recall), printed = values(means[described]), values(means[PAPER])
        beside = (
            f"; on the first its precision is {precision:.2f} and its recall {recall:.2f}, where "
            f"the paper's folds average {printed['precision']:.2f} and {printed['recall']:.2f}"
        )
    return (
        "With a working search, the rules beat chance on "
        f"{_datasets(_gains(against_chance), against_chance)}{beside}."
    )


def on_recall(as_run: pd.Series, leads: pd.Series) -> str:
    """`as_run` compares each method as it stands, and `leads` with as many rows flagged."""
    return (
        f"As they stand, the rules catch more fakes than the paper's SVM classifier on "
        f"{_datasets(_gains(as_run), as_run)}; once the classifier may flag as many articles as "
        f"they do, on {_gains(leads) or 'none'}."
    )


def on_crowding(held_out: pd.Series) -> str:
    names = ", ".join(map(str, held_out.index.unique(0)))
    return (
        f"On unseen articles the new way {tally(held_out)} comparisons with the usual one: one for "
        f"fake and one for real news in each dataset ({names})."
    )


def on_small_corpora(leads: pd.Series) -> str:
    return (
        "With precision and recall weighed together, the search "
        f"{wins(leads, 'the SVM classifier')}."
    )


def on_evolution(gains: pd.Series) -> str:
    """Completes "They start from a logistic regression; ..."."""
    if not _gains(gains):
        return "evolution adds nothing measurable to that start"
    return f"evolution improves on that start for {_gains(gains)} of {len(gains)} datasets"
