"""JupyterLab, set up for the lessons."""

import os
from asyncio import Future
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp

OPTIONS = [
    f"--ServerApp.kernel_websocket_connection_class={__name__}.UndelayedConnection",
    "--ServerApp.allow_root=True",  # in a container, root is often the only user
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


class UndelayedConnection(ZMQChannelsWebsocketConnection):
    """Sends small messages at once. Left to itself TCP gathers them, and a drag stutters."""

    def connect(self) -> Future[None] | None:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def serve(notebook: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in the notebook's folder, open at that notebook, until it is stopped."""
    # Otherwise a "python3" kernel left in the user's home could hide the one that has the course.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(
        [
            *OPTIONS,
            f"--ServerApp.root_dir={notebook.resolve().parent}",
            f"--LabApp.default_url=/lab/tree/{quote(notebook.name)}",
            *options,
        ]
    )
