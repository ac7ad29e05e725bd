"""Removes snapshots and pictures that nothing refers to, by any relation that any app declares.

One is marked when it is first found unused, and goes only if it is still unused a week later. Its own age would not do:
an old one is handed out again whenever the same content is stored.
"""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet
from django.utils import timezone

from armybuilder.hosting.models import Unused
from catalog.library.models import Content, Image, Purpose, Release

GRACE = timedelta(days=7)


def remove_snapshots() -> int:
    """A carried base stays, as a draft names it only by digest. So does a takedown, which bars the same content."""
    return _sweep(Release.objects.filter(number=None, takedown="").exclude(purpose=Purpose.CARRIED))


def remove_pictures() -> int:
    return _sweep(Image.objects.all())


def _sweep(rows: QuerySet[Any]) -> int:
    table, unused = rows.model._meta.label_lower, _unreferenced(rows)
    marks = Unused.objects.filter(table=table)
    found, marked = set(map(str, unused.values_list("pk", flat=True))), dict(marks.values_list("row", "since"))
    Unused.objects.bulk_create([Unused(table=table, row=row) for row in found - marked.keys()], ignore_conflicts=True)
    removed = 0
    for row, since in marked.items():
        if row in found and timezone.now() - since < GRACE:
            continue
        with transaction.atomic():
            # Whoever is adding a reference now either commits before the second look, or is refused.
            if rows.filter(pk=row).select_for_update().values_list("pk") and unused.filter(pk=row).exists():
                removed += bool(rows.filter(pk=row).only("pk").delete()[0])
            marks.filter(row=row).delete()
    return removed


def _unreferenced(rows: QuerySet[Any]) -> QuerySet[Any]:
    meta = rows.model._meta
    own_links = {(field.remote_field.through, field.m2m_field_name()) for field in meta.many_to_many}
    for relation in meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            key = relation.field
            if (key.model, key.name) not in own_links and key.model is not Content:
                rows = rows.filter(~Exists(key.model._base_manager.filter(**{key.name: OuterRef("pk")})))
    return rows
