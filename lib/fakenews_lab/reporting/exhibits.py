"""A numbered table or figure in both its forms: on the page, and as files."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
from markupsafe import Markup
from matplotlib.figure import Figure

from fakenews_lab.evaluation.verdicts import Ruling
from fakenews_lab.reporting import figures, tables
from fakenews_lab.reporting.ledger import Ledger
from fakenews_lab.reporting.markup import part


@dataclass(frozen=True)
class Exhibit:
    html: Markup
    files: dict[str, str]
    """Each file's text, under its path in the run's folder."""


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")


def of_table(
    table: pd.DataFrame,
    number: str,
    caption: str,
    generated: bool = False,
    digits: int = 3,
    folded: bool = False,
    rulings: Sequence[Ruling] = (),
    beside: bool = True,
) -> Exhibit:
    """With `beside`, each ruling's printed number stands in the cell that it is about."""
    name, by_place = _slug(number), {r.place: r for r in rulings if beside}
    verdicts = pd.Series([(r.verdict, r.reason) for r in rulings], dtype=object)
    html = part(
        "table",
        name,
        number,
        caption,
        generated,
        grid=tables.to_html(table, digits, by_place),
        signs=tables.remark_signs(table),
        verdicts=verdicts.value_counts(sort=False),
        derived=list(dict.fromkeys(r.derived for r in rulings if r.derived)),
        folded=folded,
    )
    full_caption = f"{number}. {'Generated data. ' if generated else ''}{caption}"
    files = {
        f"tables/{name}.csv": tables.to_csv(table, by_place, generated),
        f"tables/{name}.tex": tables.to_latex(table, digits, full_caption),
    }
    return Exhibit(html, files)


def of_figure(figure: Figure, number: str, caption: str, alt: str, generated: bool) -> Exhibit:
    name, svg = _slug(number), figures.to_svg(figure, generated)
    encoded = base64.b64encode(svg.encode()).decode()
    html = part("figure", name, number, caption, generated, encoded, alt)
    return Exhibit(html, {f"figures/{name}.svg": svg})


def of_tally(ledger: Ledger) -> Exhibit:
    caption = (
        "Claims by source. A score is reproduced within 0.01 of the printed one, plus its "
        "rounding, and not reproduced when it lies that far outside what reruns give. Either "
        "needs the paper's complete corpus and its settings."
    )
    return of_table(ledger.by_source(), "Verdicts", caption)
