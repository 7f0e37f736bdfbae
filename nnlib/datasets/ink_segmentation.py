"""Segmenting ink from paper in a photograph with shadows, grain, specks and ruled lines."""

from typing import Any, NamedTuple

import numpy as np

from nnlib.arrays import Array

FAINTEST = 0.06  # the least contrast with the paper that can be ink
CELLS = 100  # along the longer side of the grid on which connected components are found
SMALLEST = 3  # cells; a shorter component is noise
PEN_ODDS = 3  # light ink must stand out this many times more than dark ink to be chosen
DARKEST_RULING = 0.8  # of the pen's strength; anything stronger is taken to be the pen


class Ink(NamedTuple):
    pixels: Array  # (rows, columns): 0 for paper and 1 for ink
    alone: bool  # nothing else on the page is as much like a digit


def find_ink(photo: Array) -> Ink:
    """The most prominent handwriting in a (rows, columns, RGB) uint8 picture."""
    channels = np.ascontiguousarray(photo.transpose(2, 0, 1))
    if (paper := _flat_paper(channels)) is not None:
        return _ink(np.abs(channels - paper[..., None]).max(axis=0) / 255)

    # A morphological closing estimates the background: it removes thin dark lines but keeps
    # broad shadows. On the negative, it does the same for light lines.
    reach, negative = max(1, min(photo.shape[:2]) // 6), 255 - channels
    paper = _closing(channels, reach)
    brightness = np.maximum(paper, np.float32(80))  # a shadow dims ink and paper alike
    pen = _ink(((paper - channels) / brightness).max(axis=0))
    chalk = _ink((_closing(negative, reach) - negative).max(axis=0) / np.float32(255))
    is_pen = PEN_ODDS * _prominence(pen.pixels, channels) >= _prominence(chalk.pixels, channels)
    return pen if is_pen else chalk


def _flat_paper(channels: Array) -> Array | None:
    """The background of a drawing or a clean scan: mostly one colour, with few faint tones."""
    sample = channels[:, ::2, ::2].reshape(3, -1)
    paper = np.median(sample, axis=1).astype(np.float32)[:, None]
    distance = np.abs(sample - paper).max(axis=0)
    faint = (distance > 8) & (distance < distance.max() / 2)
    return paper if (distance <= 1).mean() > 0.5 and faint.mean() < 0.1 else None


def _ink(contrast: Array) -> Ink:
    """`contrast` is each pixel's distance from bare paper, in whichever colour shows it most."""
    usual = np.median(contrast[::3, ::3])
    contrast = contrast - usual
    threshold = max(FAINTEST, 6 * np.median(np.abs(contrast[::3, ::3])))
    ruling = _ruling(contrast)
    strength = _pen_strength(contrast, max(threshold, 1.15 * ruling))
    if ruling > DARKEST_RULING * strength:  # blank paper, or ink that runs from edge to edge
        strength, ruling = _pen_strength(contrast, threshold), 0
    if strength < 1.7 * threshold:  # grain only just gets over the threshold
        return Ink(np.zeros_like(contrast), True)
    # Now that the pen's strength is known, look again without what is fainter.
    ink, floor = contrast / strength, max(0.3, 0.15 + ruling / strength * 0.95)
    kept, alone = _main_component(ink, floor)
    return Ink(np.clip((ink - floor) / min(0.4, (1 - floor) / 2), 0, 1) * kept, alone)


def _pen_strength(contrast: Array, threshold: float) -> float:
    mask = _main_component(contrast, threshold).pixels
    return np.quantile(contrast[mask], 0.97) if mask.any() else 0


def _ruling(contrast: Array) -> float:
    """The contrast of ruled lines. Even tilted or curved, they cross every row or every column."""
    levels = []
    for sheet in (contrast, contrast.T):
        thirds = np.array([band.max(axis=0, initial=0) for band in np.array_split(sheet, 3)])
        levels.append(np.quantile(thirds.max(axis=0), 0.15))
        # If the paper does not fill the picture, lines still cross each third of most columns.
        levels.append(np.median(thirds.min(axis=0)))
    return float(max(levels))


def _prominence(ink: Array, channels: Array) -> float:
    """Colour distance from the surroundings. It is low if the holes in an 8 were taken for ink."""
    rows, columns = np.nonzero(ink > 0.5)
    if not rows.size:
        return 0.0
    margin = max(np.ptp(rows), np.ptp(columns), min(ink.shape) // 3) // 2
    down, across = (slice(max(0, i.min() - margin), i.max() + margin, 2) for i in (rows, columns))
    around = np.median(channels[:, down, across], axis=(1, 2))
    return float(np.abs(np.median(channels[:, rows, columns], axis=1) - around).max())


def _closing(channels: Array, reach: int) -> Array:
    padded = np.pad(channels, [(0, 0), (2 * reach,) * 2, (2 * reach,) * 2], mode="edge")
    return _sliding(np.minimum, _sliding(np.maximum, padded, reach), reach)


def _sliding(extreme: Any, channels: Array, reach: int) -> Array:
    """A minimum or maximum filter over squares of side 2 × reach + 1, in O(log reach) passes."""
    span = 1
    while span <= 2 * reach:
        step = min(span, 2 * reach + 1 - span)
        channels = extreme(channels[:, step:], channels[:, :-step])
        channels = extreme(channels[:, :, step:], channels[:, :, :-step])
        span += step
    return channels


def _main_component(ink: Array, threshold: float) -> Ink:
    """A mask of the heaviest component, and of any near enough to be another stroke of it."""
    mask, side = ink > threshold, -(-max(ink.shape) // CELLS)
    mass = (ink - threshold) ** 2 * mask  # so a short bold line outweighs a wide grainy desk
    for axis in (0, 1):
        mass = np.add.reduceat(mass, np.arange(0, ink.shape[axis], side), axis=axis)

    def weight(cells: Array) -> float:
        at_edge = (cells == 0).any() or (cells + 1 == mass.shape).any()  # a desk, or a thumb
        return float(mass[*cells.T].sum()) * (0.05 if at_edge and side > 1 else 1)

    components = _connected_components(mass > 0)
    components = [cells for cells in components if np.ptp(cells, axis=0).max() + 1 >= SMALLEST]
    keep = np.zeros(mass.shape, dtype=bool)
    alone = True
    if components:
        main = max(components, key=weight)
        low, high, heaviest = main.min(axis=0), main.max(axis=0), weight(main)
        for cells in components:
            gaps = np.maximum(low - cells.max(axis=0), cells.min(axis=0) - high)
            is_near = gaps.max() <= 0.4 * (high - low).max()
            keep[*cells.T] = is_near and weight(cells) >= 0.04 * heaviest
            as_tall = np.ptp(cells[:, 0]) > 0.7 * (high - low)[0] and weight(cells) > 0.3 * heaviest
            alone &= not (as_tall and gaps.max() > 0)
    kept = keep.repeat(side, axis=0).repeat(side, axis=1)[: len(ink), : ink.shape[1]]
    return Ink(mask & kept, alone)


def _connected_components(filled: Array) -> list[Array]:
    """The (row, column) pairs of each group of touching cells."""
    left, groups = set(map(tuple, np.argwhere(filled).tolist())), []
    while left:
        group = [left.pop()]
        for row, column in group:  # the list grows as neighbours are found
            near = left & {(row + i, column + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
            left -= near
            group.extend(near)
        groups.append(np.array(group))
    return groups
