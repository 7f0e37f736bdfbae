"""Two networks read the same made-up scan. Move its lesion, or take away its tag."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.explore.engine import Explorer, Slider, Toggle, Update
from nnlib.network import Network
from nnlib.plots import number

from .._gestures import drag
from .drawings import AttributionMap


def shortcut(
    networks: Mapping[str, Network],
    healthy: Array,
    lesion_at: Callable[[float, float], Array],
    tag: Array,
    explain: Callable[[Network, Array], Array],
) -> Explorer:
    """A scan is `healthy` plus a lesion and a tag. `explain` gives a network's map of one."""
    networks = {name: network.copy() for name, network in networks.items()}
    # Scales are fixed, so that a map with nothing in it looks empty.
    typical = healthy + lesion_at(14, 14) + tag
    reaches = [float(np.abs(explain(net, typical)).max()) for net in networks.values()]

    def draw(figure: Figure) -> Update:
        first, *panels = figure.subplots(1, 1 + len(networks))
        picture = plots.Pixels(first, healthy, cmap="gray")
        first.set_title("the scan\n(drag the lesion)")
        maps = [AttributionMap(ax, healthy.shape) for ax in panels]

        def update(row: int, column: int, strength: float, tagged: bool) -> None:
            lesion = lesion_at(row, column)
            scan = healthy + strength * lesion + tagged * tag
            outline = np.maximum(tagged * (tag > 0), (strength > 0) * 1.5 * lesion / lesion.max())
            picture.set_values(scan)
            for i, (name, network) in enumerate(networks.items()):
                well, ill = network.logits(scan)
                maps[i].show(explain(network, scan), outline, reaches[i])
                panels[i].title.set_text(
                    f"{name} network\nP(ill) = σ({number(ill - well, 1)}) = "
                    f"{sigmoid(ill - well):.2f}"
                )

        return update

    return Explorer(
        "shortcut",
        draw,
        {
            "row": Slider("lesion's row", 6, 17, 14, 1),
            "strength": Slider("lesion's strength", 0, 1, 1),
            "column": Slider("lesion's column", 6, 17, 14, 1),
            "tagged": Toggle("tag at top left", True),
        },
        presets={"Ill, with no tag": {"tagged": False}, "Healthy, with a tag": {"strength": 0}},
        pointer=drag("Drag the lesion.", "column", "row", digits=0),
        size=(9, 3.2),
        alt="A scan with a bright lesion and a tag in its corner. The first network's map "
        "lights up on the tag, and the retrained network's on the lesion.",
    )
