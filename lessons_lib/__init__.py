"""Fit, plot and explore any x and y."""

from lessons_lib import explore, plot
from lessons_lib.datasets import data_path, load
from lessons_lib.fit import Fit, deming, ols, x_on_y
from lessons_lib.tables import read_table

__all__ = ["Fit", "data_path", "deming", "explore", "load", "ols", "plot", "read_table", "x_on_y"]
