"""What a notebook talks to: it loads corpora, shows each result, and writes the output files."""

import base64
import json
import math
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any, get_args

import pandas as pd
from IPython.display import DisplayHandle, display
from markupsafe import Markup
from matplotlib.figure import Figure

from fakenews_lab import locations
from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.download import fetch_for_run
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.corpora.own import read_corpus
from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.claims import ClaimsFile
from fakenews_lab.evaluation.conclusions import Answer
from fakenews_lab.evaluation.fingerprint import library_versions
from fakenews_lab.evaluation.results import NotRun, as_estimate
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.verdicts import Ruling
from fakenews_lab.files import write_text
from fakenews_lab.parameters.common import Parameters
from fakenews_lab.reporting import figures, tables
from fakenews_lab.reporting.index import SUMMARY_FORMAT
from fakenews_lab.reporting.ledger import Answered, Ledger, side_by_side
from fakenews_lab.reporting.markup import part, stylesheet
from fakenews_lab.reporting.progress import NotebookProgress

Sources = Corpus | Sequence[Corpus] | None
"""The corpora that a result rests on. None for what rests on no data."""


def _corpora(on: Sources) -> list[Corpus]:
    return [on] if isinstance(on, Corpus) else list(on or ())


def _generated(on: Sources) -> bool:
    return any(corpus.generated for corpus in _corpora(on))


def _bundle(html: Markup) -> dict[str, str]:
    # The second and third class keep JupyterLab from reading $...$ in users' text as mathematics.
    return {"text/html": f'<div class="lab tex2jax_ignore mathjax_ignore">{html}</div>'}


def _show(html: Markup) -> None:
    display(_bundle(html), raw=True)


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")


