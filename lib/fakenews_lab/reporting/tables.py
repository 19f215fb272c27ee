"""A result table as HTML, CSV and LaTeX. In all three, users' text stays text."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup, escape

from fakenews_lab.evaluation.claims import Place
from fakenews_lab.evaluation.results import Difference, Estimate, NotRun, Pick, as_estimate
from fakenews_lab.evaluation.verdicts import Ruling
from fakenews_lab.reporting.markup import part
from fakenews_lab.reporting.quoting import latex_text, spreadsheet_text

_REMARK_SIGNS = "†‡§¶"


def label(key: Any) -> str:
    """A row's or column's name, as the claims files spell it: levels joined by " / "."""
    return " / ".join(filter(None, map(str, key))) if isinstance(key, tuple) else str(key)


def cells_by_place(table: pd.DataFrame) -> dict[Place, Any]:
    cells = table.to_numpy(object)
    return {
        (label(row), label(column)): cells[i, j]
        for i, row in enumerate(table.index)
        for j, column in enumerate(table.columns)
    }


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _number(value: float, digits: int) -> str:
    if math.isnan(value):
        return "–"
    if value and abs(value) < 0.5 * 10**-digits:
        return f"{value:.1e}"
    return f"{value:,.{0 if abs(value) >= 1000 else digits}f}"


def plain(cell: Any, digits: int = 3) -> str:
    """A cell's value as text, without its interval."""
    if isinstance(cell, Estimate):
        sign = "+" if isinstance(cell, Difference) else ""
        return "–" if math.isnan(cell.value) else f"{cell.value:{sign}z,.{digits}f}"
    if isinstance(cell, bool | np.bool_):
        return "yes" if cell else "no"
    if isinstance(cell, int | np.integer):
        return f"{cell:,}"
    if isinstance(cell, float | np.floating):
        return _number(float(cell), digits)
    return "–" if cell is None or cell is pd.NA else format(cell)


def _uncertainty(cell: Any, digits: int) -> list[str]:
    lines = []
    if isinstance(cell, Estimate) and not math.isnan(cell.low):
        joint = " to " if cell.low < 0 or isinstance(cell, Difference) else "–"
        lines.append(f"{cell.low:z.{digits}f}{joint}{cell.high:z.{digits}f}")
    if isinstance(cell, Difference) and not math.isnan(cell.p):
        lines.append(p_value(cell.p))
    return lines


