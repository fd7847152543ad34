"""The checks against .browserslistrc can fail, and the docs name the same browsers."""

import json
import re
import subprocess

import pytest

from tests.support import needs
from tests.support.server import ROOT

TOO_NEW_CSS = [
    "@media (width > 30rem) { a { color: red } }",
    "@container felt (min-width: 30rem) { a { color: red } }",
    "a { font-size: 4cqi }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { & b { color: red } }",
    "a:dir(rtl) { color: red }",
    "a { grid-template-columns: subgrid }",
]
TOO_NEW_JS = [
    "/(?<=a)b/.test(name);",
    "window.cards.toSorted();",
    "Object.groupBy([], Number);",
    "Promise.withResolvers();",
    "new Set().values().map(Number);",
    "AbortSignal.timeout(1);",
    "new OffscreenCanvas(1, 1);",
    "document.forms[0].requestSubmit();",
    "document.body.requestFullscreen();",
    "export class Card { static {} }",
]


def complaints(tool, name_flag, name, lines):
    program = ROOT / ".ci/node_modules/.bin" / tool
    if not program.exists():
        needs.missing(f"{tool} (make lint installs it)")
    flags = ["--config", f".ci/{tool}.config.mjs", "--stdin", name_flag, name, "-f", "json"]
    done = subprocess.run([program, *flags], cwd=ROOT, input="\n".join(lines), capture_output=True, text=True)
    assert done.returncode, "It found nothing."
    [report] = [
        json.loads(line)[0] for line in (done.stdout + done.stderr).splitlines() if line.startswith("[{")
    ]
    return report


def test_css_that_is_too_new_is_refused():
    report = complaints(
        "stylelint", "--stdin-filename", "sample.css", [*TOO_NEW_CSS, "a:has(b) { top: 1dvh }"]
    )
    assert {one["line"] for one in report["warnings"]} == set(range(1, len(TOO_NEW_CSS) + 1))


def test_javascript_that_is_too_new_is_refused():
    report = complaints(
        "eslint", "--stdin-filename", "sample.js", [*TOO_NEW_JS, "[].at(-1)?.findLast(Number);"]
    )
    assert {one["line"] for one in report["messages"]} == set(range(1, len(TOO_NEW_JS) + 1))


@pytest.mark.parametrize("name", ["mask", "print-color-adjust", "text-size-adjust", "user-select"])
def test_a_property_that_needs_a_prefix_has_its_twin(name):
    sheets = "\n".join(path.read_text() for path in ROOT.glob("[!.]*/static/**/*.css"))
    plain = re.findall(rf"\s({name}(?:-\w+)?: .*;)", sheets)
    assert plain and sorted(plain) == sorted(re.findall(rf"-webkit-({name}(?:-\w+)?: .*;)", sheets))


def test_the_docs_state_the_versions_that_are_checked():
    checked = re.findall(r">= ([\d.]+)", (ROOT / ".browserslistrc").read_text())
    stated = re.findall(r"^\|[^|]+\| ([\d.]+) \|", (ROOT / "docs/browsers.md").read_text(), re.MULTILINE)
    assert set(stated) == set(checked)
