"""The machinery of `run`, on a small notebook that stands in the working folder."""

import os
import signal
import subprocess
import sys
import textwrap

import nbformat
import psutil
import pytest

from fakenews_lab.parameters.studies import STUDIES
from fakenews_lab.running.settings import notebook_defaults
from tests.support import COMMAND, ROOT, Results, lab, wait_until
from tests.test_output_folders import broken_links

EXPERIMENT = """
    from sklearn.ensemble import ExtraTreesClassifier
    from fakenews_lab.evaluation.metrics import score_table
    from fakenews_lab.evaluation.splits import random_split
    from fakenews_lab.reporting.report import Report

    report = Report(p)
    corpus = report.load("generated-covid-matrix", 1500)
    data = random_split(corpus.fake, 0.2, p.seed).of(corpus.features, corpus.fake)
    outcomes = report.runner.fit({n: ExtraTreesClassifier(n) for n in range(30, 60)}, data)
    report.table(score_table(outcomes), "Table A", "Scores.", on=corpus)
"""


def write_notebook(folder, study, *sources):
    """The study's own parameters, then the given cells."""
    defaults = notebook_defaults(ROOT / "notebooks" / f"{study}.ipynb")
    code = nbformat.v4.new_code_cell
    name = f"{study.capitalize()}Parameters"
    cells = [
        code(
            "\n".join(f"{k} = {v!r}" for k, v in defaults.items()),
            metadata={"tags": ["parameters"]},
        ),
        code(f"from fakenews_lab.parameters.{study} import {name}\np = {name}.read(globals())"),
        nbformat.v4.new_markdown_cell("## The experiment"),
        *(code(textwrap.dedent(source)) for source in sources),
    ]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {
        "name": "absent",
        "display_name": "Elsewhere",
        "language": "python",
    }
    (folder / "notebooks").mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / "notebooks" / f"{study}.ipynb")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["arabik"], "The nearest is 'arabic'"),
        (["arabic", "-p", "sead", "1"], "no parameter 'sead'. The nearest is 'seed'"),
        (["arabic", "-p", "seed", "many"], "'seed' cannot be 'many'"),
        (["arabic", "-p", "seed", "-1"], "greater than or equal to 0"),
        (["arabic", "-p", "seed"], "a name and a value"),
        (["arabic", "--jobs", "0"], "'jobs' cannot be 0"),
        (["arabic", "--data", "absent.csv"], "absent.csv does not exist"),
        (["arabic", "--label", "verdict"], "needs 'data'"),
        (["arabic", "-f", "absent.yaml"], "Cannot read absent.yaml"),
        (["arabic", "--profile", "slow"], "The profiles are paper, published, quick"),
        (["arabic", "--profile", "paper"], "Get it from https://doi.org/10.17632/67mhx6hhzd.1"),
    ],
)
def test_a_mistake_stops_the_run_before_anything_starts(tmp_path, arguments, message):
    done = lab("run", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_folder_that_is_not_a_report_is_never_replaced(tmp_path):
    (tmp_path / "arabic").mkdir()
    (tmp_path / "arabic" / "thesis.tex").write_text("mine")
    assert "not from an earlier run" in lab("run", "arabic", "--out", ".", cwd=tmp_path).stderr
    assert list(contents(tmp_path).values()) == [b"mine"]


def test_plain_papermill_refuses_a_parameter_in_the_same_words(tmp_path):
    notebook, quick = ROOT / "notebooks/arabic.ipynb", ROOT / "params/quick/arabic.yaml"
    command = [
        sys.executable,
        "-m",
        "papermill",
        notebook,
        "out.ipynb",
        "-f",
        quick,
        "-p",
        "sead",
        "1",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert "no parameter 'sead'. The nearest is 'seed'" in done.stderr


def test_a_failure_keeps_the_previous_report_and_lets_the_others_finish(tmp_path):
    write_notebook(tmp_path, "arabic", EXPERIMENT, "report.finish()")
    assert lab("run", "arabic", "--jobs", "1", cwd=tmp_path).returncode == 0
    out = tmp_path / "reports" / "quick"
    before = contents(out / "arabic"), (out / "arabic.html").read_bytes()

    write_notebook(tmp_path, "arabic", EXPERIMENT.replace("Scores.", "Changed."), "1 / 0")
    write_notebook(tmp_path, "ensemble", "import psutil; psutil.Process().kill()")
    write_notebook(tmp_path, "insga2", EXPERIMENT, "report.finish()")
    refusal = "from fakenews_lab.errors import InvalidValue; raise InvalidValue('No.')"
    write_notebook(tmp_path, "compare", refusal)
    done = lab("run", "arabic", "ensemble", "insga2", "compare", "--jobs", "1", cwd=tmp_path)
    assert done.returncode == 1
    first, second, third = done.stderr.splitlines()
    assert third.startswith("compare failed: No. (code cell")
    assert 'ZeroDivisionError: division by zero (code cell 5, "The experiment")' in first
    assert second.startswith("ensemble failed: The kernel died.")
    assert (contents(out / "arabic"), (out / "arabic.html").read_bytes()) == before
    assert sorted(p.name for p in out.iterdir() if p.suffix != ".lock") == [
        "arabic",
        "arabic.html",
        "index.html",
        "insga2",
        "insga2.html",
    ]
    assert (out / "index.html").read_text("utf-8").count("The latest run failed") == 3
    assert "Generated data gets no verdict" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
def test_an_interrupted_or_killed_run_leaves_no_process_and_resumes(tmp_path):
    write_notebook(
        tmp_path, "arabic", EXPERIMENT, "print('fitted', report.runner.computed)", "report.finish()"
    )
    cache = tmp_path / "cache"

    def finished_fits():
        return len(list(cache.glob("fits/*/[0-9a-f]*")))

    for stop in (signal.SIGINT, signal.SIGKILL):
        at_start = finished_fits()
        run = psutil.Popen(
            [*COMMAND, "run", "arabic", "--jobs", "2"],
            cwd=tmp_path,
            env=os.environ | {"FAKENEWS_LAB_CACHE": str(cache)},
            stdout=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        wait_until(lambda at_start=at_start: finished_fits() > at_start)
        family = run.children(recursive=True)
        assert len(family) >= 3
        run.send_signal(stop)
        assert run.wait(60) != 0
        wait_until(lambda family=family: not any(map(is_alive, family)), 30)
        assert not (tmp_path / "reports/quick/arabic.html").exists()

    kept = finished_fits()
    lab("run", "arabic", "--jobs", "2", cwd=tmp_path, FAKENEWS_LAB_CACHE=cache)
    lab(
        "run",
        "arabic",
        "--jobs",
        "1",
        "--out",
        "fresh",
        cwd=tmp_path,
        FAKENEWS_LAB_CACHE=tmp_path / "empty",
    )
    resumed, fresh = Results(tmp_path / "reports/quick/arabic"), Results(tmp_path / "fresh/arabic")
    assert f"fitted {30 - kept}\n" in resumed.html
    assert "fitted 30\n" in fresh.html
    assert resumed.table("table-a").equals(fresh.table("table-a"))


def test_compare_on_a_second_corpus_with_notes_and_an_unwritable_cache(tmp_path):
    write_notebook(
        tmp_path,
        "compare",
        """
        from fakenews_lab.reporting.report import Report

        report = Report(p)
        corpus = report.load_own()
        report.finding(f"{report.runner.call(len, corpus)} rows.", on=corpus)
        report.finish()
        _ = (report.folder / "model.skops").write_text(str(len(corpus)))
        """,
    )
    out = tmp_path / "out"

    def run(file, rows):
        lines = [f"story number {n} of many,{('fake', 'real')[n % 2]}" for n in range(rows)]
        file.write_text("\n".join(["text,label", *lines]))
        cache = file / "cache"  # nobody, not even root, can make a folder inside a file
        done = lab(
            "run", "compare", "--data", file, "--out", out, cwd=tmp_path, FAKENEWS_LAB_CACHE=cache
        )
        assert done.returncode == 0, done.stderr
        assert done.stderr.startswith(f"The cache {cache / 'fits'} cannot be written to")
        return done.stdout

    run(tmp_path / "first.csv", 40)
    said = run(out / "compare/second.csv", 60)
    (kept,) = (out / "earlier").iterdir()
    assert f"is kept in {kept}." in said
    assert (kept / "compare/model.skops").read_text() == "40"
    assert (out / "compare/model.skops").read_text() == "60"
    assert (out / "compare/second.csv").exists()
    assert "40 rows." in Results(kept / "compare").html
    assert str(tmp_path) not in Results(out / "compare").html
    assert broken_links(out) == []


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_init_copies_everything_overwrites_nothing_and_run_uses_the_copies(tmp_path):
    (tmp_path / "params/quick").mkdir(parents=True)
    (tmp_path / "params/quick/arabic.yaml").write_text("mine: 1")
    assert lab("init", ".", cwd=tmp_path).returncode == 0
    assert sorted(path.stem for path in tmp_path.glob("notebooks/*.ipynb")) == sorted(STUDIES)
    assert "no parameter 'mine'" in lab("run", "arabic", cwd=tmp_path).stderr


def test_data_list_and_fetch_without_data(tmp_path):
    assert "isot                absent" in lab("data", "list", cwd=tmp_path).stdout
    assert "downloads are off" in lab("data", "fetch", "isot", cwd=tmp_path).stderr
    assert "The nearest is 'isot'" in lab("data", "fetch", "isto", cwd=tmp_path).stderr
