"""Which of a notebook's variables are meant as parameters.

Once a notebook has run, its own variables stand beside them. IPython's history of cells tells the
two apart, so that the parameter cells can run again and a misspelt name is still caught.
"""

import ast
import types
from collections.abc import Collection, Mapping
from typing import Any

_IPYTHON_NAMES = {"In", "Out", "exit", "quit", "get_ipython", "open"}
_PAPERMILLS_CELL = "# Parameters\n"


def _assigned(cell: str) -> set[str]:
    try:
        statements = ast.parse(cell).body
    except (SyntaxError, ValueError):
        return set()
    targets = [t for line in statements if isinstance(line, ast.Assign) for t in line.targets]
    return {target.id for target in targets if isinstance(target, ast.Name)}


def _since_parameters_cell(values: Mapping[str, Any], known: Collection[str]) -> list[str]:
    """The parameters cell as last run, and every cell that ran after it."""
    cells = values.get("In")
    cells = cells if isinstance(cells, list) else []
    for at in reversed(range(len(cells))):
        sets_most = len(_assigned(cells[at]) & set(known)) > len(known) / 2
        if sets_most and not cells[at].startswith(_PAPERMILLS_CELL):
            return cells[at:]
    return []


def injected(values: Mapping[str, Any], known: Collection[str]) -> set[str]:
    """The names that papermill was given."""
    cells = _since_parameters_cell(values, known)
    return {name for c in cells if c.startswith(_PAPERMILLS_CELL) for name in _assigned(c)}


def meant_as_parameters(
    values: Mapping[str, Any], known: Collection[str], has_run: bool
) -> dict[str, Any]:
    """The known names, and those that can only be mistakes for them."""
    cells = _since_parameters_cell(values, known)
    suspects = {name for cell in cells[: 1 if has_run else None] for name in _assigned(cell)}
    if not cells and not has_run:
        suspects = set(values)
    meant = {*known, *suspects, *injected(values, known)} - _IPYTHON_NAMES
    return {
        name: value
        for name, value in values.items()
        if name in meant
        and not str(name).startswith("_")
        and not (callable(value) or isinstance(value, types.ModuleType))
    }
