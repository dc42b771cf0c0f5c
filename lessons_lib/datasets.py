"""The course's tables."""

from pathlib import Path

import pandas as pd

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries data/ and notebooks/ inside the package; a checkout has them beside it.
FILES = _PACKAGE / "_files" if (_PACKAGE / "_files").is_dir() else _PACKAGE.parent

AXIS_LABELS = {
    "paid": "paid (money)",
    "distance_km": "distance (km)",
    "benefits_year1_pct": "benefits in year 1 (% of income in work)",
    "benefits_year5_pct": "benefits in year 5 (% of income in work)",
    "benefits_5yr_mean_pct": "benefits, 5-year mean (% of income in work)",
    "unemployment_2007_pct": "unemployment, 2007 (%)",
    "unemployment_2010_pct": "unemployment, 2010 (%)",
    "unemployment_2015_pct": "unemployment, 2015 (%)",
    "age_years": "age (years)",
    "length_mm": "length (mm)",
    "shoe_size_us": "shoe size (US)",
    "height_in": "height (inches)",
    "temperature_f": "temperature (°F)",
    "heart_rate_bpm": "heart rate (beats a minute)",
    "serum_mg_dl": "serum (mg/dL)",
    "plasma_mg_dl": "plasma (mg/dL)",
    "girth_cm": "girth (cm)",
    "height_m": "height (m)",
    "compost_kg_m2": "compost (kg/m²)",
    "yield_kg_m2": "yield (kg/m²)",
    "monitor_ug_m3": "monitor (µg/m³)",
    "sensor_ug_m3": "sensor (µg/m³)",
}


def data_path(name: str) -> Path:
    """Where the CSV file of one of the course's tables lies."""
    paths = {path.stem: path for path in sorted((FILES / "data").glob("*.csv"))}
    if name not in paths:
        raise ValueError(
            f"The course has no table called {name!r}. Choose from {', '.join(paths)}, "
            "or read a file of your own with read_table."
        )
    return paths[name]


def load(name: str) -> pd.DataFrame:
    """A fresh copy of one of the course's tables, such as "bluegills"."""
    return pd.read_csv(data_path(name))