def remark_signs(table: pd.DataFrame) -> dict[str, str]:
    """A footnote sign for each remark in the table."""
    remarks = dict.fromkeys(as_estimate(cell).remark for cell in table.to_numpy(object).ravel())
    remarks.pop("", None)
    return {remark: _REMARK_SIGNS[n % 4] * (n // 4 + 1) for n, remark in enumerate(remarks)}


def _shows_index(table: pd.DataFrame) -> bool:
    return not isinstance(table.index, pd.RangeIndex) or table.index.name is not None


def _heading_runs(keys: pd.Index) -> list[list[tuple[str, int]]]:
    """For each level, each heading and how many neighbours it spans (0 if another spans it)."""
    paths = [key if isinstance(key, tuple) else (key,) for key in keys]
    levels = []
    for depth in range(1, keys.nlevels + 1):
        spans, first = [0] * len(paths), 0
        for at, path in enumerate(paths):
            if depth == keys.nlevels or path[:depth] != paths[first][:depth]:
                first = at
            spans[first] += 1
        levels.append([(str(path[depth - 1]), n) for path, n in zip(paths, spans, strict=True)])
    return levels


def _html_cell(cell: Any, digits: int, signs: Mapping[str, str], ruling: Ruling | None) -> Markup:
    cell = format(cell) if isinstance(cell, Pick) else cell
    kind = "absent" if isinstance(cell, NotRun) else "text" if isinstance(cell, str) else "number"
    content = (
        Markup("<bdi>{}</bdi>").format(cell) if kind == "text" else escape(plain(cell, digits))
    )
    if isinstance(cell, Estimate) and cell.remark:
        content += Markup("<sup>{}</sup>").format(signs[cell.remark])
    for line in _uncertainty(cell, digits):
        content += Markup("<small>{}</small>").format(line)
    if ruling:
        content += part("published", ruling)
    return Markup('<td class="{}">{}</td>').format(kind, content)


def to_html(table: pd.DataFrame, digits: int, rulings: Mapping[Place, Ruling]) -> Markup:
    signs, cells = remark_signs(table), table.to_numpy(object)
    body = [
        [
            _html_cell(cells[i, j], digits, signs, rulings.get((label(row), label(column))))
            for j, column in enumerate(table.columns)
        ]
        for i, row in enumerate(table.index)
    ]
    indexed = _shows_index(table)
    return part(
        "grid",
        corner=[name or "" for name in table.index.names] if indexed else [],
        column_levels=_heading_runs(table.columns),
        text_columns=[all(isinstance(cell, str) for cell in column) for column in cells.T],
        row_levels=_heading_runs(table.index) if indexed else [],
        body=body,
    )


def _flat_columns(table: pd.DataFrame) -> list[tuple[str, list[Any]]]:
    levels = range(table.index.nlevels if _shows_index(table) else 0)
    index = [
        (str(table.index.names[n] or ""), list(table.index.get_level_values(n))) for n in levels
    ]
    return index + [(label(name), list(column)) for name, column in table.items()]


def csv_value(cell: Any) -> Any:
    if isinstance(cell, Estimate | float | np.floating):
        return None if math.isnan(float(cell)) else float(f"{float(cell):.6g}")
    return spreadsheet_text(format(cell)) if isinstance(cell, str | NotRun | Pick) else cell


def to_csv(table: pd.DataFrame, rulings: Mapping[Place, Ruling], generated: bool) -> str:
    """An estimate takes several columns: `F1`, `F1 low`, `F1 high`, and `F1 p` for a test."""
    columns: list[tuple[str, list[Any]]] = []
    for name, cells in _flat_columns(table):
        columns.append((name, cells))
        for extra in ("low", "high", "p", "remark"):
            if any(getattr(cell, extra, "") != "" for cell in cells):
                columns.append((f"{name} {extra}", [getattr(cell, extra, None) for cell in cells]))
        claims = [rulings.get((label(row), name)) for row in table.index]
        for heading, derived in (("published", False), ("derived from the paper", True)):
            theirs = [c.published if c and bool(c.derived) == derived else None for c in claims]
            if any(theirs):
                columns.append((f"{name} {heading}", theirs))
    if generated:
        columns.append(("input", ["generated"] * len(table)))
    lines = zip(*([csv_value(cell) for cell in cells] for _, cells in columns), strict=True)
    header = [spreadsheet_text(name) for name, _ in columns]
    return pd.DataFrame(lines, columns=header, dtype=object).to_csv(
        index=False, lineterminator="\n"
    )


def to_latex(table: pd.DataFrame, digits: int, caption: str) -> str:
    """A `table` environment for booktabs."""

    def text(cell: Any) -> str:
        remarks = [*_uncertainty(cell, digits), as_estimate(cell).remark]
        extra = "; ".join(filter(None, remarks))
        return plain(cell, digits) + (f" ({extra})" if extra else "")

    def line(cells: Any) -> str:
        # The braces keep a row that starts with [ or * from being read as an argument of \\.
        return "{}" + " & ".join(latex_text(text(cell)) for cell in cells) + r" \\"

    names, columns = zip(*_flat_columns(table), strict=True)
    return "\n".join(
        [
            r"\begin{table}",
            rf"\caption{{{latex_text(caption)}}}",
            rf"\begin{{tabular}}{{{'l' * len(names)}}}",
            r"\toprule",
            line(names),
            r"\midrule",
            *map(line, zip(*columns, strict=True)),
            r"\bottomrule",
            r"\end{tabular}",
            "\\end{table}\n",
        ]
    )
