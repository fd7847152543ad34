"""Signing in, hosts, TLS and the content security policy."""

import os
from urllib.parse import urlsplit

from deploy.settings.environment import PUBLIC_URL, env, switch, url_setting

_public = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *(host.strip() for host in env.list("ALLOWED_HOSTS", default=[])),
]
if _public.hostname:
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
# Only these may say, in X-Forwarded-For and X-Forwarded-Proto, who is asking and how.
TRUSTED_PROXIES = [proxy.strip() for proxy in env.list("PUSHTABLE_TRUSTED_PROXIES", default=[])]
METRICS_TOKEN = os.environ.get("PUSHTABLE_METRICS_TOKEN", "")

if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# The form fields that may pass core.forms.VALUE_LENGTH, with their own limits: a roster, pasted or previewed.
LONG_FORM_FIELDS = {"text": 2_000_000, "kept": 2_500_000}

INVITATION_ONLY = switch("PUSHTABLE_INVITATION_ONLY", False)
GUESTS = switch("PUSHTABLE_GUESTS", True)
UPLOADS = switch("PUSHTABLE_UPLOADS", True)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
# A guest has nothing but the session to sign in with.
SESSION_COOKIE_AGE = 365 * 24 * 3600
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {"change_password": "accounts.forms.ChangePasswordForm"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_UNIQUE_EMAIL = False  # a couple may share one address
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Pushtable: "
ACCOUNT_SESSION_REMEMBER = True
# allauth counts in each process's own memory. The adapter counts in the database instead.
ACCOUNT_RATE_LIMITS = False

SENDS_EMAIL = bool(url_setting("EMAIL_URL", "smtp+tls://user:password@host:587", *env.EMAIL_SCHEMES))
if SENDS_EMAIL:
    vars().update(env.email_url("EMAIL_URL"))
    EMAIL_TIMEOUT = 15
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"pushtable@{_public.hostname or 'localhost'}"
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
