"""Confines this interpreter, then runs the bot's file as `python bot.py` would."""

import os
import signal
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from . import BLAS_THREADS, CONFINED
from .confine import confine


class PackageFinder:
    """Finds one package without its parent, the checkout or site-packages, being readable."""

    def __init__(self, folder: str) -> None:
        parent, self.name = os.path.split(folder)
        self.spec = PathFinder.find_spec(self.name, [parent])

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self.spec if name == self.name else None


def main() -> None:
    parent, memory_bytes, entry, folder, engine, numpy, *libraries = sys.argv[1:]
    try:
        os.environ.clear()
        for name in BLAS_THREADS:
            os.putenv(name, "1")
        os.chdir(folder)
        with open(entry, "rb") as file:
            source = file.read()
        sys.meta_path.insert(0, PackageFinder(engine))
        if numpy:
            sys.meta_path.append(PackageFinder(numpy))  # last, as it is on its author's machine
        confine(int(parent), int(memory_bytes), [folder, engine, numpy, *libraries])
    except OSError as error:
        sys.exit(str(error))
    os.write(1, CONFINED + b"\n")
    _run(source, folder, entry)


def _run(source: bytes, folder: str, entry: str) -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]  # the bot may have a module of the same name
    sys.argv = [entry]
    sys.path.insert(0, folder)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = os.path.join(folder, entry)
    # A bot that runs out of time is interrupted, to show where it was. Workers may hand down "ignore".
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        exec(compile(source, entry, "exec", dont_inherit=True), vars(module))
    except (Exception, KeyboardInterrupt) as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
        sys.exit(1)
