"""CSV, TSV and files of one text a line, as rows. No row may merge with another."""

import csv
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from fakenews_lab.corpora import limits
from fakenews_lab.corpora.headers import SEARCH_ROWS, Row, find_header, numbered
from fakenews_lab.corpora.quotes import MergedRows, quotes_are_text
from fakenews_lab.corpora.sources import Source

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_HEAD_CHARACTERS = 2**17


def _head(source: Source) -> list[str]:
    """Enough lines for the first rows, also where each is an article of many lines."""
    lines, size = [], 0
    for line in source.lines():
        lines.append(line)
        size += len(line)
        if size > (_HEAD_CHARACTERS if len(lines) >= SEARCH_ROWS else limits.MAX_CHARACTERS // 2):
            break
    return lines


def _first_rows(head: list[str], separator: str, quote: str | None = '"') -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):  # the reading proper names the line
        rows += islice(csv.reader(head, delimiter=separator, quotechar=quote), SEARCH_ROWS)
    return rows


def _is_punctuation(separator: str, rows: list[Row]) -> bool:
    later_cells = [cell for row in rows for cell in row[1:] if cell]
    spaced = sum(cell.startswith(" ") for cell in later_cells)
    return separator != "\t" and spaced > len(later_cells) / 2


def _layout_without_header(source: Source, head: list[str]) -> tuple[str, int]:
    """The separator that cuts most rows into the same number of cells, and that number."""
    layouts = []
    for separator in _SEPARATORS:
        for quote in ('"', None) if separator == "\t" else ('"',):
            rows = [row for row in _first_rows(head, separator, quote) if any(row)]
            if not rows:
                continue
            width, count = Counter(map(len, rows)).most_common(1)[0]
            share = count / len(rows)
            if share < 1 and _is_punctuation(separator, [row[width - 2 :] for row in rows]):
                # The last cells are pieces of unquoted texts, which the reading will refuse.
                width = min(map(len, rows))
            surely_csv = source.kind == ".csv" and share == 1 and len(rows) > 1
            if width > 1 and share >= 0.5 and (surely_csv or not _is_punctuation(separator, rows)):
                layouts.append((share, separator == "\t", separator != ",", width, separator))
    *_, width, separator = max(layouts, default=(1, ","))
    return separator, width


def delimited_rows(source: Source, wanted: Collection[str], header: bool) -> Iterator[Row]:
    """The columns' names, and then every row of data."""
    csv.field_size_limit(limits.MAX_CHARACTERS)
    head = _head(source)
    if not head:
        return
    if "\0" in head[0]:
        raise ValueError("it is not text. Save it as CSV in UTF-8")
    if header:
        parsed = {separator: _first_rows(head, separator) for separator in _SEPARATORS}
        found = {separator: find_header(rows, wanted) for separator, rows in parsed.items()}
        separator = max(found, key=lambda separator: found[separator].rank)
        names, skipped = found[separator].names(parsed[separator]), found[separator].at + 1
    else:
        separator, width = _layout_without_header(source, head)
        names, skipped = numbered(width), 0
    yield names

    width = len(names)
    separator = separator if width > 1 else _NO_SEPARATOR
    quote = None if quotes_are_text(source, separator, width, skipped) else '"'
    merged = MergedRows(_first_rows(head, separator, quote)[skipped:], separator, width)
    reader = csv.reader(source.lines(), delimiter=separator, quotechar=quote, strict=True)
    line = skipped + 1
    try:
        for row in islice(reader, skipped, None):
            if width == 1:
                row = [separator.join(row)]
            elif any(cell.strip() for cell in row[width:]):
                others = "the header has" if header else "the first rows have"
                raise csv.Error(f"it has {len(row)} cells, and {others} {width}")
            elif reader.line_num > line and merged.likely(row):
                raise csv.Error(f"a quote joins it to the rows down to line {reader.line_num}")
            line = reader.line_num + 1
            yield row
    except csv.Error as error:
        advice = (
            f"A text that holds {separator!r} or a quote must be quoted, with its quotes doubled"
        )
        raise ValueError(f"line {line}: {error}. {advice}") from error
