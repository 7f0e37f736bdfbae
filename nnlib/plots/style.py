"""One colour for each role, one set of matplotlib settings, and one way to write a number."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb
from matplotlib.figure import Figure

INK, GREY, FAINT = "#1f2933", "#66717d", "#dde2e7"
POSITIVE, NEGATIVE = "#0b6fb8", "#e07b00"  # blue and orange stay apart for colour-blind readers
INPUT, HIDDEN, OUTPUT = "#00896b", "#7a52b3", "#b8325f"
CLASS_COLORS = (
    NEGATIVE,
    POSITIVE,
    INPUT,
    OUTPUT,
    HIDDEN,
    "#8a6d00",
    "#45a9dd",
    GREY,
    INK,
    "#d98cb3",
)
CLASS_MARKERS = "os^DvPX<>*"  # so that classes differ by shape as well as by colour

DIVERGING = LinearSegmentedColormap.from_list("signed", [NEGATIVE, "#ffffff", POSITIVE], N=255)
SEQUENTIAL = LinearSegmentedColormap.from_list("amount", ["#ffffff", POSITIVE])

SIZE = (9.0, 3.6)  # inches
SCREEN_DPI = 100  # so a figure is 900 pixels wide on an ordinary screen

SETTINGS: dict[Any, Any] = {
    "font.family": "DejaVu Sans",  # ships with matplotlib, so it is the same everywhere
    "font.size": 12,
    "text.color": INK,
    "figure.facecolor": "white",  # opaque, so a dark theme cannot hide the ink
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.1,
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.labelsize": 12,
    "axes.titlesize": 13,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=[POSITIVE, NEGATIVE, *CLASS_COLORS[2:]]),
    "grid.color": FAINT,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "lines.linewidth": 2.4,
    "legend.frameon": False,
    "legend.fontsize": 11,
    "image.interpolation": "nearest",
    "svg.hashsalt": "nnlib",  # the same ids at every build
}


# matplotlib's settings are global, and Jupyter may move a slider on one thread while a cell runs.
_rc_lock = threading.RLock()


@contextmanager
def styled() -> Iterator[None]:
    """Apply the course's rcParams temporarily, so that the user's own plots are unaffected."""
    with _rc_lock:
        # Not rc_context, which would also undo what pyplot sets up if it is first used in here.
        before = {name: mpl.rcParams[name] for name in SETTINGS}
        mpl.rcParams.update(SETTINGS)
        try:
            yield
        finally:
            mpl.rcParams.update(before)


def new_figure(size: tuple[float, float]) -> Figure:
    """A figure outside pyplot, so that nothing global keeps it alive."""
    return Figure(figsize=size, dpi=SCREEN_DPI, layout="constrained")


def sign_color(value: float) -> str:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else GREY


def tint(color: str, strength: float = 0.15) -> str:
    """`color` mixed into white."""
    return to_hex(tuple(1 - strength * (1 - np.array(to_rgb(color)))))


def number(value: float, digits: int = 2) -> str:
    """With a true minus sign, and never −0.00."""
    style = f"z.{digits}f" if abs(value) < 1e5 else ".1e"
    return format(float(value), style).replace("-", "−")


def term(value: float, digits: int = 2) -> str:
    """A number as part of a sum: '+ 1.50' or '− 1.50'."""
    text = number(value, digits)
    return f"− {text[1:]}" if text.startswith("−") else f"+ {text}"


def subscript(index: int) -> str:
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def plain(text: object) -> str:
    """Escape user text: matplotlib reads $ as TeX, and omits legend labels that start with _."""
    safe = str(text).replace("$", r"\$")
    return f" {safe}" if safe.startswith("_") else safe
