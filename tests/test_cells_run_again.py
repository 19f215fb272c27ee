"""A report in a real kernel, whose cells are sent as JupyterLab sends them."""

import json
import os
import re
from pathlib import Path

import pandas as pd
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

CELLS = {
    "reset": "%reset -f",
    "set-up": """
import pandas as pd
from dataclasses import replace
from matplotlib.figure import Figure
from fakenews_lab.reporting.report import Report
from fakenews_lab.running.settings import plan

report = Report(plan("compare", "quick", {}).parameters)""",
    "load": "corpus = report.load('generated-english', 100)",
    "model": "score = 0.5",
    "results": """
report.finding(f"It scores {score}.", on=corpus)
report.headline("f1", score, "F1", on=corpus)
report.table(pd.DataFrame({"F1": [score]}), "Table A", "", on=corpus)
report.figure(Figure(), "Figure A", "", alt="", on=corpus)""",
    "last words": "report.finding('Last.', on=None)",
    "finish": "report.finish()",
}
CLAIMS = """
paper: {title: T, authors: A, claim: C, needs: N}
conclusions: {good: {statement: It is good., rests_on: [scores]}}
claims: {scores: {source: Table 1, dataset: [covid], values: {F1: "0.5"}}}
"""


class Notebook:
    def __init__(self, client, out):
        self.client, self.out, self.shown = client, out, []
        self.sends_ids = True

    def run(self, cell, source=None, deleted=()):
        content = {"code": CELLS[cell] if source is None else source, "silent": False}
        metadata = {"cellId": cell, "deletedCells": list(deleted)} if self.sends_ids else {}
        request = self.client.session.msg("execute_request", content, metadata=metadata)
        self.client.shell_channel.send(request)
        while True:
            message = self.client.get_iopub_msg(timeout=120)
            content = message["content"]
            assert message["msg_type"] != "error", content
            assert "Error in callback" not in content.get("text", "")
            self.shown += content.get("data", {}).values()
            ours = message["parent_header"].get("msg_id") == request["msg_id"]
            if ours and content.get("execution_state") == "idle":
                return

    def run_from(self, first):
        for cell in list(CELLS)[list(CELLS).index(first) :]:
            self.run(cell)

    @property
    def summary(self):
        return json.loads((self.out / "summary.json").read_bytes())

    @property
    def findings(self):
        return [finding["text"] for finding in self.summary["findings"]]

    @property
    def exhibits(self):
        return sorted(path.name for path in self.out.glob("*/*"))

    @property
    def overview(self):
        return [html for html in self.shown if 'class="overview"' in html][-1]

    @property
    def own_folder(self):
        return Path(re.findall(r"files are in (.+?)\.<", "".join(self.shown))[-1])


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    (folder / "params/claims").mkdir(parents=True)
    (folder / "params/claims/compare.yaml").write_text(CLAIMS)
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel(cwd=folder, env=os.environ | {"FAKENEWS_LAB_OUT": "out"})
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(120)
        yield client, folder / "out/compare"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture
def notebook(kernel):
    notebook = Notebook(*kernel)
    notebook.run_from("reset")
    return notebook


@pytest.mark.parametrize("sends_ids", [True, False])
def test_a_new_model_leaves_nothing_of_the_old_one(kernel, sends_ids):
    notebook = Notebook(*kernel)
    notebook.sends_ids = sends_ids
    notebook.run_from("reset")
    notebook.run("model", "score = 0.75")
    notebook.run_from("results")
    assert notebook.findings == ["It scores 0.75.", "Last."]
    assert notebook.summary["headline"] == {"f1": 0.75}
    assert "It scores 0.5" not in notebook.overview


@pytest.mark.parametrize("cell", list(CELLS)[1:])
def test_any_one_cell_run_again_changes_nothing(notebook, cell):
    before = notebook.summary, notebook.exhibits
    notebook.run(cell)
    notebook.run("finish")
    assert (notebook.summary, notebook.exhibits) == before
    assert notebook.exhibits == ["figure-a.svg", "table-a.csv", "table-a.tex"]


@pytest.mark.parametrize("how", ["edited", "deleted", "its corpus replaced"])
def test_what_is_no_longer_stated_goes_at_once(notebook, how):
    if how == "edited":
        notebook.run("results", "pass")
    elif how == "deleted":
        notebook.run("model", deleted=["results"])
    else:
        notebook.run("load", "corpus = report.load('generated-ans', 100)")
    assert "It scores" not in notebook.overview
    assert "It scores" not in (notebook.own_folder / "summary.json").read_text("utf-8")
    notebook.run("finish")
    assert (notebook.findings, notebook.summary["headline"]) == (["Last."], {})
    assert (len(notebook.summary["datasets"]), notebook.exhibits) == (1, [])


def test_rulings_conclusions_and_their_tally_follow_the_cell(notebook):
    def state():
        (conclusion,) = notebook.summary["conclusions"]
        tally = pd.read_csv(notebook.out / "tables/verdicts.csv")
        (verdict,) = pd.read_csv(notebook.out / "claims.csv")["verdict"]
        return conclusion["holds_up"], verdict, tally["reproduced"][0]

    notebook.run(
        "claims",
        "real = report.use(replace(corpus, name='covid', status='complete'))\n"
        "report.check('scores', {'F1': score}, 'Table 1', '', on=real)\n"
        "report.conclusion('good', 'Seen.', holds_up='yes', on=real)",
    )
    notebook.run("tally", "report.verdicts()")
    notebook.run("finish")
    assert state() == ("yes", "reproduced", 1)
    notebook.run("claims", "pass")
    notebook.run("finish")
    assert state() == ("not tested", "not tested", 0)


def test_a_cell_inside_a_magic_counts_as_its_outer_cell(notebook):
    for text in ("First.", "Second."):
        notebook.run("last words", f"%%capture\nreport.finding('{text}', on=None)")
    notebook.run("finish")
    assert notebook.findings == ["It scores 0.5.", "Second."]


def test_an_edited_table_is_kept_and_run_all_leaves_the_last_run_alone(notebook):
    first = notebook.own_folder
    (first / "tables/table-a.csv").write_text("edited")
    notebook.run("model", "score = 0.75")
    notebook.run_from("results")
    assert (first / "tables/table-a.yours.csv").read_text() == "edited"
    assert "Your table-a.csv is kept as" in notebook.shown[-1]
    notebook.run_from("reset")
    assert notebook.own_folder != first
    assert json.loads((first / "summary.json").read_bytes())["headline"] == {"f1": 0.75}
