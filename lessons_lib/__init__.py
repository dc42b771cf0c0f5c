"""Fit, plot and explore any x and y."""

from lessons_lib.datasets import data_path, load
from lessons_lib.fit import Fit, deming, ols, x_on_y

__all__ = ["Fit", "data_path", "deming", "load", "ols", "x_on_y"]
