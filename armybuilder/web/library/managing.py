"""What authors do with their packs: publish a file, choose who sees each release, and choose co-authors."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.models import User
from armybuilder.accounts.visitors import signed_in
from armybuilder.jobs.publishing import publish_file
from armybuilder.web.queries import optional_number, page_of, param
from catalog.library import authors, publishing
from catalog.library.access import authored, managed, managed_release
from catalog.library.models import StoredPack, Visibility
from catalog.library.releases import numbered
from catalog.library.uploads import LARGEST_UPLOAD
from catalog.packs.problems import BadInput

RELEASES_A_PAGE = 20
WARNINGS_SHOWN = 5
_PEOPLE: dict[str, Callable[[User, StoredPack, str], None]] = {
    "add": authors.add_coauthor,
    "remove": authors.remove_coauthor,
    "hand-over": authors.hand_over,
}
_pages = require_http_methods(["GET", "HEAD", "POST"])


@login_required
@_pages
def manage(request: HttpRequest, pack: str) -> HttpResponse:
    user, refusal = signed_in(request), ""
    stored = managed(user, pack)
    if request.method == "POST":
        try:
            _change(request, user, stored)
            messages.info(request, "Saved.")
            return redirect(request.get_full_path() if authored(user).filter(pk=stored.pk).exists() else "account")
        except BadInput as error:
            refusal = str(error)
    context = {
        "pack": stored,
        "newest": numbered(stored).first(),
        "page": page_of(request, numbered(stored), RELEASES_A_PAGE),
        "coauthors": stored.coauthors.order_by("username"),
        "owns": stored.owner_id == user.pk,
        "visibilities": Visibility.choices,
        "refusal": refusal,
    }
    return render(request, "library/manage.html", context, status=400 if refusal else 200)


@login_required
@_pages
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "library/upload.html")
    try:
        if (file := request.FILES.get("file")) is None:
            raise BadInput("Choose a pack file.")
        content, visibility = file.read(LARGEST_UPLOAD + 1), param(request, "visibility") or Visibility.PRIVATE
        done = publish_file(signed_in(request), file.name or "", content, visibility, request.POST.get("notes", ""))
    except BadInput as error:
        return render(request, "library/upload.html", {"problems": error.problems}, status=400)
    messages.info(request, f"Published {done.release}." if done.new else f"This is {done.release} already.")
    for warning in done.warnings[:WARNINGS_SHOWN]:
        messages.warning(request, f"Warning: {warning}")
    return redirect("release", done.release.address, done.release.number)


def _change(request: HttpRequest, user: User, pack: StoredPack) -> None:
    if (action := param(request, "action")) in _PEOPLE:
        return _PEOPLE[action](user, pack, param(request, "username"))
    release = managed_release(user, pack.slug, optional_number(request, "release") or 0)
    if action in ("withdraw", "offer"):
        return publishing.set_withdrawn(user, release, action == "withdraw")
    return publishing.set_visibility(user, release, param(request, "visibility"))
