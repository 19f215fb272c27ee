"""The content of summary.json, from which the first screen and the index are drawn."""

import math
from importlib.metadata import version
from typing import Any

from fakenews_lab.evaluation.loaded_code import library_versions
from fakenews_lab.evaluation.results import NotRun, as_estimate
from fakenews_lab.parameters.common import Parameters
from fakenews_lab.reporting.index import SUMMARY_FORMAT
from fakenews_lab.reporting.ledger import Ledger
from fakenews_lab.reporting.statements import Statements


def headline_details(value: Any, label: str, generated: bool) -> dict[str, Any]:
    estimate = as_estimate(value)
    numbers = {key: getattr(estimate, key) for key in ("value", "low", "high")}
    return {
        **{key: None if math.isnan(n) else float(n) for key, n in numbers.items()},
        "label": label,
        "generated": generated,
        "absent": value.reason if isinstance(value, NotRun) else None,
    }


def summarise(parameters: Parameters, stated: Statements, ledger: Ledger) -> dict[str, Any]:
    corpora, headlines = stated.current("corpus").values(), stated.current("headline")
    return {
        "format": SUMMARY_FORMAT,
        "study": parameters.study,
        "paper": ledger.claims.paper.model_dump() if ledger.claims else None,
        "conclusions": ledger.conclusions(stated.current("answer")),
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
        "headline": {name: entry["value"] for name, entry in headlines.items()},
        "headline_details": headlines,
        "findings": [
            {"text": text, "generated": generated}
            for text, generated in stated.current("finding").items()
        ],
        "verdicts": ledger.tally(),
        "main_reason_untested": ledger.main_reason_untested(),
        "changed_settings": ledger.changed_settings(),
        "provenance": {
            "parameters": parameters.without_local_paths(),
            "seed": parameters.seed,
            "checksums": {corpus.name: corpus.checksum for corpus in corpora},
            "versions": {"fakenews-lab": version("fakenews-lab"), **library_versions()},
        },
    }
