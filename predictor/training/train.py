"""Training as users call it: a language model and its lexicon, in one step."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace

from predictor.errors import InputError
from predictor.files.archive import is_archive
from predictor.files.catalogues import Entry, read_entries
from predictor.files.count_lists import checked_counts, read_counts
from predictor.files.installed_languages import BUNDLED
from predictor.files.model_files import first_bytes, has_arpa_name, kind_of
from predictor.files.permissions import Barriers, barriers_of
from predictor.files.query_logs import read_queries
from predictor.files.records import has_columns, is_table
from predictor.files.rewrite_rules import read_rewrites
from predictor.files.text_io import FilePath, Paths, list_files, read_lines
from predictor.lm.estimation.count_tables import CountTable
from predictor.lm.estimation.parameters import checked_cutoffs, checked_parameters
from predictor.lm.estimation.pipeline import Trainer, budget_for, check_order, fixed_vocabulary
from predictor.lm.estimation.tuning import TUNED
from predictor.lm.model import LanguageModel
from predictor.spelling.channel.learning import learn_channel
from predictor.spelling.channel.rules import Channel
from predictor.spelling.lexicon.builder import build_spelling, plain_facts
from predictor.spelling.speller import bundled_spelling
from predictor.text.arguments import each_text
from predictor.text.languages import ENGLISH, Language
from predictor.training.adaptation import Adaptation, Lines, without_base
from predictor.training.log_privacy import MIN_QUERY_COUNT, frequent
from predictor.training.search_index import SearchData

Table = list[FilePath] | Mapping[str, int]  # counts or a search log, in files or in memory
_STEM_COUNT = re.compile(r"(\xef\xbb\xbf)?\d+\s")  # how a Hunspell dictionary starts


def train(
    paths: Paths = (),
    *,
    sentences: Iterable[str | Sequence[str]] | None = None,
    order: int = 4,
    smoothing: str = "kneser-ney",
    tokenizer: str = "default",
    counts: Paths | Mapping[str, int] | None = None,
    field: str | Sequence[str] = (),
    catalogue: bool | None = None,
    popularity: str | None = None,
    id: str | None = None,
    language: str | None = None,
    rewrites: FilePath | None = None,
    queries: Paths | Mapping[str, int] | None = None,
    query_field: str | None = None,
    count_field: str | None = None,
    min_query_count: int = MIN_QUERY_COUNT,
    base: FilePath | LanguageModel | None = None,
    weight: float | None = None,
    discount: float | None = None,
    k: float | None = None,
    weights: float | Sequence[float] | None = None,
    alpha: float | None = None,
    cutoff: int | Sequence[int] = 0,
    held_out: Paths | None = None,
    min_count: int = 1,
    vocabulary: Iterable[str] | None = None,
    pairs: Iterable[tuple[str, str]] | None = None,
    memory: int | str | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> LanguageModel:
    """Train a language model, with the lexicon that it needs to complete and correct.

    docs/training.md and docs/smoothing.md explain the options, and docs/service.md the logs.

    Args:
        paths: Text files (compressed or not), folders, saved counts, or "-" for standard input.
        sentences: Text that is not in a file: any iterable of strings, or of lists of tokens. It is
            read once, and need not fit in memory unless there is a base or a catalogue.
        order: The longest n-gram, from 1 to 6.
        smoothing: "kneser-ney", "katz", "absolute", "witten-bell", "good-turing", "jelinek-mercer",
            "add-k", "mle" or "stupid".
        tokenizer: "default", "whitespace" for lines of ready tokens, or "characters".
        counts: Tables of n-grams and their counts, as files or as a mapping.
        field: The field or fields that hold the text, if the files are CSV, TSV or JSON Lines.
        catalogue: Whether to index the text's entries and phrases for search. By default that is
            done only with `queries`, `popularity`, `id` or `rewrites`. A base keeps its own.
        popularity: The field that says how popular each entry of a catalogue is.
        id: The field that identifies each entry. A suggestion of the entry then has its `id`.
        language: The installed language of a catalogue, such as "de", if it has no `base`. By
            default it leans on bundled English.
        rewrites: A file of synonyms and fixed rewrites for search queries.
        queries: Search logs, as files or as a mapping from each query to its count.
        query_field: The logs' column of queries. By default it is found by its name.
        count_field: The logs' column of counts, or "none". By default it is found by its name.
        min_query_count: A query with fewer searches, or fewer people if the log names its users,
            leaves no trace in the model.
        base: A model to adapt to the text: a LanguageModel, a path, or "english".
        weight: The text's share beside `base`, between 0 and 1. By default it is fitted.
        discount: A single discount for "kneser-ney", "katz" or "absolute".
        k: What "add-k" adds to each count, or the largest count that "katz" discounts.
        weights: The weights of "jelinek-mercer": one, or one for each order from unigrams up.
        alpha: The back-off weight of "stupid".
        cutoff: Drop n-grams seen this often or less: one count, or one for each order from 2.
        held_out: Files to fit `k`, `weights` or `weight` to. By default, part of the text is used.
        min_count: Words seen fewer times are read as <unk>.
        vocabulary: The only words to keep. Others are read as <unk>.
        pairs: (typed, meant) words that teach the corrector the errors of a keyboard or a scanner.
        memory: The bound on memory, in bytes or as in "1GB". By default it is a quarter of the
            machine's, and at most 4 GB.
        scheduler: The address of a Dask cluster to count on.
        encoding: The files' encoding. By default it is detected.
        progress: Whether to show a progress bar while the files are read.

    >>> model = train(sentences=["I like green tea.", "We like green tea.", "I like cake."])
    >>> model.logprob("tea", ["green"]) > model.logprob("cake", ["green"])
    True
    """
    check_order(order)
    if isinstance(pairs, str | os.PathLike):
        raise TypeError("pairs is a list of (typed, meant) words; for a file, use read_pairs(path)")
    fixed = checked_parameters(
        smoothing, order, discount=discount, k=k, weights=weights, alpha=alpha
    )
    general = None if base is None else _opened(base, tokenizer, scheduler)
    if weight is not None and general is None:
        raise InputError("the weight is the text's share beside a base model; name the base too")
    is_fitted = weight is None if general else smoothing in TUNED and not fixed
    if held_out is not None and not is_fitted:
        raise InputError("nothing is left to fit to held-out text; leave that text out")
    tokenizer = general.tokenizer if general else tokenizer
    rules_of_words = general.internals.language if general else ENGLISH
    counts, queries = _listed(counts), _listed(queries)
    held_out = None if held_out is None else list_files(held_out)
    trainer = Trainer(
        order,
        tokenizer,
        budget_for(memory),
        encoding,
        scheduler,
        progress and not general,
        table=None if counts is None else _table(counts, tokenizer, rules_of_words, encoding),
        min_count=min_count,
        vocabulary=None
        if vocabulary is None
        else fixed_vocabulary(vocabulary, tokenizer, rules_of_words),
        smoothing=smoothing,
        parameters=fixed,
        cutoffs=checked_cutoffs(smoothing, order, cutoff),
        language=rules_of_words,
    )
    channel = None if pairs is None else learn_channel(pairs)
    fields = [field] if isinstance(field, str) else field
    if (popularity or id) and not fields:
        raise InputError("popularity and id are columns of a table; name its text with --field")
    files = corpus_files(paths, bool(fields), encoding)
    barriers = _barriers(
        general,
        [*files, *(held_out or ()), rewrites],
        [counts, queries],
        [sentences, vocabulary, pairs],
    )
    log = frequent(_logged(queries, query_field, count_field, encoding), min_query_count)
    rules = None if rewrites is None else list(read_rewrites(rewrites, encoding))
    is_search = queries is not None or bool(popularity or id) or rules is not None
    if is_search and catalogue is False:
        raise InputError(
            "a log, popularity, ids and rewrites need a catalogue; leave out one or the other"
        )
    if language and (general or not (catalogue or is_search)):
        raise InputError("a language is for a catalogue with no base; see also train_language")
    stream = None if sentences is None else _as_lines(sentences, tokenizer, scheduler)
    if not (general or fields or is_search or catalogue):
        return _behind(barriers, _from_text(trainer, files, stream, held_out, channel))
    if not general and not paths and counts is None and stream is None and queries is not None:
        raise InputError(
            'a log alone cannot tell typos from words; add text, or the base "english"'
        )

    # The text is needed more than once, and a pipe can be read only once.
    saved = list(filter(is_archive, files))
    texts = [file for file in files if file not in saved]
    entries = list(read_entries(texts, fields, popularity, id, encoding))
    entries += [Entry((line,)) for line in stream or ()]
    lines = Counter(line for entry in entries for line in entry.lines)
    search = SearchData(entries, rules) if catalogue or is_search else None
    if general:
        unseen = None
        if held_out is not None:
            unseen = [line for file in held_out for line in read_lines(file, encoding)]
        adaptation = Adaptation(general, trainer, search, weight, unseen, channel, saved)
        text = lines if files or stream or trainer.table else None
        return _behind(barriers, adaptation.model(text, log))
    model = _from_text(replace(trainer, scheduler=None), saved, lines, held_out, channel)
    return _behind(
        barriers, without_base(model, search, log, language or BUNDLED) if search else model
    )


def _listed(table: Paths | Mapping[str, int] | None) -> Table | None:
    """A table's files as a list, which can be gone through twice."""
    return table if table is None or isinstance(table, Mapping) else list_files(table)


