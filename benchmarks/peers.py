"""The same training job in nnlib and in each peer. Every function returns `run`, which trains."""

import warnings
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

import nnlib as nn

SGD_RATE, ADAM_RATE = 0.05, 0.001


class Job(NamedTuple):
    sizes: list[int]
    optimizer: str
    batch: int
    x: np.ndarray
    y: np.ndarray
    epochs: int = 1

    @property
    def name(self):
        return f"{'-'.join(map(str, self.sizes))}, {self.optimizer}, batch {self.batch}"


def ours(job, network=None, threads=1):
    output = "sigmoid" if job.sizes[-1] == 1 else "softmax"
    network = network or nn.mlp(job.sizes, output=output)
    optimizer = nn.SGD(SGD_RATE) if job.optimizer == "SGD" else nn.Adam(ADAM_RATE)
    options = {"epochs": job.epochs, "batch_size": job.batch, "progress": False, "threads": threads}
    return lambda: nn.fit(network, job.x, job.y, optimizer=optimizer, **options)


def scikit_learn(job, threads):
    from sklearn.neural_network import MLPClassifier

    model = MLPClassifier(
        job.sizes[1:-1],
        solver=job.optimizer.lower(),
        learning_rate_init=SGD_RATE if job.optimizer == "SGD" else ADAM_RATE,
        batch_size=job.batch,
        max_iter=job.epochs,
        n_iter_no_change=job.epochs,
        alpha=0,
        momentum=0,
        nesterovs_momentum=False,
        random_state=0,
    )
    pools = ThreadpoolController()

    def run():
        with pools.limit(limits=threads, user_api="blas"), warnings.catch_warnings(action="ignore"):
            model.fit(job.x, job.y)

    return run


def pytorch(job, threads, model=None):
    import torch

    x, y = torch.from_numpy(job.x), torch.from_numpy(job.y)
    loss = torch.nn.functional.cross_entropy
    if job.sizes[-1] == 1:
        y, loss = y.float()[:, None], torch.nn.functional.binary_cross_entropy_with_logits
    if model is None:
        pairs = [(torch.nn.Linear(*ends), torch.nn.ReLU()) for ends in pairwise(job.sizes)]
        model = torch.nn.Sequential(*[layer for pair in pairs for layer in pair][:-1])
    if job.optimizer == "SGD":
        optimizer = torch.optim.SGD(model.parameters(), SGD_RATE)
    else:
        optimizer = torch.optim.Adam(model.parameters(), ADAM_RATE, fused=True)

    def run():
        torch.set_num_threads(threads)
        for _ in range(job.epochs):
            for rows in torch.randperm(len(x)).split(job.batch):
                optimizer.zero_grad()
                loss(model(x[rows]), y[rows]).backward()
                optimizer.step()

    return run


def jax_jit(job):
    """One compiled step, called from a Python loop. JAX chooses its own thread count."""
    import jax
    import jax.numpy as jnp

    def loss(parameters, x, y):
        for weights, bias in parameters[:-1]:
            x = jax.nn.relu(x @ weights + bias)
        log_p = jax.nn.log_softmax(x @ parameters[-1][0] + parameters[-1][1])
        return -jnp.take_along_axis(log_p, y[:, None], axis=1).mean()

    def step(state, x, y):
        parameters, mean, square, t = state
        grads, each = jax.grad(loss)(parameters, x, y), jax.tree.map
        if job.optimizer == "SGD":
            return each(lambda p, g: p - SGD_RATE * g, parameters, grads), mean, square, t
        mean = each(lambda m, g: 0.9 * m + 0.1 * g, mean, grads)
        square = each(lambda v, g: 0.999 * v + 0.001 * g * g, square, grads)
        rate = ADAM_RATE * jnp.sqrt(1 - 0.999**t) / (1 - 0.9**t)
        moved = each(lambda p, m, v: p - rate * m / (jnp.sqrt(v) + 1e-8), parameters, mean, square)
        return moved, mean, square, t + 1

    compiled = jax.jit(step, donate_argnums=0)
    start = [(jnp.array(d.weights.T), jnp.array(d.bias)) for d in nn.mlp(job.sizes).layers]
    memory = [jax.tree.map(jnp.zeros_like, start) if job.optimizer == "Adam" else () for _ in "mv"]
    state, labels, rng = (
        (start, *memory, jnp.array(1.0)),
        job.y.astype(np.int32),
        np.random.default_rng(0),
    )

    def run():
        nonlocal state
        order = rng.permutation(len(job.x))
        for first in range(0, len(order), job.batch):
            rows = order[first : first + job.batch]
            state = compiled(state, job.x[rows], labels[rows])
        jax.block_until_ready(state)

    return run
