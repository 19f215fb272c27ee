"""Telling the newest report of an IPython session which cell is running."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

from IPython import get_ipython


@dataclass(frozen=True)
class Cell:
    id: str | None
    """JupyterLab sends one, which outlasts edits. papermill and consoles send none."""
    source: str
    deleted: tuple[str, ...] = ()
    """The ids of the cells that were deleted since the last one ran."""


class Follower(Protocol):
    def _cell_starts(self, cell: Cell) -> None: ...

    def _cell_ended(self) -> None: ...


class Session:
    def __init__(self, shell: Any) -> None:
        self.follower: Follower | None = None
        self._shell = shell
        self._request = self._latest_request()
        self.cell = self._cell(None, "")
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def holds(self, value: object) -> bool:
        """Whether a variable of the notebook has this value. None has after `%reset`."""
        return any(each is value for each in self._shell.user_ns.values())

    def _latest_request(self) -> dict[str, Any]:
        return getattr(self._shell, "parent_header", None) or {}

    def _cell(self, id: str | None, source: str) -> Cell:
        metadata, content = (self._request.get(part, {}) for part in ("metadata", "content"))
        deleted = tuple(metadata.get("deletedCells", ()))
        return Cell(metadata.get("cellId", id), content.get("code", source), deleted)

    def _before(self, info: Any) -> None:
        request = self._latest_request()
        if request and request["header"] == self._request.get("header"):
            return  # a magic such as %%capture runs its body as a cell within the cell
        self._request = request
        self.cell = self._cell(info.cell_id, info.raw_cell)
        if self.follower:
            self.follower._cell_starts(self.cell)

    def _after(self, result: Any) -> None:
        if self.follower:
            self.follower._cell_ended()


_session_of = cache(Session)


def current_session() -> Session | None:
    shell = get_ipython()
    return _session_of(shell) if shell else None
