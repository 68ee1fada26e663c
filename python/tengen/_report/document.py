"""A report as a list of parts, and those parts as HTML and as Markdown. Text only ever goes in as text."""

from __future__ import annotations

import base64
import csv
import html
import io
import re
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

Rows = Sequence[Sequence[object]]
NAME = "comparison"
STYLE = """
body { max-width: 920px; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #ddd; }
div { overflow-x: auto; }
table { margin: 1rem 0; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.6rem; border-bottom: 1px solid #e4e4e4; text-align: right; }
th:first-child, td:first-child { text-align: left; }
img { max-width: 100%; }
"""


def _markdown(text: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(str(text).split()))


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*(?![+-][\d.]+$)[=+@-]", value) else value


class Document:
    """Writes its figures and tables into a folder as it is given them, and its two pages at the end."""

    def __init__(self, out: Path, title: str) -> None:
        self._out, self._title = out, title
        self._html: list[str] = []
        self._markdown: list[str] = []
        self.heading(title, level=1)

    def heading(self, text: str, level: int = 2) -> None:
        self._html.append(f"<h{level}>{html.escape(text)}</h{level}>")
        self._markdown.append(f"{'#' * level} {_markdown(text)}")

    def paragraph(self, text: str) -> None:
        self._html.append(f"<p>{html.escape(text)}</p>")
        self._markdown.append(_markdown(text))

    def table(self, name: str, rows: Rows) -> None:
        """The first row is the header."""
        self._save_csv(name, rows)
        tags = ["th", *["td"] * len(rows)]
        cells = (
            "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in row)
            for tag, row in zip(tags, rows)
        )
        self._html.append(f"<div><table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table></div>")
        header, *body = (f"| {' | '.join(map(_markdown, row))} |" for row in rows)
        self._markdown.append("\n".join([header, "|---" + "|---:" * (len(rows[0]) - 1) + "|", *body]))

    def figure(self, name: str, about: str, figure: Figure, rows: Rows = ()) -> None:
        """`rows` are the numbers drawn, unless a table of this name has them."""
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=100, metadata={"Software": None})
        (self._out / NAME / f"{name}.png").write_bytes(png.getvalue())
        if rows:
            self._save_csv(name, rows)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        self._html.append(f'<img alt="{html.escape(about)}" src="{source}">')
        self._markdown.append(f"![{_markdown(about)}]({NAME}/{name}.png)")

    def _save_csv(self, name: str, rows: Rows) -> None:
        with (self._out / NAME / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([map(_cell, row) for row in rows])

    def save(self) -> list[Path]:
        head = '<!doctype html><html lang="en"><meta charset="utf-8">'
        head += '<meta name="viewport" content="width=device-width">'
        page = "\n".join(
            [f"{head}<title>{html.escape(self._title)}</title><style>{STYLE}</style>", *self._html]
        )
        files = {self._out / f"{NAME}.html": page, self._out / f"{NAME}.md": "\n\n".join(self._markdown)}
        for path, text in files.items():
            path.write_text(text + "\n", encoding="utf-8")
        return list(files)
