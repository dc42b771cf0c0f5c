"""Widgets for any x and y. Leave one as a cell's last line to show it."""

from lessons_lib.explore.degrees import degree
from lessons_lib.explore.deltas import delta
from lessons_lib.explore.guessing import guess_line
from lessons_lib.explore.swapping import swap

__all__ = ["degree", "delta", "guess_line", "swap"]
