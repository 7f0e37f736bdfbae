"""An explorer on the page: its widgets, and the messages between them and the explorer."""

import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets
import numpy as np
import traitlets
from IPython import get_ipython
from IPython.display import display

from nnlib._support.output.mime_types import WIDGET_TYPE
from nnlib.plots.style import SCREEN_DPI, styled

from .frames import Frames
from .gestures import Stroke
from .scene import Scene
from .scripted import Scripted

WIDEST_FRAME = 2000  # pixels
DENSE = 1.75  # screen pixels for each of the page's
NO_PRESET = "Try a preset…"
HERE = Path(__file__).parent

shown: list[View] = []  # every open view in this kernel


class Screen(Scripted):
    """The picture. screen.js paints frames, and reports its size, strokes and ticks."""

    script = "".join(
        (HERE / name).read_text("utf-8") for name in ("card.js", "recovery.js", "screen.js")
    )
    styles = (HERE / "screen.css").read_text(encoding="utf-8")
    frame = traitlets.Bytes().tag(sync=True)
    patch = traitlets.Dict().tag(sync=True)  # what has changed since that frame
    look = traitlets.Dict().tag(sync=True)  # size, alt text, the pointer's region, the tick rate
    reading = traitlets.Unicode().tag(sync=True)  # the words that change, for a screen reader
    error = traitlets.Unicode().tag(sync=True)
    playing = traitlets.Bool().tag(sync=True)
    controls = traitlets.List(traitlets.Unicode()).tag(sync=True)  # their model ids

    def summary(self) -> Any:
        return [len(self.frame), len(self.patch.get("strip", b"")), self.playing]


