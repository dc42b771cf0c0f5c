"""Make the students' sheets in notebooks/exercises from the solutions in notebooks/solutions.

python tools/make_sheets.py
"""

from pathlib import Path

import nbformat
from nbgrader.preprocessors import (
    CheckCellMetadata,
    ClearHiddenTests,
    ClearOutput,
    ClearSolutions,
    LockCells,
)

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


def blank_sheet(solution: Path) -> nbformat.NotebookNode:
    notebook = nbformat.read(solution, as_version=4)
    for step in [
        CheckCellMetadata(),
        # nbgrader's own stub raises, which would stop "Run All" at the first question.
        ClearSolutions(
            code_stub={"python": "# Your code here"},
            text_stub="*Double-click here, and write your answer.*",
        ),
        ClearHiddenTests(),
        LockCells(),
        ClearOutput(),
    ]:
        notebook, _ = step.preprocess(notebook, {})
    return notebook


if __name__ == "__main__":
    for solution in sorted((NOTEBOOKS / "solutions").glob("*.ipynb")):
        sheet = NOTEBOOKS / "exercises" / solution.name
        nbformat.write(blank_sheet(solution), sheet)
        print(f"Wrote {sheet.relative_to(NOTEBOOKS.parent)}")
