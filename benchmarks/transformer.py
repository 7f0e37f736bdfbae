"""A training step of lesson 21's transformer, beside the lesson's own PyTorch listing."""

import time

import numpy as np

import nnlib as nn
from tests.support.transformer import lesson_scope, listing

from .timing import interleaved

STEPS = 100


def measure():
    import torch

    _, tokens = np.unique(list(nn.datasets.plays()), return_inverse=True)
    lesson = lesson_scope(tokens)
    started = time.perf_counter()
    lesson["train"](lesson["model"])
    results = {"the lesson's whole training, s": time.perf_counter() - started}
    exec(listing("import torch"), lesson)
    lesson["STEPS"], theirs = STEPS, lesson["Transformer"]()

    def in_pytorch(threads):
        return lambda: (torch.set_num_threads(threads), lesson["torch_train"](theirs))

    rivals = {f"PyTorch on {threads}": in_pytorch(threads) for threads in (1, 2)}
    ours = {"nnlib": lambda: lesson["train"](lesson["model"])}
    times = interleaved(ours | rivals)
    results |= {f"a step, {name}, ms": 1000 * seconds / STEPS for name, seconds in times.items()}
    return results | {"times faster": min(times[name] for name in rivals) / times["nnlib"]}
