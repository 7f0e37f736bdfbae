"""A network's boundary and learning curves, replayed from snapshots of its training."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.datasets import Dataset
from nnlib.explore.engine import Choice, Explorer, Update
from nnlib.network import Network
from nnlib.plots import number
from nnlib.training import History

from .._gestures import play_along

Run = tuple[Mapping[int, Network], History]


def overtraining(runs: Mapping[str, Run], data: Dataset) -> Explorer:
    """Each run is copies of a two-input network at the same chosen epochs, and its history."""
    snapshots, plain_history = next(iter(runs.values()))
    epochs = list(snapshots)

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.35])
        boundary = plots.Boundary(left, data.x, limits=(0, 1), level=0.5, bands=7)
        plots.points(left, data.x, data.y)
        left.set(xticks=[-1, 0, 1], yticks=[-0.5, 0, 0.5])
        top = max(1, 1.15 * max(plain_history.validation_loss))
        right.set(xscale="log", xlim=(1, epochs[-1] * 1.15), ylim=(-0.03 * top, top))
        right.set(xlabel="epoch", ylabel="cross-entropy")
        right.set_xticks([1, 10, 100], ["1", "10", "100"])
        right.minorticks_off()
        (training,) = right.plot([], [], color=plots.POSITIVE, label="training")
        (validation,) = right.plot([], [], "--", color=plots.NEGATIVE, label="validation")
        (best,) = right.plot([], [], "*", ms=15, color=plots.INK, label="best so far")
        right.legend(loc="upper left")
        formula = figure.suptitle(" ", size=14)

        def update(epoch: int, remedy: str) -> None:
            networks, history = runs[remedy]
            seen, unseen = history.loss[:epoch], history.validation_loss[:epoch]
            boundary.set_values(networks[epoch](boundary.points))
            training.set_data(range(1, epoch + 1), seen)
            validation.set_data(range(1, epoch + 1), unseen)
            best.set_data([np.argmin(unseen) + 1], [min(unseen)])
            formula.set_text(
                f"gap = validation {number(unseen[-1])} − training {number(seen[-1])} "
                f"= {number(round(unseen[-1], 2) - round(seen[-1], 2))}"
            )

        return update

    near_best = min(epochs, key=lambda epoch: plain_history.validation_loss[epoch - 1])
    return Explorer(
        "overtraining",
        draw,
        {
            "epoch": Choice("epoch", epochs, epochs[-1], slide=True),
            "remedy": Choice("remedy", list(runs)),
        },
        presets={"Stop early": {"epoch": near_best}}
        | {f"Use {name}": {"remedy": name} for name in list(runs)[1:]},
        play=play_along("epoch", epochs, rate=5),
        size=(9, 3.5),
        alt="A contorted boundary that reaches out for single stray points. Beside it, training "
        "loss falls towards zero while validation loss turns and climbs.",
    )