def _barriers(
    base: LanguageModel | None,
    files: list[FilePath | None],
    tables: list[Table | None],
    in_memory: list[object],
) -> Barriers:
    """The barriers of all the inputs. Each of the `tables` may be in files or in memory."""
    found = barriers_of(files, in_memory)
    for table in tables:
        found |= barriers_of(table) if isinstance(table, list) else barriers_of([], [table])
    return found | base.internals.archive.barriers if base else found


def _behind(barriers: Barriers, model: LanguageModel) -> LanguageModel:
    model.internals.archive.behind(barriers)
    return model


def _from_text(
    trainer: Trainer,
    files: list[FilePath],
    lines: Lines | Iterable[str] | None,
    held_out: Paths | None,
    channel: Channel | None,
) -> LanguageModel:
    """Train a model from nothing. These are the stages of training, in order."""
    # 1. Count the n-grams, smooth the counts, and learn each word's capitals.
    model = trainer.train(files, lines, held_out)
    # 2. Build the lexicon. A model of ready tokens is mostly used for scoring, so it goes without.
    if trainer.tokenizer == "default" or channel:
        capitalised = model.sections.get("casing.capitalised")
        unit = trainer.table.unit if trainer.table else 1
        facts = plain_facts(model.words.words(), model.frequencies, capitalised, unit)  # type: ignore[arg-type]
        errors = channel or Channel.read(bundled_spelling())
        model.add(*build_spelling(model.words, model.frequencies, facts, errors))
    # 3. Store the error model, if the user has taught one.
    if channel:
        model.add(*channel.parts())
    # 4. Pack the n-grams into a trie, and all of the above into one file image.
    return LanguageModel(model.pack(budget=trainer.budget))


