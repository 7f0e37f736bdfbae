"""The still pictures of lesson 19."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from nnlib import plots
from nnlib.arrays import Array

REACH = 2.8  # the axis limit for the standardised moons


def digit_rows(name: str, alt: str, rows: Mapping[str, Array], count: int = 14) -> None:
    """The first `count` images of each table, in a row under its title."""
    with plots.figure(name, alt, rows=len(rows), size=(9, 1.03 * len(rows))) as axes:
        for ax, (title, images) in zip(axes, rows.items(), strict=True):
            plots.image_grid(ax, images[:count].reshape(-1, 28, 28), columns=count)
            ax.set_title(title, loc="left", size=12, pad=3)


def plane(ax: Axes) -> None:
    ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    ax.set(xlabel="first coordinate", ylabel="second coordinate", aspect="equal")


def moons_and_pairs(axes: Sequence[Axes], moons: Array, gaussian: Array, noise: Array) -> None:
    """The moons under the Gaussian fitted to them, and beside that, joined to some noise."""
    left, right = axes
    for ax in axes:
        plane(ax)
        ax.plot(*moons[:1000].T, ".", color=plots.tint(plots.GREY, 0.5), ms=5)
    left.plot(*gaussian.T, ".", color=plots.NEGATIVE, ms=5)
    left.set_title("the moons, and a fitted Gaussian")
    ends = moons[: len(noise)]
    right.plot(*np.stack([noise, ends]).transpose(2, 0, 1), color=plots.POSITIVE, lw=1)
    right.plot(*noise.T, "o", color=plots.POSITIVE, mfc="white", ms=6)
    right.plot(*ends.T, "o", color=plots.POSITIVE, ms=6)
    right.set_title("noise ○, paired with data ●")


def bells(axes: Sequence[Axes]) -> None:
    """Two images' codes as Gaussians: narrow and far apart, then wide and overlapping."""
    code = np.linspace(-4.5, 4.5, 600)

    def bell(mean: float, spread: float) -> Array:
        return np.exp(-(((code - mean) / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi))

    for ax, (mean, spread) in zip(axes, [(3, 0.1), (0.9, 0.4)], strict=True):
        ax.fill_between(code, bell(0, 1), color=plots.FAINT, label="noise")
        ax.plot(code, bell(-mean, spread), color=plots.NEGATIVE, label="a 1")
        ax.plot(code, bell(mean, spread), "--", color=plots.POSITIVE, label="a 7")
        ax.set(xlabel="code", ylabel="how likely", yticks=[], ylim=(0, 4.2))
        ax.set_title(f"m = ±{mean}, s = {spread}")
    axes[-1].legend()
