"""Step through lessons as slides at 1280 × 720, and report each slide that does not fit.

    python -m tools.slides_check LESSON [LESSON ...] [--screenshots FOLDER]

A screenshot is named for its lesson, slide and step, such as 03_bluegill_growth-04-2.png.
"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from lessons_course.lessons import find_lesson
from tools.lab import COURSE, chromium, launch, wait_for_widgets

WIDTH, HEIGHT = 1280, 720
SHOWN = ".jp-deck-mod-onscreen.jp-deck-mod-visible"
MEASURE = """cells => {
    const all = [...document.querySelectorAll('.jp-Notebook .jp-Cell')];
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    const wide = cells.flatMap(cell => [...cell.querySelectorAll(
        '.jp-RenderedHTMLCommon, .jp-OutputArea-output, .cm-scroller, mjx-container[display], '
        + '.widget-label, .jupyter-button')]);
    const scrolled = document.querySelector('.jp-Notebook .jp-WindowedPanel-outer').scrollTop;
    return {
        cells: cells.map(cell => all.indexOf(cell)),
        isLast: cells.includes(all.at(-1)),
        bottom: Math.round(boxes.at(-1).bottom + scrolled),
        cutOff: wide.find(part => part.scrollWidth > part.clientWidth + 2)?.innerText,
        text: cells[0].innerText.trim().replace(/\\s+/g, ' '),
    };
}"""


@contextmanager
def deck(browser: Browser, lesson: str | Path, course: list[str] = COURSE) -> Iterator[Page]:
    """A lesson opened by the slides command, at its first slide."""
    with launch(browser, [*course, "slides", lesson, "--"]) as lab:
        page = lab.visit(width=WIDTH, height=HEIGHT)
        page.locator(f".jp-Deck {SHOWN}").first.wait_for()
        yield page


def make_live(page: Page) -> None:
    """Press F9, and wait until the deck has been to its last slide and come back."""
    last = page.locator(".jp-Notebook .jp-Cell").last
    page.keyboard.press("F9")
    last.and_(page.locator(SHOWN)).wait_for()
    last.and_(page.locator(SHOWN)).wait_for(state="detached", timeout=120_000)
    wait_for_widgets(page)


def problems(browser: Browser, lesson: Path, screenshots: Path | None = None) -> list[str]:
    """One line for each slide that is too tall or too wide, or that the keyboard cannot leave."""
    found: dict[int, str] = {}
    with deck(browser, lesson) as page:
        make_live(page)
        if page.locator(".jp-OutputArea-output:has-text('Traceback')").count():
            return [f"{lesson.stem}: a cell fails"]
        slide, step, before = 0, 0, [-1]
        while not (now := page.locator(SHOWN).evaluate_all(MEASURE))["isLast"]:
            slide, step = (slide, step + 1) if now["cells"][0] == before[0] else (slide + 1, 1)
            name = f"{lesson.stem}-{slide:02} {now['text'][:40]!r}"
            if now["cells"] == before:
                return [*found.values(), f"{name}: Space does not go on"]
            if now["bottom"] > HEIGHT:
                found[slide] = f"{name}: {now['bottom'] - HEIGHT} px too tall"
            elif now.get("cutOff"):
                found[slide] = f"{name}: too wide at {now['cutOff'][:40]!r}"
            if screenshots:
                path = screenshots / f"{lesson.stem}-{slide:02}-{step}.png"
                page.screenshot(path=path, animations="disabled")
            before = now["cells"]
            page.keyboard.press("Space")
            for _ in range(50):  # a busy machine may take a while to move on
                page.wait_for_timeout(100)
                if page.locator(SHOWN).evaluate_all(MEASURE)["cells"] != before:
                    break
    return list(found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description="Report the slides that do not fit the screen.")
    parser.add_argument("lessons", nargs="+", metavar="LESSON")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    lessons = [find_lesson(lesson) for lesson in args.lessons]
    with chromium() as browser:
        found = [p for lesson in lessons for p in problems(browser, lesson, args.screenshots)]
    print("\n".join(found) or "Every slide fits.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
