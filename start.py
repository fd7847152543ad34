"""Runs Pushtable from this folder, with nothing but Python. The first time, it installs the libraries.

py start.py                    is `pushtable up`
py start.py --host --open      with any of its flags
py start.py backup site.zip    or any other command
"""

# Any Python can read this file, so that an old one is told what is wrong.
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        version = sys.version.split()[0]
        sys.exit("Pushtable needs Python 3.11 or newer, and this is " + version + ". Get one at python.org.")

    from deploy.launch.first_use import main

    main()
