"""What the studies' computed sentences share."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd


def listed(parts: Sequence[str], joint: str = "and") -> str:
    """Such as "A, B and C"."""
    return f" {joint} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def by_direction(tests: pd.Series | Mapping[str, Any], direction: str) -> list[str]:
    """The names of the tests with this `Difference.direction`. One that did not run has none."""
    return [
        str(name) for name, test in tests.items() if getattr(test, "direction", "") == direction
    ]


def wins_and_losses(tests: pd.Series | Mapping[str, Any]) -> tuple[int, int]:
    return len(by_direction(tests, "better than")), len(by_direction(tests, "worse than"))
