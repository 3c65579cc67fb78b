"""Reports made of paragraphs and tables, shown as text or in Jupyter."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from html import escape

Table = list[list[str]]  # the first row is the header


class Displayed(ABC):
    @abstractmethod
    def _blocks(self) -> Iterator[str | Table]: ...

    def __repr__(self) -> str:
        return "\n\n".join(b if isinstance(b, str) else _text(b) for b in self._blocks())

    def _repr_html_(self) -> str:
        return "".join(map(_html, self._blocks()))


def _text(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _html(block: str | Table) -> str:
    if isinstance(block, str):
        return "<p>" + escape(block).replace("\n", "<br>") + "</p>"
    rows = (
        "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in row)
        for row, tag in zip(block, ["th", *["td"] * len(block)], strict=False)
    )
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
