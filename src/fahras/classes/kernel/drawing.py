"""A description's graph as a picture."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csgraph

from fahras.classes.kernel.description import Description, EdgeKind
from fahras.errors import FahrasError
from fahras.formats.pictures import caption, save_plot
from fahras.knowledge.arrays import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_DRAWN = 200
_STYLES: dict[EdgeKind, tuple[str, str, Literal["-", "-.", "--"]]] = {
    "order": ("follows in the text", "#9aa0a6", "-"),
    "synonym": ("synonym", "#009e73", "-"),
    "broader": ("broader", "#d55e00", "-."),
    "related": ("related", "#0072b2", "--"),
}
_CELL = np.array([1.9, 0.75])
"""The room for one label, in inches."""
_ROUNDS = 200


def draw_graph(description: Description, path: str | PathLike[str]) -> None:
    """Save a PNG, SVG or PDF in which a term's size shows its weight, and an edge's width its proximity."""
    if len(description.descriptors) > MOST_DRAWN:
        raise FahrasError(f"A picture holds at most {MOST_DRAWN} terms. Draw only the best ones.")
    if not description.descriptors:
        raise FahrasError("The text has no terms, so there is no graph to draw.")
    save_plot(lambda: _figure(description), Path(path))


def layout(description: Description) -> Array:
    """A place for each term, in inches, on a staggered grid so that no two labels overlap."""
    points = _embedding(description)
    columns = int(np.ceil(np.sqrt(len(points))))
    rows = int(np.ceil(2.2 * len(points) / columns))
    row, column = np.divmod(np.arange(rows * columns), columns)
    cells = np.stack([column + row % 2 / 2, row], axis=1) * _CELL
    wanted = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(min=1e-9) * cells.max(axis=0)
    places: Array = cells[linear_sum_assignment(((wanted[:, None] - cells) ** 2).sum(axis=2))[1]]
    return places


def _embedding(description: Description) -> Array:
    """Points whose distances follow those in the graph, by stress majorisation."""
    size = len(description.descriptors)
    ends = np.array([(edge.source, edge.target) for edge in description.edges], np.int32).reshape(-1, 2)
    joined = np.zeros((size, size))
    joined[ends[:, 0], ends[:, 1]] = 1
    steps = csgraph.shortest_path(joined, directed=False)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    pulls = (steps > 0) / steps.clip(min=1) ** 2
    inverse = np.linalg.pinv(np.diag(pulls.sum(axis=1)) - pulls)
    points: Array = np.random.default_rng(0).normal(size=(size, 2))
    for _ in range(_ROUNDS):
        ratios = pulls * steps / np.linalg.norm(points[:, None] - points, axis=2).clip(min=1e-9)
        points = inverse @ (ratios.sum(axis=1)[:, None] * points - ratios @ points)
    return points


def _figure(description: Description) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import FancyArrowPatch

    places = layout(description)
    low, high = places.min(axis=0) - _CELL * 0.7, places.max(axis=0) + _CELL * 0.7
    figure = Figure(figsize=(max(high[0] - low[0], 6), high[1] - low[1] + 0.5), layout="constrained")
    axes = figure.add_subplot(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    for edge in description.edges:
        _, colour, dashes = _STYLES[edge.kind]
        # Curved, so that an edge does not seem to end at the labels that lie in line between its ends.
        line = FancyArrowPatch(*places[[edge.source, edge.target]], arrowstyle="-", connectionstyle="arc3,rad=0.12")
        line.set(color=colour, linestyle=dashes, linewidth=0.5 + 2.5 * edge.weight)
        axes.add_patch(line)
    heaviest = description.descriptors[0].weight
    box = {"boxstyle": "round,pad=0.3", "facecolor": "#fff7e0", "edgecolor": "#b8a46a"}
    for descriptor, (x, y) in zip(description.descriptors, places, strict=True):
        label = caption(descriptor.label, 28)
        size = min(7 + 10 * descriptor.weight / heaviest, 230 / len(label))
        axes.text(x, y, label, fontsize=size, ha="center", va="center", bbox=box)
    kinds = {edge.kind for edge in description.edges}
    keys = [Line2D([], [], label=name, color=c, linestyle=d) for k, (name, c, d) in _STYLES.items() if k in kinds]
    if keys:
        figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    return figure