class View:
    def __init__(self, explorer: Scene, first_frame: bytes) -> None:
        self.explorer, self._following, self._choosing = explorer, False, False
        self._frames = Frames()
        self.screen = Screen(frame=first_frame, look=self._look(), reading=explorer.reading())
        requests: dict[str, Any] = {"size": self.resize, "stroke": self.stroke, "tick": self.tick}
        self.screen.handlers = {kind: partial(self.guarded, do) for kind, do in requests.items()}
        self.screen.handlers["resend"] = self._resend
        self.inputs = {key: self._input(key) for key in explorer.controls}
        self.inputs = {key: widget for key, widget in self.inputs.items() if widget is not None}
        self.buttons = self._buttons()
        self.preset_menu = ipywidgets.Dropdown(options=[NO_PRESET, *explorer.presets])
        self.preset_menu.add_class("nnlib-presets").observe(self._preset_chosen, "value")
        self._follow_values()
        self.widget = self.arrange().add_class("nnlib-explorer")
        self.widget.layout.max_width = f"{self.screen.look['width']}px"
        self.screen.controls = [
            part.model_id
            for part in _parts(self.widget)
            if isinstance(part, ipywidgets.ValueWidget)
        ]
        explorer.views.append(self)

    def arrange(self) -> Any:
        """The picture, then the controls, then the buttons, then each folded section."""
        sections: dict[str, list[Any]] = {"": []}
        for key, widget in self.inputs.items():
            sections.setdefault(self.explorer.controls[key].section, []).append(widget)
        grids = {
            title: ipywidgets.Box(widgets).add_class("nnlib-controls")
            for title, widgets in sections.items()
        }
        menu = [self.preset_menu] if self.explorer.presets else []
        bar = ipywidgets.Box([*self.buttons.values(), *menu]).add_class("nnlib-buttons")
        parts = [self.screen, grids.pop(""), bar]
        for title, grid in grids.items():
            bar.children = (*bar.children, _opener(title, grid))
        return ipywidgets.VBox([*parts, *grids.values()])

    def display(self, data: dict, metadata: dict) -> None:
        """Show this view, and close those left by an earlier run of the same cell."""
        self.cell, self.run = _current_cell()
        for view in [v for v in shown if v.cell == self.cell and v.run != self.run]:
            view.close()
        shown.append(self)
        reference = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        # On Colab, anywidget's metadata says where to find the code that shows a custom widget.
        metadata = {**self.screen.children[0]._repr_mimebundle_()[1], **metadata}
        metadata["nnlib"]["explorer"] = True
        display({**data, WIDGET_TYPE: reference}, metadata=metadata, raw=True)

    def refresh(self) -> None:
        """Follow a change in the explorer."""
        self._paint()
        self._follow_values()
        if not self._choosing:  # so that the same preset can be chosen again
            self.preset_menu.value = NO_PRESET

    def _paint(self) -> None:
        dense = self.explorer.figure.dpi >= DENSE * SCREEN_DPI
        changes = self._frames.encode(self.explorer.painter.paint(), dense)
        with self.screen.hold_sync():
            for name, value in {**changes, "error": ""}.items():
                setattr(self.screen, name, value)
            if not self.screen.playing:
                self.screen.reading = self.explorer.reading()

    def guarded(self, action: Callable[..., Any], *arguments: Any, **named: Any) -> None:
        """ipywidgets would only log an exception, where no student looks. Show it instead."""
        try:
            action(*arguments, **named)
        except Exception as error:
            self.set_playing(False)
            self.screen.error = "".join(traceback.format_exception_only(error)).strip()

    def set_playing(self, playing: bool) -> None:
        self.screen.playing, self.screen.reading = playing, self.explorer.reading()
        if self.explorer.play:
            self.buttons["Play"].description = "Pause" if playing else "Play"

    def close(self) -> None:
        self.set_playing(False)
        self.explorer.views.remove(self)
        self.explorer.painter.release()
        self._frames = Frames()
        if self in shown:
            shown.remove(self)
        # ipywidgets keeps every widget, layout and style alive until each is closed.
        for part in _parts(self.widget, self.preset_menu, *self.inputs.values()):
            part.close()

    def _input(self, key: str) -> Any:
        control = self.explorer.controls[key]
        widget = control.widget()
        if widget is not None:
            widget.description = control.label
            widget.observe(partial(self._moved, key), "value")
        return widget

    def _buttons(self) -> dict[str, Any]:
        explorer = self.explorer
        actions: dict[str, Any] = {"Play": self._play_or_pause} if explorer.play else {}
        actions |= {label: partial(explorer.act, act) for label, act in explorer.buttons.items()}
        actions["Reset"] = self._reset
        buttons = {label: ipywidgets.Button(description=label) for label in actions}
        for button in buttons.values():
            button.on_click(lambda clicked, label=button.description: self.guarded(actions[label]))
        if explorer.play:
            buttons["Play"].button_style = "primary"
        return buttons

    def _follow_values(self) -> None:
        self._following = True
        try:
            for key, widget in self.inputs.items():
                value = self.explorer.values[key]
                # Correcting the last digit would pull a slider back from under a dragging hand.
                inexact = isinstance(widget, ipywidgets.FloatSlider)
                if not inexact or abs(widget.value - value) > 1e-9:
                    widget.value = value
        finally:
            self._following = False

    def _moved(self, key: str, change: Any) -> None:
        control, current = self.explorer.controls[key], self.explorer.values[key]
        if not self._following and not control.is_echo(change.new, current):
            self.guarded(self.explorer.set, **{key: change.new})

    def _preset_chosen(self, change: Any) -> None:
        if change.new != NO_PRESET:
            self._choosing = True
            self.guarded(self.explorer.choose_preset, change.new)
            self._choosing = False

    def _reset(self) -> None:
        self.set_playing(False)
        self.explorer.reset()

    def _play_or_pause(self) -> None:
        play = self.explorer.play
        if play and not self.screen.playing and play.finished(self.explorer.values):
            self.explorer.set(**(play.rewind or {}))
        self.set_playing(not self.screen.playing)

    def _resend(self) -> None:
        """The page has missed a message, and cannot know which."""
        for part in _parts(self.widget):
            part.send_state()

    def resize(self, pixels: int) -> None:
        """Draw one pixel for each pixel of the screen, however dense that is."""
        figure = self.explorer.figure
        figure.set_dpi(min(max(pixels, 300), WIDEST_FRAME) / figure.get_figwidth())
        with styled():
            self._paint()

    def stroke(self, points: list[list[float]], done: bool) -> None:
        """`points` are shares of the pointer's Axes, across and up."""
        if pointer := self.explorer.pointer:
            ax = self.explorer.figure.axes[pointer.axes]
            in_data = (ax.transAxes - ax.transData).transform(np.clip(points, 0, 1))
            self.explorer.act(partial(pointer.on_stroke, Stroke(in_data, done)))

    def tick(self) -> None:
        play = self.explorer.play
        if play and self.screen.playing:
            self.explorer.act(play.on_tick)
            if play.finished(self.explorer.values):
                self.set_playing(False)

    def _look(self) -> dict[str, Any]:
        explorer = self.explorer
        width, height = (round(side * SCREEN_DPI) for side in explorer.figure.get_size_inches())
        look: dict[str, Any] = {"width": width, "height": height, "alt": explorer.alt}
        look["rate"] = explorer.play.rate if explorer.play else 0
        if pointer := explorer.pointer:
            box = explorer.figure.axes[pointer.axes].get_position().bounds
            look["pointer"] = {
                "box": list(map(float, box)),
                "hint": pointer.hint,
                "ink": pointer.ink,
            }
        return look


def _opener(title: str, section: Any) -> Any:
    """Unlike an Accordion, a button takes the keyboard, and has its title on ipywidgets 7 too."""
    button, section.layout.display = ipywidgets.ToggleButton(description=f"{title} ▾"), "none"
    button.observe(
        lambda on: setattr(section.layout, "display", None if on.new else "none"), "value"
    )
    return button


def _current_cell() -> tuple[Any, Any]:
    """Which cell is running, and which run of it this is. Without an id, its code stands in."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    return cell, request.get("header", {}).get("msg_id")


def _parts(*widgets: Any) -> Iterator[Any]:
    """These widgets, each after its children, layout and style."""
    for widget in widgets:
        if isinstance(widget, ipywidgets.Widget):
            own = [getattr(widget, name, None) for name in ("layout", "style")]
            yield from _parts(*getattr(widget, "children", ()), *own)
            yield widget
