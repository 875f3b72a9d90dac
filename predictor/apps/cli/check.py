"""`check`. The checker is imported only when it runs, to keep `--help` quick."""

from __future__ import annotations

import gc
import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from predictor import Finding, InputError, PredictorError, apply_edits
from predictor.apps.cli.options import (
    SectionedCommand,
    dialect_option,
    encoding_option,
    json_option,
    model_option,
    rescore_option,
)
from predictor.apps.cli.output import tell, write, write_json
from predictor.apps.exit_status import USAGE_ERROR, describe

if TYPE_CHECKING:
    from predictor.apps.check.batch import CheckedFile
    from predictor.apps.check.report import Result

FOUND = 1
_SECTIONS = {
    "Changing files": ["fix", "diff", "unsafe_fixes", "interactive"],
    "Only new findings": ["since", "write_baseline", "no_baseline"],
    "Output": ["as_json", "github", "sarif", "quiet"],
}


@click.command(cls=SectionedCommand, sections=_SECTIONS)
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option("--fix", is_flag=True, help="Make the safe fixes, and report what is left.")
@click.option("--diff", is_flag=True, help="Print the safe fixes as a patch; change nothing.")
@click.option(
    "--unsafe-fixes",
    is_flag=True,
    help="With --fix or --diff, make the other reported changes in prose too. Review them.",
)
@click.option("-i", "--interactive", is_flag=True, help="Ask what to do about each finding.")
@click.option("--since", metavar="COMMIT", help="Report only on lines changed since this commit.")
@click.option("--write-baseline", is_flag=True, help="Record the findings, so only new ones fail.")
@click.option("--no-baseline", is_flag=True, help="Report the recorded findings too.")
@click.option("--strict/--no-strict", default=None, help="Also fail on unknown and doubtful words.")
@click.option("--identifiers/--no-identifiers", default=None, help="Look at code and data too.")
@click.option("--format", metavar="NAME", help="Read every file as this.")
@click.option("--skip-unknown", is_flag=True, help="Pass over files of no known format.")
@dialect_option
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="How likely a word of prose must be to be wrong, to count as an error.",
)
@click.option("--profile", metavar="PATH", help="Whose words to accept.  [default: your own]")
@click.option("--no-profile", is_flag=True, help="Accept no personal words.")
@click.option("--no-cache", is_flag=True, help="Neither use nor keep results between runs.")
@rescore_option
@model_option
@encoding_option
@json_option
@click.option("--github", is_flag=True, help="Print annotations for GitHub Actions.")
@click.option("--sarif", is_flag=True, help="Print a SARIF 2.1.0 log.")
@click.option("-q", "--quiet", is_flag=True, help="Print no summary.")
def check(paths: tuple[str, ...], **given: Any) -> None:
    """Check the spelling in files and folders. Exit with 1 on likely errors.

    "-" is standard input. Put "--" before a file whose name starts with "-".
    """
    from predictor.apps.check.interactive import review

    _refuse_conflicts(paths, given)
    gc.set_threshold(100_000)  # a run keeps nearly all that it makes, so collecting finds little
    failures: list[Exception] = []
    files, passed_over = _checked(paths, given, failures.append)
    recorded = _narrow(files, given)
    if given["interactive"]:
        chosen = review(files, failures.append)
    else:
        chosen = [_fixes(file, given) if given["fix"] else [] for file in files]
    results: list[Result] = []
    for file, changes in zip(files, chosen, strict=True):
        results += _results(file, changes if _save(file, changes, failures.append) else [])
    # Text that came down a pipe leaves by one, so the findings give way to it.
    piped = [file for file in files if given["fix"] and file.source and not file.file]
    write("".join(apply_edits(file.text, _fixes(file, given)) for file in piped))
    with redirect_stdout(sys.stderr if piped else sys.stdout):
        _report(files, results, given)
    sys.stdout.flush()
    for failure in failures:
        tell(f"predictor: {describe(failure)}")
    if not (given["quiet"] or given["as_json"] or (failures and not files)):
        tell(_summary(len(files), passed_over, results, recorded))
    is_left = not all(result.is_fixed for result in results)
    sys.exit(USAGE_ERROR if failures else FOUND if is_left else 0)


def _refuse_conflicts(paths: tuple[str, ...], given: dict[str, Any]) -> None:
    groups = [
        ("diff", "as_json", "github", "sarif"),
        ("fix", "diff", "interactive", "write_baseline"),
        ("since", "write_baseline"),
    ]
    for group in groups:
        flags = [f"--{name.removeprefix('as_').replace('_', '-')}" for name in group if given[name]]
        if len(flags) > 1:
            raise click.UsageError(f"{' and '.join(flags)} cannot be used together; choose one")
    if given["unsafe_fixes"] and not (given["fix"] or given["diff"]):
        raise click.UsageError("--unsafe-fixes needs --fix or --diff")
    if given["interactive"] and not all(os.path.isfile(p) or os.path.isdir(p) for p in paths):
        raise click.UsageError("--interactive saves files, so name files or folders that exist")


