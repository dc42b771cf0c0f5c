"""Every checked question. An id is the sheet's name, a dot, and the answer's variable."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

import lessons_lib as ll
from lessons_course.exercises import mistakes
from lessons_course.exercises.answers import as_numbers
from lessons_course.exercises.functions import Trials
from lessons_course.exercises.judging import Key

Definition = Callable[[], Key | Trials]
Columns = tuple[pd.Series, pd.Series]


@dataclass(frozen=True)
class Question:
    title: str  # for the sheet's summary
    key: Definition


QUESTIONS: dict[str, Question] = {}


def question(id: str, title: str) -> Callable[[Definition], None]:
    def register(definition: Definition) -> None:
        if id in QUESTIONS:
            raise ValueError(f"Two questions have the id {id!r}.")
        QUESTIONS[id] = Question(title, cache(definition))

    return register


# Lesson 02


@question("benefits.line", "The line for unemployment on benefits")
def _() -> Key:
    countries = ll.load("benefits_unemployment")
    return mistakes.coefficients(countries.benefits_year5_pct, countries.unemployment_2015_pct)


# Swap


@question("swap.least_squares", "a) Least squares as a function")
def _() -> Trials:
    return Trials(tuple({"x": x, "y": y} for x, y in _small_tables()), mistakes.coefficients)


@question("swap.height_on_size", "b) The line for height on size")
def _() -> Key:
    return mistakes.coefficients(*_shoes())


@question("swap.size_on_height", "b) The line for size on height")
def _() -> Key:
    size, height = _shoes()
    return mistakes.coefficients(height, size)


@question("swap.product", "c) The product of the slopes")
def _() -> Key:
    size, height = _shoes()
    one, other = ll.ols(size, height).coef[1], ll.ols(height, size).coef[1]
    look_at = "Take the slope, not the intercept, from each of your two answers in b)."
    key = Key((one * other,), "one number, the product", look_at)
    return key.with_mistake(
        "swapped line rearranged",
        "A line and the same line rearranged always give that. Use two separate fits.",
        one * (1 / one),
    ).with_mistake(
        "r for r²", "That is the correlation r. Multiply your two slopes.", size.corr(height)
    )


@question("swap.size_to_send", "d) The size to send")
def _() -> Key:
    size, height = _shoes()
    return mistakes.prediction(height, size, at=76)


# Shoes


@question("shoes.correlation", "a) The correlation")
def _() -> Key:
    return mistakes.correlation(*_shoes())


@question("shoes.women_line", "c) The women's line")
def _() -> Key:
    return _one_gender(_shoes, "female")


@question("shoes.men_line", "c) The men's line")
def _() -> Key:
    return _one_gender(_shoes, "male")


@question("shoes.gap", "d) The gap at size 9")
def _() -> Key:
    women, men = ll.ols(*_shoes("female")), ll.ols(*_shoes("male"))
    gap = men.predict(9) - women.predict(9)
    key = Key((gap,), "one number, in inches", "Put size 9 into each line, then subtract.")
    return (
        key.with_mistake("subtracted backwards", "Which line is taken from which?", -gap)
        .with_mistake(
            "gap between the means",
            "That compares all the men with all the women. Compare two people of the same size.",
            men.y.mean() - women.y.mean(),
        )
        .with_mistake(
            "gap between the intercepts",
            "That is the gap at size 0, and the lines are not parallel.",
            men.coef[0] - women.coef[0],
        )
    )


# Bluegill


@question("bluegill.matrix", "a) The matrix X")
def _() -> Key:
    age, length = _fish()
    X = np.vander(age, 3, increasing=True)
    key = Key(
        as_numbers(X.ravel()),
        "a matrix with one row for each fish and one column for each coefficient",
        "Print `matrix[:3]`. Does each row, times the coefficients, give the parabola at that age?",
        is_matrix=True,
    )
    for name, nudge, wrong in [
        ("no column of ones", "A column is missing. What does the constant multiply?", X[:, 1:]),
        ("a line's matrix", "That X fits a straight line. What does a parabola add?", X[:, :2]),
        ("polyfit order", "The columns are back to front. Which power comes first?", X[:, ::-1]),
        ("transposed", "That is X on its side. Each fish should have a row of its own.", X.T),
        ("^ for a power", "In Python, `^` is not a power. Write `**`.", np.c_[X[:, :2], age ^ 2]),
        (
            "x and y swapped",
            "That X is built from the lengths. Which variable do you predict from?",
            np.vander(length, 3, increasing=True),
        ),
    ]:
        key = key.with_mistake(name, nudge, wrong.ravel())
    return key


@question("bluegill.parabola", "a) The parabola")
def _() -> Key:
    age, length = _fish()
    nudged = age + 0.001 * age.groupby(age).cumcount()
    return (
        mistakes.coefficients(age, length, degree=2)
        .with_mistake(
            "ages nudged",
            "That comes from ages that were nudged apart. Do repeated ages do any harm?",
            ll.ols(nudged, length, degree=2),
        )
        .with_mistake(
            "wrong degree", "That is the straight line. What does X lack?", ll.ols(age, length)
        )
    )


@question("bluegill.line", "b) The straight line")
def _() -> Key:
    parabola = ll.ols(*_fish(), degree=2).coef
    return mistakes.coefficients(*_fish()).with_mistake(
        "parabola cut short",
        "Those are the parabola's first two coefficients. Without x², the other two must "
        "change to make up for it: fit again.",
        parabola[:2],
    )


@question("bluegill.residual", "b) The oldest fish's residual")
def _() -> Key:
    age, length = _fish()
    oldest = int(age.argmax())
    return mistakes.residual(age, length, row=oldest).with_mistake(
        "wrong degree",
        "That is its residual from the parabola. Which fit is this question about?",
        ll.ols(age, length, degree=2).residuals[oldest],
    )


@question("bluegill.origin", "c) The parabola with (0, 0) added")
def _() -> Key:
    age, length = _fish()
    return mistakes.coefficients(np.append(age, 0), np.append(length, 0), degree=2).with_mistake(
        "point not added",
        "That is the parabola from a). `np.append` returns a new array: did you fit that one?",
        ll.ols(age, length, degree=2),
    )


@question("bluegill.forced", "d) The parabola through the origin")
def _() -> Key:
    age, length = _fish()
    right = as_numbers(ll.ols(age, length, degree=2, intercept=False))
    key = Key(
        right,
        "the coefficients in increasing powers, with or without the constant",
        "Put age 0 into your parabola. Which term is left, and which column of X does it use?",
        from_fit=lambda fit: fit.coef,
        also_right=(right[1:],),
    )
    free = ll.ols(age, length, degree=2).coef
    pulled = ll.ols(np.append(age, 0), np.append(length, 0), degree=2).coef
    for coef in (free, pulled):
        key = key.with_mistake(
            "constant kept", "That parabola misses the origin. What is it at age 0?", coef
        )
        for cut in (coef[1:], [0, *coef[1:]]):
            key = key.with_mistake(
                "constant deleted afterwards",
                "Deleting the constant from an old fit slides the whole curve down. Fit again, "
                "so that the other coefficients can make up for it.",
                cut,
            )
    for backwards in (right[::-1], right[:0:-1]):
        key = mistakes.known(key, "polyfit order", backwards)
    return key


# Deming


@question("deming.delta", "a) δ")
def _() -> Key:
    return mistakes.delta(sd_x=1, sd_y=2)


@question("deming.lab_delta", "a) δ for the two thermometers")
def _() -> Key:
    return mistakes.delta(sd_x=0.5, sd_y=0.2)


@question("deming.deming_slope", "b) The formula as a function")
def _() -> Trials:
    def key_for(x: np.ndarray, y: np.ndarray, delta: float) -> Key:
        key = replace(
            mistakes.deming_slope(x, y, delta=delta),
            look_at="Compare your code with the formula, bracket by bracket. "
            "Did you subtract the means before forming the sums?",
        )
        (slope,), sxy = key.right, (x - x.mean()) @ (y - y.mean())
        for name, nudge, wrong in [
            (
                "wrong root",
                "That slope runs across the cloud, not along it. Check the sign before the root.",
                -delta / slope,  # the two roots multiply to −δ
            ),
            (
                "δ squared twice",
                "You have squared δ, but it is a ratio of variances already.",
                ll.deming(x, y, delta=delta**2).coef[1],
            ),
            (
                "brackets missing",
                "Python reads `a / 2 * b` as `(a / 2) * b`. Look at the bottom of your fraction.",
                slope * sxy**2,
            ),
        ]:
            key = key.with_mistake(name, nudge, wrong)
        return key

    tables = zip(_small_tables(), (3.0, 0.5, 9.0), strict=True)
    return Trials(tuple({"x": x, "y": y, "delta": delta} for (x, y), delta in tables), key_for)


@question("deming.slope", "c) The slope for the interview task")
def _() -> Key:
    x, y = _interview()
    everything = ll.load("interview")
    key = mistakes.outliers_left_in(
        mistakes.deming_slope(x, y, delta=4),
        all_rows=mistakes.deming_slope(everything.x, everything.y, delta=4),
    )
    key = mistakes.known(key, "outliers left in", ll.ols(everything.x, everything.y).coef[1])
    key = mistakes.known(key, "x and y swapped", ll.deming(y, x, delta=1 / 4).coef[1])
    key = mistakes.known(key, "swapped line rearranged", ll.x_on_y(x, y).coef[1])
    return key.with_mistake(
        "equal errors",
        "That slope treats x and y as equally precise. What did you find in a)?",
        ll.deming(x, y, delta=1).coef[1],
    )


@question("deming.limits", "d) The two limits")
def _() -> Key:
    x, y = _interview()
    huge, tiny = ll.ols(x, y).coef[1], ll.x_on_y(x, y).coef[1]
    key = Key(
        (huge, tiny),
        "2 numbers: the slope for a huge δ, then for a tiny one",
        "Use the rows you kept in c). Go further with δ, until the slope stops moving.",
    )
    return key.with_mistake(
        "δ inverted", "The two are the wrong way round. Which δ comes first?", (tiny, huge)
    ).with_mistake(
        "x and y swapped",
        "Your second number is the slope of x on y. What is it once that line is solved for y?",
        (huge, 1 / tiny),
    )


@question("deming.new_delta", "e) δ in the new units")
def _() -> Key:
    sd_x, sd_y, factor = 1, 2, 10
    return (
        mistakes.delta(sd_x=sd_x, sd_y=sd_y * factor)
        .with_mistake(
            "units ignored",
            "That is the old δ. What do the new units do to the size of y's errors?",
            (sd_y / sd_x) ** 2,
        )
        .with_mistake(
            "factor not squared",
            "The errors grow by the same factor as y. What does that do to their variance?",
            factor * (sd_y / sd_x) ** 2,
        )
        .with_mistake(
            "factor on the wrong side",
            "That would be right if x had changed its units. Whose errors grew?",
            (sd_y / (sd_x * factor)) ** 2,
        )
    )


# Body


@question("body.correlation", "a) The correlation")
def _() -> Key:
    return mistakes.correlation(*_body())


@question("body.women_line", "b) The women's line")
def _() -> Key:
    return _one_gender(_body, "female")


@question("body.men_line", "b) The men's line")
def _() -> Key:
    return _one_gender(_body, "male")


@question("body.p_values", "c) The p-values of the slopes")
def _() -> Key:
    women, men = ll.ols(*_body("female")).p_values, ll.ols(*_body("male")).p_values
    key = Key(
        (women[1], men[1]),
        "2 numbers: the p-value of the women's slope, then of the men's",
        "Fit each gender on its own, and take the p-value that belongs to the slope.",
    )
    key = key.with_mistake("the other group", "Who comes first?", (men[1], women[1]))
    key = key.with_mistake(
        "intercept for slope",
        "Those belong to the intercepts. Which position holds the slope?",
        (women[0], men[0]),
    )
    for one_fit in (women, men):
        key = key.with_mistake(
            "one fit's p-values",
            "Those both come from one fit: its intercept and its slope. You need two fits.",
            one_fit,
        )
    return mistakes.known(key, "pooled data", [ll.ols(*_body()).p_values[1]] * 2)


@question("body.z", "d) How far apart the slopes are")
def _() -> Key:
    women, men = ll.ols(*_body("female")), ll.ols(*_body("male"))
    gap, errors = women.coef[1] - men.coef[1], np.array([women.se[1], men.se[1]])
    z = gap / np.hypot(*errors)
    key = Key((z,), "one number, z", "Use position 1, the slope's, in both `coef` and `se`.")
    for name, nudge, wrong in [
        ("subtracted backwards", "Which slope is taken from which?", -z),
        ("not divided", "That is the difference itself. How many standard errors is it?", gap),
        ("errors added", "Standard errors do not simply add. Their squares do.", gap / sum(errors)),
        ("no square root", "You divided by a variance. What is missing?", gap / sum(errors**2)),
    ]:
        key = key.with_mistake(name, nudge, wrong)
    return key


# The data


def _fish() -> Columns:
    fish = ll.load("bluegills")
    return fish.age_years, fish.length_mm


def _interview() -> Columns:
    kept = ll.load("interview").query("x < 600")
    return kept.x, kept.y


def _shoes(gender: str | None = None) -> Columns:
    people = _people("shoe_size", gender)
    return people.shoe_size_us, people.height_in


def _body(gender: str | None = None) -> Columns:
    people = _people("body_temperature", gender)
    return people.temperature_f, people.heart_rate_bpm


def _people(table: str, gender: str | None) -> pd.DataFrame:
    people = ll.load(table)
    return people if gender is None else people[people.gender == gender]


def _one_gender(columns: Callable[[str | None], Columns], gender: str) -> Key:
    other = "male" if gender == "female" else "female"
    key = mistakes.coefficients(*columns(gender))
    key = replace(key, form="a fit from `ll.ols`, or its intercept and slope")
    key = mistakes.pooled(key, all_rows=mistakes.coefficients(*columns(None)))
    return key.with_mistake(
        "the other group",
        "That is the other group's line. Which rows did you keep?",
        ll.ols(*columns(other)),
    )


def _small_tables() -> list[tuple[np.ndarray, np.ndarray]]:
    """For trying functions: short enough to work by hand, of different lengths, one falling."""
    tables = [
        ([1, 2, 3, 4, 5], [3, 8, 4, 9, 10]),
        ([0, 2, 3, 7], [9, 3, 7, 2]),
        ([-3, -1, 0, 2, 2, 6], [1, 7, 2, 5, 11, 9]),
    ]
    return [(np.array(x, dtype=float), np.array(y, dtype=float)) for x, y in tables]
