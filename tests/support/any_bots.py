"""Uploads that are not plain Python: the C starter, really built, and a NumPy bot with its weights."""

import functools
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from bots.runner import Sandboxed
from bots.workbench.newbot import C_FLAGS, starter_source
from tests.support.small_bots import NO_EARLY_RUNS
from tests.support.uploads import zip_of

# `greedy`, but for a small network that has the last word on each draw.
NUMPY_SOURCE = """\
import numpy as np

from engine import PACK, TAKE
from engine.botkit import run
from engine.players import Greedy

WEIGHTS = dict(np.load("weights.npz"))
PLACES = {card: place for place, card in enumerate(PACK[:53])}


class Network(Greedy):
    def draw(self, view):
        hidden = np.maximum(WEIGHTS["first"][[PLACES[card] for card in view.hand]].sum(axis=0), 0)
        return TAKE if hidden @ WEIGHTS["second"] < 0 else super().draw(view)


run(Network)
"""


def build_c(source, *flags):
    """The module that C source builds into. Nothing of a C library is built, which would take half a minute."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bot.c").write_text(source)
        Path(folder, "starter.c").write_text(starter_source("pushtable", "starter.c"))
        command = [sys.executable, "-m", "ziglang", "cc", *flags, "bot.c", "-o", "bot.wasm"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return Path(folder, "bot.wasm").read_bytes()


@functools.cache
def compiled_starter():
    """The C starter's .wasm, built as its first lines say."""
    return build_c(starter_source("pushtable", "bot.c"), *C_FLAGS.split(), "-Wall", "-Werror")


@functools.cache
def _small_module():
    source = Path(__file__).with_name("small_bot.c").read_text()
    return build_c(source, "--target=wasm32-wasi", "-O1", "-nostdlib", "-fno-builtin")


@pytest.fixture
def twin(tmp_path_factory, monkeypatch):
    """Makes a WebAssembly bot that does one of small_bot.c's deeds."""
    monkeypatch.setattr("bots.runner.referee.shuffled", lambda chance: NO_EARLY_RUNS)

    def make(when="never", deed="nothing", argument=""):
        folder = tmp_path_factory.mktemp("twin")
        (folder / "bot.wasm").write_bytes(_small_module())
        argument = argument if isinstance(argument, bytes) else str(argument).encode()
        (folder / "deed").write_bytes(f"{when} {deed} ".encode() + argument)
        return Sandboxed("twin", folder, "bot.wasm")

    return make


@functools.cache
def numpy_bot(spare_bytes=0):
    """A .zip of a bot that needs NumPy and its weights. `spare_bytes` more of them do not compress."""
    import numpy as np

    chance = np.random.default_rng(1)
    weights = io.BytesIO()
    np.savez(weights, first=chance.normal(size=(53, 32)), second=chance.random(32))
    return zip_of(
        {"bot.py": NUMPY_SOURCE, "weights.npz": weights.getvalue(), "spare": chance.bytes(spare_bytes)}
    )
