"""The figures of an evaluation, for people and for programs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import orjson

from fahras.formats.terminal import table_lines

Figure = float | None
"""A count is an int. None stands for a figure that no text defines."""

TIME = "ms/text"


@dataclass(frozen=True, slots=True)
class Result:
    """One method's figures on one domain, or on all the texts if `domain` is None."""

    method: str
    domain: str | None
    figures: Mapping[str, Figure]
    curves: Mapping[str, Sequence[Figure]] = field(default_factory=dict)
    """Series of one length, such as k and the precision at k."""


@dataclass(frozen=True, slots=True)
class Section:
    """The results against one kind of judgement. `axes` names the two curves that a plot shows."""

    name: str
    title: str
    axes: tuple[str, str]
    results: Sequence[Result]
    group: str = "domain"
    """What the table calls a result's `domain`."""


@dataclass(frozen=True, slots=True)
class Report:
    sections: Sequence[Section]
    counts: Mapping[str, int] = field(default_factory=dict)
    """Facts about the judgements themselves."""

    def result(self, section: str | None = None, method: str | None = None, domain: str | None = None) -> Result:
        """By default, that of the first section and the first method on all the texts."""
        for result in (result for own in self.sections if section in (None, own.name) for result in own.results):
            if method in (None, result.method) and domain == result.domain:
                return result
        raise KeyError((section, method, domain))

    def to_json(self) -> str:
        sections = {section.name: section.results for section in self.sections}
        return orjson.dumps({**sections, "counts": self.counts}, option=orjson.OPT_INDENT_2).decode()

    def __str__(self) -> str:
        blocks = [[section.title, *_table(section.results, section.group)] for section in self.sections]
        blocks.append([f"{name.capitalize()}: {count:,}" for name, count in self.counts.items()])
        return "\n\n".join("\n".join(block) for block in blocks if block)


def _table(results: Sequence[Result], group: str) -> list[str]:
    names = list(results[0].figures)
    cells = [[_shown(name, result.figures[name]) for name in names] for result in results]
    widths = [max(map(len, column)) for column in zip(names, *cells, strict=True)]
    header, *rows = (list(map(str.rjust, row, widths)) for row in (names, *cells))
    rows = [[result.method, *row] for result, row in zip(results, rows, strict=True)]
    if all(result.domain is None for result in results):
        return table_lines(["method", *header], rows)
    rows = [[result.domain or "(all)", *row] for result, row in zip(results, rows, strict=True)]
    return table_lines([group, "method", *header], rows)


def _shown(name: str, figure: Figure) -> str:
    if figure is None:
        return "-"
    if isinstance(figure, int):
        return f"{figure:,}"
    return f"{figure:.1f}" if "/" in name else f"{figure:.3f}"  # a rate, or a share
