"""What each speed-up gains: a user's wait without it, over the wait with it."""

import subprocess
import sys
from contextlib import ExitStack
from unittest import mock

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg

import nnlib as nn

from .timing import interleaved

AN_EPOCH = """
import sys, nnlib._support.speed.memory as memory
if sys.argv[1] == "without":
    memory.keep_freed_memory = lambda: None
import numpy as np, nnlib as nn
x, y = np.random.default_rng(0).random((2000, 28, 28), "f"), np.arange(2000) % 10
nn.fit(nn.cnn((28, 28)), x, y, batch_size=64, epochs=10)
"""


def gain(run, replacements):
    def without():
        with ExitStack() as stack:
            for name, plain in replacements.items():
                stack.enter_context(mock.patch(name, plain))
            run()

    times = interleaved({"with": run, "without": without})
    return times["without"] / times["with"]


def keeping_freed_memory():
    def process(mode):
        return lambda: subprocess.run(
            [sys.executable, "-c", AN_EPOCH, mode], capture_output=True, check=True
        )

    times = interleaved({mode: process(mode) for mode in ("with", "without")}, rounds=3)
    return times["without"] / times["with"]


def measure():
    digits, rng = nn.datasets.mnist()[0], np.random.default_rng(0)
    table, labels = rng.normal(size=(2000, 20)), rng.integers(3, size=2000)
    explorer = nn.explore.neuron()

    def fit(make, x, y, **options):
        return lambda: nn.fit(make(), x, y, progress=False, **options)

    def slide():
        explorer.painter.release()
        for value in rng.uniform(-2, 2, 60):
            explorer.set(w1=value)
            explorer.painter.paint()

    cnn = fit(
        lambda: nn.cnn((28, 28)), digits.x[:10_000], digits.y[:10_000], epochs=1, batch_size=64
    )
    small = fit(lambda: nn.mlp([20, 16, 16, 3], output="softmax"), table, labels, epochs=20)
    long = fit(
        lambda: nn.mlp([784, 128, 10], output="softmax"),
        digits.x[:20_000],
        digits.y[:20_000],
        epochs=5,
    )
    return {
        "two cores, on a CNN": gain(cnn, {"nnlib._support.speed.two_cores.WORTH_SHARING": np.inf}),
        "one update for all arrays, on a small network": gain(small, {"nnlib.optimizers.SMALL": 0}),
        "flushing tiny values, on MNIST with Adam": gain(
            long, {"nnlib.optimizers.flush_tiny_values": lambda *arrays: None}
        ),
        "keeping freed memory, on a CNN": keeping_freed_memory(),
        "cached letters, on redrawing `neuron`": gain(
            slide, {"nnlib.explore.engine.painter.LetterCachingRenderer": RendererAgg}
        ),
    }
