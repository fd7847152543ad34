"""Template tags that every page may use."""

import re
from urllib.parse import urlencode, urlsplit

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from core import catalog, disk
from core.addresses import LOOPBACK, public_url
from core.editing import seen_digest
from core.stored_text import retold
from core.text import initial

PICKER = "/language/"
SITE = re.compile(r"^https?://[^/]*")

register = template.Library()
register.filter(seen_digest)
register.filter(retold)
register.filter(initial)
register.simple_tag(catalog.address, name="catalog_url")


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """A picture that a phone's camera opens as `url`."""
    picture = segno.make(url, error="m", micro=False).svg_data_uri(scale=5, light="#fff")
    return format_html('<img class="qr" src="{}" alt="{}">', picture, _("QR code for %(url)s") % {"url": url})


@register.simple_tag(takes_context=True)
def share_url(context: template.Context, path: str) -> str:
    """`path` as an address that another device can open."""
    return public_url(context["request"], path)


@register.filter
def trimmed(number: float) -> str:
    """To two decimal places at most, so that a quarter point shows, and with no trailing zeros."""
    return number_format(f"{number:z.2f}".rstrip("0").rstrip("."))


@register.filter
def is_local(url: str) -> bool:
    """True of an address that only this computer can open."""
    return split_domain_port(urlsplit(url).netloc)[0] in LOOPBACK


@register.simple_tag
def serves_phones() -> bool:
    """Whether the site is served on every address that this machine has, or comes to have."""
    return bool(settings.LAN_PORT)


@register.simple_tag
def is_section(request: HttpRequest | str, *prefixes: str) -> bool:
    """Whether the page is under any of these paths."""
    # The page for a server error has no request.
    return isinstance(request, HttpRequest) and request.path.startswith(prefixes)


@register.inclusion_tag("disk_warning.html")
def disk_warning() -> dict[str, object]:
    """For pages of those who can make room, while there is little or none."""
    return {"is_full": disk.is_full(), "is_low": disk.is_low(), "free_bytes": disk.free_bytes()}


@register.simple_tag
def sends_email() -> bool:
    """Whether the site has a way to send mail."""
    return bool(settings.SENDS_EMAIL)


@register.simple_tag
def picker_url(request: HttpRequest | str) -> str:
    """The page on which a language is picked, which leads back to this one."""
    if not isinstance(request, HttpRequest):
        return PICKER
    if request.path == PICKER:
        return request.get_full_path()
    back = request.get_full_path()
    if request.method == "POST":
        # This address may take nothing but a form, so the way back is to the page that had the form.
        back = SITE.sub("", request.headers.get("Referer", ""))
    return f"{PICKER}?{urlencode({'next': back})}"


@register.simple_tag
def language_names() -> str:
    """Each language's name for itself."""
    return " · ".join(name for _code, name in settings.LANGUAGES)
