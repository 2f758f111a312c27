"""Reading the database as it stands at one moment, while others go on writing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import connection, transaction


@contextmanager
def one_moment() -> Iterator[None]:
    """Only for reading. It takes no lock."""
    with _on_sqlite() if connection.vendor == "sqlite" else _on_postgresql():
        yield


@contextmanager
def _on_sqlite() -> Iterator[None]:
    """`transaction.atomic` would take the write lock. A savepoint begins a transaction that does not."""
    with connection.cursor() as cursor:
        cursor.execute("SAVEPOINT one_moment")
        # SQLite hands back whatever bytes a damaged text holds.
        connection.connection.text_factory = partial(str, errors="replace")
        try:
            yield
        finally:
            connection.connection.text_factory = str
            cursor.execute("RELEASE one_moment")


@contextmanager
def _on_postgresql() -> Iterator[None]:
    is_outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if is_outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
