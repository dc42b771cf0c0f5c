"""read_table's time and memory as a file grows, against pandas.read_csv on a clean file."""

import tempfile
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import lessons_lib as ll
from benchmarks.table import print_table

SIZES = (10_000, 100_000, 1_000_000)
HEADER = ["rows", "file", "MB", "reader", "seconds", "µs a row", "peak MB", "peak / file"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table("Reading a table and fitting a line", HEADER, _rows(Path(folder)))


def _rows(folder: Path) -> Iterator[list[str]]:
    clean, untidy = folder / "clean.csv", folder / "untidy.csv"
    runs: list[tuple[Path, Callable[..., pd.DataFrame]]]
    runs = [(clean, pd.read_csv), (clean, ll.read_table), (untidy, ll.read_table)]
    for n in SIZES:
        random = np.random.default_rng(n)
        x = random.uniform(0, 100, n)
        table = pd.DataFrame(
            {"x": x, "y": 2 * x + random.normal(size=n), "site": random.choice(["a", "é"], n)}
        ).round(4)
        table.to_csv(clean, index=False)
        table.loc[::100, "y"] = np.nan
        table.to_csv(untidy, index=False, sep=";", decimal=",", na_rep="n/a", encoding="cp1252")
        for path, read in runs:
            work = partial(_read_and_fit, read, path)
            seconds, peak = min(timeit.repeat(work, number=1, repeat=2)), _peak_bytes(work)
            size = path.stat().st_size
            yield [
                *(f"{n:,}", path.stem, f"{size / 1e6:.1f}", read.__name__),
                *(f"{seconds:.3f}", f"{1e6 * seconds / n:.2f}"),
                *(f"{peak / 1e6:.0f}", f"{peak / size:.0f}"),
            ]


def _read_and_fit(read: Callable[[Path], pd.DataFrame], path: Path) -> None:
    table = read(path)
    ll.ols(table["x"], table["y"])


def _peak_bytes(work: Callable[[], None]) -> int:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


if __name__ == "__main__":
    main()
