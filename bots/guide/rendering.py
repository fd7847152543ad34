"""Turns a page of the guide into HTML, with links that work on the site."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import Any

from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from .pages import FIRST, PAGES, for_the_kit

COLOURED = {"python", "json", "c", "sh"}
# The site's own pages for parts of the manual that are not in the guide.
ELSEWHERE = {
    "rules.md": "games:rules",
    **dict.fromkeys(["api.md", "api-bots.md", "api-replays.md", "api-tables.md"], "api-docs"),
}


@dataclass(frozen=True)
class GuidePage:
    """`sections` gives each second-level heading by its anchor. `html` has all but the title."""

    title: str
    sections: dict[str, str]
    html: str


def address_of(name: str) -> str:
    """Where the site shows a page of the guide."""
    return reverse("bots:guide") if name == FIRST else reverse("bots:guide", args=[name])


@functools.cache
def render_page(name: str) -> GuidePage:
    """One of PAGES."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.add_render_rule("fence", _code_block)
    _title_open, title, _title_close, *tokens = markdown.parse(for_the_kit(name))
    sections = {}
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            heading = following.content.replace("`", "")
            anchor = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")  # as GitHub makes them
            token.attrSet("id", anchor)
            if token.tag == "h2":
                sections[anchor] = heading
        elif token.children:
            token.children = _relinked(token.children)
    _label_cells(tokens)
    return GuidePage(title.content, sections, markdown.renderer.render(tokens, markdown.options, {}))


def _code_block(renderer: Any, tokens: Sequence[Token], index: int, *context: Any) -> str:
    language, _, filename = tokens[index].info.partition(" ")
    code = tokens[index].content
    lexer = get_lexer_by_name(language if language in COLOURED else "text")
    html = highlight(code, lexer, HtmlFormatter(nowrap=True))
    caption = f"<figcaption>{escape(filename)}</figcaption>" if filename else ""
    kind = "commands" if language in ("sh", "console") else "source"
    if kind == "commands":  # so that a command which a phone folds still looks like one
        html = "".join(f'<span class="command">{line}</span>' for line in html.splitlines(keepends=True))
    return f'<figure>{caption}<pre class="{kind}" tabindex="0">{html}</pre></figure>\n'


def _relinked(tokens: list[Token]) -> list[Token]:
    """Without pictures. A link to a page that the site lacks leaves only its words."""
    target = None
    for token in tokens:
        if token.type == "link_open":
            target = _on_site(str(token.attrs["href"]))
            token.attrSet("href", target or "")
        if token.type in ("link_open", "link_close"):
            token.hidden = target is None
    return [token for token in tokens if token.type != "image"]


def _on_site(link: str) -> str | None:
    path, mark, anchor = link.partition("#")
    if not path or "://" in path:
        return link
    if path.removesuffix(".md") in PAGES:
        return address_of(path.removesuffix(".md")) + mark + anchor
    return reverse(ELSEWHERE[path]) if path in ELSEWHERE else None


def _label_cells(tokens: list[Token]) -> None:
    """A phone shows each row of a table as a short list, where a third column or more needs its heading."""
    headings: list[str] = []
    column = 0
    for token, following in pairwise(tokens):
        if token.type == "table_open":
            headings = []
        elif token.type == "tr_open":
            column = 0
        elif token.type == "th_open":
            headings.append(following.content.replace("`", ""))
        elif token.type == "td_open":
            if column and len(headings) > 2:
                token.attrSet("data-label", headings[column])
            column += 1
