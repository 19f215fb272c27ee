"""A user's file as bytes or as text, whether it lies on disk, is compressed or is in an archive."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any

import chardet
import pyarrow as pa
from python_calamine import CalamineError

from fakenews_lab.corpora import limits
from fakenews_lab.errors import LabError

ARCHIVE_SUFFIXES = (".zip", ".tar")
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_SIGNATURES = {
    b"\x1f\x8b": ".gz",
    **{b"BZh%d1AY" % level: ".bz2" for level in range(1, 10)},
    b"\xfd7zXZ\0": ".xz",
    b"PK\x03\x04": ".zip",
    b"PAR1\x15": ".parquet",
    b"\xd0\xcf\x11\xe0": ".xls",
}
_MOST_LAYERS = 3
_SAMPLE_BYTES = 2**14  # chardet's statistics read no further
_READ_ERRORS = (
    OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile,
    NotImplementedError, tarfile.TarError, CalamineError, pa.ArrowException,
)  # fmt: skip


@contextmanager
def explained_errors(name: object) -> Iterator[None]:
    """Turns what the libraries raise on a bad file into one line that names the file."""
    try:
        yield
    except UnicodeDecodeError as error:
        byte = error.object[error.start : error.start + 1].hex()
        raise LabError(
            f"Cannot read {name}: it holds the byte 0x{byte}, which its encoding does not allow "
            "there. Name the right one with --encoding, or save the file as UTF-8."
        ) from error
    except RecursionError as error:
        raise LabError(f"Cannot read {name}: it is nested too deeply.") from error
    except _READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or " ".join(str(error).split()).rstrip(".")
        raise LabError(f"Cannot read {name}: {cause}.") from error


def uncompressed_name(name: str) -> PurePosixPath:
    """A file's name without its suffix for compression."""
    path = PurePosixPath(name)
    if path.suffix.lower() == ".tgz":
        return path.with_suffix(".tar")
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESSORS else path


