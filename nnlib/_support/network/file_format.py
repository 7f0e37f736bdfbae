"""Saving and loading networks: a NumPy .npz of plain arrays and one JSON header, never a pickle."""

import json
import math
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from nnlib._support.data.column_names import Columns
from nnlib._support.data.labels import Labels
from nnlib._support.data.pixel_range import PixelScale
from nnlib._support.output.atomic_write import replacing
from nnlib.preprocessing import Scaling

from .layer_base import is_built_in

FORMAT, VERSION = "nnlib network", 1
MAX_BYTES, MAX_LAYERS = 1_000_000_000, 10_000
SCALINGS, NAMES = ("input_scaling", "target_scaling"), ("input_names", "target_names")
OWN = "own "  # before the name of a layer class that is not nnlib's


def save(network: Any, path: str | PathLike[str]) -> None:
    encoding, path = network.encoding, Path(path).expanduser()
    header = {
        "format": FORMAT,
        "version": VERSION,
        "layers": [_describe(layer) for layer in network.layers],
        "output": network.output,
        "columns": network.columns,
        "reading": getattr(network.columns, "__dict__", {}),
        "input_range": encoding.pixels and [0, encoding.pixels.top],
        "labels_as_rows": bool(encoding.labels and encoding.labels.as_rows),
        "trained": encoding.scale_is_fixed,
        **{name: getattr(encoding, name) for name in ("pixels", "runs", *NAMES)},
    }
    arrays: dict[str, Any] = {"parameters": network.flat}
    if encoding.labels:
        arrays["classes"] = encoding.labels.classes
    for name in SCALINGS:
        if scaling := getattr(encoding, name):
            arrays[name] = np.stack([scaling.mean, scaling.spread])
    arrays = {"header": np.array(json.dumps(header | {"arrays": list(arrays)})), **arrays}
    if not all(is_built_in(type(layer)) for layer in network.layers):
        _require_same_when_rebuilt(network, arrays)
    if path.is_file() and not _looks_like_ours(path):
        raise FileExistsError(f"{path.name} is there already, and is no network. Use another name.")
    with replacing(path) as file:
        np.savez(file, **arrays)


def load(path: str | PathLike[str], build: Any, layer_types: Sequence[type]) -> Any:
    name = Path(path).name
    with open(Path(path).expanduser(), "rb") as file:
        try:
            with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
                members = zipfile.ZipFile(file).infolist()
                if sum(member.file_size for member in members) > MAX_BYTES:
                    raise _Refusal(f"unpacks to over {MAX_BYTES // 10**9} GB, the limit.")
                return _rebuild(dict(archive), build, layer_types)
        except _Refusal as refusal:
            raise ValueError(f"{name} {refusal}") from None
        except _DAMAGE as error:
            raise ValueError(
                f"{name} is not a whole nnlib network: it is damaged, cut off, or another kind of "
                "file. Save the network again with net.save."
            ) from error


class _Refusal(Exception):
    """A readable file that cannot be loaded. The message says why."""


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError),
    *(AttributeError, KeyError, TypeError, ValueError),
)


def _type_name(kind: type) -> str:
    return kind.__name__ if is_built_in(kind) else OWN + kind.__name__


def _describe(layer: Any) -> dict[str, Any]:
    settings = {
        name: value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        for name, value in layer.settings().items()
    }
    for name, value in settings.items():
        try:
            json.dumps(value)
        except TypeError:
            raise ValueError(
                f"Cannot save {layer}: {name} is not a number, text or list."
            ) from None
    return {"type": _type_name(type(layer)), **settings}


def _require_same_when_rebuilt(network: Any, arrays: Mapping[str, Any]) -> None:
    x = np.random.default_rng(0).random((3, *network.input_shape)).astype(network.dtype)
    try:
        twin = _rebuild(arrays, type(network), list(map(type, network.layers)))
        same = np.array_equal(twin.forward(x)[0], network.forward(x)[0], equal_nan=True)
    except _DAMAGE:
        same = False
    if not same:
        raise ValueError(
            "This network would not load as it is. A layer of your own must keep each argument of "
            "__init__ in an attribute of that name, and list what it learns in parameter_names."
        )


def _looks_like_ours(path: Path) -> bool:
    """A zip file names its first member at byte 30, so even a truncated one is recognised."""
    with open(path, "rb") as file:
        start = file.read(40)
    return not start or start[30:] == b"header.npy"


def _rebuild(archive: Any, build: Any, layer_types: Sequence[type]) -> Any:
    header = json.loads(str(archive["header"]))
    if header["format"] != FORMAT or set(header.get("arrays", ())) - set(archive):
        raise KeyError("format")
    if header["version"] > VERSION:
        raise _Refusal("was saved by a newer nnlib. Update the course first.")
    if len(header["layers"]) > MAX_LAYERS:
        raise _Refusal(f"has over {MAX_LAYERS:,} layers, the limit.")
    parameters, known = archive["parameters"], {_type_name(kind): kind for kind in layer_types}
    if sum(map(_fewest_parameters, header["layers"])) > parameters.size:
        raise ValueError("The layers are larger than the weights that came with them.")
    for kind in (settings["type"] for settings in header["layers"]):
        if kind.startswith(OWN) and kind not in known:
            own = kind.removeprefix(OWN)
            raise _Refusal(f"has a layer of your own. Define it, and add layers=[{own}].")
    layers = [known[settings.pop("type")](**settings) for settings in header["layers"]]
    # The output is set afterwards: old files may end in an activation, which Network now refuses.
    network = build(layers, dtype=parameters.dtype)
    network.flat = parameters.reshape(network.flat.shape)
    if header["columns"] is not None:
        network.columns = Columns(header["columns"]).but(**header.get("reading", {}))
    network.encoding = replace(network.encoding, **_learnt(header, archive, network))
    return network


def _fewest_parameters(settings: dict[str, Any]) -> int:
    """A floor on a layer's size, to refuse a false claim before any memory is spent on it."""
    match settings:
        case {"type": "Dense", "inputs": inputs, "outputs": outputs}:
            sides = [inputs, outputs]
        case {"type": "Convolution", "input_shape": shape, "channels": channels, "kernel": kernel}:
            sides = [[1, *shape][-3], channels, kernel, kernel]
        case {"type": "Recurrent" | "GatedRecurrent", "inputs": inputs, "units": units}:
            sides = [units, abs(inputs) + abs(units)]
        case _:
            return 0
    return math.prod(map(abs, sides))


def _learnt(header: dict[str, Any], archive: Any, network: Any) -> dict[str, Any]:
    if header["output"] not in ("identity", "sigmoid", "softmax"):
        raise KeyError("output")
    span = header["input_range"]
    takes_images = len(network.input_shape) == 3 or network.input_shape == (784,)
    learnt: dict[str, Any] = {name: Scaling(*archive[name]) for name in SCALINGS if name in archive}
    learnt |= {name: tuple(header[name]) for name in NAMES if header.get(name)}
    trained = header.get("trained", bool(span))
    learnt |= {"output": header["output"], "scale_is_fixed": trained}
    learnt["runs"] = abs(int(header.get("runs", trained)))
    if "classes" in archive:
        classes, as_rows = archive["classes"], header["labels_as_rows"]
        learnt["labels"] = Labels(classes, header["output"], network.n_outputs, as_rows)
    if header.get("pixels"):
        learnt["pixels"] = PixelScale(*header["pixels"])
    elif "pixels" not in header and takes_images and span in ([0, 1], [0, 255]):
        learnt["pixels"] = PixelScale(span[1])  # old files keep only the pixels' range
    return learnt
