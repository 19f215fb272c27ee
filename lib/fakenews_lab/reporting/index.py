"""The index page: one card for each study that has a report in the folder."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.verdicts import VERDICTS
from fakenews_lab.files import write_text
from fakenews_lab.parameters.studies import STUDIES
from fakenews_lab.reporting.markup import render, stylesheet
from fakenews_lab.reporting.placement import EARLIER, locked, set_aside

SUMMARY_FORMAT = 2


def read_summary(folder: Path) -> dict[str, Any]:
    path = folder / "summary.json"
    try:
        summary = json.loads(path.read_bytes())
        newer = summary["format"] > SUMMARY_FORMAT
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise LabError(f"{path} is missing or damaged. Run that study again.") from error
    if newer:
        raise LabError(f"{path} was written by a newer fakenews-lab. Upgrade to read it.")
    if summary["format"] == 1:
        # Its verdicts took no account of noise, which the index says.
        verdicts = dict.fromkeys(VERDICTS, 0) | summary.get("verdicts", {})
        return summary | {"conclusions": [], "verdicts": verdicts}
    return summary


def _earlier_runs(out: Path, study: str) -> list[dict[str, Any]]:
    runs = []
    for page in sorted(out.glob(f"{EARLIER}/*/{study}.html")):
        with suppress(LabError):
            runs.append(
                {
                    "path": page.with_suffix("").relative_to(out).as_posix(),
                    "summary": read_summary(page.with_suffix("")),
                    "has_model": (page.with_suffix("") / "model.skops").exists(),
                }
            )
    return runs


def _page(out: Path, failures: dict[str, str]) -> str:
    cards = []
    for study in STUDIES:
        card: dict[str, Any] = {"study": study, "summary": None, "failure": failures.get(study)}
        if (out / f"{study}.html").exists():
            try:
                card["summary"] = read_summary(out / study)
            except LabError:
                card["failure"] = card["failure"] or "its summary.json cannot be read"
        card["earlier"] = _earlier_runs(out, study)
        if card["summary"] or card["failure"] or card["earlier"]:
            cards.append(card)
    return render("index.html", cards=cards, css=stylesheet("page", "parts"))


def _seal(page: str) -> str:
    """No run lists the index among its files, so its last line holds its own checksum."""
    return f"<!-- {hashlib.sha256(page.encode()).hexdigest()} -->"


def _is_edited(index: Path) -> bool:
    page, _, last_line = index.read_text("utf-8", errors="replace").rstrip().rpartition("\n")
    return last_line != _seal(page)


def write_index(out: Path, failures: dict[str, str]) -> list[str]:
    """`failures` holds a short cause for each study whose latest run failed.

    Returns a sentence if an edited index was kept under another name.
    """
    index = out / "index.html"
    with locked(out, "placing"):
        page = _page(out, failures)
        notes = [set_aside(index)] if index.exists() and _is_edited(index) else []
        write_text(index, f"{page}\n{_seal(page)}\n")
    return notes
