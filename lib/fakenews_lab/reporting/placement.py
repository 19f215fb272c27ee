"""Putting a finished run in place, as `<study>/` and `<study>.html`, without losing anything.

Each run lists its files with their checksums. A later run deletes only those, and only unchanged.
"""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from fakenews_lab.files import explained_write_errors, write_text

MANIFEST = ".written.json"
EARLIER = "earlier"
"""The folder for runs on other corpora. Each is laid out like the output folder itself."""
_OUR_PAGE = b'<meta name="generator" content="fakenews-lab">'
_READING = re.compile(r"labels from .*|text from [^;]*")
"""The columns and labels in a corpus's description: the same however the options were worded."""
_UNKNOWN = ""


def is_our_page(path: Path) -> bool:
    return path.is_file() and _OUR_PAGE in path.read_bytes()


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def set_aside(path: Path) -> str:
    """Gives the user's file a free name beside its own. Returns a sentence that says so."""
    names = (f"{path.stem}.yours{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    kept = path.rename(next(free for free in map(path.with_name, names) if not free.exists()))
    return f"Your {path.name} is kept as {kept}."


@contextmanager
def locked(out: Path, name: str) -> Iterator[None]:
    with explained_write_errors(out):
        out.mkdir(parents=True, exist_ok=True)
        with FileLock(out / f".{name}.lock"):
            yield


def _read_json(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        if isinstance(content := json.loads(path.read_bytes()), dict):
            return content
    return {}


@dataclass(frozen=True)
class Place:
    """Where one run of a study lies. Files are named by their path from `root`."""

    root: Path
    study: str

    @property
    def folder(self) -> Path:
        return self.root / self.study

    @property
    def page(self) -> Path:
        return self.root / f"{self.study}.html"

    @property
    def summary(self) -> Path:
        return self.folder / "summary.json"

    @property
    def holds_a_run(self) -> bool:
        listed = (self.folder / MANIFEST).is_file()
        return listed or (self.summary.is_file() and (self.folder / "claims.csv").is_file())

    def written(self) -> dict[str, str]:
        """The run's files that are still there, with their checksums as it wrote them."""
        listed = _read_json(self.folder / MANIFEST) or self._unlisted()
        return {
            name: stored
            for name, stored in listed.items()
            if (path := self.root / name).is_file()
            and ".." not in path.relative_to(self.root).parts
            and (path == self.page or self.folder in path.parents)
        }

    def _unlisted(self) -> dict[str, str]:
        """Release 0.1.0 listed nothing, so its files are known by name and may have been edited."""
        if not self.holds_a_run:
            return {}
        names = ["summary.json", "claims.csv", "notebook.ipynb", "model.skops"]
        if has_page := is_our_page(self.page):
            shown = re.findall(r'class="result" id="([\w-]+)"', self.page.read_text("latin-1"))
        else:
            found = [*self.folder.glob("tables/*.tex"), *self.folder.glob("figures/figure-*.svg")]
            shown = [path.stem for path in found]
        for name in shown:
            names += [f"tables/{name}.csv", f"tables/{name}.tex", f"figures/{name}.svg"]
        paths = [f"{self.study}/{name}" for name in names] + [self.page.name] * has_page
        return dict.fromkeys(paths, _UNKNOWN)

    def corpus(self) -> str:
        """A folder name that tells which data the run used, and how it read it."""
        summary = _read_json(self.summary)
        try:
            provenance, datasets = summary["provenance"], summary["datasets"]
            title = datasets[0]["name"] if datasets else ""
            used: list[Any] = sorted(
                each["title"]
                if each["status"] == "generated"
                else provenance["checksums"][each["name"]]
                or f"{each['name']} {each['description']}"
                for each in datasets
            )
            used += [_READING.findall(each["description"]) for each in datasets]
            used += [provenance["parameters"].get(name) for name in ("group", "encoding")]
            used.append(provenance["parameters"].get("header", True))
        except (LookupError, TypeError, AttributeError):
            title, used = "", [checksum(self.summary)]
        words = re.findall(r"\w+", title.lower()[:40])
        return "-".join([self.study, *words, hashlib.sha256(repr(used).encode()).hexdigest()[:8]])


def put_in_place(new: Place, out: Path) -> list[str]:
    """Moves all of `new` to `out`. Returns a sentence for each thing that was kept elsewhere."""
    paths = [path for path in (*sorted(new.folder.rglob("*")), new.page) if path.is_file()]
    files = {path.relative_to(new.root).as_posix(): checksum(path) for path in paths}
    here, notes = Place(out, new.study), []
    with locked(out, "placing"):
        if here.holds_a_run and here.summary.is_file() and _worth_keeping(here, new):
            notes += _keep(here, new.root)
        return notes + _replace(here, new, files)


def _worth_keeping(old: Place, new: Place) -> bool:
    files = old.written()
    loses_page = old.page.name in files and not new.page.exists()
    return old.corpus() != new.corpus() or loses_page or _UNKNOWN in files.values()


def _keep(old: Place, scratch: Path) -> list[str]:
    """Copies before it deletes, so that the run is whole somewhere at every moment."""
    files, kept = old.written(), Place(old.root / EARLIER / old.corpus(), old.study)
    for number in count(2):
        if _UNKNOWN not in kept.written().values():
            break
        kept = Place(old.root / EARLIER / f"{old.corpus()}-{number}", old.study)
    copy = Place(Path(tempfile.mkdtemp(dir=scratch)), old.study)
    for name in files:
        (copy.root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(old.root / name, copy.root / name)
    if copy.page.exists():
        unedited = checksum(copy.page) == files[copy.page.name]
        link = b'<a href="index.html"', b'<a href="../../index.html"'
        copy.page.write_bytes(copy.page.read_bytes().replace(*link))
        if unedited:
            files[copy.page.name] = checksum(copy.page)
    notes = _replace(kept, copy, files)
    old.summary.unlink()
    for name in files:
        (old.root / name).unlink(missing_ok=True)
    return [f"The earlier run of {old.study} is kept in {kept.root}.", *notes]


def _replace(old: Place, new: Place, files: dict[str, str]) -> list[str]:
    """The summary goes first and comes last, so a folder that has one is whole."""
    notes, summary = [], f"{old.study}/summary.json"
    for name, stored in sorted(old.written().items(), key=lambda item: item[0] != summary):
        path = old.root / name
        if checksum(path) == stored:
            path.unlink()
        else:
            notes.append(set_aside(path))
    for name in files:
        for part in (*reversed(Path(name).parents[:-1]), Path(name)):
            path = old.root / part
            if path.is_file() or (part == Path(name) and path.exists()):
                notes.append(set_aside(path))
    write_text(old.folder / MANIFEST, json.dumps(files, indent=1))
    for name in sorted(files, key=lambda name: name == summary):
        (old.root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(new.root / name, old.root / name)
    return notes
