"""Which classes a classifier takes for which, as a picture."""

from math import ceil
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from fahras.evaluate.report import Report, Result
from fahras.formats.pictures import caption, save_plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_CLASSES_SHOWN = 25
_COLUMNS = 3


def plot_confusion(report: Report, path: str | PathLike[str]) -> None:
    """Save a panel for each method of a report on classes. Of many classes, it shows the largest."""
    save_plot(lambda: _figure(report), Path(path))


def _figure(report: Report) -> "Figure":
    from matplotlib.figure import Figure

    overall, by_class = report.sections
    panels = [[own for own in by_class.results if own.method == result.method] for result in overall.results]
    columns = min(len(panels), _COLUMNS)
    rows, side = ceil(len(panels) / columns), 2.6 + 0.42 * min(len(panels[0]), MOST_CLASSES_SHOWN)
    figure = Figure(figsize=(side * columns, (side + 0.3) * rows), layout="constrained")
    for place, (result, classes) in enumerate(zip(overall.results, panels, strict=True), 1):
        axes = figure.add_subplot(rows, columns, place)
        _draw(axes, classes)
        part = f"\nthe {MOST_CLASSES_SHOWN} largest classes" if len(classes) > MOST_CLASSES_SHOWN else ""
        axes.set_title(f"{caption(result.method)}: accuracy {result.figures['accuracy']:.3f}{part}")
    return figure


def _draw(axes: "Axes", classes: list[Result]) -> None:
    counts = np.array([result.curves["confusion"] for result in classes], int)
    sizes = counts.sum(axis=1)
    shown = np.sort((-sizes).argsort(kind="stable")[:MOST_CLASSES_SHOWN])
    counts = counts[np.ix_(shown, shown)]
    shares = counts / np.maximum(sizes[shown], 1)[:, None]
    axes.imshow(np.sqrt(shares), cmap="Blues", vmin=0, vmax=1)  # the root lets small confusions show
    for row, column in zip(*counts.nonzero(), strict=True):
        colour = "white" if shares[row, column] > 0.35 else "black"
        axes.text(column, row, f"{counts[row, column]:,}", ha="center", va="center", color=colour, fontsize=8)
    names = [caption(classes[number].domain or "", 24) for number in shown]
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="Chosen class", ylabel="True class")
