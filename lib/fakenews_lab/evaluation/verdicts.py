"""The one rule that turns a measurement and a printed number into a verdict."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.registry import REGISTRY
from fakenews_lab.evaluation.claims import Block, Kind, Place, printed_range
from fakenews_lab.evaluation.reruns import rerun_range
from fakenews_lab.evaluation.results import SIGNIFICANCE, Estimate, NotRun, Pick, as_estimate

RULINGS = ("reproduced", "not reproduced", "inconclusive")
"""The verdicts that need the paper's own corpus and settings."""
VERDICTS = (*RULINGS, "indicative", "not tested")
MARGIN = 0.01
"""The tolerance is this much, plus the printed score's rounding."""
SURE = 0.98
"""However large the noise is beside the tolerance, this share of reruns is never contradicted."""

EXCUSED = "reruns do not give it, but the cause may be"
_NOISE_UNKNOWN = "inconclusive", "it differs, but one run cannot show how much is noise"


def _allowed(measured: Estimate, tolerance: float) -> tuple[float, float]:
    """The printed values that a measurement does not contradict. NaN if its noise is unknown."""
    (low, high), (lowest, highest) = rerun_range(measured), rerun_range(measured, SURE)
    return min(low - tolerance, lowest), max(high + tolerance, highest)


def _on_score(printed: str, measured: Any) -> tuple[str, str]:
    value, rounding = printed_range(printed)
    tolerance = MARGIN + rounding + 1e-12
    if abs(float(measured) - value) <= tolerance:
        return "reproduced", "within the tolerance"
    low, high = _allowed(as_estimate(measured), tolerance)
    if math.isnan(low):
        return _NOISE_UNKNOWN
    if low <= value <= high:
        return "inconclusive", "outside the tolerance, but a rerun could give it"
    return "not reproduced", "outside what reruns give, by more than the tolerance"


def _on_test(printed: str, measured: Any) -> tuple[str, str]:
    """`printed` is a p-value, after "higher, p = " or "lower, p = " if the paper shows which."""
    direction, _, p = printed.rpartition(", p = ")
    theirs = float(p) < SIGNIFICANCE
    ours = getattr(measured, "p", measured) < SIGNIFICANCE
    sign = {"higher": 1, "lower": -1, "": 0}[direction] if theirs else 0
    gap = measured if isinstance(measured, Estimate) else Estimate(math.nan)
    if ours == theirs and (not sign or sign * gap.value > 0):
        return "reproduced", "the same conclusion at 0.05"
    if ours and all(sign * end < 0 for end in _allowed(gap, MARGIN)):
        return "not reproduced", "reruns give a clear difference the other way"
    return "inconclusive", "another conclusion at 0.05, but no clear difference the other way"


def _same(printed: str, measured: Any) -> bool:
    try:
        return float(printed.replace(",", "")) == float(measured)
    except (TypeError, ValueError):
        return printed.casefold() == str(measured).casefold()


def _on_exact(printed: str, measured: Any) -> tuple[str, str]:
    if _same(printed, measured.best if isinstance(measured, Pick) else measured):
        return "reproduced", "the same"
    if isinstance(measured, Integral):
        return "not reproduced", "another count"
    if not isinstance(measured, Pick):
        return _NOISE_UNKNOWN
    if any(_same(printed, other) for other in measured.contenders):
        return "inconclusive", "not the same, but a rerun could give it"
    return "not reproduced", "not among the answers that reruns give"


def compare(printed: str, measured: Any, kind: Kind) -> tuple[str, str]:
    """One of `RULINGS`, and its reason, for a measurement of the very thing that is printed."""
    return {"score": _on_score, "p": _on_test, "exact": _on_exact}[kind](printed, measured)


@dataclass(frozen=True)
class Ruling:
    place: Place
    source: str
    dataset: str
    published: str
    measured: Any
    verdict: str
    reason: str
    kind: Kind = "score"
    derived: str = ""
    """How we worked `published` out, if the paper does not print it."""

    @property
    def claim(self) -> str:
        return ", ".join(filter(None, self.place))


def _is_absent(measured: Any) -> bool:
    number = isinstance(measured, float | Estimate)
    return measured is None or (number and math.isnan(float(measured)))


def _verdict(
    block: Block,
    place: Place,
    printed: str,
    measured: Any,
    corpus: Corpus | None,
    parameters: Mapping[str, Any],
) -> tuple[str, str]:
    if isinstance(measured, NotRun):
        return "not tested", measured.reason
    if corpus is None or _is_absent(measured):
        return "not tested", "not measured in this run"
    if corpus.generated:
        return "not tested", "measured on generated data"
    if corpus.status == "own" or corpus.name not in block.dataset:
        wanted = REGISTRY[block.dataset[0]].title
        return "not tested", f"measured on {corpus.title}, not on {wanted}"
    if reductions := block.reductions(place, corpus, parameters):
        return "indicative", "; ".join(reductions)
    ruling = compare(printed, measured, block.kind)
    one_run = block.kind == "score" and len(as_estimate(measured).reruns) < 2
    if block.needs_reruns and one_run and ruling[0] == "not reproduced":
        return _NOISE_UNKNOWN
    if block.may_explain and ruling[0] == "not reproduced":
        return "indicative", f"{EXCUSED} {block.may_explain}"
    return ruling


def judge(
    block: Block,
    measured: Mapping[Place, Any],
    corpus: Corpus | None,
    parameters: Mapping[str, Any],
) -> list[Ruling]:
    """One ruling for each of the block's claims, measured or not."""
    return [
        Ruling(
            place,
            block.source,
            corpus.name if corpus is not None else block.dataset[0],
            printed,
            measured.get(place),
            *_verdict(block, place, printed, measured.get(place), corpus, parameters),
            block.kind,
            block.derivation(place),
        )
        for place, printed in block.printed().items()
    ]
