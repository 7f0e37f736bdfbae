"""A real JupyterHub on loopback, from the configuration in docs/, and a student who uses it."""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from nnlib.course import lessons
from nnlib.course.exports.export import export
from tests.support.servers import free_port, stop

PATIENCE = 600
# The documented configuration, except that students are simulated and so have no accounts.
OVERRIDES = """
exec(open({documented!r}, encoding="utf-8").read())
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class, c.JupyterHub.spawner_class = "null", "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {folder!r} + "/{{username}}"
c.Spawner.args += ["--allow-root"]
c.JupyterHub.services = [{{"name": "class", "api_token": {token!r}}}]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [{{"name": "class", "services": ["class"], "scopes": scopes}}]
"""


@contextmanager
def running_hub():
    with tempfile.TemporaryDirectory() as folder:
        ports, token = [free_port() for _ in range(3)], secrets.token_hex()
        documented = str(lessons.CHECKOUT / "docs" / "jupyterhub_config.py")
        config = OVERRIDES.format(documented=documented, ports=ports, folder=folder, token=token)
        Path(folder, "jupyterhub_config.py").write_text(config, encoding="utf-8")
        log, handout = Path(folder, "hub.log"), Path(folder, "handout")
        export("student", [], handout)
        environment = {**os.environ, "NNLIB_HANDOUT": str(handout)}
        with open(log, "wb") as file:
            hub = subprocess.Popen(
                [sys.executable, "-m", "jupyterhub"],
                cwd=folder,
                env=environment,
                stdout=file,
                stderr=file,
            )
        try:
            deadline = time.monotonic() + 120
            while "JupyterHub is now running" not in (text := log.read_text(encoding="utf-8")):
                assert hub.poll() is None and time.monotonic() < deadline, text
                time.sleep(0.3)
            hub.address, hub.token, hub.folder = f"127.0.0.1:{ports[0]}", token, Path(folder)
            yield hub
        finally:
            stop(hub)


class Student:
    """Sends the kernel what JupyterLab would, through the hub's proxy, with no browser."""

    def __init__(self, hub, name):
        self.hub, self.name = hub, name
        self.headers = {"Authorization": f"token {hub.token}"}

    async def api(self, method, path):
        url, body = f"http://{self.hub.address}{path}", "{}" if method == "POST" else None
        request = HTTPRequest(url, method, self.headers, body, request_timeout=PATIENCE)
        return json.loads((await AsyncHTTPClient().fetch(request)).body or "null")

    async def sign_in(self):
        await self.api("POST", f"/hub/api/users/{self.name}")
        await self.api("POST", f"/hub/api/users/{self.name}/server")
        async with asyncio.timeout(PATIENCE):
            while not (await self.api("GET", f"/hub/api/users/{self.name}"))["server"]:
                await asyncio.sleep(1)

    async def run_lesson(self, number):
        """Run the student's own copy in a new kernel, noting its sliders."""
        home, name = f"/user/{self.name}/api", lessons.find_lesson(number).name
        notebook = (await self.api("GET", f"{home}/contents/lessons/{name}"))["content"]
        self.kernel = f"{home}/kernels/{(await self.api('POST', f'{home}/kernels'))['id']}"
        url = f"ws://{self.hub.address}{self.kernel}/channels"
        waits = {"connect_timeout": PATIENCE, "request_timeout": PATIENCE}
        self.socket = await websocket_connect(HTTPRequest(url, headers=self.headers, **waits))
        self.sliders = {}
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                await self.send("execute_request", {"code": cell["source"], "silent": False})

    async def close_lesson(self):
        self.socket.close()
        await self.api("DELETE", self.kernel)

    async def move_a_slider(self, rng):
        """Seconds until the new frame is back."""
        slider, state = rng.choice(list(self.sliders.items()))
        notches = np.arange(state["min"], state["max"], state["step"])
        elsewhere = notches[np.abs(notches - state["value"]) > state["step"] / 2]
        state["value"] = float(rng.choice(elsewhere.tolist()))
        change = {"method": "update", "state": {"value": state["value"]}}
        seconds = await self.send("comm_msg", {"comm_id": slider, "data": change})
        assert seconds is not None, "no frame came back"
        return seconds

    async def send(self, kind, content):
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": self.name,
            "version": "5.3",
        }
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        started, frame_seconds = time.perf_counter(), None
        await self.socket.write_message(json.dumps({**message, "channel": "shell"}))
        while True:
            raw = await asyncio.wait_for(self.socket.read_message(), PATIENCE)
            assert raw, f"closed with {self.socket.close_code}: {self.socket.close_reason}"
            reply = deserialize_binary_message(raw) if isinstance(raw, bytes) else json.loads(raw)
            if reply["parent_header"].get("msg_id") != header["msg_id"]:
                continue
            body = reply["content"]
            state = body.get("data", {}).get("state", {})
            assert "ename" not in body and not state.get("error"), body
            if state.get("_model_name") == "FloatSliderModel":
                self.sliders[body["comm_id"]] = state
            elif "value" in state and body["comm_id"] in self.sliders:
                self.sliders[body["comm_id"]]["value"] = state["value"]
            if "patch" in state or body.get("data", {}).get("buffer_paths"):
                frame_seconds = time.perf_counter() - started
            if body.get("execution_state") == "idle":
                return frame_seconds
