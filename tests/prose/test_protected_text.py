"""Text that no fix may change, and text in which a misspelt name is not the project's."""

import json

import pytest

from predictor.prose import find_prose

S = "We could not recieve the message from the client."
FIXED = "Keep the two files seperate from each other."


@pytest.fixture
def reasons(predictor):
    """For each misspelling of a text, why it is not fixed. "@S" and "@F" are the two sentences."""

    def reasons(format, text):
        found = predictor.check_document(text.replace("@S", S).replace("@F", FIXED), format)
        return {each.original: each.reason for each in found}

    return reasons


@pytest.mark.parametrize(
    ("format", "text", "reason"),
    [
        ("rust", "f(); //~ ERROR @S\n// @F", "expected output"),
        ("rust", "f();\n//[a]~^ NOTE @S\n\n/*! @F */", "expected output"),
        ("go", 'f() // want "@S"\ng() // @F', "expected output"),
        ("go", "// @F\nf()\n// output:\n// It ran.\n//\n// @S\n", "expected output"),
        ("go", "// @F\nf()\n// Output:\n// It ran.\n//\n// @S\n", "expected output"),
        ("llvm", "; CHECK-NEXT: @S\n; @F", "expected output"),
        ("c", "// RUN: FileCheck --check-prefix=ARM\nf();\n// ARM: @S\n// @F", "expected output"),
        ("c", 'f(); /* { dg-error "@S" { target *-*-* } } */\ng(); // @F', "expected output"),
        ("python", "f()  # E: @S\ng()  # @F", "expected output"),
        ("ruby", "f #=> @S\ng # @F", "expected output"),
        ("c", "/* Copyright 2020 Acme\n *\n * @S */\nf(); // @F", "licence"),
        ("python", "# @S\n# Licensed under the MIT License.\n\n# @F", "licence"),
        ("go", "// SPDX-License-Identifier: MIT\n// @S\n\n// @F", "licence"),
        ("perl", "=head1 NAME\n\n@F\n\n=head1 COPYRIGHT\n\n@S\n", "licence"),
        ("javascript", "/*! @S */\nf(); // @F", "told to keep"),
        ("css", "/*! @S */\na {} /* @F */", "told to keep"),
        (
            "text",
            "-----BEGIN PGP SIGNED MESSAGE-----\n\n@S\n-----END PGP SIGNATURE-----\n\n@F",
            "signed",
        ),
        ("markdown", '{\n  "title": "@S"\n}\n\n@F', "front matter"),
        ("markdown", '{"title": "@S"}\n\n@F', "front matter"),
        ("markdown", ';;;\n"title": "@S"\n;;;\n\n@F', "front matter"),
        ("html", "---\ntitle: @S\n---\n<p>@F</p>", "front matter"),
        ("asciidoc", '+++\ntitle = "@S"\n+++\n\n@F', "front matter"),
        ("markdown", 'Searching for "recieve" returns no results. @F', "in quotes"),
        ("markdown", "Searching for ‘*recieve*’ returns no results. @F", "in quotes"),
        ("latex", "Searching for ``recieve'' returns no results. @F", "in quotes"),
        ("c", 'f("@S"); // @F', "in a string"),
        ("bash", "echo `f # @S` a\nf # @F", "part of a string"),
        ("haskell", "-- @F\nf = [x|a -- @S|]", "part of a string"),
        ("c", '// @F\nf("a\n// @S\nb");\n', "part of a string"),
        ("bash", "# @F\n(# don't\necho '\n# @S\n'\n(# won't\n", "part of a string"),
    ],
)
def test_what_is_reported_but_never_fixed(reasons, format, text, reason):
    found = reasons(format, text)
    assert found["seperate"] is None
    assert reason in found["recieve"]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("sql", "COPY a (b) FROM stdin;\n1\tit's -- @S\n\\.\n-- @F"),
        ("bash", "cat <<EOF\n  EOF\n# @S\nEOF: a\n# @S\nEOF\n# @F"),
        ("bash", "cat <<-EOF\n  EOF\n# @S\n\tEOF\n# @F"),
        ("bash", "cat <<'!'\n# @S\n!\ncat <<!\n# @S\n!\n# @F"),
        ("bash", 'cat <<  EOF\n# @S\nEOF\ncat <<"A B"\nA\n# @S\nA B\n# @F'),
        ("bash", "true;# don't\necho '\n# @S\n'\n# @F"),
        ("bash", "echo ${y:- # @S}\necho $(( (1) << a ))\n# @F"),
        ("docker", "RUN cat <<EOF\n EOF\n# @S\nEOF\n# @F"),
        ("ruby", "a = <<eos\n  eos\n# @S\neos\nclass <<self\na<<b\n# @F"),
        ("perl", 'print << "EOT";\n# @S\nEOT\nprint 1<<A;\n# @F'),
        ("perl", "format STDOUT =\n # @S\n.\n# @F"),
        ("php", "<?php // header ?>\n@S\n<?php # a ?> @S <?xml // @S\n<?php // @F"),
        ("csharp", 'f($@"{g("a // @S")}\n// @S"); // @F'),
        ("python", 'f(fr"{a["# @S"]}")\n# @F'),
        ("typst", "/* a /* b */ @S */\n@F"),
        ("markdown", "export const a = `\n\n@S\n\n`\n\n@F"),
        ("markdown", "<Code a={`\n\n@S\n\n`} />\n\n<A>{`\n\n@S\n\n`}</A>\n\n@F"),
        ("org", "$$\n@S\n$$\n\n@F"),
        ("asciidoc", "----\nif a\n\nend\n----\n\n@F\n\n----\n@S\n----\n"),
        ("asciidoc", "[source]\n----\nend\n----\n\nName\n----\n\n@F\n\n----\n@S\n----\n"),
        ("asciidoc", "Type +@S+ or +++@S+++ here. @F"),
    ],
)
def test_code_is_not_taken_for_prose(reasons, format, text):
    found = reasons(format, text)
    assert found["seperate"] is None
    assert found.get("recieve", "it is not read") is not None


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("bash", "# @S\necho 'a"),
        ("bash", "# @S\ncat <<EOF\n  EOF\n"),
        ("c", "// @S\nf(); /* a"),
        ("python", '# @S\nf("""a'),
        ("csharp", '// @S\nf(@"a\n'),
        ("javascript", "// @S\nf(`${a"),
        ("asciidoc", "@S\n\n----\na\n"),
    ],
)
def test_nothing_is_fixed_in_a_file_that_ends_within_a_string_or_a_comment(reasons, format, text):
    assert "never closed" in reasons(format, text)["recieve"]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("c", "f(a, // @S (It is so.)"),
        ("haskell", "-- @S"),
        ("vim", 'if 0 " off\n" @S\n'),
        ("php", "<?php // @S ?>\n<p>It's a page.</p>"),
        ("perl", "# @S\n__END__\nit's data"),
        ("perl", "=head1 NAME\n\n@S\n"),
        ("python", "# @S It shows the copyright of a file."),
        ("markdown", 'He said, "@S"'),
        ("markdown", "```js\nexport const a = 1\n```\n\n@S `{` and `}`\n\n```\na\n```"),
    ],
)
def test_what_only_looks_protected_is_fixed(reasons, format, text):
    assert reasons(format, text) == {"recieve": None}


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "By Andy Armstong <andy@example.net>"),
        ("c", "// By Andy Armstong <andy@example.net>"),
        ("perl", "=head1 AUTHOR\n\nAndy Armstong E<lt>andy@example.netE<gt>"),
    ],
)
def test_the_name_before_an_address_is_read_only(format, text):
    [(start, end, _)] = find_prose(text, format).read_only
    assert "Andy Armstong" in text[start:end]


