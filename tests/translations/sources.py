"""Finds every text that the source marks for translation, with Babel, so that nobody needs GNU gettext."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
APPS = ("accounts", "bots", "core", "deploy", "engine", "games", "tournaments")
DOMAINS = ("django", "djangojs")
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
    "gettext_noop": None,
}


def domain_of(path):
    """The catalog that a file's texts go in, or None if it can hold none."""
    if path.suffix == ".js":
        return "djangojs"
    if "templates" in path.parts or (path.suffix == ".py" and "migrations" not in path.parts):
        return "django"
    return None


def marked_in(path, source):
    """The texts of one file, each as (text or singular and plural, notes for translators, context)."""
    if "templates" in path.parts:
        # Django turns a template into calls, but keeps its indentation, which is not Python's.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    if "gettext" not in source and "_(" not in source:
        return []
    found = extract(
        "javascript" if path.suffix == ".js" else "python",
        io.BytesIO(source.encode()),
        KEYWORDS,
        comment_tags=["Translators:"],
        options={"jsx": False, "parse_template_string": True},
        strip_comment_tags=True,
    )
    return [(text, notes, context) for _line, text, notes, context in found]


def marked_texts(domain):
    """A catalog of the domain's texts, with the files that use each and no translations."""
    catalog = Catalog(domain=domain)
    paths = sorted(path for app in APPS for path in (ROOT / app).rglob("*") if path.is_file())
    for path in paths:
        name = path.relative_to(ROOT)
        if domain_of(name) != domain:
            continue
        for text, notes, context in marked_in(name, path.read_text(encoding="utf-8")):
            catalog.add(text, locations=[(name.as_posix(), None)], auto_comments=notes, context=context)
    return catalog
