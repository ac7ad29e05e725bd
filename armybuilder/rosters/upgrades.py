"""Moving an army to other releases: newer ones, or more or fewer homebrew packs. Its owner sees the result first."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpResponse

from armybuilder.accounts.visitors import Visitor
from armybuilder.rosters import operations
from armybuilder.rosters.downloads import download
from armybuilder.rosters.edits import whole_number
from armybuilder.rosters.models import Roster
from catalog.library.access import Reader, authored, readable, release_of
from catalog.library.mixes import MOST_PACKS, Mix, mix_of, parts_of, store_mix
from catalog.library.models import Purpose, Release, Visibility
from catalog.library.publishing import expect_offered
from catalog.library.releases import game_of
from catalog.packs.problems import BadInput, quoted
from catalog.packs.upgrading import LineChange, Upgrade, compare_roster, signed
from catalog.packs.words import joined
from catalog.packs.writing import pack_zip


@dataclass(frozen=True, slots=True)
class Plan:
    mix: Mix
    upgrade: Upgrade
    changes_packs: bool

    @property
    def lines(self) -> list[LineChange]:
        """Of the units that remain. One that is lost has not become free."""
        remaining = {line.path for line in self.upgrade.new.lines if line.placed}
        return [line for line in self.upgrade.lines if line.path in remaining]

    @property
    def prices(self) -> list[str]:
        """What the units that remain would cost more or less, as a total alone hides it behind those that are lost."""
        old, new = self.upgrade.old, self.upgrade.new
        remaining = [(was, now) for was, now in zip(old.lines, new.lines, strict=True) if now.placed]
        found = []
        for key, currency in new.game.currencies.items():
            if gain := sum(now.costs.get(key, 0) - was.costs.get(key, 0) for was, now in remaining):
                found.append(f"{signed(gain)} {currency.name}")
        return found if len(remaining) < sum(bool(line.placed) for line in old.lines) else []


def newer(reader: Reader, release: Release) -> QuerySet[Release]:
    """What an army on `release` could move up to, newest first. An unlisted release follows only another."""
    used = Release.objects.filter(**{"dependents" if release.purpose == Purpose.MIX else "pk": release.pk})
    older = used.filter(pack=OuterRef("pack"), number__lt=OuterRef("number"))
    shown = (
        Q(visibility=Visibility.PUBLIC)
        | Q(pack__in=authored(reader))
        | Exists(older.exclude(visibility=Visibility.PUBLIC))
    )
    return (
        readable(reader).filter(Exists(older), shown, pack__in=used.values("pack"), withdrawn=False).order_by("-number")
    )


def word_for(release: Release) -> str:
    """How a request names a release."""
    return f"{release.address}:{release.number}"


def chosen(reader: Reader, words: Sequence[str], kept: Sequence[Release] = ()) -> list[Release]:
    """The releases that `words` name, as `ID` or `ID:NUMBER`. An army may keep what it has, open to all or not."""
    if len(words) > MOST_PACKS:
        raise BadInput(f"An army can use at most {MOST_PACKS} packs together.")
    own = {word_for(release): release for release in kept if release.number and not release.blocked}
    found = {}
    for word in words:
        pack, _, number = word.strip().partition(":")
        try:
            found[pack] = own.get(word) or release_of(reader, pack, whole_number(number) if number else None)
        except Http404:
            raise BadInput(f"This site has no pack or release {quoted(word)}.") from None
        if found[pack] not in kept:
            expect_offered(found[pack])
    return list(found.values())


def targets(reader: Reader, roster: Roster, words: Sequence[str] = ()) -> list[Release]:
    """What `words` name; with none, the newest of each pack that the army uses."""
    release = roster.release
    if words:
        return chosen(reader, words, parts_of(release))
    if not release.number and release.purpose != Purpose.MIX:
        return chosen(reader, [release.address])
    newest = {later.pack_id: later for later in newer(reader, release).reverse()}
    return [newest.get(part.pack_id, part) for part in parts_of(release)]


def plan(roster: Roster, releases: Sequence[Release]) -> Plan:
    """Stores nothing."""
    mix = mix_of(releases)
    upgrade = compare_roster(game_of(roster.release), mix.game, roster.document)
    return Plan(mix, upgrade, list(mix.parts) != parts_of(roster.release))


@transaction.atomic
def move(roster: Roster, releases: Sequence[Release], *, based_on: int) -> None:
    """One step of the army's history, so it can be undone."""
    mix = mix_of(releases)
    change = f"Moved to {joined(map(str, mix.parts))}"
    operations.replace(roster, roster.document, change, based_on=based_on, release=store_mix(mix))


@transaction.atomic
def rescue(visitor: Visitor, roster: Roster, releases: Sequence[Release]) -> Roster:
    """A copy on other releases, of an army whose own has been taken down. The original waits, should it come back."""
    return operations.copy_onto(visitor, roster, store_mix(mix_of(releases)), roster.name)


def packs_file(reader: Reader, release: Release) -> HttpResponse:
    """A zip of all that an army is built with, named so that its roster file finds it when they lie side by side."""
    whole = Release.objects.filter(Q(pk=release.pk) | Q(above=release.pk))
    closed = whole.filter(visibility=Visibility.PRIVATE, purpose__in=(Purpose.RELEASE, Purpose.PLAYTEST))
    if closed.exclude(pack__in=authored(reader)).exists():
        raise PermissionDenied("This army uses a private pack, which only its authors can download.")
    pack = game_of(release).pack
    return download(pack_zip(pack), f"{pack.id}.zip", "application/zip")
