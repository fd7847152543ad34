"""The formats that are known, by key."""

from tournaments.formats.base import Format
from tournaments.formats.settings import Setting, Words

FORMATS: dict[str, type[Format]] = {}


def register(format: type[Format]) -> None:
    """Offers a format in the pages and the API."""
    FORMATS[format.key] = format


def format_choices() -> list[tuple[str, Words]]:
    """Every format's key and label. A model given this function needs no migration for a new format."""
    return [(key, format.label) for key, format in FORMATS.items()]


def all_settings() -> dict[str, Setting]:
    """Every setting that some format takes, by name."""
    return {setting.name: setting for format in FORMATS.values() for setting in format.settings}
