"""What the output neuron of a yes-or-no network sees, when that fits on a plane."""

from numpy.typing import ArrayLike

from nnlib.arrays import Array
from nnlib.network import Network


def representation(net: Network, x: ArrayLike) -> Array:
    if len(net.layers) < 2 or net.layers[-1].input_shape != (2,) or net.output != "sigmoid":
        raise ValueError('This needs a last hidden layer of two units, and output="sigmoid".')
    return net.layer_outputs(x)[-2]
