"""An explorer's state and picture, with no widget in it."""

from collections.abc import Callable, Mapping
from typing import Any

from matplotlib.figure import Figure
from matplotlib.text import Text

from nnlib._support.checks.arguments import choose
from nnlib._support.speed.blas_threads import one_thread
from nnlib.plots.style import SIZE, new_figure, styled

from .controls import Control
from .gestures import Action, Play, Pointer, Values
from .painter import Painter

Update = Callable[..., None]  # takes each control's value by name, and changes the artists


class Scene:
    report = ""  # words to show under the picture

    def __init__(
        self,
        name: str,
        draw: Callable[[Figure], Update],
        controls: Mapping[str, Control],
        *,
        alt: str,
        presets: Mapping[str, Values] | None = None,
        buttons: Mapping[str, Action] | None = None,
        pointer: Pointer | None = None,
        play: Play | None = None,
        size: tuple[float, float] = SIZE,
    ) -> None:
        self.name, self.alt, self.controls = name, alt, dict(controls)
        self.presets, self.buttons = dict(presets or {}), dict(buttons or {})
        self.draw, self.pointer, self.play = draw, pointer, play
        self.defaults = {key: control.default for key, control in self.controls.items()}
        self.values = dict(self.defaults)
        self.views: list[Any] = []  # each has a `refresh` method
        with styled(), one_thread():
            self.figure = new_figure(size)
            self._update = draw(self.figure)
            self.painter = Painter(self.figure)
            self._update(**self.values)
            self.painter.notice_changes()
            self.painter.lay_out()

    def set(self, **changes: Any) -> None:
        """Move controls from code, and redraw once."""
        for key, value in changes.items():
            changes[key] = choose("control", key, self.controls).accept(value)
        self.values.update(changes)
        with styled(), one_thread():
            self._update(**self.values)
            for view in self.views:
                view.refresh()

    def reading(self) -> str:
        """The words on the picture that change with the controls: its headlines, if those do."""
        moving = [a for a in self.painter.in_motion() if isinstance(a, Text) and a.get_visible()]
        titles = {ax.title for ax in self.figure.axes}
        headlines = [text for text in moving if text.axes is None or text in titles]
        lines = [" ".join(text.get_text().split()) for text in headlines or moving[:20]]
        return "; ".join(filter(None, lines))

    def reset(self) -> None:
        self.set(**self.defaults)

    def choose_preset(self, name: str) -> None:
        self.set(**{**self.defaults, **choose("preset", name, self.presets)})

    def act(self, action: Action) -> None:
        with one_thread():
            changes = action(self.values)
        self.set(**(changes or {}))
