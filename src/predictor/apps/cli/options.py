"""The options that the commands share."""

import click

model_option = click.option(
    "-m", "--model", metavar="PATH", help="A model or ARPA file.  [default: bundled English]"
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of the input, if not UTF-8, UTF-16 or Windows-1252."
)
dialect_option = click.option(
    "--dialect", type=click.Choice(["american", "british"]), help="Hold to one spelling."
)
k_option = click.option("-k", type=click.IntRange(1), default=5, help="How many suggestions.")
