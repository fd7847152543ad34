"""How a record is stored: one byte that names the packing, then the record without its players."""

import json
import zlib
from typing import Any

ZLIB_JSON = b"\x01"


def pack_record(record: dict[str, Any]) -> bytes:
    text = json.dumps({**record, "players": None}, separators=(",", ":"))
    return ZLIB_JSON + zlib.compress(text.encode())


def unpack_record(packed: bytes, players: list[str]) -> dict[str, Any]:
    if not packed.startswith(ZLIB_JSON):
        raise ValueError("This record was stored by a newer release.")
    return {**json.loads(zlib.decompress(packed[1:])), "players": players}
