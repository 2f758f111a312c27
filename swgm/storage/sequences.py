"""The last key that each table has given out.

It can be higher than any row's. A deleted catalog entry's key is still in its history and on sheets, so
a new entry must never be given it.
"""

from collections.abc import Iterable

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model


def carry_over(
    models: Iterable[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """A counter only rises, since PostgreSQL's would stay lowered if the transaction then failed."""
    for model in models:
        if model._meta.auto_field and (last := _read(model, source)) > _read(model, target):
            _write(model, target, last)


def _read(model: type[Model], database: BaseDatabaseWrapper) -> int:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            cursor.execute(f"SELECT last_value FROM {_sequence(model, database)} WHERE is_called")
        return max((last for (last,) in cursor.fetchall()), default=0)


def _write(model: type[Model], database: BaseDatabaseWrapper, last: int) -> None:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, last])
        else:
            cursor.execute("SELECT setval(%s, %s)", [_sequence(model, database), last])


def _sequence(model: type[Model], database: BaseDatabaseWrapper) -> str:
    with database.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [model._meta.db_table, model._meta.pk.column])
        return str(cursor.fetchone()[0])
