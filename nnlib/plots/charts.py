"""Learning curves, confusion matrices and grids of images."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from nnlib._support.checks.arguments import require_count
from nnlib._support.training.history import History

from .pixels import Pixels
from .style import DIVERGING, FAINT, INK, NEGATIVE, POSITIVE, plain, tint

GAP, LINE = 0.08, 0.32  # between images, and for a line of caption, in image widths


def learning_curves(ax: Axes, history: History) -> None:
    """Training loss by epoch, and validation loss if there was any."""
    if not history.epochs:
        raise ValueError("This history has no finished epoch, so there is no curve to draw yet.")
    epochs = np.arange(1, history.epochs + 1)
    marker = "o" if history.epochs <= 20 else None
    ax.plot(epochs, history.loss, color=POSITIVE, marker=marker, label="training")
    if history.validation_loss:
        losses = history.validation_loss
        ax.plot(epochs, losses, "--", color=NEGATIVE, marker=marker, label="validation")
        ax.legend()
    ax.set(xlabel="epoch", ylabel="loss")
    ax.xaxis.set_major_locator(MaxNLocator(nbins=8, integer=True, min_n_ticks=1))
    ax.grid(axis="y")


def confusion_matrix(ax: Axes, counts: ArrayLike, labels: Any = None) -> None:
    """Right answers in blue on the diagonal; mistakes in orange, on a scale of their own."""
    table = np.asarray(counts)
    if table.ndim != 2 or table.shape[0] != table.shape[1] or table.size == 0:
        raise ValueError(f"counts must be a square table; got shape {table.shape}.")
    names = _names("labels", range(len(table)) if labels is None else labels, len(table))
    right = np.eye(len(table), dtype=bool)
    mistakes = np.where(right, 0, table)
    shade = np.where(right, 0.35 * (table > 0), -0.8 * mistakes / (mistakes.max() or 1))
    edges = np.arange(len(table) + 1) - 0.5
    ax.pcolormesh(edges, edges, shade, cmap=DIVERGING, vmin=-1, vmax=1, ec="white", lw=1)
    font = 13 if len(table) <= 5 else min(11, 110 / len(table))
    for (row, column), count in np.ndenumerate(table):
        color = INK if count else tint(INK, 0.4)
        text = str(count) if table.dtype.kind in "iu" else f"{round(count, 2):g}"
        style: dict[str, Any] = {"size": font, "color": color, "in_layout": False}
        ax.text(column, row, text, ha="center", va="center_baseline", **style)
    ax.set_xticks(range(len(table)), names)
    ax.set_yticks(range(len(table)), names)
    ax.set(xlabel="predicted", ylabel="true", ylim=(len(table) - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def image_grid(
    ax: Axes,
    images: ArrayLike,
    captions: Sequence[Any] | None = None,
    *,
    columns: int = 10,
    signed: bool = False,
) -> list[Pixels]:
    """Images side by side: dark ink for 0 to 1 or, if `signed`, orange to blue around zero.

    Each signed image has its own scale, so compare patterns between them, not strengths.
    """
    stack = np.asarray(images)
    if stack.ndim == 4 and stack.shape[1] in (1, 3) and stack.shape[3] not in (1, 3):
        stack = np.moveaxis(stack, 1, 3)  # channels first, as a network takes them
    if stack.shape[3:] == (1,):
        stack = stack[..., 0]
    if stack.ndim < 3 or stack.size == 0 or stack.shape[3:] not in [(), (3,), (4,)]:
        raise ValueError(
            "images must have shape (count, height, width), or (count, 3, height, width) in "
            f"colour; got {stack.shape}. Reshape flat rows, or pick one channel."
        )
    texts = [] if captions is None else _names("captions", captions, len(stack))
    lines = max((text.count("\n") + 1 for text in texts), default=0)
    columns = min(require_count("columns", columns), len(stack))
    height = stack.shape[1] / stack.shape[2]  # each image is 1 wide
    pitch = height + GAP + LINE * lines
    tiles = []
    for index, image in enumerate(stack):
        left, top = (1 + GAP) * (index % columns), -pitch * (index // columns)
        reach = float(np.abs(image).max())
        colors: dict[str, Any] = {"cmap": DIVERGING, "limits": (-reach, reach)} if signed else {}
        tiles.append(Pixels(ax, image, extent=(left, left + 1, top - height, top), **colors))
        ax.add_patch(Rectangle((left, top - height), 1, height, fill=False, edgecolor=FAINT))
        if texts:
            ax.text(left + 0.5, top - height - 0.05, texts[index], ha="center", va="top", size=11)
    right, bottom = (1 + GAP) * columns, -pitch * math.ceil(len(stack) / columns)
    ax.set(xlim=(-GAP / 2, right - GAP / 2), ylim=(bottom + GAP / 2, GAP / 2), aspect="equal")
    ax.set_axis_off()
    return tiles


class DigitBars:
    """A bar for each digit's probability. One digit's bar stands out from the rest."""

    def __init__(self, ax: Axes) -> None:
        self.bars = ax.bar(range(10), np.zeros(10), width=0.75)
        ax.set(xlim=(-0.6, 9.6), ylim=(0, 1.03), xticks=range(10), yticks=[0, 0.5, 1])
        ax.set(xlabel="digit", ylabel="probability")

    def show(self, probabilities: ArrayLike, highlighted: int) -> None:
        for digit, height in enumerate(np.asarray(probabilities)):
            self.bars[digit].set(
                height=height, facecolor=POSITIVE if digit == highlighted else NEGATIVE
            )


def _names(what: str, given: Any, count: int) -> list[str]:
    if len(given) != count:
        raise ValueError(f"{count} {what} are needed, one each; got {len(given)}.")
    return [plain(name) for name in given]
