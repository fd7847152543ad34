"""The kit, unzipped outside the checkout and run by a Python that sees no installed package."""

import io
import os
import subprocess
import sys
import zipfile


class Kit:
    def __init__(self, packed, parent):
        zipfile.ZipFile(io.BytesIO(packed)).extractall(parent)
        self.folder = parent / "pushtable-kit"
        # The bots that it starts must not see this environment's packages either.
        self.python = getattr(sys, "_base_executable", sys.executable)

    def run(self, line, *more, python=None):
        environment = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
        command = [*(python or [self.python, "-I", "-S"]), "pushtable.py", *line.split(), *more]
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
