"""Printing and measuring pages, in a Chromium-based browser that is already installed."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nnlib.course.lessons import CourseError

PROGRAMS = [
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]
QUIET = [  # no background network requests
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
SECONDS, ATTEMPTS = 180, 4


def find_chromium() -> str | None:
    """NNLIB_BROWSER names one; otherwise the usual places are tried."""
    chosen = os.environ.get("NNLIB_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else PROGRAMS)), None)


def to_pdf(name: str, page: str, folder: Path, fewest_pages: int = 1) -> bytes:
    if not find_chromium():
        raise CourseError(
            "A PDF needs Chrome, Chromium or Edge. Install one, or set NNLIB_BROWSER."
        )
    with _temporary_page(page, folder) as draft:
        pdf = draft.with_suffix(".pdf")
        for _ in range(ATTEMPTS):  # the browser may print before the pages are laid out
            _open(draft, "print-pdf", "--no-pdf-header-footer", f"--print-to-pdf={pdf}")
            if not pdf.exists():
                raise CourseError(
                    f"{find_chromium()} did not print {name}. Set NNLIB_BROWSER to another."
                )
            if len(re.findall(rb"/Type\s*/Page\b", pdf.read_bytes())) >= fewest_pages:
                print(f"Printed {name}.", flush=True)
                return pdf.read_bytes()
    raise CourseError(f"{find_chromium()} printed only part of {name}. Try again.")


def overflowing_slides(deck: str, folder: Path) -> list[str] | None:
    """Their numbers, or None if there is no browser that will measure them."""
    if not find_chromium():
        return None
    with _temporary_page(deck, folder) as draft:
        found = re.search(r"overflowing: ([\d ]*);", _open(draft, "measure", "--dump-dom"))
    return found[1].split() if found else None


@contextmanager
def _temporary_page(page: str, folder: Path) -> Iterator[Path]:
    """In the user's folder, because a sandboxed browser may not see the system's temporary one."""
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "page.html").resolve()
        draft.write_text(page, encoding="utf-8")
        yield draft


def _open(page: Path, query: str, *options: str) -> str:
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # where Chromium's sandbox cannot start
    command = [
        *(str(find_chromium()), "--headless", "--disable-gpu", *QUIET, *["--no-sandbox"] * as_root),
        f"--user-data-dir={page.parent / 'profile'}",
        "--virtual-time-budget=60000",  # wait for the maths and the page layout
        *(*options, f"{page.as_uri()}?{query}"),
    ]
    try:
        done = subprocess.run(command, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        page.with_suffix(".pdf").unlink(missing_ok=True)
        return ""
    return done.stdout.decode("utf-8", "replace")
