"""Reading the TLS options of REDIS_URL, so that each of the libraries that use it checks the certificate alike."""

import ssl
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured


def with_certificate_checks(address: str) -> str:
    """The address with its checks spelt out. Given none, Celery would accept any certificate."""
    url = urlsplit(address)
    options = dict(parse_qsl(url.query))
    if url.scheme != "rediss":
        if any(name.startswith("ssl_") for name in options):
            raise ImproperlyConfigured("REDIS_URL has an ssl_ option, so it must begin with rediss://.")
        return address
    # Celery's manual writes CERT_REQUIRED, which the channel layer does not understand.
    demand = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if demand not in ("required", "optional", "none"):
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be required, optional or none.")
    options["ssl_cert_reqs"] = demand
    options.setdefault("ssl_check_hostname", "false" if demand == "none" else "true")
    if "ssl_ca_certs" in options:
        _require_authority(options["ssl_ca_certs"])
    return url._replace(query=urlencode(options, safe="/")).geturl()


def _require_authority(path: str) -> None:
    try:
        ssl.create_default_context(cafile=path)
    except OSError as error:
        reason = "It holds no certificate in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
        raise ImproperlyConfigured(f"In REDIS_URL, ssl_ca_certs={path} cannot be used. {reason}.") from None
