"""Executing one notebook with papermill, in a kernel of this very environment."""

import logging
import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from papermill.clientwrap import PapermillNotebookClient
from papermill.engines import NotebookExecutionManager
from papermill.iorw import load_notebook_node
from papermill.parameterize import parameterize_notebook

from fakenews_lab.errors import LabError
from fakenews_lab.locations import STAGING_VARIABLE
from fakenews_lab.reporting.markup import PROGRESS_TYPE
from fakenews_lab.running.settings import Plan

OnProgress = Callable[[float, str], None]
"""Takes the share of the notebook that is done, and the name of the current step."""


def _section(notebook: NotebookNode, index: int) -> str:
    prose = "\n".join(c.source for c in notebook.cells[:index] if c.cell_type == "markdown")
    return ["Set-up", *re.findall(r"^##+ (.+)", prose, re.MULTILINE)][-1]


class _Client(PapermillNotebookClient):
    """Passes progress on to the terminal, in place of storing it in the notebook."""

    on_progress: OnProgress
    current = 0

    def _tell(self, within_cell: float, detail: str = "") -> None:
        code = [n for n, cell in enumerate(self.nb.cells) if cell.cell_type == "code"]
        done = sum(n < self.current for n in code) + within_cell
        self.on_progress(done / len(code), _section(self.nb, self.current) + detail)

    def execute_cell(self, cell: NotebookNode, index: int) -> NotebookNode:
        self.current = index
        if cell.cell_type == "code":
            self._tell(0)
        return super().execute_cell(cell, index)

    def process_message(self, message: dict[str, Any], *rest: Any) -> Any:
        if fits := message["content"].get("data", {}).get(PROGRESS_TYPE):
            return self._tell(fits["done"] / fits["total"], ": {done}/{total} fits".format(**fits))
        return super().process_message(message, *rest)


def _with_parameters(plan: Plan, values: dict[str, Any]) -> NotebookNode:
    given = {name: value for name, value in values.items() if name in plan.overridden}
    return parameterize_notebook(load_notebook_node(str(plan.notebook)), given, language="python")


def _tidy(notebook: NotebookNode, plan: Plan) -> NotebookNode:
    """Without local paths and clock times, since reports get published."""
    shareable = _with_parameters(plan, plan.parameters.without_local_paths())
    for number, (cell, twin) in enumerate(zip(notebook.cells, shareable.cells, strict=True)):
        cell.source, cell.id = twin.source, f"cell-{number}"
        cell.metadata.pop("papermill", None)
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    notebook.metadata.pop("papermill", None)
    nbformat.validate(notebook)
    return notebook


def execute(plan: Plan, out: Path, on_progress: OnProgress) -> NotebookNode:
    """The executed notebook. Its files are in `out/<study>`. A failure names the cell and cause."""
    notebook = _with_parameters(plan, plan.parameters.model_dump(mode="json"))
    # With no folders to search, "python3" can only be ipykernel in this interpreter.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = _Client(
        NotebookExecutionManager(notebook, progress_bar=False, autosave_cell_every=0),
        km=manager,
        kernel_name="python3",
        timeout=None,
        startup_timeout=120,
        iopub_timeout=60,
        shutdown_kernel="immediate",
        log=logging.Logger("papermill", logging.CRITICAL),
    )
    client.on_progress = on_progress
    # The corpora were fetched before the first kernel started, so none tries the network again.
    environment = os.environ | {
        STAGING_VARIABLE: str(out.absolute()),
        "FAKENEWS_LAB_OUT": str(out.absolute()),
        "FAKENEWS_LAB_OFFLINE": "1",
    }

    def failure(cause: str) -> LabError:
        number = sum(cell.cell_type == "code" for cell in client.nb.cells[: client.current + 1])
        return LabError(f'{cause} (code cell {number}, "{_section(client.nb, client.current)}")')

    client.nb_man.notebook_start()
    try:
        client.execute(
            env=environment, cleanup_kc=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    except DeadKernelError:
        raise failure(
            "The kernel died. It was killed, or it ran out of memory. Finished fits are kept, "
            "so the same command goes on from them."
        ) from None
    for output in client.nb.cells[client.current].get("outputs", ()):
        if output.output_type == "error":
            named = f"{output.ename}: {output.evalue}"
            ours = output.traceback == [named]  # only a LabError shows as its message alone
            raise failure(output.evalue if ours else named[:500])
    return _tidy(client.nb, plan)
