import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import nnlib as nn

BIRDS = nn.datasets.penguins()


@pytest.fixture
def saved(tmp_path):
    net = nn.mlp([4, 5, 3], "tanh", "softmax", dropout=0.1)
    nn.fit(net, BIRDS.x, BIRDS.y, optimizer=nn.Adam(0.03), epochs=3, standardize=True)
    path = tmp_path / "my birds é.npz"
    net.save(path)
    return net, path


def test_a_new_process_predicts_the_same(saved):
    net, path = saved
    code = (
        "import json, sys, nnlib as nn; net = nn.load(sys.argv[1]); x = nn.datasets.penguins().x;"
        "print(json.dumps([net(x).tolist(), net.predict(x).tolist()]))"
    )
    outputs, labels = json.loads(subprocess.check_output([sys.executable, "-c", code, path]))
    assert outputs == net(BIRDS.x).tolist() and labels == net.predict(BIRDS.x).tolist()


def test_format_1_opens():
    net = nn.load(Path(__file__).parent / "data" / "network-format-1.npz")
    assert net.classes.tolist() == ["Adelie", "Chinstrap", "Gentoo"]
    assert nn.accuracy(net, BIRDS.x, BIRDS.y) > 0.98


def test_a_cnn_saved_by_the_second_release_answers_as_it_did():
    net = nn.load(Path(__file__).parent / "data" / "cnn-0.2.0.npz")
    assert net(np.eye(8)) == pytest.approx([2.134717e-05, 0.9999787], rel=1e-4)
    assert net.predict(np.eye(8)) == "oak"


def test_regression_keeps_its_units_and_dtype(tmp_path):
    net = nn.mlp([1, 1], dtype=np.float64)
    x = np.arange(100)
    nn.fit(net, x, 2 * x + 1, optimizer=nn.SGD(0.1), epochs=30, standardize=True)
    net.save(tmp_path / "line")
    loaded = nn.load(tmp_path / "line")
    assert loaded.predict(50) == pytest.approx(101) and loaded.dtype == np.float64


def test_damage_anywhere_is_refused_or_harmless(saved):
    net, path = saved
    whole, rng = path.read_bytes(), np.random.default_rng(0)
    for position in rng.integers(0, len(whole), 150):
        path.write_bytes(whole[:position])
        with pytest.raises(ValueError, match="not a whole nnlib network"):
            nn.load(path)
        path.write_bytes(whole[:position] + bytes([whole[position] ^ 0x55]) + whole[position + 1 :])
        try:
            loaded = nn.load(path)
        except ValueError as error:
            assert path.name in str(error)
        else:
            assert np.array_equal(loaded(BIRDS.x), net(BIRDS.x))
            assert np.array_equal(loaded.classes, net.classes)


def test_foreign_files_are_refused(tmp_path):
    def npz(**arrays):
        np.savez(file := io.BytesIO(), **arrays)
        return file.getvalue()

    for content in [b"a,b\n1,2\n", pickle.dumps([1]), npz(a=[1]), npz(header=np.array([{}]))]:
        (tmp_path / "other.npz").write_bytes(content)
        with pytest.raises(ValueError, match=r"other\.npz is not"):
            nn.load(tmp_path / "other.npz")


def test_newer_and_oversized_files_say_so(saved, monkeypatch):
    _, path = saved
    monkeypatch.setattr("nnlib._support.network.file_format.VERSION", 0)
    with pytest.raises(ValueError, match="newer nnlib"):
        nn.load(path)
    monkeypatch.setattr("nnlib._support.network.file_format.MAX_BYTES", 100)
    with pytest.raises(ValueError, match="the limit"):
        nn.load(path)


def test_a_failed_save_leaves_the_old_file_whole(saved, monkeypatch):
    net, path = saved
    before = path.read_bytes()

    def disk_full(file, **arrays):
        file.write(b"half")
        raise OSError("disk full")

    monkeypatch.setattr(np, "savez", disk_full)
    with pytest.raises(OSError):
        net.save(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]
