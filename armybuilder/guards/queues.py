"""Starts prints for a visitor, so that nobody fills the worker's queue."""

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone

from armybuilder.accounts.visitors import visitor
from armybuilder.guards import policy
from armybuilder.guards.rates import TooMany, network_of
from armybuilder.jobs import prints
from armybuilder.jobs.models import PrintJob
from armybuilder.jobs.requests import PrintRequest
from catalog.packs.documents import digest_of

RETRY_SECONDS = 15


def start_print(request: HttpRequest, wanted: PrintRequest) -> prints.PrintedFile | PrintJob:
    queues = _with_room(request)
    if isinstance(result := prints.start(wanted), PrintJob):
        _join(queues, result)
    return result


def start_preview(request: HttpRequest, wanted: PrintRequest) -> PrintJob:
    """It takes the place of the visitor's previews that still wait, so flicking through them fills nothing."""
    if own := _own_queue(request):
        earlier = PrintJob.objects.filter(pk__in=cache.get(own, []), preview=True, started=None)
        earlier.update(deadline=timezone.now(), failure="A newer preview took this one's place.")
    queues = _with_room(request)
    _join(queues, job := prints.start_preview(wanted))
    return job


def _own_queue(request: HttpRequest) -> str:
    """Someone who has made nothing yet still has the cookie that guards forms."""
    who = visitor(request)
    name = f"user {who.user.pk}" if who.user else who.browser or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return f"waiting:{digest_of(name.encode())}" if name else ""


def _with_room(request: HttpRequest) -> dict[str, list[int]]:
    """The jobs that wait for this visitor, and for their network, as cookies cost nothing to change."""
    network = network_of(request)
    caps = {_own_queue(request): (policy.MOST_WAITING_A_VISITOR, "You have")}
    if network:
        caps[f"waiting:{network}"] = (policy.MOST_WAITING_AN_ADDRESS, "Your network has")
    queues = {}
    for name in filter(None, caps):
        jobs = PrintJob.objects.filter(pk__in=cache.get(name, []), started=None, deadline__gt=timezone.now())
        queues[name], (most, whose) = list(jobs.values_list("pk", flat=True)), caps[name]
        if network and len(queues[name]) >= most:
            raise TooMany(f"{whose} {most} prints waiting. Try again when one has finished.", RETRY_SECONDS)
    return queues


def _join(queues: dict[str, list[int]], job: PrintJob) -> None:
    cache.set_many({name: [*jobs, job.pk] for name, jobs in queues.items()}, prints.LONGEST_WAIT.seconds)
