"""How much one network address may do. A whole club shares one on game night, so these stop only floods."""

import re
from dataclasses import dataclass

MINUTE, HOUR = 60, 3600
MOST_WAITING_A_VISITOR = 20
MOST_WAITING_AN_ADDRESS = 400
# For ACCOUNT_RATE_LIMITS. django-allauth's own limits for an address suit a household; those for an account stay tight.
SIGN_IN_LIMITS = {
    "login": "300/m/ip",
    "signup": "300/m/ip",
    "login_failed": "150/m/ip,5/5m/key",
    "reset_password": "150/m/ip,5/m/key",
    "reset_password_from_key": "150/m/ip",
}


@dataclass(frozen=True, slots=True)
class Rate:
    """`paths` is a regular expression for the whole path, less any /api/v1 before it."""

    what: str
    most: int
    seconds: int
    paths: str
    reading: bool = False


RATES = (
    Rate("requests about an account's data", 60, HOUR, "/account/delete/"),
    Rate("downloads of an account's data", 150, HOUR, "/account/data/", reading=True),
    Rate("attempts to sign in or up", 1000, 10 * MINUTE, "/accounts/(?!logout/).*|/admin/login/"),
    Rate("prints and previews", 1200, MINUTE, "/.*/print/|/drafts/[^/]+/health/"),
    Rate(
        "imports and uploads",
        600,
        10 * MINUTE,
        "/(publish|releases)/|/(publish|import)/.+|/drafts/[^/]+/(imports?|art|publish)/.*|/.*/pictures/",
    ),
    Rate("suggestions", 300, MINUTE, "/suggest/|/.*/(suggestions|suggest)/"),
    Rate("checks of a list", 3000, MINUTE, "/(check|roll|lists)/|/matches/.*/(submit|submissions)/"),
    Rate(
        "new armies, matches and drafts",
        3000,
        HOUR,
        "/(rosters|matches|drafts)/(_?new/.*)?|/armies/(upload|paste)/|/.*/(new|mix|copy|kept|join|players|army|models)/",
    ),
    Rate(
        "downloads and tables of odds",
        1200,
        MINUTE,
        r"/schema/|/.*/export/.*|/.*/(odds|zip|mix|upgrade|table|play/file)/|/.*\.(csv|png)",
        reading=True,
    ),
)


def rate_for(method: str, path: str) -> Rate | None:
    reading, path = method in ("GET", "HEAD"), path.removeprefix("/api/v1")
    return next((rate for rate in RATES if rate.reading == reading and re.fullmatch(rate.paths, path)), None)
