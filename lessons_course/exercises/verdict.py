"""What a check says about an answer."""

import re
from dataclasses import dataclass
from enum import Enum
from html import escape
from typing import NamedTuple


class Status(Enum):
    RIGHT = "right"
    UNANSWERED = "not answered yet"
    MISTAKE = "a common mistake"
    WRONG = "not right yet"
    UNREADABLE = "not in the form asked for"


class Look(NamedTuple):
    sign: str
    heading: str
    colour: str

    @property
    def style(self) -> str:
        # The tint is see-through, so that it suits light and dark pages alike.
        return (
            f"border-left: 4px solid {self.colour}; background: {self.colour}22; "
            "line-height: 1.45; max-width: 48em; overflow-wrap: anywhere"
        )


LOOKS = {
    Status.RIGHT: Look("✓", "Right.", "#009e73"),
    Status.UNANSWERED: Look("○", "Not answered yet.", "#888888"),
    Status.MISTAKE: Look("✗", "Not quite.", "#e69f00"),
    Status.WRONG: Look("✗", "Not quite.", "#e69f00"),
    Status.UNREADABLE: Look("?", "Cannot check that.", "#56b4e9"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """True when the answer is right. `str(verdict)` is the feedback."""

    status: Status
    message: str = ""
    mistake: str | None = None  # the name of the mistake, if one was recognised

    def __bool__(self) -> bool:
        return self.status is Status.RIGHT

    def __repr__(self) -> str:
        return f"{LOOKS[self.status].heading} {self.message}".strip()

    def _repr_html_(self) -> str:
        look = LOOKS[self.status]
        return (
            f'<div style="{look.style}; padding: 0.4em 0.8em">'
            f"<b>{look.sign} {look.heading}</b> {as_html(self.message)}</div>"
        )


def as_html(text: str) -> str:
    """Text made safe for a page, with `backticks` shown as code."""
    html = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    # Jupyter looks for $mathematics$ within one element, so each $ gets its own.
    return html.replace("$", "<span>$</span>")
