"""Work a widget's controls from a test: nbval never moves one."""

import re

import ipywidgets as widgets
import numpy as np


def positions(control):
    if isinstance(control, widgets.Checkbox):
        return [True, False]
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    steps = np.arange(control.min, control.max + control.step / 2, control.step)
    return (control.base**steps if hasattr(control, "base") else steps).tolist()


def move(explorer, **values):
    """Set controls, insist on a picture, and return the numbers in the text."""
    for name, value in values.items():
        explorer.controls[name].value = value
    assert explorer.picture.layout.display != "none", explorer.text
    return numbers_in(explorer.text)


def numbers_in(text):
    text = re.sub(r"− ?", "-", re.sub(r"(?<=\d),(?=\d)", "", text))
    return [float(found) for found in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]\d+)?", text)]


def drawn(explorer, label):
    """The points of the line that has this name in the legend."""
    (line,) = [a for ax in explorer.figure.axes for a in ax.lines if a.get_label() == label]
    return line.get_xydata()


def slope_drawn(explorer, label):
    (x0, y0), *_, (x1, y1) = drawn(explorer, label)
    return (y1 - y0) / (x1 - x0)
