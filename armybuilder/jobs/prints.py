"""Makes a print in the request when it only needs assembling, and hands it to the worker when it does not."""

import logging
import mimetypes
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.db import close_old_connections, connection, transaction
from django.http import Http404, HttpResponse
from django.tasks import task
from django.utils import timezone

from armybuilder.hosting.outages import outage
from armybuilder.jobs.deadlines import ends_within, heartbeat
from armybuilder.jobs.models import PrintJob
from armybuilder.jobs.previews import preview
from armybuilder.jobs.requests import PrintRequest
from armybuilder.printing.compose.orders import OUTPUTS
from armybuilder.printing.errors import NotCachedError, PrintError
from armybuilder.rosters.downloads import download, file_name
from catalog.packs.problems import BadInput

LONGEST_WAIT = timedelta(minutes=15)
LONGEST_PRINT = timedelta(minutes=10)
KEPT_FOR = timedelta(hours=6)
LONGEST_SILENCE = timedelta(seconds=15)
_PROGRESS_EVERY = timedelta(seconds=0.3)

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PrintedFile:
    name: str
    content: bytes
    content_type: str

    def response(self) -> HttpResponse:
        return download(self.content, self.name, self.content_type)


def start(request: PrintRequest) -> PrintedFile | PrintJob:
    extension, content_type = OUTPUTS[request.order.output]
    name = file_name(request.title, extension)
    try:
        return PrintedFile(name, request.printout(render=False).data, content_type)
    except NotCachedError:
        return _enqueue(request, name, preview=False)


def start_preview(request: PrintRequest) -> PrintJob:
    return _enqueue(request, "preview.png", preview=True)


def find(key: str) -> PrintJob:
    if (job := PrintJob.objects.filter(key=key, created__gt=timezone.now() - KEPT_FOR).first()) is None:
        raise Http404("This print has expired. Print it again.")
    PrintRequest(**job.request).refuse_if_taken_down()
    return job


def file_of(job: PrintJob) -> PrintedFile:
    if not job.file:
        raise Http404("This print is not ready.")
    with job.file.open("rb") as file:
        return PrintedFile(job.name, file.read(), mimetypes.guess_type(job.name)[0] or "")


def discard_expired() -> int:
    expired = list(PrintJob.objects.filter(created__lt=timezone.now() - KEPT_FOR).only("file"))
    for job in expired:
        job.file.delete(save=False)
        job.delete()
    return len(expired)


@task()
def run(key: str) -> None:
    now = timezone.now()
    mine = PrintJob.objects.filter(key=key)
    if not mine.filter(started=None, deadline__gt=now).update(started=now, deadline=now + LONGEST_SILENCE):
        return
    job = mine.get()

    def progress(done: int, total: int) -> None:
        job.done, job.total = done, total

    def report() -> None:
        mine.update(done=job.done, total=job.total, deadline=timezone.now() + LONGEST_SILENCE)

    try:
        with ends_within(LONGEST_PRINT), heartbeat(report, _PROGRESS_EVERY):
            request = PrintRequest(**job.request)
            printout = preview(request.subject, request.order) if job.preview else request.printout(progress=progress)
            job.pages, job.notices = printout.pages, [str(notice) for notice in printout.notices]
            job.file.save(job.key, ContentFile(printout.data), save=False)
    except (BadInput, PrintError, Http404, PermissionDenied) as error:
        job.failure = str(error)
    except Exception as error:
        logger.exception("A print failed")
        job.failure = outage(error) or "The print failed through a fault of this site, which has been logged."
    # The database may have restarted meanwhile.
    if not connection.in_atomic_block:
        close_old_connections()
    job.save(update_fields=["done", "total", "file", "pages", "notices", "failure"])


@transaction.atomic
def _enqueue(request: PrintRequest, name: str, *, preview: bool) -> PrintJob:
    job = PrintJob.objects.create(
        request=asdict(request), name=name, preview=preview, deadline=timezone.now() + LONGEST_WAIT
    )
    run.enqueue(job.key)
    return job
