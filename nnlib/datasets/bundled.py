"""Real data that ships inside the package. Credits and licences are in data/CREDITS.md."""

import gzip
import os
from collections.abc import Sequence

import numpy as np

from nnlib._support.checks.arguments import require_count
from nnlib.arrays import Array

from .dataset import Dataset

DATA = os.path.join(os.path.dirname(__file__), "data")


def mnist() -> tuple[Dataset, Dataset]:
    """60,000 training and 10,000 test digits: x is (n, 28, 28) in [0, 1], and y is 0 to 9."""
    return _whole("train"), _whole("t10k")


def digits(count: int, only: Sequence[int] = range(10)) -> tuple[Array, Array]:
    """The first `count` of MNIST's training images that show one of `only`, or as many as there
    are: (count, 784) pixels in [0, 1], and their labels. It reads no more of the file than that."""
    labels = _labels("train")
    rows = np.flatnonzero(np.isin(labels, only))[: require_count("count", count)]
    if len(rows) == 0:
        raise ValueError(f"only must list digits from 0 to 9, like [4, 9]; got {only!r}.")
    with _open("train-images-idx3") as file:
        pixels = np.frombuffer(file.read(16 + 784 * int(rows[-1] + 1)), np.uint8, offset=16)
    return pixels.reshape(-1, 784)[rows] / 255, labels[rows]


def _open(name: str) -> gzip.GzipFile:
    """An IDX file is a short header, then a byte for each label or pixel."""
    return gzip.GzipFile(os.path.join(DATA, "mnist", f"{name}-ubyte.gz"))


def _labels(part: str) -> Array:
    with _open(f"{part}-labels-idx1") as file:
        return np.frombuffer(file.read(), np.uint8, offset=8).astype(np.int64)


def _whole(part: str) -> Dataset:
    labels = _labels(part)
    images = np.empty((len(labels), 28, 28), np.float32)
    with _open(f"{part}-images-idx3") as file:
        file.read(16)
        for piece in images.reshape(-1, 500 * 28 * 28):  # so the bytes are never all in memory
            np.divide(np.frombuffer(file.read(piece.size), np.uint8), np.float32(255), out=piece)
    return Dataset(images, labels)


def plays() -> str:
    """Ten of Shakespeare's plays, end to end: 1.3 million characters. Twelfth Night is the last."""
    with gzip.open(os.path.join(DATA, "plays.txt.gz"), "rt", encoding="ascii") as file:
        return file.read()


def beetles() -> Dataset:
    """Bliss's 481 flour beetles, one a row: x is the log dose of a poison, y is 1 if it died."""
    dose = [1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839]
    exposed = [59, 60, 62, 56, 63, 59, 62, 60]
    killed = [6, 13, 18, 28, 52, 53, 61, 60]
    died = np.concatenate([np.arange(n) < k for n, k in zip(exposed, killed, strict=True)])
    return Dataset(np.repeat(dose, exposed)[:, None], died.astype(np.int64), ("log dose",))


def penguins() -> Dataset:
    """The 342 Palmer penguins that were measured: x is four body sizes, y is the species."""
    import csv

    columns = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g")
    with open(os.path.join(DATA, "penguins.csv"), encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row[columns[0]] != "NA"]
    x = np.array([[float(row[column]) for column in columns] for row in rows])
    return Dataset(x, np.array([row["species"] for row in rows]), columns)
