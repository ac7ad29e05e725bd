"""A user's own page: their packs, their API tokens, and their data."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, Q, Subquery
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.accounts.tokens import make_token, revoke_token
from armybuilder.accounts.visitors import signed_in
from armybuilder.hosting.leaving import leave
from armybuilder.hosting.takeout import takeout
from armybuilder.web.queries import optional_number, page_of, param
from catalog.library.access import authored
from catalog.library.models import Release
from catalog.packs.problems import BadInput

PACKS_A_PAGE = 20


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    user, words = signed_in(request), param(request, "q")
    context: dict[str, object] = {}
    if "revoke" in request.POST:
        revoke_token(user, optional_number(request, "revoke") or 0)
        messages.info(request, "The token has been revoked.")
        return redirect("account")
    if request.method == "POST":
        try:
            context["secret"] = make_token(user, param(request, "name"))
        except BadInput as error:
            context["refusal"] = str(error)
    newest = Release.objects.filter(pack=OuterRef("pk"), number__isnull=False).order_by("-number")[:1]
    packs = authored(user).annotate(
        **{name: Subquery(newest.values(name)) for name in ("name", "number", "visibility")}
    )
    found = packs.filter(Q(slug__icontains=words) | Q(name__icontains=words)).order_by("slug")
    context |= {"page": page_of(request, found, PACKS_A_PAGE), "tokens": user.tokens.order_by("-pk")}
    return render(request, "library/account.html", context, status=400 if "refusal" in context else 200)


@login_required
@require_safe
def data(request: HttpRequest) -> FileResponse:
    return takeout(signed_in(request))


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "library/leave.html")
    try:
        leave(signed_in(request), request.POST.get("password", ""), withdraw="withdraw" in request.POST)
    except BadInput as error:
        return render(request, "library/leave.html", {"refusal": str(error)}, status=400)
    logout(request)
    messages.info(request, "Your account has been deleted.")
    return redirect("home")
