"""A Jupyter server extension that saves each explorer as its picture.

A saved reference to a widget outlives its kernel, and reopens as "model not found". Only outputs
made by nnlib are touched.
"""

from collections.abc import Iterator
from typing import Any

from nbformat import from_dict

from nnlib._support.output.mime_types import WIDGET_TYPE

CAPTION = {
    "output_type": "display_data",
    "data": {"text/markdown": "*A saved picture. For its controls, choose Run ▸ Run All Cells.*"},
    "metadata": {"nnlib": {"caption": True}},
}


def drop_widget_references(notebook: Any) -> None:
    for cell in notebook.get("cells", []):
        outputs = cell.get("outputs", [])
        for output in outputs:
            if "nnlib" in output.get("metadata", {}):
                output["data"].pop(WIDGET_TYPE, None)
        outputs[:] = [output for output in outputs if not is_progress_bar(output)]


def explain_still_pictures(notebook: Any) -> None:
    """Under each explorer's picture, put one line on how to get its controls back."""
    for cell in notebook.get("cells", []):
        if "outputs" in cell:
            outputs, cell["outputs"] = cell["outputs"], []
            for output in (output for output in outputs if not is_caption(output)):
                cell["outputs"] += [output, from_dict(CAPTION)] if is_explorer(output) else [output]


def is_explorer(output: Any) -> bool:
    return bool(output.get("metadata", {}).get("nnlib", {}).get("explorer"))


def explorer_outputs(notebook: Any) -> Iterator[Any]:
    for cell in notebook.cells:
        yield from filter(is_explorer, cell.get("outputs", []))


def is_caption(output: Any) -> bool:
    return output.get("metadata") == CAPTION["metadata"]


def is_progress_bar(output: Any) -> bool:
    data = output.get("data", {})
    return WIDGET_TYPE in data and "".join(data.get("text/plain", "")).startswith("nnlib: ")


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_widget_references(model["content"])
        if "nnlib" in model["content"].get("metadata", {}):  # a student's copy
            explain_still_pictures(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
