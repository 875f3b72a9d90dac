"""Draw docs/repl.svg from the screen of the real program: python docs/draw_repl.py"""

import sys
from html import escape
from itertools import groupby
from pathlib import Path

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from support.terminal_driver import Terminal  # noqa: E402

ROWS, COLUMNS = 8, 80
CELL, LINE, MARGIN = 9, 21, 18
BACKGROUND = "#16181d"
PALETTE = {"default": "#e4e4e4", "red": "#ff7b72", "green": "#7ee787", "cyan": "#56d4dd"}


def typed_screen():
    command = [sys.executable, "-m", "predictor", "--no-profile"]
    terminal = Terminal(command, rows=24, columns=COLUMNS)
    try:
        terminal.shows("F1 help")
        terminal.type("Thank you very m\tfor your lett\t, which i recieved today.\r")
        terminal.type("We can go their next week, and I look forward to h")
        terminal.has_typed("forward to h")
        terminal.shows("1 hearing")
        terminal.shows("F1 help")
        return terminal.screen
    finally:
        terminal.close()


def colour(name):
    return PALETTE.get(name, f"#{name}")


def box(x, y, width, height, fill):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>'


def drawn_row(screen, row):
    """Each character has its own place, so the picture is right in any monospaced font."""
    x, y = MARGIN, MARGIN + row * LINE
    cells = (screen.buffer[row][column] for column in range(COLUMNS))
    for look, run in groupby(cells, lambda cell: cell._replace(data="")):
        text = "".join(cell.data for cell in run)
        width, fill = len(text) * CELL, colour(look.fg)
        if look.bg != "default":
            yield box(x, y, width, LINE, colour(look.bg))
        if look.underscore:
            yield box(x, y + LINE - 3, width, 1, fill)
        if letters := text.replace(" ", ""):
            places = " ".join(str(x + n * CELL) for n, each in enumerate(text) if each != " ")
            weight = ' font-weight="bold"' * look.bold
            yield f'<text x="{places}" y="{y + 15}" fill="{fill}"{weight}>{escape(letters)}</text>'
        x += width


def picture(screen):
    width, height = COLUMNS * CELL + 2 * MARGIN, ROWS * LINE + 2 * MARGIN
    x, y = MARGIN + screen.cursor.x * CELL, MARGIN + screen.cursor.y * LINE
    return [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" shape-rendering="crispEdges" font-size="15"'
        ' font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"'
        ' shape-rendering="auto"/>',
        *(shape for row in range(ROWS) for shape in drawn_row(screen, row)),
        box(x - 1, y + 1, 2, LINE - 2, PALETTE["default"]),
        "</svg>\n",
    ]


if __name__ == "__main__":
    (DOCS / "repl.svg").write_text("\n".join(picture(typed_screen())), "utf-8")
