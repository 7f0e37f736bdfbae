"""Five identical NAND perceptrons, wired so that they add two bits."""

from matplotlib.figure import Figure

from nnlib import plots
from nnlib.explore.engine import Explorer, Slider, Update

PLACES = {
    "x₁": (0, 1.1),
    "x₂": (0, -1.1),
    "m": (1.3, 0),
    "p": (2.6, 1.1),
    "q": (2.6, -1.1),
    "sum": (4, 0),
    "carry": (4, -2.1),
}
READS = {
    "m": ("x₁", "x₂"),
    "p": ("x₁", "m"),
    "q": ("x₂", "m"),
    "sum": ("p", "q"),
    "carry": ("m", "m"),
}


def nand_adder() -> Explorer:
    def draw(figure: Figure) -> Update:
        ax, side = figure.subplots(1, 2, width_ratios=[1.25, 1])
        ax.set(xlim=(-0.4, 4.5), ylim=(-2.7, 2.1))
        ax.set_axis_off()
        side.set_axis_off()
        wires = []
        for name, sources in READS.items():
            for shift, source in zip((-0.08, 0.08), sources, strict=True):
                (x0, y0), (x1, y1) = PLACES[source], PLACES[name]
                route = [x0, x1], [y0, y1]
                if name == "carry":  # two wires from one unit, led round underneath the rest
                    route = [x0 + shift / 2, x0 + shift / 2, x1], [y0, y1 + shift, y1 + shift]
                wires.append((source, ax.plot(*route, zorder=1)[0]))
        roles = [plots.INPUT] * 2 + [plots.HIDDEN] * 3 + [plots.OUTPUT] * 2
        units = ax.scatter(*zip(*PLACES.values(), strict=True), 1100, edgecolors=roles, lw=2)
        inside = {}
        for name, (x, y) in PLACES.items():
            inside[name] = ax.text(x, y, "", ha="center", va="center_baseline", size=16)
            ax.text(x, y + 0.55, name, ha="center", size=13)
        sums = side.text(0.02, 0.5, "", va="center", size=13, linespacing=2)
        answer = figure.suptitle(" ", size=14)

        def update(x1: int, x2: int) -> None:
            bits, lines = {"x₁": x1, "x₂": x2}, []
            for name, (one, other) in READS.items():
                z = 1.5 - bits[one] - bits[other]
                bits[name] = int(z >= 0)
                lines.append(f"{name} = step(1.5 − {bits[one]} − {bits[other]}) = {bits[name]}")
            for source, wire in wires:
                on = bits[source]
                wire.set(color=plots.INK if on else plots.tint(plots.GREY, 0.4), lw=1.5 + 1.5 * on)
            fills = zip(roles, bits.values(), strict=True)
            units.set_facecolor([role if on else "white" for role, on in fills])
            for name, text in inside.items():
                text.set(text=str(bits[name]), color="white" if bits[name] else plots.INK)
            sums.set_text("\n".join(lines))
            total = 2 * bits["carry"] + bits["sum"]
            answer.set_text(
                f"{x1} + {x2} = {bits['carry']}{bits['sum']} in binary, which is {total}"
            )

        return update

    return Explorer(
        "nand_adder",
        draw,
        {"x1": Slider("input x₁", 0, 1, 1, step=1), "x2": Slider("input x₂", 0, 1, 0, step=1)},
        alt="Two inputs feed five NAND perceptrons, which end in a sum bit and a carry bit. Units "
        "that output 1 are filled in, and the wires leaving them are dark.",
    )
