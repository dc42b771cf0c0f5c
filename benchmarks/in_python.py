"""Benchmarks of the library alone."""

import subprocess
import sys
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import numpy as np
import odrpack
import statsmodels.api as sm
from scipy.special import stdtrit

import lessons_lib as ll
from benchmarks.peers import USUAL_IMPORTS
from benchmarks.table import print_table

DELTA = 4


def _points(n: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(n)
    truth = rng.uniform(0, 10, n)
    return truth + rng.normal(size=n), 3 + 2 * truth + DELTA**0.5 * rng.normal(size=n)


def _ols(x: np.ndarray, y: np.ndarray, degree: int) -> np.ndarray:
    fit = ll.ols(x, y, degree=degree)
    return np.column_stack([fit.coef, fit.se, fit.conf_int()])


def _statsmodels(x: np.ndarray, y: np.ndarray, degree: int) -> np.ndarray:
    fit = sm.OLS(y, np.vander(x, degree + 1, increasing=True)).fit()
    return np.column_stack([fit.params, fit.bse, fit.conf_int()])


def _deming(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    fit = ll.deming(x, y, delta=DELTA)
    return np.column_stack([fit.coef, fit.se, fit.conf_int()])


def _odrpack(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    start = np.polynomial.polynomial.polyfit(x, y, 1)
    fit = odrpack.odr_fit(lambda x, b: b[0] + b[1] * x, x, y, start, weight_y=1 / DELTA)
    margin = stdtrit(len(x) - 2, 0.975) * fit.sd_beta
    return np.column_stack([fit.beta, fit.sd_beta, fit.beta - margin, fit.beta + margin])


def _race(ours: Callable[[], np.ndarray], peer: Callable[[], np.ndarray]) -> list[str]:
    """Time the two in turns, once they are seen to find the same coefficients."""
    np.testing.assert_allclose(ours()[:, 0], peer()[:, 0], rtol=1e-3)
    timers = [timeit.Timer(ours), timeit.Timer(peer)]
    calls = [max(1, round(0.1 / timer.timeit(1))) for timer in timers]
    rounds = [[t.timeit(n) / n for t, n in zip(timers, calls, strict=True)] for _ in range(7)]
    our_ms, peer_ms = 1000 * np.median(rounds, axis=0)
    return [f"{our_ms:.3f}", f"{peer_ms:.3f}", f"{peer_ms / our_ms:.1f}"]


def fits() -> None:
    """Fits with standard errors and intervals, against statsmodels and odrpack."""

    def rows() -> Iterator[list[str]]:
        for degree in (1, 3):
            for n in (100, 10_000, 1_000_000):
                task = (*_points(n), degree)
                times = _race(partial(_ols, *task), partial(_statsmodels, *task))
                yield [f"ols, degree {degree}", f"{n:,}", "statsmodels", *times]
        x, y = _points(10_000)
        times = _race(partial(_deming, x, y), partial(_odrpack, x, y))
        yield ["deming", f"{len(x):,}", "odrpack", *times]

    header = ["fit", "n", "peer", "ours (ms)", "peer (ms)", "times faster"]
    print_table("Fits with standard errors and intervals (median of 7)", header, rows())


def memory() -> None:
    """The most memory that a fit holds at once."""

    def peak(fit: Callable[..., np.ndarray], n: int) -> int:
        x, y = _points(n)
        fit(x[:10], y[:10])  # so that nothing is imported while we count
        tracemalloc.start()
        fit(x, y)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    def row(name: str, fit: Callable[..., np.ndarray]) -> list[str]:
        small, big = peak(fit, 100_000), peak(fit, 1_000_000)
        return [name, f"{small / 1e6:.1f}", f"{big / 1e6:.1f}", f"{big / small:.1f}"]

    print_table(
        "Peak memory of a fit with intervals, by tracemalloc",
        ["fit", "n = 100,000 (MB)", "n = 1,000,000 (MB)", "ratio (10 is proportional)"],
        [
            row("ols, degree 1", partial(_ols, degree=1)),
            row("ols, degree 3", partial(_ols, degree=3)),
            row("deming", _deming),
            row("statsmodels, degree 3", partial(_statsmodels, degree=3)),
        ],
    )


def imports() -> None:
    """Importing the library, against importing the usual libraries."""

    def seconds(code: str) -> float:
        return timeit.timeit(
            partial(subprocess.run, [sys.executable, "-c", code], check=True), number=1
        )

    codes = [USUAL_IMPORTS, "import lessons_lib", "import lessons_lib, lessons_course"]
    rounds = [[seconds(code) for code in codes] for _ in range(7)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    print_table(
        "Imports in a new Python (median of 7)",
        ["code", "seconds", "times the first"],
        ([f"`{c}`", f"{t:.2f}", f"{t / times[0]:.2f}"] for c, t in zip(codes, times, strict=True)),
    )
