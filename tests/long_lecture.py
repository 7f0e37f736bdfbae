"""Plays and drags on lesson 10's live deck for a whole lecture, breaking its socket now and then.

python -m tests.long_lecture [MINUTES]

It fails if the deck stops answering, or if the server's or the kernel's memory keeps growing.
"""

import itertools
import sys
import tempfile
import time
from contextlib import closing

import numpy as np

from tests.support import lecture, pages, servers

MOST_GROWTH = 10  # MB, from the second quarter of the lecture to the last


def main(minutes):
    arguments, megabytes = ["present", "10", "--port", servers.free_port()], []
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.serving(arguments, folder) as server,
        servers.chromium() as browser,
        servers.offline_page(browser) as page,
    ):
        page.goto(f"{server.base}/?token={server.token}")
        pages.wait_until_live(page)
        start, faults = time.monotonic(), itertools.cycle([None, *lecture.FAULTS])
        with closing(lecture.Lecture(page, server)) as deck:
            while time.monotonic() < start + 60 * minutes:
                deck.play(30, fault := next(faults))
                deck.drag("morph", 30, fault)
                sizes = [
                    p.memory_info().rss / 1e6
                    for p in (servers.innermost(server, "nnlib"), deck.kernel)
                ]
                megabytes.append(sizes)
                row = "{:5.1f} min: server {:.0f} MB, kernel {:.0f} MB; {}"
                print(row.format((time.monotonic() - start) / 60, *sizes, fault), flush=True)
        assert page.errors == [], page.errors
    _, early, _, late = (np.median(part, axis=0) for part in np.array_split(megabytes, 4))
    print("The server grew by {:.1f} MB, and the kernel by {:.1f} MB.".format(*late - early))
    return int(max(late - early) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 90))
