"""Nothing outside core/system and the sandbox uses what only some systems have."""

import ast
import re

import pytest

from tests.support.server import ROOT

PACKAGES = ["accounts", "bots", "core", "deploy", "engine", "games", "tournaments"]
# `make cluster` starts PostgreSQL, Redis and nginx, which is for Linux and macOS.
EXEMPT = ("core/system/", "bots/sandbox/", "deploy/cluster/")
MODULES = {"fcntl", "grp", "msvcrt", "pty", "pwd", "resource", "termios", "winreg"}
NAMES = re.compile(
    r"sys\.platform|os\.(name|link|symlink|fork|killpg|get[e]?[ug]id|setsid|nice|chown|statvfs|uname|O_DIRECTORY)"
    r"|signal\.SIG(KILL|HUP|ALRM|STOP|CONT|CHLD|USR[12])|socket\.AF_UNIX|select\.e?poll"
)


def uses_the_locale_s_encoding(call):
    """Windows' is an old code page."""
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    if "encoding" in keywords:
        return False
    if name in ("read_text", "write_text"):
        return len(call.args) == (name == "write_text")
    if name == "open":
        words = [one.value for one in [*call.args, keywords.get("mode")] if isinstance(one, ast.Constant)]
        is_built_in = isinstance(call.func, ast.Name)
        is_a_path_s = len(call.args) == len(words) and not is_built_in
        return (is_built_in or is_a_path_s) and not any("b" in str(word) for word in words)
    return name in ("run", "Popen", "check_output") and "text" in keywords


def is_unportable(node):
    match node:
        case ast.Import(names=names):
            return any(alias.name in MODULES for alias in names)
        case ast.ImportFrom(module=module, level=0):
            return module in MODULES
        case ast.Attribute(value=ast.Name(id=owner), attr=name):
            return NAMES.fullmatch(f"{owner}.{name}")
        case ast.Call(func=ast.Attribute(attr="strftime")):
            return "%-" in ast.unparse(node)
        case ast.Call():
            return uses_the_locale_s_encoding(node)
    return False


def faults_in(source):
    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if is_unportable(node)]


def test_the_code_is_portable():
    paths = [path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    checked = [path for path in paths if not path.as_posix().startswith(EXEMPT)]
    assert [f"{path}: {fault}" for path in checked for fault in faults_in((ROOT / path).read_bytes())] == []


@pytest.mark.parametrize(
    "source",
    [
        "import fcntl",
        "os.link(a, b)",
        "signal.SIGKILL",
        "open(name)",
        "path.open('a')",
        "path.read_text()",
        "path.write_text(words)",
        "subprocess.run(command, text=True)",
        "day.strftime('%-d')",
    ],
)
def test_each_kind_of_fault_is_seen(source):
    assert faults_in(source)
