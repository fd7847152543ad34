"""The pins install with no compiler, on every Python and system that the manual names. It asks the package index."""

import itertools
import subprocess
import sys
import tomllib
from urllib.parse import unquote

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from tests.support.server import ROOT

pytestmark = pytest.mark.slow

PYTHONS = [(3, minor) for minor in range(11, 16)]


def linux(machine):
    """With glibc 2.28, as in Debian 10."""
    policies = ["1", "2010", "2014", *(f"_2_{glibc}" for glibc in range(5, 29))]
    return ("posix", "linux", "Linux", machine), [f"manylinux{policy}_{machine}" for policy in policies]


def macos(machine):
    return ("posix", "darwin", "Darwin", machine), list(tags.mac_platforms((14, 0), machine))


SYSTEMS = {
    "Linux": linux("x86_64"),
    "Linux on Arm": linux("aarch64"),
    "macOS": macos("arm64"),
    "macOS on Intel": macos("x86_64"),
    "Windows": (("nt", "win32", "Windows", "AMD64"), ["win_amd64"]),
}


def resolved(*flags):
    """Each package that any system would install, with its wheels."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml", *flags]
    command += ["--constraints", "constraints.txt", "--universal", "--python-version", "3.11"]
    listing = subprocess.check_output([*command, "--format", "pylock.toml"], cwd=ROOT)
    return tomllib.loads(listing.decode())["packages"]


def without_wheels(packages, python, system):
    facts, platforms = SYSTEMS[system]
    machine = dict(
        zip(["os_name", "sys_platform", "platform_system", "platform_machine"], facts, strict=True)
    )
    version = "{}.{}".format(*python)
    machine |= {"python_version": version, "python_full_version": f"{version}.0"}
    usable = set(tags.cpython_tags(python, ["cp{}{}".format(*python)], platforms))
    usable.update(tags.compatible_tags(python, platforms=platforms))
    return [
        f"{package['name']} {package['version']} on {system}, Python {version}"
        for package in packages
        if "marker" not in package or Marker(package["marker"]).evaluate(machine)
        if not any(usable & tags_of(wheel) for wheel in package.get("wheels", []))
    ]


def tags_of(wheel):
    return parse_wheel_filename(unquote(wheel["url"].rpartition("/")[2]))[3]


def test_the_site_needs_no_compiler():
    packages = resolved()
    assert len(packages) > 50
    targets = itertools.product(PYTHONS, SYSTEMS)
    assert [lacking for target in targets for lacking in without_wheels(packages, *target)] == []


def test_a_python_newer_than_the_wheels_would_be_noticed():
    assert any(lacking.startswith("numpy") for lacking in without_wheels(resolved(), (3, 40), "Windows"))


def test_everything_is_pinned():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pinned = {canonicalize_name(Requirement(line).name) for line in lines if not line.startswith("#")}
    unpinned = {package["name"] for package in resolved("--all-extras")} - pinned
    assert not unpinned, "Run `make constraints`."
