"""Users' tables in any supported format, as chunks of rows in which every cell is a string."""

import bz2
import csv
import gzip
import io
import json
import lzma
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import IO, Any

import charset_normalizer
import pandas as pd
import pyarrow as pa
from pyarrow import parquet
from python_calamine import CalamineError, CalamineWorkbook

from fakenews_lab.errors import LabError

CHUNK_ROWS = 5_000
MAX_ROWS = 5_000_000
MAX_BYTES = 10 * 10**9
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1256"]

_HEADER_SEARCH_ROWS = 30
_SEPARATORS = ",;\t|"
_SAMPLE_BYTES = 2**20
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_JSON = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".zip", *_JSON, *_SPREADSHEETS)
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_READ_ERRORS = (
    OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile,
    CalamineError, pa.ArrowException,
)  # fmt: skip

Opener = Callable[[], IO[bytes]]
Row = list[str]


def plain_name(name: str) -> str:
    """A column's name without regard to case, spacing, underscores or hyphens."""
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def inner_name(path: Path) -> Path:
    """The file's name without a suffix for compression."""
    return Path(path.stem if path.suffix.lower() in _DECOMPRESSORS else path.name)


def refuse_past_limit(path: Path, *, rows: int = 0, size: int = 0) -> None:
    if rows > MAX_ROWS or size > MAX_BYTES:
        limit = f"{MAX_ROWS:,} rows and {MAX_BYTES // 10**9} GB"
        raise LabError(f"{path} is past the limit of {limit}. Give a sample of it.")


def encoding_of(sample: bytes) -> str:
    # The padding completes a sample of UTF-16 that was cut inside a character.
    matches = charset_normalizer.from_bytes(
        sample + b" " * (len(sample) % 2),
        steps=20,
        threshold=2,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    )
    names = [match.encoding for match in matches]
    # Bytes that are valid UTF-8 are meant as UTF-8, however odd the text looks.
    return "utf_8_sig" if not names or "utf_8" in names else names[0]


def _as_text(opener: Opener, encoding: str | None) -> io.TextIOWrapper:
    if encoding:
        return io.TextIOWrapper(opener(), encoding)
    with opener() as file:
        blocks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(), b"")
        sample = next((block for block in blocks if not block.isascii()), b"")
    return io.TextIOWrapper(opener(), encoding_of(sample))


@contextmanager
def _unpacked(path: Path) -> Iterator[tuple[Opener, str]]:
    """A way to open the bytes, and the suffix that says what they are."""
    suffix = path.suffix.lower()
    if suffix != ".zip":
        yield partial(_DECOMPRESSORS.get(suffix, open), path, "rb"), inner_name(path).suffix.lower()
        return
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and "/." not in f"/{m.filename}"]
        if len(members) != 1:
            raise ValueError(f"it holds {len(members)} files. Unpack it and give the folder")
        refuse_past_limit(path, size=members[0].file_size)
        yield partial(archive.open, members[0]), Path(members[0].filename).suffix.lower()


def _cell(value: Any) -> str:
    if value is None or value != value:
        return ""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return text.encode(errors="replace").decode()  # JSON can hold half an emoji


def _header_rank(rows: list[Row], wanted: Collection[str]) -> tuple[tuple[int, ...], int]:
    """How well the likeliest header among these rows fits, and its position.

    It is the first full row that holds a name which we look for, or else the first full row.
    A word that comes back further down its column is a value, not a name.
    """
    plain = [[plain_name(cell[:200]) for cell in row] for row in rows]
    filled = [sum(map(bool, row)) for row in plain]
    typical = sorted(filled)[len(filled) // 2] if rows else 0
    full = [at for at, count in enumerate(filled) if count >= max(typical - 1, min(typical, 2), 1)]
    for at in full:
        others = [row for row in plain if row != plain[at]] if at != full[0] else []
        values = {(column, cell) for row in others for column, cell in enumerate(row)}
        known = {cell for _, cell in set(enumerate(plain[at])) - values} & set(wanted)
        if known:
            return (len(known), -at, filled[at]), at
    return ((0, 0, filled[full[0]]), full[0]) if full else ((0, 0, 0), 0)


def _quotes_are_text(opener: Opener, separator: str, width: int, encoding: str | None) -> bool:
    """Whether this is a plain file of one row a line, whose quotes would not parse as CSV's."""
    with _as_text(opener, encoding) as file:
        if any(line.strip() and width > 1 and line.count(separator) != width - 1 for line in file):
            return False
    with _as_text(opener, encoding) as file:
        try:
            deque(csv.reader(file, delimiter=separator, strict=True), maxlen=0)
        except csv.Error:
            return True
    return False


def _delimited_rows(opener: Opener, wanted: Collection[str], encoding: str | None) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    with _as_text(opener, encoding) as file:
        head = list(islice(file, _HEADER_SEARCH_ROWS))
        if any("\0" in line for line in head[:1]):
            raise ValueError("it is not text. Save it as CSV in UTF-8")
        parsed = {s: list(csv.reader(head, delimiter=s)) for s in _SEPARATORS}
        ranks = {s: _header_rank(rows, wanted) for s, rows in parsed.items()}
        separator = max(ranks, key=lambda s: ranks[s][0])
        at = ranks[separator][1]
        header = parsed[separator][at] if head else []
        plain = (separator == "\t" or len(header) == 1) and _quotes_are_text(
            opener, separator, len(header), encoding
        )
        quote = None if plain else '"'
        reader = csv.reader(chain(head, file), delimiter=separator, quotechar=quote, strict=True)
        yield header
        line = 0
        try:
            for row in islice(reader, at + 1, None):
                if len(header) == 1:
                    row = [separator.join(row)]
                elif any(cell.strip() for cell in row[len(header) :]):
                    raise csv.Error(f"it has {len(row)} cells, and the header has {len(header)}")
                line = reader.line_num
                yield row
        except csv.Error as error:
            advice = f"A text that holds {separator!r} or a quote must be quoted"
            raise ValueError(f"line {(line or at + 1) + 1}: {error}. {advice}") from error


def _sheet_rows(opener: Opener, wanted: Collection[str]) -> Iterator[Row]:
    with opener() as file:
        workbook = CalamineWorkbook.from_filelike(file)
    sheets = {name: workbook.get_sheet_by_name(name) for name in workbook.sheet_names}
    ranks = {
        name: _header_rank(
            [list(map(_cell, row)) for row in sheet.to_python(nrows=_HEADER_SEARCH_ROWS)], wanted
        )
        for name, sheet in sheets.items()
    }
    best, *others = sorted(ranks, key=lambda name: ranks[name][0], reverse=True)
    if others and ranks[others[0]][0][0] == ranks[best][0][0] > 0:
        raise ValueError(f"the sheets '{best}' and '{others[0]}' both fit. Keep only one")
    for row in sheets[best].to_python()[ranks[best][1] :]:
        yield list(map(_cell, row))


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, CHUNK_ROWS)), [])


