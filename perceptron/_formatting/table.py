"""The table of steps, as text, HTML, Markdown, LaTeX or rows of strings."""

import re
from collections.abc import Iterator, Sequence
from itertools import batched, chain
lazy from html import escape

from perceptron._exact import Rounded
from perceptron._formatting.formulas import (
    count_digits,
    format_exact,
    format_significant,
    format_vector,
)
from perceptron._formatting.text import format_count
from perceptron._numeric.ratios import Number

MAX_ROWS = 200
EDGE_ROWS = 30  # the rows that a truncated table keeps at each end
MAX_DISPLAY_DIGITS = 12
ROUNDING_FOOTNOTE = "Long numbers are rounded to 6 digits; steps() has them in full."

LATEX_ROWS_PER_PAGE = 35  # even at 12 points
LATEX_MAX_NORMAL_WIDTH = 60  # in characters
LATEX_MAX_COMPACT_WIDTH = 76
LATEX_COMPACT_SPACING = r"\setlength{\tabcolsep}{2pt}\setlength{\parindent}{0pt}"


class MathText(str):
    """A number, vector or variable name, which LaTeX sets in math mode."""


class RoundedText(MathText):
    """A number or vector that is shown with fewer digits than it has."""


class Remark(str):
    """A row that spans all of the columns."""


type Cell = str | Number | tuple[Number, ...]
type Row = list[str] | Remark


def truncate_indices(indices: Sequence[int]) -> Sequence[int]:
    """Return `indices`, or only both ends if there are more than MAX_ROWS."""
    if len(indices) <= MAX_ROWS:
        return indices
    return [*indices[:EDGE_ROWS], *indices[-EDGE_ROWS:]]


class Table:
    """A header and rows. Iterating yields each, as a list of strings.

    `omitted_count` rows are missing after the first EDGE_ROWS. Text and HTML end with the
    `footer`. No cell holds users' text, so no cell needs escaping.
    """

    def __init__(
        self,
        header: list[str],
        rows: list[list[Cell]],
        omitted_count: int,
        footer: str | None,
    ) -> None:
        text_rows = [list(map(_format_cell, row)) for row in rows]
        self._header = header
        self._widths = [max(map(len, column)) for column in zip(header, *text_rows)]
        self._footer = footer
        self._body: list[Row] = [*text_rows]
        if omitted_count:
            omitted_steps = format_count(omitted_count, "step")
            remark = Remark(f"... {omitted_steps} left out; steps() has them all ...")
            self._body.insert(EDGE_ROWS, remark)
        is_rounded = any(isinstance(cell, RoundedText) for cell in chain(*text_rows))
        self._footnotes = [Remark(ROUNDING_FOOTNOTE)] if is_rounded else []

    def __iter__(self) -> Iterator[list[str]]:
        padding = [""] * (len(self._header) - 1)
        for row in [self._header, *self._body, *self._footnotes]:
            cells = [row, *padding] if isinstance(row, Remark) else row
            yield list(map(str, cells))

    def __repr__(self) -> str:
        lines = []
        for cells in self:
            aligned_cells = map(str.rjust, cells, self._widths)
            lines.append("  ".join(aligned_cells).rstrip())
        if self._footer is not None:
            lines.append(self._footer)
        return "\n".join(lines)

    def markdown(self) -> str:
        """Return the table as GitHub's Markdown."""
        widths = [max(2, width) for width in self._widths]
        separator_row = ["-" * (width - 1) + ":" for width in widths]
        ellipsis_row = ["..."] * len(widths)
        lines = []
        remarks = []  # a Markdown cell cannot span columns, so these go below the table
        for row in [self._header, separator_row, *self._body]:
            if isinstance(row, Remark):
                remarks.append(row)
                row = ellipsis_row
            lines.append(f"| {' | '.join(map(str.rjust, row, widths))} |")
        return "\n\n".join(["\n".join(lines), *remarks, *self._footnotes])

    def latex(self) -> str:
        r"""Return the table as `tabular`s that each fit on a page. They need no package.

        A wide table gets narrower spacing and a smaller font, so that iris fits an
        `article`. For more columns or digits, use the `landscape` option, or `\resizebox`
        each tabular.
        """
        column_count = len(self._header)
        header = _format_latex_row(self._header, column_count)
        rows = [*self._body, *self._footnotes]
        pages = list(batched(rows, LATEX_ROWS_PER_PAGE)) or [()]
        tabulars = []
        for page in pages:
            lines = [rf"\begin{{tabular}}{{{'r' * column_count}}}", header, r"\hline"]
            lines += [_format_latex_row(row, column_count) for row in page]
            lines.append(r"\end{tabular}")
            tabulars.append("\n".join(lines))
        latex = "\n\n\\medskip\n".join(tabulars)
        width = sum(self._widths) + 2 * column_count
        if width <= LATEX_MAX_NORMAL_WIDTH:
            return latex
        font_size = r"\scriptsize" if width > LATEX_MAX_COMPACT_WIDTH else ""
        return f"{{{font_size}{LATEX_COMPACT_SPACING}\n{latex}\n}}"

    def _repr_html_(self) -> str:
        header = "".join(f"<th>{cell}</th>" for cell in self._header)
        html = f"<table><thead><tr>{header}</tr></thead><tbody>"
        for row in [*self._body, *self._footnotes]:
            if isinstance(row, Remark):
                cells = f'<td colspan="{len(self._header)}">{row}</td>'
            else:
                cells = "".join(f"<td>{cell}</td>" for cell in row)
            html += f"<tr>{cells}</tr>"
        html += "</tbody></table>"
        if self._footer is not None:
            html += f"<pre>{escape(self._footer)}</pre>"
        return html


def _format_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    numbers = cell if isinstance(cell, tuple) else (cell,)
    is_rounded = any(map(_needs_rounding, numbers))
    formatter = _format_number if is_rounded else format_exact
    text = format_vector(cell, formatter) if isinstance(cell, tuple) else formatter(cell)
    return RoundedText(text) if is_rounded else MathText(text)


def _format_number(number: Number) -> str:
    return format_significant(number) if _needs_rounding(number) else format_exact(number)


def _needs_rounding(number: Number) -> bool:
    if isinstance(number, Rounded):
        return True
    is_small = isinstance(number, (int, float)) and abs(number) < 10**6
    if is_small and round(number, 6) == number:  # the usual case, which needs no count
        return False
    return count_digits(number) > MAX_DISPLAY_DIGITS


def _format_latex_row(row: Row, column_count: int) -> str:
    if isinstance(row, Remark):
        return rf"\multicolumn{{{column_count}}}{{l}}{{{row}}} \\"
    return " & ".join(map(_format_latex_cell, row)) + r" \\"


def _format_latex_cell(cell: str) -> str:
    """Set `MathText` in math mode, which has a true minus sign and superscripts."""
    if not isinstance(cell, MathText):
        return cell
    formula = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", cell)
    return f"${formula}$"
