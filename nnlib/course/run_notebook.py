"""Running a lesson from top to bottom in a kernel of this Python."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

QUIET_DEBUGGER = {"PYDEVD_DISABLE_FILE_VALIDATION": "1"}  # or an older ipykernel warns as it starts


class ThisPython(KernelSpecManager):
    """With no folders to search, the one kernel is this interpreter, which has the course."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_dirs=[], **options)


def run(
    notebook: NotebookNode,
    environment: Mapping[str, str] | None = None,
    folder: Path | None = None,
    shutdown: str = "graceful",
) -> None:
    """Fill in the outputs. With no `folder` it runs in an empty one, and so can need no file."""
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPython())
    client = NotebookClient(
        notebook, manager, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.shutdown_kernel = shutdown
    client.extra_arguments = ["--log-level=ERROR"]
    client.log.setLevel("CRITICAL")  # what goes wrong is raised, and then said in one line
    with tempfile.TemporaryDirectory() as empty:
        variables = {**QUIET_DEBUGGER, **os.environ, **(environment or {})}
        client.execute(cwd=str(folder or empty), env=variables, cleanup_kc=True)
