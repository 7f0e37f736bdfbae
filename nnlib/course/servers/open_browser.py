"""Opening an address that holds a token.

It goes through a file, since other users of the machine can read a browser's command line.
"""

import atexit
import html
import shutil
import tempfile
import threading
import webbrowser
from functools import partial
from pathlib import Path

SNAPS = Path("/snap/bin")
KEPT_SECONDS = 120


def redirect_page(address: str) -> str:
    link = html.escape(address)
    return f'<meta http-equiv="refresh" content="0;url={link}"><a href="{link}">Open</a>'


def open_privately(page: str, browser: str | None = None) -> None:
    # A snap's browser has a /tmp of its own, and may not read hidden folders in the home folder.
    folder = tempfile.mkdtemp(prefix="nnlib-opening-", dir=Path.home() if SNAPS.is_dir() else None)
    file, remove = Path(folder, "open.html"), partial(shutil.rmtree, folder, ignore_errors=True)
    file.write_text(page, encoding="utf-8")
    atexit.register(remove)

    def show() -> None:
        try:
            webbrowser.get(browser).open(file.as_uri())
        except webbrowser.Error:
            print("No browser was found. Open the address above yourself.", flush=True)

    for thread in (threading.Thread(target=show), threading.Timer(KEPT_SECONDS, remove)):
        thread.daemon = True
        thread.start()
