"""Figures drawn from the counts, as SVG or PNG: alone in a file, or inside a page."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from postille.core.errors import InputError
from postille.core.i18n import _, number, percent
from postille.core.progress import Progress
from postille.core.reports import palette
from postille.core.reports.model import Bars, Calibration, Chart, Curve, Matrix, Report

WIDTH = 7.5  # inches
_MOST_CLASSES = 24
_MOST_PANELS = 12
_STYLE: dict[Any, Any] = {
    "font.size": 8.5,
    "text.parse_math": False,  # a "$" in a label stays a dollar
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "postille",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": palette.MUTED,
    "axes.axisbelow": True,
    "grid.color": palette.RULE,
}


def write(path: Path, report: Report, progress: Progress) -> None:
    panels = [(s.system, b) for s in report.sections for b in s.blocks if isinstance(b, Matrix | Chart)]
    if not panels:
        raise InputError(
            _("There is no figure to draw. Choose the matrix or the charts, once words are scored.")
        )
    panels = sorted(panels, key=lambda panel: not isinstance(panel[1], Matrix))[:_MOST_PANELS]
    lines = [report.title, report.lead, *(f"{name} · {value}" for name, value in report.facts)]
    caption = [part for line in lines for part in textwrap.wrap(line, 150, subsequent_indent="    ")]
    with _styled():
        heights = [_height(block) for _system, block in panels] + [0.125 * len(caption) + 0.1]
        figure = Figure((WIDTH, sum(heights)), layout="constrained")
        *frames, foot = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
        for rank, (frame, (system, block)) in enumerate(zip(frames, panels, strict=True)):
            progress(rank / len(panels))
            axes = frame.subplots()
            _draw(axes, block)
            axes.set_title(f"{system} · {block.title}" if system else block.title, weight="bold", pad=18)
        foot.text(0.01, 0.95, "\n".join(caption), va="top", size=6.3, color=palette.MUTED, linespacing=1.35)
        path.write_bytes(_saved(figure, path.suffix.lower().lstrip(".")))


def drawn(chart: Chart, image_format: str) -> bytes:
    with _styled():
        figure = Figure((WIDTH, _height(chart)), layout="constrained")
        _draw(figure.subplots(), chart)
        return _saved(figure, image_format)


@contextmanager
def _styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _saved(figure: Figure, image_format: str) -> bytes:
    image = io.BytesIO()
    unsigned = dict.fromkeys(
        ("Creator", "Date", "Format", "Type") if image_format == "svg" else ("Software",)
    )
    figure.savefig(image, format=image_format, dpi=200, metadata=unsigned)
    return image.getvalue()


def _height(block: Matrix | Chart) -> float:
    return 1.8 + 0.25 * len(block.confusion.shown(_MOST_CLASSES)) if isinstance(block, Matrix) else 3.2


def _draw(axes: Axes, block: Matrix | Chart) -> None:
    if isinstance(block, Matrix):
        _draw_matrix(axes, block)
        return
    if isinstance(block, Bars):
        _draw_bars(axes, block)
    elif isinstance(block, Curve):
        _draw_curve(axes, block)
    else:
        _draw_calibration(axes, block)
    axes.set_ylim(0, 1.08)
    axes.set_yticks(*_percent_ticks())
    axes.grid(axis="y")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 0.97), ncols=2, frameon=False)


def _draw_matrix(axes: Axes, matrix: Matrix) -> None:
    grid = matrix.grid(_MOST_CLASSES)
    image = np.ones((*grid.counts.shape, 3))
    for (row, column), (fill, ink) in palette.cell_colours(grid).items():
        image[row, column] = to_rgb(fill)
        axes.text(
            column + 0.5,
            row + 0.5,
            str(grid.counts[row, column]),
            ha="center",
            va="center",
            size=7,
            color=ink,
        )
    axes.pcolormesh(image, edgecolors=palette.RULE, linewidth=0.4)
    axes.set_xticks(np.arange(len(grid.columns)) + 0.5, _clipped(grid.columns), rotation=90)
    axes.set_yticks(np.arange(len(grid.rows)) + 0.5, _clipped(grid.rows))
    axes.set(xlabel=matrix.note or _("Prediction"), ylabel="" if matrix.note else _("Reference"))
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _draw_bars(axes: Axes, bars: Bars) -> None:
    places = np.arange(len(bars.labels))
    for (name, values), offset, colour in zip(
        bars.series.items(), (-0.2, 0.2), (palette.BLUE, palette.ORANGE), strict=False
    ):
        axes.bar(places + offset, [value.number or 0 for value in values], 0.38, label=name, color=colour)
        for place, value in zip(places, values, strict=True):
            if not value.number:
                # An empty place would not tell zero from undefined.
                axes.text(place + offset, 0.01, number(value.number), ha="center", color=colour)
    axes.set_xticks(places, _clipped(bars.labels), rotation=45, ha="right", rotation_mode="anchor")


def _draw_calibration(axes: Axes, chart: Calibration) -> None:
    accuracies = [value.number or 0 for value in chart.accuracies]
    axes.plot(
        [0, 1], [0, 1], "--", color=palette.MUTED, linewidth=0.8, label=_("Right as often as it is sure")
    )
    axes.plot(
        chart.confidences, accuracies, "o-", color=palette.BLUE, label=_("Measured, with the number of words")
    )
    for rank, (x, y, size) in enumerate(zip(chart.confidences, accuracies, chart.sizes, strict=True)):
        offset = (0, 6) if rank % 2 == len(accuracies) % 2 or y < 0.1 else (4, -13)
        axes.annotate(number(size), (x, y), offset, textcoords="offset points", ha="center", size=7)
    axes.set(xlabel=_("Confidence"), ylabel=_("Accuracy"), xlim=(0, 1.04))
    axes.set_xticks(*_percent_ticks())


def _draw_curve(axes: Axes, curve: Curve) -> None:
    axes.plot([0, 1], curve.chance, "--", color=palette.MUTED, linewidth=0.8, label=_("At random"))
    axes.plot(*curve.points, color=palette.BLUE, label=curve.legend)
    axes.set(xlabel=curve.axes[0], ylabel=curve.axes[1], xlim=(-0.01, 1.01))
    axes.set_xticks(*_percent_ticks())


def _percent_ticks() -> tuple[list[float], list[str]]:
    ticks = [step / 5 for step in range(6)]
    return ticks, [percent(tick, 0) for tick in ticks]


def _clipped(labels: Sequence[str]) -> list[str]:
    printable = ("".join(filter(str.isprintable, label)) for label in labels)
    return [label if len(label) <= 18 else label[:17] + "…" for label in printable]
