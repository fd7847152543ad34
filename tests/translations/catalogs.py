"""Reads, updates and compiles the catalogs in deploy/locale."""

import io

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tests.translations.sources import ROOT

HEADER = "# Model-translated. docs/languages.md has the glossary, and says how to correct a text."
# Babel would stamp each file with the time, and with blanks for a project's details.
KEPT_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class SteadyCatalog(Catalog):
    """A catalog whose files change only when its texts do."""

    @Catalog.mime_headers.getter
    def mime_headers(self):
        return [header for header in super().mime_headers if header[0] in KEPT_HEADERS]


def po_path(language, domain):
    return ROOT / "deploy" / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def read(language, domain):
    path = po_path(language, domain)
    if not path.exists():
        return Catalog(locale=language)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(language, marked, known):
    """The marked texts, with the translations that `known` has for them."""
    catalog = SteadyCatalog(locale=language, header_comment=HEADER, fuzzy=False, charset="utf-8")
    catalog.mime_headers = [("Plural-Forms", known.plural_forms)]
    for text in entries(marked):
        old = known.get(text.id, text.context)
        if old is not None and old.pluralizable != text.pluralizable:
            old = None
        catalog.add(
            text.id,
            old.string if old else None,
            locations=text.locations,
            flags=["fuzzy"] if old and (old.fuzzy or old.id != text.id) else [],
            auto_comments=text.auto_comments,
            user_comments=old.user_comments if old else [],
            context=text.context,
        )
    return catalog


def entries(catalog):
    """Its messages, without the header."""
    return [message for message in catalog if message.id]


def compiled(catalog):
    file = io.BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def write(catalog, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=0, include_lineno=False)
