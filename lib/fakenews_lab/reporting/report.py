"""What a notebook talks to: it loads corpora, shows each result, and writes the output files."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import DisplayHandle, display
from markupsafe import Markup
from matplotlib.figure import Figure

from fakenews_lab import locations
from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.download import fetch_for_run
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.corpora.own import read_corpus
from fakenews_lab.errors import LabError, check_option
from fakenews_lab.evaluation import conclusions
from fakenews_lab.evaluation.claims import ClaimsFile
from fakenews_lab.evaluation.conclusions import Answer
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.parameters.common import Parameters
from fakenews_lab.reporting import exhibits, figures, tables
from fakenews_lab.reporting.cells import Cell, current_session
from fakenews_lab.reporting.ledger import Answered, Ledger, side_by_side
from fakenews_lab.reporting.markup import part, stylesheet
from fakenews_lab.reporting.progress import NotebookProgress
from fakenews_lab.reporting.run_folder import RunFolder
from fakenews_lab.reporting.statements import Statements
from fakenews_lab.reporting.summary import headline_details, summarise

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


class Report:
    """Every method takes plain text, never markup. `on` names the corpora behind a result.

    A cell that runs again, or is deleted, takes back all that it stated.
    """

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = p = parameters
        fetch_for_run(p.corpora(), p.allow_stand_ins)
        self.runner = Runner(p.seed, p.jobs, p.scheduler, on_progress=NotebookProgress())
        self._stated, self._folder = Statements(), RunFolder(p.study)
        self._summarised: int | None = None
        """The revision of the statements that summary.json holds, once there is one."""
        self._made_in: str | None = None
        self._follow_cells()
        claims_file = locations.project_file(f"params/claims/{p.study}.yaml")
        claims = ClaimsFile.read(claims_file) if claims_file.exists() else None
        self.ledger = Ledger(claims, p.model_dump(), self._stated)
        figures.use_theme()
        self._overview = DisplayHandle()
        waiting = part("waiting", stylesheet("parts"), self._folder.whereabouts())
        self._overview.display(_bundle(waiting), raw=True)

    @property
    def folder(self) -> Path:
        """For this run's files. Outside `fakenews-lab run`, `finish` gives it its final name."""
        return self._folder.path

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
        self._stated.state("corpus", corpus.name, corpus, [corpus])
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
        shown = exhibits.of_table(table, number, caption, _generated(on), digits, folded, rulings)
        self._exhibit(shown, on)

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
        table, generated = side_by_side(rulings), _generated(on)
        shown = exhibits.of_table(table, number, caption, generated, digits, folded, rulings, False)
        self._exhibit(shown, on)

    def figure(self, figure: Figure, number: str, caption: str, *, alt: str, on: Sources) -> None:
        """Show and save a figure. `alt` says what it plots, for readers who cannot see it."""
        self._exhibit(exhibits.of_figure(figure, number, caption, alt, _generated(on)), on)

    def say(self, text: str, *, on: Sources) -> None:
        """A sentence computed from the results."""
        _show(part("sentence", text, _generated(on)))

    def finding(self, text: str, *, on: Sources) -> None:
        """A sentence that also goes on the first screen and the index, in the order given."""
        self._stated.state("finding", text, _generated(on), _corpora(on))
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
        if self.ledger.predates_conclusions:
            return self.finding(evidence, on=on)
        if not self.ledger.claims or key not in self.ledger.claims.conclusions:
            raise LabError(f"params/claims/{self.parameters.study}.yaml has no conclusion '{key}'.")
        check_option("holds_up", holds_up, Answer)
        check_option("reproduces", reproduces or "yes", Answer)
        holds_up = conclusions.holds_up(holds_up, _corpora(on), self.ledger.papers_corpora)
        answered = Answered(evidence, holds_up, reproduces, _generated(on))
        self._stated.state("answer", key, answered, _corpora(on))
        _show(part("sentence", evidence, _generated(on), key=True))

    def headline(self, name: str, value: Any, label: str, *, on: Sources) -> None:
        """A fraction for summary.json, the first screen and the index."""
        details = headline_details(value, label, _generated(on))
        self._stated.state("headline", name, details, _corpora(on))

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
        tally, output = exhibits.of_tally(self.ledger), DisplayHandle()
        output.display(_bundle(tally.html), raw=True)
        self._stated.state("tally", "", output)
        self._write_files()
        if self.ledger.claims and (impossible := self.ledger.claims.impossible_scores()):
            caption = "Printed precision, recall and F1 that cannot all be true, even as rounded."
            table = pd.DataFrame(impossible).set_index(["source", "row"])
            self.table(table, "Inconsistent scores", caption, on=None)

    def finish(self) -> None:
        """Write claims.csv and summary.json, fill in the first screen, and show provenance."""
        summary = self._write_summary()
        self._folder.publish()
        self._show_overview(summary)
        _show(part("provenance", summary, self._folder.whereabouts()))

    def _exhibit(self, exhibit: exhibits.Exhibit, on: Sources) -> None:
        for name, text in exhibit.files.items():
            self._stated.state("file", name, text, _corpora(on))
        self._write_files()
        _show(exhibit.html)

    def _write_files(self) -> None:
        files = self._stated.current("file")
        if self._stated.current("tally"):
            files |= exhibits.of_tally(self.ledger).files
        if self._summarised is not None:
            summary = summarise(self.parameters, self._stated, self.ledger)
            files["claims.csv"] = self.ledger.to_csv()
            files["summary.json"] = json.dumps(summary, indent=1, ensure_ascii=False)
        self._folder.hold(files)

    def _write_summary(self) -> dict[str, Any]:
        self._summarised = self._stated.revision
        self._write_files()
        return summarise(self.parameters, self._stated, self.ledger)

    def _show_overview(self, summary: dict[str, Any]) -> None:
        self._overview.update(_bundle(part("overview", summary, stylesheet("parts"))), raw=True)
        for output in self._stated.current("tally").values():
            output.update(_bundle(exhibits.of_tally(self.ledger).html), raw=True)

    def _follow_cells(self) -> None:
        if not (session := current_session()):
            return
        before, session.follower, self._made_in = session.follower, self, session.cell.id
        # Running only the set-up cell again, as after adding an import, must not empty the report.
        if (
            isinstance(before, Report)
            and session.holds(before)
            and self._made_in
            and (before._made_in, before.parameters) == (self._made_in, self.parameters)
        ):
            self._stated, self._folder = before._stated, before._folder
            self._summarised = None if before._summarised is None else -1
        self._stated.enter(session.cell.id or session.cell.source)

    def _cell_starts(self, cell: Cell) -> None:
        for deleted in cell.deleted:
            self._stated.withdraw(deleted)
        # Without an id, equal source may be a second cell of a notebook on its first way through.
        # Then only findings go, since all else has a name under which it is replaced.
        surely_again = cell.id or self._summarised is not None
        self._stated.withdraw(cell.id or cell.source, None if surely_again else "finding")
        self._stated.enter(cell.id or cell.source)

    def _cell_ended(self) -> None:
        if self._summarised not in (None, self._stated.revision):
            self._show_overview(self._write_summary())
