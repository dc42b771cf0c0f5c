"""Benchmarks of what a student waits for in JupyterLab."""

import shutil
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page

from benchmarks import peers
from benchmarks.controls import Widget, widgets_with_sliders
from benchmarks.table import print_table
from lessons_course.copies import copy_course
from lessons_course.lessons import all_lessons, find_lesson
from tools.lab import Lab, chromium, close, jupyterlab, run_all, run_cell, write_notebook

EXPLORERS = ["swap", "degree", "delta"]
POINTS = """
import os
import numpy as np
import lessons_lib as ll

rng = np.random.default_rng(2)
truth = rng.uniform(0, 10, {n})
x, y = truth + rng.normal(size={n}), 3 + 2 * truth + 2 * rng.normal(size={n})
print(os.getpid())
"""


@contextmanager
def course(args: Namespace) -> Iterator[Lab]:
    """JupyterLab on a student's copy of the course, with the benchmarks' notebooks beside it."""
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        copy_course(folder)
        write_notebook(folder / "floor.ipynb", peers.SLIDER + peers.FLOOR)
        write_notebook(folder / "interact.ipynb", peers.SLIDER + peers.INTERACT)
        if args.peer:
            shutil.copyfile(args.peer, folder / "interact.ipynb")
        write_notebook(folder / "imports.ipynb", peers.USUAL_IMPORTS)
        for n in (100, 100_000):
            calls = [f"ll.explore.{explorer}(x, y)" for explorer in EXPLORERS]
            write_notebook(folder / f"{n}.ipynb", POINTS.format(n=n), *calls)
        with jupyterlab(browser, folder, stock=args.stock) as lab:
            yield lab


@contextmanager
def executed(lab: Lab, notebook: str) -> Iterator[Page]:
    page = lab.open(notebook)
    run_all(page)
    _require_no_error(page, notebook)
    yield page
    close(page)


def _require_no_error(page: Page, notebook: str) -> None:
    if errors := page.locator(".jp-OutputArea-output:has-text('Traceback')").all_inner_texts():
        raise RuntimeError(f"{notebook} failed:\n{errors[0]}")


def _lessons(args: Namespace) -> list[Path]:
    return [find_lesson(lesson) for lesson in args.lesson] if args.lesson else all_lessons()


def sliders(args: Namespace) -> None:
    """Every slider of every lesson, against ipywidgets.interact and a bare label."""

    def rows(lab: Lab, peer: Widget) -> Iterator[list[object]]:
        floor = 0.0
        for name in ["floor", "interact", *(lesson.stem for lesson in _lessons(args))]:
            with executed(lab, f"{name}.ipynb") as page:
                for widget in widgets_with_sliders(page):
                    # Timed again beside each widget, because a machine's speed drifts.
                    peer_step = median(peer.step_times())
                    for slider, label in enumerate(widget.slider_labels()):
                        step = median(widget.step_times(slider))
                        drag = widget.drag(slider, step_ms=step)
                        floor = floor or step
                        yield [
                            name,
                            label,
                            f"{step:.0f}",
                            f"{peer_step:.0f}",
                            f"{peer_step / step:.1f}",
                            f"{step / floor:.1f}",
                            f"{drag.pictures} of {drag.positions}",
                            f"{drag.lag_ms:.0f}",
                            "yes" if drag.ends_right else "NO",
                        ]

    header = ["notebook", "slider", "step (ms)", "interact (ms)", "times sooner", "times the floor"]
    header += ["pictures in a 1 s drag, of positions passed", "lag after it (ms)", "ends right"]
    with course(args) as lab, executed(lab, "interact.ipynb") as page:
        title = "Sliders: median time from key press to picture, on first visits"
        print_table(title, header, rows(lab, widgets_with_sliders(page)[0]))


def large(args: Namespace) -> None:
    """A step of each explorer on 100,000 points, against 100 points."""

    def steps(lab: Lab, n: int) -> list[float]:
        with executed(lab, f"{n}.ipynb") as page:
            widgets = [Widget(page, cell) for cell, _ in enumerate(EXPLORERS, start=1)]
            return [
                median(widget.step_times() if widget.slider_labels() else widget.toggle_times())
                for widget in widgets
            ]

    with course(args) as lab:
        results = zip(EXPLORERS, steps(lab, 100), steps(lab, 100_000), strict=True)
    print_table(
        "Explorers on large data: median step, on first visits",
        ["explorer", "100 points (ms)", "100,000 points (ms)", "ratio"],
        ([name, f"{few:.0f}", f"{many:.0f}", f"{many / few:.1f}"] for name, few, many in results),
    )


def lessons(args: Namespace) -> None:
    """Run All on each lesson, against a notebook that only imports the usual libraries."""

    def seconds(lab: Lab, notebook: str) -> float:
        page = lab.open(notebook)
        began = time.perf_counter()
        run_all(page)
        taken = time.perf_counter() - began
        _require_no_error(page, notebook)
        close(page)
        return taken

    def rows(lab: Lab) -> Iterator[list[str]]:
        peer = median(seconds(lab, "imports.ipynb") for _ in range(3))
        yield ["the imports alone", f"{peer:.2f}", "1.0"]
        for lesson in _lessons(args):
            taken = median(seconds(lab, lesson.name) for _ in range(3))
            yield [lesson.stem, f"{taken:.2f}", f"{taken / peer:.1f}"]

    with course(args) as lab:
        title = "Run All in a new kernel, until the widgets are drawn (median of 3)"
        print_table(title, ["notebook", "seconds", "times the imports"], rows(lab))


def reruns(args: Namespace) -> None:
    """The kernel's memory while an explorer's cell is run 100 times."""

    def row(lab: Lab, cell: int, explorer: str) -> list[str]:
        with executed(lab, "100.ipynb") as page:
            kernel = psutil.Process(int(Widget(page, 0).output.inner_text()))
            megabytes = []
            for run in range(1, 101):
                run_cell(page, cell)
                if run in (1, 25, 50, 75, 100):
                    megabytes.append(f"{kernel.memory_info().rss / 1e6:.0f}")
        return [explorer, *megabytes]

    with course(args) as lab:
        print_table(
            "Kernel memory (MB) after running an explorer's cell again and again",
            ["explorer", "1 run", "25", "50", "75", "100"],
            (row(lab, cell, explorer) for cell, explorer in enumerate(EXPLORERS, start=1)),
        )
