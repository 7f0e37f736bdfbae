"""From a key press to new pixels: live and recorded explorers, `interact`, and a bare label."""

import json
import statistics
import tempfile
from pathlib import Path

import nnlib as nn
from nnlib.course.exports.pages import TEMPLATES, script
from nnlib.course.exports.player import Player
from nnlib.explore.recording import record
from tests.support import pages, servers

EXPLORERS = ["neuron", "activation", "distance"]
PRESSES, ROUNDS = 14, 2
SET_UP = """
import ipywidgets, matplotlib.pyplot as plt, nnlib as nn
from nnlib.plots.style import SETTINGS
explorer = nn.explore.{name}()
key, control = next(pair for pair in explorer.controls.items() if hasattr(pair[1], "low"))
slider = control.widget()
slider.value = control.default
"""
ROUTES = {
    "live": "explorer",
    "whole frames": "import nnlib.explore.engine.frames as f; f.LARGEST_PATCH = -1; explorer",
    "label": """
label = ipywidgets.Label("ready").add_class("timed")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([slider, label])
""",
    "interact": """
%matplotlib inline
%config InlineBackend.figure_formats = ["{format}"]
@ipywidgets.interact(value=slider)
def show(value):
    plt.rcParams.update(SETTINGS)
    figure = plt.figure(figsize=explorer.figure.get_size_inches(), dpi=100, layout="constrained")
    explorer.draw(figure)(**{{**explorer.values, key: value}})
    plt.show()
""",
}
# The clock stops at the first animation frame after a canvas is drawn on, an image on the page has
# loaded, or the label has changed.
STOPWATCH = """() => {
    if (window.laps) return;
    window.laps = [];
    let pressed = null;
    const arrived = () => {
        const started = pressed;
        pressed = null;
        if (started) requestAnimationFrame(() => laps.push(performance.now() - started));
    };
    addEventListener("keydown", event => (pressed = event.timeStamp), true);
    document.addEventListener("load", event => event.target.tagName == "IMG" && arrived(), true);
    window.watch = label => new MutationObserver(arrived).observe(label, {childList: true});
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...details) {
        drawImage.apply(this, details);
        if (this.canvas.isConnected) arrived();
    };
}"""


def laps(page, result, handle):
    """Milliseconds for each press of `handle`, after a first that is not counted."""
    result.scroll_into_view_if_needed()
    page.wait_for_timeout(1500)
    before = result.screenshot()
    page.evaluate(STOPWATCH)
    page.evaluate("laps.length = 0, document.querySelectorAll('.timed').forEach(watch)")
    handle.focus()
    for press in range(PRESSES + 1):
        page.keyboard.press("ArrowLeft" if press % 6 < 3 else "ArrowRight")
        page.wait_for_timeout(150)  # asking sooner would take time from the page
        page.wait_for_function(f"laps.length > {press}", polling=100)
        page.wait_for_timeout(107)
    assert result.screenshot() != before
    return page.evaluate("laps")[1:]


def in_jupyter(page, lab, folder, name, route, density=1):
    code = ROUTES[route].format(format="retina" if density == 2 else "png")
    pages.open_notebook(page, lab, pages.write_notebook(folder, SET_UP.format(name=name), code))
    pages.run_all(page)
    result = page.locator(".jp-OutputArea :is(canvas:visible, img, .timed)").first
    page.wait_for_timeout(1000)
    times = laps(page, result, page.locator(".noUi-handle").first)
    pages.shut_down_kernel(page)
    return times


def write_recorded(folder, name):
    """A page on disk, which fetches its frames as the site's pages do."""
    player = Player(json.dumps(record(getattr(nn.explore, name)())))
    for ending, content in player.scripts().items():
        Path(folder, f"{name}-{ending}.js").write_text(content, encoding="utf-8")
    styles = (TEMPLATES / "player.css").read_text(encoding="utf-8")
    body = f"<style>{styles}</style>{player.card(f'{name}-')}{script(TEMPLATES / 'player.js')}"
    Path(folder, f"{name}.html").write_text(f"<meta charset=utf-8>{body}", encoding="utf-8")


def recorded(browser, folder, name, density):
    with servers.offline_page(browser, device_scale_factor=density) as page:
        page.goto(Path(folder, f"{name}.html").as_uri())
        return laps(page, page.locator(".screen"), page.get_by_role("slider").first)


def measure():
    results = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.serving_lab(folder) as lab,
        servers.chromium() as browser,
    ):
        for name in EXPLORERS:
            write_recorded(folder, name)
        for density in (1, 2):
            times = {(name, route): [] for name in EXPLORERS for route in [*ROUTES, "recorded"]}
            with servers.offline_page(browser, device_scale_factor=density) as page:
                for name, route in list(times) * (ROUNDS if density == 1 else 1):
                    times[name, route] += (
                        recorded(browser, folder, name, density)
                        if route == "recorded"
                        else in_jupyter(page, lab, folder, name, route, density)
                    )
            ms = {key: statistics.median(each) for key, each in times.items()}
            results |= {f"{name} at {density}x: {route}, ms": t for (name, route), t in ms.items()}
            for slow, quick in [
                ("interact", "recorded"),
                ("interact", "live"),
                ("live", "label"),
                ("whole frames", "live"),
            ]:
                ratios = [ms[name, slow] / ms[name, quick] for name in EXPLORERS]
                results[f"at {density}x: {slow} / {quick}"] = statistics.geometric_mean(ratios)
    return results
