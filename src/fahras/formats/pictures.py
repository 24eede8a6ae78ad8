"""Saving a plot. From 3.11, matplotlib itself joins Arabic letters and sets them right to left."""

import warnings
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING

from fahras.errors import FahrasError
from fahras.formats.saving import check_new_file
from fahras.formats.terminal import harmless

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf")
# The font comes with matplotlib and has Arabic. A dollar sign in a name is not mathematics.
_STYLE = {"font.family": "DejaVu Sans", "text.parse_math": False, "text.usetex": False, "svg.fonttype": "path"}


def check_plot(path: Path) -> None:
    """Say before a long run what would stop its plot."""
    if path.suffix.lower() not in SUFFIXES:
        raise FahrasError(f"{path}: a plot's name must end in {', '.join(SUFFIXES)}. Rename it.")
    check_new_file(path, force=True)
    try:
        release = tuple(map(int, version("matplotlib").split(".")[:2]))
    except PackageNotFoundError:
        release = ()
    if release < (3, 11):
        raise FahrasError("Plots need matplotlib 3.11 or later. Install it with: pip install 'fahras[plots]'")


def save_plot(draw: Callable[[], "Figure"], path: Path) -> None:
    check_plot(path)
    from matplotlib import rc_context

    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an emoji in a name
        draw().savefig(path, dpi=150)


def caption(text: str, longest: int = 36) -> str:
    text = harmless(text)
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
