"""`type` and `edit`. prompt_toolkit is imported only when they run, to keep `--help` quick."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from predictor.apps.cli.options import encoding_option, model_option, together
from predictor.apps.cli.output import tell

if TYPE_CHECKING:
    from predictor.apps.repl.draft import Draft

ABANDONED = 1

_typing_options = together(
    click.option(
        "--vi/--emacs", envvar="PREDICTOR_VI", show_envvar=True, help="Which editing keys."
    ),
    click.option(
        "--autocorrect/--no-autocorrect",
        default=True,
        envvar="PREDICTOR_AUTOCORRECT",
        show_envvar=True,
        help="Correct sure typos as they are typed.",
    ),
    click.option("--private", is_flag=True, help="Learn nothing and keep no history."),
    click.option("--profile", metavar="PATH", help="Where to learn.  [default: your own profile]"),
    click.option("--no-profile", is_flag=True, help="Neither read nor write a profile."),
    click.option("-k", type=click.IntRange(1, 9), default=5, help="How many words in the menu."),
    model_option,
)


@click.command("type")
@click.option("--once", is_flag=True, help="Leave after one entry.")
@click.option("--multiline", is_flag=True, help="Enter starts a new line; Ctrl-D finishes.")
@click.option(
    "--keep-history/--no-keep-history",
    envvar="PREDICTOR_KEEP_HISTORY",
    show_envvar=True,
    help="Save harmless entries in the profile, as plain text, for later runs.",
)
@_typing_options
def type_(once: bool, multiline: bool, keep_history: bool, vi: bool, **options: Any) -> None:
    """Type with suggestions and corrections. The text goes to standard output."""
    from predictor.apps.repl.prompt import Prompt
    from predictor.apps.repl.tty import terminal

    with terminal(), _draft(**options) as draft:
        draft.updates.keeps_history = keep_history
        Prompt(draft, once=once, multiline=multiline, vi=vi).run(_write_entry)


@click.command()
@click.argument("file")
@_typing_options
@encoding_option
def edit(file: str, encoding: str | None, vi: bool, **options: Any) -> None:
    """Edit FILE, as $EDITOR does. Exit with 1 if the edit is abandoned."""
    from predictor.apps.repl.editor import Editor
    from predictor.apps.repl.tty import terminal
    from predictor.files.text_file import EditedFile

    text_file = EditedFile(file, encoding)
    with terminal(borrow=True), _draft(**options) as draft:
        editor = Editor(draft, text_file, vi=vi)
        try:
            finished = editor.run()
        finally:
            if editor.rescued:
                tell(f"predictor: your text is in {editor.rescued}")
    sys.exit(0 if finished else ABANDONED)


@contextmanager
def _draft(
    model: str | None, profile: str | None, no_profile: bool, **settings: Any
) -> Iterator[Draft]:
    from predictor import Predictor
    from predictor.apps.own_profile import usable_profile
    from predictor.apps.repl.draft import Draft

    path = None if no_profile else usable_profile(profile)
    with Predictor.load(model, profile=path) as predictor:
        predictor.check("Warm up")  # so that the first word is as quick as the rest
        yield Draft(predictor, **settings)


def _write_entry(text: str) -> None:
    """A terminal shows the entry already."""
    if not sys.stdout.isatty():
        sys.stdout.write(f"{text}\n")
        sys.stdout.flush()
