"""The ORM without its cost, for the few queries that every visit makes.

Building and compiling a query takes ten times as long as SQLite takes to answer it. Here that is
done once. This leans on Django's compiler, and its tests compare the outcome with the ORM's.
"""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState

from games.lib.database.transactions import Statement, send

Row = TypeVar("Row")
M = TypeVar("M", bound=Model)


class _Slot(NamedTuple):
    """Which argument goes in a place of the SQL, and which item if it is a list."""

    argument: int
    item: int | None = None

    def value_in(self, arguments: Sequence[Any]) -> Any:
        value = arguments[self.argument]
        return value if self.item is None else value[min(self.item, len(value) - 1)]


class _Argument(Expression):
    def __init__(self, index: int, size: int) -> None:
        super().__init__(Field())
        self.slots = [_Slot(index, item) for item in range(size)] or [_Slot(index)]

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return placeholders(len(self.slots), 1), self.slots


class Prepared(Generic[Row]):
    """Decorates a function that makes a query of whole models, or of `values_list` tuples.

    The function is not called again for new arguments, so it may only filter by them or test them
    for None. A list is for `__in`.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._plans: dict[tuple[int | None, ...], tuple[Any, ...]] = {}

    def _plan(self, shape: tuple[int | None, ...]) -> tuple[Any, ...]:
        stand_ins = [None if size is None else _Argument(n, size) for n, size in enumerate(shape)]
        rows = self._build(*stand_ins)
        compiler = rows.query.get_compiler("default")
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        return sql, parameters, converters, rows.query.default_cols and rows.model

    def __call__(self, *arguments: object) -> list[Row]:
        if [] in arguments:
            return []
        shape = tuple(map(_size, arguments))
        if shape not in self._plans:
            self._plans[shape] = self._plan(shape)
        sql, parameters, converters, model = self._plans[shape]
        connection = connections["default"]
        values = [
            _adapted(each.value_in(arguments), connection) if type(each) is _Slot else each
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
            rows.append(instance(model, row) if model else tuple(row))
        return rows

    def first(self, *arguments: object) -> Row | None:
        return next(iter(self(*arguments)), None)


def instance(model: type[M], values: Sequence[Any], names: Sequence[str] = ()) -> M:
    """What `from_db` makes of all fields, or of some. Like unpickling, it skips `__init__`."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, "default"
    vars(row).update(zip(names or _attnames(model), values, strict=True), _state=state)
    return row


@cache
def _attnames(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _size(argument: object) -> int | None:
    """A list is filled up to a power of two with its last item, so that few plans serve all."""
    if isinstance(argument, list):
        return 1 << (len(argument) - 1).bit_length()
    return None if argument is None else 0


def _adapted(value: Any, connection: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value


def placeholders(width: int, count: int) -> str:
    return ",".join(["(" + ",".join(["%s"] * width) + ")"] * count)


@cache
def _insertion(model: type[Model], *written: tuple[str, str]) -> tuple[list[Any], str, str]:
    meta, quote, sql_of = model._meta, connections["default"].ops.quote_name, dict(written)
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    return (
        [field for field in fields if field.name not in sql_of],
        f"INSERT INTO {meta.db_table} ({columns}) VALUES {{}} RETURNING {meta.pk.column}",
        "(" + ",".join(sql_of.get(field.name, "%s") for field in fields) + ")",
    )


def insertion(rows: Sequence[Model], **written: str) -> Statement:
    """What `bulk_create` sends for new rows of one model. `written` gives some fields as SQL."""
    connection = connections["default"]
    fields, sql, one_row = _insertion(type(rows[0]), *written.items())
    values = [f.get_db_prep_save(f.pre_save(row, True), connection) for row in rows for f in fields]
    return sql.format(",".join([one_row] * len(rows))), values


def mark_stored(rows: Sequence[Model], answer: list[tuple[Any, ...]]) -> None:
    for row, (pk,) in zip(rows, answer, strict=True):
        row.pk, row._state.adding, row._state.db = pk, False, "default"


def insert(rows: Sequence[Model]) -> None:
    if rows:
        mark_stored(rows, *send([insertion(rows)]))
