"""The computed sentences of the boosted-pair study."""

from collections.abc import Collection, Mapping

import pandas as pd

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.evaluation.results import (
    SIGNIFICANCE,
    Difference,
    Estimate,
    NotRun,
    as_estimate,
    values,
)
from fakenews_lab.reporting.wording import listed, wins_and_losses


def splits(count: int) -> str:
    return "one split" if count == 1 else f"{count} splits"


def margin(gain: Difference | NotRun) -> str:
    """A difference in points of accuracy, which says so where it could be chance."""
    if isinstance(gain, NotRun):
        return gain.reason
    points = f"{100 * abs(gain.value):.1f} points"
    return {"better than": f"ahead by {points}", "worse than": f"behind by {points}"}.get(
        gain.direction, f"not clearly different ({100 * gain.value:+z.1f} points)"
    )


def _standing(gain: Difference | NotRun) -> str:
    if isinstance(gain, NotRun):
        return "untested"
    return {"better than": "ahead", "worse than": "behind"}.get(
        gain.direction, "not clearly different"
    )


def standings(gains: Mapping[str, Difference | NotRun]) -> str:
    """Such as "ahead on ISOT by 0.3 points; not clearly different on COVID and CONSTRAINT"."""
    corpora: dict[str, list[str]] = {}
    for name, gain in gains.items():
        clear = isinstance(gain, Difference) and gain.p < SIGNIFICANCE
        size = f" by {100 * abs(as_estimate(gain).value):.1f} points" if clear else ""
        corpora.setdefault(_standing(gain), []).append(name + size)
    return "; ".join(f"{standing} on {listed(names)}" for standing, names in corpora.items())


def record(gains: Mapping[str, Difference | NotRun]) -> str:
    """Such as "wins on 1 and loses on 0 of 3 corpora"."""
    corpora = "corpus" if len(gains) == 1 else "corpora"
    wins, losses = wins_and_losses(gains)
    return f"wins on {wins} and loses on {losses} of {len(gains)} {corpora}"


def whose(corpora: Mapping[str, Corpus], guessed: Collection[str]) -> str:
    """The limits of a sentence about these corpora: their size, and which the paper used."""
    rows = f"{max(map(len, corpora.values())):,} rows"
    size = rows if len(corpora) == 1 else f"up to {rows}"
    names = [name for name in corpora if name in guessed]
    if not names:
        return f"{size}; not the paper's data"
    return f"{size}; we guess that the paper used {listed(names)}"


def accuracy_evidence(
    as_published: Mapping[str, Estimate | NotRun],
    leak_free: Mapping[str, Estimate | NotRun],
    corpora: Mapping[str, Corpus],
) -> str:
    """`as_published` holds our guesses at the paper's corpora, and `leak_free` every corpus."""
    guesses = [f"{s:.1%} on {len(corpora[n]):,} rows of {n}" for n, s in as_published.items()]
    closed = [f"{leak_free[name]:.1%}" for name in as_published]
    others = [f"{s:.1%} on {name}" for name, s in leak_free.items() if name not in as_published]
    if not guesses:
        return f"It averages {listed(others)}, and none of this is a guess at the paper's data."
    return (
        f"It averages {listed(guesses)}, our guess at the paper's data, and {listed(closed)} "
        "without publishers' marks or repeated texts"
        + (f"; elsewhere, {listed(others)}." if others else ".")
    )


def tally(leads: pd.DataFrame) -> str:
    """For each column of tests, how many the pair wins and how many it loses."""
    lines = []
    for reading, column in leads.items():
        found = column[values(column).notna()]
        wins, losses = wins_and_losses(found)
        lines.append(
            f"{str(reading).capitalize()}: ahead in {wins} of {len(found)}, behind in {losses}."
        )
    return " ".join(lines)


def later_dates(corpus: str, gains: Mapping[str, Difference | NotRun]) -> str:
    """`gains` are the pair's over its better member, under the name of the features used."""
    parts = [f"{margin(gain)} with {features}" for features, gain in gains.items()]
    return f"tested on later {corpus} articles, the boosted pair is {', and '.join(parts)}"
