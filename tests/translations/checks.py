"""What makes a translation unfit to ship."""

import re
from collections import Counter

from tests.translations.catalogs import entries

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-+#0-9.]*[sdfgr]|%%|\{\w*\}")
TAG = re.compile(r"<[^<>]*>|[<>]")


def forms(text):
    """A text's singular and plural, or the text alone."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def shape(text):
    """The parts of a text that a translation must keep, with how often each must come."""
    found = PLACEHOLDER.findall(text)
    # A named placeholder may be said twice, but those without names are filled in order.
    named = {mark: 1 for mark in found if mark.startswith("%(") or re.fullmatch(r"\{\w+\}", mark)}
    unnamed = " ".join(mark for mark in found if mark not in named and mark != "%%")
    parts = Counter(named) + Counter(TAG.findall(text)) + Counter("|" * text.count("|"))
    if unnamed:
        parts[unnamed] += 1
    if "%" in PLACEHOLDER.sub("", text):
        parts["a lone %"] += 1
    return parts


def fault_of(message):
    """Why the entry cannot be used, or None."""
    english = forms(message.id)
    translated = forms(message.string)
    if not all(form.strip() for form in translated):
        return "is missing"
    if message.fuzzy:
        return "is marked fuzzy"
    wanted = [shape(form) for form in english]
    for number, form in enumerate(translated):
        # A singular may spell out its count, unless it is the language's only form.
        allowed = wanted if number == 0 and len(translated) > 1 else wanted[-1:]
        if shape(form) not in allowed:
            difference = (shape(form) - wanted[-1]) + (wanted[-1] - shape(form))
            return f"differs in {', '.join(difference)}"
        # Templates do not escape a translation, and some stand in attributes.
        if '"' in TAG.sub("", form) and '"' not in TAG.sub("", english[-1]):
            return "has a straight double quote: use « »"
    return None


def faults(catalog):
    """A line for each entry that is missing or broken."""
    found = ((message, fault_of(message)) for message in entries(catalog))
    return [f"{forms(message.id)[0]!r} {fault}" for message, fault in found if fault]
