from django.conf import settings
from django.db import models

from catalog.stats.portraits import NAME_LENGTH


class Picture(models.Model):
    """Never changed or deleted, since undo and the catalog's history can bring its name back."""

    name = models.CharField(max_length=NAME_LENGTH, primary_key=True)  # the hash of `content`
    content = models.BinaryField()
    in_catalog = models.BooleanField(default=False)  # and so for every GM to see
    owners = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")  # who have uploaded it

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
