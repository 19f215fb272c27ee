"""Numbers and sentences of the INSGA-2 report that follow from its datasets and results."""

from collections.abc import Mapping

import pandas as pd

from fakenews_lab.models.rule_front import RuleFrontClassifier
from fakenews_lab.reporting.wording import by_direction, listed, wins_and_losses


def numbered(kind: str, numbers: Mapping[str, int], dataset: str, offset: int = 0) -> str:
    """The paper's number for this dataset; for any other, the first number and its name."""
    if dataset in numbers:
        return f"{kind} {numbers[dataset] + offset}"
    return f"{kind} {min(numbers.values()) + offset} for {dataset}"


def wins(tests: pd.Series, other: str) -> str:
    """Completes "X ...": "beats Y on A, loses on B, and shows no clear difference on C or D"."""
    won, lost, unclear = (
        by_direction(tests, direction)
        for direction in ("better than", "worse than", "not distinguishable from")
    )
    parts = [
        (won, "beats {} on ", "and"),
        (lost, "loses to {} on ", "and"),
        (unclear, "cannot be told from {} on ", "or"),
    ]
    said: list[str] = []
    for names, verb, joint in parts:
        if names:
            said.append(verb.format("it" if said else other) + listed(names, joint))
    return ", and ".join(said) or f"could not be compared with {other}"


def tally(tests: pd.Series) -> str:
    """Completes "X ...": how many of the tests it wins and loses."""
    better, worse = wins_and_losses(tests)
    return f"wins {better} and loses {worse} of {len(tests)}"


def rule_table(model: RuleFrontClassifier, stems: list[str]) -> pd.DataFrame:
    """The picked rule: one row for each number of points."""
    rows = {
        f"{worth:+d}": ", ".join(names) for worth, names in model.stems_by_points(stems).items()
    }
    return pd.Series(rows, dtype=object).rename_axis("points").to_frame("stems")
