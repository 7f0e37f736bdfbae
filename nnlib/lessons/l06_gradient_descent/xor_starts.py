"""One network, trained on XOR from a dozen random starts. Some solve it and some get stuck."""

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib._support.output.progress import progress
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Play, Slider, Update
from nnlib.network import Network, mlp
from nnlib.optimizers import Adam
from nnlib.training import train

from .._plotting import add_lines

X, Y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
HIDDEN = {"2 tanh units": (2, "tanh"), "2 ReLU units": (2, "relu"), "8 tanh units": (8, "tanh")}
STARTS, STEPS, SOLVED = 12, 150, 0.2  # a run has solved XOR if its cost ends below SOLVED


def xor_starts(seed: int = 0) -> Explorer:
    jobs = [(hidden, start) for hidden in HIDDEN for start in range(1, STARTS + 1)]
    runs = {job: _run(job[0], STARTS * seed + job[1]) for job in progress(jobs)}
    steps = np.arange(STEPS + 1)

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.5])
        boundary = plots.Boundary(left, 1.4 * X - 0.2, resolution=50)
        plots.points(left, X, Y, size=150)
        left.set(xticks=[0, 1], yticks=[0, 1])
        right.set(xlim=(0, STEPS), ylim=(-0.02, 0.9), xlabel="step", ylabel="cost C")
        others = add_lines(right, colors=plots.tint(plots.GREY, 0.5), linewidths=1.2)
        (curve,) = right.plot([], [], color=plots.OUTPUT, lw=3)
        (dot,) = right.plot([], [], "o", color=plots.OUTPUT, ms=9, clip_on=False)
        formula = figure.suptitle(" ", size=14)

        def update(hidden: str, start: int, step: int) -> None:
            network, weights, costs = runs[hidden, start]
            network.flat[:] = weights[step]
            boundary.show(network)
            every = [runs[hidden, other][2] for other in range(1, STARTS + 1)]
            others.set_segments([np.column_stack([steps, each])[::3] for each in every])
            curve.set_data(steps, costs)
            dot.set_data([step], [costs[step]])
            stuck = sum(each[-1] > SOLVED for each in every)
            formula.set_text(
                f"start {start}, step {step}:  C = {costs[step]:.2f}       "
                f"{stuck} of these {STARTS} starts end up stuck"
            )

        return update

    first = next(iter(HIDDEN))
    by_cost = sorted(range(1, STARTS + 1), key=lambda start: runs[first, start][2][-1])
    return Explorer(
        "xor_starts",
        draw,
        {
            "start": Slider("random start", 1, STARTS, by_cost[-1], 1),
            "hidden": Choice("hidden layer", list(HIDDEN)),
            "step": Slider("step", 0, STEPS, STEPS, 1),
        },
        presets={
            "The luckiest start": {"start": by_cost[0]},
            "ReLU": {"hidden": "2 ReLU units"},
            "Units to spare": {"hidden": "8 tanh units"},
        },
        play=Play.through("step", STEPS, rate=25),
        alt="A network's boundary fails to separate the four XOR points. Beside it, the cost "
        "curves of twelve random starts: some fall to zero, and the rest level off well above it.",
    )


def _run(hidden: str, seed: int) -> tuple[Network, list[Array], list[float]]:
    """The network, and its weights and cost after 0, 1, … STEPS steps."""
    units, activation = HIDDEN[hidden]
    network = mlp([2, units, 1], activation, "sigmoid", seed=seed)
    weights, costs = [network.flat.copy()], []
    # A step reports the cost from before its update, so one more step is needed.
    for history in train(network, X, Y, optimizer=Adam(0.1), epochs=STEPS + 1, batch_size=None):
        weights.append(network.flat.copy())
        costs.append(history.batch_loss)
    return network, weights, costs
