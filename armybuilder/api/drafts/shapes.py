"""What the drafts' endpoints take and give."""

from typing import Any

from rest_framework import serializers as s

from armybuilder.api.shapes import Shape, objects, texts

_LARGEST = 2**31 - 1


def revision(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=_LARGEST, help_text="The revision that you last read.", **options)


def optional() -> s.CharField:
    return s.CharField(default="", allow_blank=True)


class NewDraft(Shape):
    name = optional()
    builds_on = s.ListField(child=s.CharField(), default=list, max_length=20, help_text="Pack ids.")
    copy_of = s.CharField(default="", allow_blank=True, help_text="A pack's id.")
    empty = s.BooleanField(default=False, help_text="A new game with nothing in it, for an import to fill.")
    file = s.FileField(required=False, help_text="A pack's zip, YAML or JSON file.")


class DraftSummary(Shape):
    id = s.CharField()
    name = s.CharField()
    revision = s.IntegerField()


class DraftDetail(DraftSummary):
    game = s.DictField()


class NewItem(Shape):
    value = s.DictField(help_text="As a pack's document has it: see /schemas/pack-1.schema.json.")
    force = s.BooleanField(default=False, help_text="Save it even if that breaks or clears something else.")


class ItemEdit(NewItem):
    revision = revision()


class ItemEdits(Shape):
    values = s.DictField(child=s.DictField(), help_text="Each value under its kind/id, or its section's name.")
    revision = revision()
    force = s.BooleanField(default=False)


class ListedItem(Shape):
    ref = s.CharField()
    name = s.CharField()
    standing = s.CharField(help_text="own, patched, inherited or removed.")


class DraftItem(Shape):
    ref = s.CharField()
    revision = s.IntegerField()
    value = s.DictField()
    base = s.DictField(allow_null=True, help_text="What it inherits.")


class Uses(Shape):
    uses = texts()


class DraftStep(Shape):
    revision = s.IntegerField()
    summary = s.CharField()
    author = s.CharField(allow_null=True)
    created = s.DateTimeField()
    undone = s.BooleanField()


class SheetImport(Shape):
    file = s.FileField(required=False)
    text = s.CharField(default="", allow_blank=True, trim_whitespace=False, help_text="Instead of a file.")
    kind = optional()
    mapping = s.JSONField(default=dict, help_text="From a heading to a field, ignore or new. It is remembered.")
    add_new = s.BooleanField(default=False)
    encoding = optional()
    revision = revision(required=False)
    apply = s.BooleanField(default=False, help_text="Without it, nothing is saved.")
    missing = s.ChoiceField(["keep", "remove"], required=False, help_text="Needed if the file leaves entries out.")

    def validate_mapping(self, mapping: Any) -> Any:
        return s.DictField(child=s.CharField(allow_blank=True)).run_validation(mapping)


class ImportPlan(Shape):
    revision = s.IntegerField()
    saved = s.BooleanField()
    summary = s.CharField()
    sheets = objects()
    declared = texts()
    created = objects()
    changed = objects()
    unchanged = objects()
    missing = objects()
    faults = objects()
    removal_faults = objects()
    unknown = objects()
    unread = objects()
    notes = objects()


class NewArt(Shape):
    picture = s.FileField()


class DraftArt(Shape):
    file = s.CharField(help_text="For an entry's art to name.")


class DraftHealth(Shape):
    revision = s.IntegerField()
    sound = s.BooleanField(help_text="It has no errors, so it can be published.")
    problems = objects()
    cards = s.CharField(help_text="unchecked, running or done.")


class Balance(Shape):
    points = objects()


class Playtest(Shape):
    key = s.CharField(help_text="Opens it under /rosters/.")
    name = s.CharField()
    verdict = s.CharField()
    behind = s.BooleanField(help_text="The draft has changed since.")


class NewExample(Shape):
    verdict = s.CharField(default="", allow_blank=True, help_text="The default is the one that it gets now.")


class Outlook(Shape):
    revision = s.IntegerField()
    release = s.IntegerField()
    version = s.CharField()
    changes = objects()
    cards = texts()
    problems = objects()


class Publication(Shape):
    visibility = s.CharField(help_text="public, unlisted or private.")
    licence = optional()
    credit = optional()
    version = optional()
    notes = optional()
    revision = revision(required=False)


class PublishedDraft(Shape):
    id = s.CharField()
    release = s.IntegerField()
    digest = s.CharField()
    changes = texts()


class BaseMove(Shape):
    revision = s.IntegerField()
    bases = objects()
    changes = texts()
    conflicts = objects()
    problems = objects()


class BaseChoice(Shape):
    revision = revision()
    add = s.CharField(default="", allow_blank=True, help_text="The id of a pack to build on too.")
    drop = s.CharField(default="", allow_blank=True, help_text="The id of a base to do without.")
    theirs = s.ListField(child=s.CharField(), default=list, help_text="The conflicts, by id, that the base is to win.")
