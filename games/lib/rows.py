"""The ORM without its cost, for the few queries that every visit makes.

Building and compiling a query takes ten times as long as SQLite takes to answer it. Here that is
done once. This leans on Django's compiler, and its tests compare the outcome with the ORM's.
"""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import Expression, Field, Model, QuerySet

Row = TypeVar("Row")


class _Argument(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Decorates a function that makes a query of whole models, or of `values_list` tuples.

    The function is called once. It may use its arguments only as values to filter by, and they
    must never be None.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build

    @cached_property
    def _plan(self) -> tuple[Any, ...]:
        rows = self._build(*map(_Argument, range(self._build.__code__.co_argcount)))
        compiler = rows.query.get_compiler("default")
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        return sql, parameters, converters, rows.query.default_cols and rows.model

    def __call__(self, *arguments: object) -> list[Row]:
        sql, parameters, converters, model = self._plan
        connection = connections["default"]
        values = [
            _adapted(arguments[each.index], connection) if type(each) is _Argument else each
            for each in parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            found = cursor.fetchall()
        rows: list[Any] = []
        for row in map(list, found):
            for index, (functions, column) in converters.items():
                for convert in functions:
                    row[index] = convert(row[index], column, connection)
            rows.append(model.from_db("default", None, row) if model else tuple(row))
        return rows

    def first(self, *arguments: object) -> Row | None:
        return next(iter(self(*arguments)), None)


def _adapted(value: Any, connection: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value


def placeholders(width: int, count: int) -> str:
    return ",".join(["(" + ",".join(["%s"] * width) + ")"] * count)


@cache
def _insertion(model: type[Model]) -> tuple[list[Any], str]:
    meta, quote = model._meta, connections["default"].ops.quote_name
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    return fields, f"INSERT INTO {meta.db_table} ({columns}) VALUES {{}} RETURNING {meta.pk.column}"


def insert(rows: Sequence[Model]) -> None:
    """As `bulk_create` does, for new rows of one model."""
    if not rows:
        return
    connection = connections["default"]
    fields, sql = _insertion(type(rows[0]))
    values = [f.get_db_prep_save(f.pre_save(row, True), connection) for row in rows for f in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql.format(placeholders(len(fields), len(rows))), values)
        for row, (pk,) in zip(rows, cursor.fetchall(), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, "default"
