"""Turns whatever a student hands in into plain numbers."""

from decimal import Decimal
from numbers import Real

import numpy as np

import lessons_lib as ll

Numbers = tuple[float, ...]


class Unreadable(ValueError):
    """The answer is not a number or a list of numbers. The message is for the student."""


def is_blank(answer: object) -> bool:
    """Whether the answer is still the sheet's `...`, alone or as in `[..., ...]`."""
    if isinstance(answer, list | tuple):
        return any(item is ... for item in answer)
    return answer is ...


def as_array(answer: object) -> np.ndarray:
    """The answer as finite floats, in the shape it came in. A fit gives its coefficients."""
    if isinstance(answer, ll.Fit):
        answer = answer.coef
    elif isinstance(answer, np.polynomial.Polynomial):
        answer = answer.convert().coef
    try:
        cells = np.array(answer, dtype=object)
    except ValueError:
        raise Unreadable(_not_a_number([])) from None
    for cell in cells.flat:
        if isinstance(cell, str) and cells.ndim > 1:
            raise Unreadable("That is a table with text in it.")
        if isinstance(cell, bool) or not isinstance(cell, Real | Decimal):
            raise Unreadable(_not_a_number(cell))
    try:
        values = cells.astype(float)
    except OverflowError:
        values = np.array(np.inf)
    if np.isnan(values).any():
        raise Unreadable("That holds NaN (not a number). Look for missing values, or for 0 / 0.")
    if np.isinf(values).any():
        raise Unreadable("That holds an infinity. Look for a division by zero.")
    return values


def as_numbers(answer: object) -> Numbers:
    """The answer as a flat tuple: a number, a row and a column all count."""
    values = as_array(answer).squeeze()
    if values.ndim > 1:
        raise Unreadable(f"That is {describe(values.shape)}.")
    return tuple(values.ravel().tolist())


def describe(shape: tuple[int, ...]) -> str:
    """A shape in words, such as "3 numbers" or "a 2 × 2 table"."""
    if len(shape) > 1:
        return f"a {' × '.join(map(str, shape))} table"
    return "one number" if shape in [(), (1,)] else f"{shape[0]} numbers"


def _not_a_number(cell: object) -> str:
    if cell is None:
        return "That is None. A function that has no `return` gives None, and so does `print`."
    if isinstance(cell, str):
        return "That holds text. Write numbers without quotes."
    if isinstance(cell, bool | np.bool_):
        return "That is True or False, not a number."
    if isinstance(cell, list | tuple | np.ndarray):
        return "That holds several separate results. Pick out the one that was asked for."
    if callable(cell):
        return "That is a function, not its result. Call it, with brackets."
    return f"That is of type {type(cell).__name__}, not a number."
