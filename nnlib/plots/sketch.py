"""Circles and arrows, for diagrams that are laid out by hand."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from .style import GREY, tint

CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}


def node(ax: Axes, x: float, y: float, text: str, color: str, diameter: float = 46) -> Text:
    """A labelled circle; `diameter` is in points."""
    ax.plot(x, y, "o", ms=diameter, mfc=tint(color), mec=color, mew=2, clip_on=False)
    return ax.text(x, y, text, size=14, **CENTRED)


def visible(character: str) -> str:
    """Replace a space or a newline with a visible symbol."""
    return {" ": "␣", "\n": "↵"}.get(character, character)


def box(ax: Axes, x: float, y: float, width: float, text: str, color: str, size: int = 12) -> None:
    corner = (x - width / 2, y - 0.27)
    ax.add_patch(Rectangle(corner, width, 0.54, fc=tint(color), ec=color, lw=1.5, zorder=2))
    ax.text(x, y, text, size=size, **CENTRED)


def arrow(
    ax: Axes, start: Any, end: Any, color: str = GREY, gap: float = 26, bend: float = 0
) -> None:
    """From one node to another, stopping `gap` points short of each centre."""
    look = {"arrowstyle": "-|>", "color": color, "lw": 2, "mutation_scale": 18}
    route = {"shrinkA": gap, "shrinkB": gap, "connectionstyle": f"arc3,rad={bend}"}
    ax.annotate("", end, start, arrowprops=look | route, zorder=1)
