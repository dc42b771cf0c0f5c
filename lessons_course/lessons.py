"""Finding the course's notebooks."""

from pathlib import Path

from lessons_lib.datasets import FILES

NOTEBOOKS = FILES / "notebooks"


def all_lessons() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def find_lesson(wanted: str) -> Path:
    """The notebook meant by "3", "03", "03_bluegill_growth" or the path of a file."""
    if wanted.endswith(".ipynb") and Path(wanted).is_file():
        return Path(wanted)
    for lesson in all_lessons():
        if wanted.zfill(2) in (lesson.name[:2], lesson.stem, lesson.name):
            return lesson
    names = ", ".join(lesson.stem for lesson in all_lessons())
    raise ValueError(
        f"There is no lesson {wanted!r}. Give the path of a notebook, or the number of one of "
        f"these: {names}."
    )
