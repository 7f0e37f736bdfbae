"""The server's end of a page's connection to its kernel, made safe for reconnecting."""

import uuid

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class KernelConnection(ZMQChannelsWebsocketConnection):
    def create_stream(self) -> None:
        """Jupyter names a connection's streams after the page, and a kernel hears one per name.

        A page that reconnects before its old streams have closed could then go unheard for good.
        """
        identity = uuid.uuid4().hex.encode()
        for channel in ("iopub", "shell", "control", "stdin"):
            stream = getattr(self.kernel_manager, f"connect_{channel}")(identity=identity)
            stream.channel, self.channels[channel] = channel, stream

    def handle_incoming_message(self, incoming_msg: str) -> None:
        """A closing socket forgets its protocol, and a message misread then takes gigabytes."""
        if self.websocket_handler.ws_connection is not None:
            super().handle_incoming_message(incoming_msg)
