"""A 2-2-1 network's forward pass, backward pass and update, one piece of arithmetic at a time."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from nnlib import activations, plots
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Play, Slider, Update
from nnlib.gradients import loss_and_gradients
from nnlib.layers import Dense
from nnlib.network import Network
from nnlib.plots import number, subscript
from nnlib.plots.sketch import CENTRED

from .._gestures import increase
from .._plotting import add_lines

# What each stage of a round works out. The pairs are for the two hidden units.
START, HIDDEN, OUTPUT, COST, OUTPUT_DELTA, OUTPUT_GRADS = 0, (1, 2), 3, 4, 5, 6
HIDDEN_DELTA, HIDDEN_GRADS, UPDATE = (7, 8), (9, 10), 11
STAGES = 12
LAST = 2 * STAGES + COST  # two whole rounds, and the cost that they lead to
# The edges and units that are highlighted at each stage, numbered as the diagram draws them.
GLOWING_EDGES = {1: [0, 1], 2: [2, 3], 3: [4, 5], 6: [4, 5], 7: [4], 8: [5], 9: [0, 1], 10: [2, 3]}
GLOWING_UNITS = {0: [0, 1], 1: [2], 2: [3], 3: [4], 4: [4], 5: [4], 7: [2], 8: [3]}


class Round(NamedTuple):
    """Every number in one round. Lists hold hidden weights and biases, then the output's."""

    before: list[Array]
    grads: list[Array]
    after: list[Array]
    z: Array
    a: Array
    slope: Array
    guess: float
    cost: float


