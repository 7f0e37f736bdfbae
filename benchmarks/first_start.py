"""From a fresh clone to a running JupyterLab, with empty caches."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nnlib.course.lessons import CHECKOUT
from tests.support import servers


def start(scratch):
    clone = scratch / "course"
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, clone], check=True)
    options = ["--no-browser", "--allow-root", f"--port={servers.free_port()}"]
    environment = {**os.environ, "PIP_NO_CACHE_DIR": "1", "JUPYTER_RUNTIME_DIR": str(scratch)}
    started = time.perf_counter()
    server = subprocess.Popen(
        [Path(sys.base_prefix, "bin", "python3"), "run.py", *options],
        cwd=clone,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    try:
        next(line for line in server.stdout if b"is running at" in line)
        seconds = time.perf_counter() - started
    finally:
        servers.stop(server)
    files = [path for path in (clone / ".venv").rglob("*") if not path.is_symlink()]
    return seconds, sum(path.stat().st_size for path in files) / 1e6


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        return dict(zip(["seconds", "MB"], start(Path(scratch)), strict=True))
