"""Putting a network together: checking that its layers fit, and keeping it whole afterwards."""

import copy
import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from nnlib._support.checks.custom_layers import try_out
from nnlib._support.data.encoding import Encoding
from nnlib.arrays import Array

from .flat_parameters import gather
from .layer_base import LayerBookkeeping, assign, is_built_in

VALUES_AT_ONCE = 250_000  # predicting in pieces of this size keeps memory small and in cache
FIXED = ("layers", "output", "dtype", "input_shape", "n_outputs")


class NetworkBookkeeping:
    layers: tuple[Any, ...]
    forward: Any
    flat: Array
    encoding: Encoding
    columns: dict[str, list[str]] | None  # of a table, for read_csv(like=...)
    first_to_learn: int  # the first layer that has parameters

    def _assemble(self, layers: Sequence[Any], output: str, dtype: DTypeLike) -> None:
        if np.dtype(dtype) not in (np.float32, np.float64):
            raise ValueError(f"dtype must be float32 or float64; got {np.dtype(dtype)}.")
        shapes = _shapes(layers)
        _check_ending(layers, shapes[-1], output)
        self.encoding = Encoding(shapes[0], shapes[-1][0], output, np.dtype(dtype))
        self.columns = None
        self.first_to_learn = [bool(layer.parameter_names) for layer in layers].index(True)
        self._widest = max(map(math.prod, shapes))
        vars(self)["layers"], vars(self)["flat"] = gather(layers, self.dtype)

    def parameters(self) -> list[Array]:
        """The live arrays, in layer order, weights then bias."""
        return [array for layer in self.layers for array in layer.parameters()]

    @property
    def n_parameters(self) -> int:
        return self.flat.size

    @property
    def output(self) -> str:
        return self.encoding.output

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.encoding.dtype

    @property
    def input_shape(self) -> tuple[int, ...]:
        return self.encoding.input_shape

    @property
    def n_outputs(self) -> int:
        return self.encoding.outputs

    @property
    def classes(self) -> Array | None:
        """The label behind each softmax output, or a sigmoid's (no, yes). Set by the first fit."""
        return self.encoding.labels.classes if self.encoding.labels else None

    def forward_in_pieces(self, batch: Array) -> Array:
        """The logits of a checked batch of any size."""
        rows = max(16, VALUES_AT_ONCE // self._widest)
        pieces = [self.forward(batch[i : i + rows])[0] for i in range(0, len(batch), rows)]
        return np.concatenate(pieces)

    def copy(self) -> Self:
        return copy.deepcopy(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "flat":
            return assign(self.flat, value, "flat")
        if name in FIXED:
            raise AttributeError(
                f"A network's {name} cannot be changed. Build a new one, which keeps the weights: "
                'nn.Network(net.layers, output="…").'
            )
        if name in ("weights", "bias", "parameters"):
            raise AttributeError(f"To set {name}, assign to net.layers[i].weights or to net.flat.")
        super().__setattr__(name, value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Copying turns views into separate arrays. Each layer has had its first weights already.
        vars(self)["layers"], vars(self)["flat"] = gather(self.layers, self.dtype, redraw=False)

    def __repr__(self) -> str:
        layers = "".join(f"    {layer},\n" for layer in self.layers)
        return f"Network([\n{layers}], output={self.output!r})"


def _shapes(layers: Sequence[Any]) -> list[tuple[int, ...]]:
    """The shape of an example at each stage, once each layer is known to fit the one before."""
    listed = isinstance(layers, Sequence)
    if not (listed and all(isinstance(layer, LayerBookkeeping) for layer in layers)):
        raise ValueError(
            "Network takes a list of layers, like [nn.Dense(2, 1)]. A layer of your own starts "
            "`class Mine(nn.Layer)`. To give sizes instead, use nn.mlp."
        )
    if not any(layer.parameter_names for layer in layers):
        raise ValueError("A network needs at least one layer with weights.")
    shapes = [tuple(layer.input_shape) for layer in layers if layer.input_shape][:1]
    if not shapes:
        raise ValueError(f"In {layers[0]}, set self.input_shape to the shape of one example.")
    for i, layer in enumerate(layers):
        if layer.input_shape and tuple(layer.input_shape) != shapes[-1]:
            raise ValueError(
                f"{layers[i - 1]} gives shape {shapes[-1]}, but {layer} takes {layer.input_shape}."
            )
        known = is_built_in(type(layer))
        shapes.append((layer.output_shape or shapes[-1]) if known else try_out(layer, shapes[-1]))
    return shapes


def _check_ending(layers: Sequence[Any], shape: tuple[int, ...], output: str) -> None:
    if len(shape) != 1:
        raise ValueError(f"A network must end in a flat row of outputs, not in shape {shape}.")
    if output == "softmax" and shape == (1,):
        raise ValueError('softmax of one output is always 1. For yes/no, use output="sigmoid".')
    last = next(layer for layer in reversed(layers) if type(layer).__name__ != "Dropout")
    if output != "identity" and (g := activation_of(last)) != "identity":
        raise ValueError(
            f'output="{output}" applies the {output} itself, so it would come on top of the last '
            f"layer's {g}, and some answers could never be given. Take that {g} away."
        )


def activation_of(layer: Any) -> str:
    name = "name" if type(layer).__name__ == "Activation" else "activation"
    return getattr(layer, name, None) or "identity"
