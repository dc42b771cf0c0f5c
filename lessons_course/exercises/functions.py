"""Judges a student's function by trying it on several inputs."""

import traceback
import warnings
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lessons_course.exercises.answers import is_blank
from lessons_course.exercises.judging import Key, judge
from lessons_course.exercises.verdict import Status, Verdict


@dataclass(frozen=True)
class Trials:
    """The inputs to try, each a dict of arguments in order, and how to get the key for one."""

    inputs: tuple[dict[str, Any], ...]
    key_for: Callable[..., Key]


def judge_function(function: object, trials: Trials) -> Verdict:
    """The verdict on the first input that goes wrong. An exception becomes feedback."""
    if is_blank(function):
        return Verdict(Status.UNANSWERED, "Write the function.")
    if not callable(function):
        return Verdict(Status.UNREADABLE, "Give the function itself: its name, with no brackets.")

    results = []
    for arguments in trials.inputs:
        try:
            with warnings.catch_warnings(action="ignore"):  # the verdict reports a NaN itself
                results.append(function(*deepcopy(arguments).values()))
        except (Exception, SystemExit) as error:
            return Verdict(Status.WRONG, f"{_report(error)} {_tried(function, arguments)}")

    verdicts = [
        judge(result, trials.key_for(**arguments))
        for result, arguments in zip(results, trials.inputs, strict=True)
    ]
    if all(verdicts):
        return verdicts[0]
    first = [bool(verdict) for verdict in verdicts].index(False)
    verdict = verdicts[first]
    if verdict.status is Status.UNANSWERED:
        return Verdict(Status.UNANSWERED, "Your function still returns `...`.")
    if verdict.status is Status.UNREADABLE:
        verdict = replace(verdict, message=f"Look at what your function returns. {verdict.message}")
    elif len({repr(result) for result in results}) == 1:
        return Verdict(
            Status.MISTAKE,
            "Your function gives the same result whatever it is given. "
            "Does it use its arguments, or variables from elsewhere in the notebook?",
            "arguments ignored",
        )
    partly = "It is right for some inputs, but not for all. " if any(verdicts) else ""
    tried = _tried(function, trials.inputs[first])
    return replace(verdict, message=f"{partly}{verdict.message} {tried}")


def _report(error: BaseException) -> str:
    # The first frame is the call above; the second, if it got that far, is the student's.
    frames = traceback.extract_tb(error.__traceback__)[1:2]
    where = "".join(f" at `{frame.line}`" for frame in frames if frame.line)
    return f"Your function stopped{where} with `{type(error).__name__}: {str(error).strip()}`."


def _tried(function: object, arguments: dict[str, Any]) -> str:
    shown = (
        f"np.array({value.tolist()})" if isinstance(value, np.ndarray) else str(value)
        for value in arguments.values()
    )
    return f"Try it yourself: `{getattr(function, '__name__', 'f')}({', '.join(shown)})`."
