"""Programs that some tests need. A missing one is a skip at home and a failure in CI."""

import os
import shutil

import pytest


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed, and CI may skip nothing.")
    pytest.skip(f"{what} is not installed")


def program(name, *other_names):
    for candidate in (name, *other_names):
        if path := shutil.which(candidate):
            return path
    return missing(name)
