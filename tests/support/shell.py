"""A Django shell that stays open beside a site, since starting one for each piece of code takes seconds."""

import json
import subprocess

# It answers on a copy of its output, so that nothing else that is printed can be taken for an answer.
LOOP = """
import contextlib, io, json, os, sys, traceback
from django.db import connections
answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
for line in sys.stdin:
    printed, error = io.StringIO(), None
    try:
        with contextlib.redirect_stdout(printed):
            exec(json.loads(line), {})
    except BaseException:
        error = traceback.format_exc()
    connections.close_all()
    print(json.dumps([printed.getvalue(), error]), file=answers, flush=True)
"""


class Shell:
    def __init__(self, command, folder, environment):
        self.process = subprocess.Popen(
            [*command, "shell", "--no-imports", "-c", LOOP],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def run(self, code):
        """Runs the code with no names defined, and returns what it printed."""
        print(json.dumps(code), file=self.process.stdin, flush=True)
        printed, error = json.loads(self.process.stdout.readline())
        assert error is None, printed + error
        return printed

    def close(self):
        self.process.communicate(timeout=30)
