"""The server side of a kernel's WebSocket, with two fixes for reconnecting."""

import uuid

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class KernelConnection(ZMQChannelsWebsocketConnection):
    def create_stream(self) -> None:
        """Give each connection its own ZeroMQ identity, where Jupyter reuses the session's.

        A kernel accepts one peer for each identity, so it would ignore a page that reconnects
        before its old streams have closed.
        """
        identity = uuid.uuid4().hex.encode()
        for channel in ("iopub", "shell", "control", "stdin"):
            stream = getattr(self.kernel_manager, f"connect_{channel}")(identity=identity)
            stream.channel, self.channels[channel] = channel, stream

    def handle_incoming_message(self, incoming_msg: str) -> None:
        """Drop messages once closing: parsed with the wrong subprotocol, one can use gigabytes."""
        if self.websocket_handler.ws_connection is not None:
            super().handle_incoming_message(incoming_msg)
