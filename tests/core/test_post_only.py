"""A browser stays at the address that drew its page, and goes back there to refresh it."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
APPS = ("core", "accounts", "games", "bots", "tournaments", "deploy")


def post_only_views_that_draw(source):
    """Those that call `render` or `show`, themselves or through another function of their module."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    uses = {one.name: {node.id for node in ast.walk(one) if isinstance(node, ast.Name)} for one in functions}
    drawing = {"render", "show"}
    for _ in functions:
        drawing |= {name for name, used in uses.items() if used & drawing}
    return [name for name, used in uses.items() if "require_POST" in used and name in drawing]


def test_no_page_is_drawn_at_an_address_that_takes_only_posts():
    faulty = "def _page(r): return render(r)\n@require_POST\ndef add(r): return _page(r)"
    assert post_only_views_that_draw(faulty) == ["add"]
    sources = [path.read_text(encoding="utf-8") for app in APPS for path in (ROOT / app).rglob("*.py")]
    assert [
        name for source in sources if "require_POST" in source for name in post_only_views_that_draw(source)
    ] == []
