"""`nnlib lab` under a user's own Jupyter settings, and as root."""

import os
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from tests.support import servers


def test_settings_that_turn_the_token_off_are_overruled(tmp_path):
    (tmp_path / ".jupyter").mkdir()
    settings = "c.IdentityProvider.token = ''\nc.ServerApp.ip = 'localhost'"
    (tmp_path / ".jupyter" / "jupyter_lab_config.py").write_text(settings, encoding="utf-8")
    with servers.serving_lab(tmp_path) as lab:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{lab.base}/api/contents")
        assert urllib.request.urlopen(f"{lab.base}/api/contents?token={lab.token}").status == 200


def test_root_is_given_the_exact_command_in_one_line(tmp_path):
    as_root = "import os, runpy; os.geteuid = lambda: 0; runpy.run_module('nnlib', {}, '__main__')"
    command = [sys.executable, "-c", as_root, "lab", "--dir", "my work", "--no-browser"]
    environment = {
        **os.environ,
        "JUPYTER_CONFIG_DIR": str(tmp_path),
        "NNLIB_COMMAND": "python run.py",
    }
    done = subprocess.run(
        command,
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=servers.PATIENCE,
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.endswith("python run.py lab --dir 'my work' --no-browser --allow-root")
