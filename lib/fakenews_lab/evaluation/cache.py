"""Finished fits on disk: one file each, written whole or not at all."""

import errno
import hashlib
import pickle
import tempfile
import warnings
from pathlib import Path
from typing import Any

from fakenews_lab.errors import LabError
from fakenews_lab.files import replacing

_CHECKSUM_BYTES = 32
_READ_ONLY = (
    "The cache {} cannot be written to, so new fits are not kept. "
    "Set FAKENEWS_LAB_CACHE to a folder of your own."
)


class ResultCache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, key: str) -> Path:
        return self.folder / key[:2] / key

    def __getitem__(self, key: str) -> Any:
        """Raises KeyError for an absent or damaged entry, so that either is computed again."""
        try:
            stored = memoryview(self._path(key).read_bytes())
        except OSError:
            raise KeyError(key) from None
        checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if hashlib.sha256(content).digest() != checksum:
            raise KeyError(key)
        try:
            return pickle.loads(content)
        except (AttributeError, ImportError):  # it holds a class that has since moved
            raise KeyError(key) from None

    def __setitem__(self, key: str, value: Any) -> None:
        """A result that cannot be stored is still right, so only a full disk is an error."""
        try:
            content = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        except (pickle.PicklingError, AttributeError, TypeError):
            warnings.warn("A result cannot be pickled, so it is not cached.", stacklevel=1)
            return
        try:
            with replacing(self._path(key)) as scratch, scratch.open("wb") as file:
                file.write(hashlib.sha256(content).digest())
                file.write(content)
        except LabError as error:
            if getattr(error.__cause__, "errno", None) == errno.ENOSPC:
                raise
            warnings.warn(_READ_ONLY.format(self.folder), stacklevel=1)

    def notice(self) -> str | None:
        """What to tell the user before a run, if its fits will not be kept."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError:
            return _READ_ONLY.format(self.folder)
        return None
