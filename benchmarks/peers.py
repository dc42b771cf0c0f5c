"""What the lessons are compared with, as the cells of small notebooks."""

USUAL_IMPORTS = "import ipywidgets, matplotlib.pyplot, numpy, pandas"

SLIDER = """
import ipywidgets

slider = ipywidgets.FloatSlider(
    -1, min=-2, max=2, step=0.02, description="log δ", layout={"width": "600px"}
)
"""

# The usual way to make a figure interactive: 100 points, their residuals and three lines,
# on a new pyplot figure of 800 × 450 pixels at each step.
INTERACT = """
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection

noise = np.random.default_rng(1).normal(size=(2, 100))
x, y = np.linspace([1, 2], [9, 8], 100).T + noise
(var_x, cov), (_, var_y) = np.cov(x, y)
span = np.array([-2, 12])


def line(delta):
    half = (var_y - delta * var_x) / (2 * cov)
    slope = half + np.sqrt(half**2 + delta)
    return y.mean() - slope * x.mean(), slope


@ipywidgets.interact(power=slider)
def picture(power):
    delta = 10**power
    a, b = line(delta)
    true_x = x + b * (y - a - b * x) / (b**2 + delta)
    residuals = np.transpose([[x, true_x], [y, a + b * true_x]])
    _, ax = plt.subplots(figsize=(8, 4.5), dpi=100)
    ax.set(xlim=span, ylim=span, xlabel="x", ylabel="y", title=f"y = {a:.4f} + {b:.4f} x")
    ax.scatter(x, y, s=16, color="black")
    ax.add_collection(LineCollection(residuals, colors="grey", linewidths=0.8))
    for intercept, slope in map(line, [delta / 5, delta, delta * 5]):
        ax.plot(span, intercept + slope * span)
    plt.show()
"""

# No widget can beat this: a trip to the kernel and back, with nothing to draw.
FLOOR = """
label = ipywidgets.Label()
ipywidgets.dlink((slider, "value"), (label, "value"), "{:.2f}".format)
ipywidgets.VBox([slider, label])
"""
