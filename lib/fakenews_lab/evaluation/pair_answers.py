"""From the ensemble study's tests to an answer on each of its paper's conclusions."""

from collections.abc import Collection, Iterable, Mapping

from fakenews_lab.evaluation.conclusions import Answer, supported
from fakenews_lab.evaluation.results import Estimate, NotRun
from fakenews_lab.evaluation.verdicts import MARGIN


def agreed(answers: Iterable[Answer]) -> Answer:
    """The answer that several tests share. Those that did not run are passed over."""
    given = set(answers) - {"not tested"}
    return "not tested" if not given else given.pop() if len(given) == 1 else "inconclusive"


def apart(tests: Mapping[str, object], guessed: Collection[str], *, tuned: bool) -> Answer:
    """The answer on which our guesses at the paper's corpora and the other corpora agree.

    Other corpora therefore cannot outvote one that the paper probably used. The paper tunes its
    models, so only a `tuned` run can say no.
    """
    answer = agreed(
        supported(test for name, test in tests.items() if (name in guessed) == side)
        for side in (True, False)
    )
    return "inconclusive" if answer == "no" and not tuned else answer


def kindest(answers: Iterable[Answer]) -> Answer:
    """The answer under the reading of the paper that does best."""
    order: list[Answer] = ["yes", "inconclusive", "no", "not tested"]
    return min(answers, key=order.index)


def reaches(scores: Iterable[Estimate | NotRun], printed: float, *, full_size: bool) -> Answer:
    """Whether every score comes within the tolerance of `printed`, or above it.

    Fewer rows or untuned members lower a score, so only a run at `full_size` can say no.
    """
    done, floor = [score for score in scores if isinstance(score, Estimate)], printed - MARGIN
    if not done:
        return "not tested"
    if all(score.low >= floor for score in done):
        return "yes"
    return "no" if full_size and all(score.high < floor for score in done) else "inconclusive"
