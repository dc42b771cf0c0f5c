"""Working a widget's controls in the browser, and timing its pictures."""

from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Locator, Page

from tools.lab import run_cell

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")
SLIDERS = ".widget-slider:visible:not(:has(.noUi-target[disabled]))"
STEPS = 20
OPPOSITE = {"ArrowRight": "ArrowLeft", "ArrowLeft": "ArrowRight"}


@dataclass(frozen=True)
class Drag:
    positions: int  # how many the handle passed, which caps the pictures
    pictures: int  # shown within the drag's one second
    lag_ms: float  # from the hand stopping to the last picture
    ends_right: bool


class Widget:
    """The output of one cell."""

    def __init__(self, page: Page, cell: int) -> None:
        self.page, self.cell = page, cell
        self.output = page.locator(".jp-Notebook .jp-Cell").nth(cell).locator(".jp-Cell-outputArea")

    def slider_labels(self) -> list[str]:
        return self.output.locator(SLIDERS).locator(".widget-label").all_inner_texts()

    def step_times(self, slider: int = 0) -> list[float]:
        """Milliseconds from an arrow key to its picture, for first visits to a position only."""
        times: list[float] = []
        for _ in range(5):  # a short slider is soon used up, so make it afresh
            handle = self._fresh_handle(slider)
            visited = {_position(handle)}
            for key in OPPOSITE:
                while len(times) < STEPS and not _at_end(handle, key):
                    shown = self._press(handle, key)
                    if not shown:
                        raise RuntimeError(f"{self.slider_labels()[slider]}: a step drew nothing")
                    if _position(handle) not in visited:
                        visited.add(_position(handle))
                        times.append(shown[-1])
            if len(times) >= STEPS:
                break
        return times

    def toggle_times(self) -> list[float]:
        """Milliseconds from the first click on a toggle button to its picture."""
        times = []
        for _ in range(STEPS // 2):
            self._renew()
            self.output.locator(".widget-toggle-button:not(.mod-active)").first.click()
            times.append(self._settle()[-1])
        return times

    def drag(self, slider: int, *, step_ms: float) -> Drag:
        """Drag to the far end in a second, then check the picture against a slow step there."""
        handle = self._fresh_handle(slider)
        positions = self.probe.evaluate("(probe, h) => probe.drag(h)", handle.element_handle())
        shown = self._settle(quiet=max(700, 4 * step_ms))
        after_drag = self._appearance()
        away = "ArrowLeft" if _at_end(handle, "ArrowRight") else "ArrowRight"
        self._press(handle, away)
        self._press(handle, OPPOSITE[away])
        return Drag(
            positions,
            pictures=sum(time <= 0 for time in shown),
            lag_ms=max([0, *shown]),
            ends_right=self._appearance() == after_drag,
        )

    def _renew(self) -> None:
        run_cell(self.page, self.cell)
        self.output.locator(".jupyter-widgets").first.wait_for()
        self.output.scroll_into_view_if_needed()
        self.page.wait_for_timeout(300)  # let the browser finish laying the widget out
        self.probe = self.output.evaluate_handle(PROBE)

    def _fresh_handle(self, slider: int) -> Locator:
        self._renew()
        handles = self.output.locator(SLIDERS).locator(".noUi-handle").all()
        # A neighbour left at zero, such as "no noise", could leave this slider nothing to change.
        for other in handles[:slider] + handles[slider + 1 :]:
            if _at_end(other, "ArrowLeft"):
                self._press(other, "ArrowRight")
        return handles[slider]

    def _press(self, handle: Locator, key: str) -> list[float]:
        handle.press(key)
        return self._settle()

    def _settle(self, quiet: float = 120) -> list[float]:
        limits = {"quiet": quiet, "patience": 3000}
        return self.probe.evaluate("(probe, limits) => probe.settle(limits)", limits)

    def _appearance(self) -> bytes:
        return self.output.screenshot(style=".widget-slider {visibility: hidden}")


def _position(handle: Locator) -> str:
    return handle.evaluate("handle => handle.parentElement.style.transform")


def _at_end(handle: Locator, key: str) -> bool:
    down, up = handle.evaluate("handle => handle.closest('.noUi-target').noUiSlider.steps()[0]")
    return (up if key == "ArrowRight" else down) is None


def widgets_with_sliders(page: Page) -> list[Widget]:
    widgets = [Widget(page, cell) for cell in range(page.locator(".jp-Notebook .jp-Cell").count())]
    return [widget for widget in widgets if widget.slider_labels()]
