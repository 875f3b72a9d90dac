import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import predictor
from predictor import LanguageModel
from predictor.apps.terminal import printable

CORPUS = "The cat sat on the mat.\nThe dog sat on the log.\nA bird sang in the garden.\n"


def test_correct(cli):
    assert cli("correct", "I dont beleive it").stdout == "I don't believe it\n"
    assert (
        cli("correct", stdin="Teh first.\r\n\r\n  Secnod line").stdout
        == "The first.\r\n\r\n  Second line"
    )
    result = json.loads(cli("correct", "--json", "I beleive it").stdout)
    assert (result["text"], result["edits"][0]["start"]) == ("I believe it", 2)


def test_correct_answers_line_by_line(cli):
    command = [sys.executable, "-m", "predictor", "correct", "--line-buffered"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        process.stdin.write(b"I beleive \xff it\n")
        assert process.stdout.readline() == b"I believe \xff it\n"


def test_complete_and_suggest(cli):
    lines = cli("complete", "thank you very m", "-k", 3).stdout.splitlines()
    assert (lines[0], len(lines)) == ("much", 3)
    assert json.loads(cli("suggest", "beleive", "--json").stdout)[0]["text"] == "believe"


def test_train_convert_score_info(cli, tmp_path):
    assert cli("train", "-o", "a.model", "--order", 3, stdin=CORPUS).returncode == 0
    assert cli("complete", "a bird s", "--model", "a.model").stdout.startswith("sang\n")
    assert cli("convert", "a.model", "a.arpa").returncode == 0
    assert cli("convert", "a.arpa", "b.model", "--quantize").returncode == 0
    info = json.loads(cli("info", "b.model", "--json").stdout)
    assert (info["order"], info["quantized"]) == (3, True)
    expected = LanguageModel.load(tmp_path / "a.model").score("The cat sang.")
    score, line = cli("score", "--model", "b.model", stdin="The cat sang.\n").stdout.split("\t")
    assert (float(score), line) == (pytest.approx(expected, abs=1e-3), "The cat sang.\n")


def test_eval(cli, tmp_path):
    (tmp_path / "pairs.tsv").write_text("I beleive it\tI believe it\nthe qzxjkv sat\tthe cat sat\n")
    (tmp_path / "words.tsv").write_text("beleive\tbelieve\nqzxjkv\tcat\n")
    (tmp_path / "text.txt").write_text("thank you very much\n")
    pairs, words, text = map(
        json.loads, cli("eval", "pairs.tsv", "words.tsv", "text.txt", "--json").stdout.splitlines()
    )
    assert (pairs["errors"], pairs["left"], pairs["damage"], words["top1"]) == (2, 50, 0, 50)
    assert 50 < text["saved"] < 80


def test_eval_does_not_depend_on_how_a_file_is_stored(english, tmp_path):
    def measured(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return predictor.evaluate(english, tmp_path / name)

    clean, odd = measured("a", "the café is"), measured("b", " the\xa0cafe\u0301  is \n\n")
    assert (odd["saved"], odd["perplexity"]) == (clean["saved"], clean["perplexity"])
    assert measured("c.json", '[{"typed": "beleive", "meant": "believe"}]')["top1"] == 100


def test_blank_lines_are_scored_but_not_totalled(cli):
    assert cli("score", stdin="Yes\n\n \n").stdout.count("\n") == 3
    assert json.loads(cli("score", "--summary", "--json", stdin="Yes\n\n \n").stdout)["tokens"] == 2


def test_a_vocabulary_from_a_spreadsheet(cli, tmp_path):
    (tmp_path / "words.csv").write_text('# our words\n"the",\ncat,\n\n,\n#\n')
    cli("train", "-o", "a.model", "--vocabulary", "words.csv", stdin=CORPUS)
    assert list(LanguageModel.load(tmp_path / "a.model").vocabulary)[3:] == ["#", ",", "cat", "the"]
    (tmp_path / "words.csv").write_text("the,12\ncat,3\n")
    done = cli("train", "-o", "a.model", "--vocabulary", "words.csv", stdin=CORPUS)
    assert (done.returncode, "several columns" in done.stderr) == (2, True)


def test_the_help_of_train_has_each_option_once(cli):
    from predictor.apps.cli.train import train

    shown = cli("train", "--help").stdout
    assert "\nSmoothing:\n  --smoothing" in shown
    assert all(shown.count(f"\n  {', '.join(each.opts)} ") == 1 for each in train.params[1:])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "empty.txt", "-o", "x"], "no words"),
        (["train", "absent.txt", "-o", "x"], "absent.txt: No such file"),
        (["train", "corpus.txt", "-o", "corpus.txt"], "also an input"),
        (["train", "corpus.txt", "-o", "nowhere/x"], "folder"),
        (["complete", "a", "--model", "absent.model"], "absent.model: No such file"),
        (["correct", "a", "--model", "cut.model"], "cut short"),
        (["info", "corpus.txt"], "not a model"),
        (["info", "empty.txt"], "not a model"),
        (["info", "."], "directory"),
        (["score", "cut.model"], "not text"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(cli, trained, tmp_path, arguments, cause):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "corpus.txt").write_text(CORPUS)
    (tmp_path / "cut.model").write_bytes(trained(CORPUS).internals.archive.image[:3000])
    done = cli(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_control_characters_are_spelt_out_for_terminals():
    assert printable("a\x1b[2J\x9b\r\tb\r\n") == "a\\x1b[2J\\x9b\\x0d\tb\r\n"


def run_python(code, **environment):
    """Python is started outside the clone, so that it imports the package that is under test."""
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command,
        cwd=Path(sys.executable).parent,
        capture_output=True,
        text=True,
        check=True,
        env={**os.environ, **environment},
    )


