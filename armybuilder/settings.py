"""Django's settings. Everything that a host may change is an environment variable that starts with ARMYBUILDER_."""

from importlib import resources
from pathlib import Path

import environ
from django.utils.csp import CSP

from armybuilder import folders
from armybuilder.guards.policy import SIGN_IN_LIMITS
from armybuilder.hosting import environment

env = environ.Env()
env.prefix = "ARMYBUILDER_"

DATA_DIR = folders.data_folder()
SECRET_KEY = env.str("SECRET_KEY", default="") or folders.secret_key()
DEBUG = env.bool("DEBUG", default=False)

_URL = environment.public_url(env)
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *filter(None, [_URL.hostname]),
    *env.list("ALLOWED_HOSTS", default=[]),
]
CSRF_TRUSTED_ORIGINS = [f"{_URL.scheme}://{_URL.netloc}"] if _URL.netloc else []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _URL.scheme == "https"
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# These two ask for HSTS on subdomains and in browsers' own lists, which would bind a club's other sites for years.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
PROXIES = environment.proxies(env, default=int(SECURE_SSL_REDIRECT))
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django_tasks_db",
    "rest_framework",
    "drf_spectacular",
    "catalog.library",
    "catalog.drafts",
    "armybuilder.accounts",
    "armybuilder.rosters",
    "armybuilder.collection",
    "armybuilder.matches",
    "armybuilder.hosting",
    "armybuilder.jobs",
]
MIDDLEWARE = [
    "armybuilder.hosting.proxies.see_past_proxies",
    "armybuilder.hosting.transfer.Transfer",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "armybuilder.hosting.logs.log_requests",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "armybuilder.accounts.visitors.remember_browser",
    "armybuilder.guards.rates.RateLimits",
    "armybuilder.web.errors.BadInputMiddleware",
    "armybuilder.web.library.kept.TakenDownMiddleware",
]
ROOT_URLCONF = "armybuilder.urls"
WSGI_APPLICATION = "armybuilder.wsgi.application"
USE_I18N = False
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "armies"
SIGNUP_OPEN = env.bool("SIGNUP_OPEN", default=True)
SENDS_MAIL = bool(env.str("EMAIL_URL", default=""))
MAILERS = {"default": environment.mailer(env)}
# The deployment check asks for a mail server, but a site need not send mail.
SILENCED_SYSTEM_CHECKS += [] if SENDS_MAIL else ["mail.E001"]
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", default="armybuilder@localhost")
ACCOUNT_ADAPTER = "armybuilder.accounts.adapter.Adapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_RATE_LIMITS = SIGN_IN_LIMITS
# Else signing up would tell a stranger that an address has an account, and anyone could take another's address first.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Armybuilder: "

DATABASES = {"default": environment.database(env, DATA_DIR)}
CACHES = {"default": environment.cache(env)}
STORAGES = {
    "default": environment.storage(env),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
MEDIA_ROOT = DATA_DIR / "media"
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20

_TEMPLATES = Path(str(resources.files("armybuilder.templates")))
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "armybuilder.web.tags",
                "armybuilder.web.library.tags",
                "django.templatetags.static",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_TEMPLATES / "static"]
# Files are served from the installed packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    # Cards and bars carry a faction's colour and their sizes in style attributes.
    "style-src-attr": [CSP.UNSAFE_INLINE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "armybuilder.accounts.tokens.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "armybuilder.api.paging.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "armybuilder.api.errors.answer",
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "armybuilder.api.negotiation.Negotiation",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Armybuilder API",
    "DESCRIPTION": "Packs, rosters, verdicts and prints. Exact numbers are strings.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enums", "armybuilder.api.documents.add_schemas"],
}

LOGGING = environment.logging(env)
