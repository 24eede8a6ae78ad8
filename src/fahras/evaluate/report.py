"""The figures of an evaluation, for people and for programs."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import orjson

from fahras.formats.terminal import harmless, table_lines

Figure = float | None
"""A count is an int. None stands for a figure that no text defines."""

TIME = "ms/text"

_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "[": "{[}", "*": "{*}"}
)
_MARKDOWN = re.compile(r"[\\|*_`\[\]<>&]")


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

    def to_latex(self) -> str:
        """A `tabular` for each section, with booktabs' rules."""
        return "\n\n".join("\n".join(_latex(section)) for section in self.sections)

    def to_markdown(self) -> str:
        return "\n\n".join("\n".join(_markdown(section)) for section in self.sections)

    def to_csv(self) -> str:
        """One table of every section's unrounded figures."""
        from fahras.formats.spreadsheets import CsvGrid

        results = [(section.name, result) for section in self.sections for result in section.results]
        names = list(dict.fromkeys(name for _, result in results for name in result.figures))
        grid = CsvGrid(written := io.BytesIO())
        grid.add_table("figures", ["section", "group", "method", *names])
        for section, result in results:
            grid.add_row([section, result.domain, result.method, *map(result.figures.get, names)])
        return "\n".join(written.getvalue().decode().split("\r\n")[:-1])

    def __str__(self) -> str:
        blocks = [[section.title, *_table(section)] for section in self.sections]
        blocks.append([f"{name.capitalize()}: {count:,}" for name, count in self.counts.items()])
        return "\n\n".join("\n".join(block) for block in blocks if block)


def _cells(section: Section) -> tuple[list[list[str]], int]:
    """The header and the rows, and how many of their columns are names, not figures."""
    names = list(section.results[0].figures)
    rows = [[section.group, "method", *names]]
    rows += [[r.domain or "(all)", r.method, *(_shown(n, r.figures[n]) for n in names)] for r in section.results]
    if all(result.domain is None for result in section.results):
        return [row[1:] for row in rows], 1
    return rows, 2


def _table(section: Section) -> list[str]:
    cells, named = _cells(section)
    widths = [0 if at < named else max(map(len, column)) for at, column in enumerate(zip(*cells, strict=True))]
    header, *rows = (list(map(str.rjust, row, widths)) for row in cells)
    return table_lines(header, rows)


def _latex(section: Section) -> list[str]:
    cells, named = _cells(section)
    header, *rows = (" & ".join(harmless(cell).translate(_LATEX) for cell in row) + r" \\" for row in cells)
    start = rf"\begin{{tabular}}{{{('l' * named).ljust(len(cells[0]), 'r')}}}"
    return [
        f"% {harmless(section.title)}",
        start,
        r"\toprule",
        header,
        r"\midrule",
        *rows,
        r"\bottomrule",
        r"\end{tabular}",
    ]


def _markdown(section: Section) -> list[str]:
    cells, named = _cells(section)
    header, *rows = ([_MARKDOWN.sub(r"\\\g<0>", harmless(cell)) for cell in row] for row in cells)
    rule = ["---" if at < named else "--:" for at in range(len(header))]
    return [section.title, "", *(f"| {' | '.join(row)} |" for row in (header, rule, *rows))]


def _shown(name: str, figure: Figure) -> str:
    if figure is None:
        return "-"
    if isinstance(figure, int):
        return f"{figure:,}"
    return f"{figure:.1f}" if "/" in name else f"{figure:.3f}"  # a rate, or a share
