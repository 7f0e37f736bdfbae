"""A control that takes a file, and an explorer that reports in words what it made of the file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from nnlib.explore.engine import Control, Explorer
from nnlib.explore.engine.scripted import Scripted
from nnlib.explore.engine.view import View


class FileButton(Scripted):
    """Its value is like one file of ipywidgets.FileUpload, but may be of any size up to `limit`."""

    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    styles = """.nnlib-explorer .nnlib-upload.widget-button {
      width: 100%; border-radius: 4px; background: #0b6fb8; color: #fff }"""
    description = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int().tag(sync=True)
    value = traitlets.Any()

    def __init__(self, limit: int) -> None:
        super().__init__(limit=limit)
        self._pieces: list[Any] = []
        self.handlers = {"piece": self._add_piece}

    def _add_piece(self, *data: Any, name: str, size: int, first: bool, last: bool) -> None:
        self._pieces = [*([] if first else self._pieces), *data]
        if last:
            content, self._pieces = b"".join(self._pieces), []
            self.value = {"name": name, "size": size, "content": content}


@dataclass
class Upload(Control):
    """A file of at most `limit` bytes. Until one is uploaded, it is the first of `samples`."""

    limit: int
    samples: Sequence[Any]

    @property
    def default(self) -> Any:
        return self.samples[0]

    def widget(self) -> Any:
        return FileButton(self.limit)

    def extremes(self) -> Sequence[Any]:
        return self.samples[1:]


class Report(Scripted):
    """Plain text. ipywidgets' labels would read a column's name as HTML or TeX."""

    script = """function render({ model, el }) {
      Object.assign(el, { role: "status", tabIndex: 0 });
      el.classList.add("nnlib-report", "tex2jax_ignore", "mathjax_ignore");
      const show = () => {
        el.textContent = model.get("text");
        el.classList.toggle("nnlib-refused", model.get("refused"));
      };
      model.on("change:text change:refused", show);
      show();
    }"""
    styles = """.nnlib-report { height: 4.2em; overflow-y: auto; padding: 4px 14px; color: #1f2933;
      font: 15px/1.4 sans-serif; text-align: left; white-space: pre-wrap; box-sizing: content-box }
    .nnlib-refused { background: #fdecea; color: #7a1410 }"""
    text = traitlets.Unicode().tag(sync=True)
    refused = traitlets.Bool().tag(sync=True)


class ReportingView(View):
    explorer: FileExplorer

    def arrange(self) -> Any:
        self.report = Report(text=self.explorer.report, refused=self.explorer.refused)
        box: ipywidgets.VBox = super().arrange()
        box.children = (box.children[0], self.report, *box.children[1:])
        return box

    def refresh(self) -> None:
        super().refresh()
        with self.report.hold_sync():
            self.report.text, self.report.refused = self.explorer.report, self.explorer.refused


class FileExplorer(Explorer):
    """Reports an unusable file under the picture, without raising, so another can be tried."""

    view_class = ReportingView
    refused = False

    def tell(self, report: str | Exception) -> None:
        self.report, self.refused = str(report), isinstance(report, Exception)
