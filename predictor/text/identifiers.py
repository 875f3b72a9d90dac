"""The kernel that splits an identifier into the words that it is made of."""

from __future__ import annotations


def identifier_parts(name: str) -> list[str]:
    """The words between underscores, digits and the humps of camel case.

    >>> identifier_parts("parseHTTPHeader2"), identifier_parts("get_URLs")
    (['parse', 'HTTP', 'Header'], ['get', 'URLs'])
    """
    parts = []
    start = 0
    for at in range(len(name)):
        character = name[at]
        is_separator = character == "_" or character.isdecimal()
        if is_separator or (at > start and character.isupper() and is_hump(name, at)):
            if at > start:
                parts.append(name[start:at])
            start = at + 1 if is_separator else at
    if start < len(name):
        parts.append(name[start:])
    return parts


def is_hump(name: str, at: int) -> bool:
    """Whether a capital starts a word. After an acronym, two small letters must follow it."""
    if name[at - 1].isupper():
        return at + 2 < len(name) and name[at + 1].islower() and name[at + 2].islower()
    return name[at - 1].islower()
