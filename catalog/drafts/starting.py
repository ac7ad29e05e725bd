"""Starting a draft, and discarding one."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from catalog.drafts.history import Author, commit
from catalog.drafts.models import Draft, Picture
from catalog.drafts.pieces import Data, Flaw, split
from catalog.drafts.trials import Refused, conformed
from catalog.exchange.imports.applying import new_pack, revised
from catalog.library.access import authored
from catalog.library.authors import claim, free_id
from catalog.library.models import Purpose, Release, StoredPack
from catalog.library.releases import pack_with, snapshot, store_image, with_digest
from catalog.packs.documents import Pack
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.sources import MOST_LAYERS

# The least with which an army can be built. All of it can be renamed or deleted.
NEW_GAME: Data = {
    "currencies": [{"name": "points", "icon": "coin"}],
    "kinds": [
        {"name": "Faction", "role": "faction"},
        {
            "name": "Unit",
            "role": "unit",
            "fields": [
                {"label": "Faction", "to": "faction"},
                {"label": "Points", "type": "cost"},
                {"label": "Max", "type": "limit", "hidden": True, "help": "The most that one army may take."},
            ],
        },
    ],
    "formats": [{"name": "Standard", "limits": {"points": "500"}}],
}


def on_top_of(author: Author, name: str, bases: Sequence[Release]) -> Draft:
    """With no bases it is empty, for a spreadsheet to fill."""
    return _create(author, Pack([(Source(""), _named(name))], stackable(base.digest for base in bases)))


def stackable(digests: Iterable[str]) -> list[Pack]:
    """These packs as the bases of one, without those that another of them brings."""
    packs = [pack_with(digest) for digest in dict.fromkeys(digests)]
    packs = [pack for pack in packs if not any(pack.digest == b.digest for other in packs for b in other.layers[:-1])]
    pack = new_pack("…", packs)
    if len(pack.layers) > MOST_LAYERS:
        raise BadInput(f"A pack can have at most {MOST_LAYERS} layers.")
    digests_of = {layer.id: layer.digest for layer in pack.layers[:-1]}
    for layer in (layer for base in packs for layer in base.layers if layer.digest != digests_of[layer.id]):
        raise BadInput(f"These packs bring two different releases of {layer.name}. Choose ones that share a release.")
    return packs


def new_game(author: Author, name: str) -> Draft:
    return _create(author, Pack([(Source(""), NEW_GAME | _named(name))]))


def copy_of(author: Author, name: str, release: Release) -> Draft:
    """It keeps the original's credit and licence."""
    pack = pack_with(release.digest)
    about = {key: value for key, value in pack.data.items() if key not in ("id", "version")} | {"homebrew": True}
    return _create(author, revised(pack, about | _named(name)))


def from_pack(author: Author, pack: Pack) -> Draft:
    """The pack just as it is. It keeps its id if that is free, or is the author's own and has no draft yet."""
    return _create(author, pack, authored(author).filter(slug=pack.id, draft=None).first())


@transaction.atomic
def discard(draft: Draft) -> None:
    """Its releases and playtest armies stay. An id that has neither is free again."""
    pack = draft.pack
    draft.delete()
    if not pack.releases.exists():
        pack.delete()


def add_picture(draft: Draft, path: str, content: bytes) -> None:
    Picture.objects.get_or_create(draft=draft, path=path, defaults={"image": store_image(content)})


def _named(name: str) -> Data:
    flaws: list[Flaw] = []
    about = conformed("about", {"name": name}, flaws)
    if flaws:
        raise Refused(flaws)
    return about


@transaction.atomic
def _create(author: Author, pack: Pack, stored: StoredPack | None = None) -> Draft:
    stored = stored or claim(author, _unused(pack))
    pack = revised(pack, {**pack.data, "id": stored.slug, "name": pack.name})
    for base in pack.bases:
        if not with_digest(base.digest).exclude(number=None).exists():
            snapshot(base, stored, Purpose.CARRIED)
    draft = Draft.objects.create(pack=stored, name=pack.name)
    for path, content in pack.images.items():
        add_picture(draft, path, content)
    commit(draft, author, "Started the draft", split(pack))
    return draft


def _unused(pack: Pack) -> str:
    """A base that came with the pack has an id that this site may not know."""
    found = free_id(pack.id)
    return free_id(f"{found} homebrew") if any(found == base.id for base in pack.layers[:-1]) else found
