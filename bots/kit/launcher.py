"""Pushtable's commands for bot authors. Begin with: python pushtable.py match starter.py greedy"""

# Any Python can read this file, so that an old one is told what is wrong.
import os
import sys

SITE = "THIS_SITE"  # where `submit` sends bots, unless --site or PUSHTABLE_SITE says otherwise

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        version = sys.version.split()[0]
        sys.exit("The kit needs Python 3.11 or newer, and this is " + version + ". Get one at python.org.")
    here = os.path.dirname(os.path.realpath(__file__))
    if not os.path.isdir(os.path.join(here, "lib")):
        sys.exit("The rest of the kit is missing. Unzip all of it, and run pushtable.py where it lies.")
    # This folder goes last, so that no file of yours takes the place of one of Python's.
    others = [path for path in sys.path if os.path.realpath(path) != here]
    sys.path[:] = [os.path.join(here, "lib")] + others + [here]  # noqa: RUF005
    os.environ["PUSHTABLE_SITE"] = os.environ.get("PUSHTABLE_SITE") or SITE

    from bots.workbench.cli import main

    main("python pushtable.py")
