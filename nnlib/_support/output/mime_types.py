"""What the explorers and the `nnlib` command must agree on about a notebook's outputs."""

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
RECORDING_TYPE = "application/vnd.nnlib.recording"
