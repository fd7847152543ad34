"""Writes NAME.py or NAME.c: a short bot that plays legally, for you to improve."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bots import limits, starter
from core.system.files import fits_this_system
from engine.seats import built_in_named

from .failure import Failure

C_FLAGS = "--target=wasm32-wasi -O2 -ffreestanding -nostdlib"


def add_arguments(parser: ArgumentParser) -> None:
    """The arguments of `newbot`."""
    parser.add_argument("name", help="letters, digits, - and _")
    parser.add_argument(
        "--language",
        choices=["python", "c"],
        help="C is built as WebAssembly (default: python, or c for NAME.c)",
    )


def run(options: Namespace) -> None:
    """Write the file, and say what to do next."""
    in_c = options.language == "c" or (not options.language and options.name.endswith(".c"))
    suffix = ".c" if in_c else ".py"
    wanted = Path(options.name.removesuffix(suffix))
    if not re.fullmatch(r"\w[\w-]*", wanted.name) or len(wanted.name) > limits.NAME_LENGTH:
        raise Failure(f"A bot's name is up to {limits.NAME_LENGTH} letters, digits, - and _.")
    # Python would import such a file in place of the module that the bot needs.
    if wanted.name in {*sys.stdlib_module_names, "engine", "numpy"} or built_in_named(wanted.name):
        raise Failure(f"{wanted.name} is the name of a Python module or a built-in bot. Choose another.")
    if not fits_this_system(wanted.name):
        raise Failure(f"Windows keeps the name {wanted.name} for a device. Choose another.")
    path = wanted.with_suffix(suffix)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter_source(options.program, path.name))
    except FileExistsError:
        raise Failure(f"{path} exists already, and was left as it is.") from None
    except OSError as error:
        raise Failure(f"{path} cannot be written: {error.strerror}.") from None
    if in_c:
        print(f"Wrote {path}. Build it, try it, then put it on a ladder:")
        print("  pip install ziglang")
        print(f"  python -m ziglang cc {C_FLAGS} {path} -o {path.with_suffix('.wasm')}")
        path = path.with_suffix(".wasm")
    else:
        print(f"Wrote {path}. Try it, then put it on a ladder:")
    print(f"  {options.program} match {path} greedy")
    site = "" if os.environ.get("PUSHTABLE_SITE") else " --site URL"
    print(f"  {options.program} submit {path}{site} --token TOKEN")


def starter_source(program: str, filename: str) -> str:
    """The starter's code, whose first line says how to try it under that name. It is in C for a .c file."""
    path = Path(filename)
    source = Path(starter.__file__).with_suffix(path.suffix).read_text(encoding="utf-8")
    source = source.replace("pushtable match", f"{program} match").replace("BUILD_FLAGS", C_FLAGS)
    return source.replace("THIS_FILE", path.stem if path.suffix == ".c" else filename)
