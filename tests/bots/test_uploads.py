import random
import stat
import struct
import tracemalloc
import zipfile

import pytest

from bots import limits
from bots.uploads import BadUpload, OversizeUpload, Source, read_upload
from tests.support.uploads import zip_of

CODE = b"import json\nprint('hi')\n"
MODULE = b"\0asm\1\0\0\0"
CLEAN = {"bot.py": CODE, "data/weights.json": b"[1, 2]\r\n"}


@pytest.mark.parametrize(
    "saved",
    [
        CODE,
        b"\xef\xbb\xbf" + CODE,
        CODE.replace(b"\n", b"\r\n"),
        CODE.replace(b"\n", b"\r"),
        CODE.decode().replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_a_script_reads_the_same_from_any_editor(saved):
    assert read_upload("My Bot (1).PY", saved) == Source({"bot.py": CODE}, "bot.py")


@pytest.mark.parametrize(
    "members",
    [
        CLEAN,
        {"mine/": b"", **{f"mine/{path}": body for path, body in CLEAN.items()}},
        {f"a/b/{path}": body for path, body in CLEAN.items()},
        {"repo-main/README.md": b"", **{f"repo-main/src/{path}": body for path, body in CLEAN.items()}},
        {f"./{path}": body for path, body in CLEAN.items()},
        {f"mine/{path}".replace("/", "\\"): body for path, body in CLEAN.items()},
        {
            **{f"mine/{path}": body for path, body in CLEAN.items()},
            "__MACOSX/mine/._bot.py": b"\0\5",
            ".DS_Store": b"\0",
            "mine/.git/HEAD": b"ref",
            "mine/.env": b"secret",
            "mine/__pycache__/bot.cpython-311.pyc": b"\0",
        },
    ],
)
def test_the_zips_that_people_make_give_the_clean_files(members):
    assert read_upload("bot.zip", zip_of(members)) == Source(CLEAN, "bot.py")


def test_a_mac_file_name_keeps_its_accent():
    made = zip_of({"bot.py": CODE, "cafeXX.txt": b"1"}).replace(b"cafeXX", "cafe\u0301".encode())
    assert "caf\xe9.txt" in read_upload("bot.zip", made).files


@pytest.mark.parametrize(
    ("names", "entry"),
    [
        (["util.py", "main.py"], "main.py"),
        (["main.py", "bot.py"], "bot.py"),
        (["x.py", "lib/y.py"], "x.py"),
        (["Bot.py", "util.py"], "Bot.py"),
    ],
)
def test_the_file_to_run_is_found(names, entry):
    assert read_upload("b.zip", zip_of(dict.fromkeys(names, CODE))).entry == entry


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ({"../bot.py": CODE}, "leaves the bot's folder"),
        ({"bot.py": CODE, "a/../../x": b""}, "leaves the bot's folder"),
        ({"bot.py": CODE, "..\\x": b""}, "leaves the bot's folder"),
        ({"/tmp/bot.py": CODE}, "leaves the bot's folder"),
        ({"C:\\bot.py": CODE}, "leaves the bot's folder"),
        ({"bot.py": CODE, "a\nb": b""}, "character"),
        ({"bot.py": CODE, "x" * 300: b""}, "too long"),
        ({"bot.py": CODE, "./bot.py": CODE}, "twice"),
        ({"bot.py": CODE, "a": b"", "a/b": b""}, "both a file and a folder"),
        ({"a.py": CODE, "b.py": CODE}, "a.py, b.py"),
        ({"notes.txt": b"x"}, "no Python file"),
        ({"src/bot.py": CODE, "data/x": b""}, "src/bot.py” is not at the top"),
        ({}, "no Python file"),
        ({"bot.py": b" \n"}, "is empty"),
        ({"bot.py": b"\x7fELF\0"}, "not a text file"),
        ({"bot.py": CODE, "engine.py": CODE}, "engine.py” cannot be imported"),
        ({"bot.py": CODE, "engine/think.py": CODE}, "think.py” cannot be imported"),
        ({"bot.wasm": b"\x7fELF"}, "not a WebAssembly module"),
        ({"bot.wasm": b"\0asm\r\0\1\0"}, "is a component"),
        ({"bot.wasm": MODULE, "data/nul.txt": b""}, "Not every system"),
        ({"bot.wasm": MODULE, "COM1": b""}, "Not every system"),
        ({"bot.wasm": MODULE, "data/a:b": b""}, "Not every system"),
        ({"bot.wasm": MODULE, "BOT.wasm": MODULE}, "Not every system"),
    ],
)
def test_a_bad_zip_is_refused_with_the_cause(members, reason):
    with pytest.raises(BadUpload, match=reason):
        read_upload("bot.zip", zip_of(members))


