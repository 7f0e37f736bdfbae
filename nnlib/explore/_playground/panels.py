"""The parts of the page that are more than a setting: rewinding, weights, code and files."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets

from nnlib.explore.engine.view import View

from .workbench import Workbench

NOTCHES = 200


class PanelHost(View):
    """The part of the page's interface that panels use."""

    explorer: Workbench
    tab_bar: Any

    def button(self, label: str, action: Callable[[], Any]) -> Any:
        button = ipywidgets.Button(description=label)
        button.on_click(lambda clicked: self.guarded(action))
        return button

    def on_change(self, widget: Any, action: Callable[[Any], Any]) -> None:
        """Call `action` when the user changes the widget, but not when the playground does."""

        def changed(change: Any) -> None:
            if not self._following:
                self.guarded(action, change.new)

        widget.observe(changed, "value")

    def open_tab(self, title: str) -> None:
        self.tab_bar.value = title


class Panel:
    """Owns some `widgets`, and keeps them in step with the playground in `follow`."""

    widgets: list[Any]

    def __init__(self, page: PanelHost) -> None:
        self.page, self.playground = page, page.explorer

    def follow(self) -> None:
        pass


class Rewind(Panel):
    """The slider holds a fraction of the run, not an epoch, so playing need not update it."""

    def __init__(self, page: PanelHost) -> None:
        super().__init__(page)
        self.slider = ipywidgets.IntSlider(
            NOTCHES, max=NOTCHES, description="rewind", readout=False
        )
        self.widgets = [self.slider.add_class("nnlib-rewind")]
        page.on_change(self.slider, self._moved)

    def follow(self) -> None:
        run = self.playground.run
        if run.newest == 0 or self._epoch(self.slider.value) != run.epoch:
            self.slider.value = round(NOTCHES * run.epoch / run.newest) if run.newest else NOTCHES
        self.slider.disabled = run.newest == 0

    def _moved(self, notch: int) -> None:
        self.playground.run.go_to(self._epoch(notch))
        self.page.set_playing(False)
        self.playground.set()

    def _epoch(self, notch: int) -> int:
        return round(self.playground.run.newest * notch / NOTCHES)


class Weights(Panel):
    def __init__(self, page: PanelHost) -> None:
        super().__init__(page)
        self.menu = ipywidgets.Dropdown(description="parameter").add_class("nnlib-wide")
        self.value = ipywidgets.FloatText(description="value", step=0.1)
        hint = ipywidgets.Label("Or click an edge for its weight, or a unit for its bias.")
        self.widgets = [self.menu, self.value, hint.add_class("nnlib-row")]
        self.listed: Any = None
        self.shown: int | None = None
        page.on_change(self.menu, lambda i: self.playground.set(chosen=None if i < 0 else i))
        page.on_change(self.value, self.playground.edit)

    def follow(self) -> None:
        run, chosen = self.playground.run, self.playground.values["chosen"]
        if run.parameters is not self.listed:
            self.listed = run.parameters
            self.menu.options = [("none", -1), *((p.name, i) for i, p in enumerate(self.listed))]
        if chosen not in (None, self.menu.value):
            self.page.open_tab("Weights")
        self.menu.value = -1 if chosen is None else chosen
        self.value.disabled = chosen is None
        if chosen is None:
            self.value.value = 0
        elif not self.page.screen.playing or chosen != self.shown:  # or frames overwrite typing
            self.value.value = round(float(run.network.flat[chosen]), 4)
        self.shown = chosen


class Code(Panel):
    def __init__(self, page: PanelHost) -> None:
        super().__init__(page)
        self.button = ipywidgets.ToggleButton(description="Show the code")
        self.sheet = ipywidgets.HTML().add_class("nnlib-code")
        self.widgets = [self.button]
        page.on_change(self.button, lambda shown: page.set_playing(False))

    def follow(self) -> None:
        if self.page.screen.playing:
            self.button.value = False
        self.sheet.layout.display = None if self.button.value else "none"
        if self.button.value:
            self.sheet.value = f'<pre tabindex="0">{html.escape(self.playground.code())}</pre>'


class Files(Panel):
    def __init__(self, page: PanelHost) -> None:
        super().__init__(page)
        self.name = ipywidgets.Text("playground.json", description="file")
        self.overwrite = ipywidgets.Checkbox(description="overwrite it", indent=False)
        self.report = ipywidgets.Label("Keeps the settings and your points, beside this notebook.")
        self.save = page.button("Save settings", lambda: self._attempt(saving=True))
        self.load = page.button("Load settings", lambda: self._attempt(saving=False))
        self.widgets = [self.name, self.save, self.load, self.overwrite, self.report]
        self.report.add_class("nnlib-row")

    def _attempt(self, saving: bool) -> None:
        path, self.report.value = Path(self.name.value.strip()).expanduser(), ""
        if saving:
            self.playground.save(path, self.overwrite.value)
            self.overwrite.value = False
        else:
            self.page.set_playing(False)
            self.playground.load(path)
        self.page.screen.error = ""
        self.report.value = f"{'Saved' if saving else 'Loaded'} {path.resolve()}"
