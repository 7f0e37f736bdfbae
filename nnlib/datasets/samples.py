"""Files to try the readers on, for a student who has brought none."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from nnlib._support.checks.arguments import choose

from .bundled import DATA

SCENES = {  # the colours of the paper and of the pen
    "paper": ((240, 234, 220), (30, 50, 150)),
    "blackboard": ((45, 70, 60), (240, 240, 230)),
    "blank": ((240, 234, 220), (240, 234, 220)),
}


def sample_table() -> Path:
    """The path of the Palmer penguins, as their authors published them."""
    return Path(DATA, "penguins.csv")


def sample_photo(scene: str = "paper") -> dict[str, Any]:
    """An imitation photograph, as an upload: a 3 in a fine pen, off centre and in uneven light."""
    paper, pen = choose("scene", scene, SCENES)
    picture = Image.new("RGB", (640, 480), paper)
    upper, lower = np.radians(np.linspace(150, -95, 40)), np.radians(np.linspace(95, -150, 40))
    across = np.r_[44 * np.cos(upper), 54 * np.cos(lower)]
    up = np.r_[40 + 40 * np.sin(upper), -48 + 48 * np.sin(lower)]
    path = np.c_[470 + across + 0.15 * up, 160 - up]
    ImageDraw.Draw(picture).line(path.ravel().tolist(), fill=pen, width=5, joint="curve")
    light = np.linspace(0.8, 1, 480)[::-1, None, None] * np.linspace(0.7, 1, 640)[:, None]
    grain = np.random.default_rng(0).normal(0, 3, light.shape)
    file = io.BytesIO()
    pixels = (np.asarray(picture) * light + grain).clip(0, 255).astype(np.uint8)
    Image.fromarray(pixels).save(file, "jpeg")
    return {"name": f"{scene}.jpg", "content": file.getvalue()}
