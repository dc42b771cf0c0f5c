"""start.py, with stand-ins for venv and pip that only note how they were called."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")

VENV = r"""
import pathlib, sys

programs = pathlib.Path(sys.argv[1], "bin")
programs.mkdir(parents=True, exist_ok=True)
for name, status in [("python", "$PIP_STATUS"), ("regression-lessons", 0), ("pytest", 5)]:
    (programs / name).write_text(f'#!/bin/sh\necho "{name} $*"\nexit {status}\n')
    (programs / name).chmod(0o755)
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my course"
    folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "start.py", folder)
    (folder / "pyproject.toml").write_text("# one")
    (folder / "venv.py").write_text(VENV)
    return folder


def start(project, *words, pip_status=0):
    return subprocess.run(
        [sys.executable, "start.py", *words],
        cwd=project,
        env=os.environ | {"PIP_STATUS": str(pip_status)},
        capture_output=True,
        text=True,
    )


def installs(project):
    return "install" in start(project).stdout


def test_it_installs_once_and_again_only_after_a_change(project):
    assert [installs(project), installs(project)] == [True, False]
    (project / "pyproject.toml").write_text("# two")
    assert [installs(project), installs(project)] == [True, False]
    assert installs(project.rename(project.with_name("moved")))


def test_an_unfinished_install_is_tried_again(project):
    failed = start(project, pip_status=1)
    assert failed.returncode == 1
    assert "did not finish" in failed.stderr
    assert "regression-lessons" not in failed.stdout
    assert installs(project)


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ([], "regression-lessons start"),
        (["--", "--no-browser"], "regression-lessons start -- --no-browser"),
        (["slides", "3"], "regression-lessons slides 3"),
    ],
)
def test_it_passes_the_command_on(project, words, call):
    assert start(project, *words).stdout.splitlines()[-1] == call


def test_tests_get_their_own_environment_and_their_status_is_kept(project):
    result = start(project, "test", "-k", "fit")
    assert result.stdout.endswith(".[test]\npytest -k fit\n")
    assert result.returncode == 5
    assert [path.name for path in project.glob(".venv*")] == [".venv-test"]


def test_an_old_python_gets_one_line(project):
    pretend = "import sys; sys.version_info = (3, 10); exec(open('start.py').read())"
    result = subprocess.run([sys.executable, "-c", pretend], cwd=project, capture_output=True)
    (line,) = result.stderr.splitlines()
    assert b"needs Python 3.11 or later" in line
    assert result.returncode == 1
