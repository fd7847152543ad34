"""`make messages`: brings the catalogs up to the source, compiles them, and names what is left to do."""

import sys

from deploy.settings.site import LANGUAGE_CODE, LANGUAGES
from tests.translations import catalogs, checks, sources


def main():
    left = []
    for domain in sources.DOMAINS:
        marked = sources.marked_texts(domain)
        for language, _name in LANGUAGES:
            if language == LANGUAGE_CODE:
                continue
            path = catalogs.po_path(language, domain)
            catalog = catalogs.updated(language, marked, catalogs.read(language, domain))
            catalogs.write(catalog, path)
            left += [f"{language}/{path.name}: {fault}" for fault in checks.faults(catalog)]
            # Until it is mended, a broken entry shows in English and breaks no page.
            for message in catalogs.entries(catalog):
                if checks.fault_of(message):
                    message.flags.add("fuzzy")
            path.with_suffix(".mo").write_bytes(catalogs.compiled(catalog))
    if left:
        sys.exit("\n".join(left))
    print("Every text is translated and compiled. Restart the site to see the changes.")


if __name__ == "__main__":
    main()
