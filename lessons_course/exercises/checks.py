"""`check`: the verdict on an answer to one of the course's questions."""

from difflib import get_close_matches

from lessons_course.exercises.functions import Trials, judge_function
from lessons_course.exercises.judging import judge
from lessons_course.exercises.questions import QUESTIONS
from lessons_course.exercises.verdict import Status, Verdict


def check(id: str, answer: object) -> Verdict:
    """Is `answer` right for the question `id`, such as "bluegill.parabola"?

    The verdict is true when it is. Shown or printed, it gives the feedback.
    """
    if not isinstance(id, str):
        return Verdict(
            Status.UNREADABLE, "Give the question's id first, in quotes, then the answer."
        )
    if id not in QUESTIONS:
        near = get_close_matches(id, QUESTIONS, n=1)
        advice = f"Did you mean `{near[0]}`?" if near else "Copy its id from the sheet."
        return Verdict(Status.UNREADABLE, f"There is no question `{id}`. {advice}")
    key = QUESTIONS[id].key()
    return judge_function(answer, key) if isinstance(key, Trials) else judge(answer, key)
