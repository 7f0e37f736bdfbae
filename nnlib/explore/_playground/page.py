"""The playground on the page: a toolbar, the picture with menus on it, and tabs of controls."""

from pathlib import Path
from typing import Any

import ipywidgets

from . import layout
from .panels import Code, Files, PanelHost, Rewind, Weights
from .settings import ANY_CLASSES, FEATURES, UNITS

STYLE = (Path(__file__).parent / "page.css").read_text(encoding="utf-8")
PANELS = {"rewind": Rewind, "weights": Weights, "code": Code, "save": Files}


class Page(PanelHost):
    def arrange(self) -> Any:
        hidden = self.explorer.hidden
        self.panels: dict[str, Any] = {
            name: panel(self) for name, panel in PANELS.items() if name not in hidden
        }
        self.buttons["Restart"] = self.button("Restart", self.explorer.restart)
        self.buttons["Restart"].tooltip = "Go back to the first weights, and keep the settings"
        self.buttons["Reset"].tooltip = "Put every setting back"
        parts = [ipywidgets.HTML(f"<style>{STYLE}</style>").add_class("nnlib-style")]
        parts += [self._toolbar(), self._stage(), *self._tabs()]
        self._follow_values()
        return ipywidgets.VBox(parts).add_class("nnlib-playground")

    def set_playing(self, playing: bool) -> None:
        super().set_playing(playing)
        self._follow_values()

    def stroke(self, points: list[list[float]], done: bool) -> None:
        if done:  # nothing changes until then, so there is nothing to paint
            super().stroke(points, done)

    def _input(self, key: str) -> Any:
        return None if key in self.explorer.hidden else super()._input(key)

    def _toolbar(self) -> Any:
        def buttons(*labels: str) -> list[Any]:
            return [self.buttons[label] for label in labels if label in self.buttons]

        menu = [self.preset_menu] if self.explorer.presets else []
        parts = [*buttons("Play", "Step", "Restart"), *self._widgets("rewind"), *buttons("Pin")]
        parts += [*self._widgets("code"), *menu, *buttons("Reset")]
        return ipywidgets.Box(parts).add_class("nnlib-buttons")

    def _stage(self) -> Any:
        """Tick boxes sit beside their features, and menus above their layers."""
        parts = [self.screen]
        for key, y in zip(FEATURES, layout.rows(len(FEATURES)), strict=True):
            if key in self.inputs:
                parts.append(_place(self.inputs[key], 14, y).add_class("nnlib-on-picture"))
        parts += [self.inputs[k].add_class("nnlib-on-picture") for k in UNITS if k in self.inputs]
        parts += [self.panels["code"].sheet] if "code" in self.panels else []
        return ipywidgets.Box(parts).add_class("nnlib-stage")

    def _tabs(self) -> list[Any]:
        groups: dict[str, list[Any]] = {"Basics": [], "Data": [], "Training": []}
        for key, widget in self.inputs.items():
            groups.get(self.explorer.controls[key].section, []).append(widget)
        if "points" not in self.explorer.hidden:
            clear = self.button("Clear my points", lambda: self.explorer.set(points=()))
            groups["Data"].append(clear)
        groups |= {"Weights": self._widgets("weights"), "Save": self._widgets("save")}
        tabs = {
            title: ipywidgets.Box(widgets).add_class("nnlib-controls")
            for title, widgets in groups.items()
            if widgets
        }
        self.tab_bar = ipywidgets.ToggleButtons(options=list(tabs)).add_class("nnlib-tabs")
        self.tab_bar.layout.display = None if len(tabs) > 1 else "none"

        def show_tab(change: Any = None) -> None:
            for title, tab in tabs.items():
                tab.layout.display = None if title == self.tab_bar.value else "none"

        self.tab_bar.observe(show_tab, "value")
        show_tab()
        return [self.tab_bar, *tabs.values()]

    def _widgets(self, panel: str) -> list[Any]:
        return self.panels[panel].widgets if panel in self.panels else []

    def _follow_values(self) -> None:
        super()._follow_values()
        self._following = True
        try:
            self._follow_network()
            for panel in getattr(self, "panels", {}).values():
                panel.follow()
        finally:
            self._following = False

    def _follow_network(self) -> None:
        values = self.explorer.values
        columns = dict(zip(UNITS, layout.columns(values["layers"])[1:-1], strict=False))
        for key in self.inputs.keys() & UNITS:
            self.inputs[key].layout.display = None if key in columns else "none"
            if key in columns:
                _place(self.inputs[key], columns[key], layout.UNIT_MENUS)
        applies = {
            "classes": values["data"] in ANY_CLASSES,
            "penalty_rate": values["penalty"] != "none",
        }
        for key in self.inputs.keys() & applies.keys():
            self.inputs[key].disabled = not applies[key]
        if "Pin" in self.buttons:
            self.buttons["Pin"].description = "Unpin" if values["pinned"] else "Pin"


def _place(widget: Any, x: float, y: float) -> Any:
    widget.layout.left, widget.layout.top = f"{x / layout.WIDTH:.2%}", f"{y / layout.HEIGHT:.2%}"
    return widget
