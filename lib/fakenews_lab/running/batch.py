"""Running several studies, each to its own report. One that fails does not stop the rest."""

from pathlib import Path
from time import monotonic

import nbformat

from fakenews_lab import locations
from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.cache import ResultCache
from fakenews_lab.files import write_text
from fakenews_lab.reporting.index import read_summary, write_index
from fakenews_lab.reporting.page import render_page
from fakenews_lab.reporting.placement import put_in_place
from fakenews_lab.running import terminal
from fakenews_lab.running.kernel import execute
from fakenews_lab.running.output import staged
from fakenews_lab.running.settings import Plan


def run_study(plan: Plan, out: Path) -> list[str]:
    """Returns a sentence for each earlier result that was kept under another name."""
    with staged(out, plan.study) as new, terminal.progress(plan.study) as on_progress:
        notebook = execute(plan, new.root, on_progress)
        if not new.summary.exists():
            raise LabError(f"{plan.notebook.name} ended without calling report.finish().")
        write_text(new.folder / "notebook.ipynb", nbformat.writes(notebook))
        write_text(new.page, render_page(notebook))
        return put_in_place(new, out)


def run_studies(plans: list[Plan], out: Path) -> bool:
    """Whether all of them finished."""
    if notice := ResultCache(locations.fits_folder()).notice():
        terminal.errors.print(notice, style="yellow")
    failures = {}
    for plan in plans:
        started = monotonic()
        try:
            notes = run_study(plan, out)
        except LabError as error:
            # The cause may hold local paths, so it stays in the terminal.
            failures[plan.study] = "the terminal gave the cause"
            terminal.errors.print(f"{plan.study} failed: {error}", style="red")
            if plan.outdated:
                terminal.errors.print(
                    f"{plan.notebook} seems to be from release 0.1.0. Move it and params/claims "
                    "away, run `fakenews-lab init .`, and carry your edits over."
                )
        else:
            terminal.summarise(read_summary(out / plan.study), monotonic() - started)
            for note in notes:
                terminal.console.print(f"  {note}")
        for note in write_index(out, failures):
            terminal.console.print(f"  {note}")
    terminal.console.print(str((out / "index.html").resolve()))
    return not failures
