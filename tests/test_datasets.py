import gzip
import hashlib
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import nnlib as nn
from nnlib.datasets.bundled import DATA

PUBLISHED_MD5 = {
    "train-images-idx3-ubyte": "6bbc9ace898e44ae57da46a324031adb",
    "train-labels-idx1-ubyte": "a25bea736e30d166cdddb491f175f624",
    "t10k-images-idx3-ubyte": "2646ac647ad5339dbf082846283269ea",
    "t10k-labels-idx1-ubyte": "27ae3e4e09519cfbb04c329615203637",
}


def test_mnist_is_whole():
    for name, checksum in PUBLISHED_MD5.items():
        content = gzip.decompress((Path(DATA) / "mnist" / f"{name}.gz").read_bytes())
        assert hashlib.md5(content).hexdigest() == checksum
    train, test = nn.datasets.mnist()
    assert (train.x.shape, test.x.shape) == ((60_000, 28, 28), (10_000, 28, 28))
    assert (train.x.dtype, train.x.min(), train.x.max()) == (np.float32, 0, 1)
    assert train.x.mean() == pytest.approx(0.1307, abs=1e-4)
    assert train.y[:5].tolist() == [5, 0, 4, 1, 9] and test.y[:5].tolist() == [7, 2, 1, 0, 4]


def test_beetles_and_penguins():
    beetles, birds = nn.datasets.beetles(), nn.datasets.penguins()
    assert (len(beetles), beetles.y.sum()) == (481, 291)
    assert np.unique(birds.y, return_counts=True)[1].tolist() == [151, 68, 123]


@pytest.mark.parametrize("name", ["blobs", "circle", "spiral", "moons", "xor", "ellipse"])
def test_generated_classes_are_seeded_and_learnable(name):
    make = getattr(nn.datasets, name)
    train, test = make(600, seed=1), make(300, seed=2)
    assert np.array_equal(train.x, make(600, seed=1).x) and np.abs(train.x).max() < 1.2
    assert KNeighborsClassifier(1).fit(train.x, train.y).score(test.x, test.y) > 0.93


def test_split_loses_no_row_and_keeps_class_shares():
    rng = np.random.default_rng(0)
    for seed in range(30):
        y = rng.integers(0, 3, rng.integers(10, 200)) // 2
        share = rng.uniform(0.1, 0.9)
        train, test = nn.datasets.Dataset(np.arange(len(y)), y).split(share, seed)
        assert sorted([*train.x, *test.x]) == list(range(len(y)))
        assert abs(test.y.sum() - share * y.sum()) < 1.5


def test_digits_are_the_first_of_mnist_in_rows():
    whole = nn.datasets.mnist()[0]
    X, labels = nn.datasets.digits(50, only=[4, 9])
    rows = np.flatnonzero((whole.y == 4) | (whole.y == 9))[:50]
    assert X.shape == (50, 784) and np.array_equal(labels, whole.y[rows])
    assert np.allclose(X, whole.x[rows].reshape(50, 784))


@pytest.mark.parametrize("seed", range(30))
def test_a_split_has_the_size_asked_for_whatever_the_targets(seed):
    rng = np.random.default_rng(seed)
    rare_classes = np.minimum(rng.geometric(0.2, 500), 40)
    for y in (np.arange(500) * 1000, rng.integers(0, 300, 500), rare_classes):
        train, test = nn.datasets.Dataset(np.arange(500), y).split(0.2, seed)
        assert len(test) == 100 and sorted([*train.x, *test.x]) == list(range(500))
    assert set(train.y) == set(rare_classes)


@pytest.mark.parametrize("kind", [bool, int, float])
def test_a_column_of_zeros_and_ones_flags_rows(kind):
    data, flags = nn.datasets.Dataset(np.arange(6), np.zeros(6)), np.array([0, 0, 1, 0, 1, 1], kind)
    assert data.divide(flags)[1].x.tolist() == data[flags].x.tolist() == [2, 4, 5]
    assert data.divide([0, 1])[1].x.tolist() == [0, 1]
