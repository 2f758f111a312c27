"""How a database's tables compare with this release's."""

import sys

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps

from swgm.host_errors import HostError
from swgm.storage.folder import newer_release

# Apps whose package can gain a migration within the versions that one release of swgm allows.
PACKAGES = {"axes": "django-axes"}


class Schema:
    def __init__(self, database: BaseDatabaseWrapper, name: str = "The database") -> None:
        """Refuses a database with migrations that this release has never heard of."""
        self.database = database
        self._executor = MigrationExecutor(database)
        loader = self._executor.loader
        self.applied = list(loader.applied_migrations or ())
        self.latest = loader.graph.leaf_nodes()
        if newer_apps := {app for app, step in self.applied if (app, step) not in loader.graph.nodes}:
            raise _refusal(name, newer_apps)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self.latest))

    def models(self) -> StateApps:
        """The models as the tables now are, which before an upgrade is not as the code has them."""
        return self._executor.loader.project_state(self.applied).apps

    def migrate_like(self, other: "Schema") -> None:
        """Apply just the migrations that the other has. Unlike the command, this adds no rows of its own."""
        plan = self._executor.migration_plan(self.latest)
        steps = [(step, back) for step, back in plan if (step.app_label, step.name) in other.applied]
        self._executor.migrate(other.applied, plan=steps)


def _refusal(name: str, newer_apps: set[str]) -> HostError:
    if not newer_apps <= PACKAGES.keys():
        return newer_release(name)
    packages = " ".join(sorted(PACKAGES[app] for app in newer_apps))
    return HostError(
        f"{name} was made with a newer {packages} than is installed here, and has been left untouched. "
        f'Upgrade it with `"{sys.executable}" -m pip install --upgrade {packages}`.'
    )
