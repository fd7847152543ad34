"""Files that a bot's author might upload, and the processes that run them."""

import io
import re
import zipfile

from tests.support.server import command_of

SANDBOX = re.compile(r"inside\.(launch|wasm_host)")


def zip_of(members, method=zipfile.ZIP_DEFLATED):
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w", method) as archive:
        for name, body in members.items():
            archive.writestr(name, body)
    return made.getvalue()


def sandboxes_among(processes):
    return [process for process in processes if SANDBOX.search(" ".join(command_of(process)))]