def backprop_steps(network: Network) -> Explorer:
    """`network` is a 2-2-1 regression network, whose weights are the starting point."""
    if [array.shape for array in network.parameters()] != [(2, 2), (2,), (1, 2), (1,)]:
        raise ValueError("backprop_steps shows a 2-2-1 network, such as nn.mlp([2, 2, 1]).")
    first_weights = network.flat.copy()

    def draw(figure: Figure) -> Update:
        board = _Board(figure)

        def update(step: int, x1: float, x2: float, y: float, g: str, rate: float) -> None:
            x, stage = np.array([x1, x2]), step % STAGES
            rounds = _rounds(first_weights, g, x, y, rate, step // STAGES + 1)
            board.show(rounds[-1], stage, x, y)
            board.formula.set_text(_working(rounds, stage, x, y, g, rate))

        return update

    return Explorer(
        "backprop_steps",
        draw,
        {
            "step": Slider("step", 0, LAST, HIDDEN_GRADS[1], 1),
            "rate": Slider("rate η", 0, 0.1, 0.01, 0.01),
            "g": Choice("activation g", ["relu", "tanh", "sigmoid"]),
            "x1": Slider("input x₁", -2, 2, 1),
            "x2": Slider("input x₂", -2, 2, 2),
            "y": Slider("target y", -3, 3, 1),
        },
        presets={
            "From the beginning": {"step": START},
            "Unit 2 switched off": {"x1": 2},
            "An input of zero": {"x1": 0},
            "Already right": {"y": 3},
            "Too large a step": {"y": 2.5, "rate": 0.1, "step": STAGES + COST},
        },
        buttons={"Back": increase("step", -1), "Next": increase("step")},
        play=Play.through("step", LAST, rate=0.7),
        size=(9, 4.1),
        alt="A 2-2-1 network with every weight, bias and value written on it. After the backward "
        "pass each unit also shows its delta, and each weight its gradient.",
    )


def _rounds(weights: Array, g: str, x: Array, y: float, rate: float, count: int) -> list[Round]:
    network = Network([Dense(2, 2, g), Dense(2, 1)], dtype=np.float64)
    network.flat[:] = weights
    rounds = []
    for _ in range(count):
        before = [array.copy() for array in network.parameters()]
        guess, ((_, [z], [a]), _) = network.forward(x[None])
        cost, grads = loss_and_gradients(network, x, y)
        network.flat -= rate * np.concatenate(grads, axis=None)
        after = [array.copy() for array in network.parameters()]
        rounds.append(
            Round(before, grads, after, z, a, activations.slope(g, z), guess.item(), cost)
        )
    return rounds


class _Board:
    """The diagram. Forward numbers are black, and backward ones red."""

    def __init__(self, figure: Figure) -> None:
        ax = figure.subplots()
        self.diagram = diagram = plots.NetworkDiagram(ax, [2, 2, 1])
        ax.set(xlim=(-0.15, 2.55), ylim=(-0.98, 0.85))
        glow = plots.tint(plots.OUTPUT, 0.25)
        self.edge_glow = add_lines(ax, colors=glow, linewidths=16, zorder=0.5)
        (self.unit_glow,) = ax.plot([], [], "o", ms=56, color=glow, zorder=0.6)
        self.units = np.concatenate(diagram.positions)
        red: dict[str, Any] = CENTRED | {"color": plots.OUTPUT, "weight": "bold"}
        box = {"boxstyle": "square,pad=0.1", "facecolor": "white", "linewidth": 0}
        labels = np.concatenate(diagram.edge_labels, axis=None)
        places = np.array([label.get_position() for label in labels]) - [0, 0.13]
        self.grads = [ax.text(x, y, "", bbox=box, **red) for x, y in places]
        self.deltas = [ax.text(x, y - 0.39, "", **red) for x, y in self.units[2:]]
        self.cost = ax.text(2.2, 0, "", size=14, va="center")
        self.formula = figure.suptitle(" \n ", size=13)

    def show(self, now: Round, stage: int, x: Array, y: float) -> None:
        def once(needed: int, text: str) -> str:
            """`text` from the stage `needed` onwards, and nothing before it."""
            return text if stage >= needed else ""

        diagram, parameters = self.diagram, now.after if stage == UPDATE else now.before
        diagram.set_weights(parameters[::2], parameters[1::2])
        diagram.set_values([x, now.a, now.guess])
        for j, needed in enumerate(HIDDEN):
            diagram.inside[1][j].set_text(once(needed, number(now.a[j])) or "?")
            diagram.above[1][j].set_text(once(needed, f"z = {number(now.z[j])}"))
        diagram.inside[2][0].set_text(once(OUTPUT, number(now.guess)) or "?")
        self.cost.set_text(f"y = {number(y)}\nC = {once(COST, number(now.cost)) or '?'}")

        deltas = np.concatenate(now.grads[1::2])  # for one example, δ is the bias's gradient
        stages = [*HIDDEN_DELTA, OUTPUT_DELTA]
        for text, delta, needed in zip(self.deltas, deltas, stages, strict=True):
            text.set_text(once(needed, f"δ = {number(delta)}"))
        grads = np.concatenate(now.grads[::2], axis=None)
        stages = np.repeat([*HIDDEN_GRADS, OUTPUT_GRADS], 2).tolist()
        for text, grad, needed in zip(self.grads, grads, stages, strict=True):
            text.set_text(once(needed, number(grad)))

        edges = diagram.edges.get_segments()
        self.edge_glow.set_segments([edges[i] for i in GLOWING_EDGES.get(stage, [])])
        self.unit_glow.set_data(*self.units[GLOWING_UNITS.get(stage, [])].T)


def _working(rounds: list[Round], stage: int, x: Array, y: float, g: str, rate: float) -> str:
    """Two lines: the rule for this stage, then the rule with its numbers in."""
    now = rounds[-1]
    w, b, [v], [c] = now.before
    _, deltas, _, [delta] = now.grads
    if stage == START:
        return f"Round {len(rounds)}\nThe inputs go in. Nothing else is known yet."
    if stage in HIDDEN:
        j = HIDDEN.index(stage)
        return (
            f"Forward: hidden unit {j + 1} weighs, adds and applies g\n"
            f"z = {_sum(b[j], w[j], x)} = {number(now.z[j])},   a = {g}(z) = {number(now.a[j])}"
        )
    if stage == OUTPUT:
        return f"Forward: the output\nŷ = {_sum(c, v, now.a)} = {number(now.guess)}"
    if stage == COST:
        heading = "Forward: the cost"
        if len(rounds) > 1 and now.cost > rounds[-2].cost:
            heading = f"The cost rose from {number(rounds[-2].cost)}: the step overshot. Lower η."
        elif len(rounds) > 1:
            heading += f", which was {number(rounds[-2].cost)} before the update"
        return f"{heading}\nC = ({number(now.guess)} − {_factor(y)})² = {number(now.cost)}"
    if stage == OUTPUT_DELTA:
        return (
            "Backward: the output's δ is 2 (ŷ − y)\n"
            f"δ = 2 × ({number(now.guess)} − {_factor(y)}) = {number(delta)}"
        )
    if stage in HIDDEN_DELTA:
        j = HIDDEN_DELTA.index(stage)
        return (
            f"Backward: unit {j + 1}'s δ is the next δ × the weight between × its own slope g′(z)\n"
            f"δ{subscript(j + 1)} = {_product(delta, v[j], now.slope[j])}"
        )
    if stage == UPDATE:
        return (
            "Update: every weight and bias steps against its gradient. The top left one:\n"
            f"w ← {number(w[0, 0])} − {rate:.2f} × {_factor(now.grads[0][0, 0])} = "
            f"{number(now.after[0][0, 0])}"
        )
    end, inputs = (
        (delta, now.a) if stage == OUTPUT_GRADS else (deltas[HIDDEN_GRADS.index(stage)], x)
    )
    return (
        "Backward: a weight's gradient (red) is the δ at its end × the value at its start\n"
        + "     and     ".join(_product(end, value) for value in inputs)
    )


def _factor(value: float) -> str:
    text = number(value)
    return f"({text})" if text.startswith("−") else text


def _sum(bias: float, weights: Array, inputs: Array) -> str:
    products = (f"{_factor(w)} × {_factor(x)}" for w, x in zip(weights, inputs, strict=True))
    return " + ".join([number(bias), *products])


def _product(*values: float) -> str:
    return f"{' × '.join(map(_factor, values))} = {number(float(np.prod(values)))}"
