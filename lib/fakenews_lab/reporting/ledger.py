"""The rulings of one run on one paper's claims."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.registry import GENERATED
from fakenews_lab.evaluation import conclusions
from fakenews_lab.evaluation.claims import ClaimsFile, Place, printed_range
from fakenews_lab.evaluation.conclusions import Answer
from fakenews_lab.evaluation.results import Difference, as_estimate
from fakenews_lab.evaluation.verdicts import VERDICTS, Ruling, judge
from fakenews_lab.reporting.statements import Statements
from fakenews_lab.reporting.tables import csv_value


@dataclass(frozen=True)
class Answered:
    """What a notebook found for one of the paper's conclusions."""

    evidence: str = "This run did not test it."
    holds_up: Answer = "not tested"
    reproduces: Answer | None = "not tested"
    generated: bool = False


class Ledger:
    """Every claim starts as `not tested` and is ruled on when its measurement arrives."""

    def __init__(
        self,
        claims: ClaimsFile | None,
        parameters: Mapping[str, Any],
        stated: Statements | None = None,
    ) -> None:
        self.claims = claims
        self._parameters = parameters
        self._blocks = claims.claims if claims else {}
        self._stated = stated or Statements()
        self._untested = {
            name: judge(block, {}, None, parameters) for name, block in self._blocks.items()
        }

    @property
    def predates_conclusions(self) -> bool:
        """A claims file of release 0.1.0 lacks what later notebooks name. The rest is judged."""
        return self.claims is not None and not self.claims.conclusions

    @property
    def papers_corpora(self) -> set[str]:
        return {name for block in self._blocks.values() for name in block.dataset}

    def printed(self, names: Sequence[str]) -> dict[Place, str]:
        """The printed numbers of these blocks."""
        blocks = [block for name, block in self._blocks.items() if name in names]
        return {place: number for block in blocks for place, number in block.printed().items()}

    def rule(self, name: str, measured: Mapping[Place, Any], on: list[Corpus]) -> list[Ruling]:
        """Judge a block on the corpus of `on` that it names, or else on the first."""
        if name not in self._blocks and self.predates_conclusions:
            return []
        block = self._blocks[name]
        corpus = next((c for c in on if c.name.removeprefix(GENERATED) in block.dataset), on[0])
        rulings = judge(block, measured, corpus, self._parameters)
        self._stated.state("ruling", name, rulings, on)
        return rulings

    @property
    def _rulings(self) -> dict[str, list[Ruling]]:
        return self._untested | self._stated.current("ruling")

    @property
    def rulings(self) -> list[Ruling]:
        return [ruling for block in self._rulings.values() for ruling in block]

    def conclusions(self, answers: Mapping[str, Answered]) -> list[dict[str, Any]]:
        """Each of the paper's conclusions, answered or not. Generated data answers none."""
        listed = []
        for key, conclusion in (self.claims.conclusions if self.claims else {}).items():
            found = answers.get(key, Answered())
            rulings = [ruling for name in conclusion.rests_on for ruling in self._rulings[name]]
            verdicts = {
                "reproduces": conclusions.reproduces(rulings, found.reproduces),
                "holds_up": found.holds_up,
            }
            listed.append(
                {"statement": conclusion.statement}
                | (dict.fromkeys(verdicts, "not tested") if found.generated else verdicts)
                | {"evidence": found.evidence, "generated": found.generated}
            )
        return listed

    def tally(self) -> dict[str, int]:
        counts = Counter(ruling.verdict for ruling in self.rulings)
        return {verdict: counts[verdict] for verdict in VERDICTS}

    def main_reason_untested(self) -> str | None:
        reasons = Counter(r.reason for r in self.rulings if r.verdict == "not tested")
        return max(reasons, key=reasons.__getitem__, default=None)

    def changed_settings(self) -> list[str]:
        """Each parameter that a claim depends on and that differs from a full test's."""
        found = (block.departures(self._parameters) for block in self._blocks.values())
        return list(dict.fromkeys(line for lines in found for line in lines))

    def by_source(self) -> pd.DataFrame:
        """How many claims of each table or section got each verdict, and why."""
        rows: dict[str, dict[str, Any]] = {}
        for ruling in self.rulings:
            row = rows.setdefault(ruling.source, dict.fromkeys(VERDICTS, 0) | {"why": {}})
            row[ruling.verdict] += 1
            if ruling.verdict in ("indicative", "not tested"):
                row["why"].update(dict.fromkeys(ruling.reason.split("; ")))
        table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("source")
        return table.assign(why=table["why"].map("; ".join))

    def to_csv(self) -> str:
        header = [
            "claim",
            "source",
            "dataset",
            "published",
            "measured",
            "verdict",
            "reason",
            "derived",
        ]
        lines = [[csv_value(getattr(ruling, name)) for name in header] for ruling in self.rulings]
        table = pd.DataFrame(lines, columns=header, dtype=object)
        return table.to_csv(index=False, lineterminator="\n")


def side_by_side(rulings: list[Ruling]) -> pd.DataFrame:
    def gap(ruling: Ruling) -> Difference | None:
        if ruling.kind != "score":
            return None
        return Difference(as_estimate(ruling.measured).value - printed_range(ruling.published)[0])

    def published(ruling: Ruling) -> str:
        return f"{ruling.published} (derived)" if ruling.derived else ruling.published

    table = pd.DataFrame(
        [(published(r), r.measured, gap(r), r.verdict) for r in rulings],
        index=pd.Index([ruling.claim for ruling in rulings], name="claim"),
        columns=["published", "measured", "difference", "verdict"],
        dtype=object,
    )
    return table.drop(columns="difference") if table["difference"].isna().all() else table
