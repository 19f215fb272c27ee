"""The folder that one run of a notebook writes to, which no other run shares."""

import hashlib
import shutil
import tempfile
import uuid
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from fakenews_lab import locations
from fakenews_lab.files import explained_write_errors, write_text
from fakenews_lab.reporting.index import write_index
from fakenews_lab.reporting.placement import Place, checksum, is_our_page, put_in_place, set_aside


class RunFolder:
    """Hidden until the run has finished. Under `fakenews-lab run`, the command looks after it."""

    def __init__(self, study: str) -> None:
        self._study, self._out = study, locations.output_folder().absolute()
        self._written: dict[str, str] = {}
        self._notes: list[str] = []
        self._finished = False
        staging = locations.staging_folder()
        self._staged = staging is not None
        name = f".{study}-{datetime.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:6]}"
        self.path = staging / study if staging else self._out / "runs" / name

    def hold(self, files: Mapping[str, str]) -> None:
        """Writes these texts, and removes those written before that are not among them."""
        for name in {**self._written, **files}:
            before, text, path = self._written.get(name), files.get(name), self.path / name
            if text == before and path.exists():
                continue
            with explained_write_errors(self.path):
                if before is not None and path.exists() and checksum(path) != _checksum_of(before):
                    self._notes.append(set_aside(path))
                if text is None:
                    path.unlink(missing_ok=True)
                    del self._written[name]
                else:
                    write_text(path, text)
                    self._written[name] = text

    def publish(self) -> None:
        """Shows the folder, and copies it to `<study>/`, where the latest run is looked for."""
        if self._staged:
            return
        with explained_write_errors(self._out):
            if not self._finished:
                self.path = self.path.rename(self.path.with_name(self.path.name[1:]))
                self._finished = True
            with tempfile.TemporaryDirectory(prefix=".", dir=self._out) as scratch:
                copy = Place(Path(scratch), self._study)
                shutil.copytree(self.path, copy.folder)
                self._notes += put_in_place(copy, self._out)
        if is_our_page(self._out / "index.html"):
            self._notes += write_index(self._out, {})

    def whereabouts(self) -> list[str]:
        """Sentences for the notebook. A report gets none, since it may be published."""
        if self._staged:
            return []
        if not self._finished:
            return [f"Until the last cell has run, this run's files are in {self.path}."]
        latest = f"{self._out / self._study} holds a copy of whichever run finished last."
        return [f"This run's files are in {self.path}.", latest, *self._notes]


def _checksum_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
