"""What a key costs in the editor, at the start and at the end of a large document.

    python benchmarks/repl_keys.py [--size CHARACTERS] [--text FILE]

A key's cost is the processor time to handle it and to draw the 80x24 screen after it.
"""

from __future__ import annotations

import asyncio
import io
import statistics
import tempfile
import time
from pathlib import Path

import click
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from predictor import Predictor, read_text
from predictor.apps.repl.draft import Draft
from predictor.apps.repl.editor import Editor
from predictor.files.text_file import EditedFile

PROSE = (
    "The committee met on Tuesday to discuss the budget for next year. Most of its members "
    "agreed that the library should stay open in the evenings, although nobody could say where "
    "the money would come from.\n"
)
KEYS = "Thank you very m\tfor your letter, which i beleive was abuot the new plans\x7f. " * 3


def key_costs(predictor: Predictor, text: str, cursor: int, keys: str = KEYS) -> list[float]:
    """The seconds that each key takes, typed at `cursor` in the real editor."""

    async def type_keys(editor: Editor) -> list[float]:
        app, drawn = editor.screen.app, asyncio.Event()
        app.after_render += lambda _: drawn.set()
        running = asyncio.create_task(app.run_async())
        await drawn.wait()
        costs = []
        for key in keys:
            drawn.clear()
            started = time.process_time()
            keyboard.send_text(key)
            await drawn.wait()
            costs.append(time.process_time() - started)
        app.exit()
        await running
        return costs

    screen = Vt100_Output(io.StringIO(), lambda: Size(24, 80), "xterm", enable_cpr=False)
    with (
        tempfile.TemporaryDirectory() as folder,
        create_pipe_input() as keyboard,
        create_app_session(keyboard, screen),
    ):
        path = Path(folder, "document.txt")
        path.write_bytes(text.encode())
        editor = Editor(Draft(predictor), EditedFile(str(path)))
        editor.draft.buffer.cursor_position = cursor
        return asyncio.run(type_keys(editor))


def compare(size: int = 1_000_000, prose: str = PROSE) -> dict[str, list[float]]:
    """Key costs at both ends of a document, and in smaller ones for scale."""
    predictor = Predictor.load()
    text = (prose * (size // len(prose) + 1))[: size - 1] + "\n"
    line, screenful = text.replace("\n", " "), text[:3000] + "\n"
    key_costs(predictor, "", 0)  # fills the caches that every case shares
    return {
        "empty document": key_costs(predictor, "", 0),
        "end of one screenful": key_costs(predictor, screenful, len(screenful)),
        "start of the document": key_costs(predictor, "\n" + text, 0),
        "end of the document": key_costs(predictor, text, size),
        "start, all on one line": key_costs(predictor, " " + line, 0),
        "end, all on one line": key_costs(predictor, line, size),
    }


@click.command(help=__doc__)
@click.option("--size", default=1_000_000, help="Characters in the document.")
@click.option("--text", metavar="FILE", help="Fill the document with this text.")
def main(size: int, text: str | None) -> None:
    print(f"{'':24}{'median':>10}{'99th':>10}")
    for name, costs in compare(size, read_text(text) if text else PROSE).items():
        median, worst = statistics.median(costs), statistics.quantiles(costs, n=100)[-1]
        print(f"{name:24}{median * 1e3:7.2f} ms{worst * 1e3:7.2f} ms")


if __name__ == "__main__":
    main()
