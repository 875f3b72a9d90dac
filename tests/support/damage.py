"""Archives with one fault and a right checksum."""

import copy

import numpy as np

from predictor.files.archive import Archive


def mutated_array(array, rng):
    choice = rng.randrange(6)
    if choice == 0:
        return array[: rng.randrange(len(array) + 1)]
    if choice == 1:
        return array.astype(rng.choice([np.uint8, np.int64, np.float32]))
    array = array.copy()
    raw = array.reshape(-1).view(np.uint8)
    if choice == 2:
        raw[:] = rng.choice([0, 1, 255])
    for _ in range(rng.choice([1, 3, 30]) if raw.size and choice > 2 else 0):
        raw[rng.randrange(raw.size)] ^= 1 << rng.randrange(8)
    return array


def mutate_header(value, rng):
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.85:
        mutate_header(value[key], rng)
    else:
        value[key] = rng.choice([0, 1, 8, 33, -1, 2**40, 0.5, None, "", "x" * 70, [], {}])


def mutated(original, rng, header_share, prefixes=""):
    """An archive with one fault among the parts that have a prefix: in its header, or an array."""
    header = copy.deepcopy({n: v for n, v in original.header.items() if n.startswith(prefixes)})
    sections = {name: original[name] for name in original}
    if rng.random() < header_share:
        mutate_header(header, rng)
    else:
        name = rng.choice([name for name in sections if name.startswith(prefixes)])
        sections[name] = mutated_array(sections[name], rng)
    return Archive.build(original.header | header, sections)
