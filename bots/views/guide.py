"""What a new author needs, with no account: the guide, and the kit."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bots.guide.pages import FIRST, PAGES
from bots.guide.rendering import address_of, render_page
from bots.kit.packing import FOLDER, pack_kit
from core.addresses import public_url


@require_safe
def guide(request: HttpRequest, name: str = FIRST) -> HttpResponse:
    """A page of the guide."""
    if name not in PAGES:
        raise Http404
    context = {
        "page": render_page(name),
        "is_first": name == FIRST,
        "tabs": [(address_of(other), label, other == name) for other, label in PAGES.items()],
    }
    return render(request, "bots/guide.html", context)


@require_safe
def kit(request: HttpRequest) -> HttpResponse:
    """The kit, which knows this site's address."""
    headers = {
        "Content-Disposition": f'attachment; filename="{FOLDER}.zip"',
        # The address in it may be this request's, so no proxy may give it to anyone else.
        "Cache-Control": "private, no-cache",
    }
    site = public_url(request, "/").rstrip("/")
    return HttpResponse(pack_kit(site), "application/zip", headers=headers)
