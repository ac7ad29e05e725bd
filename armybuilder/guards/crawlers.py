"""Search engines may read the library. They are kept from secret links, and from pages that take work."""

import re

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from armybuilder.accounts.keys import KEY

_CLOSED = ("/account", "/admin/", "/api/", "/drafts/", "/matches/", "/prints/", "/publish/", "/*?", "/armies/*/*/")
_COSTLY = ("export", "odds", "setup", "print", "new", "mix")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """An army's own page stays open, as a chat that obeys this file could not otherwise preview a view link."""
    paths = (*_CLOSED, *(f"/packs/*/{page}/" for page in _COSTLY))
    return HttpResponse("User-agent: *\n" + "".join(f"Disallow: {path}\n" for path in paths), "text/plain")


def keep_out(request: HttpRequest, response: HttpResponse) -> None:
    """No index or shared cache may keep what a secret link opens."""
    if re.search(KEY, request.path):
        response["X-Robots-Tag"] = "noindex, nofollow"
        response.headers.setdefault("Cache-Control", "private, no-cache")