def test_a_module_is_taken_alone_or_with_its_data():
    assert read_upload("Mine (2).WASM", MODULE) == Source({"bot.wasm": MODULE}, "bot.wasm")
    members = {"train.py": b"a\r\n", "bot.wasm": MODULE, "data/weights": b"\0"}
    assert read_upload("b.zip", zip_of(members)) == Source(members, "bot.wasm")
    assert read_upload("b.zip", zip_of({"build/mine.wasm": MODULE})).entry == "mine.wasm"
    assert read_upload("b.zip", zip_of({"mine.py": CODE, "helper.wasm": MODULE})).kind == "python"


def test_a_copy_of_the_engine_or_a_bot_of_its_name_does_no_harm():
    assert read_upload("b.zip", zip_of({"bot.py": CODE, "engine/botkit.py": CODE})).entry == "bot.py"
    assert read_upload("b.zip", zip_of({"engine.py": CODE})).entry == "engine.py"


def test_links_are_refused():
    link = zipfile.ZipInfo("data")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(BadUpload, match="is a link"):
        read_upload("bot.zip", zip_of({"bot.py": CODE, link: b"elsewhere"}))


def test_other_kinds_of_file_are_refused():
    with pytest.raises(BadUpload, match=r"\.py"):
        read_upload("bot.tar.gz", b"\x1f\x8b")
    with pytest.raises(BadUpload, match="not a zip"):
        read_upload("bot.zip", CODE)
    with pytest.raises(BadUpload, match="Deflate"):
        read_upload("bot.zip", zip_of(CLEAN, zipfile.ZIP_BZIP2))


def test_each_limit_is_met_exactly():
    def with_files(count):
        return zip_of({"bot.py": CODE, **{f"{n}.txt": b"" for n in range(count - 1)}})

    def with_bytes(count):
        return zip_of({"bot.py": CODE, "table": bytes(count - len(CODE))})

    for name, make, limit in [
        ("bot.py", lambda size: b"#" * size, limits.UPLOAD_BYTES),
        ("bot.zip", with_files, limits.FILES),
        ("bot.zip", with_bytes, limits.UNPACKED_BYTES),
    ]:
        assert read_upload(name, make(limit)).entry == "bot.py"
        with pytest.raises(OversizeUpload, match="at most"):
            read_upload(name, make(limit + 1))


def test_a_zip_that_understates_its_size_is_not_inflated():
    size = 2 * limits.UNPACKED_BYTES
    lying = zip_of({"bot.py": b"#" * size}).replace(struct.pack("<I", size), struct.pack("<I", 10))
    tracemalloc.start()
    try:
        with pytest.raises(BadUpload, match="damaged"):
            read_upload("bot.zip", lying)
        assert tracemalloc.get_traced_memory()[1] < size / 8
    finally:
        tracemalloc.stop()


def test_damaged_zips_are_refused_or_stay_inside_their_folder(tmp_path):
    rng = random.Random(5)
    whole = zip_of({f"mine/{path}": body for path, body in {**CLEAN, "é.txt": b"x"}.items()})
    accepted = 0
    for number in range(3000):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([1, 1, 1, 1, 0, 4])] = rng.choice(
                [rng.randbytes(1), b"\xff", b"\0", b"/"]
            )
        try:
            source = read_upload("bot.zip", bytes(data))
        except BadUpload:
            continue
        accepted += 1
        assert Source.unpack(source.pack(), source.entry) == source
        folder = tmp_path / str(number)
        assert all((folder / path).resolve().is_relative_to(folder) for path in source.files)
    assert 100 < accepted < 2900
