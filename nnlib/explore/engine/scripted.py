"""A widget whose face is a little JavaScript, and which works however late that loads.

anywidget gives a script two seconds to load, and after that drops every message from the kernel
for good. So the state and the messages belong to a plain Box, and anywidget only runs the script.
"""

from collections import deque
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

LINK = Path(__file__).with_name("link.js").read_text(encoding="utf-8")
ENTRY = """
export default {
  async render({ model, el }) {
    return render({ model: await model.widget_manager.get_model(model.get("box")), el });
  },
};
"""


class Scripted(ipywidgets.Box):
    """`script` defines `render({ model, el })`, where `model` has this widget's traits.

    The script's `openLink(model, signal).request(kind, content, buffers)` calls
    `handlers[kind](*buffers, **content)` exactly once, even if it has to be sent again.
    """

    script = styles = ""

    def __init__(self, **traits: Any) -> None:
        super().__init__(layout={"overflow": "visible"}, **traits)
        runner = _runner(self.script, self.styles, type(self).__name__)
        self.children = (runner(box=self.model_id, layout={"width": "100%"}),)
        self.handlers: dict[str, Callable[..., None]] = {}
        self._handled: deque[str] = deque(maxlen=1000)  # the ids of the latest requests
        self.on_msg(self._receive)

    def summary(self) -> Any:
        """The reply to a ping, from which the script can tell whether it has missed a change."""
        return None

    def _receive(self, _: Any, content: dict[str, Any], buffers: list[Any]) -> None:
        kind, request = content.pop("kind"), content.pop("id")
        if kind == "ping":
            self.send({"done": request, "result": self.summary()})
            return
        try:
            if request not in self._handled:
                self._handled.append(request)
                self.handlers[kind](*buffers, **content)
        finally:
            self.send({"done": request})


@cache
def _runner(script: str, styles: str, name: str) -> type:
    parts = {
        "_esm": LINK + script + ENTRY,
        "_css": styles,
        "box": traitlets.Unicode().tag(sync=True),
    }
    return type(f"{name}Script", (anywidget.AnyWidget,), parts)
