"""Telling CSV's quotes from stray ones, which would join the rows between them into one."""

import csv
import re
from functools import cached_property
from itertools import islice

from fakenews_lab.corpora.headers import Row
from fakenews_lab.corpora.sources import Source


def _first_spanning_line(source: Source, separator: str) -> tuple[int | None, bool]:
    """Where a row first runs over several lines, and whether the file is well-formed CSV."""
    reader = csv.reader(source.lines(), delimiter=separator, strict=True)
    spanning = None
    try:
        for line, _ in enumerate(reader, 1):
            if spanning is None and reader.line_num > line:
                spanning = line
    except csv.Error:
        return spanning, False
    return spanning, True


def quotes_are_text(source: Source, separator: str, width: int, skipped: int) -> bool:
    """Whether this is a plain file of one row a line, below its first `skipped` lines."""
    lines = islice(source.lines(), skipped, None)
    if width > 1 and (
        separator != "\t"
        or any(line.strip() and line.count(separator) != width - 1 for line in lines)
    ):
        return False
    spanning, well_formed = _first_spanning_line(source, separator)
    if spanning and width == 1 and source.kind in (".csv", ".tsv"):
        # A program that writes CSV quotes every comma, and then a text may span lines.
        rows = csv.reader(source.lines())
        if source.kind == ".csv" and well_formed and all(len(row) < 2 for row in rows):
            return False
        raise ValueError(
            f"line {spanning}: a quote joins it to the lines below. If each line is one text, "
            "rename the file to .txt. If not, add a column of ids"
        )
    return bool(spanning) or not well_formed


def _shape(cell: str) -> str:
    """What ids, dates and links of one column have in common."""
    if re.fullmatch(r"https?://\S+", cell):
        return "a link"
    if re.fullmatch(r"(?=.*[a-fA-F])[0-9a-fA-F-]{16,64}", cell):
        return "a hash"
    return re.sub(r"\d+", "0", cell[:200])


class MergedRows:
    """Knows rows inside a quoted text by the ids or labels that stand at its line breaks."""

    def __init__(self, first_rows: list[Row], separator: str, width: int) -> None:
        self.separator, self.width = separator, width
        self.rows = [row for row in first_rows if any(row)]

    @cached_property
    def shapes(self) -> list[set[str]]:
        return [{_shape(row[at]) for row in self.rows if at < len(row)} for at in range(self.width)]

    def likely(self, row: Row) -> bool:
        spanning = [at for at, cell in enumerate(row) if "\n" in cell]
        if len(spanning) != 1 or spanning[0] >= self.width:
            return False
        (at,) = spanning
        lines = [line for line in row[at].split("\n") if line]
        ends = [self._ends_a_row(line, at, len(row) - 1 - at) for line in lines[:-1]]
        starts = [self._starts_a_row(line, at) for line in lines[1:]]
        if self.separator == "\t" and True in starts:
            ends = []  # editors trim the tabs at a line's end, and its empty cells with them
        return False not in ends + starts and True in ends + starts

    def _starts_a_row(self, line: str, text_at: int) -> bool | None:
        *cells, text = line.split(self.separator, text_at)
        if len(cells) < text_at or (cells and text.startswith(" ")):
            return False
        return self._fit(cells, 0, "".join(cells[-1:])[-1:] + text[:1])

    def _ends_a_row(self, line: str, text_at: int, after: int) -> bool | None:
        text, *cells = line.rsplit(self.separator, after)
        if len(cells) < after:
            return False
        return self._fit(cells, text_at + 1, text[-1:] + "".join(cells[:1])[:1])

    def _fit(self, cells: list[str], start: int, around_separator: str) -> bool | None:
        """Whether the cells look like others of their columns. None where that cannot be told."""
        fits = [
            _shape(cell) in shapes
            for cell, shapes in zip(cells, self.shapes[start:], strict=False)
            if cell and len(shapes) <= max(2, len(self.rows) / 2)
        ]
        if not all(fits):
            return False
        within_a_number = self.separator == "," and re.fullmatch(r"\d\d", around_separator)
        return True if fits and not within_a_number else None
