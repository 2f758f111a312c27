"""Copies every row from one database to another with the same tables, whatever kind each is."""

from itertools import islice

from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from swgm.storage import sequences
from swgm.storage.schema import Schema

BATCH = 500


def replace_rows(source: Schema, target: BaseDatabaseWrapper) -> None:
    """All or nothing. Foreign keys are checked at the commit, so the tables can come in any order."""
    every_model = source.models().get_models(include_auto_created=True)
    models = [model for model in every_model if model._meta.managed and not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source.database, target)
        sequences.carry_over(models, source.database, target)


def _copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    # Plain SQL, because saving through the ORM would stamp today's date on every `auto_now` field.
    fields = [f for f in model._meta.local_fields if isinstance(f, Field) and f.column and not f.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    table = model._base_manager.using(source.alias).order_by()
    rows = table.values_list(*(field.attname for field in fields)).iterator(BATCH)
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(
                insert,
                [
                    [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                    for row in batch
                ],
            )
