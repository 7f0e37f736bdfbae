"""Asking this user's own Jupyter servers whether a notebook is open."""

import json
import urllib.request
from pathlib import Path

from jupyter_server.serverapp import list_running_servers


def open_in_jupyter(path: Path) -> bool:
    """A server that holds the file and does not answer is taken to have it open."""
    path = path.resolve()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))  # no proxy sees the token
    for server in list_running_servers():
        root = Path(server["root_dir"]).resolve()
        if not path.is_relative_to(root):
            continue
        request = urllib.request.Request(
            f"{server['url']}api/sessions", headers={"Authorization": f"token {server['token']}"}
        )
        try:
            with direct.open(request, timeout=3) as reply:
                if any((root / session["path"]).resolve() == path for session in json.load(reply)):
                    return True
        except (OSError, ValueError) as error:
            # A refused connection means that the server has exited.
            if not isinstance(getattr(error, "reason", None), ConnectionRefusedError):
                return True
    return False
