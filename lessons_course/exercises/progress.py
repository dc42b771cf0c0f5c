"""The summary at the foot of a sheet."""

import io
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass

from IPython import get_ipython
from IPython.display import display

from lessons_course.exercises.checks import check
from lessons_course.exercises.questions import QUESTIONS
from lessons_course.exercises.verdict import LOOKS, Status, as_html

_watchers: dict[str, Callable[[object], None]] = {}


@dataclass(frozen=True, repr=False)
class Progress:
    rows: tuple[tuple[str, Status], ...]  # each question's title, and where it stands

    @property
    def heading(self) -> str:
        right = sum(status is Status.RIGHT for _, status in self.rows)
        return f"Right so far: {right} of {len(self.rows)}"

    def __repr__(self) -> str:
        lines = (f"{LOOKS[status].sign} {title}: {status.value}" for title, status in self.rows)
        return "\n".join([self.heading, *lines])

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<div style="{LOOKS[status].style}; padding: 0.15em 0.8em; margin: 2px 0">'
            f"{LOOKS[status].sign} {as_html(title)}: <b>{status.value}</b></div>"
            for title, status in self.rows
        )
        return f"<div><b>{self.heading}</b>{rows}</div>"


def progress(sheet: str, variables: Mapping[str, object]) -> Progress:
    """Checks each of a sheet's answers afresh: that of "shoes.gap" is the variable `gap`."""
    ids = [id for id in QUESTIONS if id.startswith(f"{sheet}.")]
    if not ids:
        sheets = dict.fromkeys(id.partition(".")[0] for id in QUESTIONS)
        raise ValueError(f"There is no sheet called {sheet!r}. Choose from {', '.join(sheets)}.")
    with redirect_stdout(io.StringIO()):  # a student's function may print
        return Progress(tuple(_row(id, variables) for id in ids))


def summary(sheet: str, variables: Mapping[str, object]) -> None:
    """Shows what is done on a sheet, and keeps it up to date. Pass `globals()` as `variables`."""
    shown = progress(sheet, variables)
    handle = display(shown, display_id=True)
    shell = get_ipython()
    if shell is None:
        return

    def update(_: object) -> None:
        nonlocal shown
        if (now := progress(sheet, variables)) != shown:
            shown = now
            handle.update(now)

    if sheet in _watchers:
        shell.events.unregister("post_run_cell", _watchers[sheet])
    _watchers[sheet] = update
    shell.events.register("post_run_cell", update)


def _row(id: str, variables: Mapping[str, object]) -> tuple[str, Status]:
    name = id.partition(".")[2]
    return f"{QUESTIONS[id].title}, `{name}`", check(id, variables.get(name, ...)).status
