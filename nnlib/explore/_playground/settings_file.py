"""Settings as a small, versioned JSON file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nnlib._support.output.atomic_write import replacing
from nnlib.explore.engine import Control, Values
from nnlib.plots import CLASS_COLORS

from .examples import MOST_CLICKED
from .layout import REACH
from .run import LARGEST_WEIGHT, LAST_EPOCH
from .settings import OWN, RETUNES, Stage, checked

FORMAT, VERSION = "nnlib playground", 2
REQUIRED_KEYS = {"format", "version", "settings", "points"}
MOST_BYTES = 1_000_000


def write(path: Path, settings: Values, points: Any, stages: list[Stage], overwrite: bool) -> None:
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Give a file's name, like playground.json.")
    if path.exists() and not overwrite:
        raise FileExistsError(
            f"{path.name} already exists. Choose another name, or ask to overwrite it."
        )
    if path.exists() and path.stat().st_size and not _is_ours(path):
        raise FileExistsError(f"{path.name} was not saved by the playground. Choose another name.")
    content = {"format": FORMAT, "version": 1, "settings": settings, "points": points}
    if len(stages) > 1 or stages[0].edit:
        content |= {"version": VERSION, "stages": list(_encode_stages(stages))}
    text = json.dumps(content, indent=2).encode() + b"\n"
    if len(text) > MOST_BYTES:
        raise ValueError("This run has too many changes to save. Restart it, and then save.")
    with replacing(path) as file:
        file.write(text)


def _is_ours(path: Path) -> bool:
    with open(path, "rb") as file:
        return FORMAT.encode() in file.read(60)


def _encode_stages(stages: list[Stage]) -> Iterator[dict[str, Any]]:
    """Each stage gives its points as the number kept from the stage before, and those added."""
    before: Any = ()
    for epoch, settings, edit in stages:
        points = settings["points"]
        kept = len(before) if points[: len(before)] == before else 0
        others = {key: settings[key] for key in sorted(RETUNES - {"points"})}
        yield {"epoch": epoch, "settings": others, "points": [kept, points[kept:]], "edit": edit}
        before = points


def _decode_stages(encoded: Any, known: dict[str, Control]) -> list[Stage]:
    stages, points = [], checked_points(())
    for each in encoded if isinstance(encoded, list) else [None]:
        match each:
            case {
                "epoch": int(epoch),
                "settings": dict(settings),
                "points": [int(kept), list(added)],
                "edit": None | [int(), int() | float()] as edit,
            } if (
                0 <= epoch <= LAST_EPOCH
                and settings.keys() == RETUNES - {"points"}
                and (not edit or (edit[0] >= 0 and abs(edit[1]) <= LARGEST_WEIGHT))
            ):
                points = checked_points([*points[:kept], *added])
                values = _checked_settings(settings, known) | {"points": points}
                stages.append(Stage(epoch, values, edit and (edit[0], edit[1])))
            case _:
                raise ValueError("It is damaged: one of its stages cannot be read.")
    return stages


def read(path: Path, known: dict[str, Control]) -> dict[str, Any]:
    """The file's settings, `points` and `stages`, all checked against the `known` controls."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path.name} in {path.resolve().parent}.")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError("It is over 1 MB, far too large to be playground settings.")
        return _settings(json.loads(path.read_bytes(), object_pairs_hook=_no_repeats), known)
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        reason = f"It is damaged, or is not a JSON file ({error})."
    except ValueError as error:
        reason = str(error)
    raise ValueError(f"Cannot load {path.name}. {reason}")


def checked_points(points: Any) -> tuple[tuple[float, float, int], ...]:
    if not isinstance(points, list | tuple) or len(points) > MOST_CLICKED:
        raise ValueError(f"points must be a list of at most {MOST_CLICKED} points.")
    for point in points:
        match point:
            case [int() | float() as x1, int() | float() as x2, label] if (
                abs(x1) <= REACH and abs(x2) <= REACH and label in range(len(CLASS_COLORS))
            ):
                continue
        raise ValueError(f"A point is [x₁, x₂, class], within ±{REACH}; got {point!r}.")
    return tuple((float(x1), float(x2), int(label)) for x1, x2, label in points)


def _settings(content: Any, known: dict[str, Control]) -> dict[str, Any]:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'It was not saved by the playground: its format is not "{FORMAT}".')
    if (version := content.get("version")) not in (1, VERSION):
        raise ValueError(
            f"It has version {version!r}, and this playground reads up to version {VERSION}. "
            "If it comes from a newer edition of the course, update yours."
        )
    settings = content.get("settings")
    if not isinstance(settings, dict) or set(content) - {"stages"} != REQUIRED_KEYS:
        raise ValueError("It is damaged: it should hold format, version, settings and points.")
    if "data" in settings and (settings["data"] == OWN) != (known["data"].default == OWN):
        call = "playground(x, y)" if settings["data"] == OWN else "playground(), with no x and y"
        raise ValueError(f"It was saved with other data. Load it into {call}.")
    values = _checked_settings(settings, known)
    for key, value in settings.items():
        if values[key] != value:  # it has been rounded
            raise ValueError(f"{key} must be a whole number; got {value!r}.")
    stages = _decode_stages(content.get("stages", []), known)
    return values | {"points": checked_points(content["points"]), "stages": stages}


def _checked_settings(settings: Values, known: dict[str, Control]) -> dict[str, Any]:
    return {key: checked(key, value, known) for key, value in settings.items()}


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content:
            raise ValueError(f"It gives {key} twice. Keep one.")
        content[key] = value
    return content
