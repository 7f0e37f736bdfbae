"""run.py: what it installs, and when."""

import ast
import os
import sys
from pathlib import Path

import pytest

import run
from nnlib.course.servers import open_browser


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A .venv whose programs are pretended. `calls` lists them; those in `failing` fail."""

    class Machine:
        calls, failing, version = [], set(), None
        settings = ":env:.index-url='http://near/'\nglobal.index-url='http://far/'\n"

    def call(command, env=None, **_):
        Machine.calls.append(command := list(map(str, command)))
        Machine.environment = env
        Machine.version = "(3, 15)" if command[2] == "venv" else Machine.version
        return command[2] in Machine.failing

    def ask_venv(*arguments):
        return Machine.settings if "config" in arguments else Machine.version

    (tmp_path / "pyvenv.cfg").touch()
    for name, value in {
        "VENV": tmp_path,
        "STAMP": tmp_path / "stamp",
        "ask_venv": ask_venv,
    }.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(run.subprocess, "call", call)
    return Machine


def installed(machine, level):
    machine.calls.clear()
    run.install(level)
    return " ".join(word for call in machine.calls for word in call)


def test_each_kind_of_user_gets_what_they_need_once(machine):
    first = installed(machine, 0)
    assert "jupyterlab" in first and "--only-binary" in first
    assert not [name for name in ("pytest>", "playwright", "voila", "myst-nb") if name in first]
    assert machine.environment["UV_DEFAULT_INDEX"] == "http://near/"
    assert installed(machine, 0) == ""
    teaching = installed(machine, 1)
    assert "voila" in teaching and "pytest>" not in teaching and "--clear" not in teaching
    assert "pytest>" in installed(machine, 2)
    assert [installed(machine, level) for level in range(3)] == ["", "", ""]


def test_pip_stands_in_for_uv_and_a_failure_is_retried(machine):
    machine.failing = {"uv", "pip"}
    with pytest.raises(SystemExit, match="installation failed"):
        run.install(0)
    machine.failing = {"uv"}
    assert "-m pip install --no-compile --no-deps -e ." in installed(machine, 0)
    assert installed(machine, 0) == ""


@pytest.mark.parametrize(
    "name", ["no-index", "find-links", "extra-index-url", "constraint", "trusted-host"]
)
@pytest.mark.parametrize("section", ["global", "install", ":env:"])
def test_pip_installs_when_it_has_a_setting_that_uv_would_miss(machine, section, name):
    machine.settings = f"{section}.{name}='1'\n"
    words = installed(machine, 0).split()
    assert "uv" not in words and any(word.startswith("jupyterlab") for word in words)


def test_uv_gets_the_setting_that_pip_would_use(machine, monkeypatch):
    monkeypatch.setenv("UV_INDEX", "http://uvs-own/")
    sections = ["download", "global", "install", "wheel"]
    machine.settings = "".join(f"{each}.index-url='http://{each}/'\n" for each in sections)
    assert "--no-config" in installed(machine, 0)
    assert machine.environment["UV_DEFAULT_INDEX"] == "http://install/"
    assert "UV_INDEX" not in machine.environment


@pytest.mark.parametrize("version", [None, "(3, 16)"])
def test_a_removed_or_upgraded_python_gets_a_new_venv(machine, version):
    run.install(1)
    machine.version = version
    again = installed(machine, 0)
    assert "venv --clear" in again and "voila" in again


def test_an_old_python_can_read_the_script_and_its_venv_is_not_reused(monkeypatch):
    ast.parse(Path(run.__file__).read_text(encoding="utf-8"), feature_version=(3, 8))
    monkeypatch.setattr(run, "PYTHON", sys.executable)
    assert run.home()
    monkeypatch.setattr(run, "OLDEST_PYTHON", (4, 0))
    assert not run.home()


@pytest.mark.skipif(os.name == "nt", reason="snaps are for Linux")
def test_a_snap_browser_gets_a_private_page_that_it_may_read(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(open_browser, "SNAPS", tmp_path)
    open_browser.open_privately(
        open_browser.redirect_page("http://127.0.0.1/?token=secret"), "true %s"
    )
    (folder,) = tmp_path.iterdir()
    assert not folder.name.startswith(".") and folder.stat().st_mode & 0o077 == 0
    assert "secret" in (folder / "open.html").read_text(encoding="utf-8")
