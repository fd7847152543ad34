"""Shows a service's refusal on the page that the person was using, so that nothing they typed is lost."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from core.refusals import Forbidden, NotFound, Refusal


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal as an error of the form."""
    try:
        yield
    except (Forbidden, NotFound):
        raise
    except Refusal as refusal:
        form.add_error(None, refusal.message)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Show a refusal at the top of the next page."""
    try:
        yield
    except (Forbidden, NotFound):
        raise
    except Refusal as refusal:
        messages.error(request, refusal.message)
