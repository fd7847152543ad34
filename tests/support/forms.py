"""Reads a page's form as a browser would send it."""

from collections import defaultdict
from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = defaultdict(lambda: defaultdict(list))
        self.form = None
        self.select = None
        self.textarea = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form = given.get("id") or self.getpos()
        elif tag == "option" and self.select is not None:
            if "selected" in given or not self.select:
                self.select[:] = [given["value"]]
        elif tag in ("input", "select", "textarea") and "name" in given and "disabled" not in given:
            values = self.forms[given.get("form", self.form)][given["name"]]
            if tag != "input":
                setattr(self, tag, values)
            elif given.get("type") not in ("checkbox", "radio"):
                values.append(given.get("value", ""))
            elif "checked" in given:
                values.append(given.get("value", "on"))

    def handle_data(self, text):
        if self.textarea is not None:
            self.textarea.append(text.removeprefix("\n"))

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            setattr(self, tag, None)


def form_in(page, field):
    """What the form that has `field` sends if nothing is touched, as a list of values for each name."""
    parser = _Forms()
    parser.feed(page)
    return next(dict(form) for form in parser.forms.values() if field in form)
