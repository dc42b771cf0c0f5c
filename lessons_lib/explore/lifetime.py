"""Close widgets that nobody can see any more; ipywidgets keeps each one until told otherwise."""

from typing import Any

import ipywidgets as widgets
from IPython import get_ipython

MOST_ALIVE = 24

# Each widget, oldest first, with the cell that made it and which run of that cell it was.
_alive: list[tuple[widgets.Widget, str | None, str | None]] = []


def keep_alive(widget: widgets.Widget) -> None:
    """Note a new widget. Close those from earlier runs of its cell, and the oldest of too many."""
    kernel: Any = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell, run = request.get("metadata", {}).get("cellId"), request.get("msg_id")
    outdated = [entry for entry in _alive if cell and entry[1] == cell and entry[2] != run]
    _alive[:] = [entry for entry in _alive if entry not in outdated and entry[0].comm]
    _alive.append((widget, cell, run))
    if len(_alive) > MOST_ALIVE:
        outdated.append(_alive.pop(0))
    for old, _, _ in outdated:
        close_all(old)


def close_all(widget: widgets.Widget) -> None:
    """Close a widget and everything inside it."""
    inside = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*getattr(widget, "children", ()), *inside):
        if isinstance(part, widgets.Widget):
            close_all(part)
    widget.close()