def _from_rows(rows: Iterator[Row]) -> Iterator[pd.DataFrame]:
    header = [name.strip() for name in next(rows, [])]
    width = len(header)
    for batch in _batches(rows):
        even = [row if len(row) == width else (row + [""] * width)[:width] for row in batch]
        yield pd.DataFrame(even, columns=header, dtype=str)


def _from_records(records: Iterable[dict[str, Any]]) -> Iterator[pd.DataFrame]:
    names: dict[str, None] = {}
    for batch in _batches(records):
        names |= dict.fromkeys(name for record in batch for name in record)
        cells = [[_cell(record.get(name)) for name in names] for record in batch]
        yield pd.DataFrame(cells, columns=[name.strip() for name in names], dtype=str)


def _json_records(opener: Opener, encoding: str | None) -> Iterator[dict[str, Any]]:
    with _as_text(opener, encoding) as file:
        for number, line in dropwhile(lambda pair: not pair[1].strip(), enumerate(file, 1)):
            whole_array = line.lstrip().startswith("[")
            try:
                parsed = json.loads(line + file.read() if whole_array else line.strip() or "{}")
            except json.JSONDecodeError as error:
                raise ValueError(f"line {number + error.lineno - 1}: {error.msg}") from error
            for record in parsed if whole_array else [parsed]:
                if not isinstance(record, dict):
                    raise ValueError(f"line {number} is not a JSON object")
                if record and all(isinstance(value, dict) for value in record.values()):
                    raise ValueError('it is not one object a row. In pandas: orient="records"')
                yield record


def _parquet_records(opener: Opener) -> Iterator[dict[str, Any]]:
    with opener() as file:
        for batch in parquet.ParquetFile(file).iter_batches(CHUNK_ROWS):
            yield from batch.to_pylist()


def read_chunks(
    path: Path, wanted: Collection[str], header: bool = True, encoding: str | None = None
) -> Iterator[pd.DataFrame]:
    """Every row below the header, empty ones too. `wanted` are plain names that mark the header."""
    if path.exists() and not path.is_file():
        raise LabError(f"{path} is not a regular file. Save the table to one, and name that.")
    try:
        with _unpacked(path) as (opener, suffix):
            if suffix in _JSON:
                yield from _from_records(_json_records(opener, encoding))
            elif suffix == ".parquet":
                yield from _from_records(_parquet_records(opener))
            else:
                sheet = suffix in _SPREADSHEETS
                rows = (
                    _sheet_rows(opener, wanted)
                    if sheet
                    else _delimited_rows(opener, wanted, encoding)
                )
                if not header:
                    first = next(rows, [])
                    rows = chain([[str(n + 1) for n in range(len(first))], first], rows)
                yield from _from_rows(rows)
    except UnicodeDecodeError as error:
        raise LabError(f"{path} is not text in one encoding. Save it as CSV in UTF-8.") from error
    except _READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or str(error).strip().rstrip(".")
        raise LabError(f"Cannot read {path}: {cause}.") from error


def read_table(path: Path, wanted: Collection[str]) -> pd.DataFrame:
    refuse_past_limit(path, size=path.stat().st_size)
    chunks, rows, size = [], 0, 0
    for chunk in read_chunks(path, wanted):
        chunks.append(chunk)
        rows, size = rows + len(chunk), size + int(chunk.memory_usage().sum())
        refuse_past_limit(path, rows=rows, size=size)
    if not chunks:
        raise LabError(f"{path} has no rows below a header.")
    return pd.concat(chunks, ignore_index=True).fillna("")
