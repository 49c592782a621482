"""Everything an operator can set comes from the environment. `docs/hosting.md` lists it."""

from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from platformdirs import user_data_dir

from elevens_site.mail import smtp
from elevens_site.storage import databases, datadir
from games.lib import limits

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_DIR = datadir.prepare(Path(env("ELEVENS_DATA_DIR", default="") or user_data_dir("elevens")))
SECRET_KEY = env("ELEVENS_SECRET_KEY", default="") or datadir.secret_key(DATA_DIR)
DEBUG = env.bool("ELEVENS_DEBUG", default=False)
METRICS_TOKEN = env("ELEVENS_METRICS_TOKEN", default="")

# The site's public address
SITE_URL = env("ELEVENS_URL", default="").strip().rstrip("/").lower()
_host = urlsplit(SITE_URL).hostname or "localhost"
ALLOWED_HOSTS = [_host, "127.0.0.1", "localhost", "[::1]"]
TRUSTED_PROXIES = [
    ip_network(proxy, strict=False)
    for proxy in env("ELEVENS_PROXIES", default="").replace(",", " ").split()
]
if SITE_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 86400
    # Subdomains and preloading bind other sites, for a year. They are the domain owner's to claim.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "elevens_site",
    "elevens_site.accounts",
    "elevens_site.languages",
    "elevens_site.privacy",
    "elevens_site.moderation",
    "leaderboards",
    "games",
    "elevens_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "elevens_site.operations.monitoring.probes",
    "django.middleware.security.SecurityMiddleware",
    "elevens_site.web.middleware.content_security_policy",
    "elevens_site.privacy.crawlers.keep_unlisted",
    "django.middleware.gzip.GZipMiddleware",
    "elevens_site.web.compression.brotli_for_scripts",
    "elevens_site.languages.choosing.speak_the_language",
    "elevens_site.web.repeats.answer_once",
    "elevens_site.accounts.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "elevens_site.accounts.access.proof.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "elevens_site.web.middleware.ExplainErrors",
]
ROOT_URLCONF = "elevens_site.urls"
ASGI_APPLICATION = "elevens_site.asgi.application"
CSRF_FAILURE_VIEW = "elevens_site.web.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.BODY_BYTES
TEMPLATES = [
    {
        "BACKEND": "elevens_site.languages.templates.Templates",
        "NAME": "django",
        # A wheel carries this folder inside elevens_site, where APP_DIRS finds it.
        "DIRS": [Path(__file__).resolve().parent.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.lib.words.formats",
                "games.templatetags.cards",
                "games.templatetags.kept",
            ],
        },
    }
]
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Languages, each under its own name for itself
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("pt-br", "Português"),
    ("ja", "日本語"),
    ("zh-hans", "简体中文"),
    ("ar", "العربية"),
]
LANGUAGE_COOKIE_NAME = "language"
COMPILED_WORDS = DATA_DIR / "words"
LOCALE_PATHS = [COMPILED_WORDS]

# Storage
PAGE_THREADS = 6
DATABASES = {"default": databases.configure(env, DATA_DIR, PAGE_THREADS)}
BACKUPS_KEPT = env.int("ELEVENS_BACKUPS", default=7)

REDIS_URL = env("REDIS_URL", default="")
_in_memory = {
    "BACKEND": "elevens_site.storage.memory.TidyCache",
    "OPTIONS": {"MAX_ENTRIES": 50_000},
}
CACHES: dict[str, Any] = {"default": _in_memory, "shared": _in_memory}
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
if REDIS_URL:
    CACHES["shared"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 0.25, "socket_connect_timeout": 0.25},
    }
    # The other Redis layer forgets its groups when Redis restarts.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [COMPILED_WORDS / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "elevens_site.web.staticfiles.BrythonFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "elevens_site.web.staticfiles.Storage"},
}

# Accounts
AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["elevens_site.accounts.backends.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "elevens_site.accounts.sessions"
SESSION_COOKIE_AGE = 400 * 86400  # The longest that browsers allow.
STAFF_SESSION_AGE = 12 * 3600
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "account"
LOGOUT_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 3 * 3600

# Names
NAME_RULES = ["elevens_site.moderation.names.validate_allowed"]
GENERATED_NAMES_ONLY = env.bool("ELEVENS_GENERATED_NAMES", default=False)

SENDS_MAIL = bool(env("EMAIL_URL", default=""))
if SENDS_MAIL:
    globals().update(smtp.configure(env))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env("ELEVENS_FROM_EMAIL", default=f"elevens@{_host}")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "elevens_site.operations.logs.RedactingFormatter",
            "format": "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "elevens_site": {"level": "INFO"},
        "games": {"level": "INFO"},
    },
}
