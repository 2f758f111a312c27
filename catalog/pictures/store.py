"""The pictures in the database. One is private to the GMs who uploaded it, until the catalog has it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q

from catalog.models import Picture
from catalog.pictures.encoding import name_of


@transaction.atomic
def keep(content: bytes, gm_id: int | None) -> str:
    """Its name. With no GM, it is the catalog's."""
    picture = Picture(name=name_of(content), content=content)
    Picture.objects.bulk_create([picture], ignore_conflicts=True)
    if gm_id is None:
        share([picture.name])
    else:
        picture.owners.add(gm_id)
    return picture.name


def share(names: Iterable[str]) -> None:
    Picture.objects.filter(name__in=names, in_catalog=False).update(in_catalog=True)


def is_in_catalog(name: str) -> bool:
    return Picture.objects.filter(name=name, in_catalog=True).exists()


def read(name: str, gm_id: int) -> bytes | None:
    """None for another GM's, as for one that does not exist."""
    found = Picture.objects.filter(Q(in_catalog=True) | Q(owners=gm_id), name=name)
    content = found.values_list("content", flat=True).first()
    return None if content is None else bytes(content)
