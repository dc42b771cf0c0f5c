"""Compares an answer with the right one, and with what each known mistake would give."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

import lessons_lib as ll
from lessons_course.exercises.answers import (
    Numbers,
    Unreadable,
    as_array,
    as_numbers,
    describe,
    is_blank,
)
from lessons_course.exercises.verdict import Status, Verdict

# Rounding to three significant figures moves a number by less than this share of it.
TOLERANCE = 0.005
# A value that should be 0 comes out as round-off, small beside the answer's other values.
ROUND_OFF = 1e-9


@dataclass(frozen=True)
class Mistake:
    name: str
    nudge: str  # points at the misunderstanding, and never holds the answer
    value: Numbers


@dataclass(frozen=True)
class Key:
    """A question's right answer, and the mistakes that it can recognise."""

    right: Numbers
    form: str  # completes "Give …", as in "one number, the slope"
    look_at: str  # the advice for a wrong answer that matches no mistake
    mistakes: tuple[Mistake, ...] = ()
    from_fit: Callable[[ll.Fit], ArrayLike] | None = None  # reads the answer off a whole fit
    also_right: tuple[Numbers, ...] = ()  # the same answer, written another way
    is_matrix: bool = False  # then `right` and the mistakes hold its rows, end to end

    def with_mistake(self, name: str, nudge: str, value: object) -> "Key":
        """This key, recognising one more mistake."""
        return replace(self, mistakes=(*self.mistakes, Mistake(name, nudge, as_numbers(value))))


def judge(answer: object, key: Key) -> Verdict:
    """The verdict on an answer in any form. A bad answer gets a sentence, never an exception."""
    if is_blank(answer):
        return Verdict(Status.UNANSWERED, f"Replace `...` with {key.form}.")
    try:
        numbers = read(answer, key)
    except Unreadable as problem:
        return Verdict(Status.UNREADABLE, f"{problem} Give {key.form}.")
    rights = (key.right, *key.also_right)
    if any(matches(numbers, right) for right in rights):
        return Verdict(Status.RIGHT)
    if likely := [mistake for mistake in key.mistakes if matches(numbers, mistake.value)]:
        nearest = min(likely, key=lambda mistake: math.dist(numbers, mistake.value))
        return Verdict(Status.MISTAKE, nearest.nudge, nearest.name)
    if len(numbers) not in map(len, rights):
        return Verdict(Status.UNREADABLE, f"{_wrong_shape(answer, key)} Give {key.form}.")
    if any(matches(numbers, right, slack=10) for right in rights):
        rounding = "Did you round? Keep three significant figures, and round only at the end."
        return Verdict(Status.WRONG, f"{rounding} If you did not, look again. {key.look_at}")
    return Verdict(Status.WRONG, key.look_at)


def read(answer: object, key: Key) -> Numbers:
    """The numbers that an answer stands for in this question. Raises Unreadable."""
    if not isinstance(answer, ll.Fit):
        return as_numbers(as_array(answer).ravel() if key.is_matrix else answer)
    if key.from_fit is None:
        raise Unreadable("That is a whole fit.")
    try:
        return as_numbers(key.from_fit(answer))
    except IndexError:
        raise Unreadable("That fit has too few coefficients.") from None
    except ValueError as problem:
        raise Unreadable(str(problem)) from None


def matches(numbers: Numbers, expected: Numbers, *, slack: float = 1) -> bool:
    """Whether each number is within the tolerance (times `slack`) of the expected one."""
    return len(numbers) == len(expected) and bool(
        np.all(np.abs(np.subtract(numbers, expected)) <= slack * _margins(expected))
    )


def separated(key: Key) -> bool:
    """Whether no answer at all could pass both for right and for one of the mistakes."""
    rights = (key.right, *key.also_right)
    return all(apart(right, mistake.value) for right in rights for mistake in key.mistakes)


def apart(one: Numbers, other: Numbers) -> bool:
    """Whether no answer is within the tolerance of both."""
    return len(one) != len(other) or bool(
        np.any(np.abs(np.subtract(one, other)) > _margins(one) + _margins(other))
    )


def _wrong_shape(answer: object, key: Key) -> str:
    sentence = f"That is {describe(as_array(answer).squeeze().shape)}."
    # Python reads 0,871 as the pair (0, 871).
    if len(key.right) == 1 and isinstance(answer, tuple) and list(map(type, answer)) == [int, int]:
        return f"{sentence} Python writes decimals with a point, not a comma."
    return sentence


def _margins(expected: Numbers) -> np.ndarray:
    sizes = np.abs(expected)
    return TOLERANCE * sizes + ROUND_OFF * sizes.max()
