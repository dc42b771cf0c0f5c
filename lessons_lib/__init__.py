"""Fit, plot and explore any x and y."""

from lessons_lib.datasets import data_path, load

__all__ = ["data_path", "load"]
