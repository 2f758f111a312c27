"""Django's pages for users and groups, with the same check on bulk actions as the catalog's."""

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, User

from catalog.admin.ticked_rows import ChecksTickedRows

admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(ChecksTickedRows, auth.UserAdmin[User]):
    pass


@admin.register(Group)
class GroupAdmin(ChecksTickedRows, auth.GroupAdmin):
    pass
