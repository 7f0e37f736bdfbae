"""Telling ink from paper in a photograph with shadows, grain, specks and ruled lines."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from nnlib.arrays import Array

FAINTEST = 0.06  # the least contrast with the paper that can be ink
CELLS = 100  # along the longer side of the grid on which marks are grouped
SMALLEST = 3  # cells; a shorter mark is a speck
PEN_ODDS = 3  # light ink must stand out this many times more than dark ink to be chosen
DARKEST_RULING = 0.8  # of the pen's strength; anything stronger is taken to be the pen


class Mark(NamedTuple):
    ink: Array  # 0 for paper and 1 for ink
    alone: bool  # nothing else on the page is as much like a digit


def find_ink(photo: Array) -> Mark:
    """The main mark in a picture of (rows, columns, RGB) bytes."""
    channels = np.ascontiguousarray(photo.transpose(2, 0, 1))
    if (paper := _flat_paper(channels)) is not None:
        return _ink(np.abs(channels - paper[..., None]).max(axis=0) / 255)

    # Spreading the lightest value nearby, then the darkest, wipes out any dark line but leaves
    # broad shadows where they were. On the negative, the same wipes out light lines.
    reach, negative = max(1, min(photo.shape[:2]) // 6), 255 - channels
    paper = _wipe(channels, reach)
    brightness = np.maximum(paper, np.float32(80))  # a shadow dims ink and paper alike
    pen = _ink(((paper - channels) / brightness).max(axis=0))
    chalk = _ink((_wipe(negative, reach) - negative).max(axis=0) / np.float32(255))
    is_pen = PEN_ODDS * _prominence(pen.ink, channels) >= _prominence(chalk.ink, channels)
    return pen if is_pen else chalk


def _flat_paper(channels: Array) -> Array | None:
    """The background of a drawing or a clean scan: mostly one colour, with few faint tones."""
    sample = channels[:, ::2, ::2].reshape(3, -1)
    paper = np.median(sample, axis=1).astype(np.float32)[:, None]
    distance = np.abs(sample - paper).max(axis=0)
    faint = (distance > 8) & (distance < distance.max() / 2)
    return paper if (distance <= 1).mean() > 0.5 and faint.mean() < 0.1 else None


def _ink(contrast: Array) -> Mark:
    """`contrast` is each pixel's distance from bare paper, in whichever colour shows it most."""
    usual = np.median(contrast[::3, ::3])
    contrast = contrast - usual
    threshold = max(FAINTEST, 6 * np.median(np.abs(contrast[::3, ::3])))
    ruling = _ruling(contrast)
    marked = _main_mark(contrast, max(threshold, 1.15 * ruling)).ink
    strength = np.quantile(contrast[marked], 0.97) if marked.any() else 0
    if ruling > DARKEST_RULING * strength:  # blank paper, or ink that runs from edge to edge
        marked, ruling = _main_mark(contrast, threshold).ink, 0
        strength = np.quantile(contrast[marked], 0.97) if marked.any() else 0
    if strength < 1.7 * threshold:  # grain only just gets over the threshold
        return Mark(np.zeros_like(contrast), True)
    # Now that the pen's strength is known, look again without what is fainter.
    ink, floor = contrast / strength, max(0.3, 0.15 + ruling / strength * 0.95)
    kept, alone = _main_mark(ink, floor)
    return Mark(np.clip((ink - floor) / min(0.4, (1 - floor) / 2), 0, 1) * kept, alone)


def _ruling(contrast: Array) -> float:
    """How strong the paper's lines are. Tilted or bowed, they cross every row or every column."""
    levels = []
    for sheet in (contrast, contrast.T):
        thirds = np.array([band.max(axis=0, initial=0) for band in np.array_split(sheet, 3)])
        levels.append(np.quantile(thirds.max(axis=0), 0.15))
        levels.append(np.median(thirds.min(axis=0)))  # with a desk in view: most, and many times
    return float(max(levels))


def _prominence(ink: Array, channels: Array) -> float:
    """How unlike its surroundings a mark is. The holes in an 8 are a mark, but just like paper."""
    rows, columns = np.nonzero(ink > 0.5)
    if not rows.size:
        return 0.0
    margin = max(np.ptp(rows), np.ptp(columns), min(ink.shape) // 3) // 2
    down, across = (slice(max(0, i.min() - margin), i.max() + margin, 2) for i in (rows, columns))
    around = np.median(channels[:, down, across], axis=(1, 2))
    return float(np.abs(np.median(channels[:, rows, columns], axis=1) - around).max())


def _wipe(channels: Array, reach: int) -> Array:
    padded = np.pad(channels, [(0, 0), (2 * reach,) * 2, (2 * reach,) * 2], mode="edge")
    return _running(np.minimum, _running(np.maximum, padded, reach), reach)


def _running(extreme: Any, channels: Array, reach: int) -> Array:
    """The extreme of each square of side 2 × reach + 1, found by doubling the span covered."""
    span = 1
    while span <= 2 * reach:
        step = min(span, 2 * reach + 1 - span)
        channels = extreme(channels[:, step:], channels[:, :-step])
        channels = extreme(channels[:, :, step:], channels[:, :, :-step])
        span += step
    return channels


def _main_mark(ink: Array, threshold: float) -> Mark:
    """The pixels of the heaviest mark, and of any near enough to be another stroke of it."""
    marked, side = ink > threshold, -(-max(ink.shape) // CELLS)
    mass = (ink - threshold) ** 2 * marked  # so a short bold line outweighs a wide grainy desk
    for axis in (0, 1):
        mass = np.add.reduceat(mass, np.arange(0, ink.shape[axis], side), axis=axis)

    def weight(cells: Array) -> float:
        at_edge = (cells == 0).any() or (cells + 1 == mass.shape).any()  # a desk, or a thumb
        return float(mass[*cells.T].sum()) * (0.05 if at_edge and side > 1 else 1)

    marks = [cells for cells in _groups(mass > 0) if np.ptp(cells, axis=0).max() + 1 >= SMALLEST]
    keep = np.zeros(mass.shape, dtype=bool)
    alone = True
    if marks:
        main = max(marks, key=weight)
        low, high, heaviest = main.min(axis=0), main.max(axis=0), weight(main)
        for cells in marks:
            gaps = np.maximum(low - cells.max(axis=0), cells.min(axis=0) - high)
            is_near = gaps.max() <= 0.4 * (high - low).max()
            keep[*cells.T] = is_near and weight(cells) >= 0.04 * heaviest
            as_tall = np.ptp(cells[:, 0]) > 0.7 * (high - low)[0] and weight(cells) > 0.3 * heaviest
            alone &= not (as_tall and gaps.max() > 0)
    kept = keep.repeat(side, axis=0).repeat(side, axis=1)[: len(ink), : ink.shape[1]]
    return Mark(marked & kept, alone)


def _groups(filled: Array) -> list[Array]:
    """The (row, column) pairs of each group of touching cells."""
    left, groups = set(map(tuple, np.argwhere(filled).tolist())), []
    while left:
        group = [left.pop()]
        for row, column in group:  # the list grows as neighbours are found
            near = left.intersection(
                product(range(row - 1, row + 2), range(column - 1, column + 2))
            )
            left -= near
            group.extend(near)
        groups.append(np.array(group))
    return groups