NOTEBOOK = {
    "cells": [{"cell_type": "code", "outputs": [{"text": ["getEnviroment"]}], "source": ["# @F"]}]
}
PATCH = "diff --git a/a b/a\n-def recieve_all():\n+def receive_all():\n"


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("c", "// It is definately [sic] true. @F"),
        ("c", '// It is "definately" [sic] true. @F'),
        ("markdown", "It is definately [sic] true. @F"),
        ("typst", "It is definately [sic] true. @F"),
        ("markdown", "See [[Marlowe2019Recieve]] and [[getEnviroment]]. @F"),
        ("bibtex", "@book{Marlowe2019Recieve,\n}\n% @F"),
        ("markdown", "Thanks to @UriHendler. @F"),
        ("python", "# Thanks to @UriHendler. @F"),
        ("latex", "An \\foreignlanguage{french}{exemple} and \\cite{recieve}. @F"),
        ("latex", "\\begin{otherlanguage}{french}\nun exemple\n\\end{otherlanguage}\n\n@F"),
        ("html", '<p>It is an <i lang="fr">exemple</i>. @F</p>'),
        ("notebook", json.dumps(NOTEBOOK)),
        ("commit", f"@F\n\n# On branch fix-recieve\n#\n# ---- >8 ----\n{PATCH}"),
        ("commit", f"@F\n\n; On branch fix-recieve\n;\n{PATCH}"),
        ("commit", "Merge branch 'fix-recieve'\n\n@F"),
        ("c", "// cspell:ignore beleive, getEnviroment\ngetEnviroment(); // I beleive so. @F"),
        ("markdown", "@S @F\n\n<!-- cSpell:words Recieve -->"),
        ("c", "// cspell:disable\nf(); // @S\n// cspell:enable\nf(); // @F"),
        ("c", "f(); // @S cspell:disable-line\nf(); // @F"),
        ("c", "// spell-checker: disable-next-line\nf(); // @S\nf(); // @F"),
    ],
)
def test_what_is_not_reported(reasons, format, text):
    assert reasons(format, text) == {"seperate": None}


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("java", "@GetEnviroment\nclass A {}"),
        ("bash", "[[ $getEnviroment ]]"),
        ("commit", "Call getEnviroment once"),
    ],
)
def test_the_names_of_code_are_still_reported(reasons, format, text):
    assert list(reasons(format, text)) == ["Enviroment"]
