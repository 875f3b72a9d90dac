"""The options that the commands share, and how they are listed."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import click

model_option = click.option(
    "-m",
    "--model",
    metavar="MODEL",
    help="A model or ARPA file, or installed languages such as de or de,en.  [default: English]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of the input, if not UTF-8, UTF-16 or Windows-1252."
)
documents_option = click.option(
    "--documents",
    type=click.Choice(["line", "paragraph", "file"]),
    default="line",
    help="What counts as one text. Blank lines part paragraphs.",
)
dialect_option = click.option(
    "--dialect", type=click.Choice(["american", "british"]), help="Hold to one spelling."
)
rescore_option = click.option(
    "--no-rescore",
    "rescore",
    flag_value=False,
    default=True,
    show_default=False,
    help="Leave out the transformer: faster, and a little less accurate.",
)
k_option = click.option("-k", type=click.IntRange(1), default=5, help="How many suggestions.")


def together(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """One decorator that adds several options, in their order."""
    return lambda command: reduce(lambda inner, option: option(inner), options[::-1], command)


class SectionedCommand(click.Command):
    """Its help lists the options that are named in `sections` under those titles."""

    def __init__(self, *arguments: Any, sections: dict[str, list[str]], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.sections = sections

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
        rows = {each.name: row for each in options if (row := each.get_help_record(ctx))}
        titled = {title: [rows.pop(n) for n in names] for title, names in self.sections.items()}
        for title, section in {"Options": list(rows.values()), **titled}.items():
            with formatter.section(title):
                formatter.write_dl(section)
