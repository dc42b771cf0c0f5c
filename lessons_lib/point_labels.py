"""Write a name beside each point, where it covers no other name or point."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from lessons_lib.pairs import Floats
from lessons_lib.style import GREY, INK

FONT = 11
MOST_LABELS = 100
GAPS = (4, 11, 19, 28, 38)  # between a point and its name; all lengths here are in points


def label_points(ax: Axes, x: Floats, y: Floats, names: Sequence[str]) -> None:
    """Call this last: it keeps clear of the lines drawn so far, and fixes the axes' limits."""
    if len(names) > MOST_LABELS:
        raise ValueError(f"More than {MOST_LABELS} labels cannot be read. Leave labels= out.")
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    if (figure := ax.get_figure()) and (engine := figure.figure.get_layout_engine()):
        engine.execute(figure.figure)
    per_pixel = 72 / ax.figure.dpi

    def place(xy: Floats) -> Floats:
        return ax.transData.transform(xy) * per_pixel

    points, frame = place(np.column_stack([x, y])), ax.bbox.get_points() * per_pixel
    lines = [place(np.asarray(line.get_xydata())) for line in ax.lines]
    on_lines = np.vstack([np.empty((0, 2)), *lines])
    taken = [(point, np.array([3.5, 3.5])) for point in points]  # boxes: centre, half size
    angles = np.radians([0, 180, 90, 270, 40, 140, 320, 220, 65, 115, 295, 245])
    compass = np.column_stack([np.cos(angles), np.sin(angles)])
    ruler, font = RendererAgg(1, 1, 72), FontProperties(size=FONT)
    crowding = (np.linalg.norm(points[:, None] - points, axis=2) < 30).sum(axis=1)
    for i in np.argsort(-crowding, kind="stable"):
        width = ruler.get_text_width_height_descent(names[i], font, ismath=False)[0]
        half = np.array([width / 2 + 1, FONT / 2])
        to_edge = 1 / (np.abs(compass) / half).max(axis=1, keepdims=True)
        spots = points[i] + np.vstack([compass * (to_edge + gap) for gap in GAPS])
        centres, halves = np.array(taken).transpose(1, 0, 2)
        overlap = (half + halves - np.abs(spots[:, None] - centres)).clip(0).prod(axis=2)
        cost = (
            10 * overlap.sum(axis=1)
            + 1e4 * ((spots - half < frame[0]) | (spots + half > frame[1])).any(axis=1)
            + 30 * (np.abs(spots[:, None] - on_lines) < half + 1).all(axis=2).any(axis=1)
            + np.repeat(GAPS, len(compass))
        )
        spot = spots[cost.argmin()]
        taken.append((spot, half))
        taken += [(on_leader, np.ones(2)) for on_leader in np.linspace(points[i], spot, 6)]
        ax.annotate(
            names[i],
            (x[i], y[i]),
            tuple(spot - points[i]),
            textcoords="offset points",
            ha="center",
            va="center_baseline",
            fontsize=FONT,
            color=INK,
            parse_math=False,
            in_layout=False,
        )
        if cost.argmin() >= len(compass):  # too far away to go without a leader
            direction = compass[cost.argmin() % len(compass)]
            tip = points[i] + direction * GAPS[cost.argmin() // len(compass)]
            end = ax.transData.inverted().transform(tip / per_pixel)
            ax.plot([x[i], end[0]], [y[i], end[1]], color=GREY, linewidth=0.8, zorder=1)