class Report:
    """Every method takes plain text, never markup. `on` names the corpora behind a result."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = p = parameters
        self.folder = locations.output_folder() / p.study
        claims = locations.project_file(f"params/claims/{p.study}.yaml")
        self.ledger = Ledger(ClaimsFile.read(claims) if claims.exists() else None, p.model_dump())
        fetch_for_run(p.corpora(), p.allow_stand_ins)
        self.runner = Runner(p.seed, p.jobs, p.scheduler, on_progress=NotebookProgress())
        self._corpora: dict[str, Corpus] = {}
        self._headlines: dict[str, dict[str, Any]] = {}
        self._findings: dict[str, bool] = {}
        self._answers: dict[str, Answered] = {}
        figures.use_theme()
        self._overview = DisplayHandle()
        self._overview.display(_bundle(part("waiting", stylesheet("parts"))), raw=True)

    def load(self, name: str, rows: int | None) -> Corpus:
        """A named corpus or stand-in, sampled to at most `rows`."""
        p = self.parameters
        return self.use(load_corpus(name, rows=rows, seed=p.seed, allow_stand_in=p.allow_stand_ins))

    def load_own(self, **needs: Any) -> Corpus:
        """The corpus of the `data` parameter. `needs` go to `read_corpus`."""
        p = self.parameters
        return self.use(read_corpus(str(p.data), **p.file_options() | needs))

    def use(self, corpus: Corpus) -> Corpus:
        """List a corpus among the report's data."""
        if self.parameters.shuffle_labels:
            corpus = corpus.with_shuffled_labels(self.parameters.seed)
        self._corpora[corpus.name] = corpus
        return corpus

    def table(
        self,
        table: pd.DataFrame,
        number: str,
        caption: str,
        *,
        on: Sources,
        claims: str | Sequence[str] = (),
        digits: int = 3,
        folded: bool = False,
    ) -> None:
        """Show and save a table. `claims` names the blocks whose printed numbers go beside ours."""
        measured = tables.cells_by_place(table)
        names = [claims] if isinstance(claims, str) else claims
        rulings = [r for name in names for r in self.ledger.rule(name, measured, _corpora(on))]
        self._table(table, number, caption, on, digits, folded, rulings, beside=True)

    def check(
        self,
        claims: str,
        measured: pd.DataFrame | Mapping[str, Any],
        number: str,
        caption: str,
        *,
        on: Corpus,
        digits: int = 3,
        folded: bool = False,
    ) -> None:
        """Rule on a block of claims, and show them one a line: published, measured, verdict."""
        if isinstance(measured, pd.DataFrame):
            by_place = tables.cells_by_place(measured)
        else:
            by_place = {(name, ""): value for name, value in measured.items()}
        rulings = self.ledger.rule(claims, by_place, [on])
        self._table(side_by_side(rulings), number, caption, on, digits, folded, rulings, False)

    def _table(
        self,
        table: pd.DataFrame,
        number: str,
        caption: str,
        on: Sources,
        digits: int,
        folded: bool,
        rulings: list[Ruling],
        beside: bool,
    ) -> None:
        generated, by_place = _generated(on), {r.place: r for r in rulings if beside}
        path = self.folder / "tables" / _slug(number)
        full_caption = f"{number}. {'Generated data. ' if generated else ''}{caption}"
        write_text(path.with_suffix(".csv"), tables.to_csv(table, by_place, generated))
        write_text(path.with_suffix(".tex"), tables.to_latex(table, digits, full_caption))
        _show(
            part(
                "table",
                _slug(number),
                number,
                caption,
                generated,
                grid=tables.to_html(table, digits, by_place),
                signs=tables.remark_signs(table),
                verdicts=pd.Series(
                    [(r.verdict, r.reason) for r in rulings], dtype=object
                ).value_counts(sort=False),
                derived=list(dict.fromkeys(r.derived for r in rulings if r.derived)),
                folded=folded,
            )
        )

    def figure(self, figure: Figure, number: str, caption: str, *, alt: str, on: Sources) -> None:
        """Show and save a figure. `alt` says what it plots, for readers who cannot see it."""
        svg = figures.to_svg(figure, _generated(on))
        write_text(self.folder / "figures" / f"{_slug(number)}.svg", svg)
        encoded = base64.b64encode(svg.encode()).decode()
        _show(part("figure", _slug(number), number, caption, _generated(on), encoded, alt))

    def say(self, text: str, *, on: Sources) -> None:
        """A sentence computed from the results."""
        _show(part("sentence", text, _generated(on)))

    def finding(self, text: str, *, on: Sources) -> None:
        """A sentence that also goes on the first screen and the index, in the order given."""
        self._findings[text] = _generated(on)
        _show(part("sentence", text, _generated(on), key=True))

    def conclusion(
        self,
        key: str,
        evidence: str,
        *,
        holds_up: Answer,
        on: Sources,
        reproduces: Answer | None = None,
    ) -> None:
        """Answer a conclusion of the claims file. Without `reproduces`, its claims decide that."""
        if not self.ledger.claims or key not in self.ledger.claims.conclusions:
            raise LabError(f"params/claims/{self.parameters.study}.yaml has no conclusion '{key}'.")
        if not {holds_up, reproduces or "yes"} <= set(get_args(Answer)):
            raise LabError(f"A conclusion's answers are {', '.join(get_args(Answer))}.")
        self._answers[key] = Answered(evidence, holds_up, reproduces, _generated(on))
        _show(part("sentence", evidence, _generated(on), key=True))

    def headline(self, name: str, value: Any, label: str, *, on: Sources) -> None:
        """A fraction for summary.json, the first screen and the index."""
        estimate = as_estimate(value)
        numbers = {key: getattr(estimate, key) for key in ("value", "low", "high")}
        self._headlines[name] = {
            **{key: None if math.isnan(n) else float(n) for key, n in numbers.items()},
            "label": label,
            "generated": _generated(on),
            "absent": value.reason if isinstance(value, NotRun) else None,
        }

    def choices(self, choices: Sequence[tuple[str, str, str]]) -> None:
        """What the paper leaves open, our reading, and the parameter (or several, or none)."""
        used = self.parameters.without_local_paths()
        rows = [
            (topic, reading, ", ".join(f"{name} = {used[name]}" for name in names.split()))
            for topic, reading, names in choices
        ]
        table = pd.DataFrame(rows, columns=["left open", "our reading", "in this run"])
        caption = "Each reading is inferred. The paper does not state it."
        self.table(table.set_index("left open"), "Choices", caption, on=None)

    def verdicts(self) -> None:
        """The tally of claims, and printed scores that contradict each other."""
        caption = (
            "Claims by source. A score is reproduced within 0.01 of the printed one, plus its "
            "rounding, and not reproduced when it lies that far outside what reruns give. Either "
            "needs the paper's complete corpus and its settings."
        )
        self.table(self.ledger.by_source(), "Verdicts", caption, on=None)
        if self.ledger.claims and (impossible := self.ledger.claims.impossible_scores()):
            caption = "Printed precision, recall and F1 that cannot all be true, even as rounded."
            table = pd.DataFrame(impossible).set_index(["source", "row"])
            self.table(table, "Inconsistent scores", caption, on=None)

    def finish(self) -> None:
        """Write claims.csv and summary.json, fill in the first screen, and show provenance."""
        summary = self._summary()
        write_text(self.folder / "claims.csv", self.ledger.to_csv())
        write_text(self.folder / "summary.json", json.dumps(summary, indent=1, ensure_ascii=False))
        self._overview.update(_bundle(part("overview", summary, stylesheet("parts"))), raw=True)
        _show(part("provenance", summary))

    def _summary(self) -> dict[str, Any]:
        corpora, claims = self._corpora.values(), self.ledger.claims
        return {
            "format": SUMMARY_FORMAT,
            "study": self.parameters.study,
            "paper": claims.paper.model_dump() if claims else None,
            "conclusions": self.ledger.conclusions(self._answers),
            "datasets": [
                {
                    "name": corpus.name,
                    "rows": len(corpus),
                    "fake": int(corpus.fake.sum()),
                    "status": corpus.status,
                    "title": corpus.title,
                    "credit": corpus.credit,
                    "description": corpus.describe(),
                    "left_out": corpus.left_out,
                }
                for corpus in corpora
            ],
            "headline": {name: entry["value"] for name, entry in self._headlines.items()},
            "headline_details": self._headlines,
            "findings": [{"text": text, "generated": g} for text, g in self._findings.items()],
            "verdicts": self.ledger.tally(),
            "main_reason_untested": self.ledger.main_reason_untested(),
            "changed_settings": self.ledger.changed_settings(),
            "provenance": {
                "parameters": self.parameters.without_local_paths(),
                "seed": self.parameters.seed,
                "checksums": {corpus.name: corpus.checksum for corpus in corpora},
                "versions": {"fakenews-lab": version("fakenews-lab"), **library_versions()},
            },
        }
