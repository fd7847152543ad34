"""Apps, middleware, pages, languages and logs."""

from pathlib import Path

from deploy.settings.environment import JSON_LOGS

INSTALLED_APPS = [
    "deploy",
    "tournaments",
    "bots",
    "games",
    "accounts",
    "core",
    "engine",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "core.middleware.probes_on_any_host",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.middleware.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "core.sent_twice.SentTwiceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "core.middleware.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.account_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "core.error_pages.RefusalMiddleware",
]

ROOT_URLCONF = "deploy.urls"
ASGI_APPLICATION = "deploy.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournaments.context_processors.own_calls",
                "accounts.services.door.door",
            ],
            "builtins": ["core.templatetags.direction"],
        },
    }
]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # a seeding form has one for each of 1,024 entries
FORM_RENDERER = "core.forms.SiteFormRenderer"
CSRF_FAILURE_VIEW = "core.error_pages.stale_form"

# Served from the installed apps, so that no install has a collect step to forget.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
# Only languages with a translation belong here: any other would flip the layout and leave the words.
LANGUAGES = [("en", "English"), ("es", "Español"), ("ug", "ئۇيغۇرچە")]
LOCALE_PATHS = [Path(__file__).parent.parent / "locale"]
FORMAT_MODULE_PATH = "deploy.formats"
TIME_ZONE = "UTC"
USE_TZ = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"site": {"()": "deploy.logs.Json" if JSON_LOGS else "deploy.logs.Plain"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "site"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "pushtable.requests": {"level": "INFO"}},
}
if JSON_LOGS:
    MIDDLEWARE.insert(MIDDLEWARE.index("csp.middleware.CSPMiddleware"), "deploy.logs.log_requests")