def is_hidden(parts: Sequence[str]) -> bool:
    """Also what Office and macOS leave beside a user's files."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in parts)


class _Decompressed(io.RawIOBase):
    """Gives up on a file that expands past the limit, long before memory does."""

    def __init__(self, packed: "Source") -> None:
        self._name, self._packed = packed.name, packed.open()
        self._stream = _DECOMPRESSORS[packed.kind](self._packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._stream.readinto(buffer)
        limits.check_expansion(self._name, packed=self._packed.tell(), unpacked=self.tell())
        return count

    def tell(self) -> int:
        return self._stream.tell()

    def close(self) -> None:
        self._stream.close()
        self._packed.close()
        super().close()


@dataclass(frozen=True)
class Source:
    name: str
    """What messages call it."""
    parts: tuple[str, ...]
    """Its path below the folder or archive that holds it."""
    size: int
    """In bytes as stored, which may be compressed."""
    open: Callable[[], IO[bytes]]
    encoding: str | None = None
    """The one that the user named."""
    layers: int = 0
    """How many packings it was taken out of."""
    detected: set[str] = field(default_factory=set)
    """The encodings found so far in it and, if it is packed, in its contents."""

    @classmethod
    def of(cls, path: Path, encoding: str | None, below: Path | None = None) -> "Source":
        if path.exists() and not path.is_file():
            raise LabError(f"{path} is not a regular file. Save the table to one, and name that.")
        parts = path.relative_to(below or path.parent).parts
        with explained_errors(path):
            return cls(str(path), parts, path.stat().st_size, lambda: path.open("rb"), encoding)

    @cached_property
    def kind(self) -> str:
        """The suffix that fits the content. Downloads often carry the wrong one."""
        with explained_errors(self.name), self.open() as file:
            start = file.read(265)
        if start[257:] in (b"ustar\x0000", b"ustar  \0"):
            return ".tar"
        named = PurePosixPath(self.parts[-1]).suffix.lower()
        kind = next((kind for sign, kind in _SIGNATURES.items() if start.startswith(sign)), named)
        if start.startswith(b"PK\x03\x04"):
            with explained_errors(self.name), self._zip() as archive:
                if {"xl/workbook.xml", "xl/workbook.bin", "content.xml"} & {*archive.namelist()}:
                    return ".ods" if "content.xml" in archive.namelist() else ".xlsx"
        return kind

    @cached_property
    def text_encoding(self) -> str:
        if self.encoding:
            return self.encoding
        # Plain ASCII tells nothing, and may fill all of the sample that chardet looks at.
        sample = bytearray()
        with self.open() as file:
            while len(sample) < _SAMPLE_BYTES and (piece := file.readline(1024)):
                if not piece.isascii() or b"\0" in piece:
                    sample += piece
        found = chardet.detect(
            sample,
            encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
            exclude_encodings=("iso8859-15", "johab"),  # Windows-1252 gets taken for these
            prefer_superset=True,
            compat_names=False,
        )
        if found["encoding"] is None:
            raise ValueError("it is not text. Save it as CSV in UTF-8")
        self.detected.add(found["encoding"])
        return found["encoding"]

    def text(self) -> io.TextIOWrapper:
        # utf-8-sig drops the byte-order mark that Excel writes, and reads files without one too.
        encoding = "utf-8-sig" if self.text_encoding == "utf-8" else self.text_encoding
        return io.TextIOWrapper(self.open(), encoding)

    def lines(self) -> Iterator[str]:
        with self.text() as file:
            for line in iter(partial(file.readline, limits.MAX_CHARACTERS + 1), ""):
                limits.check_length(self.name, line)
                yield line

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The bytes, by way of a temporary file if they are being decompressed."""
        with self.open() as file:
            if file.seekable():
                yield file
                return
            with TemporaryFile() as copy:
                while block := file.read(2**20):
                    copy.write(block)
                    limits.check_size(self.name, size=copy.tell())
                copy.seek(0)
                yield copy

    @contextmanager
    def _zip(self) -> Iterator[zipfile.ZipFile]:
        with self.seekable() as file, zipfile.ZipFile(file) as archive:
            self._check_contents([member.file_size for member in archive.infolist()])
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise ValueError("it has a password. Unpack it first")
            yield archive

    def _check_contents(self, sizes: list[int]) -> None:
        limits.check_size(self.name, rows=len(sizes), size=sum(sizes))
        limits.check_expansion(self.name, packed=self.size, unpacked=sum(sizes))

    def _inside(self, **changes: Any) -> "Source":
        if self.layers >= _MOST_LAYERS:
            raise LabError(f"{self.name} is packed over {_MOST_LAYERS} times. Unpack it first.")
        return replace(self, layers=self.layers + 1, **changes)

    def decompressed(self) -> "Source":
        if self.kind not in _DECOMPRESSORS:
            return self
        parts = (*self.parts[:-1], uncompressed_name(self.parts[-1]).name)
        inner = self._inside(
            parts=parts, open=lambda: io.BufferedReader(_Decompressed(self), 2**16)
        )
        return inner.decompressed()

    def members(self, stack: ExitStack) -> list["Source"]:
        """An archive's visible files, readable until `stack` closes."""
        found: list[tuple[str, int, Callable[[], Any]]]
        with explained_errors(self.name):
            if self.kind == ".zip":
                archive = stack.enter_context(self._zip())
                files = [member for member in archive.infolist() if not member.is_dir()]
                found = [(m.filename, m.file_size, partial(archive.open, m)) for m in files]
            else:
                file = stack.enter_context(self.seekable())
                tar = stack.enter_context(tarfile.TarFile(fileobj=file))
                found = [(m.name, m.size, partial(tar.extractfile, m)) for m in tar if m.isfile()]
                self._check_contents([size for _, size, _ in found])
        members = [
            self._inside(name=f"{self.name}/{name}", parts=parts, size=size, open=opener)
            for name, size, opener in found
            if (parts := PurePosixPath(name.replace("\\", "/").lstrip("/")).parts)
        ]
        return sorted((m for m in members if not is_hidden(m.parts)), key=lambda m: m.parts)
