"""Does `fit` keep its pace on a busy machine, late in training, and on more rows?"""

import statistics
import subprocess
import sys
import time

import psutil

import nnlib as nn
from nnlib._support.speed.blas_threads import one_thread

from . import peers
from .timing import interleaved


def beside_a_busy_core(run):
    hog = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    switch = psutil.Process(hog.pid)

    def busy():
        switch.resume()
        run()
        switch.suspend()

    try:
        switch.suspend()
        times = interleaved({"quiet": run, "busy": busy})
    finally:
        hog.kill()
        hog.wait()
    return times["busy"] / times["quiet"]


def late_over_early(data, optimizer):
    net, ends = nn.mlp([784, 128, 10], output="softmax"), [time.perf_counter()]
    with one_thread():
        for history in nn.train(net, data.x, data.y, optimizer=optimizer, epochs=62, batch_size=64):
            if history.epoch_ended:
                ends.append(time.perf_counter())
    epochs = [end - start for start, end in zip(ends, ends[1:], strict=False)]
    return statistics.median(epochs[57:]) / statistics.median(epochs[:3])


def measure():
    digits, _ = nn.datasets.mnist()

    def epoch_on(rows):
        return peers.ours(peers.Job([784, 128, 10], "Adam", 128, digits.x[:rows], digits.y[:rows]))

    large = peers.Job([784, 512, 512, 10], "Adam", 256, digits.x[:20_000], digits.y[:20_000])
    times = interleaved({rows: epoch_on(rows) for rows in (6_000, 60_000)})
    return {
        "time with one core busy, over quiet": beside_a_busy_core(epoch_on(60_000)),
        "the same, for a network that shares its steps": beside_a_busy_core(peers.ours(large)),
        "60th epoch over first, Adam": late_over_early(digits[:10_000], nn.Adam()),
        "60th epoch over first, momentum": late_over_early(digits[:10_000], nn.SGD(0.05, 0.9)),
        "time for ten times the rows": times[60_000] / times[6_000],
    }
