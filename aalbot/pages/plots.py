"""Plots as pictures within a page. pyplot is left alone, so a notebook's own figures are undisturbed."""

import base64
import io
from collections.abc import Callable
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

BLUE, ORANGE, GREEN, GREY = "#0b63c5", "#d9730d", "#1a8a5a", "#8792a2"

_STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e9edf2",
    "font.size": 10.5,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.columnspacing": 1.2,
    "legend.handlelength": 1.4,
    "lines.linewidth": 1.4,
    "svg.hashsalt": "aalbot",
    "text.parse_math": False,
    "text.usetex": False,
}


class Plot(NamedTuple):
    title: str
    caption: str
    source: str
    """An SVG picture as a data address."""


def plot(title: str, caption: str, x: str, y: str, draw: Callable[[Axes], object]) -> Plot:
    """What `draw` gives a label goes into a legend above the axes."""
    with matplotlib.rc_context(_STYLE):
        axes = Figure(figsize=(5.4, 3.3), layout="constrained").add_subplot(xlabel=x, ylabel=y)
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        draw(axes)
        if axes.get_legend_handles_labels()[0]:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0.2, borderpad=0)
        picture = io.BytesIO()
        axes.figure.figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return Plot(title, caption, "data:image/svg+xml;base64," + base64.b64encode(picture.getvalue()).decode())
