"""A claims file: a paper's conclusions, its printed numbers, and what a test of each needs."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, model_validator

from fakenews_lab.corpora.corpus import Corpus

Kind = Literal["score", "exact", "p"]
Place = tuple[str, str]
"""A claim's row and column. The column is empty in a plain list of values."""


def printed_range(printed: str) -> tuple[float, float]:
    """A printed score as a fraction, and half a unit in its last place."""
    number = Decimal(printed.removesuffix("%")).scaleb(-2 if printed.endswith("%") else 0)
    # A score printed as "1" or "0.7" in a table of hundredths has lost its trailing zeros.
    return float(number), 0.5 * 10 ** min(int(number.as_tuple().exponent), -2)


def _printed_mean(printed: Sequence[str]) -> str:
    """The mean of printed numbers, to as many places as the longest of them."""
    numbers = list(map(Decimal, printed))
    places = max(-int(number.as_tuple().exponent) for number in numbers)
    return f"{sum(numbers) / len(numbers):.{places}f}"


def impossible_f1(precision: str, recall: str, f1: str, *, averaged: bool) -> str | None:
    """Why three printed scores cannot all be true, allowing for rounding; None if they can.

    F1 is the harmonic mean of precision and recall. Averaging over classes can pull it below
    that, down to precision + recall - 1, but never above.
    """
    (p, dp), (r, dr), (f, df) = map(printed_range, (precision, recall, f1))

    def harmonic(a: float, b: float) -> float:
        return 2 * a * b / (a + b) if a > 0 and b > 0 else 0.0

    most = harmonic(min(p + dp, 1), min(r + dr, 1))
    least = (p - dp) + (r - dr) - 1 if averaged else harmonic(p - dp, r - dr)
    if f - df > most + 1e-9:
        return f"F1 can be at most {most:.4f}"
    if f + df < least - 1e-9:
        return f"F1 must be at least {least:.4f}"
    return None


def in_words(setting: Any) -> object:
    if isinstance(setting, list):
        return ", ".join(map(str, setting)) or "empty"
    return "unset" if setting is None else setting


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Paper(_Strict):
    title: str
    authors: str
    venue: str = ""
    doi: str = ""
    claim: str
    """The paper's main claim in a sentence, for the index."""
    needs: str = ""
    """What a full test needs, in a sentence. The index puts the command after it."""
    averaged: bool = True
    """False where the paper defines F1 as the harmonic mean of the two scores that it prints."""


class Block(_Strict):
    """The claims of one table, figure or paragraph."""

    source: str
    dataset: list[str]
    """The corpora on which these claims can be judged."""
    guessed: list[str] = []
    """Those of them that are our guess at what the paper used."""
    sample: int | None = None
    """The size of the paper's own sample, if it drew one."""
    settings: dict[str, Any] = {}
    """The value that the paper states for each parameter that these claims depend on."""
    readings: dict[str, Any] = {}
    """The same for the values that we inferred."""
    turns_on: list[str] = []
    """Guesses of ours that would decide a ruling, so that none is given."""
    columns_turn_on: dict[str, str] = {}
    """The same for single columns."""
    may_explain: str = ""
    """A guess of ours that could cause a mismatch, though hardly a match. Only a match is ruled."""
    needs_reruns: bool = False
    """Training or splitting is random, so one run cannot contradict these claims."""
    derived: str = ""
    """How we worked these numbers out, if the paper does not print them."""
    kind: Kind = "score"
    columns: list[str] = []
    rows: dict[str, list[str | None]] = {}
    means: dict[str, list[list[str]]] = {}
    """Rows that the paper prints as several lines. The claim is their mean."""
    values: dict[str, str] = {}

    def printed(self) -> dict[Place, str]:
        cells = {
            (row, column): value
            for row, line in self.rows.items()
            for column, value in zip(self.columns, line, strict=True)
            if value is not None
        }
        for row, lines in self.means.items():
            for column, *numbers in zip(self.columns, *lines, strict=True):
                cells[row, column] = _printed_mean(numbers)
        return cells | {(name, ""): value for name, value in self.values.items()}

    def derivation(self, place: Place) -> str:
        """How we worked a claim's number out. Empty if the paper prints it."""
        lines = self.means.get(place[0])
        return f"the mean of {len(lines)} printed lines" if lines else self.derived

    def departures(self, parameters: Mapping[str, Any]) -> list[str]:
        """Each parameter that differs from the paper's value, or from our reading of the paper."""
        return [
            f"{name} is {in_words(parameters[name])}, not {in_words(value)}{whose}"
            for wanted, whose in ((self.settings, ""), (self.readings, " (our reading)"))
            for name, value in wanted.items()
            if parameters[name] != value
        ]

    def reductions(self, place: Place, corpus: Corpus, parameters: Mapping[str, Any]) -> list[str]:
        """Every way in which a run on one of this block's corpora falls short of the paper's."""
        found = []
        if corpus.name in self.guessed:
            found.append(f"{corpus.title} is our guess at the paper's corpus")
        if corpus.status == "partial":
            found.append(f"only part of {corpus.title} was at hand")
        if corpus.sampled_from and len(corpus) != self.sample:
            found.append(f"a sample of {len(corpus):,} rows")
        guesses = filter(None, [*self.turns_on, self.columns_turn_on.get(place[1])])
        found += [f"a ruling would turn on {guess}" for guess in guesses]
        return found + self.departures(parameters)


class Conclusion(_Strict):
    statement: str
    """One of the paper's conclusions, in our words."""
    rests_on: list[str] = []
    """The blocks of claims that the paper draws it from."""


class ClaimsFile(_Strict):
    paper: Paper
    conclusions: dict[str, Conclusion] = {}
    claims: dict[str, Block]

    @model_validator(mode="after")
    def _conclusions_rest_on_claims(self) -> Self:
        for key, conclusion in self.conclusions.items():
            if unknown := [name for name in conclusion.rests_on if name not in self.claims]:
                raise ValueError(f"'{key}' rests on '{unknown[0]}', which is no block of claims")
        return self

    @classmethod
    def read(cls, path: Path) -> "ClaimsFile":
        return cls.model_validate(yaml.safe_load(path.read_bytes()))

    def impossible_scores(self) -> list[dict[str, str]]:
        found = []
        for block in self.claims.values():
            printed = block.printed()
            for row in block.rows:
                three = {
                    name: printed.get((row, name), "") for name in ("precision", "recall", "F1")
                }
                if all(three.values()):
                    why = impossible_f1(*three.values(), averaged=self.paper.averaged)
                    found += (
                        [{"source": block.source, "row": row, **three, "why": why}] if why else []
                    )
        return found
