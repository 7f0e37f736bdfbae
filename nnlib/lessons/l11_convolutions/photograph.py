"""A colour photograph to filter: the portrait of Grace Hopper that comes with matplotlib."""

import numpy as np
from matplotlib.cbook import get_sample_data
from PIL import Image

from nnlib.arrays import Array


def photograph() -> Array:
    """Red, green and blue channels from 0 to 1, small enough for a convolution in plain loops."""
    with Image.open(str(get_sample_data("grace_hopper.jpg", asfileobj=False))) as picture:
        return np.moveaxis(np.asarray(picture.reduce(8)), 2, 0) / 255
