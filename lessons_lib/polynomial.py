"""Least squares without losing digits: QR on rescaled x. Lesson 06 shows why."""

import math
from dataclasses import dataclass

import numpy as np

from lessons_lib.pairs import Floats

# Past this condition number, fewer than about four digits of a coefficient are right.
WORST_CONDITION = 1e12


@dataclass(frozen=True)
class Basis:
    """The columns 1, t, t², … of X, where t = (x - centre) / scale lies in about [-1, 1].

    Without an intercept the columns are u, ut, ut², …, where u = x / reach.
    """

    centre: float
    scale: float
    columns: int = 2
    reach: float | None = None

    def __call__(self, x: Floats) -> Floats:
        """The matrix X, transposed: one row for each column."""
        rows = np.empty((self.columns, len(x)))
        rows[0] = 1 if self.reach is None else x / self.reach
        t = x - self.centre
        t /= self.scale
        for k in range(1, self.columns):
            np.multiply(rows[k - 1], t, out=rows[k])
        return rows

    def in_powers_of_x(self) -> Floats:
        """The matrix that turns the columns' weights into coefficients of 1, x, x², …"""
        shift, size = -self.centre / self.scale, range(self.columns)
        try:
            matrix = [
                [math.comb(k, j) * shift ** max(k - j, 0) * self.scale**-j for k in size]
                for j in size
            ]
        except OverflowError:
            matrix = [[math.inf]]
        if not all(1e-130 < max(map(abs, row)) < 1e130 for row in matrix):
            raise ValueError("The powers of x are too extreme. Change its unit, or the degree.")
        if self.reach is None:
            return np.array(matrix)
        return np.array([[0.0] * self.columns, *matrix]) / self.reach


@dataclass(frozen=True, eq=False)
class Curve:
    """A weighted sum of a basis's columns."""

    basis: Basis
    weights: Floats

    def __call__(self, x: Floats) -> Floats:
        return self.weights @ self.basis(x)


def least_squares(
    x: Floats, y: Floats, degree: int, intercept: bool
) -> tuple[Curve, Floats, Floats]:
    """The best curve, its residuals, and R⁻¹, where X = QR and so (XᵀX)⁻¹ = R⁻¹R⁻ᵀ."""
    _require_distinct(x, degree, intercept)
    low, high = float(x.min()), float(x.max())
    # Dividing by a power of two rounds nothing.
    scale = 2.0 ** round(math.log2((high - low) / 2)) if high > low else 1.0
    reach = None if intercept else 2.0 ** round(math.log2(max(-low, high)))
    basis = Basis((low + high) / 2, scale, degree + intercept, reach)
    columns = basis(x)
    q, r_inverse = orthogonalise(columns)
    weights, residuals = np.zeros(basis.columns), y
    for _ in range(2):  # the second pass fits the round-off that the first one left
        weights = weights + r_inverse @ (q @ residuals)
        residuals = y - weights @ columns
    return Curve(basis, weights), residuals, r_inverse


def orthogonalise(columns: Floats) -> tuple[Floats, Floats]:
    """Qᵀ and R⁻¹ by Gram–Schmidt, which is much quicker than np.linalg.qr on a long, thin X."""
    q, r_inverse = columns.copy(), np.eye(len(columns))
    for k, column in enumerate(q):
        earlier, recipe = q[:k], r_inverse[:, k]
        length = math.sqrt(column @ column)
        if k:
            for _ in range(2):
                overlap = earlier @ column
                column -= np.dot(overlap, earlier)
                recipe -= r_inverse[:, :k] @ overlap
                longer, length = length, math.sqrt(column @ column)
                if length > longer / 4:  # little cancelled, so once was enough
                    break
            if length * WORST_CONDITION * r_inverse[0, 0] < math.sqrt(recipe @ recipe):
                raise ValueError(
                    "These x values are too close together, for their range, to fix so many "
                    "coefficients reliably. Choose a lower degree."
                )
        column /= length
        recipe /= length
    return q, r_inverse


def _require_distinct(x: Floats, degree: int, intercept: bool) -> None:
    needed = degree + intercept
    for sample in (True, False):  # a few values nearly always settle it
        values = x[:: 1 + len(x) // (8 * needed)] if sample else np.unique(x)
        distinct = len(set(values.tolist()) - (set() if intercept else {0.0}))
        if distinct >= needed:
            return
    found = f"{distinct} distinct" + ("" if intercept else " non-zero")
    way_out = "Choose a lower degree" if degree > 1 else "Choose an x that is not constant"
    raise ValueError(
        f"A fit of degree {degree} needs at least {needed} distinct x values, but the data have "
        f"{found}. {way_out}, or add points."
    )
