"""Seeded damage to good input. PUSHTABLE_FUZZ multiplies how much is tried."""

import copy
import os

EFFORT = int(os.environ.get("PUSHTABLE_FUZZ", 1))
ODDITIES = [
    None,
    True,
    0,
    -1,
    1,
    3,
    10**30,
    1.5,
    "",
    "7H",
    "JK",
    "2",
    "set",
    "run",
    "low",
    "\0",
    "x" * 300,
    [],
    [[]],
    {},
    {"type": []},
]


def damaged_json(value, chance):
    root = [copy.deepcopy(value)]
    for _ in range(chance.choice([1, 1, 2])):
        parent, key = root, 0
        while isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.9:
            parent = parent[key]
            key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if parent is not root and chance.random() < 0.2:
            del parent[key]
        else:
            parent[key] = copy.deepcopy(chance.choice(ODDITIES))
    return root[0]


def damaged_bytes(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 2, 8])):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.choice([0, 1, 1, 4, 50])] = chance.choice(
            [b"", b"\0", b'"', b"\xff" * 4, chance.randbytes(1)]
        )
    return bytes(data)
