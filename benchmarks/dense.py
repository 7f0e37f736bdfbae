"""Dense `fit` beside scikit-learn, PyTorch and JAX."""

import statistics

import numpy as np

import nnlib as nn

from . import peers
from .peers import Job
from .timing import interleaved

THREADS = (1, 2)


def jobs():
    digits, _ = nn.datasets.mnist()
    pixels, rng = digits.x.reshape(-1, 784), np.random.default_rng(0)

    def table(sizes, optimizer, batch, rows, epochs):
        x = rng.normal(size=(rows, sizes[0])).astype(np.float32)
        y = np.tanh(x @ rng.normal(size=(sizes[0], max(sizes[-1], 2)))).argmax(axis=1)
        return Job(sizes, optimizer, batch, x, y, epochs)

    return [
        table([2, 8, 8, 1], "SGD", 10, 500, 20),
        table([20, 64, 64, 3], "Adam", 32, 5000, 5),
        table([100, 256, 10], "SGD", 64, 20_000, 2),
        Job([784, 30, 10], "SGD", 10, pixels[:20_000], digits.y[:20_000]),
        Job([784, 128, 10], "SGD", 32, pixels, digits.y),
        Job([784, 128, 10], "Adam", 128, pixels, digits.y),
        Job([784, 512, 512, 10], "Adam", 256, pixels[:20_000], digits.y[:20_000]),
    ]


def measure():
    results, ratios = {}, []
    for job in jobs():
        rivals = {
            ("nnlib", 1): peers.ours(job),
            ("nnlib, threads=2", 2): peers.ours(job, None, 2),
        }
        makers = {"scikit-learn": peers.scikit_learn, "PyTorch": peers.pytorch}
        if job.sizes[0] == 784:
            rivals["JAX", 0] = peers.jax_jit(job)
        rivals |= {(name, n): make(job, n) for name, make in makers.items() for n in THREADS}
        times = interleaved(rivals, rounds=3)
        best = {name: min(t for (n, _), t in times.items() if n == name) for name, _ in times}
        results |= {f"{job.name}: {name}, s": seconds for name, seconds in best.items()}
        ratios.append(min(best["scikit-learn"], best["PyTorch"]) / best["nnlib"])
        results[f"{job.name}: times faster than the faster peer"] = ratios[-1]
    return results | {"geometric mean of those ratios": statistics.geometric_mean(ratios)}
