"""The index page: one card for each study that has a report in the folder."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.verdicts import VERDICTS
from fakenews_lab.files import write_text
from fakenews_lab.parameters.studies import STUDIES
from fakenews_lab.reporting.markup import render, stylesheet
from fakenews_lab.reporting.placement import EARLIER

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


def write_index(out: Path, failures: dict[str, str]) -> Path:
    """`failures` holds a short cause for each study whose latest run failed."""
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
    write_text(
        out / "index.html", render("index.html", cards=cards, css=stylesheet("page", "parts"))
    )
    return out / "index.html"
