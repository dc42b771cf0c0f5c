"""What a check says about an answer."""

import re
from dataclasses import dataclass
from enum import Enum
from html import escape


class Status(Enum):
    RIGHT = "right"
    UNANSWERED = "not answered yet"
    MISTAKE = "a recognised mistake"
    WRONG = "wrong"
    UNREADABLE = "not in the form asked for"


# A sign and words as well as a colour. These colours show on light and dark pages alike.
_LOOKS = {
    Status.RIGHT: ("✓", "Right.", "#009e73"),
    Status.UNANSWERED: ("○", "Not answered yet.", "#888888"),
    Status.MISTAKE: ("✗", "Not yet.", "#e69f00"),
    Status.WRONG: ("✗", "Not yet.", "#e69f00"),
    Status.UNREADABLE: ("?", "Cannot check that.", "#56b4e9"),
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
        return f"{_LOOKS[self.status][1]} {self.message}".strip()

    def _repr_html_(self) -> str:
        sign, heading, colour = _LOOKS[self.status]
        return (
            f'<div style="border-left: 4px solid {colour}; background: {colour}22; '
            'padding: 0.4em 0.8em; line-height: 1.45; max-width: 48em; overflow-wrap: anywhere">'
            f"<b>{sign} {heading}</b> {as_html(self.message)}</div>"
        )


def as_html(text: str) -> str:
    """Text made safe for a page, with `backticks` shown as code."""
    html = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    # Jupyter looks for $mathematics$ within one element, so each $ gets its own.
    return html.replace("$", "<span>$</span>")
