"""Runs a Python module against a throwaway PostgreSQL: `python -m tests.support.postgres pytest ARGS`."""

import contextlib
import os
import subprocess
import sys

from deploy.cluster.postgres import Postgres, scratch_folder
from deploy.launch.supervisor import LaunchError, Supervisor


@contextlib.contextmanager
def throwaway_postgres():
    with scratch_folder() as folder, Supervisor() as supervisor:
        postgres = Postgres(folder, durable=False)
        postgres.start(supervisor)
        yield postgres


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        with throwaway_postgres() as postgres:
            environment = {**os.environ, "DATABASE_URL": postgres.create_database("pushtable")}
            return subprocess.run([sys.executable, "-m", *sys.argv[1:]], env=environment).returncode
    except LaunchError as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(main())