def test_a_query_loads_no_trainer_and_no_front_end():
    code = """if True:
        import sys, predictor
        p = predictor.Predictor.load()
        p.complete("a"), p.correct("teh")
        print(*sys.modules)
    """
    loaded = set(run_python(code).stdout.split())
    assert not loaded & {
        "predictor.training.train",
        "predictor.lm.estimation.counting",
        "predictor.apps",
        "click",
        "sqlite3",
    }


def test_the_kernels_give_the_same_answers_uncompiled_and_say_so(tmp_path):
    package = Path(predictor.__file__).parent
    shutil.copytree(
        package, tmp_path / "predictor", ignore=shutil.ignore_patterns("*.so", "*.pyd", "models")
    )
    models = Path(LanguageModel.load().internals.archive.name).parent
    shutil.copytree(models, tmp_path / "predictor" / "models")  # a link needs rights on Windows
    (tmp_path / "corpus").write_text(CORPUS)
    code = f"""if True:
        import os
        from predictor import LanguageModel, Predictor, train
        os.chdir({str(tmp_path)!r})
        p = Predictor.load()
        print(p.correct("I dont beleive the govern ment").text)
        print(p.with_vouched(["Zorblat"]).correct("Ask Zorblat abuot Zorblatt").text)
        print([s.text for s in p.complete("we need more infromat")])
        train("corpus", tokenizer="whitespace").save("lm.arpa")
        print(LanguageModel.load("lm.arpa").shrink(quantize=True).score_many(["The cat sang"]))
    """
    fast, slow = run_python(code), run_python(code, PYTHONPATH=str(tmp_path))
    assert slow.stdout == fast.stdout
    assert (fast.stderr, slow.stderr.count("not compiled")) == ("", 1)


def test_help_groups_the_commands_with_the_everyday_ones_first(cli):
    first, *others = cli("--help").stdout.split("Write and check:\n")[1].split("\n\n")
    assert [line.split()[0] for line in first.splitlines()][:3] == ["type", "edit", "check"]
    assert "  train " in next(group for group in others if group.startswith("Make a model:"))