def _checked(
    paths: tuple[str, ...], given: dict[str, Any], on_error: Callable[[Exception], None]
) -> tuple[list[CheckedFile], Counter[str]]:
    """The files that were read, and how many were passed over for each reason."""
    from predictor import default_profile_path
    from predictor.apps.check.batch import Checker
    from predictor.apps.check.cache import default_folder
    from predictor.checker.project import Projects
    from predictor.checker.sources import Sources
    from predictor.files.installed_languages import absolute_model
    from predictor.files.text_io import codec_called
    from predictor.prose import known_format

    settings = {name: given[name] for name in ("strict", "identifiers", "dialect", "threshold")}
    projects = Projects(model=absolute_model(given["model"]), **settings)
    encoding = given["encoding"] and codec_called(given["encoding"])
    format = given["format"] and known_format(given["format"])
    sources = Sources(projects, on_error, format, encoding, given["skip_unknown"])
    profile = None if given["no_profile"] else given["profile"] or str(default_profile_path())
    # What comes down a pipe may be private, and is seldom seen twice.
    is_piped = any(
        p == "-" or p.startswith(("/dev/", "/proc/")) or Path(p).is_fifo() for p in paths
    )
    cache_folder = None if given["no_cache"] or is_piped else default_folder()
    checker = Checker(sources, profile, given["rescore"], cache_folder)
    return checker.check(map(Path, paths)), sources.passed_over


def _narrow(files: list[CheckedFile], given: dict[str, Any]) -> int:
    """Leave out the findings that are old or repeated, and return how many the baseline has."""
    from predictor.apps.check import batch, changes

    is_heeded = given["write_baseline"] or not given["no_baseline"]
    is_to_fix = partial(_is_to_fix, given=given)
    recorded = batch.drop_recorded(files, given["write_baseline"], is_to_fix) if is_heeded else 0
    if given["since"] is not None:
        changes.keep_changed(files, given["since"])
    batch.drop_repeated_names(files)
    return recorded


def _is_to_fix(finding: Finding, given: dict[str, Any]) -> bool:
    """Whether the options ask for a finding's replacement, in the file or in a patch."""
    is_allowed = finding.fixable or (given["unsafe_fixes"] and finding.unsafely_fixable)
    return is_allowed and (given["fix"] or given["diff"])


def _fixes(file: CheckedFile, given: dict[str, Any]) -> list[Finding]:
    return [finding for finding in file.findings if _is_to_fix(finding, given)]


def _save(file: CheckedFile, changes: list[Finding], on_error: Callable[[Exception], None]) -> bool:
    from predictor.checker.paths import followed

    try:
        if changes and file.file:
            if not followed(file.whole, file.project.boundary):
                raise InputError("a link leads outside the project")
            file.file.save(apply_edits(file.text, changes))
    except (PredictorError, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        on_error(InputError(f"{file.path} is left as it was: {reason}"))
        return False
    return True


def _results(file: CheckedFile, changes: list[Finding]) -> list[Result]:
    from predictor.apps.check.report import Result

    made = {change.end: change for change in changes}
    return [Result(file, made.get(each.end, each), each.end in made) for each in file.findings]


def _report(files: list[CheckedFile], results: list[Result], given: dict[str, Any]) -> None:
    from predictor.apps.check import report

    if given["as_json"]:
        write_json([report.as_value(r.file.path, r.finding, r.is_fixed) for r in results])
    elif given["sarif"]:
        write_json(report.as_sarif(results))
    elif given["diff"]:
        for file in files:
            if fixes := _fixes(file, given):
                mark = file.file.mark if file.file else ""
                old, new = mark + file.text, mark + apply_edits(file.text, fixes)
                write("".join(report.as_patch(file.path, old, new)))
    else:
        for file, finding, is_fixed in results:
            if is_fixed:
                write(report.as_change(file.path, finding))
            elif given["github"] and not given["interactive"]:
                write(report.as_annotation(file.path, finding))
            elif not given["interactive"]:
                write(report.as_text(file, finding))


def _summary(read: int, passed_over: Counter[str], results: list[Result], recorded: int) -> str:
    left = [result for result in results if not result.is_fixed]
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in sorted(passed_over.items()))
    parts = [
        (passed_over.total(), f"{{:,}} passed over ({reasons})"),
        (recorded, "{:,} in the baseline"),
        (len(results) - len(left), "{:,} fixed"),
        (len(left), "{:,} to look at"),
        (sum(result.finding.fixable for result in left), "--fix corrects {:,}"),
        (sum(result.finding.unsafely_fixable for result in left), "--unsafe-fixes adds {:,}"),
    ]
    counted = (part.format(count) for count, part in parts if count)
    return "; ".join([f"{read:,} file{'s' * (read != 1)} read", *counted])
