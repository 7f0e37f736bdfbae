"""`nnlib.autodiff` beside the autograd package: a cost and its gradients, on small networks."""

from functools import partial

import autograd
import autograd.numpy as anp
import numpy as np

import nnlib as nn
from nnlib import autodiff
from nnlib._support.speed.blas_threads import one_thread

from .timing import interleaved

NETWORKS = [([2, 4, 1], 4), ([2, 8, 8, 1], 32), ([20, 32, 32, 3], 32), ([4, *[16] * 6, 2], 64)]
CALLS = 200


def cost(parameters, x, y, tanh):
    """The same lines serve both libraries."""
    for weights, bias in zip(parameters[:-2:2], parameters[1:-2:2], strict=True):
        x = tanh(x @ weights.T + bias)
    return ((x @ parameters[-2].T + parameters[-1] - y) ** 2).mean()


def ours(parameters, x, y):
    variables = [autodiff.Variable(array) for array in parameters]
    cost(variables, x, y, autodiff.tanh).backward()
    return [variable.grad for variable in variables]


def theirs(parameters, x, y):
    return autograd.grad(cost)(parameters, x, y, anp.tanh)


def repeat(gradients, arguments):
    for _ in range(CALLS):
        gradients(*arguments)


def measure() -> dict[str, float]:
    results, ratios, rng = {}, [], np.random.default_rng(0)
    for sizes, batch in NETWORKS:
        x, y = rng.normal(size=(batch, sizes[0])), rng.normal(size=(batch, sizes[-1]))
        arguments = nn.mlp(sizes, "tanh", dtype=np.float64).parameters(), x, y
        for mine, other in zip(ours(*arguments), theirs(*arguments), strict=True):
            np.testing.assert_allclose(mine, other, atol=1e-12)
        rivals = {"nnlib": ours, "autograd": theirs}
        with one_thread():
            times = interleaved({name: partial(repeat, f, arguments) for name, f in rivals.items()})
        job = f"{'-'.join(map(str, sizes))}, batch {batch}"
        results |= {f"{job}: {name}, µs": 1e6 * seconds / CALLS for name, seconds in times.items()}
        ratios.append(times["autograd"] / times["nnlib"])
        results[f"{job}: times faster than autograd"] = ratios[-1]
    return results | {"smallest of those ratios": min(ratios)}
