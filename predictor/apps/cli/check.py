"""`check`. The checker is imported only when it runs, to keep `--help` quick."""

from __future__ import annotations

import os
import sys
from collections import Counter
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from predictor.apps.cli.options import dialect_option, encoding_option, json_option, model_option
from predictor.apps.cli.output import tell, write, write_json
from predictor.apps.exit_status import USAGE_ERROR, describe
from predictor.files.text_io import codec_called

if TYPE_CHECKING:
    from predictor.apps.checker.batch import CheckedFile

FOUND = 1


def _known_format(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    from predictor.apps.prose.formats import format_called

    if name and not format_called(name):
        raise click.BadParameter(
            "use text, markdown, rst, latex, html, commit or a language's name"
        )
    return format_called(name) if name else None


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option("--fix", is_flag=True, help="Make the safe fixes, and report what is left.")
@click.option("--diff", is_flag=True, help="Print the safe fixes as a patch; change nothing.")
@click.option("--strict/--no-strict", default=None, help="Also fail on unknown and doubtful words.")
@click.option("--format", metavar="NAME", callback=_known_format, help="Read every file as this.")
@click.option("--skip-unknown", is_flag=True, help="Pass over named files of no known format.")
@dialect_option
@click.option("--threshold", type=click.FloatRange(0, 1), help="The least confidence of an error.")
@click.option("--profile", metavar="PATH", help="Whose words to accept.  [default: your own]")
@click.option("--no-profile", is_flag=True, help="Accept no personal words.")
@model_option
@encoding_option
@json_option
def check(
    paths: tuple[str, ...],
    fix: bool,
    diff: bool,
    format: str | None,
    skip_unknown: bool,
    profile: str | None,
    no_profile: bool,
    model: str | None,
    encoding: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Check the prose in files and folders; "-" is standard input. Exit with 1 on likely errors."""
    from predictor import Predictor
    from predictor.apps.checker.batch import Checker
    from predictor.apps.checker.project import Projects
    from predictor.apps.own_profile import usable_profile

    if diff and (fix or as_json):
        raise click.UsageError("--diff prints a patch, so leave out --fix and --json")
    failures: list[Exception] = []
    personal = None if no_profile else usable_profile(profile)
    checker = Checker(
        Projects(model=model and os.path.abspath(model), **settings),
        cache(lambda path: Predictor.load(path, profile=personal)),
        failures.append,
        format,
        encoding and codec_called(encoding),
        skip_unknown,
    )
    files = checker.check(map(Path, paths))
    saved = [_save(file, failures) if fix else False for file in files]
    # Text that came down a pipe leaves by one, so the findings give way to it.
    piped = [file for file in files if fix and not file.file]
    write("".join(file.fixed_text() for file in piped))
    tally = _report(files, saved, "patch" if diff else "json" if as_json else "text", bool(piped))
    for failure in failures:
        tell(f"predictor: {describe(failure)}")
    if not files and not failures and not skip_unknown:
        tell("predictor: nothing was checked; see --format, and what is ignored")
    if not as_json and (summary := _summary(tally)):
        sys.stdout.flush()
        tell(summary)
    sys.exit(USAGE_ERROR if failures else FOUND if tally["left"] else 0)


def _save(file: CheckedFile, failures: list[Exception]) -> bool:
    from predictor import InputError, PredictorError

    try:
        file.save_fixes()
    except (PredictorError, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        failures.append(InputError(f"{file.path} is left as it was: {reason}"))
        return False
    return True


def _report(files: list[CheckedFile], saved: list[bool], form: str, aside: bool) -> Counter[str]:
    from predictor.apps.checker.report import as_patch, as_text, as_value
    from predictor.apps.checker.verdicts import Verdict

    tally: Counter[str] = Counter()
    values = []
    for file, is_saved in zip(files, saved, strict=True):
        if form == "patch":
            mark = file.file.mark if file.file else ""
            write("".join(as_patch(file.path, mark + file.text, mark + file.fixed_text())))
        for finding, verdict in file.judged:
            if verdict is Verdict.DOUBT and not file.project.strict:
                tally["doubts"] += 1
                continue
            is_fixed = is_saved and verdict is Verdict.FIXABLE
            tally["fixed" if is_fixed else "left"] += 1
            tally["fixable"] += verdict is Verdict.FIXABLE and not is_fixed
            if form == "json":
                values.append(as_value(file.path, finding, verdict, is_fixed))
            elif form == "text" and not is_fixed:
                (sys.stderr if aside else sys.stdout).write(as_text(file.path, finding, verdict))
    if form == "json":
        with redirect_stdout(sys.stderr if aside else sys.stdout):
            write_json(values)
    return tally


def _summary(tally: Counter[str]) -> str:
    parts = {
        "fixed": "{:,} fixed",
        "left": "{:,} to look at",
        "fixable": "--fix corrects {:,}",
        "doubts": "--strict lists {:,} unknown or doubtful",
    }
    if not tally["fixed"] and not tally["left"]:
        return ""
    return "; ".join(part.format(tally[name]) for name, part in parts.items() if tally[name])
