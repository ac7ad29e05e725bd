"""Django's settings for where the site runs. docs/hosting.md lists the variables."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env
lazy from botocore.config import Config

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_MAIL_OPTIONS = {
    "host": "EMAIL_HOST",
    "port": "EMAIL_PORT",
    "username": "EMAIL_HOST_USER",
    "password": "EMAIL_HOST_PASSWORD",
    "use_tls": "EMAIL_USE_TLS",
    "use_ssl": "EMAIL_USE_SSL",
    "file_path": "EMAIL_FILE_PATH",
}


def database(env: Env, folder: Path) -> dict[str, Any]:
    if not (url := env.str("DATABASE_URL", default="")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "armybuilder.sqlite3",
            "CONN_MAX_AGE": None,
            # A deferred transaction that reads and then writes fails at once when another writer is active.
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "ARMYBUILDER_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME. Leave it out for SQLite."
        )
    _expect("psycopg", "postgres")
    given: dict[str, Any] = env.db_url_config(url)
    options = {"connect_timeout": 5, "tcp_user_timeout": 30_000, **given.get("OPTIONS", {})}
    return given | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def cache(env: Env) -> dict[str, Any]:
    """In the database, so that every process counts towards the same rate limits."""
    given: dict[str, Any] = env.cache_url("CACHE_URL", default="dbcache://armybuilder_cache?max_entries=100000")
    return given


def mailer(env: Env) -> dict[str, Any]:
    given = env.email_url_config(env.str("EMAIL_URL", default="") or "dummymail://")
    options = {option: given[key] for option, key in _MAIL_OPTIONS.items() if given.get(key)}
    return {"BACKEND": given["EMAIL_BACKEND"], "OPTIONS": options | ({"timeout": 10} if "host" in options else {})}


def storage(env: Env) -> dict[str, Any]:
    if not (bucket := env.str("S3_BUCKET", default="")):
        return {"BACKEND": "django.core.files.storage.FileSystemStorage"}
    _expect("storages", "s3")
    if not env.str("SECRET_KEY", default=""):
        raise ImproperlyConfigured("With ARMYBUILDER_S3_BUCKET, give every machine the same ARMYBUILDER_SECRET_KEY.")
    names = {"endpoint_url": "URL", "region_name": "REGION", "access_key": "ACCESS_KEY", "secret_key": "SECRET_KEY"}
    options = {option: value for option, name in names.items() if (value := env.str(f"S3_{name}", default=""))}
    # The defaults would hold a web thread for minutes, and send checksums that many compatible servers refuse.
    client = Config(
        connect_timeout=5, read_timeout=30, retries={"max_attempts": 2}, request_checksum_calculation="when_required"
    )
    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {"bucket_name": bucket, "client_config": client, **options},
    }


def public_url(env: Env) -> SplitResult:
    url = urlsplit(given := str(env.str("URL", default="")))
    if given and (url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/")):
        raise ImproperlyConfigured("ARMYBUILDER_URL must look like https://armies.example.org, with no path.")
    return url


def proxies(env: Env, default: int) -> int:
    if not (given := env.str("PROXIES", default="").strip() or str(default)).isdecimal():
        raise ImproperlyConfigured("ARMYBUILDER_PROXIES must look like 1: the number of proxies in front of the site.")
    return int(given)


def logging(env: Env) -> dict[str, Any]:
    if (level := env.str("LOG_LEVEL", default="WARNING").upper()) not in _LEVELS:
        raise ImproperlyConfigured(f"ARMYBUILDER_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
    line = "{asctime} {levelname} [{process}] {name}: {message}"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"()": "armybuilder.hosting.logs.Keyless", "fmt": line, "style": "{"}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "armybuilder": {"level": level},
            "catalog": {"level": level},
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "ERROR"},
            "waitress.queue": {"level": "ERROR"},
        },
    }


def _expect(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f'These settings need more packages. In the checkout, run: pip install ".[{extra}]"')
