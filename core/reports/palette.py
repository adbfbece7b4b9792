"""The colours of printed reports: blue for right and orange for wrong, safe for colour-blind readers."""

from postille.core.reports.model import Grid

INK = "#1f2430"
MUTED = "#646b7a"
RULE = "#d8dbe2"
PAPER = "#f4f5f8"
RIGHT = "#dcebf7"
BLUE = "#0b6aa8"
ORANGE = "#d9731a"
_PALE, _DEEP = (255, 243, 228), (176, 66, 0)


def cell_colours(grid: Grid) -> dict[tuple[int, int], tuple[str, str]]:
    """The fill and the ink of each cell that is not empty. The diagonal stays out of the errors' scale."""
    cells = list(zip(*(axis.tolist() for axis in grid.counts.nonzero()), strict=True))
    errors = {cell: int(grid.counts[cell]) for cell in cells if grid.rows[cell[0]] != grid.columns[cell[1]]}
    # One or two errors are no reason for the darkest shade.
    worst = max([*errors.values(), 5])
    colours = dict.fromkeys(cells, (RIGHT, INK))
    for cell, count in errors.items():
        strength = round((count / worst) ** 0.6, 1)
        channels = (round(pale + (deep - pale) * strength) for pale, deep in zip(_PALE, _DEEP, strict=True))
        colours[cell] = "#" + bytes(channels).hex(), "#ffffff" if strength > 0.65 else INK
    return colours
