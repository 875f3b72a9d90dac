"""The kernel that finds the names in a file's code, and the words that they are made of.

A *name* is a run of ASCII letters, digits and underscores that is not a word of the prose: either
the mask paints over it, or it is written like `snake_case` or `camelCase`. Web addresses, hashes
and encoded data hold no names.
"""

from __future__ import annotations

from predictor.text.identifiers import identifier_parts

MAX_NAME_LENGTH = 80
MIN_RANDOM_LENGTH = 7  # that of a short commit hash


def names_in(text: str, mask: str) -> dict[str, list[int]]:
    """The offsets of each name's uses."""
    names: dict[str, list[int]] = {}
    at, size = 0, len(text)
    while at < size:
        character = text[at]
        if not is_in_name(character):
            # An escape such as "\n" or "\usepackage" takes the letter after it, or the whole word.
            if character == "\\" and at + 1 < size and text[at + 1] not in "nrt":
                at = escape_end(text, at)
            else:
                at += 2 if character == "\\" else 1
            continue
        start, at = at, random_end(text, at)
        if at > start:
            continue
        while at < size and is_in_name(text[at]):
            at += 1
        if is_in_address(text, at):
            at = address_end(text, at)
        elif 2 < at - start <= MAX_NAME_LENGTH and is_name(text, mask, start, at):
            names.setdefault(text[start:at], []).append(start)
    return names


def word_uses(names: dict[str, list[int]]) -> dict[str, int]:
    """The uses of each word of some names, in small letters."""
    words: dict[str, int] = {}
    for name, offsets in names.items():
        for part in identifier_parts(name):
            if len(part) > 2:
                word = part.lower()
                words[word] = words.get(word, 0) + len(offsets)
    return words


def escape_end(text: str, backslash: int) -> int:
    """The end of the capitals, and then the small letters, that follow a backslash."""
    at, size = backslash + 1, len(text)
    while at < size and is_capital(text[at]):
        at += 1
    while at < size and is_small(text[at]):
        at += 1
    return max(at, backslash + 2)


def is_name(text: str, mask: str, start: int, end: int) -> bool:
    """Whether a run of letters is code, and not prose or a word of another alphabet."""
    is_code = False
    for at in range(start, end):
        character = text[at]
        if ord(character) > ord("z"):
            return False
        is_hump = at > start and is_capital(character) and is_small(text[at - 1])
        is_code = is_code or is_hump or character != mask[at] or character == "_"
    return is_code


def random_end(text: str, start: int) -> int:
    """The end of the hash or Base64 at `start`, if there is one, and otherwise `start`.

    Such data goes from small letters to capitals or digits far more often than a name does.
    """
    at, size, switches = start + 1, len(text), 0
    if start and text[start - 1] in "+/" and start > 1 and text[start - 2].isalnum():
        return start  # this run has been judged already
    while at < size:
        character, before = text[at], text[at - 1]
        if character == "_" or not (
            is_in_name(character) or (character in "+/" and before not in "+/")
        ):
            break
        if is_digit(before):
            switches += is_small(character) or is_capital(character)
        elif is_small(before):
            switches += is_capital(character) or is_digit(character)
        at += 1
    is_random = at - start >= MIN_RANDOM_LENGTH and switches > 2 and 9 * switches > 2 * (at - start)
    return (
        at if is_random or (at - start > MAX_NAME_LENGTH and 7 * switches > at - start) else start
    )


def is_in_address(text: str, at: int) -> bool:
    """Whether the "://" of a web address or the "@" of a mail address is at this place."""
    if at + 2 >= len(text):
        return False
    if text[at] == "@":
        return is_small(text[at + 1])
    return text[at] == ":" and text[at + 1] == "/" and text[at + 2] == "/"


def address_end(text: str, start: int) -> int:
    """The end of a web or mail address."""
    at, size = start, len(text)
    while at < size and text[at] not in " \t\n\"'`<>)]":
        at += 1
    return at


def is_small(character: str) -> bool:
    return ord("a") <= ord(character) <= ord("z")


def is_capital(character: str) -> bool:
    return ord("A") <= ord(character) <= ord("Z")


def is_digit(character: str) -> bool:
    return ord("0") <= ord(character) <= ord("9")


def is_in_name(character: str) -> bool:
    if ord(character) > ord("z"):
        return character.isalpha()
    return is_small(character) or is_capital(character) or is_digit(character) or character == "_"
