"""Occlusion by hand: cover a square of a scan, and see what the network makes of the rest."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from nnlib import plots
from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.explore.engine import Explorer, Pointer, Slider, Stroke, Update, Values
from nnlib.network import Network
from nnlib.plots import number, term

SIZE = 6


def cover_scan(network: Network, scans: Array, baseline: Array) -> Explorer:
    """`scans` are of ill patients. The cover starts on the first one's brightest spot."""
    network, last = network.copy(), len(baseline) - SIZE
    whole = network.logits(scans) @ [-1, 1]
    limit = 1.8 * float(abs(whole).max())
    first_top, first_left = _brightest_square(scans[0] - baseline)

    def draw(figure: Figure) -> Update:
        one, two, chart = figure.subplots(1, 3, width_ratios=[1, 1, 1.3])
        before, after = (plots.Pixels(ax, scans[0], cmap="gray") for ax in (one, two))
        box = one.add_patch(Rectangle((0, 0), SIZE, SIZE, fill=False, ec=plots.INPUT, lw=2.5))
        one.set_title("drag the cover")
        two.set_title("what the network sees")
        bars = chart.bar(["whole scan", "covered"], [0, 0], width=0.6)
        chart.axhline(0, color=plots.GREY, lw=1)
        chart.set(ylim=(-limit, limit), ylabel="score f (above 0 is ill)")
        formula = figure.suptitle(" ", size=14)

        def update(patient: int, top: int, left: int) -> None:
            scan, square = scans[patient - 1], (slice(top, top + SIZE), slice(left, left + SIZE))
            covered = scan.copy()
            covered[square] = baseline[square]
            scores = np.round([whole[patient - 1], network.logits(covered) @ [-1, 1]], 1)
            before.set_values(scan)
            after.set_values(covered)
            box.set_xy((left - 0.5, top - 0.5))
            for bar, score in zip(bars, scores, strict=True):
                bar.set(height=score, facecolor=plots.sign_color(score))
            chart.title.set_text(f"covered: P(ill) = {sigmoid(scores[1]):.2f}")
            formula.set_text(
                f"fall in the score = {number(scores[0], 1)} {term(-scores[1], 1)} "
                f"= {number(scores[0] - scores[1], 1)}"
            )

        return update

    def move(stroke: Stroke, values: Values) -> Values:
        column, row = stroke.points[-1]
        return {"top": row - (SIZE - 1) / 2, "left": column - (SIZE - 1) / 2}

    return Explorer(
        "cover_scan",
        draw,
        {
            "top": Slider("cover's top row", 0, last, first_top, 1),
            "left": Slider("cover's left column", 0, last, first_left, 1),
            "patient": Slider("patient", 1, len(scans), 1, 1),
        },
        presets={
            "Top left": {"top": 0, "left": 0},
            "Top right": {"top": 0, "left": last},
            "Bottom left": {"top": last, "left": 0},
            "Bottom right": {"top": last, "left": last},
        },
        pointer=Pointer(move, "Drag the cover."),
        size=(9, 3.2),
        alt="A scan with a square cover over its lesion, the scan with the lesion gone, and two "
        "bars which show that the network's score is nearly as high as before.",
    )


def _brightest_square(image: Array) -> tuple[int, int]:
    """Its top row and left column, keeping clear of the corners."""
    starts = range(3, len(image) - SIZE - 2)
    places = [(top, left) for top in starts for left in starts]
    return max(places, key=lambda at: image[at[0] :, at[1] :][1 : SIZE - 1, 1 : SIZE - 1].sum())
