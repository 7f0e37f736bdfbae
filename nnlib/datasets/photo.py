"""A picture file of one digit, read as the network expects it."""

import io
import warnings
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageFilter, ImageOps

from nnlib.arrays import Array

from .centring import BOX, centre_digit
from .ink_segmentation import find_ink
from .sources import MEGABYTE, read_source

MAX_BYTES = 50 * MEGABYTE
MAX_PIXELS = 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
WORKING_SIDE = 1000  # a larger picture is shrunk towards this; a ballpoint's line survives it


def read_digit(source: Any) -> Array:
    """One handwritten digit as (28, 28) float32, prepared as MNIST's digits were.

    `source` is a path or an uploaded file. The ink may be dark or light, and anywhere.
    """
    name, content = read_source(source, MAX_BYTES)
    ink, alone = find_ink(_upright(name, content))
    advice = "Write one large digit, in a pen that stands out, and leave a margin round it."
    if not ink.any():
        raise ValueError(f"{name}: no digit found. {advice}")
    digit = centre_digit(ink)
    if fault := _unlike_a_digit(digit, ink) if alone else "there is more than one mark":
        raise ValueError(f"{name} does not look like one digit: {fault}. {advice}")
    return digit


def _unlike_a_digit(digit: Array, ink: Array) -> str | None:
    """Why this is not a digit, or None. These limits reject under 0.1% of MNIST's test digits."""
    if digit.sum() > 0.68 * BOX**2:
        return "it is a solid patch"
    if (digit.sum(axis=0) > 0.9 * BOX).sum() > 1 < (digit.sum(axis=1) > 0.9 * BOX).sum():
        return "it is a frame"
    if digit.any(axis=0).sum() > 2.2 * digit.any(axis=1).sum():
        return "it is far wider than it is tall"
    crossings = (np.diff(ink > 0, axis=1).sum(axis=1) + 1) // 2  # of a stroke, along each row
    if np.median(crossings[crossings > 0]) > 4:
        return "it has too many strokes"
    return None


def read_photo(source: Any) -> Array:
    """The picture that `read_digit` starts from: upright, (rows, columns, RGB), 0 to 255."""
    return _upright(*read_source(source, MAX_BYTES))


def _upright(name: str, content: bytes) -> Array:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of size and of corrupt EXIF
            picture = Image.open(io.BytesIO(content), formats=FORMATS)
            if picture.width * picture.height > MAX_PIXELS:  # known before decoding
                raise Image.DecompressionBombError
            shrink = max(1, max(picture.size) // WORKING_SIDE)
            picture.draft("RGB", (-(-picture.width // shrink), -(-picture.height // shrink)))
            small = _turned(_shrunk(picture), picture)
    except Image.DecompressionBombError:
        raise ValueError(
            f"{name} is over the limit of {MAX_PIXELS // 10**6} megapixels. Crop or shrink it."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise ValueError(
            f"{name} cannot be read as a picture: it is damaged, or is not one of "
            f"{', '.join(FORMATS)}. Export it as JPEG; an iPhone's HEIC photos need this too."
        ) from error
    return _opaque(np.asarray(small)) if small.mode == "RGBA" else np.asarray(small)


def _turned(small: Image.Image, original: Image.Image) -> Image.Image:
    """Apply the EXIF orientation alone: `exif_transpose` fails if any other tag is corrupt."""
    bare, tag = Image.frombytes(small.mode, small.size, small.tobytes()), ExifTags.Base.Orientation
    orientation = original.getexif().get(tag)
    bare.getexif()[tag] = orientation if orientation in range(1, 9) else 1
    return ImageOps.exif_transpose(bare)


def _shrunk(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):  # over 8 bits a pixel, which `convert` would clip
        grey = picture.convert("F")
        scale = 255 / max(float(np.max(grey.getextrema())), 1)
        picture = grey.point(lambda value: value * scale).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    picture = picture.reduce(max(1, round(max(picture.size) / WORKING_SIDE)))
    if min(picture.size) > 200 and mode == "RGB":
        picture = picture.filter(ImageFilter.BoxBlur(0.5))  # reduces sensor noise
    return picture


def _opaque(pixels: Array) -> Array:
    """Fill in whatever is transparent, so that the ink stands out whatever its colour."""
    colour, cover = pixels[..., :3], pixels[..., 3:] / np.float32(255)
    solid = cover[..., 0] > 0.5
    box = solid.any(axis=0).sum() * solid.any(axis=1).sum()
    is_sheet = solid.sum() > 0.75 * box and np.ptp(colour[solid], axis=0).max() > 25
    if is_sheet or solid.all():  # paper with writing on it, as in a screenshot with a clear border
        paper = np.median(colour[solid], axis=0)
        return (cover * colour + (1 - cover) * paper).round().astype(np.uint8)
    return np.repeat(255 - pixels[..., 3:], 3, axis=2)
