"""Users' tables in any supported format, as chunks of rows in which every cell is a string."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from itertools import dropwhile, islice
from typing import Any

import pandas as pd
from pyarrow import parquet
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fakenews_lab.corpora import limits
from fakenews_lab.corpora.delimited import delimited_rows
from fakenews_lab.corpora.headers import SEARCH_ROWS, Row, find_header, numbered
from fakenews_lab.corpora.sources import ARCHIVE_SUFFIXES, Source, explained_errors
from fakenews_lab.errors import LabError

CHUNK_ROWS = 5_000

_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_JSON = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", *ARCHIVE_SUFFIXES, *_JSON, *_SPREADSHEETS)


def _cell(value: Any) -> str:
    if value is None or value != value:
        return ""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return text.encode(errors="replace").decode()  # JSON can hold half an emoji


def _sheet_rows(source: Source, wanted: Collection[str], header: bool) -> Iterator[Row]:
    with source.seekable() as file:
        workbook = CalamineWorkbook.from_filelike(file)
    sheets = {
        about.name: sheet
        for about in workbook.sheets_metadata
        if about.visible == SheetVisibleEnum.Visible
        and about.typ == SheetTypeEnum.WorkSheet
        and (sheet := workbook.get_sheet_by_name(about.name)).width
    }
    if not sheets:
        return
    limits.check_columns(source.name, max(sheet.width for sheet in sheets.values()))
    if not header:
        (first, sheet), *rest = sheets.items()
        if rest:
            raise ValueError(f"the sheets '{first}' and '{rest[0][0]}' both fit. Keep only one")
        rows = sheet.to_python(skip_empty_area=False)  # so that column A is number 1
        yield numbered(len(rows[0]))
    else:
        heads = {
            name: [list(map(_cell, row)) for row in sheet.to_python(nrows=SEARCH_ROWS)]
            for name, sheet in sheets.items()
        }
        found = {name: find_header(head, wanted) for name, head in heads.items()}
        best, *others = sorted(found, key=lambda name: found[name].rank, reverse=True)
        if others and found[others[0]].known == found[best].known > 0:
            raise ValueError(f"the sheets '{best}' and '{others[0]}' both fit. Keep only one")
        yield found[best].names(heads[best])
        rows = sheets[best].to_python()[found[best].at + 1 :]
    for row in rows:
        yield list(map(_cell, row))


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, CHUNK_ROWS)), [])


def _from_rows(source: Source, rows: Iterator[Row]) -> Iterator[pd.DataFrame]:
    header = [name.strip() for name in next(rows, [])]
    width = len(header)
    limits.check_columns(source.name, width)
    for batch in _batches(rows) if header else ():
        even = [row if len(row) == width else (row + [""] * width)[:width] for row in batch]
        yield pd.DataFrame(even, columns=header, dtype=str)


def _from_records(source: Source, records: Iterable[dict[str, Any]]) -> Iterator[pd.DataFrame]:
    names: dict[str, None] = {}

    def with_names_noted() -> Iterator[dict[str, Any]]:
        for record in records:
            names.update(dict.fromkeys(record))
            limits.check_columns(source.name, len(names))
            yield record

    for batch in _batches(with_names_noted()):
        cells = [[_cell(record.get(name)) for name in names] for record in batch]
        yield pd.DataFrame(cells, columns=[_cell(name).strip() for name in names], dtype=str)


def _json_values(source: Source) -> Iterator[tuple[str, Any]]:
    """The items of one array, or one value a line, each with its place."""
    with source.text() as file:
        start = file.read(4096)
        if start.lstrip().startswith("["):
            limits.check_size(source.name, size=source.size)
            for number, item in enumerate(_parsed(start + file.read(), 1), 1):
                yield f"item {number}", item
            return
    for number, line in dropwhile(lambda pair: not pair[1].strip(), enumerate(source.lines(), 1)):
        yield f"line {number}", _parsed(line.strip() or "{}", number)


def _parsed(text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {first_line + error.lineno - 1}: {error.msg}") from error


def _json_records(source: Source) -> Iterator[dict[str, Any]]:
    for place, record in _json_values(source):
        if not isinstance(record, dict):
            raise ValueError(f"{place} is not a JSON object")
        if record and all(isinstance(value, dict) for value in record.values()):
            raise ValueError('it is not one object a row. In pandas: orient="records"')
        yield record


def _parquet_records(source: Source) -> Iterator[dict[str, Any]]:
    with source.seekable() as file:
        table = parquet.ParquetFile(file)
        about = table.metadata
        limits.check_columns(source.name, about.num_columns)
        size = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
        limits.check_expansion(source.name, packed=source.size, unpacked=size)
        for batch in table.iter_batches(CHUNK_ROWS):
            yield from batch.to_pylist()


def _unpacked(source: Source, stack: ExitStack) -> Source:
    source = source.decompressed()
    if source.kind not in ARCHIVE_SUFFIXES:
        return source
    members = source.members(stack)
    if len(members) != 1:
        raise ValueError(f"it holds {len(members):,} files, where one table is needed. Unpack it")
    return _unpacked(members[0], stack)


def read_chunks(source: Source, wanted: Collection[str], header: bool) -> Iterator[pd.DataFrame]:
    """Every row below the header, empty ones too. `wanted` are plain names that mark the header."""
    with explained_errors(source.name), ExitStack() as stack:
        source = _unpacked(source, stack)
        if source.kind in (*_JSON, ".parquet"):
            if not header:
                raise ValueError("its records name their columns, so leave out --no-header")
            records = _json_records if source.kind in _JSON else _parquet_records
            yield from _from_records(source, records(source))
        else:
            rows = _sheet_rows if source.kind in _SPREADSHEETS else delimited_rows
            yield from _from_rows(source, rows(source, wanted, header))


def read_table(
    source: Source, wanted: Collection[str], budget: limits.Budget, header: bool
) -> pd.DataFrame:
    chunks = []
    for chunk in read_chunks(source, wanted, header):
        budget.spend(len(chunk), int(chunk.memory_usage().sum()))
        chunks.append(with_distinct_names(chunk))
    if not chunks:
        raise LabError(f"{source.name} has no rows below a header.")
    return pd.concat(chunks, ignore_index=True).fillna("")


def with_distinct_names(table: pd.DataFrame) -> pd.DataFrame:
    repeated = table.columns[table.columns.duplicated() & (table.columns != "")]
    if len(repeated):
        raise LabError(f"Several columns are named '{repeated[0][:40]}'. Rename all but one.")
    return table.loc[:, ~table.columns.duplicated()]