def count(
    paths: Paths,
    output: FilePath,
    *,
    order: int = 4,
    tokenizer: str = "default",
    memory: int | str | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> None:
    """Count the n-grams of some text, and save the counts in a file that `train` reads like text.

    Args:
        paths: Text files, folders, earlier counts to merge, or "-" for standard input.
        output: The file to write.
        order: The longest n-gram, from 1 to 6. The counts serve any order up to this.
        tokenizer: "default", "whitespace" for lines of ready tokens, or "characters".
        memory: The bound on memory, in bytes or as in "1GB". By default it is a quarter of the
            machine's, and at most 4 GB.
        scheduler: The address of a Dask cluster to count on.
        encoding: The files' encoding. By default it is detected.
        progress: Whether to show a progress bar while the files are read.

    >>> from pathlib import Path
    >>> _ = Path("tea.txt").write_text("I like green tea. We like green tea. I like cake.")
    >>> count("tea.txt", "tea.counts")
    >>> train("tea.counts", order=2).order
    2
    """
    trainer = Trainer(order, tokenizer, budget_for(memory), encoding, scheduler, progress)
    files = corpus_files(paths, False, encoding)
    barriers = barriers_of(files)
    with trainer.counted(files) as counts:
        counts.archive().behind(barriers).save(output)


def corpus_files(paths: Paths, has_fields: bool, encoding: str | None) -> list[FilePath]:
    """The files to learn from. Those that would teach something other than their text are refused.

    A table that merely lies in a folder of text is read as the rest are.
    """
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    for path in filter(os.path.isfile, named):
        if not has_fields and is_table(path) and has_columns(path, encoding):
            raise InputError(
                f"{path} is a table; choose its text with `train --field`, give it to "
                "`train --counts`, or pipe it in to read it as plain text"
            )
    files = list_files(named)
    for file in filter(os.path.isfile, files):
        if has_arpa_name(file) and kind_of(file) == "model":
            raise InputError(f"{file} is a model; training takes text or saved counts")
        if os.fspath(file).lower().endswith(".dic") and _STEM_COUNT.match(first_bytes(file)):
            raise InputError(
                f"{file} is a Hunspell dictionary, which holds only stems; list its words with "
                "Hunspell's `unmunch`, or better, train on text"
            )
    return files


def _opened(base: FilePath | LanguageModel, tokenizer: str, scheduler: str | None) -> LanguageModel:
    """The base model, once it is clear that the other options suit it."""
    model = base if isinstance(base, LanguageModel) else LanguageModel.load(base)
    if tokenizer not in ("default", model.tokenizer):
        raise InputError(f"the base has the {model.tokenizer} tokenizer; leave the tokenizer out")
    if scheduler:
        raise InputError("a cluster cannot adapt a model; count there, and adapt to the counts")
    return model


def _as_lines(
    sentences: Iterable[str | Sequence[str]], tokenizer: str, scheduler: str | None
) -> Iterator[str]:
    if isinstance(sentences, str | bytes | os.PathLike | Mapping):
        raise TypeError("sentences is a list of strings; for a file, use train(path)")
    if scheduler:
        raise InputError("a cluster reads only files; write the sentences to one")
    glue = "" if tokenizer == "characters" else " "
    return (_as_line(sentence, index, glue) for index, sentence in enumerate(sentences))


def _as_line(sentence: str | Sequence[str], index: int, glue: str) -> str:
    if isinstance(sentence, str):
        return sentence.rstrip("\r\n")
    name = f"sentences[{index}]"
    if not isinstance(sentence, Iterable) or isinstance(sentence, bytes | Mapping | Set):
        raise TypeError(f"{name} must be a str or a list of them, not {type(sentence).__name__}")
    line = glue.join(tokens := list(each_text(sentence, name)))
    if glue and len(line.split(glue)) > max(len(tokens), 1):
        spaced = next(token for token in tokens if glue in token)
        raise InputError(f"in {name}, {spaced!r} has a space in it; join its words with _")
    return line


def _logged(
    queries: Table | None, query_field: str | None, count_field: str | None, encoding: str | None
) -> Iterator[tuple[str, int]]:
    """Each query of the search logs, with its count."""
    if isinstance(queries, Mapping):
        yield from checked_counts(queries)
    elif queries is not None:
        yield from read_queries(queries, query_field, count_field, encoding)


def _table(counts: Table, tokenizer: str, language: Language, encoding: str | None) -> CountTable:
    entries = (
        checked_counts(counts)
        if isinstance(counts, Mapping)
        else (entry for file in counts for entry in read_counts(file, encoding))
    )
    return CountTable(entries, tokenizer != "default", language)
