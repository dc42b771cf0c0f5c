"""A student's own copy of the course."""

import os
from pathlib import Path

import nbformat

from lessons_course.lessons import NOTEBOOKS


def copy_course(folder: Path, *, solutions: bool = False) -> str:
    """Give the folder each notebook that it lacks, and say what was done."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    parts = [".", "exercises", "solutions"] if solutions else [".", "exercises"]
    sources = [path for part in parts for path in sorted((NOTEBOOKS / part).glob("*.ipynb"))]
    copied = 0
    for source in sources:
        target = folder / source.relative_to(NOTEBOOKS)
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(_without_outputs(source), encoding="utf-8")
            copied += 1
    return (
        f"Your lessons are in {folder.resolve()} "
        f"({copied} copied, {len(sources) - copied} already there and left alone).\n"
        "For a fresh copy of a notebook, rename or delete yours and run this command again."
    )


def _without_outputs(path: Path) -> str:
    """The notebook's text with nothing run yet, so that no answer is spoiled."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return nbformat.writes(notebook) + "\n"
